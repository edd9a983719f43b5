"""Expression trees that flatten, collect and order themselves as they are built.

A form is a tuple that starts with its rank, so that sorting tuples gives the order of children
that the score is defined on. All symbols are positive.
"""

from collections.abc import Callable, Iterable
from fractions import Fraction
from math import gcd
from typing import Any

from onshell.eed.partial.radicals import Rational, split_radicals
from onshell.errors import OverLimit

Form = tuple[Any, ...]

# (rank, p, q) for numbers, (rank, name) for constants and symbols, (POW, base, exponent),
# (MUL or ADD, length, children) and (CALL, name, arguments).
RATIONAL, CONSTANT, SYMBOL, POW, MUL, ADD, CALL = range(5, 12)
ZERO, ONE, HALF, MINUS_ONE = (0, 0, 1), (1, 1, 1), (2, 1, 2), (3, -1, 1)
E, PI, IMAGINARY = (CONSTANT, "e"), (CONSTANT, "pi"), (CONSTANT, "unit i")
_SPECIAL = {(0, 1): ZERO, (1, 1): ONE, (1, 2): HALF, (-1, 1): MINUS_ONE}
_MOST_BITS = 2000
_LARGEST = 2**8000


def number(value: Rational) -> Form:
    return _ratio(*value.as_integer_ratio())


def _ratio(p: int, q: int) -> Form:
    """The number p/q, where q is positive."""
    if not -_LARGEST < p < _LARGEST > q:
        raise OverLimit("a coefficient is too long to write out")
    if q != 1:
        common = gcd(p, q)
        p, q = p // common, q // common
    return _SPECIAL.get((p, q)) or (4 if q == 1 else RATIONAL, p, q)


def value_of(form: Form) -> Rational:
    value: Rational = form[1] if form[2] == 1 else Fraction(form[1], form[2])
    return value


def is_number(form: Form) -> bool:
    return bool(form[0] <= RATIONAL)


def children(form: Form) -> tuple[Form, ...]:
    return () if form[0] < POW else form[1:] if form[0] == POW else form[2]


def terms(form: Form) -> tuple[Form, ...]:
    return form[2] if form[0] == ADD else (form,)


def factors(form: Form) -> tuple[Form, ...]:
    return form[2] if form[0] == MUL else (form,)


def size(form: Form) -> int:
    return 1 if form[0] < POW else 1 + sum(map(size, children(form)))


def has_minus(form: Form) -> bool:
    """Whether the numeric coefficient is negative."""
    first = form[2][0] if form[0] == MUL else form
    return bool(first[0] <= RATIONAL and first[1] < 0)


def split_coefficient(form: Form) -> tuple[Rational, Form]:
    if form[0] <= RATIONAL:
        return value_of(form), ONE
    if form[0] == MUL and form[2][0][0] <= RATIONAL:
        rest = form[2][1:]
        return value_of(form[2][0]), rest[0] if len(rest) == 1 else (MUL, len(rest), rest)
    return 1, form


def split_power(form: Form) -> tuple[Form, Form]:
    if form[0] == POW:
        return form[1], form[2]
    return (E, form[2][0]) if form[0] == CALL and form[1] == "exp" else (form, ONE)


def scaled(coefficient: Rational, form: Form) -> Form:
    """A number times a form. A sum stays whole."""
    if coefficient == 1:
        return form
    p, q = coefficient.as_integer_ratio()
    parts = factors(form)
    if parts[0][0] <= RATIONAL:
        p, q, parts = p * parts[0][1], q * parts[0][2], parts[1:]
    if not p or not parts:
        return _ratio(p, q)
    if p != q:
        parts = (_ratio(p, q), *parts)
    return (MUL, len(parts), parts) if len(parts) > 1 else parts[0]


def negated(form: Form) -> Form:
    return add(scaled(-1, term) for term in form[2]) if form[0] == ADD else scaled(-1, form)


def is_positive(form: Form) -> bool:
    rank = form[0]
    if rank <= RATIONAL:
        return bool(form[1] > 0)
    if rank < POW:
        return form != IMAGINARY
    if rank == POW:
        return is_positive(form[1])
    return form[1] in ("exp", "cosh", "Abs") if rank == CALL else all(map(is_positive, form[2]))


def add(parts: Iterable[Form]) -> Form:
    sums: dict[Form, Rational] = {}
    for part in parts:
        for term in terms(part):
            coefficient, rest = split_coefficient(term)
            for inner in terms(rest):
                own, inner = split_coefficient(inner) if rest[0] == ADD else (1, inner)
                sums[inner] = sums.get(inner, 0) + coefficient * own
    kept = sorted([scaled(coefficient, rest) for rest, coefficient in sums.items() if coefficient])
    return (ADD, len(kept), tuple(kept)) if len(kept) > 1 else kept[0] if kept else ZERO


