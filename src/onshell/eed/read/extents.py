"""How far something reaches when no bracket says so."""

from onshell.eed.read.context import Context, Items
from onshell.eed.read.names import function_name, symbol
from onshell.latex import Node

SIGNS = frozenset(("+", "-", "pm", "mp"))
_ANGLES = frozenset(("theta", "vartheta", "phi", "varphi", "psi", "Theta", "Phi", "alpha", "beta"))
_RATES = frozenset(("alpha", "beta"))
_COORDINATES = frozenset("txyz")
_FREQUENCIES = frozenset(("omega", "Omega", "k", "pi"))


def split(items: Items, *separators: str) -> list[list[Node]]:
    parts: list[list[Node]] = [[]]
    for item in items:
        if item.kind == "op" and item.text in separators:
            parts.append([])
        else:
            parts[-1].append(item)
    return parts


def is_op(node: Node, *texts: str) -> bool:
    return node.kind == "op" and node.text in texts


def is_sum(items: Items) -> bool:
    return any(item.kind == "op" and item.text in SIGNS for item in items[1:])


def term_end(items: Items, start: int) -> int:
    for at in range(start + 1, len(items)):
        if items[at].kind == "op" and items[at].text in SIGNS and items[at - 1].kind != "op":
            return at
    return len(items)


def argument_end(context: Context, items: Items, start: int, function: str) -> int:
    """The end of an argument without brackets: `\\cos\\omega t` takes both letters, `\\sin\\theta v` one."""
    at = start + 1 + (items[start].kind == "op")
    while at < len(items) and _continues(context, items[at - 1], items[at], function):
        at += 1
    is_part_of_pi = at + 1 < len(items) and items[at - 1].text == "pi" and is_op(items[at], "/")
    return at + 2 if is_part_of_pi else min(at, len(items))


def _continues(context: Context, last: Node, item: Node, function: str) -> bool:
    if last.text in ("Delta", "delta") and not last.scripts:
        return item.kind == "letter" and not context.is_set_apart(item)
    if item.text in ("degree", "%"):
        return True
    if item.kind == "letter" and item.text == "t" and last.text not in _ANGLES - _RATES and function != "log":
        return not any(script.args and script.args[0].text == "circ" for script in last.scripts)
    if last.kind == "sqrt" and _is_numeric(last) and item.text in _FREQUENCIES and function != "log":
        return True
    if context.is_set_apart(item) or last.text == "degree":
        return False
    if last.kind == "number" or (last.kind == "frac" and _is_numeric(last)):
        if last.scripts or (function == "log" and (context.gap(item) or last.kind == "frac")):
            return False
        return _is_factor(item) or (function != "log" and item.kind in ("bracket", "frac", "sqrt"))
    if last.kind != "letter":
        is_frequency = last.kind == "frac" and any(node.text in _FREQUENCIES for node in last.args[0].args)
        return (
            (last.kind == "sqrt" or is_frequency)
            and function != "log"
            and item.kind == "letter"
            and item.text in _COORDINATES
        )
    if last.text in _ANGLES:
        return last.text in _RATES and item.kind == "letter" and item.text in _COORDINATES
    return _is_factor(item) or (last.text in _FREQUENCIES and item.kind in ("bracket", "frac", "sqrt"))


def _is_numeric(node: Node) -> bool:
    return all(item.kind == "number" for row in node.args for item in row.args)


def _is_factor(item: Node) -> bool:
    if item.kind == "letter":
        return not (item.text in "ed" and (item.scripts or item.text == "e"))
    found = symbol(item)
    return found is not None and not found[0].startswith(("hat ", "vec ", "dot ", "ddot "))


def ends_denominator(context: Context, item: Node) -> bool:
    """`a/bc` divides by both letters. A space before something that is more than a letter ends that."""
    gap = context.gap(item)
    if not gap or gap.strip():
        return bool(gap) or item.text == "hat"
    is_exponential = item.text == "e" and any(s.args and s.args[0].kind != "number" for s in item.scripts)
    is_large = item.kind in ("frac", "bracket") or item.text in ("hat", "int", "sum")
    return is_exponential or is_large or bool(function_name(item))
