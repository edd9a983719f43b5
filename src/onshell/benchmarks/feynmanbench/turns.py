"""Interleaving long sequences without listing them."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Generic, Protocol, TypeVar

from onshell.feynman.diagrams.chance import shuffled


class _InCell(Protocol):
    @property
    def cell(self) -> tuple[str, str]: ...


_Part = TypeVar("_Part", bound=_InCell)


class Turns:
    """Parts of given sizes give one item each a round, in a fresh order, and drop out when they are spent."""

    def __init__(self, sizes: Sequence[int], *key: object) -> None:
        self._sizes = sizes
        self._key = key
        self.size = sum(sizes)

    def locate(self, index: int) -> tuple[int, int]:
        """The part that an item comes from, and its place there."""
        rounds, order, turn = self._round(index)
        return order[turn], rounds

    def taken(self, count: int) -> list[int]:
        """How many of the first `count` items each part gives."""
        if count >= self.size:
            return list(self._sizes)
        rounds, order, turn = self._round(count)
        return [min(size, rounds) + (part in order[:turn]) for part, size in enumerate(self._sizes)]

    def _round(self, index: int) -> tuple[int, list[int], int]:
        """The rounds finished before an item, the order of the parts in its round, and its turn there."""
        rounds, left = 0, len(self._sizes)
        for size in sorted(self._sizes):
            if index < (size - rounds) * left:
                break
            index -= (size - rounds) * left
            rounds, left = size, left - 1
        rounds += index // left
        playing = [part for part, size in enumerate(self._sizes) if size > rounds]
        return rounds, shuffled(playing, *self._key, rounds), index % left


class Mixture(Generic[_Part]):
    """So many items of each part, up to a limit. The cells take turns, and in each cell its parts do."""

    def __init__(self, shares: Iterable[tuple[_Part, int]], seed: int, limit: int | None = None) -> None:
        cells = defaultdict(list)
        for part, count in shares:
            cells[part.cell].append((part, count))
        self._parts = [[part for part, _ in cell] for cell in cells.values()]
        self._inner = [Turns([count for _, count in cell], seed, name) for name, cell in cells.items()]
        self._outer = Turns([turns.size for turns in self._inner], seed)
        self.size = self._outer.size if limit is None else min(limit, self._outer.size)

    def __getitem__(self, index: int) -> tuple[_Part, int]:
        cell, place = self._outer.locate(index)
        part, place = self._inner[cell].locate(place)
        return self._parts[cell][part], place

    def shares(self) -> Iterator[tuple[_Part, int]]:
        """Each part with the number of items that it gives within the limit."""
        for parts, turns, count in zip(self._parts, self._inner, self._outer.taken(self.size), strict=True):
            yield from zip(parts, turns.taken(count), strict=True)


class Chain(Generic[_Part]):
    """Mixtures one after another."""

    def __init__(self, mixtures: Sequence[Mixture[_Part]]) -> None:
        self._mixtures = mixtures
        self._starts = [0, *accumulate(mixture.size for mixture in mixtures)]

    def __len__(self) -> int:
        return self._starts[-1]

    def __getitem__(self, index: int) -> tuple[_Part, int]:
        link = bisect_right(self._starts, index) - 1
        return self._mixtures[link][index - self._starts[link]]
