"""Comparing expressions, `name = expression`, chains and equations."""

from fractions import Fraction
from typing import NamedTuple

from onshell.eed.answers import Answer, Chain, Side
from onshell.eed.conventions import Conventions
from onshell.eed.equations import same_equation
from onshell.eed.expr import Expr, has, head, minus, mul, substitute, symbols
from onshell.eed.numeric.equivalence import NoValue
from onshell.eed.units import in_common_unit, shown

# Models round carelessly after "approximately".
_ROUGHLY = ("rounded", 1, Fraction(98, 100), Fraction(102, 100))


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
    elif wanted.unit and symbols(given.value) == {letter for name, _ in wanted.unit for letter in name}:
        letters = [("pow", letter, power) for name, power in wanted.unit for letter in name]
        pair = mul([wanted.value, *letters]), given.value  # the upright letters were symbols after all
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
    moved = {name: name + " elsewhere" for name in names}
    if not names or not names <= symbols(given) or conventions.equal(0, given):
        return False
    return conventions.equal(mul([wanted, substitute(given, moved)]), mul([given, substitute(wanted, moved)]))


def is_evaluation(part: Answer, wanted: Answer) -> bool:
    """Whether a part only puts figures to an answer in symbols."""
    return isinstance(part, Chain) and _is_figures(part.sides[0]) and bool(symbols(("", *wanted.values())))


def _is_figures(side: Side) -> bool:
    return not symbols(side.value) and (
        bool(side.unit) or side.link == "approx" or has(side.value, "rounded")
    )


def compare_chains(wanted: Chain, given: Chain, conventions: Conventions) -> Difference | None:
    if len(wanted.sides) == 1 == len(given.sides):
        difference = side_difference(wanted.sides[0], given.sides[0], conventions)
    elif is_equation(wanted) or (is_equation(given) and (wanted.name or len(wanted.sides) > 1)):
        difference = Difference("is not the same equation")
    else:
        difference = _by_value(wanted, given, conventions)
    if difference is None or (wanted.sides[-1].unit and given.sides[-1].unit):
        return difference
    return _by_equation(wanted, given, difference, conventions)


def _left(chain: Chain) -> Expr | None:
    return chain.name or (chain.sides[0].value if len(chain.sides) > 1 else None)


def is_equation(chain: Chain) -> bool:
    """Whether the right side alone says nothing, as in `a + b = 0` and `x^2 + y^2 = 1`."""
    if chain.name or len(chain.sides) != 2:
        return False
    left, right = chain.values()
    return bool(right in (0, 1) and head(left) == "add") or (right == 0 and head(left) == "mul")


def _by_equation(
    wanted: Chain, given: Chain, difference: Difference, conventions: Conventions
) -> Difference | None:
    """Rearranging an equation keeps it right."""
    left, other = _left(wanted), _left(given)
    if left is None or other is None or len(given.sides) > 2 - bool(given.name):
        return difference
    if "propto" in (wanted.sides[-1].link, given.sides[-1].link):
        return difference
    right, value = wanted.sides[-1].value, given.sides[-1].value
    if wanted.name and given.name and wanted.name not in symbols(value):
        return difference
    left, other = (conventions.names.get(side, side) if type(side) is str else side for side in (left, other))
    ours, theirs = minus(left, right), minus(other, value)
    if same_equation(ours, theirs, conventions, wanted.name):
        return None
    return Difference(difference.reason, (ours, theirs)) if is_equation(wanted) else difference


def _by_value(wanted: Chain, given: Chain, conventions: Conventions) -> Difference | None:
    """One member of the answer must be the reference's result, and no other may contradict it."""
    targets = [wanted.sides[-1]]
    if len(wanted.sides) > 2 - bool(wanted.name) and has(targets[0].value, "rounded"):
        targets.insert(0, wanted.sides[-2])
    members = list(given.sides)
    if not given.name and len(members) > 1 and not side_difference(targets[0], members[0], conventions):
        return _contradiction(members, 0, conventions)
    left = _left(wanted)
    if (
        given.name
        and not wanted.name
        and left is not None
        and not _is_same_subject(left, given.name, conventions)
    ):
        return Difference("has a different left side from the reference")
    if not given.name and len(members) > 1:
        subject = members.pop(0).value
        if left is not None and not _is_same_subject(left, subject, conventions):
            return Difference("has a different left side from the reference")
        if (left is None or not symbols(subject)) and _is_rival(given.sides[0], members[-1], conventions):
            return Difference("sets two different values equal")
    for target in targets:
        for n in reversed(range(len(members))):
            if not side_difference(target, members[n], conventions):
                return _contradiction(members, n, conventions)
    return side_difference(
        targets[0], result(given) if symbols(targets[0].value) else members[-1], conventions
    )


def result(chain: Chain) -> Side:
    """The last member that is neither a name nor a rounding of the one before."""
    sides = chain.sides[0 if chain.name else 1 :]
    formulas = [side for side in sides if type(side.value) is not str and not has(side.value, "rounded")]
    return (formulas or chain.sides)[-1]


def _is_same_subject(left: Expr, other: Expr, conventions: Conventions) -> bool:
    """Left sides are names for one thing unless they are different functions of the same symbols."""
    ours, theirs = symbols(left), symbols(other)
    return not (ours <= theirs or theirs <= ours) or not theirs or _is_equal(left, other, conventions)


def _contradiction(members: list[Side], right: int, conventions: Conventions) -> Difference | None:
    later = [m for m in members[right + 1 :] if type(m.value) is not str and not _is_figures(m)]
    guesses = [m for m in later if not _is_equal(members[right].value, m.value, conventions)]
    # Only the last of several approximations counts.
    earlier = members[:right] if members[right].link != "approx" or _is_figures(members[right]) else []
    if len(guesses) > 1 or any(
        _is_rival(m, members[right], conventions) for m in earlier + members[right + 1 :]
    ):
        return Difference("sets two different values equal")
    return None


def _is_rival(member: Side, right: Side, conventions: Conventions) -> bool:
    """Whether a member is in the same terms as the right one, and yet differs from it."""
    ours, theirs = symbols(right.value), symbols(member.value)
    if type(member.value) is str and member.value not in ours:
        return False
    if not ours:
        if theirs:
            return False
    elif _is_figures(member) or not (ours <= theirs or theirs <= ours):
        return False
    for first, second in ((member, right), (right, member)):
        loose = mul([first.value, _ROUGHLY]) if has(first.value, "rounded") else first.value
        try:
            if not side_difference(Side(loose, first.unit if second.unit else ()), second, conventions):
                return False
        except NoValue:
            continue
    return True


def _is_equal(left: Expr, right: Expr, conventions: Conventions) -> bool:
    try:
        return conventions.equal(left, right)
    except NoValue:
        return False
