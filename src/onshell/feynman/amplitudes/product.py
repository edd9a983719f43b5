"""The factors of a diagram, put in the order in which one reads it."""

from collections.abc import Iterator

from onshell.feynman.amplitudes.factors import Factors
from onshell.feynman.amplitudes.flow import Chain, Flow
from onshell.feynman.diagram import Diagram
from onshell.feynman.diagrams import symmetry_factor


def amplitude(diagram: Diagram) -> str:
    """iM of this diagram alone, not integrated, with the momenta of `routing(diagram)`."""
    flow = Flow(diagram)
    factors = Factors(diagram, flow)
    chains = flow.chains()
    parts = [
        *_weight(sum(chain.legs is None for chain in chains), symmetry_factor(diagram)),
        *map(factors.colour, chains),
        *(rf"\int \frac{{d^4 q_{n + 1}}}{{(2\pi)^4}}" for n in range(diagram.loops)),
        *_walk(factors, chains),
        *(factors.wave_function(leg) for leg in range(flow.leg_count) if not flow.anticommutes(leg)),
    ]
    return " ".join(filter(None, parts))


def _weight(closed_loops: int, symmetry: int) -> Iterator[str]:
    if closed_loops:
        yield "(-1)" if closed_loops == 1 else f"(-1)^{closed_loops}"
    if symmetry > 1:
        yield rf"\frac{{1}}{{{symmetry}}}"


def _walk(factors: Factors, chains: list[Chain]) -> Iterator[str]:
    """From the first leg, depth first: each boson propagator stands before what it leads to."""
    flow = factors.flow
    chain_at = {vertex: chain for chain in chains for vertex in chain.vertices}
    vertices_done: set[int] = set()
    lines_done: set[int] = set()

    def visit(vertex: int) -> Iterator[str]:
        chain = chain_at.get(vertex)
        vertices = chain.vertices if chain else [vertex]
        vertices_done.update(vertices)
        yield _chain(factors, chain) if chain else factors.vertex(vertex)
        ends = [end for vertex in vertices for end in flow.ends[vertex]]
        onward = []
        for end in ends:
            if not (flow.is_leg(end) or flow.anticommutes(end) or flow.line(end) in lines_done):
                lines_done.add(flow.line(end))
                onward.append(flow.vertex_of[flow.opposite(end)])
                yield factors.propagator(end)
        for vertex in onward:
            if vertex not in vertices_done:
                yield from visit(vertex)

    return visit(flow.vertex_of[0])


def _chain(factors: Factors, chain: Chain) -> str:
    parts = []
    for vertex in chain.vertices:
        parts.append(factors.vertex(vertex))
        partner = factors.flow.ends[vertex][1]
        if not factors.flow.is_leg(partner):
            parts.append(factors.propagator(partner))
    product = " ".join(parts)
    if factors.particles[partner].kind == "ghost":
        return product
    if chain.legs is None:
        return rf"\mathrm{{Tr}}\left[{product}\right]"
    return f"{factors.wave_function(chain.legs[0])} {product} {factors.wave_function(chain.legs[1])}"
