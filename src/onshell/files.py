"""Writing files so that a stop or a second process does no harm."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from onshell.errors import OnshellError


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system frees the lock however its process ends."""
    from filelock import FileLock, Timeout

    try:
        lock = FileLock(folder / ".lock").acquire(timeout=0)
    except Timeout:
        raise OnshellError(f"another process is using {folder}; wait for it, or stop it") from None
    with lock:
        yield


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write, which leaves the old one or the whole new one, never a part of either."""
    partial = path.with_name(f".{path.name}.partial")
    try:
        with partial.open("wb") as file:
            yield file
        partial.replace(path)
    except OSError as error:
        if error.filename == str(partial):
            raise OSError(error.errno, error.strerror, str(path)) from None
        raise
    finally:
        partial.unlink(missing_ok=True)
