"""The splits "test" and "hard": cells of a fixed size, spread over processes and skeletons."""

from collections import Counter
from functools import cached_property, lru_cache
from itertools import islice
from threading import Lock

from onshell.benchmarks.feynmanbench.options import Options
from onshell.benchmarks.feynmanbench.taxonomy import HARD, PAPER, SECTORS, Sector, Topology, is_fair, shapes
from onshell.feynman.diagram import Diagram, Process
from onshell.feynman.diagrams import Family
from onshell.feynman.diagrams.chance import random_number, shuffled
from onshell.feynman.diagrams.skeletons import Skeleton

PATIENCE = 4
"""A process gives up a skeleton after so many unfair diagrams in a row."""


class Cell:
    """Processes take turns, and each takes the skeleton that the cell has used least. Filled on demand."""

    def __init__(self, sector: Sector, topology: Topology, seed: int) -> None:
        self.sector = sector
        self.topology = topology
        self.size = sector.size(topology)
        self._key = ("cell", seed, sector.name, topology.name)
        self._diagrams: list[Diagram] = []
        self._uses: Counter[Skeleton] = Counter()
        processes = shuffled(sector.processes, *self._key)
        self._turns = [_Source(process, sector, topology, self._key) for process in processes]
        self._lock = Lock()

    def __getitem__(self, place: int) -> Diagram:
        with self._lock:
            while len(self._diagrams) <= place:
                self._take_turn()
        return self._diagrams[place]

    def vertex_counts(self) -> set[int]:
        """Those that its diagrams can have."""
        legs = {len(process.particles) for process in self.sector.processes}
        return {shape.vertex_count for n in legs for shape in shapes(self.sector.theory, self.topology, n)}

    def _take_turn(self) -> None:
        found = self._turns[0].take(self._uses)
        source = self._turns.pop(0)
        if found:
            self._uses[found[0]] += 1
            self._diagrams.append(found[1])
            self._turns.append(source)


class _Source:
    """What one process has yet to give to a cell."""

    def __init__(self, process: Process, sector: Sector, topology: Topology, key: tuple[object, ...]) -> None:
        self._process = process
        self._sector = sector
        self._topology = topology
        self._seed = random_number(*key, process.incoming, process.outgoing)

    @cached_property
    def _drawn(self) -> dict[Skeleton, int]:
        """The skeletons that may hold more, each with the number of diagrams drawn from it."""
        found = shapes(self._sector.theory, self._topology, len(self._process.particles))
        return dict.fromkeys(shuffled(found, self._seed), 0)

    def take(self, uses: Counter[Skeleton]) -> tuple[Skeleton, Diagram] | None:
        family = Family(self._process, self._sector.theory, [])
        for skeleton in sorted(self._drawn, key=uses.__getitem__):
            drawn = self._drawn[skeleton]
            diagrams = family.on(skeleton).shuffled(random_number(self._seed, skeleton.name))
            for place, diagram in enumerate(islice(diagrams, drawn, drawn + PATIENCE), drawn):
                if is_fair(diagram, family.theory):
                    self._drawn[skeleton] = place + 1
                    return skeleton, diagram
            del self._drawn[skeleton]
        return None


@lru_cache(maxsize=4)
def _cells(split: str, seed: int) -> list[Cell]:
    """In an order of which any start is spread over both sectors and topologies."""
    sectors, topologies = list(SECTORS.values()), HARD if split == "hard" else PAPER
    return [
        Cell(sector, topologies[(row + turn) % len(topologies)], seed)
        for turn in range(len(topologies))
        for row, sector in enumerate(sectors)
    ]


def select_cells(options: Options) -> list[tuple[Cell, int]]:
    """One task of every cell, and from there on the cells in proportion to their sizes."""
    cells = [
        cell for cell in _cells(options.split, options.seed) if options.keeps(cell.sector, cell.topology)
    ]
    if options.vertices:
        cells = [cell for cell in cells if cell.vertex_counts().intersection(options.vertices)]
    slots = [(cell, place) for cell in cells for place in range(cell.size)]
    slots.sort(key=lambda slot: slot[1] / slot[0].size)
    kept = (slot for slot in slots if not options.vertices or _vertices(slot) in options.vertices)
    slots = list(islice(kept, options.limit))
    if options.order == "easy-to-hard":
        slots.sort(key=lambda slot: (slot[0].topology.loops, _vertices(slot)))
    return slots


def _vertices(slot: tuple[Cell, int]) -> int:
    cell, place = slot
    return cell[place].vertex_count
