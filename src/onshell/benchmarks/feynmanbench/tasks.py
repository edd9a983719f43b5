"""Tasks from diagrams, made when they are asked for."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from operator import index as as_integer
from typing import Protocol, overload

from onshell.benchmarks.feynmanbench.cells import select_cells
from onshell.benchmarks.feynmanbench.options import Options
from onshell.benchmarks.feynmanbench.prompt import prompt
from onshell.benchmarks.feynmanbench.taxonomy import Sector, topology_of
from onshell.benchmarks.feynmanbench.train import select_train
from onshell.feynman.block import write_block
from onshell.feynman.diagram import Diagram
from onshell.feynman.diagrams import diagram_id, skeleton_of
from onshell.feynman.grading import grade_diagram
from onshell.task import Task

SCORED_IN_TEXT = ("cp4", "cp5")
"""A graph in words gives the other checkpoints away."""


class _Source(Protocol):
    @property
    def sector(self) -> Sector: ...
    def __getitem__(self, place: int) -> Diagram: ...


class _Slots(Protocol):
    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> tuple[_Source, int]: ...


@lru_cache(maxsize=4)
def _select(options: Options) -> _Slots:
    return select_train(options) if options.split == "train" else select_cells(options)


class Tasks(Sequence[Task]):
    """A lazy sequence that its options decide. It pickles as those, and so do its slices."""

    def __init__(self, options: Options, indices: range | None = None) -> None:
        self.options = options
        self._slots = _select(options)
        self._indices = range(len(self._slots)) if indices is None else indices

    @property
    def settings(self) -> dict[str, str]:
        """What a run records in place of the options as they were spelled."""
        return self.options.filters

    def __len__(self) -> int:
        return len(self._indices)

    @overload
    def __getitem__(self, index: int) -> Task: ...
    @overload
    def __getitem__(self, index: slice) -> "Tasks": ...
    def __getitem__(self, index: int | slice) -> "Task | Tasks":
        if isinstance(index, slice):
            return Tasks(self.options, self._indices[index])
        source, place = self._slot(index)
        return make_task(source[place], source.sector, self.options.view, self.options.layout)

    def __iter__(self) -> Iterator[Task]:
        return map(self.__getitem__, range(len(self)))

    def __reduce__(self) -> tuple[type["Tasks"], tuple[Options, range]]:
        return Tasks, (self.options, self._indices)

    def __repr__(self) -> str:
        return f"<{len(self):,} FeynmanBench tasks, split {self.options.split}, seed {self.options.seed}>"

    def diagram(self, index: int) -> Diagram:
        """The diagram behind a task."""
        source, place = self._slot(index)
        return source[place]

    def sector(self, index: int) -> Sector:
        return self._slot(index)[0].sector

    def _slot(self, index: int) -> tuple[_Source, int]:
        if not -len(self) <= as_integer(index) < len(self):
            raise IndexError(f"there is no task {index:,} among {len(self):,}")
        return self._slots[self._indices[index]]


def make_task(diagram: Diagram, sector: Sector, view: str = "picture", layout: int = 0) -> Task:
    """A diagram has the same id in every view and layout."""
    in_words = view == "text"
    return Task(
        id=diagram_id(diagram),
        prompt=prompt(sector.theory_name, diagram.process, diagram if in_words else None),
        reference=write_block(diagram, SCORED_IN_TEXT if in_words else None),
        tags={
            "sector": sector.name,
            "topology": topology_of(diagram).name,
            "process": str(diagram.process),
            "skeleton": skeleton_of(diagram).name,
            "theory": sector.theory_name,
        },
        grader=grade_diagram,
        draw=None if in_words else partial(_draw, diagram, view, layout),
    )


def _draw(diagram: Diagram, view: str, layout: int) -> bytes:
    from onshell.feynman.drawing import png

    return png(diagram, view, layout)
