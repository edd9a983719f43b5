"""A number with what belongs to it: a repeating part, minutes of arc, or the fraction of a mixed number."""

import re
from fractions import Fraction

from onshell.eed.expr import Expr, over
from onshell.eed.read.arithmetic import DEGREE, Arithmetic
from onshell.eed.read.context import Context, Items
from onshell.eed.read.numbers import number
from onshell.errors import Unreadable
from onshell.latex import spelling


def numeral(reader: Arithmetic, items: Items, at: int) -> tuple[Expr, int]:
    node = items[at]
    if found := _repeating(items, at):
        return found
    value = number(node.text)
    if type(value) is not int:
        reader.context.marks.add("decimal")
    if node.scripts:
        if spelling(node.scripts) in ("^circ", "^o"):
            return _angle(value, items, at + 1)
        return reader.raised(value, node.scripts), at + 1
    if at + 1 < len(items):
        after = items[at + 1]
        if after.kind == "number" and not after.scripts:
            raise Unreadable("two numbers in a row", after.pos)
        if after.text == "x" and _is_times_sign(reader.context, items, at + 1):
            return value, at + 2
        if after.kind == "frac" and type(value) is int and _is_mixed_number(items, at):
            return value + reader.primary(items, at + 1)[0], at + 2
    return value, at + 1


def _repeating(items: Items, at: int) -> tuple[Expr, int] | None:
    """A decimal such as `0.1\\overline{6}`."""
    end = at + 1 + (at + 1 < len(items) and items[at + 1].text == ".")
    if end >= len(items) or items[end].kind != "accent" or items[end].text not in ("bar", "dot"):
        return None
    digits = "".join(node.text for node in items[at:end])
    match = re.fullmatch(
        r"([0-9]{1,20})\.([0-9]{0,20}) ([0-9]{1,20})", f"{digits} {spelling(items[end].args)}"
    )
    if not match or items[at].scripts or items[end].scripts:
        return None
    whole, fixed, period = match.groups()
    return over(
        int(whole + fixed + period) - int(whole + fixed), 10 ** len(fixed) * (10 ** len(period) - 1)
    ), end + 1


def _angle(degrees: Expr, items: Items, at: int) -> tuple[Expr, int]:
    """An angle with the minutes and seconds, if any, that follow its degrees."""
    for marks, share in (("'", 60), ("''", 3600)):
        if at < len(items) and items[at].kind == "number" and spelling(items[at].scripts) == marks:
            degrees, at = ("add", degrees, over(number(items[at].text), share)), at + 1
    return ("mul", degrees, DEGREE), at


def _is_times_sign(context: Context, items: Items, at: int) -> bool:
    """The x of `6 x 10^{23}`."""
    is_power_next = at + 1 < len(items) and items[at + 1].text == "10" and bool(items[at + 1].scripts)
    return is_power_next and not items[at].scripts and context.gap(items[at]) == context.gap(items[at + 1])


def _is_mixed_number(items: Items, at: int) -> bool:
    """Whether a whole number and a proper fraction make up a term by themselves, as in `2\\frac{1}{2}`."""
    fraction = items[at + 1]
    if (
        fraction.scripts
        or (at and items[at - 1].kind != "op")
        or (at + 2 < len(items) and items[at + 2].kind != "op")
    ):
        return False
    rows = [row.args for row in fraction.args]
    if not all(len(row) == 1 and row[0].text.isdigit() and not row[0].scripts for row in rows):
        return False
    top, bottom = (number(row[0].text) for row in rows)
    return bool(0 < top < bottom and Fraction(top, bottom).numerator == top)
