"""One command's requests to an endpoint, within a budget of tokens and of patience."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import chain, islice
from typing import Protocol

from onshell.errors import OnshellError
from onshell.runs.endpoint import Endpoint
from onshell.runs.pump import Job, Result, pump
from onshell.runs.records import Reply

FAILURES_IN_A_ROW = 20
_CHARACTERS_A_TOKEN = 4


class Progress(Protocol):
    def begin(self, total: int) -> None: ...
    def advance(self, failed: bool = False) -> None: ...
    def notify(self, message: str) -> None: ...


def tokens_of(prompt: str, reply: Reply) -> int:
    """Estimated where the server counts none, so that a budget still ends."""
    if reply.error is not None:
        return 0
    return reply.tokens or (len(prompt) + len(reply.text) + len(reply.reasoning)) // _CHARACTERS_A_TOKEN


class Session:
    def __init__(
        self, endpoint: Endpoint, concurrency: int, progress: Progress, max_total_tokens: int | None = None
    ) -> None:
        self._stop = threading.Event()
        self._endpoint = endpoint
        self._progress = progress
        self._concurrency = concurrency
        self._budget = max_total_tokens
        self._lock = threading.Lock()
        self._spent = 0
        self._failures = 0
        self._last_error = ""

    @property
    def over_budget(self) -> bool:
        return self._budget is not None and self._spent >= self._budget

    def spend(self, tokens: int) -> None:
        with self._lock:
            self._spent += tokens
            if self.over_budget:
                self._stop.set()

    def ask(
        self, model: str, prompt: str, picture: bytes | None = None, failed_before: bool = False
    ) -> Reply:
        """Requests that failed before do not try our patience, or they could bar the way for good."""
        reply = self._client.ask(model, prompt, picture)
        self.spend(tokens_of(prompt, reply))
        with self._lock:
            self._failures = 0 if reply.error is None else self._failures + (not failed_before)
            if self._failures >= FAILURES_IN_A_ROW and not self._stop.is_set():
                self._last_error = str(reply.error)
                self._stop.set()
        return reply

    def map(self, work: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
        """Runs `work`, which calls `ask`, on many jobs at once."""
        rest = iter(jobs)
        if not (first := list(islice(rest, 1))):
            return
        from onshell.runs.client import Client  # openai is slow to load, and a finished run asks nothing

        self._client = Client(self._endpoint, self._stop, self._progress.notify)
        with closing(self._client):
            yield from pump(chain(first, rest), work, self._concurrency, self._stop)
        if self._last_error:
            raise OnshellError(f"stopped after {FAILURES_IN_A_ROW} failures in a row: {self._last_error}")
