"""The processes of the train split: all that a sector allows, less the test set's in any crossing."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, combinations_with_replacement, permutations
from math import factorial, prod

from onshell.benchmarks.feynmanbench.taxonomy import Sector, sector_of
from onshell.feynman.diagram import Process
from onshell.feynman.diagrams.tables import Fields
from onshell.feynman.particles import PARTICLES, anti
from onshell.feynman.theory import Theory

_THIRDS = {name: int(3 * particle.charge) for name, particle in PARTICLES.items()}


class Processes:
    """Every order of some sets of entering fields, with one particle coming in or two. Numbered from 0."""

    def __init__(self, contents: list[Fields]) -> None:
        self._contents = contents
        self.legs = len(contents[0])
        self.only_bosons = set(outline(contents[0])) == {"a"}
        self._splits = min(2, self.legs - 1)
        self._starts = [0, *accumulate(self._splits * _orders(fields) for fields in contents)]
        self.size = self._starts[-1]

    def __getitem__(self, number: int) -> Process:
        place = bisect_right(self._starts, number) - 1
        order, split = divmod(number - self._starts[place], self._splits)
        fields = sorted(set(permutations(self._contents[place])))[order]
        return Process(fields[: split + 1], tuple(map(anti, fields[split + 1 :])))


@cache
def train_processes(sector: Sector) -> dict[Fields, Processes]:
    """By their outline. The test set leaves B1 next to nothing of five legs or fewer, so it has six."""
    taken = {tuple(sorted(process.fields)) for process in sector.processes}
    groups = defaultdict(list)
    for legs in [6] if sector.name == "B1" else range(2, 6):
        for fields in sorted(set(_contents(sector.theory, legs)) - taken):
            mixing = legs == 2 and fields[0] != anti(fields[1])
            if not mixing and sector_of(sector.theory, fields) == sector:
                groups[outline(fields)].append(fields)
    return {shape: Processes(contents) for shape, contents in groups.items()}


def outline(fields: Fields) -> Fields:
    """The same fields with every boson a photon, and every fermion and ghost an electron."""
    particles = (PARTICLES[field] for field in fields)
    return tuple(
        sorted("a" if p.kind in ("vector", "scalar") else "e+" if p.is_anti else "e-" for p in particles)
    )


def _contents(theory: Theory, legs: int) -> Iterator[Fields]:
    """The neutral sets of physical bosons and of fermion pairs that meet at some vertex."""
    fermions = (tuple(f for f in vertex if PARTICLES[f].kind == "fermion") for vertex in theory.vertices)
    pairs = {tuple(sorted(pair)) for pair in fermions if pair}
    bosons = [f for f in theory.fields if PARTICLES[f].physical and PARTICLES[f].kind != "fermion"]
    for count in range(legs // 2 + 1):
        for chosen in combinations_with_replacement(pairs, count):
            for others in combinations_with_replacement(bosons, legs - 2 * count):
                fields = sum(chosen, others)
                if not sum(map(_THIRDS.__getitem__, fields)):
                    yield tuple(sorted(fields))


def _orders(fields: Fields) -> int:
    return factorial(len(fields)) // prod(map(factorial, Counter(fields).values()))
