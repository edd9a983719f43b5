"""The name of a symbol, such as `v_0'`, `dot x_1`, `vec r` or `Delta T`."""

import re
from collections.abc import Sequence

from onshell.eed.read.functions import FUNCTIONS
from onshell.latex import Node, spelling

_LABELS = frozenset(("*", "dagger", "+", "-", "pm", "mp", "perp", "parallel", "max", "min"))
_IDLE_COMMA = re.compile(r"(?<![0-9]{2}),(?![0-9]{2})|(?<![0-9]),|,(?![0-9])")  # all but that of x_{1,12}
_NO_ARROW = ("hat ", "vec ")


def symbol(node: Node) -> tuple[str, list[Node]] | None:
    """The name, and the scripts that are powers. None if the node is more than one symbol."""
    kind = node.kind
    powers: list[Node]
    if kind == "letter":
        name, powers = node.text, []
    elif kind == "text":
        name, powers = node.text.strip(), []
        if len(name) != 1 or not name.isalpha():
            return None
    elif kind in ("accent", "font", "row") or node.text == "<>" or (node.text == "()" and _is_primed(node)):
        inner = _lone(node.args)
        if inner is None or (inner[1] and kind != "font"):
            return None
        name, powers = decorated(inner[0], "bar" if node.text == "<>" else node.text), inner[1]
    else:
        return None
    return scripted(name, node.scripts, powers) if node.scripts else (name, powers)


def _is_primed(node: Node) -> bool:
    return bool(node.scripts) and node.scripts[0].kind == "prime"


def _lone(items: Sequence[Node]) -> tuple[str, list[Node]] | None:
    if len(items) == 2 and items[0].text == "Delta" and not items[0].scripts:
        inner = symbol(items[1])
        return inner and (decorated(inner[0], "Delta"), inner[1])
    return symbol(items[0]) if len(items) == 1 else None


def lone_symbol(items: Sequence[Node]) -> str | None:
    found = _lone(items)
    return found[0] if found and not found[1] else None


def decorated(name: str, mark: str) -> str:
    """An arrow always comes first in a name, and a hat needs none."""
    if mark in ("", "rm", "it", "()"):
        return name
    if mark in ("bf", "vec"):
        return name if name.startswith(_NO_ARROW) else "vec " + name
    if name.startswith("vec "):
        return "hat " + name[4:] if mark == "hat" else "vec " + decorated(name[4:], mark)
    return "d" + name if mark == "dot" and name.startswith(("dot ", "ddot ")) else f"{mark} {name}"


def scripted(name: str, scripts: Sequence[Node], powers: list[Node]) -> tuple[str, list[Node]]:
    """Add the scripts that belong to the name: first subscripts, then labels, then primes."""
    stem = name.rstrip("'")
    labels, primes = "", name[len(stem) :]
    for script in scripts:
        if script.kind == "sub":
            stem += "_" + (_IDLE_COMMA.sub("", spelling(script.args)).rstrip(".") or "?")
        elif script.kind == "prime":
            primes += "'"
        elif _is_label(script.args, name):
            labels += "^" + spelling(script.args)
        else:
            powers.append(script)
    return stem + labels + primes, powers


def _is_label(items: Sequence[Node], name: str) -> bool:
    """Whether a superscript is no power, as in `m^*`, `E^{(2)}` and `V^{\\text{eff}}`."""
    first = items[0]
    if len(items) > 1 or first.kind == "number" or first.kind == "letter" or first.scripts:
        return False
    if first.kind == "bracket":
        return name != "e" and first.text == "()" and len(first.args) == 1 and spelling(first.args).isdigit()
    if first.kind == "text" or first.text == "rm":
        return name != "e" and len(spelling(items)) > 1 and spelling(items).isalpha()
    return first.text in _LABELS


def function_name(node: Node) -> str | None:
    """The known function that the node spells, in whatever font."""
    if node.kind == "command":
        word = node.text
    elif node.kind == "text":
        word = node.text.strip()
    elif node.kind == "font":
        word = spelling(node.args)
    else:
        return None
    return word if word in FUNCTIONS else None
