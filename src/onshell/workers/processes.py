"""Jobs on processes of this machine."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing.process import BaseProcess
from typing import Any, cast

from onshell.errors import OnshellError
from onshell.workers.backend import ATTEMPTS, Job


class Processes:
    def __init__(self, count: int) -> None:
        self._count = min(count, 61) if os.name == "nt" else count  # Windows can wait on no more
        self._running: dict[Job, Future[list[Any]]] = {}
        self._pool = self._new_pool()

    def size(self) -> int:
        return self._count

    def submit(self, job: Job) -> Job:
        try:
            self._running[job] = self._pool.submit(job)
        except BrokenExecutor as error:
            self._running[job] = Future()
            self._running[job].set_exception(error)
        return partial(self._result, job)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _result(self, job: Job) -> list[Any]:
        for attempt in range(ATTEMPTS):
            if attempt:
                self._start_again()
            with suppress(BrokenExecutor):
                self._running[job].result()
                return self._running.pop(job).result()
        raise OnshellError(f"a worker died {ATTEMPTS} times running; if memory is short, use fewer --workers")

    def _start_again(self) -> None:
        """One death breaks the whole pool."""
        self.close()
        self._pool = self._new_pool()
        for job in self._running:
            self.submit(job)

    def _new_pool(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(self._count, multiprocessing.get_context("spawn"), _become_worker)


def _become_worker() -> None:
    """It keeps to one core, leaves Ctrl-C to its parent, and does not outlive it."""
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    cast(BaseProcess, multiprocessing.parent_process()).join()
    os._exit(1)
