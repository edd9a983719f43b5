"""A diagram as the Feynman rules read it: ends of lines at vertices, and arrows joined into chains."""

from itertools import combinations
from typing import NamedTuple

from onshell.errors import OnshellError
from onshell.feynman.diagram import Diagram
from onshell.feynman.particles import PARTICLES, anti
from onshell.feynman.theory import RULES, Rule


class Chain(NamedTuple):
    """The vertices of a fermion or ghost line, against its arrow."""

    vertices: list[int]
    legs: tuple[int, int] | None
    """The barred leg and its partner, or None for a closed loop."""


class Flow:
    """Ends are numbered: first the legs, then the start and the end of each line."""

    def __init__(self, diagram: Diagram) -> None:
        self.leg_count = len(diagram.legs)
        self.fields = list(diagram.process.fields)
        """What enters the vertex at each end."""
        self.vertex_of = list(diagram.legs)
        for start, end, field in diagram.lines:
            self.fields += (anti(field), field)
            self.vertex_of += (start, end)
        attached: list[list[int]] = [[] for _ in range(diagram.vertex_count)]
        for end, vertex in enumerate(self.vertex_of):
            attached[vertex].append(end)
        self.rules = [_rule([self.fields[end] for end in ends]) for ends in attached]
        self.ends = [self._ordered(ends, rule) for ends, rule in zip(attached, self.rules, strict=True)]
        """The ends at each vertex, in the order of its rule."""

    def _ordered(self, ends: list[int], rule: Rule) -> list[int]:
        return sorted(ends, key=lambda end: rule.fields.index(self.fields[end]))

    def is_leg(self, end: int) -> bool:
        return end < self.leg_count

    def line(self, end: int) -> int:
        return (end - self.leg_count) // 2

    def opposite(self, end: int) -> int:
        return self.leg_count + ((end - self.leg_count) ^ 1)

    def anticommutes(self, end: int) -> bool:
        return PARTICLES[self.fields[end]].kind in ("fermion", "ghost")

    def chains(self) -> list[Chain]:
        """Open lines in the order of their barred legs, then closed loops."""
        chains: list[Chain] = []
        seen: set[int] = set()
        for end in sorted(ends[0] for ends in self.ends):
            if self.anticommutes(end) and self.vertex_of[end] not in seen:
                chains.append(self._follow(end))
                seen.update(chains[-1].vertices)
        return chains

    def _follow(self, barred: int) -> Chain:
        vertices = [self.vertex_of[barred]]
        while not self.is_leg(partner := self.ends[vertices[-1]][1]):
            if self.opposite(partner) == barred:
                return Chain(vertices, None)
            vertices.append(self.vertex_of[self.opposite(partner)])
        return Chain(vertices, (barred, partner))


def _rule(fields: list[str]) -> Rule:
    rule = RULES.get(tuple(sorted(fields)))
    if rule is None:
        words = " ".join(PARTICLES[field].word for field in fields)
        raise OnshellError(f"the Standard Model has no vertex at which {words} enter")
    return rule


def fermion_sign(diagram: Diagram) -> int:
    """The sign for the order of external fermions, which `amplitude` leaves out.

    The amplitude of a process is the sum over its diagrams of this sign times their amplitudes.
    Both states create their particles in the order in which the process lists them.
    """
    incoming = len(diagram.process.incoming)
    legs = [leg for chain in Flow(diagram).chains() for leg in chain.legs or ()]
    order = [leg if leg < incoming else -leg for leg in legs]
    return -1 if sum(first > second for first, second in combinations(order, 2)) % 2 else 1
