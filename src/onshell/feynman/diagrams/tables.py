"""Counting the ways to put fields on a skeleton, and finding any one of them by its number.

A piece is a connected part of a graph with a table: for each set of legs inside it and each choice of
fields on its open ends, the number of ways to fill it. Pieces are joined two at a time until no end is
open. Skeletons have most of their pieces in common, so each piece is made once.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from itertools import accumulate, combinations, permutations
from operator import itemgetter

from onshell.feynman.particles import anti
from onshell.feynman.theory import Theory

Fields = tuple[str, ...]
Places = tuple[int, ...]
Filling = tuple[tuple[int, Fields], ...]
"""For each vertex of a piece, its legs as bits and the fields that enter by its lines."""
Pattern = tuple[tuple[int, int], ...]
"""For each line end at a vertex, which free field it takes: as it is (1), conjugated (-1), or both (0)."""

_Groups = dict[Fields, list[tuple[Fields, int]]]
_Split = tuple[int, Fields, Fields, int]
"""The legs and ends of a left piece, the ends of a right one, and the ways to fill the latter."""


class Row:
    """The number of ways to fill a piece with one set of legs, by the fields that enter at its open ends."""

    __slots__ = ("_groups", "counts")

    def __init__(self, counts: dict[Fields, int]) -> None:
        self.counts = counts
        self._groups: dict[tuple[Places, bool], _Groups] = {}

    def grouped(self, places: Places, conjugate: bool = False) -> _Groups:
        """By the fields at `places`, with those at the other ends listed under them."""
        groups = self._groups.get((places, conjugate))
        if groups is None:
            key, rest = _picker(places), _picker(_others(places, len(next(iter(self.counts)))))
            groups = {}
            for ends, count in self.counts.items():
                groups.setdefault(key(ends), []).append((rest(ends), count))
            if conjugate:
                groups = {_conjugate(fields): group for fields, group in groups.items()}
            self._groups[places, conjugate] = groups
        return groups


class _VertexRow(Row):
    __slots__ = ("ways",)

    def __init__(self, ways: dict[Fields, list[Fields]]) -> None:
        super().__init__({ends: len(fillings) for ends, fillings in ways.items()})
        self.ways = ways


class Vertex:
    def __init__(self, table: dict[int, _VertexRow], width: int) -> None:
        self.table = table
        self.width = width

    def filling(self, legs: int, ends: Fields, number: int) -> Filling:
        return ((legs, self.table[legs].ways[ends][number]),)


class Join:
    """Two pieces with the ends at the given places joined in order. The left one's other ends come first."""

    def __init__(self, left: "Piece", at_left: Places, right: "Piece", at_right: Places) -> None:
        self._left, self._at_left, self._right, self._at_right = left, at_left, right, at_right
        self._splits: dict[tuple[int, Fields], tuple[list[int], list[_Split]]] = {}
        self.width: int = left.width + right.width - 2 * len(at_left)
        counts: dict[int, dict[Fields, int]] = defaultdict(dict)
        for left_legs, first in left.table.items():
            for right_legs, second in right.table.items():
                if not left_legs & right_legs:
                    groups = first.grouped(at_left), second.grouped(at_right, conjugate=True)
                    _add_products(counts[left_legs | right_legs], *groups)
        self.table: dict[int, Row] = {legs: Row(row) for legs, row in counts.items() if row}

    def filling(self, legs: int, ends: Fields, number: int) -> Filling:
        """One of the ways that an entry of the table counts, numbered from 0."""
        if (legs, ends) not in self._splits:
            found = list(self._split(legs, ends))
            self._splits[legs, ends] = [0, *accumulate(ways for ways, _ in found)], [s for _, s in found]
        starts, splits = self._splits[legs, ends]
        place = bisect_right(starts, number) - 1
        left_legs, left_ends, right_ends, right_ways = splits[place]
        high, low = divmod(number - starts[place], right_ways)
        left = self._left.filling(left_legs, left_ends, high)
        return left + self._right.filling(legs ^ left_legs, right_ends, low)

    def _split(self, legs: int, ends: Fields) -> Iterator[tuple[int, _Split]]:
        """The pairs of entries that make up one entry, each with its number of ways."""
        kept, left_order, right_order = self._layout
        first, second = ends[: len(kept)], ends[len(kept) :]
        for left_legs, left in self._left.table.items():
            if not left_legs & ~legs and (right := self._right.table.get(legs ^ left_legs)):
                for shared, count in left.grouped(kept).get(first, ()):
                    right_ends = right_order(_conjugate(shared) + second)
                    if other := right.counts.get(right_ends):
                        yield count * other, (left_legs, left_order(shared + first), right_ends, other)

    @cached_property
    def _layout(self) -> tuple[Places, Callable[[Fields], Fields], Callable[[Fields], Fields]]:
        left, right = (self._at_left, self._left.width), (self._at_right, self._right.width)
        return _others(*left), _restorer(*left), _restorer(*right)


