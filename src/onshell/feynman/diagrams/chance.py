"""Random numbers that are the same on every platform and in every version of Python."""

from collections.abc import Iterable, Iterator
from hashlib import blake2b
from itertools import count
from typing import TypeVar

_Item = TypeVar("_Item")


def random_number(*key: object) -> int:
    """256 bits that depend on the `repr` of the key alone. Its remainders are uniform far past any test."""
    return int.from_bytes(blake2b(repr(key).encode(), digest_size=32).digest(), "big")


def random_numbers(*key: object) -> Iterator[int]:
    return (random_number(*key, turn) for turn in count())


def shuffled(items: Iterable[_Item], *key: object) -> list[_Item]:
    rest = list(items)
    return [rest[place] for place in sorted(range(len(rest)), key=lambda place: random_number(*key, place))]


def permuted(number: int, size: int, *key: object) -> int:
    """Where a shuffle of range(size) sends `number`, found with no list: a Feistel network, cycle walked."""
    if not 0 <= number < size:
        raise IndexError(f"{number} is not below {size}")
    half = max(size.bit_length() + 1 >> 1, 2)
    mask = (1 << half) - 1
    while True:
        left, right = number >> half, number & mask
        for turn in range(4):
            left, right = right, left ^ random_number(*key, turn, right) & mask
        number = left << half | right
        if number < size:
            return number
