"""Saying how two expressions differ."""

from fractions import Fraction
from math import isclose, isfinite, pi

from onshell.budget import Budget
from onshell.eed.display import plain
from onshell.eed.expr import Expr, over, symbols
from onshell.eed.numeric.equivalence import values
from onshell.eed.partial.forms import ADD, CALL, MUL, POW, Form, children, is_number, size, split_coefficient
from onshell.eed.partial.normal import as_expression
from onshell.errors import OverLimit

_STEPS = 10_000
_NAMED = 4
_LARGEST_SHOWN = 24


def explain(wanted: Expr, given: Expr, forms: tuple[Form, Form]) -> str:
    ours, theirs = symbols(wanted), symbols(given)
    if theirs - ours:
        missing = f", and lacks {_listed(ours - theirs)}" if ours - theirs else ""
        return f"uses {_listed(theirs - ours)}, which the reference lacks{missing}"
    if ours - theirs:
        return f"does not use {_listed(ours - theirs)}, which the reference does"
    try:
        reason = _by_value(wanted, given, Budget(_STEPS))
    except OverLimit:
        return "is not equal to the reference"
    return reason or _one_change(*forms) or "has the right symbols, but is a different function of them"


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
        return ""
    if ratio == 0:
        return "is zero, or far smaller than the reference"
    if isclose(ratio, 1, rel_tol=1e-13):
        return "differs from the reference by a tiny amount, or for only some values of the symbols"
    return (
        "has the wrong sign" if isclose(ratio, -1, rel_tol=1e-13) else f"differs by a factor {_number(ratio)}"
    )


def _one_change(wanted: Form, given: Form) -> str:
    """The one coefficient, power, term or factor in which two forms differ, if there is just one."""
    while wanted[0] == given[0] >= POW and (wanted[0] != CALL or wanted[1] == given[1]):
        ours = [child for child in children(wanted) if child not in children(given)]
        theirs = [child for child in children(given) if child not in children(wanted)]
        if wanted[0] == ADD and len(ours) + len(theirs) == 1:
            return f"lacks the term {_shown(ours[0])}" if ours else f"has an extra term {_shown(theirs[0])}"
        if len(ours) != 1 or len(theirs) != 1:
            if wanted[0] == MUL and split_coefficient(wanted)[1] == split_coefficient(given)[1]:
                break
            return ""
        if is_number(ours[0]) and wanted[0] != ADD:
            break
        wanted, given = ours[0], theirs[0]
    if wanted == given or max(size(wanted), size(given)) > _LARGEST_SHOWN:
        return ""
    return f"has {_shown(given)} where the reference has {_shown(wanted)}"


def _shown(form: Form) -> str:
    text = plain(as_expression(form))
    return text if len(text) < 80 else text[:77] + "..."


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
