"""Finding the unit at the end of a value."""

import re

from onshell.eed.answers import Unit
from onshell.eed.read.context import Context, Items
from onshell.eed.read.extents import is_op
from onshell.eed.read.names import function_name
from onshell.eed.read.prose import LINKING_WORDS, SHORT_WORD, maths_in
from onshell.eed.units import DEGREES, RADIANS, is_unit
from onshell.errors import Unreadable
from onshell.latex import Node, spelling

_SIGNS = {"mu": "µ", "Omega": "Ω", "AA": "Å", "degree": "°", "circ": "°", "celsius": "°C", "ohm": "Ω"}
_PIECE = re.compile(r"\s*(?:(°?[A-Za-zµΩÅ]{1,24}|°)(?:\^\(?([-+]?\d{1,2})\)?)?|(/)|([()])|[*.]|1(?=\s*/))")
_SPELLED = (
    ("°\\s+", "°"),
    ("µ\\s+", "µ"),
    (r"\b([kMGm]) Ω", r"\1Ω"),
    (r"\bper\b", "/"),
    (" squared", "^2"),
    (r"(?<=[A-Za-z])-(?=[A-Za-z])", " "),
    (r"\bms(?=\^-[12]\b)", "m s"),
)
_LAST_OF_UNIT = frozenset((*_SIGNS, "C", "F", "c"))
_LEADING = re.compile(r"(?:[^,;(]|(?<=/)\()*")


def split_unit(context: Context, items: Items) -> tuple[Items, Unit]:
    """The value and its unit. A unit is upright, unless the reference has one and the value is a number."""
    reference = context.reference
    is_expected = reference is not None and "unit" in reference.marks and not reference.symbols
    last = items[-1]
    if not is_expected and last.kind != "text" and last.text not in _LAST_OF_UNIT and not _ends_marked(last):
        return items, ()
    if len(items) > 1 and (temperature := _temperature(items)):
        context.marks.add("unit")
        return temperature
    start = len(items)
    while start and (_may_be_unit(items[start - 1], is_expected) or _is_unit_here(items, start - 1)):
        start -= 1
    is_rate = is_expected and start < len(items) and is_op(items[start], "/")
    while start < len(items) and not is_rate and (items[start].kind == "op" or _is_constant(items[start])):
        start += 1
    value, tail = items[:start], items[start:]
    if not value or not tail or value[-1].kind == "op" or function_name(value[-1]):
        return items, ()
    if not any(map(_is_marked, tail)):
        is_ohm = reference is None and tail[0].text == "Omega" and context.is_set_apart(tail[0])
        if not (is_expected or is_ohm) or any(map(_has_letter, value)):
            return items, ()
    elif not is_expected and _is_symbols(context, value, tail):
        return items, ()
    unit = _parsed(_flattened(context, tail))
    if unit is None or unit == (("°", 1),):
        return items, ()
    context.marks.add("unit")
    return value, unit


def _temperature(items: Items) -> tuple[Items, Unit] | None:
    *value, last, scale = items
    is_raised = last.kind == "number" and spelling(last.scripts) == "^circ"
    if not (is_raised or (value and last.text == "degree")) or spelling([scale]) not in ("C", "F"):
        return None
    if any(map(_has_letter, value)) or any(map(function_name, value)):
        return None
    return [*value, *[Node("number", last.text, last.pos)] * is_raised], (("°" + spelling([scale]), 1),)


def _is_unit_here(items: Items, at: int) -> bool:
    """`min` with nothing after it, and the `c` of `MeV/c^2`."""
    node = items[at]
    if node.kind == "letter":
        return node.text == "c" and at > 1 and spelling(items[at - 2 : at]).endswith("eV/")
    return function_name(node) in ("min", "sec") and at == len(items) - 1


def _is_constant(node: Node) -> bool:
    return node.text == "pi" or spelling(node.args) in ("e", "i", "j", "pi")


def _ends_marked(node: Node) -> bool:
    while node.args and node.text != "rm":
        node = node.args[-1]
    return node.kind == "text" or node.text == "rm"


def _is_marked(node: Node) -> bool:
    return (
        node.kind == "text"
        or node.text in ("rm", "AA", "celsius", "degree")
        or any(map(_is_marked, node.args))
    )