def mul(parts: Iterable[Form]) -> Form:
    p = q = 1
    found: dict[Form, Form] = {}
    radicals: list[tuple[Rational, Rational]] = []
    pending = list(parts)
    while pending:
        part = pending.pop()
        rank = part[0]
        if rank <= RATIONAL:
            p, q = p * part[1], q * part[2]
            if abs(p) > _LARGEST or q > _LARGEST:
                _, p, q = _ratio(p, q)
        elif rank == MUL:
            pending += part[2]
        elif rank == POW and part[1][0] <= RATIONAL and _is_radical(part[1], part[2]):
            radicals.append((value_of(part[1]), value_of(part[2])))
        else:
            base = part[1] if rank == POW else E if rank == CALL and part[1] == "exp" else part
            if base in found:
                pending.append(power(base, add((split_power(found.pop(base))[1], split_power(part)[1]))))
            else:
                found[base] = part
    kept = list(found.values())
    if radicals:
        outside, roots = split_radicals(radicals)
        p, q = p * outside.numerator, q * outside.denominator
        kept += [(POW, number(base), number(exponent)) for base, exponent in roots]
    if not p or not kept:
        return _ratio(p, q)
    if p != q:
        kept.append(_ratio(p, q))
    kept.sort()
    return (MUL, len(kept), tuple(kept)) if len(kept) > 1 else kept[0]


def _is_radical(base: Form, exponent: Form) -> bool:
    return is_number(exponent) and base[1] > 0 and _is_small(base, exponent)


def _is_small(base: Form, exponent: Form) -> bool:
    return bool(max(abs(base[1]), base[2]).bit_length() * abs(exponent[1]) <= _MOST_BITS)


def power(base: Form, exponent: Form) -> Form:
    if exponent == ONE or base == ONE:
        return base
    if exponent == ZERO:
        return ONE
    if base == E:
        return _exponential(exponent)
    if base[0] == SYMBOL or base[0] == ADD:
        return POW, base, exponent
    whole = is_number(exponent) and exponent[2] == 1
    if is_number(base):
        return _power_of_number(base, exponent)
    if base == IMAGINARY and whole:
        return scaled(-1 if exponent[1] % 4 > 1 else 1, IMAGINARY if exponent[1] % 2 else ONE)
    if base[0] == MUL and is_number(exponent):
        return mul([power(part, exponent) for part in base[2]]) if whole else _root_of_product(base, exponent)
    inner, own = split_power(base)
    if own is not ONE:
        if whole or is_positive(inner) or own == HALF:
            return power(inner, mul((own, exponent)))
        if is_number(own) and own[2] == 1 and own[1] % 2 == 0:
            return power((CALL, "Abs", (inner,)), mul((own, exponent)))
    if base[0] == CALL and base[1] == "Abs" and whole and exponent[1] % 2 == 0:
        return power(base[2][0], exponent)
    return POW, base, exponent


def _exponential(exponent: Form) -> Form:
    if exponent[0] == CALL and exponent[1] == "log":
        return exponent[2][0]  # type: ignore[no-any-return]
    return CALL, "exp", (exponent,)


def _power_of_number(base: Form, exponent: Form) -> Form:
    if is_number(exponent) and base != ZERO and _is_small(base, exponent):
        if exponent[2] == 1:
            p, q = base[1:] if exponent[1] > 0 else (base[2], base[1])
            return _ratio(*((n if q > 0 else -n) ** abs(exponent[1]) for n in (p, q)))
        if base[1] > 0:
            return mul([(POW, base, exponent)])
        if exponent[2] == 2:
            return mul((power(IMAGINARY, number(exponent[1])), power(scaled(-1, base), exponent)))
    return POW, base, exponent


def _root_of_product(base: Form, exponent: Form) -> Form:
    """Positive factors leave the root; the rest stay under it together."""
    coefficient, rest = split_coefficient(base)
    outside = [number(max(coefficient, -coefficient)), *filter(is_positive, factors(rest))]
    inside = mul([part for part in factors(rest) if not is_positive(part)])
    if coefficient < 0:
        inside = negated(inside)
    root = (POW, inside, exponent) if inside[0] == MUL else power(inside, exponent)
    return mul([root, *(power(part, exponent) for part in outside)])


def inverse(form: Form) -> Form:
    return power(form, MINUS_ONE)


def call(name: str, arguments: tuple[Form, ...]) -> Form:
    if name == "exp":
        return power(E, arguments[0])
    if name == "Abs":
        outside = [part for part in factors(arguments[0]) if is_positive(part)]
        inside = mul([part for part in factors(arguments[0]) if not is_positive(part)])
        coefficient, inside = split_coefficient(inside)
        kept = [] if inside == ONE else [inside if is_positive(inside) else (CALL, name, (inside,))]
        return mul([number(max(coefficient, -coefficient)), *outside, *kept])
    return CALL, name, arguments


def mapped(rewrite: Callable[[Form], Form], form: Form) -> Form:
    """`form` with each child rewritten."""
    if form[0] < POW or (form[0] == POW and form[1][0] < POW and form[2][0] < POW):
        return form
    old = form[1:] if form[0] == POW else form[2]
    new = tuple([child if child[0] < POW else rewrite(child) for child in old])
    if new == old:
        return form
    if form[0] == POW:
        return power(*new)
    return call(form[1], new) if form[0] == CALL else mul(new) if form[0] == MUL else add(new)


def split_fraction(form: Form) -> tuple[list[Form], list[Form]]:
    """The factors above and below the bar, without the numeric coefficient."""
    above, below = [], []
    for part in factors(form):
        if part[0] < POW:
            if part[0] > RATIONAL:
                above.append(part)
        elif part[0] == POW and part[2] == MINUS_ONE:
            below.append(part[1])
        elif part[0] != ADD and has_minus(split_power(part)[1]):
            below.append(inverse(part))
        else:
            above.append(part)
    return above, below
