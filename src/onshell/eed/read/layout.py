"""Taking the layout off an answer, so that its statements and words stand in one row."""

import re
from string import ascii_letters

from onshell.eed.read import prose
from onshell.eed.read.context import Context, Items
from onshell.eed.read.extents import is_op
from onshell.eed.read.names import function_name
from onshell.latex import Node, spelling

EQUALS = ("=", "approx", "sim", "propto", "to")
UNEQUALS = ("<", "<=", "<<", ">", ">=", ">>", "!=", "in")
RELATIONS = frozenset(EQUALS + UNEQUALS)
BREAKS = frozenset((",", ";", "quad", "newline", "implies", "cup", ".", ":"))
_DEGREES = re.compile(r"[0-9.]+\^?(?:circ|degree)")
_NUMBER_FIRST = re.compile(
    r"(?:[\s(]*(or)\s)?\s*(-?)([0-9]+(?:\.[0-9]+)?)(?:\\?(%))?(\s.*?|)(?(1)\)?)", re.DOTALL
)


def equates(items: Items) -> bool:
    return any(is_op(item, "=") for item in items)


def is_statement(items: Items) -> bool:
    return any(item.text in RELATIONS if item.kind == "op" else prose.words_of(item) for item in items)


def flattened(context: Context, items: Items) -> list[Node]:
    """The items, with boxes, lists of lines and remarks in brackets opened up."""
    flat: list[Node] = []
    items = without_afterthought(context, items)
    for n, item in enumerate(items):
        if pieces := _number_first(context, item):
            flat += pieces
        elif _is_label(context, items, n):
            continue
        elif item.kind == "text" and item.text.strip() in (",", ".", ";", "=", ":"):
            flat.append(Node("op", item.text.strip(), item.pos))
        elif item.kind == "text" and item.text.strip() in ("\\%", "%", "percent", "per cent"):
            flat.append(Node("op", "%", item.pos))
        elif item.kind == "text" and item.text.strip() in (")", ").", "QED", "Q.E.D.") and not item.scripts:
            continue
        elif item.kind == "text" and "=" in item.text and not (prose.words_of(item) or item.scripts):
            flat += prose.maths_in(item)
        elif item.scripts:
            flat.append(item)
        elif _is_thousands(context, flat, item):
            flat[-2:] = [Node("number", flat[-2].text + item.text, flat[-2].pos)]
        elif _is_opened(item, len(items)):
            flat += flattened(context, item.args)
        elif item.kind == "table" and _is_lines(item):
            for line in item.args:
                flat += flattened(context, [node for cell in line.args for node in cell.args])
                flat.append(Node("op", "newline", item.pos))
        elif (
            item.text in ("()", "[]")
            and flat
            and _is_remark(flat[-1], item.args)
            and _is_aside(context, items, n)
        ):
            flat += [Node("text", "where", item.pos), *flattened(context, item.args)]
        else:
            flat.append(item)
    return flat


def _is_label(context: Context, items: Items, at: int) -> bool:
    """The "(a)" of a part or of a choice, or the number of an equation."""
    item = items[at]
    if item.kind == "text":
        return bool(re.fullmatch(r"\s*\(?[a-h1-9]\)\s*", item.text))
    if item.text == "()" and at > 1 and at + 1 == len(items):
        return (
            is_op(items[at - 1], "quad") and items[at - 2].kind != "op" and spelling([item])[1:-1].isdigit()
        )
    if item.text != "()" or at + 1 == len(items) or (at and not is_op(items[at - 1], *BREAKS)):
        return False
    is_apart = context.is_set_apart(items[at + 1]) or is_op(items[at + 1], "quad")
    known = context.reference.symbols if context.reference else set(ascii_letters)
    return is_apart and spelling([item]) in [f"({letter})" for letter in "abcde" if letter not in known]


def without_afterthought(context: Context, items: Items) -> Items:
    """A closing arrow only gives a direction. Closing figures in brackets join the chain."""
    if len(items) < 2 or (items[-1].kind != "command" and items[-1].text != "()"):
        return items
    *value, last = items
    if [item.text for item in last.args or [last]] in (["uparrow"], ["downarrow"]):
        return value
    if _is_in_other_figures(context, value[-1], last):
        return [*value, Node("op", "approx", last.pos), *last.args]
    return items


