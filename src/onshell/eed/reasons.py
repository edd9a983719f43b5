"""Saying how two expressions differ."""

from collections.abc import Iterator
from fractions import Fraction
from math import isclose, isfinite, pi

from onshell.budget import Budget
from onshell.eed.expr import Expr, head, is_number, over, symbols
from onshell.eed.numeric.equivalence import values
from onshell.errors import OverLimit

_STEPS = 10_000
_NAMED = 4


def explain(wanted: Expr, given: Expr) -> str:
    ours, theirs = symbols(wanted), symbols(given)
    if theirs - ours:
        missing = f", and lacks {_listed(ours - theirs)}" if ours - theirs else ""
        return f"uses {_listed(theirs - ours)}, which the reference lacks{missing}"
    if ours - theirs:
        return f"does not use {_listed(ours - theirs)}, which the reference does"
    try:
        return _by_value(wanted, given, Budget(_STEPS))
    except OverLimit:
        return "is not equal to the reference"


def _listed(names: set[str]) -> str:
    shown = [name[:40] for name in sorted(names)[:_NAMED]]
    return ", ".join(shown) + (f" and {len(names) - _NAMED} more" if len(names) > _NAMED else "")


def _by_value(wanted: Expr, given: Expr, budget: Budget) -> str:
    ratios = [complex(value) for value in values(over(given, wanted), 2, budget)]
    if not ratios:
        return "is not zero, as the reference is" if values(given, 1, budget) else "has no value"
    ratio = ratios[0].real
    is_constant = len(ratios) == 2 and not ratios[0].imag and isclose(ratio, ratios[1].real, rel_tol=1e-13)
    if not is_constant or not isfinite(ratio):
        if _shape(wanted) == _shape(given):
            return "has the right form, but a coefficient or a sign in it differs"
        return "has the right symbols, but is a different function of them"
    if ratio == 0:
        return "is zero, or far smaller than the reference"
    if isclose(ratio, 1, rel_tol=1e-13):
        return "differs from the reference by a tiny amount, or for only some values of the symbols"
    return (
        "has the wrong sign" if isclose(ratio, -1, rel_tol=1e-13) else f"differs by a factor {_number(ratio)}"
    )


def _shape(expr: Expr) -> frozenset[object]:
    """The factors of an expression with their powers, leaving out every coefficient."""
    return frozenset(_factors(expr, 1))


def _factors(expr: Expr, power: Expr) -> Iterator[tuple[object, Expr]]:
    operation = head(expr)
    if operation == "mul":
        for factor in expr[1:]:
            yield from _factors(factor, power)
    elif operation == "pow" and is_number(expr[2]):
        yield from _factors(expr[1], power * expr[2])
    elif operation not in ("", "pi", "rounded"):
        shapes = list(map(_shape, expr[1:]))
        yield (operation, frozenset(shapes) if operation == "add" else tuple(shapes)), power
    elif type(expr) is str:
        yield expr, power


def _number(value: float) -> str:
    for scaled, form in (
        (value, "{}"),
        (value / pi, "{} pi"),
        (value * pi, "({})/pi"),
        (value * abs(value), "sqrt({})"),
    ):
        fraction = Fraction(scaled).limit_denominator(1000) if 1e-4 < abs(scaled) < 1e6 else 0
        if isclose(fraction, scaled, rel_tol=1e-13):
            return "-" * (value < 0) + form.format(abs(fraction)).removeprefix("1 ")
    return f"{value:.6g}"
