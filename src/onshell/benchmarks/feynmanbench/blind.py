"""The baseline: the best guess for a process by the generator's odds, made without the picture."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import islice

from onshell.benchmarks.feynmanbench.prompt import read_prompt
from onshell.benchmarks.feynmanbench.taxonomy import PAPER, Sector, Topology, belongs, sector_of, shapes
from onshell.errors import OnshellError
from onshell.feynman.block import write_block
from onshell.feynman.diagram import Diagram, Process
from onshell.feynman.diagrams import Family, bare_form
from onshell.feynman.diagrams.chance import random_number, random_numbers
from onshell.feynman.particles import species
from onshell.feynman.theory import THEORIES

_DRAWS = (32, 32, 16)
"""How many diagrams stand for a topology class, by its loops."""


def reply(prompt: str) -> str:
    """An answer block. Of the prompt it reads the theory and the process, and it knows no task."""
    return _best_guess(*read_prompt(prompt))


@lru_cache(maxsize=4096)
def _best_guess(theory: str, process: Process) -> str:
    """Of diagrams drawn as tasks are, the one that passes the most checkpoints against the other draws."""
    sector = sector_of(THEORIES[theory], process.particles)
    if sector is None:
        raise OnshellError(f"{process} in the theory {theory} is in no sector of FeynmanBench")
    family = Family(process, sector.theory, [])
    odds = [pair for topology in PAPER for pair in _odds(family, sector, topology)]
    marked = [(diagram, weight, _marks(diagram)) for diagram, weight in odds]
    totals: dict[Hashable, int] = defaultdict(int)
    for _, weight, marks in marked:
        for mark in marks:
            totals[mark] += weight
    best = max(marked, key=lambda draw: sum(totals[mark] - draw[1] for mark in draw[2]))
    return write_block(best[0])


def _odds(family: Family, sector: Sector, topology: Topology) -> list[tuple[Diagram, int]]:
    """Draws from a class, which share the tasks that the process can expect in it, counted in millionths."""
    draws = list(islice(_draws(family, topology), _DRAWS[topology.loops]))
    draws = [diagram for diagram in draws if belongs(diagram, sector.theory)]
    if not draws:
        return []
    rivals = sum(bool(shapes(sector.theory, topology, len(other.particles))) for other in sector.processes)
    share = 10**6 * sector.size(topology) // rivals
    if max(Counter(draws).values()) > 2:  # a small pool, which may run out before its share is filled
        share = min(share, 10**6 * len(set(draws)))
    return [(diagram, share // len(draws)) for diagram in draws]


def _draws(family: Family, topology: Topology) -> Iterator[Diagram]:
    """As in a cell, every skeleton that holds a diagram is as likely as another."""
    skeletons = list(shapes(family.theory, topology, len(family.process.particles)))
    streams = {}
    numbers = random_numbers("blind", topology.name)
    while skeletons:
        skeleton = skeletons[next(numbers) % len(skeletons)]
        if skeleton not in streams:
            streams[skeleton] = family.on(skeleton).draws(random_number("blind", skeleton.name))
        if diagram := next(streams[skeleton], None):
            yield diagram
        else:
            skeletons.remove(skeleton)


def _marks(diagram: Diagram) -> list[Hashable]:
    """For each checkpoint, what two diagrams have in common when one passes for the other."""
    vertices = sorted(tuple(sorted(map(species, fields))) for fields in diagram.vertices)
    fields = sorted(species(line.field) for line in diagram.lines)
    bare = bare_form(diagram)
    return list(enumerate([tuple(vertices), tuple(fields), bare, bare, diagram]))
