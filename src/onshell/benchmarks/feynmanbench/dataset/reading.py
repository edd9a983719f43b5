"""The tasks of a data set, read when they are asked for."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import Any, overload

from onshell.benchmarks.feynmanbench.dataset.shards import DATA, ROWS_IN_GROUP, UNFINISHED, Plan, plans, read
from onshell.benchmarks.feynmanbench.options import Options
from onshell.errors import OnshellError
from onshell.feynman.grading import grade_diagram
from onshell.task import Task

_TAGS = ("sector", "topology", "process", "skeleton", "theory")
_FIXED = ("seed", "view", "layout")
"""The options that cannot change once a split is written."""


@dataclass(frozen=True, eq=False)
class _Split:
    paths: list[Path]
    shard_size: int

    def row(self, position: int, *columns: str) -> dict[str, Any]:
        shard, row = divmod(position, self.shard_size)
        group, row = divmod(row, ROWS_IN_GROUP)
        return _group(self, shard, group, columns)[row]

    def picture(self, position: int) -> bytes:
        png: bytes = self.row(position, "image")["image"]["bytes"]
        return png


@lru_cache(maxsize=16)
def _group(split: _Split, shard: int, group: int, columns: tuple[str, ...]) -> list[dict[str, Any]]:
    return read(split.paths[shard], columns, group)


class StoredTasks(Sequence[Task]):
    """A lazy sequence. `options` are those that the split was written with, and then narrowed by."""

    def __init__(self, options: Options, split: _Split, positions: Sequence[int]) -> None:
        self.options = options
        self._split = split
        self._positions = positions

    @property
    def settings(self) -> dict[str, object]:
        """What a run must record of the tasks, though no option of its own may say so."""
        return {name: getattr(self.options, name) for name in ("split", *_FIXED)} | self.options.filters

    def __len__(self) -> int:
        return len(self._positions)

    @overload
    def __getitem__(self, index: int) -> Task: ...
    @overload
    def __getitem__(self, index: slice) -> "StoredTasks": ...
    def __getitem__(self, index: int | slice) -> "Task | StoredTasks":
        if isinstance(index, slice):
            return StoredTasks(self.options, self._split, self._positions[index])
        position = self._positions[index]
        row = self._split.row(position, "id", "prompt", "reference", *_TAGS)
        draw = None if self.options.view == "text" else partial(self._split.picture, position)
        tags = {name: row[name] for name in _TAGS}
        return Task(row["id"], row["prompt"], row["reference"], tags, grade_diagram, draw)

    def __repr__(self) -> str:
        return f"<{len(self):,} stored FeynmanBench tasks, split {self.options.split}>"


def open_split(folder: Path, given: dict[str, Any]) -> StoredTasks:
    """`given` holds the fields of `Options` that the caller has set."""
    plan = _find_plan(folder, given.get("split"))
    split = _Split(plan.paths(folder.resolve() / DATA), plan.shard_size)
    if lost := [path for path in split.paths if not path.exists()]:
        raise OnshellError(f"{folder} lacks {lost[0].name}; the same onshell generate writes it again")
    wanted = replace(Options(plan.options.split), **given)
    fixed = [*_FIXED, "order"] if plan.options.order == "easy-to-hard" else _FIXED
    for name in fixed:
        if name in given and given[name] != (stored := getattr(plan.options, name)):
            raise OnshellError(f"{folder} was written with the {name} {stored}, not {given[name]}")
    return StoredTasks(replace(plan.options, **given), split, _select(split, plan, wanted))


def _find_plan(folder: Path, split: str | None) -> Plan:
    """With no split named, "test" or else the first that is there."""
    if not folder.exists():
        raise OnshellError(f"there is no folder {folder}")
    found = plans(folder / DATA)
    if plan := found.get(split or next(iter(found), "")):
        return plan
    if any((folder / UNFINISHED).glob(split or "*")):
        raise OnshellError(f"{folder} is unfinished; the same onshell generate goes on with it")
    if found:
        raise OnshellError(f"{folder} has no split {split}; it has {', '.join(found)}")
    raise OnshellError(f"{folder} is not a folder that onshell generate wrote: it has no shards in {DATA}/")


def _select(split: _Split, plan: Plan, wanted: Options) -> Sequence[int]:
    """As when tasks are generated: the filters, then the limit, then the order."""
    filters = {"sector": wanted.sectors, "topology": wanted.topologies, "vertex_count": wanted.vertices}
    if not any(filters.values()) and wanted.order != "easy-to-hard":
        return range(plan.size)[: wanted.limit]
    positions, levels = array("q"), []
    for position, level in islice(_passing(split, filters), wanted.limit):
        positions.append(position)
        levels.append(level)
    if wanted.order == "easy-to-hard":
        return array("q", [positions[place] for place in sorted(range(len(levels)), key=levels.__getitem__)])
    return positions


def _passing(split: _Split, filters: dict[str, tuple[object, ...]]) -> Iterator[tuple[int, int]]:
    """The position of each task that passes, and a level that rises with its loops and then its vertices."""
    rows = (row for path in split.paths for row in read(path, ["loops", *filters]))
    for position, row in enumerate(rows):
        if all(row[name] in values for name, values in filters.items() if values):
            yield position, 32 * row["loops"] + row["vertex_count"]
