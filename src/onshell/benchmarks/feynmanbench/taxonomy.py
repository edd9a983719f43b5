"""The sectors and topology classes of FeynmanBench (Wang et al., arXiv:2604.03893), and what fills them."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from onshell.feynman.amplitudes import amplitude
from onshell.feynman.diagram import Diagram, Process
from onshell.feynman.diagrams import FILTERS, parse_process, topology_class
from onshell.feynman.diagrams.graphs import bridge_legs
from onshell.feynman.diagrams.pool import MAX_LEGS_AT_THREE_LOOPS, MAX_LOOPS, has_quartic
from onshell.feynman.diagrams.skeletons import Skeleton, skeletons
from onshell.feynman.particles import PARTICLES
from onshell.feynman.theory import THEORIES, Theory


class Topology(NamedTuple):
    name: str
    loops: int
    reducible: bool = False


@dataclass(frozen=True)
class Sector:
    name: str
    theory_name: str
    row: tuple[int, int, int, int, int]
    """The paper's Table 1: how many test tasks have topology A1 to A5."""
    process_names: str
    """The processes of the splits "test" and "hard". The train split has none of them, even crossed."""

    @property
    def theory(self) -> Theory:
        return THEORIES[self.theory_name]

    @cached_property
    def processes(self) -> list[Process]:
        return [parse_process(text) for text in self.process_names.split(",")]

    def size(self, topology: Topology) -> int:
        """The number of tasks in a cell of the split "test" or "hard"."""
        return HARD_CELL if topology in HARD else self.row[PAPER.index(topology)]


PAPER = (
    Topology("A1", 0),
    Topology("A2", 1, reducible=True),
    Topology("A3", 1),
    Topology("A4", 2, reducible=True),
    Topology("A5", 2),
)
HARD = (Topology("A6", 3, reducible=True), Topology("A7", 3))
HARD_CELL = 50

_SECTORS = (
    Sector(
        "B1",
        "qed_e",
        (15, 86, 17, 150, 119),
        """a > a, e- > e-, a > e- e+, e- > e- a, e+ > e+ a, e- e+ > e- e+, e- e- > e- e-, e+ e+ > e+ e+,
        e- a > e- a, e+ a > e+ a, e- e+ > a a, a a > e- e+, a a > a a, e- e+ > a a a, e- e+ > e- e+ a,
        e- e- > e- e- a, e- a > e- a a, e- a > e- e- e+, a a > e- e+ a""",
    ),
    Sector(
        "B2",
        "qed",
        (11, 112, 12, 106, 72),
        """mu- > mu-, u > u, mu- > mu- a, a > ta- ta+, d > d a, e- e+ > mu- mu+, e- mu- > e- mu-,
        mu- mu+ > mu- mu+, e- u > e- u, e- e+ > b b~, u u~ > mu- mu+, a a > ta- ta+, mu- a > mu- a,
        c c~ > a a, e- e+ > mu- mu+ a, e- d > e- d a, mu- mu+ > a a a, e- a > e- ta- ta+""",
    ),
    Sector(
        "B3",
        "ew",
        (45, 125, 51, 50, 120),
        """ve > ve, mu- > mu-, e- e+ > e- e+, e- e- > e- e-, e- e+ > mu- mu+, e- mu- > e- mu-,
        mu- mu+ > ta- ta+, ta- ta+ > ta- ta+, ve e- > ve e-, e- e+ > ve ve~, vm e- > vm e-, e- e+ > vm vm~,
        vm e- > mu- ve, ve~ e- > mu- vm~, mu- > e- ve~ vm, ta- > mu- vm~ vt, ta+ > mu+ vm vt~,
        ve ve > ve ve, ve~ e- > ve~ e-""",
    ),
    Sector(
        "B4",
        "ew",
        (8, 115, 68, 75, 147),
        """Z > Z, W+ > W+, Z > e- e+, Z > b b~, Z > vm vm~, W- > e- ve~, t > b W+, a > W+ W-, e- e+ > W+ W-,
        e- e+ > Z Z, mu- mu+ > Z a, u d~ > W+ Z, e- a > ve W-, a a > W+ W-, W+ W- > W+ W-, W+ Z > W+ Z,
        e- e+ > W+ W- Z, e- e+ > mu- mu+ Z, u u~ > W- mu+ vm""",
    ),
    Sector(
        "B5",
        "ew",
        (17, 56, 122, 70, 89),
        """H > H, H > b b~, H > ta- ta+, H > W+ W-, H > Z Z, H > a a, H > Z a, H > H H, e- e+ > Z H,
        u d~ > W+ H, t t~ > H H, H > Z mu- mu+, W+ W- > H H, Z H > Z H, H H > H H, e- e+ > ve ve~ H,
        e- e+ > t t~ H, e- e+ > Z H H""",
    ),
    Sector(
        "B6",
        "qcd_6",
        (7, 38, 74, 51, 28),
        """g > g, u > u, u > u g, g > b b~, g > g g, u u~ > d d~, u d > u d, u u > u u, u u~ > g g, u g > u g,
        g g > t t~, g g > g g, u u~ > t t~ g, u g > u g g, g g > b b~ g, g g > g g g""",
    ),
)
SECTORS = {sector.name: sector for sector in _SECTORS}

_COLOURLESS_FERMIONS = {name for name, p in PARTICLES.items() if p.kind == "fermion" and p.colour == 1}


def sector_of(theory: Theory, particles: Collection[str]) -> Sector | None:
    """The sector of a process with these particles outside, if it has one."""
    outside = set(particles)
    members = {
        "B1": True,
        "B2": not outside <= {"e-", "e+", "a"},
        "B3": outside <= _COLOURLESS_FERMIONS,
        "B4": "H" not in outside and not outside.isdisjoint(("W+", "W-", "Z")),
        "B5": "H" in outside,
        "B6": True,
    }
    return next((s for s in _SECTORS if s.theory_name == theory.name and members[s.name]), None)


def topology_of(diagram: Diagram) -> Topology:
    kind = (diagram.loops, topology_class(diagram) == "reducible")
    return next(topology for topology in PAPER + HARD if (topology.loops, topology.reducible) == kind)


@cache
def shapes(theory: Theory, topology: Topology, legs: int) -> list[Skeleton]:
    """The skeletons of a class: no tadpole, no self-energy on a leg, and no tree of three legs."""
    if legs < 4 and (topology.reducible or not topology.loops):
        return []
    if topology.loops == MAX_LOOPS and legs > MAX_LEGS_AT_THREE_LOOPS:
        return []
    irreducible = topology.loops and not topology.reducible
    least = FILTERS["1pi" if irreducible else "no_tadpoles_no_leg_self_energy"]
    found = skeletons(legs, topology.loops, least, has_quartic(theory))
    return [skeleton for skeleton in found if not topology.reducible or bridge_legs(*skeleton)]


def belongs(diagram: Diagram, theory: Theory) -> bool:
    """A diagram of photons and fermions alone is left to the sectors of QED, so that none is in two."""
    if theory.name != "ew":
        return True
    fields = {*diagram.process.particles, *(line.field for line in diagram.lines)}
    return not fields.issubset(THEORIES["qed"].fields)


def is_fair(diagram: Diagram, theory: Theory) -> bool:
    """Whether it can be a task. Its amplitude must differ from minus itself, and so from zero."""
    from onshell.feynman.evaluation import gradable

    return belongs(diagram, theory) and gradable(diagram, amplitude(diagram))
