"""`map` over the cores of this machine or over a Ray cluster, with the results of a plain `map`."""

import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import TypeVar

from onshell.workers.backend import Backend, Job

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_BATCH = 16
_JOBS_AHEAD = 4
"""For each worker. This bounds the memory."""
_SECONDS_ALONE = 0.5


@dataclass(frozen=True)
class Workers:
    """So many processes, or the cluster at the address `ray`. By default all cores, if the work lasts."""

    count: int | None = None
    ray: str | None = None

    def map(
        self, function: Callable[[_Item], _Result], items: Iterable[_Item]
    ) -> Generator[_Result, None, None]:
        """Lazy and in order. The function must be pure and pickle, since a lost job is done again."""
        rest = iter(items)
        if self.ray is not None:
            from onshell.workers.cluster import Cluster

            yield from _spread(Cluster(self.ray), function, rest)
            return
        count = self.count or _cores()
        until = time.monotonic() + (0 if self.count else _SECONDS_ALONE)
        for item in rest:
            if count > 1 and time.monotonic() >= until:
                from onshell.workers.processes import Processes

                yield from _spread(Processes(count), function, chain([item], rest))
                return
            yield function(item)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _spread(
    backend: Backend, function: Callable[[_Item], _Result], items: Iterator[_Item]
) -> Iterator[_Result]:
    started: deque[Job] = deque()
    failures: list[Exception] = []
    with closing(backend):
        for batch in _batches(items, failures):
            started.append(backend.submit(partial(_apply, function, batch)))
            while len(started) > _JOBS_AHEAD * backend.size():
                yield from started.popleft()()
        while started:
            yield from started.popleft()()
    if failures:
        raise failures[0]


def _batches(items: Iterator[_Item], failures: list[Exception]) -> Iterator[list[_Item]]:
    """A failure to read an item is kept back, so that the items before it still give their results."""
    batch = []
    try:
        for item in items:
            batch.append(item)
            if len(batch) == _BATCH:
                yield batch
                batch = []
    except Exception as failure:
        failures.append(failure)
    if batch:
        yield batch


def _apply(function: Callable[[_Item], _Result], batch: list[_Item]) -> list[_Result]:
    return list(map(function, batch))
