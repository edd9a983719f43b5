"""Comparing two values, each with its unit."""

from typing import NamedTuple

from onshell.eed.answers import Side
from onshell.eed.conventions import Conventions
from onshell.eed.expr import Expr, elsewhere, mul, symbols
from onshell.eed.units import as_symbols, in_common_unit, is_only_letters, shown


class Difference(NamedTuple):
    """How an answer is wrong: in words, as two expressions that differ, or in some of its parts."""

    reason: str = ""
    pair: tuple[Expr, Expr] | None = None
    parts: "tuple[Difference | None, ...]" = ()


def side_difference(wanted: Side, given: Side, conventions: Conventions) -> Difference | None:
    """A unit counts where the reference has one."""
    pair: tuple[Expr, Expr] | None = wanted.value, given.value
    if wanted.unit and given.unit:
        pair = in_common_unit(wanted.value, wanted.unit, given.value, given.unit)
    elif is_only_letters(given.unit):
        pair = wanted.value, mul([given.value, as_symbols(given.unit)])
    elif wanted.unit and symbols(as_symbols(wanted.unit)) & symbols(given.value) - symbols(wanted.value):
        pair = mul([wanted.value, as_symbols(wanted.unit)]), given.value
    elif wanted.unit and not symbols(wanted.value) and wanted.value != 0:
        return Difference(f"has no unit, and the reference is in {shown(wanted.unit)}")
    if pair is None:
        return Difference(f"is in {shown(given.unit)}, which does not convert to {shown(wanted.unit)}")
    if given.link == "propto" and wanted.link != "propto":
        return Difference("gives only a proportionality")
    if conventions.equal(*pair) or (wanted.link == "propto" and _is_proportional(*pair, conventions)):
        return None
    return Difference(pair=pair)


def _is_proportional(wanted: Expr, given: Expr, conventions: Conventions) -> bool:
    names = symbols(wanted)
    if not names or not names <= symbols(given) or conventions.equal(0, given):
        return False
    return conventions.equal(mul([wanted, elsewhere(given, names)]), mul([given, elsewhere(wanted, names)]))
