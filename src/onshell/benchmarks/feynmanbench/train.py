"""The train split: over a million different tasks, each found from its index alone."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

from onshell.benchmarks.feynmanbench.options import Options
from onshell.benchmarks.feynmanbench.taxonomy import PAPER, SECTORS, Sector, Topology, is_fair, shapes
from onshell.benchmarks.feynmanbench.train_processes import Processes, outline, train_processes
from onshell.benchmarks.feynmanbench.turns import Chain, Mixture
from onshell.feynman.diagram import Diagram, Process
from onshell.feynman.diagrams import Family
from onshell.feynman.diagrams.chance import permuted, random_number
from onshell.feynman.diagrams.skeletons import Skeleton
from onshell.feynman.theory import Theory

LARGEST_STRATUM = 60_000

# By theory: the tickets that a task has to itself, enough that one is all but sure to win, and the
# lines past which each further one is counted on to double the diagrams of a process on a skeleton.
# Processes of bosons alone have more blanks, so their tasks get four times the tickets.
_TICKETS = {"qed_e": 12, "qed": 12, "ew": 32, "qcd_6": 24}
_PLAIN_LINES = {"qed_e": 5, "qed": 5, "ew": 2, "qcd_6": 5}


@dataclass(frozen=True)
class Stratum:
    """The tasks of a cell that agree in their numbers of legs, fermion legs and vertices.

    A ticket names a process, a skeleton and a place in the shuffled diagrams of the two, so no two tickets
    name one diagram. The tickets are dealt out to the tasks, and a task is its first that names a fair one.
    """

    sector: Sector
    topology: Topology
    processes: Processes
    skeletons: Sequence[Skeleton]
    seed: int

    @property
    def cell(self) -> tuple[str, str]:
        return self.sector.name, self.topology.name

    @property
    def vertices(self) -> int:
        return self.skeletons[0].vertex_count

    @property
    def tickets(self) -> int:
        return self.processes.size * len(self.skeletons) * self._depth

    @property
    def size(self) -> int:
        each = _TICKETS[self.sector.theory_name] * (4 if self.processes.only_bosons else 1)
        return min(self.tickets // each, LARGEST_STRATUM)

    def __getitem__(self, place: int) -> Diagram:
        # Should all its own tickets be blanks, a task goes on to those of others rather than fail.
        for start in range(place, place + self.size):
            for ticket in range(start % self.size, self.tickets, self.size):
                if diagram := self.redeem(ticket):
                    return diagram
        raise LookupError(f"{self.sector.name} {self.topology.name} has no fair diagram on these skeletons")

    def redeem(self, ticket: int) -> Diagram | None:
        seed = random_number("train", self.seed, self.sector.name, self.skeletons[0].name, self.tickets)
        pair, place = divmod(permuted(ticket, self.tickets, seed), self._depth)
        process, skeleton = divmod(pair, len(self.skeletons))
        family = Family(self.processes[process], self.sector.theory, [self.skeletons[skeleton]])
        if place >= family.count:
            return None
        diagram = next(islice(family.shuffled(random_number(seed, pair)), place, None))
        return diagram if is_fair(diagram, family.theory) else None

    @property
    def _depth(self) -> int:
        return 1 << max(len(self.skeletons[0].edges) - _PLAIN_LINES[self.sector.theory_name], 0)


def select_train(options: Options) -> Chain[Stratum]:
    cells = [(s, t) for s in SECTORS.values() for t in PAPER if options.keeps(s, t)]
    found = (stratum for cell in cells for stratum in strata(*cell, options.seed))
    kept = (stratum for stratum in found if not options.vertices or stratum.vertices in options.vertices)
    mixture = Mixture(((stratum, stratum.size) for stratum in kept), options.seed, options.limit)
    if options.order != "easy-to-hard":
        return Chain([mixture])
    levels = defaultdict(list)
    for stratum, count in mixture.shares():
        levels[stratum.topology.loops, stratum.vertices].append((stratum, count))
    return Chain([Mixture(levels[level], options.seed) for level in sorted(levels)])


def strata(sector: Sector, topology: Topology, seed: int) -> Iterator[Stratum]:
    for fields, processes in train_processes(sector).items():
        for skeletons in _possible(sector.theory, topology, fields):
            stratum = Stratum(sector, topology, processes, skeletons, seed)
            # Most sets of bosons have no diagram of one or two vertices.
            if stratum.size and (stratum.vertices > 2 or not processes.only_bosons):
                yield stratum


@cache
def _possible(theory: Theory, topology: Topology, fields: tuple[str, ...]) -> list[list[Skeleton]]:
    """The skeletons that have room for the fermion lines of an outline, by their number of vertices."""
    family = _outline_family(tuple(sorted(set(map(outline, theory.vertices)))), fields)
    groups = defaultdict(list)
    for skeleton in shapes(theory, topology, len(fields)):
        if family.holds(skeleton):
            groups[skeleton.vertex_count].append(skeleton)
    return list(groups.values())


@cache
def _outline_family(vertices: tuple[tuple[str, ...], ...], fields: tuple[str, ...]) -> Family:
    return Family(Process(fields, ()), Theory("outline", "", vertices), [])
