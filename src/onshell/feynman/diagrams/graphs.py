"""What diagrams and bare skeletons share: vertex orders that ignore names, and bridges."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations

Edge = tuple[int, int]
Links = Sequence[Mapping[int, str] | Mapping[int, int]]
"""For each vertex, its neighbours, each with a mark that does not depend on how vertices are numbered."""


def vertex_orders(links: Links, start: list[int], done: int = 0) -> Iterator[list[int]]:
    """Every breadth-first order that begins with `start` and takes neighbours by their marks."""
    order = list(start)
    while len(order) < len(links):
        marks = links[order[done]]
        done += 1
        new = [vertex for vertex in marks if vertex not in order]
        if len(new) > 1:
            new.sort(key=marks.__getitem__)
            wanted = [marks[vertex] for vertex in new]
            if len(set(wanted)) < len(new):
                for choice in permutations(new):
                    if [marks[vertex] for vertex in choice] == wanted:
                        yield from vertex_orders(links, [*order, *choice], done)
                return
        order += new
    yield order


def inverse(order: Sequence[int]) -> list[int]:
    """The place of each vertex in `order`."""
    return sorted(range(len(order)), key=order.__getitem__)


def flows(legs: Sequence[int], edges: Sequence[Edge]) -> list[int]:
    """What passes through each edge, as bits: one for each leg on one side of it, then one for each loop."""
    size = 1 + max(*legs, *map(max, edges), 0)
    around: list[list[tuple[int, int]]] = [[] for _ in range(size)]
    for index, (a, b) in enumerate(edges):
        around[a].append((b, index))
        around[b].append((a, index))
    load = [0] * size
    for leg, vertex in enumerate(legs):
        load[vertex] |= 1 << leg
    order, tree = [legs[0]], {}
    for vertex in order:
        for other, index in around[vertex]:
            if other not in order:
                order.append(other)
                tree[index] = (other, vertex)
    through = [0] * len(edges)
    bit = 1 << len(legs)
    for index, (a, b) in enumerate(edges):
        if index not in tree:
            through[index] = bit
            load[a] ^= bit
            load[b] ^= bit
            bit <<= 1
    for index, (child, parent) in reversed(tree.items()):
        through[index] = load[child]
        load[parent] ^= load[child]
    return through


def bridge_legs(legs: Sequence[int], edges: Sequence[Edge]) -> list[int]:
    """For each bridge, the number of legs on its poorer side."""
    count = len(legs)
    sides = [flow.bit_count() for flow in flows(legs, edges) if not flow >> count]
    return [min(side, count - side) for side in sides]
