"""An embedding made ready for geometry: its arcs, which of them are round, and how wide its bundles open."""

from functools import cached_property
from itertools import pairwise
from math import radians

from onshell.feynman.drawing.embedding import TOP, Dart, Embedding, Face, darts
from onshell.feynman.drawing.skeleton import Edge, Skeleton

CIRCLE, BOW, LENS, NARROW_LENS, SLIM_LENS, DROP = map(radians, (90, 72, 56, 45, 36, 42))
"""Half the angle at which a bundle or a self-loop opens."""
CROSSING_COSTS = {(0, 0): 0, (0, 2): 2.5, (0, 1): 3, (1, 0): 3, (2, 0): 3.5, (1, 1): 8}
"""By the numbers of incoming and outgoing legs in a crossing."""


def awkwardness(skeleton: Skeleton, embedding: Embedding) -> float:
    """Low for an embedding that keeps its lines outside its loops and crosses as a textbook would."""
    cost = 0.0
    for face in embedding.faces:
        if all(dart in embedding.owners for dart in darts(face)):
            edges = [skeleton.edges[embedding.owners[dart]] for dart in darts(face)]
            cost += sum(1 if edge.thin else 2 for edge in edges)
    for node in range(skeleton.nodes, skeleton.nodes + embedding.crossings):
        pair = {owner for (start, _), owner in embedding.owners.items() if start == node}
        legs = [index < skeleton.incoming for index in pair if index < skeleton.legs]
        cost += CROSSING_COSTS[sum(legs), len(legs) - sum(legs)]
        cost += sum(skeleton.edges[index].carrier for index in pair) / 4
    return cost


