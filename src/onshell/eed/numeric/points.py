"""Seeded points. A symbol's value depends on its name and the point's number, and on nothing else."""

import re
from functools import lru_cache
from hashlib import blake2b
from math import ldexp
from typing import NamedTuple

from onshell.eed.expr import Expr

# Values at a point lie within this many factors of two of 1.
_REACH = (1, 2, 1, 3, 2, 4, 2, 6)
_FAR_REACH = (2, 12, 3, 24, 4, 48, 6, 96)
_FAR_FROM = 48
_ANGLE = re.compile(r"(?:var)?(?:theta|phi)(?![a-z])")
_TURN = 6.28


class Point(NamedTuple):
    """Point `number`, perhaps with one symbol `pinned` to a float or to an expression that is free of it."""

    number: int
    pinned: str = ""
    pin: Expr = None

    def value(self, name: str) -> float:
        return _value(name, self.number)

    def scaled(self, name: str, doublings: int) -> "Point":
        return Point(self.number, name, _within_turn(name, ldexp(self.value(name), doublings)))


def uniform(seed: str) -> tuple[float, float]:
    """Two numbers between 0 and 1."""
    bits = int.from_bytes(blake2b(seed.encode(errors="replace"), digest_size=13).digest(), "big")
    return ldexp(bits >> 52, -52), ldexp(bits & (2**52 - 1), -52)


@lru_cache(maxsize=8192)
def _value(name: str, number: int) -> float:
    digits, size = uniform(f"{number} {name}")
    if number == 0:
        return 0.25 + 0.75 * digits
    reach = (_REACH if number < _FAR_FROM else _FAR_REACH)[number % 8]
    if number % 2 and _ANGLE.match(name):
        return _TURN * digits
    return _within_turn(name, ldexp(1 + digits, int(2 * reach * size) - reach))


def _within_turn(name: str, value: float) -> float:
    return value % _TURN or 1.0 if _ANGLE.match(name) else value
