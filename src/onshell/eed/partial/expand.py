"""Multiplying out, and cancelling what then divides."""

from onshell.budget import Budget
from onshell.eed.partial.forms import (
    ADD,
    MUL,
    ONE,
    POW,
    ZERO,
    Form,
    add,
    factors,
    has_minus,
    inverse,
    is_number,
    mapped,
    mul,
    negated,
    number,
    power,
    scaled,
    split_coefficient,
    split_fraction,
    split_power,
    terms,
)
from onshell.eed.partial.signs import leading_term

_MOST_TERMS = 24
_PRODUCT_STEPS = 10


def _times_written_out(form: Form) -> int:
    """How many copies of a sum a factor holds."""
    base, exponent = split_power(form)
    return max(exponent[1] // exponent[2], 0) if base[0] == ADD and is_number(exponent) else 0


def _term_count(form: Form) -> int:
    if form[0] == ADD:
        return sum(map(_term_count, form[2]))
    count = 1
    for part in factors(form):
        if times := _times_written_out(part):
            count *= _term_count(split_power(part)[0]) ** min(times, _MOST_TERMS)
    return count


def expanded(form: Form, budget: Budget, *, powers: bool = True) -> Form:
    """Products of sums multiplied out, unless that gives many terms. Powers of sums too, if asked."""
    if form[0] < POW or _term_count(form) > _MOST_TERMS:
        return form
    form = mapped(lambda child: expanded(child, budget, powers=powers), form)
    if form[0] not in (MUL, POW):
        return form
    sums, rest = [], []
    for part in factors(form):
        base, exponent = split_power(part)
        times = _times_written_out(part) if powers or part[0] == ADD else 0
        sums += [base] * times
        rest.append(power(base, add((exponent, number(-times)))) if times else part)
    if not sums:
        return form
    result = mul(rest)
    for total in sums:
        result = _product(result, total, budget)
    return result


def _product(left: Form, right: Form, budget: Budget) -> Form:
    budget.spend(_PRODUCT_STEPS * len(terms(left)) * len(terms(right)))
    return add([mul((a, b)) for a in terms(left) for b in terms(right)])


def _quotient(dividend: Form, divisor: Form, budget: Budget) -> Form | None:
    """The polynomial that gives `dividend` when multiplied by `divisor`, if there is one."""
    over_lead, found = inverse(leading_term(divisor)), []
    for _ in range(_MOST_TERMS):
        step = mul((leading_term(dividend), over_lead))
        if split_fraction(step)[1]:
            return None
        found.append(step)
        dividend = add((dividend, _product(scaled(-1, step), divisor, budget)))
        if dividend == ZERO:
            return add(found)
    return None


def cancelled(fraction: Form, budget: Budget) -> Form:
    """One multiplied-out numerator over one such denominator, given a form with one fraction bar."""
    coefficient, _ = split_coefficient(fraction)
    above, below = split_fraction(fraction)
    numerator = expanded(scaled(coefficient.numerator, mul(above)), budget)
    kept = []
    for part in below:
        if numerator[0] == ADD and part[0] == ADD and (quotient := _quotient(numerator, part, budget)):
            numerator = quotient
        else:
            kept.append(part)
    denominator = expanded(scaled(coefficient.denominator, mul(kept)), budget)
    if denominator[0] == ADD and has_minus(leading_term(denominator)):
        numerator, denominator = negated(numerator), negated(denominator)
    if denominator == ONE:
        return numerator
    result = mul((numerator, inverse(denominator)))
    return add([result]) if is_number(denominator) else result
