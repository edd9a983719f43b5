"""One choice between a - b and -(b - a)."""

from onshell.eed.partial.forms import (
    ADD,
    CALL,
    MUL,
    POW,
    SYMBOL,
    Form,
    children,
    factors,
    has_minus,
    is_number,
    mapped,
    mul,
    negated,
    power,
    scaled,
    split_power,
    terms,
    value_of,
)

_ODD = frozenset(["sin", "tan", "cot", "sinh", "tanh", "coth", "asin", "atan", "asinh", "atanh"])
_EVEN = frozenset(["cos", "cosh", "Abs"])


def _is_constant(form: Form) -> bool:
    return bool(form[0] != SYMBOL) and all(map(_is_constant, children(form)))


def leading_term(form: Form) -> Form:
    """The term with the highest power of the first variable, then of the second, and so on."""
    degrees = []
    for term in terms(form):
        powers = [split_power(part) for part in factors(term) if not _is_constant(part)]
        degrees.append(
            dict((base, value_of(n)) if is_number(n) else (power(base, n), 1) for base, n in powers)
        )
    variables = sorted({base for term in degrees for base in term})
    ranks = [[term.get(base, 0) for base in variables] for term in degrees]
    return terms(form)[ranks.index(max(ranks))]


def looks_negative(form: Form) -> bool:
    if form[0] != ADD:
        return has_minus(form)
    balance: int = 2 * sum(map(has_minus, form[2])) - form[1]
    return balance > 0 if balance else has_minus(leading_term(form))


def signs_out(form: Form) -> Form:
    """Minus signs leave the sums that are factors, whole powers, or arguments of odd and even functions."""
    form = mapped(signs_out, form)
    if form[0] == MUL:
        return mul(_sign_out(part) if part[0] == ADD else part for part in form[2])
    if form[0] == POW and form[1][0] == ADD and is_number(form[2]) and form[2][2] == 1:
        return power(_sign_out(form[1]), form[2])
    if form[0] == CALL and (form[1] in _ODD or form[1] in _EVEN) and looks_negative(form[2][0]):
        return scaled(-1 if form[1] in _ODD else 1, (CALL, form[1], (negated(form[2][0]),)))
    return form


def _sign_out(total: Form) -> Form:
    return scaled(-1, negated(total)) if looks_negative(total) else total
