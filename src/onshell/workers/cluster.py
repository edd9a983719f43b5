"""Jobs on a Ray cluster that is already running. Its nodes need onshell, and no shared disk."""

import logging
import socket
import time
from functools import partial
from typing import Any

import onshell
from onshell.errors import OnshellError
from onshell.extras import require
from onshell.workers.backend import ATTEMPTS, Job

_SECONDS_TO_CONNECT = 10
_SECONDS_BETWEEN_COUNTS = 5


class Cluster:
    def __init__(self, address: str) -> None:
        require("ray", "ray")
        if address != "auto":
            _check_address(address)
        import ray

        self._ray = ray
        try:
            _join(ray, address)
        except (ConnectionError, RuntimeError) as error:
            raise OnshellError(f"cannot join the Ray cluster at {address}: {error}") from None
        self._remote = ray.remote(max_retries=ATTEMPTS - 1)(_run)
        self._size, self._counted = 1, -float("inf")

    def size(self) -> int:
        """Nodes come and go."""
        if time.monotonic() - self._counted > _SECONDS_BETWEEN_COUNTS:
            self._size = max(int(self._ray.cluster_resources().get("CPU", 0)), 1)
            self._counted = time.monotonic()
        return self._size

    def submit(self, job: Job) -> Job:
        return partial(self._result, self._remote.remote(job, onshell.__version__))

    def close(self) -> None:
        self._ray.shutdown()

    def _result(self, reference: object) -> list[Any]:
        try:
            result: list[Any] = self._ray.get(reference)
        except self._ray.exceptions.RayError as error:
            cause = getattr(error, "cause", error)
            if isinstance(cause, OnshellError):
                raise cause from None
            last = str(cause).strip().rpartition("\n")[2]
            raise OnshellError(f"a job failed on the Ray cluster: {last}") from error
        return result


def _join(ray: Any, address: str) -> None:
    """For a ray:// address the head starts a server, which now and then fails to come up."""
    join = partial(ray.init, address, log_to_driver=False, logging_level=logging.ERROR)
    for _ in range(ATTEMPTS - 1):
        try:
            join()
        except ConnectionAbortedError:
            ray.shutdown()
        else:
            return
    join()


def _check_address(address: str) -> None:
    """Ray would try a dead address for minutes, and take some words for a wish to start a cluster."""
    host, _, port = address.removeprefix("ray://").rpartition(":")
    if not (host and port.isdecimal() and int(port) < 2**16):
        raise OnshellError(f"a Ray address is auto, HOST:PORT or ray://HOST:PORT, not {address!r}")
    try:
        socket.create_connection((host.strip("[]"), int(port)), _SECONDS_TO_CONNECT).close()
    except (OSError, UnicodeError) as error:
        raise OnshellError(f"no Ray cluster answers at {address}: {error}") from None


def _run(job: Job, version: str) -> list[Any]:
    if version != onshell.__version__:
        raise OnshellError(f"a Ray node has onshell {onshell.__version__}, and this machine has {version}")
    return job()
