"""Reading the answer key."""

from dataclasses import dataclass
from functools import lru_cache

from onshell.errors import Unreadable
from onshell.feynman.block.entries import Vertices, ends_of, particle_of, read_legs, read_links, read_vertices
from onshell.feynman.block.sections import find_block
from onshell.feynman.block.writer import CHECKPOINTS
from onshell.feynman.diagram import Diagram, Line
from onshell.feynman.diagrams import parse_process
from onshell.feynman.diagrams.pool import MAX_LOOPS
from onshell.feynman.particles import species
from onshell.feynman.theory import RULES


@dataclass(frozen=True, slots=True)
class Reference:
    diagram: Diagram
    amplitude: str
    scored: tuple[str, ...]
    """The checkpoints that count."""


@lru_cache(maxsize=256)
def read_reference(text: str) -> Reference:
    block = find_block(text)
    if block is None:
        raise Unreadable("it has no <answer> block")
    process = parse_process(block.section("PROCESS"))
    legs, vertices, links = read_legs(block), read_vertices(block), read_links(block)
    if sorted(legs) != list(range(1, len(process.particles) + 1)):
        raise Unreadable(f"LEGS does not list p1 to p{len(process.particles)}")
    ends = list(map(ends_of, links))
    if {*legs.values(), *(name for pair in ends for name in pair)} != set(vertices):
        raise Unreadable("LEGS and LINES name other vertices than VERTICES")
    index = {name: number for number, name in enumerate(vertices)}
    lines = [Line(index[a], index[b], particle_of(link)) for (a, b), link in zip(ends, links, strict=True)]
    diagram = Diagram(process, tuple(index[legs[leg]] for leg in sorted(legs)), tuple(lines))
    _check(diagram, vertices)
    scored = tuple(block.section("SCORED").lower().split()) if "SCORED" in block.sections else CHECKPOINTS
    if not scored or not set(scored) <= set(CHECKPOINTS):
        raise Unreadable(f"SCORED must list some of {' '.join(CHECKPOINTS)}")
    return Reference(diagram, block.section("AMPLITUDE"), scored)


def _check(diagram: Diagram, vertices: Vertices) -> None:
    for (name, listed), entering in zip(vertices.items(), diagram.vertices, strict=True):
        if sorted(map(species, listed)) != sorted(map(species, entering)):
            raise Unreadable(f"the fields of {name} are not those of its legs and lines")
        if tuple(sorted(entering)) not in RULES:
            raise Unreadable(f"{name} is no vertex of the Standard Model")
    reached = {0}
    for _ in vertices:
        reached.update(*(line[:2] for line in diagram.lines if reached.intersection(line[:2])))
    if len(reached) < len(vertices):
        raise Unreadable("its graph is not connected")
    if diagram.loops > MAX_LOOPS:
        raise Unreadable(f"it has more than {MAX_LOOPS} loops")
