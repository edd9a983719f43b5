"""Telling a second guess in a chain from a step or a restatement."""

from fractions import Fraction

from onshell.eed.answers import Answer, Chain, Side
from onshell.eed.conventions import Conventions
from onshell.eed.expr import Expr, add, elsewhere, has, mul, operands, over, rewrite, substitute, symbols
from onshell.eed.numeric.equivalence import NoValue
from onshell.eed.sides import Difference, side_difference

# Models round an exact result carelessly.
_ROUGHLY = ("rounded", 1, Fraction(98, 100), Fraction(102, 100))


def contradiction(members: list[Side], at: int, conventions: Conventions) -> Difference | None:
    """Steps may lead up to the right member, and one restatement in other terms may follow it."""
    earlier, right = members[:at], members[at]
    later = [m for m in members[at + 1 :] if m.link != "propto"]
    is_symbol = type(right.value) is str
    formulas = [m.value for m in later if (is_symbol or type(m.value) is not str) and not is_figures(m)]
    restated = [value for value in formulas if not conventions.agree(right.value, value)]
    while (
        earlier
        and earlier[-1].unit in ((), right.unit)
        and _leads_to(earlier[-1].value, right.value, conventions)
    ):
        earlier.pop()
    if right.link == "approx" and not is_figures(right):
        # An approximation may drop terms, but not change a coefficient.
        earlier = [m for m in earlier if _is_multiple(right.value, m.value, conventions)]
    if (
        len(restated) > 1
        or any(_swaps_a_symbol(right.value, value, conventions) for value in restated)
        or any(is_rival(m, right, conventions) for m in earlier + later)
    ):
        return Difference("sets two different values equal")
    return None


def _leads_to(step: Expr, right: Expr, conventions: Conventions) -> bool:
    """Such as `m(g - a)` before `mg/3`. The result with a mere term or factor more is a second guess."""
    if not symbols(right) < symbols(step):
        return symbols(right) == symbols(step) and conventions.agree(right, step)
    spent = conventions.depended_on(step) - conventions.depended_on(right)
    rests = [
        join([part for part in operands(step, operation) if spent.isdisjoint(symbols(part))])
        for operation, join in (("add", add), ("mul", mul))
    ]
    return bool(spent) and not any(conventions.agree(right, rest) for rest in rests)


def _is_multiple(first: Expr, second: Expr, conventions: Conventions) -> bool:
    """Whether the two differ by a number at most."""
    ratio = over(first, second)
    return conventions.agree(ratio, elsewhere(ratio, symbols(ratio)))


def _swaps_a_symbol(right: Expr, other: Expr, conventions: Conventions) -> bool:
    """Whether it is the same formula with one symbol for another. With pi, as in `2\\pi f`, it converts."""
    ours, theirs = conventions.depended_on(right), conventions.depended_on(other)
    if not len(ours - theirs) == 1 == len(theirs - ours) or has(right, "pi") != has(other, "pi"):
        return False
    return _is_multiple(right, substitute(other, {min(theirs - ours): min(ours - theirs)}), conventions)


def _has_other_function(member: Expr, right: Expr, conventions: Conventions) -> bool:
    """Whether it depends on an unknown function that the right member lacks."""
    changed = rewrite(
        member, lambda x: ("other " + x[0], *x[1:]) if x[0].endswith("()") and not has(right, x[0]) else x
    )
    return changed != member and not conventions.agree(member, changed)


def is_rival(member: Side, right: Side, conventions: Conventions) -> bool:
    """Whether a member is in the same terms as the right one, and yet differs from it."""
    ours, theirs = (conventions.depended_on(side.value) for side in (right, member))
    if (type(member.value) is str and member.value not in ours) or _has_other_function(
        member.value, right.value, conventions
    ):
        return False
    if not ours:
        if theirs:
            return False
    elif is_figures(member) or not (ours <= theirs or theirs <= ours):
        return False
    for first, second in ((member, right), (right, member)):
        is_rounding = has(first.value, "rounded") and not has(second.value, "rounded")
        loose = mul([first.value, _ROUGHLY]) if is_rounding else first.value
        try:
            if not side_difference(Side(loose, first.unit if second.unit else ()), second, conventions):
                return False
        except NoValue:
            continue
    return True


def is_evaluation(part: Answer, wanted: Answer, conventions: Conventions) -> bool:
    """Whether a part only puts figures to an answer in symbols, or rounds an exact number."""
    if not isinstance(part, Chain) or not is_figures(part.sides[0]):
        return False
    if symbols(*wanted.values()):
        return True
    if not isinstance(wanted, Chain) or has(wanted.sides[-1].value, "rounded"):
        return False
    return not any(is_rival(side, wanted.sides[-1], conventions) for side in part.sides)


def is_figures(side: Side) -> bool:
    return not symbols(side.value) and (
        bool(side.unit) or side.link == "approx" or has(side.value, "rounded")
    )