def _may_be_unit(node: Node, italic: bool) -> bool:
    for script in node.scripts:
        if script.kind != "sup" or not all(
            n.kind == "number" or n.text in ("-", "circ") for n in script.args
        ):
            return False
    if node.kind in ("frac", "row") or node.text in ("()", "[]", "rm"):
        inside = [n for n in node.args if n.text != "1"]
        fits = all(_may_be_unit(n, italic or node.text == "rm") for n in inside) and not function_name(node)
        return fits and (node.kind != "frac" or any(n.kind != "number" for n in node.args[1].args))
    if node.kind == "letter":
        return node.text in _SIGNS or (italic and len(node.text) == 1)
    return (
        node.text in _SIGNS
        or is_op(node, "/", "cdot", ".")
        or (node.kind == "text" and not function_name(node))
    )


def _is_symbols(context: Context, value: Items, tail: Items) -> bool:
    """Whether upright letters are the problem's symbols, as in `2\\mathrm{mg}` and `k\\mathrm{x}^2`."""
    letters = set(re.findall("[A-Za-z]", spelling(tail)))
    is_apart = context.is_set_apart(tail[0]) or tail[0].text.startswith((" ", "\\", "~"))
    is_apart = is_apart or context.source.startswith(("\\mathrm{~", "\\mathrm{\\ "), tail[0].pos)
    has_letters = any(map(_has_letter, value))
    if context.reference is not None and letters <= context.reference.symbols:
        return not (is_apart and has_letters and _spelled_letters(value) >= letters)
    return has_letters and not is_apart and len(letters) == 1 and not context.gap(tail[0])


def _has_letter(node: Node) -> bool:
    return (node.kind == "letter" and node.text != "pi") or any(map(_has_letter, node.args))


def _spelled_letters(items: Items) -> set[str]:
    return {item.text for item in items if item.kind == "letter"}.union(
        *(_spelled_letters(i.args) for i in items)
    )


def _flattened(context: Context, items: Items) -> str:
    text = ""
    for node in items:
        if node.kind == "text":
            piece = " " + _text_flattened(context, node) + " " * (not node.scripts)
        elif node.kind == "frac":
            piece = " {}/({})".format(*(_flattened(context, row.args) for row in node.args))
        elif node.args:
            piece = _flattened(context, node.args)
            piece = f"({piece})" if node.kind == "bracket" else " " + piece.rstrip()
        else:
            piece = " " * bool(context.gap(node)) + _SIGNS.get(node.text, node.text.replace("cdot", "*"))
        text += piece + spelling(node.scripts).replace("^circ", "°")
    return text


def _text_flattened(context: Context, text: Node) -> str:
    """Brackets go, since `\\text{W/(m}^2\\text{K)}` splits them over several texts."""
    text = Node("text", re.sub(r"(?<!\^)[(\[]|[)\]]", " ", text.text), text.pos)
    try:
        return _flattened(Context(text.text, context.budget), maths_in(text))
    except Unreadable:
        return "?"


def _parsed(text: str) -> Unit | None:
    """Everything after a slash divides, so `J/mol K` is joules per mole and kelvin."""
    for pattern, plain in _SPELLED:
        text = re.sub(pattern, plain, text)
    powers: dict[str, int] = {}
    sign, at, text = 1, 0, text.strip()
    while at < len(text):
        piece = _PIECE.match(text, at)
        if not piece or len(powers) > 12:
            return None
        if piece[1]:
            powers[piece[1]] = powers.get(piece[1], 0) + sign * int(piece[2] or 1)
        sign, at = -1 if piece[3] else sign, piece.end()
    return tuple(sorted(powers.items())) or None


def leading_unit(context: Context, words: str, value: Items) -> int:
    """How many characters of the prose after a value are its unit, as in `m/s, upward`."""
    match = _LEADING.match(words)
    matters = context.reference is None or "unit" in context.reference.marks
    end, after_number = 0, matters and not any(map(_has_letter, value))
    for word in re.finditer(r"\S+", match[0] if match else ""):
        names = re.findall(r"(?<![\\A-Za-z])[A-Za-z]+", word[0])
        goes_on = end and word[0] in ("per", "squared")
        if re.search(r"[^\x00-\u2fff]", word[0]):
            break
        if not goes_on and not all(_is_unit_name(name, after_number) for name in names):
            break
        end = word.end()
    return end


def _is_unit_name(name: str, after_number: bool) -> bool:
    if SHORT_WORD.fullmatch(name) or name in LINKING_WORDS or name == "in":
        return False
    return len(name) <= 3 or name in DEGREES + RADIANS or (after_number and is_unit(name))