class Frame:
    """An edge is a chain of circular arcs that meet at its crossings. A dart is an arc with a direction."""

    def __init__(self, skeleton: Skeleton, embedding: Embedding, rounded: bool) -> None:
        self.rounded = rounded
        self.skeleton = skeleton
        self.embedding = embedding
        self.nodes = skeleton.nodes + embedding.crossings
        self.incident = skeleton.incident()
        self.blocks = skeleton.blocks()
        self.in_loop = {index for block in self.blocks for index in block}
        self.routes = [embedding.route(skeleton, index) for index in range(len(skeleton.edges))]
        self.arcs = [dart for route in self.routes for dart in pairwise(route)]
        self.arc_of = {dart: index for index, (a, b) in enumerate(self.arcs) for dart in ((a, b), (b, a))}
        self.face_of = {dart: face for face in embedding.faces for dart in darts(face)}
        self.around: list[list[int]] = [[] for _ in range(self.nodes)]
        for a, b in self.arc_of:
            self.around[a].append(b)

    def edge(self, dart: Dart) -> Edge:
        return self.skeleton.edges[self.embedding.owners[dart]]

    def sense(self, dart: Dart) -> int:
        return 1 if self.arcs[self.arc_of[dart]] == dart else -1

    def crossed(self, index: int) -> bool:
        return len(self.routes[index]) > 2

    def pinched(self, node: int) -> bool:
        """Whether two loops meet at a vertex and nowhere else. As circles they would run together there."""
        here = self.incident[node]
        bundles = sum(self.skeleton.edges[index].lines > 1 for index in here if index not in self.in_loop)
        return bundles + sum(any(index in block for index in here) for block in self.blocks) > 1

    def hemmed_in(self, dart: Dart) -> bool:
        """Whether a line runs between two small faces, one of which must hold its label."""
        narrow = [
            len(self.face_of[side]) == 3 and self.embedding.owners.keys() >= set(darts(self.face_of[side]))
            for side in (dart, dart[::-1])
        ]
        return all(narrow) or (any(narrow) and self.edge(dart).lines > 1)

    @cached_property
    def insertions(self) -> list[list[int]]:
        """The blocks that are tied to the rest at no more than two vertices, such as self-energies."""
        edges = self.skeleton.edges
        found = []
        for block in self.blocks:
            nodes = {node for index in block for node in edges[index][:2]}
            ties = [n for n in nodes if any(i not in block and not edges[i].loop for i in self.incident[n])]
            if len(ties) <= 2 and self.rounded:
                found.append(block)
        return found

    @cached_property
    def outlines(self) -> list[list[Dart]]:
        """The darts around each uncrossed insertion, in order, with the outside on their left."""
        outlines = []
        for block in self.insertions:
            inside = {dart for dart, owner in self.embedding.owners.items() if owner in block}
            outer = [d for d in inside if self._opens(self.face_of[d], block)]
            following = {a: (a, b) for a, b in outer}
            ring = len(following) == len(outer) and set(following) == {b for _, b in outer}
            if outer and ring and max(following) < self.skeleton.nodes:
                outline = [min(outer)]
                while len(outline) < len(outer):
                    outline.append(following[outline[-1][1]])
                outlines.append(outline)
        return outlines

    def _opens(self, face: Face, block: list[int]) -> bool:
        owners = [self.embedding.owners.get(dart) for dart in darts(face)]
        return any(i is None or (i not in block and not self.skeleton.edges[i].loop) for i in owners)

    @cached_property
    def round_arcs(self) -> set[int]:
        """Arcs that may bend at no cost: an insertion's outline, and bows over an open fermion line in it."""
        edges = self.skeleton.edges
        chosen = {dart for outline in self.outlines for dart in outline}
        for block in self.insertions:
            on_line = {n for index in block if edges[index].open_line is not None for n in edges[index][:2]}
            if on_line:
                bows = [index for index in block if edges[index].a in on_line and edges[index].b in on_line]
                chosen.update(dart for index in bows for dart in pairwise(self.routes[index]))
        return {self.arc_of[dart] for dart in chosen if self.edge(dart).open_line is None}

    @cached_property
    def flares(self) -> dict[Dart, float]:
        """The angle by which the leftmost line of each dart leaves its arc."""
        flares = dict.fromkeys(self.arc_of, 0.0)
        for index, edge in enumerate(self.skeleton.edges):
            if not edge.thin:
                sides = [(edge.a, edge.b), (edge.b, edge.a)]
                if self._lopsided(index):
                    sides = [max(sides, key=self._room)]
                flares.update(dict.fromkeys(sides, self._opening(index)))
        return flares

    def _lopsided(self, index: int) -> bool:
        """Whether one line of a pair keeps to the arc: a fermion that runs on, or the side of a triangle."""
        edge = self.skeleton.edges[index]
        faces = self.face_of[edge.a, edge.b], self.face_of[edge.b, edge.a]
        return edge.lines == 2 and (edge.carrier or 3 in map(len, faces))

    def _room(self, dart: Dart) -> tuple[bool, bool, bool, int]:
        face = self.face_of[dart]
        outside = any(other not in self.embedding.owners for other in darts(face))
        return len(face) > 3, outside, TOP in face, len(face)

    def _opening(self, index: int) -> float:
        """A full circle, unless other lines at the ends need the room."""
        edges, edge = self.skeleton.edges, self.skeleton.edges[index]
        beside = [[other for other in self.incident[node] if other != index] for node in edge[:2]]
        if edge.loop:
            return CIRCLE if len(beside[0]) == 1 and edges[beside[0][0]].thin else DROP
        busy = [others for others in beside if sum(edges[i].lines + edges[i].loop for i in others) > 1]
        if self._lopsided(index):
            return BOW if busy else CIRCLE
        if any(self.crossed(other) for others in busy for other in others):
            return SLIM_LENS
        if index in self.in_loop:
            return NARROW_LENS if busy else CIRCLE
        forks = any(max(others) >= self.skeleton.legs and not edges[others[0]].loop for others in busy)
        return LENS if forks or not self.rounded else CIRCLE
