"""The ways to draw a skeleton in a disc with its legs in order on the rim, with the fewest crossings.

The search adds one edge at a time to a planar map, along every route there is, and allows one more crossing
only when it has run dry. So the count that it finds is the minimum. It leaves out only routes that a best
drawing can do without: an edge that crosses a neighbour or crosses another twice, and a crossing of a bundle,
which can slide off over the bundle's end at no cost because a vertex has at most four lines.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, islice, pairwise

from onshell.feynman.drawing.skeleton import Skeleton

TOP, BOTTOM = 62, 63
"""Nodes on the rim between the two sides."""
MOST_EMBEDDINGS = 48

Face = tuple[int, ...]
Dart = tuple[int, int]
_Owners = dict[Dart, int]


def darts(face: Face) -> Iterator[Dart]:
    return pairwise(face + face[:1])


@dataclass(frozen=True, slots=True)
class Embedding:
    """A planar map whose nodes are the skeleton's and then the crossings. A face lies left of its darts."""

    faces: tuple[Face, ...]
    owners: _Owners
    """The edge that each dart is part of, but for those on the rim."""
    crossings: int

    def route(self, skeleton: Skeleton, index: int) -> list[int]:
        """The nodes along an edge, from `a` to `b`."""
        nodes = [skeleton.edges[index].a]
        own = [dart for dart, owner in self.owners.items() if owner == index]
        while nodes[-1] != skeleton.edges[index].b:
            nodes.append(next(b for a, b in own if a == nodes[-1] and b not in nodes))
        return nodes


@lru_cache(maxsize=16)
def embeddings(skeleton: Skeleton) -> tuple[Embedding, ...]:
    left, right = skeleton.sides
    rim = (TOP, *right, BOTTOM, *reversed(left))
    search = _Search(skeleton)
    attempts = (tuple(islice(search.extend([rim], {}, 0, 0, most), MOST_EMBEDDINGS)) for most in count())
    return next(filter(None, attempts))


@lru_cache(maxsize=1024)
def fewest_crossings(skeleton: Skeleton) -> int:
    return embeddings(skeleton)[0].crossings


@dataclass(frozen=True, slots=True)
class _Step:
    edge: int
    start: int
    end: int
    closes: bool
    """Whether `end` is on the map already."""
    crossable: frozenset[int]
    pending: list[int]
    """For each connected part still to draw, a bit mask of the nodes on the map that it must reach."""


def _next_path(skeleton: Skeleton, todo: list[int], placed: int) -> list[tuple[int, int]]:
    """Edges with their starts: the shortest path from the map back to it, or else one edge that leaves it."""
    leaving: dict[int, list[int]] = {}
    for index in todo:
        for node in skeleton.edges[index][:2]:
            leaving.setdefault(node, []).append(index)
    paths = [[(index, node)] for node in leaving if placed >> node & 1 for index in leaving[node]]
    for path in paths:
        end = skeleton.edges[path[-1][0]].other(path[-1][1])
        if placed >> end & 1:
            return path
        if all(end != start for _, start in path):
            paths.extend([*path, (index, end)] for index in leaving[end] if index != path[-1][0])
    return paths[0]


def _steps(skeleton: Skeleton) -> Iterator[_Step]:
    todo = list(range(len(skeleton.edges)))
    placed = (1 << skeleton.legs) - 1
    thin = [(index, edge) for index, edge in enumerate(skeleton.edges) if edge.thin]
    while todo:
        for index, start in _next_path(skeleton, todo, placed):
            edge = skeleton.edges[index]
            end = edge.other(start)
            apart = [other for other, (a, b, *_) in thin if a not in (start, end) and b not in (start, end)]
            pending = [nodes & placed for nodes, _ in skeleton.parts(todo, placed)]
            closes = bool(placed >> end & 1)
            yield _Step(index, start, end, closes, frozenset(apart if edge.thin else ()), pending)
            todo.remove(index)
            placed |= 1 << end


@lru_cache(maxsize=4096)
def _mask(face: Face) -> int:
    return sum(1 << node for node in set(face))


def _corners(faces: list[Face], node: int) -> Iterator[tuple[Face, list[Face]]]:
    """Each face at a node, turned to start there, with the other faces."""
    for index, face in enumerate(faces):
        if node in face:
            for place, member in enumerate(face):
                if member == node:
                    yield face[place:] + face[:place], faces[:index] + faces[index + 1 :]


def _split(face: Face, place: int) -> list[Face]:
    """The two faces that a chord from the first corner to another leaves."""
    return [face[: place + 1], face[place:] + face[:1]]


def _pierce(faces: list[Face], dart: Dart, node: int) -> tuple[Face, list[Face]]:
    """The face left of a dart with a new node on that dart, turned to start there, and the other faces."""
    face, others = next(corner for corner in _corners(faces, dart[1]) if corner[0][-1] == dart[0])
    return (node, *face), others


class _Search:
    def __init__(self, skeleton: Skeleton) -> None:
        self.steps = list(_steps(skeleton))
        self.first_crossing = skeleton.nodes

    def extend(
        self, faces: list[Face], owners: _Owners, done: int, used: int, most: int
    ) -> Iterator[Embedding]:
        """Every way to finish a map that holds `done` edges, with `most` crossings in all."""
        if done == len(self.steps):
            yield Embedding(tuple(faces), owners, used)
            return
        step = self.steps[done]
        masks = [_mask(face) for face in faces]
        cut_off = sum(need not in [need & mask for mask in masks] for need in step.pending)
        if used + cut_off <= most:
            for face, others in _corners(faces, step.start):
                for more in self._routes(step, face, others, owners, step.crossable, used, most):
                    yield from self.extend(more[0], more[1], done + 1, more[2], most)

    def _routes(
        self,
        step: _Step,
        face: Face,
        others: list[Face],
        owners: _Owners,
        crossable: frozenset[int],
        used: int,
        most: int,
    ) -> Iterator[tuple[list[Face], _Owners, int]]:
        """Every way for an edge to go on from the first corner of a face."""
        here, end = face[0], step.end
        if not step.closes or end in face:
            arrived = owners | {(here, end): step.edge, (end, here): step.edge}
            if not step.closes:
                yield [*others, (here, end, *face)], arrived, used
            for place, node in enumerate(face):
                if node == end:
                    yield others + _split(face, place), arrived, used
        if used == most:
            return
        new = self.first_crossing + used
        for place, (a, b) in enumerate(darts(face), 1):
            crossed = owners.get((a, b), -1)
            if crossed in crossable:
                halves = _split((*face[:place], new, *face[place:]), place)
                beyond, rest = _pierce(others + halves, (b, a), new)
                after = owners | dict.fromkeys([(a, new), (new, a), (b, new), (new, b)], crossed)
                after[here, new] = after[new, here] = step.edge
                del after[a, b], after[b, a]
                yield from self._routes(step, beyond, rest, after, crossable - {crossed}, used + 1, most)
