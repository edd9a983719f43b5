"""The ways to put legs and fields on one skeleton so that one of its symmetries changes nothing."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from onshell.feynman.diagrams.skeletons import Skeleton, Symmetry
from onshell.feynman.diagrams.tables import Fields, Pattern, Piece, Pieces, Places


class _Corner(NamedTuple):
    """One vertex, which stands for all those that the symmetry carries it to."""

    vertex: int
    ends: tuple[int, ...]
    pattern: Pattern
    width: int


_Step = _Corner | tuple[Places, Places]
"""In postfix order: a corner, or the places at which the last two pieces are joined."""


class _Plan(NamedTuple):
    steps: list[_Step]
    corners: list[_Corner]
    sources: list[tuple[int, int]]
    """For each line end, the corner and the end of that corner that has the same field."""


class Fillings:
    """Numbered from 0 to `count`. With `legs`, the vertex of each leg, only those with the legs so placed."""

    def __init__(
        self, pieces: Pieces, skeleton: Skeleton, symmetry: Symmetry, legs: Sequence[int] | None = None
    ) -> None:
        self._plan = _plan(skeleton, symmetry)
        self._leg_count = len(skeleton.legs)
        self._all = (1 << self._leg_count) - 1
        stack: list[Piece] = []
        for step in self._plan.steps:
            if isinstance(step, _Corner):
                allowed = sum(1 << i for i, v in enumerate(legs) if v == step.vertex) if legs else self._all
                piece = pieces.vertex(skeleton.legs.count(step.vertex), allowed, step.pattern, step.width)
            else:
                right = stack.pop()
                piece = pieces.join(stack.pop(), step[0], right, step[1])
            stack.append(piece)
            if not piece.table:
                break
        self._whole = piece
        self.count = piece.table[self._all].counts[()] if piece.table else 0

    def __getitem__(self, number: int) -> tuple[tuple[int, ...], Fields]:
        """The vertex of each leg, and the field that enters its vertex at each line end."""
        filling = self._whole.filling(self._all, (), number)
        legs = [0] * self._leg_count
        for corner, (bits, _) in zip(self._plan.corners, filling, strict=True):
            while bits:
                leg = bits.bit_length() - 1
                legs[leg] = corner.vertex
                bits ^= 1 << leg
        return tuple(legs), tuple([filling[corner][1][end] for corner, end in self._plan.sources])


class _Part(NamedTuple):
    """A piece while it is planned. `ends` are orbits of line ends; a lone vertex has no steps yet."""

    ends: list[int]
    vertices: list[int]
    steps: list[_Step]


@cache
def _plan(skeleton: Skeleton, symmetry: Symmetry) -> _Plan:
    quotient = _Quotient(skeleton, symmetry)
    parts = [_Part(quotient.open_ends(vertex), [vertex], []) for vertex in quotient.ends]
    while len(parts) > 1:
        left, right = min(combinations(parts, 2), key=quotient.cost)
        parts = [part for part in parts if part is not left and part is not right]
        parts.append(quotient.join(left, right))
    steps = quotient.ready(parts[0], []).steps
    corners = [step for step in steps if isinstance(step, _Corner)]
    known = {
        quotient.orbit[end]: (place, index)
        for place, corner in enumerate(corners)
        for index, end in enumerate(corner.ends)
    }
    return _Plan(steps, corners, [known[orbit] for orbit in quotient.orbit])


class _Quotient:
    """A skeleton with all that a symmetry interchanges taken as one."""

    def __init__(self, skeleton: Skeleton, symmetry: Symmetry) -> None:
        vertices = [vertex for edge in skeleton.edges for vertex in edge]
        self.orbit = [min(_cycle(symmetry, end)) for end in range(len(symmetry))]
        self.partner = [self.orbit[end ^ 1] for end in range(len(symmetry))]
        self.ends: dict[int, list[int]] = {}
        for vertex in range(skeleton.vertex_count):
            ends = [end for end, at in enumerate(vertices) if at == vertex]
            if all(vertices[other] >= vertex for end in ends for other in _cycle(symmetry, end)):
                self.ends[vertex] = ends

    def open_ends(self, vertex: int) -> list[int]:
        here = dict.fromkeys(self.orbit[end] for end in self.ends[vertex])
        return [orbit for orbit in here if self.partner[orbit] not in here]

    def cost(self, pair: tuple[_Part, _Part]) -> tuple[bool, int, int]:
        """Tables stay small while few ends are open, and small pieces are the most often shared."""
        left, right = pair
        joined = sum(self.partner[orbit] in right.ends for orbit in left.ends)
        return not joined, len(left.ends + right.ends) - 2 * joined, len(left.vertices + right.vertices)

    def join(self, left: _Part, right: _Part) -> _Part:
        if len(left.vertices) < len(right.vertices):
            left, right = right, left
        near = [orbit for orbit in left.ends if self.partner[orbit] in right.ends]
        far = [self.partner[orbit] for orbit in near]
        left, right = self.ready(left, near), self.ready(right, far)
        places = tuple(map(left.ends.index, near)), tuple(map(right.ends.index, far))
        ends = [orbit for orbit in left.ends + right.ends if orbit not in near + far]
        return _Part(ends, left.vertices + right.vertices, [*left.steps, *right.steps, places])

    def ready(self, part: _Part, first: list[int]) -> _Part:
        """A lone vertex is free to order its ends. Those in `first` lead, so that like pieces are equal."""
        if part.steps:
            return part
        [vertex] = part.vertices
        opened = list(dict.fromkeys(first + part.ends))
        free = list(opened)
        marks = []
        for end in self.ends[vertex]:
            orbit, partner = self.orbit[end], self.partner[end]
            if orbit not in free and partner not in free:
                free.append(orbit)
            sense = 0 if orbit == partner else 1 if orbit in free else -1
            marks.append((free.index(partner if sense < 0 else orbit), sense, end))
        marks.sort()
        pattern = tuple((index, sense) for index, sense, _ in marks)
        return _Part(
            opened, [vertex], [_Corner(vertex, tuple(end for *_, end in marks), pattern, len(opened))]
        )


def _cycle(symmetry: Symmetry, end: int) -> list[int]:
    cycle = [end]
    while (end := symmetry[end]) != cycle[0]:
        cycle.append(end)
    return cycle
