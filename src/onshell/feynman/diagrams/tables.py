"""Counting the ways to put fields on a skeleton, and finding any one of them by its number.

A piece is a connected part of a graph with a table: for each set of legs inside it and each choice of
fields on its open ends, the number of ways to fill it. Pieces are joined two at a time until no end is
open. Skeletons have most of their pieces in common, so each piece is made once.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate, combinations, permutations
from operator import itemgetter

from onshell.feynman.particles import anti
from onshell.feynman.theory import Theory

Fields = tuple[str, ...]
Table = dict[int, dict[Fields, int]]
"""By the legs inside, as bits, and then by the fields that enter at the open ends."""
Filling = tuple[tuple[int, Fields], ...]
"""For each vertex of a piece, its legs as bits and the fields that enter by its lines."""
Pattern = tuple[tuple[int, int], ...]
"""For each line end at a vertex, which free field it takes: as it is (1), conjugated (-1), or both (0)."""
_Groups = dict[int, dict[Fields, list[tuple[Fields, int]]]]


class Piece:
    """Ways are numbered from 0, apart for each entry of the table."""

    def __init__(self, table: Table, width: int) -> None:
        self.table = table
        self.width = width
        self._groups: dict[tuple[tuple[int, ...], bool], _Groups] = {}

    def filling(self, legs: int, ends: Fields, number: int) -> Filling:
        raise NotImplementedError

    def grouped(self, places: tuple[int, ...], conjugate: bool = False) -> _Groups:
        """The table by the fields at `places`, with those at the other ends listed under them."""
        if (places, conjugate) not in self._groups:
            key, rest = _picker(places), _picker(_others(places, self.width))
            groups: _Groups = {}
            for legs, entries in self.table.items():
                group = defaultdict(list)
                for ends, count in entries.items():
                    group[key(ends)].append((rest(ends), count))
                groups[legs] = {_conjugate(k): v for k, v in group.items()} if conjugate else dict(group)
            self._groups[places, conjugate] = groups
        return self._groups[places, conjugate]


class Vertex(Piece):
    def __init__(self, ways: dict[int, dict[Fields, list[Fields]]], width: int) -> None:
        super().__init__({legs: {e: len(w) for e, w in row.items()} for legs, row in ways.items()}, width)
        self._ways = ways

    def filling(self, legs: int, ends: Fields, number: int) -> Filling:
        return ((legs, self._ways[legs][ends][number]),)


class Join(Piece):
    """Two pieces with the ends at the given places joined in order. The left one's other ends come first."""

    def __init__(
        self, left: Piece, at_left: tuple[int, ...], right: Piece, at_right: tuple[int, ...]
    ) -> None:
        self._left, self._at_left, self._right, self._at_right = left, at_left, right, at_right
        self._splits: dict[tuple[int, Fields], tuple[list[int], list[tuple[int, Fields, Fields, int]]]] = {}
        width = left.width + right.width - 2 * len(at_left)
        super().__init__(self._product() if left.table and right.table else {}, width)

    def _product(self) -> Table:
        table: Table = {}
        rights = self._right.grouped(self._at_right, conjugate=True)
        for left_legs, left in self._left.grouped(self._at_left).items():
            for right_legs, right in rights.items():
                if left_legs & right_legs:
                    continue
                entries = table.setdefault(left_legs | right_legs, {})
                for shared, firsts in left.items():
                    if seconds := right.get(shared):
                        for first, count in firsts:
                            for second, other in seconds:
                                ends = first + second
                                entries[ends] = entries.get(ends, 0) + count * other
        return {legs: entries for legs, entries in table.items() if entries}

    def filling(self, legs: int, ends: Fields, number: int) -> Filling:
        if (legs, ends) not in self._splits:
            splits = list(self._split(legs, ends))
            self._splits[legs, ends] = [0, *accumulate(ways for ways, _ in splits)], [s for _, s in splits]
        starts, parts = self._splits[legs, ends]
        place = bisect_right(starts, number) - 1
        left_legs, left_ends, right_ends, right_ways = parts[place]
        high, low = divmod(number - starts[place], right_ways)
        left = self._left.filling(left_legs, left_ends, high)
        return left + self._right.filling(legs ^ left_legs, right_ends, low)

    def _split(self, legs: int, ends: Fields) -> Iterator[tuple[int, tuple[int, Fields, Fields, int]]]:
        """The pairs of entries that make up one entry, each with its number of ways."""
        kept, left_order, right_order = self._layout
        first, second = ends[: len(kept)], ends[len(kept) :]
        for left_legs, left in self._left.grouped(kept).items():
            right = None if left_legs & ~legs else self._right.table.get(legs ^ left_legs)
            if right:
                for shared, count in left.get(first, ()):
                    right_ends = right_order(_conjugate(shared) + second)
                    if other := right.get(right_ends):
                        yield count * other, (left_legs, left_order(shared + first), right_ends, other)

    @cached_property
    def _layout(self) -> tuple[tuple[int, ...], Callable[[Fields], Fields], Callable[[Fields], Fields]]:
        """The left ends that stay open, and for each side what puts joined and open ends back in order."""

        def restorer(joined: tuple[int, ...], width: int) -> Callable[[Fields], Fields]:
            return _picker(tuple(map((joined + _others(joined, width)).index, range(width))))

        left, right = self._left.width, self._right.width
        return _others(self._at_left, left), restorer(self._at_left, left), restorer(self._at_right, right)


