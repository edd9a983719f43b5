"""Definite integrals, by the double exponential rule, and series."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from math import prod
from typing import Any

import gmpy2
from gmpy2 import mpfr

from onshell.budget import Budget
from onshell.errors import OverLimit

Function = Callable[[Any], Any]

ACCURACY = 2.0**-40
"""Values with an integral or an infinite series in them are compared to this relative error."""
MAX_TERMS = 5000
_LEVELS = 6
_SCAN = 37
_HALVINGS = 64
_NEGLIGIBLE = 2.0**-64


class Divergent(Exception):
    """The integral or series does not settle."""


def series(
    operation: str, term: Function, low: Any, high: Any, total: Callable[[Sequence[Any]], Any], budget: Budget
) -> Any:
    if operation == "sum" and high == gmpy2.inf() and gmpy2.is_finite(low):
        return _endless_sum(term, low)
    if not (isinstance(low, mpfr) and isinstance(high, mpfr) and low.is_integer() and high.is_integer()):
        raise Divergent
    if high - low >= MAX_TERMS:
        raise OverLimit(f"a sum or product has more than {MAX_TERMS:,} terms")
    budget.spend(2 * max(0, int(high - low)))
    terms = [term(low + n) for n in range(int(high - low) + 1)]
    return total([mpfr(0), *terms]) if operation == "sum" else prod(terms, start=mpfr(1))


def _endless_sum(term: Function, low: Any) -> Any:
    """Terms that fall quickly are added. Those that fall like a power are extrapolated, after Richardson."""
    sums, small = [mpfr(0)], 0
    for n in range(96):
        value = term(low + n)
        sums.append(sums[-1] + value)
        small = small + 1 if abs(value) < abs(sums[-1]) * _NEGLIGIBLE else 0
        if small == 4:
            return sums[-1]
    first, second = (_extrapolated(sums, start, 20) for start in (24, 28))
    if abs(first - second) > abs(second) * ACCURACY / 16:
        raise Divergent
    return second


def _extrapolated(sums: list[Any], start: int, order: int) -> Any:
    weights = [(-1) ** (order - k) * gmpy2.comb(order, k) * (start + k) ** order for k in range(order + 1)]
    return sum(weight * sums[2 * (start + k)] for k, weight in enumerate(weights)) / gmpy2.fac(order)


@cache
def _nodes(level: int) -> list[tuple[Any, Any]]:
    """exp(pi/2 sinh t) and the slope of its logarithm, at the positive t that this level adds."""
    with gmpy2.context(precision=128):
        steps = [mpfr(n) / 2**level for n in range(1, 5 * 2**level, 2 if level > 1 else 1)]
        half_pi = gmpy2.const_pi() / 2
        return [(gmpy2.exp(half_pi * gmpy2.sinh(t)), half_pi * gmpy2.cosh(t)) for t in steps]


def integral(function: Function, low: Any, high: Any, switches: Sequence[Function], budget: Budget) -> Any:
    """The function is smooth except where one of the switches changes sign."""
    if not (isinstance(low, mpfr) and isinstance(high, mpfr)):
        raise Divergent
    if high <= low:
        return mpfr(0) if high == low else -integral(function, high, low, switches, budget)
    kinks = {kink for switch in switches for kink in _sign_changes(switch, low, high, budget)}
    pieces = [_smooth(function, *ends, budget) for ends in pairwise([low, *sorted(kinks), high])]
    return sum(pieces) if abs(sum(pieces)) > sum(map(abs, pieces)) * ACCURACY else mpfr(0)


def _sign_changes(switch: Function, low: Any, high: Any, budget: Budget) -> Iterator[Any]:
    """Found on a grid and narrowed by halving. On an endless range, the grid is even in the arc tangent."""
    is_finite = gmpy2.is_finite(high - low)
    start, end = (low, high) if is_finite else (gmpy2.atan(low), gmpy2.atan(high))
    shares = [2.0**-20, *(n / _SCAN for n in range(1, _SCAN)), 1 - 2.0**-20]
    grid = [start + (end - start) * share for share in shares]
    signs = [(x, switch(x).real > 0) for x in (grid if is_finite else map(gmpy2.tan, grid))]
    budget.spend(4 * _SCAN)
    for (left, sign), (right, next_sign) in pairwise(signs):
        if sign != next_sign:
            budget.spend(2 * _HALVINGS)
            for _ in range(_HALVINGS):
                middle = (left + right) / 2
                left, right = (middle, right) if (switch(middle).real > 0) == sign else (left, middle)
            yield left


def _smooth(function: Function, low: Any, high: Any, budget: Budget) -> Any:
    if gmpy2.is_finite(low) and gmpy2.is_finite(high):
        width = high - low
        return _half_line(lambda u: function(low + width * u / (1 + u)) * width / (1 + u) ** 2, budget)
    if gmpy2.is_finite(low) or gmpy2.is_finite(high):
        return _half_line(lambda u: function(low + u if gmpy2.is_finite(low) else high - u), budget)
    return _half_line(lambda u: function(u) + function(-u), budget)


def _half_line(function: Function, budget: Budget) -> Any:
    """The integral from 0 to infinity, on grids that are halved until two agree."""
    total = function(mpfr(1)) * gmpy2.const_pi() / 2
    bulk, previous = abs(total), None
    for level in range(1, _LEVELS + 1):
        for outward in (True, False):
            terms = _tail(function, level, outward, bulk, budget)
            total, bulk = total + sum(terms), bulk + sum(map(abs, terms))
        estimate, scale = total / 2**level, bulk / 2**level
        # Each halving about doubles the number of right digits.
        if previous is not None and abs(estimate - previous) <= scale * 2.0**-32:
            return estimate if abs(estimate) > scale * ACCURACY else mpfr(0)
        previous = estimate
    raise Divergent


def _tail(function: Function, level: int, outward: bool, bulk: Any, budget: Budget) -> list[Any]:
    terms: list[Any] = []
    for node, slope in _nodes(level):
        budget.spend(4)
        u = node if outward else 1 / node
        try:
            terms.append(function(u) * u * slope)
        except (gmpy2.UnderflowResultError, gmpy2.OverflowResultError):
            if terms and abs(terms[-1]) > bulk * ACCURACY:
                raise Divergent from None
            return terms
        bulk += abs(terms[-1])
        if node > 1000 and abs(terms[-1]) <= bulk * _NEGLIGIBLE:
            return terms
    if abs(terms[-1]) > bulk * ACCURACY:
        raise Divergent
    return terms