Piece = Vertex | Join
"""Its `table` has a row for each set of legs, as bits, with which it can be filled at all."""


class Pieces:
    """Makes the pieces of one process in one theory, each once."""

    def __init__(self, theory: Theory, leg_fields: Fields) -> None:
        self._rules = _rules(theory)
        self._leg_fields = leg_fields
        self._made: dict[object, Piece] = {}

    def vertex(self, legs: int, allowed: int, pattern: Pattern, width: int) -> Piece:
        """A vertex with so many of the `allowed` legs. The first `width` free fields are its open ends."""
        key = (legs, allowed, pattern, width)
        if key not in self._made:
            table = {}
            for chosen in combinations([i for i in range(len(self._leg_fields)) if allowed >> i & 1], legs):
                fields = tuple(sorted([self._leg_fields[leg] for leg in chosen]))
                if (row := _vertex_row(self._rules, fields, pattern, width)).ways:
                    table[sum(1 << leg for leg in chosen)] = row
            self._made[key] = Vertex(table, width)
        return self._made[key]

    def join(self, left: Piece, at_left: Places, right: Piece, at_right: Places) -> Piece:
        key = (left, at_left, right, at_right)
        if key not in self._made:
            self._made[key] = Join(*key)
        return self._made[key]


class _Rules:
    """By some fields of a vertex and the number of the others, what those can be, in every order."""

    def __init__(self, theory: Theory) -> None:
        self.completions: dict[tuple[Fields, int], list[Fields]] = {}
        for fields in sorted({order for vertex in theory.vertices for order in permutations(vertex)}):
            for known in range(len(fields) + 1):
                self.completions.setdefault((fields[:known], len(fields) - known), []).append(fields[known:])


_rules = cache(_Rules)


@cache
def _vertex_row(rules: _Rules, legs: Fields, pattern: Pattern, width: int) -> _VertexRow:
    ways: dict[Fields, list[Fields]] = {}
    for fields in rules.completions.get((legs, len(pattern)), ()):
        ends = list(zip(pattern, fields, strict=True))
        values = {(free, field) for (free, sense), field in ends if sense >= 0}
        values |= {(free, anti(field)) for (free, sense), field in ends if sense <= 0}
        if len(values) == len({free for free, _ in pattern}):
            ways.setdefault(tuple(field for _, field in sorted(values)[:width]), []).append(fields)
    return _VertexRow(ways)


def _add_products(counts: dict[Fields, int], left: _Groups, right: _Groups) -> None:
    for shared, firsts in left.items():
        if seconds := right.get(shared):
            for first, count in firsts:
                for second, other in seconds:
                    ends = first + second
                    counts[ends] = counts.get(ends, 0) + count * other


@cache
def _conjugate(fields: Fields) -> Fields:
    return tuple(map(anti, fields))


@cache
def _others(places: Places, width: int) -> Places:
    return tuple(place for place in range(width) if place not in places)


def _restorer(places: Places, width: int) -> Callable[[Fields], Fields]:
    """Puts the fields at `places`, followed by the others, back in the order of the ends."""
    return _picker(tuple(map((places + _others(places, width)).index, range(width))))


@cache
def _picker(places: Places) -> Callable[[Fields], Fields]:
    if len(places) > 1:
        return itemgetter(*places)
    return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))
