"""Common denominators and common factors."""

from fractions import Fraction
from math import gcd, lcm

from onshell.budget import Budget
from onshell.eed.partial.forms import (
    ADD,
    MUL,
    ONE,
    POW,
    E,
    Form,
    add,
    factors,
    has_minus,
    is_number,
    is_positive,
    mapped,
    mul,
    negated,
    number,
    power,
    scaled,
    size,
    split_coefficient,
    split_fraction,
    split_power,
)
from onshell.eed.partial.radicals import Rational


def together(form: Form, budget: Budget) -> Form:
    """Every sum over one denominator, with its common factors in front."""
    form = mapped(lambda child: together(child, budget), form)
    if form[0] == POW and form[1][0] == MUL and not is_number(form[2]):
        below = mul(filter(is_positive, split_fraction(form[1])[1]))
        return mul((power(mul((form[1], below)), form[2]), power(below, negated(form[2]))))
    if form[0] != ADD:
        return form
    form = _factored(form, fractions=True)
    budget.spend(size(form))
    return form


def common_factors_out(form: Form) -> Form:
    """Common factors in front of every sum, which keeps its separate denominators."""
    form = mapped(common_factors_out, form)
    if form[0] != ADD:
        return form
    if all(map(has_minus, form[2])):
        return scaled(-1, _factored(negated(form), fractions=False))
    return _factored(form, fractions=False)


def _whole_powers(term: Form) -> dict[Form, int]:
    """A product as whole powers: x^(-3/2) is the root of x to the power -3."""
    powers = {}
    for part in factors(term):
        base, exponent = split_power(part)
        if exponent == ONE:
            powers[part] = 1
        else:
            times, rest = split_coefficient(exponent)
            unit = scaled(Fraction(1, times.denominator), rest) if times.denominator > 1 else rest
            powers[power(base, unit)] = times.numerator
    powers.pop(ONE, None)
    return powers


def _factored(total: Form, *, fractions: bool) -> Form:
    split = [split_coefficient(term) for term in total[2]]
    powers = [_whole_powers(rest) for _, rest in split]
    common = {}
    for base in {base: None for term in powers for base in term}:
        degrees = [term.get(base, 0) for term in powers]
        low = min(degrees)
        if degree := low if fractions or low > 0 else min(max(degrees), 0):
            common[base] = degree
    above = gcd(*(coefficient.numerator for coefficient, _ in split))
    below = lcm(*(coefficient.denominator for coefficient, _ in split))
    if not fractions and any(coefficient.denominator == 1 for coefficient, _ in split):
        below = 1
    if not common and above == below == 1:
        return total
    content: Rational = above if below == 1 else Fraction(above, below)
    rest = []
    for (coefficient, _), term in zip(split, powers, strict=True):
        for base, degree in common.items():
            term[base] = term.get(base, 0) - degree
        share = coefficient.numerator * below // coefficient.denominator if fractions else coefficient * below
        rest.append(scaled(share // above if fractions else Fraction(share, above), _product(term)))
    return mul((number(content), _product(common), add(rest)))


def _product(powers: dict[Form, int]) -> Form:
    return mul([power(base, number(degree)) for base, degree in powers.items() if degree])


def same_exponents_joined(form: Form) -> Form:
    """a^x b^x as (ab)^x, where x is no number."""
    bases: dict[Form, list[Form]] = {}
    rest = []
    for part in factors(form):
        base, exponent = split_power(part)
        if is_number(exponent) or base == E:
            rest.append(part)
        else:
            bases.setdefault(exponent, []).append(base)
    if all(len(group) == 1 for group in bases.values()):
        return form
    return mul([*rest, *(power(mul(group), exponent) for exponent, group in bases.items())])
