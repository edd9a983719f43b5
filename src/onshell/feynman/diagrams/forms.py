"""The canonical form of a diagram, and what follows from its symmetries."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from math import factorial, prod
from typing import Literal

from onshell.feynman.diagram import Diagram, Line
from onshell.feynman.diagrams.graphs import Edge, bridge_legs, inverse, vertex_orders
from onshell.feynman.particles import PARTICLES

TopologyClass = Literal["tree", "reducible", "1pi"]

_ANTI = {name: particle.anti for name, particle in PARTICLES.items()}
_IS_ANTI = frozenset(name for name, particle in PARTICLES.items() if particle.is_anti)
_ANTICOMMUTING = frozenset(name for name, p in PARTICLES.items() if p.kind in ("fermion", "ghost"))

_Lines = list[tuple[int, int, str]]


def canonical(diagram: Diagram) -> Diagram:
    """The one form that all numberings of a diagram share. Its lines carry particles, not antiparticles."""
    number = {vertex: place for place, vertex in enumerate(dict.fromkeys(diagram.legs))}
    lines = tuple(map(Line._make, min(_renumberings(diagram))))
    return Diagram(diagram.process, tuple([number[vertex] for vertex in diagram.legs]), lines)


def bare_form(diagram: Diagram) -> tuple[tuple[int, ...], tuple[Edge, ...]]:
    """The vertex of each leg and the edges. Equal for two diagrams that differ only in their particles."""
    form = canonical(replace(diagram, lines=tuple(line._replace(field="H") for line in diagram.lines)))
    return form.legs, tuple((start, end) for start, end, _ in form.lines)


def diagram_id(diagram: Diagram) -> str:
    """A hash of the canonical form."""
    form = canonical(diagram)
    key = (form.process.incoming, form.process.outgoing, form.legs, [tuple(line) for line in form.lines])
    return sha256(repr(key).encode()).hexdigest()[:16]


def crossing_form(diagram: Diagram) -> tuple[tuple[object, ...], ...]:
    """Equal for two diagrams that differ only in the numbers of their legs and in which of them come in."""
    links = _links(diagram)
    entering = list(zip(diagram.legs, diagram.process.fields, strict=True))
    first = min(diagram.process.fields)
    starts = {vertex for vertex, field in entering if field == first}
    numbers = (inverse(order) for start in starts for order in vertex_orders(links, [start]))
    return min(
        (
            tuple(sorted((number[v], field) for v, field in entering)),
            tuple(_renumbered(diagram.lines, number)),
        )
        for number in numbers
    )


def symmetry_factor(diagram: Diagram) -> int:
    """S, the number of symmetries that leave every leg in its place. The amplitude carries 1/S."""
    forms = list(_renumberings(diagram))
    least = min(forms)
    flips = sum(start == end and _ANTI[field] == field for start, end, field in least)
    return forms.count(least) * prod(map(factorial, Counter(least).values())) << flips


def loop_sign(diagram: Diagram) -> int:
    """-1 for each closed loop of fermions or ghosts."""
    following = dict(
        (end, start) if field in _IS_ANTI else (start, end)
        for start, end, field in diagram.lines
        if field in _ANTICOMMUTING
    )
    sign = 1
    while following:
        first, vertex = following.popitem()
        while vertex in following:
            vertex = following.pop(vertex)
        if vertex == first:
            sign = -sign
    return sign


def topology_class(diagram: Diagram) -> TopologyClass:
    if not diagram.loops:
        return "tree"
    return "reducible" if bridge_legs(diagram.legs, [line[:2] for line in diagram.lines]) else "1pi"


def _links(diagram: Diagram) -> list[dict[int, str]]:
    links: list[dict[int, str]] = [{} for _ in range(diagram.vertex_count)]
    for start, end, field in diagram.lines:
        # Of parallel lines the least field stands for all: a coarser mark costs only a tie.
        links[start][end] = min(field, links[start].get(end, field))
        links[end][start] = min(_ANTI[field], links[end].get(start, _ANTI[field]))
    return links


def _renumberings(diagram: Diagram) -> Iterator[_Lines]:
    for order in vertex_orders(_links(diagram), list(dict.fromkeys(diagram.legs))):
        yield _renumbered(diagram.lines, inverse(order))


def _renumbered(lines: Sequence[Line], number: Sequence[int]) -> _Lines:
    result = []
    for start, end, field in lines:
        a, b = number[start], number[end]
        turn = field in _IS_ANTI or (a > b and _ANTI[field] == field)
        result.append((b, a, _ANTI[field]) if turn else (a, b, field))
    result.sort()
    return result
