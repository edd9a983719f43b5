"""JSON Lines files that are only appended to, and outlive a kill or a full disk."""

import json
import os
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from onshell.errors import OnshellError
from onshell.files import replacing
from onshell.runs.records import Json


def scan(path: Path) -> Iterator[tuple[int, Json]]:
    """Each record with its offset. A torn line is no record, so what it held counts as missing."""
    if not path.exists():
        return
    with path.open("rb") as lines:
        offset = 0
        for line in lines:
            if (record := _parse(line)) is not None:
                yield offset, record
            offset += len(line)


def record_at(file: BinaryIO, offset: int) -> Json:
    file.seek(offset)
    record: Json = json.loads(file.readline())
    return record


def rewrite(path: Path, records: Iterable[Json]) -> None:
    write_whole(path, map(_line, records))


def write_whole(path: Path, parts: Iterable[bytes]) -> None:
    try:
        with replacing(path) as file:
            file.writelines(parts)
    except OSError as error:
        raise _cannot_write(path, error) from None


def _cannot_write(path: Path, error: OSError) -> OnshellError:
    return OnshellError(f"cannot write {path}: {error.strerror}; the same command goes on from here")


def _line(record: Json) -> bytes:
    return json.dumps(record).encode() + b"\n"


def _parse(line: bytes) -> Json | None:
    try:
        record = json.loads(line)
    except ValueError:
        return None
    return record if isinstance(record, dict) else None


class Journal:
    """Appends whole records from any thread. Each is with the system by the time `append` returns."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.Lock()
        _mend_last_line(path)
        self._file = path.open("ab", buffering=0)
        self._end = self._file.seek(0, os.SEEK_END)

    def append(self, record: Json) -> int:
        """Returns the record's offset."""
        line = _line(record)
        with self._lock:
            start = self._end
            try:
                written = 0
                while written < len(line):
                    written += self._file.write(line[written:])
            except OSError as error:
                self._file.truncate(start)
                raise _cannot_write(self._path, error) from None
            self._end += len(line)
        return start

    def close(self) -> None:
        with self._lock, self._file:
            os.fsync(self._file.fileno())


def _mend_last_line(path: Path) -> None:
    with path.open("a+b") as file:
        end = file.tell()
        file.seek(max(end - 1, 0))
        if file.read(1) in (b"", b"\n"):
            return
        file.seek(0)
        last = deque(file, maxlen=1)[0]
        if _parse(last) is None:
            file.truncate(end - len(last))
        else:
            file.write(b"\n")
