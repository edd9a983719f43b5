"""The one value that feeds picture, prompt and answer key."""

from dataclasses import dataclass
from typing import NamedTuple

from onshell.feynman.particles import PARTICLES, anti

Momentum = tuple[int, ...]
"""Coefficients of p1 ... pn and then q1 ... qL. Incoming p flow in, outgoing p flow out."""


@dataclass(frozen=True, slots=True)
class Process:
    incoming: tuple[str, ...]
    outgoing: tuple[str, ...]

    @property
    def particles(self) -> tuple[str, ...]:
        """The particle on each leg, p1 first."""
        return self.incoming + self.outgoing

    @property
    def fields(self) -> tuple[str, ...]:
        """What each leg brings into the diagram: an outgoing particle enters as its antiparticle."""
        return self.incoming + tuple(map(anti, self.outgoing))

    def __str__(self) -> str:
        return " > ".join(
            " ".join(PARTICLES[p].word for p in side) for side in (self.incoming, self.outgoing)
        )


class Line(NamedTuple):
    """An internal line: `field` leaves vertex `start` and enters vertex `end`."""

    start: int
    end: int
    field: str


@dataclass(frozen=True, slots=True)
class Diagram:
    """Vertices are numbered from 0; `legs` holds the vertex of each leg."""

    process: Process
    legs: tuple[int, ...]
    lines: tuple[Line, ...]

    @property
    def vertex_count(self) -> int:
        return 1 + max(*self.legs, *(max(line.start, line.end) for line in self.lines))

    @property
    def loops(self) -> int:
        return len(self.lines) - self.vertex_count + 1

    @property
    def vertices(self) -> list[list[str]]:
        """The fields that enter each vertex: legs first, then line ends in the order of `lines`."""
        entering: list[list[str]] = [[] for _ in range(self.vertex_count)]
        for vertex, field in zip(self.legs, self.process.fields, strict=True):
            entering[vertex].append(field)
        for start, end, field in self.lines:
            entering[start].append(anti(field))
            entering[end].append(field)
        return entering
