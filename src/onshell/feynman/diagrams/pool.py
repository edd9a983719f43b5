"""All the diagrams of a process: counted, listed or sampled."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, islice
from math import lcm
from typing import NamedTuple

from onshell.errors import OnshellError, as_int, as_text
from onshell.feynman.diagram import Diagram, Line, Process
from onshell.feynman.diagrams.chance import random_numbers, shuffled
from onshell.feynman.diagrams.fillings import Fillings
from onshell.feynman.diagrams.forms import canonical
from onshell.feynman.diagrams.processes import check_process, parse_process
from onshell.feynman.diagrams.skeletons import NO_BRIDGE, Skeleton, placements, skeletons, symmetries
from onshell.feynman.diagrams.tables import Fields, Pieces
from onshell.feynman.theory import THEORIES, Theory

FILTERS = {"all": 0, "no_tadpoles": 1, "no_tadpoles_no_leg_self_energy": 2, "1pi": NO_BRIDGE}
"""The fewest legs that each filter asks for on either side of a bridge."""

MAX_LOOPS = 3
MAX_LEGS_AT_THREE_LOOPS = 4

_OTHER_NAMES = {
    "qcd": "qcd_6",
    "electroweak": "ew",
    "standard_model": "sm",
    "none": "all",
    "amputated": "no_tadpoles_no_leg_self_energy",
    "irreducible": "1pi",
}


class _Filled(NamedTuple):
    skeleton: Skeleton
    fixed: list[Fillings]
    """What each symmetry that moves no leg leaves unchanged, the identity first."""
    symmetries: int


class Family:
    """The diagrams of a process on some skeletons, each once and in canonical form.

    Counting lists nothing: by Burnside's lemma, a skeleton holds as many diagrams as its symmetries, on
    average, leave fillings unchanged. One such pair of symmetry and filling, drawn at random, is a uniform
    diagram (Dixon and Wilf).
    """

    def __init__(self, process: Process, theory: Theory, skeletons: Sequence[Skeleton]) -> None:
        self.process = process
        self.theory = theory
        self.skeletons = skeletons
        self._pieces = Pieces(theory, process.fields)

    @cached_property
    def count(self) -> int:
        return sum(sum(part.count for part in fixed) // size for _, fixed, size in self._filled)

    @cached_property
    def sum_inv_sym(self) -> Fraction:
        """The sum of 1/S over the diagrams."""
        return sum((Fraction(fixed[0].count, size) for _, fixed, size in self._filled), Fraction(0))

    def __iter__(self) -> Iterator[Diagram]:
        for skeleton in self.skeletons:
            pieces = Pieces(self.theory, self.process.fields)  # its own, so that memory stays flat
            identity, *others = symmetries(skeleton)[0]
            if not Fillings(pieces, skeleton, identity).count:
                continue
            for legs in placements(skeleton):
                fillings = Fillings(pieces, skeleton, identity, legs)
                for number in range(fillings.count):
                    fields = fillings[number][1]
                    if all(fields <= tuple([fields[end] for end in other]) for other in others):
                        yield self._diagram(skeleton, legs, fields)

    def sample(self, n: int, seed: int = 0) -> list[Diagram]:
        """`n` different diagrams, every choice as likely. A larger `n` adds to the same list."""
        if not 0 <= as_int("n", n) <= self.count:
            raise OnshellError(f"cannot sample {n:,} different diagrams from a pool of {self.count:,}")
        return list(islice(self.shuffled(seed), n))

    def shuffled(self, seed: int = 0) -> Iterator[Diagram]:
        """Every diagram once, in a uniformly random order, and lazily."""
        seed = as_int("the seed", seed)
        draws = self.draws(seed)
        seen: set[Diagram] = set()
        while len(seen) < 0.99 * self.count:
            if (diagram := next(draws)) not in seen:
                seen.add(diagram)
                yield diagram
        if len(seen) < self.count:  # nearly every draw would be a repeat, so listing is the cheaper way
            yield from shuffled((diagram for diagram in self if diagram not in seen), "rest", seed)

    def draws(self, seed: int = 0) -> Iterator[Diagram]:
        """Uniform and independent draws without end, so with repeats; none if there is no diagram."""
        common = lcm(*(filled.symmetries for filled in self._filled))
        parts = [(skeleton, part, common // size) for skeleton, fixed, size in self._filled for part in fixed]
        starts = [0, *accumulate(part.count * weight for _, part, weight in parts)]
        for number in random_numbers("pool", as_int("the seed", seed)) if parts else ():
            number %= starts[-1]
            place = bisect_right(starts, number) - 1
            skeleton, part, weight = parts[place]
            yield self._diagram(skeleton, *part[(number - starts[place]) // weight])

    def holds(self, skeleton: Skeleton) -> bool:
        """Whether the process has any diagram on a skeleton."""
        return Fillings(self._pieces, skeleton, tuple(range(2 * len(skeleton.edges)))).count > 0

    def on(self, skeleton: Skeleton) -> "Family":
        """The part that has one skeleton."""
        part = Family(self.process, self.theory, [skeleton])
        part._pieces = self._pieces
        return part

    @cached_property
    def _filled(self) -> list[_Filled]:
        found = []
        for skeleton in self.skeletons:
            (identity, *others), size = symmetries(skeleton)
            if (whole := Fillings(self._pieces, skeleton, identity)).count:
                fixed = [whole, *(Fillings(self._pieces, skeleton, other) for other in others)]
                found.append(_Filled(skeleton, fixed, size))
        return found

    def _diagram(self, skeleton: Skeleton, legs: tuple[int, ...], fields: Fields) -> Diagram:
        lines = tuple([Line(a, b, field) for (a, b), field in zip(skeleton.edges, fields[1::2], strict=True)])
        return canonical(Diagram(self.process, legs, lines))


class Pool(Family):
    """The connected diagrams of a process with so many loops that pass a filter."""

    def __init__(
        self, process: Process | str, loops: int = 0, theory: Theory | str = "sm", filter: str = "all"
    ) -> None:
        if not isinstance(process, Process):
            process = parse_process(process)
        if not isinstance(theory, Theory):
            theory = THEORIES[_choice("theory", theory, THEORIES)]
        self.loops = loops = as_int("loops", loops)
        self.filter = _choice("filter", filter, FILTERS)
        check_process(process, theory)
        legs = len(process.particles)
        if loops not in range(MAX_LOOPS + 1):
            raise OnshellError(f"{loops!r} loops were asked for, and the limit is 0 to {MAX_LOOPS}")
        if loops == MAX_LOOPS and legs > MAX_LEGS_AT_THREE_LOOPS:
            raise OnshellError(f"at three loops the limit is {MAX_LEGS_AT_THREE_LOOPS} legs, not {legs}")
        super().__init__(process, theory, skeletons(legs, loops, FILTERS[self.filter], has_quartic(theory)))

    def __repr__(self) -> str:
        return f"Pool({str(self.process)!r}, {self.loops}, {self.theory.name!r}, {self.filter!r})"


def has_quartic(theory: Theory) -> bool:
    return any(len(vertex) == 4 for vertex in theory.vertices)


def _choice(what: str, text: str, names: Collection[str]) -> str:
    text = as_text(f"the {what}", text)
    name = text.strip().lower().replace("-", "_").replace(" ", "_")
    name = _OTHER_NAMES.get(name, name)
    if name not in names:
        raise OnshellError(f"unknown {what} {text[:40]!r}; choose from {', '.join(names)}")
    return name
