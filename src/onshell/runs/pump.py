"""Keeps requests in flight, while one thread prepares the next and the caller deals with results."""

import threading
from collections.abc import Callable, Iterable, Iterator
from queue import Empty, Queue
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

_BACKLOG = 256
_POLL = 0.5  # an endless wait would not see Ctrl-C on Windows


class Abandoned(Exception):
    """A job that `stop` cut short. It has no result, and is no failure."""


def pump(
    jobs: Iterable[Job], work: Callable[[Job], Result], concurrency: int, stop: threading.Event
) -> Iterator[Result]:
    """Results as they come.

    After `stop` or an error no job begins, but those begun are paid for and so are finished.
    The threads are daemons, so that Ctrl-C waits for none of them.
    """
    waiting: Queue[tuple[Job] | None] = Queue(concurrency)
    results: Queue[tuple[Result] | None] = Queue(_BACKLOG)
    errors: list[Exception] = []

    def fail(error: Exception) -> None:
        errors.append(error)
        stop.set()

    def feed() -> None:
        try:
            for job in jobs:
                if stop.is_set():
                    break
                waiting.put((job,))
        except Exception as error:
            fail(error)
        for _ in range(concurrency):
            waiting.put(None)

    def serve() -> None:
        while job := waiting.get():
            try:
                if not stop.is_set():
                    results.put((work(*job),))
            except Abandoned:
                pass
            except Exception as error:
                fail(error)
        results.put(None)

    for target in [feed] + [serve] * concurrency:
        threading.Thread(target=target, daemon=True).start()
    try:
        for _ in range(concurrency):
            while result := _take(results):
                yield result[0]
    except BaseException:
        stop.set()
        raise
    if errors:
        raise errors[0]


def _take(results: Queue[Result]) -> Result:
    while True:
        try:
            return results.get(timeout=_POLL)
        except Empty:
            continue
