"""The identities of sines, cosines and logarithms that shorten an answer."""

from fractions import Fraction

from onshell.budget import Budget
from onshell.eed.partial.forms import (
    ADD,
    CALL,
    MUL,
    Form,
    add,
    factors,
    inverse,
    is_number,
    is_positive,
    mapped,
    mul,
    number,
    power,
    scaled,
    split_coefficient,
    split_power,
)
from onshell.eed.partial.measure import simplest

_RECIPROCALS = {"cot": "tan", "sec": "cos", "csc": "sin", "coth": "tanh"}


def _powers_of(name: str, term: Form) -> dict[Form, int]:
    """The whole power of the function `name` at each argument in a product."""
    pairs = map(split_power, factors(term))
    return {
        base[2][0]: exponent[1]
        for base, exponent in pairs
        if base[:2] == (CALL, name) and is_number(exponent) and exponent[2] == 1
    }


def _function(name: str, angle: Form, degree: int) -> Form:
    return power((CALL, name, (angle,)), number(degree))


def _with_tangents_and_double_angles(product: Form) -> Form:
    cosines = _powers_of("cos", product)
    for angle, degree in _powers_of("sin", product).items():
        if cosines.get(angle) == -degree:
            joined = _function("tan", angle, degree)
        elif cosines.get(angle) == degree:
            joined = scaled(Fraction(1, 2) ** degree, _function("sin", add((angle, angle)), degree))
        else:
            continue
        product = mul(
            (product, _function("sin", angle, -degree), _function("cos", angle, -cosines[angle]), joined)
        )
    return product


def _with_pythagoras(total: Form, budget: Budget) -> Form:
    """The shortest of a sum and what one use of sin^2 + cos^2 = 1 makes of it."""
    choices = [total]
    for term in total[2]:
        for name, other in (("sin", "cos"), ("cos", "sin")):
            for angle, degree in _powers_of(name, term).items():
                if degree == 2:
                    budget.spend(10 * total[1])
                    rest = mul((term, _function(name, angle, -2)))
                    swapped = scaled(-1, mul((rest, _function(other, angle, 2))))
                    choices.append(add((total, scaled(-1, term), rest, swapped)))
    return simplest(*choices)


def with_trigonometry(form: Form, budget: Budget) -> Form:
    form = mapped(lambda child: with_trigonometry(child, budget), form)
    if form[0] == CALL and form[1] in _RECIPROCALS:
        return inverse((CALL, _RECIPROCALS[form[1]], form[2]))
    if form[0] == MUL:
        return _with_tangents_and_double_angles(form)
    return _with_pythagoras(form, budget) if form[0] == ADD else form


def _is_logarithm(form: Form) -> bool:
    return form[:2] == (CALL, "log") and is_positive(form[2][0])


def logarithms_split(form: Form) -> Form:
    form = mapped(logarithms_split, form)
    if not _is_logarithm(form):
        return form
    powers = map(split_power, factors(form[2][0]))
    return add(mul((exponent, (CALL, "log", (base,)))) for base, exponent in powers)


def logarithms_joined(form: Form) -> Form:
    """a log(x) as log(x^a), and log(x) - log(y) as log(x/y)."""
    form = mapped(logarithms_joined, form)
    if form[0] == MUL and len(found := list(filter(_is_logarithm, form[2]))) == 1:
        coefficient, rest = split_coefficient(form)
        parts = [part for part in factors(rest) if part != found[0]]
        inside = [part for part in parts if part[0] == ADD or is_positive(part)]
        exponent = scaled(max(coefficient, -coefficient), mul(inside))
        if not is_number(found[0][2][0]) or is_number(exponent):
            joined = (CALL, "log", (power(found[0][2][0], exponent),))
            return scaled(1 if coefficient > 0 else -1, mul([joined, *(p for p in parts if p not in inside)]))
    if form[0] == ADD:
        split = {term: split_coefficient(term) for term in form[2]}
        logs = {
            term: power(rest[2][0], number(sign))
            for term, (sign, rest) in split.items()
            if _is_logarithm(rest)
        }
        if len(logs) > 1:
            return add([(CALL, "log", (mul(logs.values()),)), *(t for t in form[2] if t not in logs)])
    return form
