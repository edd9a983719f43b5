"""A routing of momenta with few terms on each line."""

from onshell.feynman.diagram import Diagram, Momentum
from onshell.feynman.diagrams.graphs import flows
from onshell.feynman.particles import PARTICLES


def routing(diagram: Diagram) -> tuple[Momentum, ...]:
    """The momentum of each line, from its start to its end. Each loop momentum is alone on some line."""
    legs = len(diagram.legs)
    chords = _chords(diagram)
    size = legs + len(chords)
    momenta: dict[int, list[int]] = {}
    inflow = [[0] * size for _ in range(diagram.vertex_count)]

    def carry(index: int, momentum: list[int]) -> None:
        start, end, _ = diagram.lines[index]
        momenta[index] = momentum
        inflow[start] = [a - b for a, b in zip(inflow[start], momentum, strict=True)]
        inflow[end] = [a + b for a, b in zip(inflow[end], momentum, strict=True)]

    total = [1] * len(diagram.process.incoming) + [-1] * len(diagram.process.outgoing)
    for leg, vertex in enumerate(diagram.legs):
        inflow[vertex][leg] = total[leg]
    for loop, index in enumerate(chords):
        carry(index, [int(place == legs + loop) for place in range(size)])
    for index, child in reversed(_tree(diagram, chords)):
        sign = 1 if diagram.lines[index].start == child else -1
        carry(index, [sign * term for term in inflow[child]])
    return tuple(_shortest(momenta[index], total) for index in range(len(diagram.lines)))


def _chords(diagram: Diagram) -> list[int]:
    """The lines that carry a bare loop momentum: fewest terms in all, and then bosons before fermions."""
    legs = len(diagram.legs)
    outer = (1 << legs) - 1
    through = flows(diagram.legs, [line[:2] for line in diagram.lines])
    fermions = [PARTICLES[line.field].kind == "fermion" for line in diagram.lines]

    def cost(through: list[int]) -> tuple[int, int]:
        terms = sum(min(flow.bit_count(), (flow ^ outer).bit_count()) for flow in through)
        return terms, sum(fermions[through.index(bit)] for bit in bits)

    bits = [1 << (legs + loop) for loop in range(diagram.loops)]
    while bits:
        moves = (
            [flow ^ pivot ^ bit if flow & bit else flow for flow in through]
            for bit in bits
            for pivot in through
            if pivot & bit
        )
        best = min(moves, key=cost)
        if cost(best) >= cost(through):
            break
        through = best
    return sorted(through.index(bit) for bit in bits)


def _tree(diagram: Diagram, chords: list[int]) -> list[tuple[int, int]]:
    """The other lines, outward from the first leg, each with its farther vertex."""
    reached, tree = [diagram.legs[0]], []
    for vertex in reached:
        for index, (start, end, _) in enumerate(diagram.lines):
            other = end if start == vertex else start
            if vertex in (start, end) and other not in reached and index not in chords:
                reached.append(other)
                tree.append((index, other))
    return tree


def _shortest(momentum: list[int], total: list[int]) -> Momentum:
    """Overall conservation trades the legs on one side for those on the other. A tie goes to p1's side."""
    outer = momentum[: len(total)]
    if 2 * outer.count(0) <= len(total):
        sign = next(term * unit for term, unit in zip(outer, total, strict=True) if term)
        outer = [term - sign * unit for term, unit in zip(outer, total, strict=True)]
    return (*outer, *momentum[len(total) :])