def _is_in_other_figures(context: Context, before: Node, bracket: Node) -> bool:
    """Whether a closing bracket says the value again: `\\pi/3\\ (60^\\circ)`, `\\frac34\\quad(0.75)`."""
    is_apart = is_op(before, "quad") or (before.kind != "op" and context.is_set_apart(bracket))
    if not is_apart or bracket.scripts or function_name(before):
        return False
    if context.reference is not None and context.reference.symbols:
        return False
    inside = spelling(bracket.args)
    if _DEGREES.fullmatch(inside) or ("pi" in inside and _DEGREES.fullmatch(spelling([before]))):
        return not is_statement(bracket.args)
    if is_op(before, "quad") and re.fullmatch(r"[0-9]+\.[0-9]+", inside):
        return True
    return before.kind == "frac" and bool(re.fullmatch(r"[0-9.]+%", inside))


def _is_remark(before: Node, inside: Items) -> bool:
    """A statement, a percentage after a decimal, or a quantity after a quantity."""
    if before.kind == "number" and "." in before.text and len(inside) == 2 and is_op(inside[1], "%"):
        return True
    return is_statement(inside) or (_is_quantity(inside) and (before.kind == "text" or before.text == "rm"))


def _number_first(context: Context, item: Node) -> list[Node]:
    """The number and the unit of `\\text{9.8 m/s}` or `\\mathrm{9.8\\,m/s}`."""
    if item.kind == "text" and (match := _NUMBER_FIRST.fullmatch(item.text.replace("zero", "0"))):
        texts = zip(("text", "op", "number", "op", "text"), match.groups(""), strict=True)
        pieces = [Node(kind, text, item.pos) for kind, text in texts if text.strip()]
    elif (
        item.text == "rm"
        and len(item.args) > 1
        and item.args[0].kind == "number"
        and context.gap(item.args[1])
    ):
        if item.args[1].kind != "letter":
            return []
        pieces = [item.args[0], Node("font", "rm", item.args[1].pos, item.args[1:])]
    else:
        return []
    pieces[-1].scripts = item.scripts
    return pieces


def _is_thousands(context: Context, before: Items, item: Node) -> bool:
    """Whether the item ends a number such as 12,000. Inside brackets, a comma always separates."""
    if item.kind != "number" or len(before) < 2 or not is_op(before[-1], ",") or context.gap(item):
        return False
    is_whole = before[-2].text.isdigit() and not before[-2].scripts and before[-2].text[0] != "0"
    return is_whole and len(item.text.partition(".")[0]) == 3


def _is_opened(group: Node, neighbours: int) -> bool:
    if group.kind not in ("row", "font") or group.text not in ("", "rm", "bf") or prose.words_of(group):
        return False
    if group.text == "bf":
        return any(is_op(item, *RELATIONS) for item in group.args)
    return is_statement(group.args) or (group.kind == "row" and neighbours == 1) or _is_quantity(group.args)


def _is_quantity(items: Items) -> bool:
    return (
        len(items) > 1 and items[0].kind == "number" and (items[-1].kind == "text" or items[-1].text == "rm")
    )


def _is_lines(table: Node) -> bool:
    """Whether a table only lays out statements, one under another."""
    if table.text == "cases":
        return all(equates(line.args[0].args) or _is_aligned(line) for line in table.args)
    return table.text == "array" and any(is_statement(cell.args) for line in table.args for cell in line.args)


def _is_aligned(line: Node) -> bool:
    return len(line.args) > 1 and bool(line.args[1].args) and is_op(line.args[1].args[0], "=")


def _is_aside(context: Context, items: Items, at: int) -> bool:
    """Whether a bracket with a statement in it is a remark, unlike those of `P(x>0) = ...`."""
    after = items[at + 1] if at + 1 < len(items) else None
    if after is not None and after.kind == "op" and after.text not in BREAKS:
        return False
    return not equates(items[at].args) or bool(context.gap(items[at])) or items[at - 1].kind in ("op", "text")
