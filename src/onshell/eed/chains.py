"""Comparing expressions, `name = expression`, chains and equations."""

from onshell.eed.answers import Chain, Side
from onshell.eed.conventions import Conventions
from onshell.eed.derivatives import is_derivative
from onshell.eed.equations import same_equation
from onshell.eed.expr import HALF, Expr, has, head, minus, operands, symbols
from onshell.eed.rivals import contradiction, is_rival
from onshell.eed.sides import Difference, side_difference
from onshell.eed.solving import solved
from onshell.eed.subjects import in_terms_of, is_an_input, is_same_subject

_ARCS = ("asin", "acos", "atan")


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
        return contradiction(members, 0, conventions)
    left, subject = _left(wanted), _left(given)
    if None not in (left, subject) and not is_same_subject(left, subject, targets[0].value, conventions):
        return Difference("has a different left side from the reference")
    if not given.name and len(members) > 1:
        del members[0]
        is_value = left is None or symbols(subject) <= symbols(members[-1].value) - symbols(left)
        if is_value and is_rival(given.sides[0], members[-1], conventions):
            return Difference("sets two different values equal")
    for target in targets:
        for n in reversed(range(len(members))):
            if not side_difference(target, members[n], conventions):
                return contradiction(members, n, conventions)
    return side_difference(
        targets[0], result(given) if symbols(targets[0].value) else members[-1], conventions
    )


def result(chain: Chain) -> Side:
    """The last member that is neither a name nor a rounding of the one before."""
    sides = chain.sides[0 if chain.name else 1 :]
    formulas = [side for side in sides if type(side.value) is not str and not has(side.value, "rounded")]
    return (formulas or chain.sides)[-1]
