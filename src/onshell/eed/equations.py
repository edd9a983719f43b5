"""Whether two equations, or two inequalities, say the same. Each is given as one side minus the other."""

from collections.abc import Iterator
from fractions import Fraction

from onshell.eed.conventions import Conventions
from onshell.eed.expr import (
    CIRCULAR,
    Expr,
    bounded,
    branches,
    elsewhere,
    head,
    is_positive,
    mul,
    negative,
    operands,
    over,
    substitute,
    symbols,
)
from onshell.eed.numeric.equivalence import NoValue
from onshell.eed.solving import solved

_TRIED = 6
_NEAR = Fraction(1023, 1024)


def same_equation(wanted: Expr, given: Expr, conventions: Conventions, subject: str | None = None) -> bool:
    """One is a multiple of the other, or both have the same solution for some symbol."""
    ours, theirs = (symbols(substitute(expr, conventions.numeric)) for expr in (wanted, given))
    if not (ours <= theirs or theirs <= ours) or (subject and subject in ours - theirs):
        return False
    if conventions.equal(wanted, given) or conventions.equal(wanted, negative(given)):
        return True
    shared = symbols(wanted) & symbols(given)
    if not shared or _offers_choice(given):
        return False
    try:
        names = sorted(shared, key=lambda name: (name != subject, name))
        for first, second in _solutions(wanted, given, names):
            return conventions.equal(bounded(first, conventions.budget), bounded(second, conventions.budget))
        return _is_multiple(wanted, given, conventions)
    except NoValue:
        return False


def same_inequality(wanted: Expr, given: Expr, conventions: Conventions) -> bool:
    """The same boundary, and the same side of it. An angle is taken near the boundary, not a turn away."""
    if not same_equation(wanted, given, conventions):
        return False
    signs = ("sign", wanted), ("sign", given)
    angles = {branch[1] for branch in branches(("", wanted, given)) if branch[0] in CIRCULAR}
    for angle in sorted(angles & symbols(wanted) & symbols(given)):
        if (edge := solved(wanted, angle, 0)) is not None:
            near = {angle: mul([edge, _NEAR])}
            return conventions.agree(*(bounded(substitute(sign, near), conventions.budget) for sign in signs))
    return conventions.equal(*signs)


def _offers_choice(expr: Expr) -> bool:
    """`(v - a)(v - b) = 0` is two answers."""
    return sum(head(factor) == "add" and not is_positive(factor) for factor in operands(expr, "mul")) > 1


def _is_multiple(wanted: Expr, given: Expr, conventions: Conventions) -> bool:
    """Whether the ratio is free of some symbol of the equation, and is no mere zero."""
    ratio = over(given, wanted)
    if conventions.equal(0, given):
        return False
    shared = sorted(symbols(wanted) & symbols(given))
    moved = elsewhere(ratio, shared)
    if conventions.equal(ratio, moved):
        return True
    # A ratio that is a product of powers never vanishes: it turns products of points into products.
    mixed = substitute(
        ratio, {name: mul([name, elsewhere(name, [name]), over(1, name + " third")]) for name in shared}
    )
    third = substitute(ratio, {name: name + " third" for name in shared})
    return conventions.equal(mul([mixed, third]), mul([ratio, moved]))


def _solutions(wanted: Expr, given: Expr, names: list[str]) -> Iterator[tuple[Expr, Expr]]:
    for name in names[:_TRIED]:
        ours, theirs = solved(wanted, name, 0), solved(given, name, 0)
        if ours is not None and theirs is not None:
            yield ours, theirs
