"""What a place that runs jobs must offer."""

from collections.abc import Callable
from typing import Any, Protocol

Job = Callable[[], list[Any]]

ATTEMPTS = 4
"""A job is given up when its worker has died so many times."""


class Backend(Protocol):
    def size(self) -> int:
        """How many jobs can run at once."""

    def submit(self, job: Job) -> Job:
        """Starts a job. What comes back waits for its result."""

    def close(self) -> None:
        """Drops the jobs that are left."""