class Pieces:
    """Makes the pieces of one process in one theory, each once."""

    def __init__(self, theory: Theory, leg_fields: Fields) -> None:
        self._theory = theory
        self._leg_fields = leg_fields
        self._made: dict[object, Piece] = {}

    def vertex(self, legs: int, allowed: int, pattern: Pattern, width: int) -> Piece:
        """A vertex with so many of the `allowed` legs. The first `width` free fields are its open ends."""
        key = (legs, allowed, pattern, width)
        if key not in self._made:
            ways = {}
            for chosen in combinations([i for i in range(len(self._leg_fields)) if allowed >> i & 1], legs):
                fields = tuple(sorted(self._leg_fields[leg] for leg in chosen))
                if found := _vertex_ways(self._theory, fields, pattern, width):
                    ways[sum(1 << leg for leg in chosen)] = found
            self._made[key] = Vertex(ways, width)
        return self._made[key]

    def join(self, left: Piece, at_left: tuple[int, ...], right: Piece, at_right: tuple[int, ...]) -> Piece:
        key = (left, at_left, right, at_right)
        if key not in self._made:
            self._made[key] = Join(*key)
        return self._made[key]


@cache
def _vertex_ways(theory: Theory, legs: Fields, pattern: Pattern, width: int) -> dict[Fields, list[Fields]]:
    ways = defaultdict(list)
    for fields in _completions(theory).get((legs, len(pattern)), ()):
        ends = list(zip(pattern, fields, strict=True))
        values = {(free, field) for (free, sense), field in ends if sense >= 0}
        values |= {(free, anti(field)) for (free, sense), field in ends if sense <= 0}
        if len(values) == len({free for free, _ in pattern}):
            ways[tuple(field for _, field in sorted(values)[:width])].append(fields)
    return dict(ways)


@cache
def _completions(theory: Theory) -> dict[tuple[Fields, int], list[Fields]]:
    """By some fields of a vertex and the number of the others, what those can be, in every order."""
    found = defaultdict(list)
    for fields in sorted({order for vertex in theory.vertices for order in permutations(vertex)}):
        for known in range(len(fields) + 1):
            found[fields[:known], len(fields) - known].append(fields[known:])
    return dict(found)


@cache
def _conjugate(fields: Fields) -> Fields:
    return tuple(map(anti, fields))


def _others(places: Sequence[int], width: int) -> tuple[int, ...]:
    return tuple(place for place in range(width) if place not in places)


@cache
def _picker(places: tuple[int, ...]) -> Callable[[Fields], Fields]:
    if len(places) > 1:
        return itemgetter(*places)
    return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))
