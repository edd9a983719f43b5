"""What a layout needs to know of a diagram: a simple graph, its legs in order, and where fermions run."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from onshell.feynman.diagram import Diagram, Line
from onshell.feynman.particles import PARTICLES


class Edge(NamedTuple):
    """A leg, a bundle of parallel lines, or a self-loop, whose far side is a node of its own."""

    a: int
    b: int
    lines: int = 1
    loop: bool = False
    carrier: bool = False
    """Exactly one of its lines is a fermion or a ghost, which runs on through both ends."""
    open_line: int | None = None
    """The first leg of the open fermion line that it is part of."""

    @property
    def thin(self) -> bool:
        return self.lines == 1 and not self.loop

    def other(self, node: int) -> int:
        return self.a + self.b - node


@dataclass(frozen=True, slots=True)
class Skeleton:
    """Node n is the outer end of leg n, and edge n runs inwards from it."""

    incoming: int
    legs: int
    edges: tuple[Edge, ...]

    @property
    def nodes(self) -> int:
        return 1 + max(max(edge.a, edge.b) for edge in self.edges)

    @property
    def sides(self) -> tuple[range, range]:
        return range(self.incoming), range(self.incoming, self.legs)

    def incident(self) -> list[list[int]]:
        """The edges at each node."""
        edges: list[list[int]] = [[] for _ in range(self.nodes)]
        for index, edge in enumerate(self.edges):
            edges[edge.a].append(index)
            edges[edge.b].append(index)
        return edges

    def parts(self, edges: Iterable[int], cut: int = 0) -> list[tuple[int, list[int]]]:
        """Groups of edges that hang together without the nodes in the bit mask `cut`, with their nodes."""
        groups: list[tuple[int, list[int]]] = []
        for index in edges:
            nodes, members = 1 << self.edges[index].a | 1 << self.edges[index].b, [index]
            joints = nodes & ~cut
            for group in [group for group in groups if group[0] & joints]:
                groups.remove(group)
                nodes, members = nodes | group[0], members + group[1]
            groups.append((nodes, members))
        return groups

    def blocks(self) -> list[list[int]]:
        """The edges of each biconnected part that has a cycle."""
        blocks = [list(range(self.legs, len(self.edges)))]
        for node in range(self.legs, self.nodes):
            blocks = [part for block in blocks for _, part in self.parts(block, 1 << node) if len(part) > 2]
        return [sorted(block) for block in blocks if block]


def strands(diagram: Diagram) -> list[Line]:
    """Legs, running inwards, and then internal lines. Leg ends come first among the nodes, then vertices."""
    legs = len(diagram.legs)
    fields = diagram.process.fields
    return [Line(leg, legs + vertex, fields[leg]) for leg, vertex in enumerate(diagram.legs)] + [
        Line(legs + start, legs + end, field) for start, end, field in diagram.lines
    ]


def reduce(diagram: Diagram) -> tuple[Skeleton, list[list[int]]]:
    """The skeleton, and the strands in each of its edges, a carrier first."""
    lines = strands(diagram)
    kinds = [PARTICLES[line.field].kind for line in lines]
    carries = [kind in ("fermion", "ghost") for kind in kinds]
    bundles: dict[tuple[int, int], list[int]] = {}
    spare = len(diagram.legs) + diagram.vertex_count
    for index, (start, end, _) in enumerate(lines):
        ends = (start, spare) if start == end else (min(start, end), max(start, end))
        spare += start == end
        bundles.setdefault(ends, []).append(index)
    members = [sorted(bundle, key=lambda index: not carries[index]) for bundle in bundles.values()]
    edges = [
        Edge(a, b, len(bundle), lines[bundle[0]].start == lines[bundle[0]].end, carrying == 1)
        for (a, b), bundle in bundles.items()
        for carrying in [sum(carries[index] for index in bundle)]
    ]
    bare = Skeleton(len(diagram.process.incoming), len(diagram.legs), tuple(edges))
    for _, part in bare.parts(index for index, edge in enumerate(edges) if edge.carrier):
        if min(part) < bare.legs:
            for index in part:
                edges[index] = edges[index]._replace(open_line=min(part))
    return Skeleton(bare.incoming, bare.legs, tuple(edges)), members
