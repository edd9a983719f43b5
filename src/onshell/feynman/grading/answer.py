"""A reply's block, each part read when a checkpoint first asks for it."""

from dataclasses import dataclass
from functools import cached_property

from onshell.feynman.block.entries import (
    Link,
    Vertices,
    ends_of,
    particle_of,
    read_flows,
    read_legs,
    read_links,
    read_vertices,
)
from onshell.feynman.block.momenta import Flow
from onshell.feynman.block.sections import Block
from onshell.feynman.grading.topology import Graph


@dataclass(frozen=True)
class Answer:
    """Every property raises `Unreadable` or `OverLimit` where its part of the block cannot be read."""

    block: Block
    leg_count: int

    @cached_property
    def vertices(self) -> Vertices:
        return read_vertices(self.block)

    @cached_property
    def _links(self) -> list[Link]:
        return read_links(self.block)

    @cached_property
    def particles(self) -> list[str]:
        return list(map(particle_of, self._links))

    @cached_property
    def graph(self) -> Graph:
        return Graph(read_legs(self.block), list(map(ends_of, self._links)))

    @cached_property
    def flows(self) -> list[Flow]:
        return read_flows(self.block, self._links, self.leg_count)
