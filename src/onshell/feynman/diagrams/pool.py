"""All the diagrams of a process: counted, listed or sampled."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, islice
from math import lcm

from onshell.errors import OnshellError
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


class Pool:
    """The connected diagrams of a process with a number of loops, each once and in canonical form.

    Counting lists nothing: by Burnside's lemma, a skeleton holds as many diagrams as its symmetries, on
    average, leave fillings unchanged. One such pair of symmetry and filling, drawn at random, is a uniform
    diagram (Dixon and Wilf).
    """

    def __init__(
        self, process: Process | str, loops: int = 0, theory: Theory | str = "sm", filter: str = "all"
    ) -> None:
        self.process = parse_process(process) if isinstance(process, str) else process
        self.loops = loops
        self.theory = THEORIES[_choice("theory", theory, THEORIES)] if isinstance(theory, str) else theory
        self.filter = _choice("filter", filter, FILTERS)
        check_process(self.process, self.theory)
        self._check_size()

    def __repr__(self) -> str:
        return f"Pool({str(self.process)!r}, {self.loops}, {self.theory.name!r}, {self.filter!r})"

    @cached_property
    def skeletons(self) -> Sequence[Skeleton]:
        """The bare graphs that pass the filter. Some may hold no diagram."""
        quartic = any(len(vertex) == 4 for vertex in self.theory.vertices)
        return skeletons(len(self.process.particles), self.loops, FILTERS[self.filter], quartic)

    @cached_property
    def count(self) -> int:
        return int(sum(Fraction(sum(part.count for part in fixed), size) for _, fixed, size in self._fixed))

    @cached_property
    def sum_inv_sym(self) -> Fraction:
        """The sum of 1/S over the diagrams."""
        return sum((Fraction(fixed[0].count, size) for _, fixed, size in self._fixed), Fraction(0))

    def __iter__(self) -> Iterator[Diagram]:
        for skeleton in self.skeletons:
            pieces = Pieces(self.theory, self.process.fields)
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
        if not 0 <= n <= self.count:
            raise OnshellError(f"cannot sample {n:,} different diagrams from a pool of {self.count:,}")
        return list(islice(self.shuffled(seed), n))

    def shuffled(self, seed: int = 0) -> Iterator[Diagram]:
        """Every diagram once, in a uniformly random order, and lazily."""
        common = lcm(*(size for _, _, size in self._fixed))
        parts = [(skeleton, part, common // size) for skeleton, fixed, size in self._fixed for part in fixed]
        starts = [0, *accumulate(part.count * weight for _, part, weight in parts)]
        numbers = random_numbers("pool", seed)
        seen: set[Diagram] = set()
        while 2 * len(seen) < self.count:
            number = next(numbers) % starts[-1]
            place = bisect_right(starts, number) - 1
            skeleton, part, weight = parts[place]
            diagram = self._diagram(skeleton, *part[(number - starts[place]) // weight])
            if diagram not in seen:
                seen.add(diagram)
                yield diagram
        # From here on most draws would be repeats, and listing is the cheaper way.
        yield from shuffled((diagram for diagram in self if diagram not in seen), "rest", seed)

    def on(self, skeleton: Skeleton) -> "Pool":
        """The part of this pool that has one skeleton."""
        part = Pool(self.process, self.loops, self.theory, self.filter)
        part.skeletons = [skeleton]
        return part

    @cached_property
    def _fixed(self) -> list[tuple[Skeleton, list[Fillings], int]]:
        """For each skeleton that has diagrams: what each symmetry leaves alone, and the size of its group."""
        pieces = Pieces(self.theory, self.process.fields)
        found = []
        for skeleton in self.skeletons:
            (identity, *others), size = symmetries(skeleton)
            if (whole := Fillings(pieces, skeleton, identity)).count:
                found.append((skeleton, [whole, *(Fillings(pieces, skeleton, s) for s in others)], size))
        return found

    def _diagram(self, skeleton: Skeleton, legs: tuple[int, ...], fields: Fields) -> Diagram:
        lines = tuple([Line(a, b, field) for (a, b), field in zip(skeleton.edges, fields[1::2], strict=True)])
        return canonical(Diagram(self.process, legs, lines))

    def _check_size(self) -> None:
        if not 0 <= self.loops <= MAX_LOOPS:
            raise OnshellError(f"{self.loops} loops were asked for, and the limit is 0 to {MAX_LOOPS}")
        legs = len(self.process.particles)
        if self.loops == MAX_LOOPS and legs > MAX_LEGS_AT_THREE_LOOPS:
            raise OnshellError(f"at three loops the limit is {MAX_LEGS_AT_THREE_LOOPS} legs, not {legs}")


def _choice(what: str, text: str, names: Collection[str]) -> str:
    name = text.strip().lower().replace("-", "_")
    if name not in names:
        raise OnshellError(f"unknown {what} {text[:40]!r}; choose from {', '.join(names)}")
    return name
