"""Roots of positive numbers in one spelling: sqrt(8/3) is 2/3 sqrt(6)."""

from collections.abc import Iterable
from fractions import Fraction

Rational = int | Fraction
_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)


def _divisors(whole: int) -> list[int]:
    """Small prime factors, with repeats, and then what is left."""
    found = []
    for prime in _PRIMES:
        while whole % prime == 0:
            found.append(prime)
            whole //= prime
    return [*found, whole] if whole > 1 else found


def split_radicals(
    powers: Iterable[tuple[Rational, Rational]],
) -> tuple[Rational, list[tuple[int, Rational]]]:
    """A product of (base, exponent) as a rational number times roots of whole numbers."""
    exponents: dict[int, Rational] = {}
    for base, exponent in powers:
        for whole, signed in ((base.numerator, exponent), (base.denominator, -exponent)):
            for divisor in _divisors(whole):
                exponents[divisor] = exponents.get(divisor, 0) + signed
    outside: Rational = 1
    bases: dict[Rational, int] = {}
    for divisor, exponent in exponents.items():
        whole, rest = divmod(exponent, 1)
        outside *= Fraction(divisor) ** whole
        if rest:
            bases[rest] = bases.get(rest, 1) * divisor
    return outside, [(base, exponent) for exponent, base in bases.items()]
