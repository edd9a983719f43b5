"""Bare graphs with vertices of three or four ends and legs that have no numbers."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, permutations, product
from typing import NamedTuple, TypeVar

from onshell.feynman.diagram import Diagram
from onshell.feynman.diagrams.graphs import Edge, bridge_legs, inverse, vertex_orders

NO_BRIDGE = 99
"""More legs than any bridge can have on its poorer side."""

Symmetry = tuple[int, ...]
"""A permutation of line ends. Edge e has the ends 2e and 2e + 1."""


class Skeleton(NamedTuple):
    legs: tuple[int, ...]
    """The vertex of each leg, in rising order."""
    edges: tuple[Edge, ...]

    @property
    def vertex_count(self) -> int:
        return 1 + max(*self.legs, *map(max, self.edges), 0)

    @property
    def name(self) -> str:
        """In the manner of Nickel: for each vertex, an e for each leg and then its later neighbours."""
        return "-".join(
            "e" * self.legs.count(vertex) + "".join(f"{b:x}" for a, b in self.edges if a == vertex)
            for vertex in range(self.vertex_count)
        )


def skeleton_of(diagram: Diagram) -> Skeleton:
    return min(_forms(diagram.legs, [line[:2] for line in diagram.lines]))[0]


@cache
def skeletons(legs: int, loops: int, least: int = 0, quartic: bool = True) -> tuple[Skeleton, ...]:
    """All that have `least` legs or more on each side of every bridge."""
    if loops == 0 and legs <= 3:
        return (Skeleton((0, 0, 0), ()),) if legs == 3 else ()
    if legs == 1:
        grown = (graph for small in skeletons(3, loops - 1, 0, quartic) for graph in _with_legs_joined(small))
    else:
        before = least if least == NO_BRIDGE else max(least - 1, 0)
        smaller = skeletons(legs - 1, loops, before, quartic)
        grown = (graph for small in smaller for graph in _with_leg(small, quartic))
    kept = (graph for graph in grown if not least or min(bridge_legs(*graph), default=least) >= least)
    return tuple(sorted({min(_forms(*graph))[0] for graph in kept}))


def vertex_symmetries(skeleton: Skeleton) -> list[list[int]]:
    """The renumberings of vertices that give the same skeleton."""
    return [number for form, number in _forms(*skeleton) if form == skeleton]


@cache
def symmetries(skeleton: Skeleton) -> tuple[list[Symmetry], int]:
    """The symmetries that move no leg, the identity first, and the number of all symmetries."""
    numbers = vertex_symmetries(skeleton)
    still = [number for number in numbers if all(number[vertex] == vertex for vertex in skeleton.legs)]
    found = sorted(symmetry for number in still for symmetry in _on_ends(skeleton.edges, number))
    return found, len(found) * len(numbers) // len(still)


def placements(skeleton: Skeleton) -> list[tuple[int, ...]]:
    """The different ways to number the legs, each as the vertex of every leg."""
    numbers = vertex_symmetries(skeleton)
    orders = set(permutations(skeleton.legs))
    return sorted({min(tuple(number[vertex] for vertex in legs) for number in numbers) for legs in orders})


def _on_ends(edges: Sequence[Edge], number: Sequence[int]) -> Iterator[Symmetry]:
    """A symmetry of vertices leaves parallel lines free to swap, and self-loops to turn over."""
    vertices = [vertex for edge in edges for vertex in edge]
    images = [
        [end for end in range(len(vertices)) if (vertices[end], vertices[end ^ 1]) == (number[a], number[b])]
        for a, b in edges
    ]
    for firsts in product(*images):
        if len({end >> 1 for end in firsts}) == len(edges):
            yield tuple(image for end in firsts for image in (end, end ^ 1))


def _with_leg(skeleton: Skeleton, quartic: bool) -> Iterator[Skeleton]:
    """A new leg joins a line, another leg, or a vertex that has room."""
    legs, edges = skeleton
    new = skeleton.vertex_count
    for a, b in set(edges):
        yield Skeleton((*legs, new), (*_without(edges, (a, b)), (a, new), (b, new)))
    for vertex in set(legs):
        yield Skeleton((*_without(legs, vertex), new, new), (*edges, (vertex, new)))
    if quartic:
        ends = [*legs, *(vertex for edge in edges for vertex in edge)]
        yield from (Skeleton((*legs, vertex), edges) for vertex in range(new) if ends.count(vertex) == 3)


def _with_legs_joined(skeleton: Skeleton) -> Iterator[Skeleton]:
    for a, b in combinations(skeleton.legs, 2):
        yield Skeleton(_without(_without(skeleton.legs, a), b), (*skeleton.edges, (a, b)))


_Item = TypeVar("_Item")


def _without(items: tuple[_Item, ...], item: _Item) -> tuple[_Item, ...]:
    place = items.index(item)
    return items[:place] + items[place + 1 :]


def _forms(legs: Sequence[int], edges: Sequence[Edge]) -> Iterator[tuple[Skeleton, list[int]]]:
    """Renumberings of a graph, among which the least is the same however it was numbered."""
    size = 1 + max(*legs, *map(max, edges), 0)
    colour = [0] * size
    for vertex in legs:
        colour[vertex] -= 64
    for a, b in edges:
        colour[a] -= 1
        colour[b] -= 1 + 8 * (a == b)
    finer = [value << 10 for value in colour]
    for a, b in edges:
        finer[a] += colour[b]
        finer[b] += colour[a]
    links: list[dict[int, int]] = [{} for _ in range(size)]
    for a, b in edges:
        links[a][b] = links[a].get(b, 0) + finer[b]
        links[b][a] = links[b].get(a, 0) + finer[a]
    first = min(finer)
    for start in range(size):
        if finer[start] == first:
            for order in vertex_orders(links, [start]):
                number = inverse(order)
                pairs = [(number[a], number[b]) for a, b in edges]
                lines = sorted([(a, b) if a < b else (b, a) for a, b in pairs])
                yield Skeleton(tuple(sorted([number[vertex] for vertex in legs])), tuple(lines)), number
