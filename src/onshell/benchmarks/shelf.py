"""Tasks kept in a temporary file, so that memory does not grow with a data file."""

import os
import pickle
import random
import threading
import weakref
from collections.abc import Iterable, Sequence
from tempfile import TemporaryFile
from typing import Self, overload

from onshell.task import Task

IN_MEMORY = 1000
"""Up to so many tasks need no file."""


class Shelf(Sequence[Task]):
    """It pickles as a tuple of its tasks."""

    def __init__(self, tasks: Iterable[Task]) -> None:
        self._places: list[Task | int] = []
        for task in tasks:
            if len(self) == IN_MEMORY:
                self._file = _File()
            self._places.append(task if len(self) < IN_MEMORY else self._file.add(pickle.dumps(task)))

    def shuffle(self, chance: random.Random) -> None:
        chance.shuffle(self._places)

    def __len__(self) -> int:
        return len(self._places)

    @overload
    def __getitem__(self, index: int) -> Task: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: int | slice) -> Task | Self:
        if isinstance(index, slice):
            part = type(self)(())
            vars(part).update(vars(self), _places=self._places[index])
            return part
        place = self._places[index]
        task: Task = place if isinstance(place, Task) else pickle.loads(self._file.read(place))
        return task

    def __reduce__(self) -> tuple[type, tuple[list[Task]]]:
        return tuple, (list(self),)

    def __repr__(self) -> str:
        return f"<{len(self):,} tasks>"


class _File:
    """Numbered records, read from any thread or forked process."""

    def __init__(self) -> None:
        self._file = TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._starts = [0]
        self._lock = threading.Lock()

    def add(self, record: bytes) -> int:
        self._starts.append(self._starts[-1] + self._file.write(record))
        self._file.flush()
        return len(self._starts) - 2

    def read(self, number: int) -> bytes:
        start, end = self._starts[number : number + 2]
        if hasattr(os, "pread"):  # forked processes share the file's position
            return os.pread(self._file.fileno(), end - start, start)
        with self._lock:
            self._file.seek(start)
            return self._file.read(end - start)
