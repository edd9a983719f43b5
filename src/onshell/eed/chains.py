"""Comparing expressions, `name = expression`, chains and equations."""

from fractions import Fraction
from typing import NamedTuple

from onshell.eed.answers import Answer, Chain, Side
from onshell.eed.conventions import Conventions
from onshell.eed.derivatives import is_derivative
from onshell.eed.equations import same_equation
from onshell.eed.expr import HALF, Expr, has, head, minus, mul, operands, over, rewrite, substitute, symbols
from onshell.eed.numeric.equivalence import NoValue
from onshell.eed.solving import solved
from onshell.eed.subjects import in_terms_of, is_an_input, is_same_subject
from onshell.eed.units import as_symbols, in_common_unit, is_only_letters, shown

_ARCS = ("asin", "acos", "atan")
# Models round an exact result carelessly.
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
    if len(wanted.sides) == 1 and not wanted.name:
        given = _solved_for(wanted.sides[0].value, given)
    if wanted.name and given.name and is_an_input(given.name, wanted.name, wanted.sides[-1].value):
        difference: Difference | None = Difference("has a different left side from the reference")
    elif len(wanted.sides) == 1 == len(given.sides) and not (wanted.name and is_derivative(wanted.name)):
        difference = side_difference(wanted.sides[0], given.sides[0], conventions)
    elif is_equation(wanted) or (is_equation(given) and (wanted.name or len(wanted.sides) > 1)):
        difference = Difference("is not the same equation")
    else:
        difference = _by_value(wanted, given, conventions)
    if difference is None or (wanted.sides[-1].unit and given.sides[-1].unit):
        return difference
    return _by_equation(wanted, given, difference, conventions)


def _solved_for(wanted: Expr, given: Chain) -> Chain:
    """`v^2 = a` solved for v if a root is wanted, and `\\tan\\theta = a` for the angle if an arc is."""
    left = given.sides[0].value
    if given.name or len(given.sides) == 1 or head(left) not in ("pow", "sin", "cos", "tan"):
        return given
    name = left[1]
    factors = [factor for factor in operands(wanted, "mul") if symbols(factor)]
    is_root = bool(factors) and all(head(factor) == "pow" and factor[2] == HALF for factor in factors)
    is_inverse = is_root and left[2] == 2 if left[0] == "pow" else head(wanted) in _ARCS
    if is_inverse and type(name) is str:
        return Chain(name, given.sides[1:]).map(lambda value: solved(left, name, value))
    return given


def _left(chain: Chain) -> Expr | None:
    return chain.name or (chain.sides[0].value if len(chain.sides) > 1 else None)


def is_equation(chain: Chain) -> bool:
    """Whether the right side alone says nothing, as in `a + b = 0` and `x^2 + y^2 = 1`."""
    if chain.name or len(chain.sides) != 2:
        return False
    left, right = chain.values()
    return (head(left), right) in (("add", 0), ("add", 1), ("add", "const"), ("mul", 0), ("mul", "const"))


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
    ours, theirs = minus(left, right), minus(in_terms_of(left, other, right), value)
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
    left, subject = _left(wanted), _left(given)
    if None not in (left, subject) and not is_same_subject(left, subject, targets[0].value, conventions):
        return Difference("has a different left side from the reference")
    if not given.name and len(members) > 1:
        del members[0]
        is_value = left is None or symbols(subject) <= symbols(members[-1].value) - symbols(left)
        if is_value and _is_rival(given.sides[0], members[-1], conventions):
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


def _contradiction(members: list[Side], at: int, conventions: Conventions) -> Difference | None:
    """Steps may lead up to the right member, and one restatement in other terms may follow it."""
    earlier, right = members[:at], members[at]
    later = [m for m in members[at + 1 :] if m.link != "propto"]
    formulas = [m.value for m in later if type(m.value) is not str and not _is_figures(m)]
    restated = [value for value in formulas if not conventions.agree(right.value, value)]
    if right.link == "approx" and not _is_figures(right):
        # An approximation may drop terms, but not change a coefficient.
        earlier = [m for m in earlier if _is_multiple(right.value, m.value, conventions)]
    if (
        len(restated) > 1
        or any(_swaps_a_symbol(right.value, value, conventions) for value in restated)
        or any(_is_rival(m, right, conventions) for m in earlier + later)
    ):
        return Difference("sets two different values equal")
    return None


def _is_multiple(first: Expr, second: Expr, conventions: Conventions) -> bool:
    """Whether the two differ by a number at most."""
    ratio = over(first, second)
    return conventions.agree(ratio, substitute(ratio, {name: name + " elsewhere" for name in symbols(ratio)}))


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


def _is_rival(member: Side, right: Side, conventions: Conventions) -> bool:
    """Whether a member is in the same terms as the right one, and yet differs from it."""
    ours, theirs = (conventions.depended_on(side.value) for side in (right, member))
    if (type(member.value) is str and member.value not in ours) or _has_other_function(
        member.value, right.value, conventions
    ):
        return False
    if not ours:
        if theirs:
            return False
    elif _is_figures(member) or not (ours <= theirs or theirs <= ours):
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
