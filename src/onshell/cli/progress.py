"""A progress bar on a terminal, and plain lines in a log."""

import sys
import threading
import time
from typing import Self

_QUIET_SECONDS = 1
_LOG_SECONDS = 30


class ProgressDisplay:
    def __init__(self, title: str) -> None:
        from rich import progress
        from rich.console import Console

        self._console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
        self._bar = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TextColumn("{task.fields[counts]}"),
            progress.TimeElapsedColumn(),
            progress.TimeRemainingColumn(),
            console=self._console,
            transient=True,
            refresh_per_second=4,
            disable=not self._console.is_terminal,
        )
        self._row = self._bar.add_task(title, total=None, counts="")
        self._lock = threading.Lock()
        self._total = self._done = self._failed = self._unshown = 0
        self._notified = -float("inf")
        self._logged = time.monotonic()

    def __enter__(self) -> Self:
        self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._console.is_terminal:
            self._bar.stop()
        if self._unshown:
            print(f"(retries and failures not shown: {self._unshown:,})", file=sys.stderr)

    def begin(self, total: int) -> None:
        self._total, self._done = total, 0
        self._bar.reset(self._row, total=total, counts=self._counts())

    def advance(self, failed: bool = False) -> None:
        with self._lock:
            self._done += 1
            self._failed += failed
            if self._console.is_terminal:
                self._bar.update(self._row, completed=self._done, counts=self._counts())
            elif time.monotonic() - self._logged > _LOG_SECONDS:
                self._logged = time.monotonic()
                self._console.print(self._counts())

    def notify(self, message: str) -> None:
        """A burst of messages shows as its first, and a count of the rest."""
        with self._lock:
            if time.monotonic() - self._notified < _QUIET_SECONDS:
                self._unshown += 1
                return
            words = "".join(filter(str.isprintable, message))
            self._console.print(f"{words} ({self._unshown:,} earlier not shown)" if self._unshown else words)
            self._notified, self._unshown = time.monotonic(), 0

    def _counts(self) -> str:
        failed = f", {self._failed:,} failed" if self._failed else ""
        return f"{self._done:,} of {self._total:,}{failed}"
