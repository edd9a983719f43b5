"""The files of a data set. Each shard says what it is part of, so a folder needs no index."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from onshell.benchmarks.feynmanbench.options import SPLITS, Options
from onshell.errors import OnshellError

FORMAT_VERSION = 1
DATA = "data"
UNFINISHED = ".unfinished"
ROWS_IN_GROUP = 50
"""Reading one task reads so many rows. It is part of the format."""

_KEY = b"onshell.feynmanbench"


@dataclass(frozen=True)
class Plan:
    """One split of a data set, and how it is cut into shards."""

    options: Options
    size: int
    shard_size: int
    onshell_version: str

    @property
    def shards(self) -> list[range]:
        """The tasks of each shard."""
        tasks = range(self.size)
        return [tasks[start : start + self.shard_size] for start in tasks[:: self.shard_size]]

    @property
    def settings(self) -> dict[str, str]:
        """The options of `onshell generate` that give it. A filter that is not set is empty."""
        options = self.options
        return {
            "--split": options.split,
            "--seed": str(options.seed),
            "-n": str(self.size),
            "--view": options.view,
            "--layout": str(options.layout),
            **{f"--{name}": value for name, value in options.filters.items()},
            "--order": options.order,
            "--shard-size": str(self.shard_size),
        }

    def paths(self, folder: Path) -> list[Path]:
        count = len(self.shards)
        return [folder / f"{self.options.split}-{n:05}-of-{count:05}.parquet" for n in range(count)]

    def metadata(self) -> dict[bytes, str]:
        return {_KEY: json.dumps({"format_version": FORMAT_VERSION, **asdict(self)})}


def plans(folder: Path) -> dict[str, Plan]:
    """By their split, those that have a shard directly in this folder."""
    firsts = {split: min(folder.glob(f"{split}-*-of-*.parquet"), default=None) for split in SPLITS}
    return {split: _read_plan(path) for split, path in firsts.items() if path}


def _read_plan(path: Path) -> Plan:
    with _opened(path) as shard:
        text = (shard.schema_arrow.metadata or {}).get(_KEY)
    if text is None:
        raise OnshellError(f"{path} was not written by onshell generate")
    found = json.loads(text)
    if (version := found.pop("format_version")) > FORMAT_VERSION:
        raise OnshellError(
            f"{path} has format version {version}, and this onshell reads up to {FORMAT_VERSION}; upgrade it"
        )
    options: dict[str, Any] = {
        name: tuple(v) if isinstance(v, list) else v for name, v in found.pop("options").items()
    }
    return Plan(Options(**options), **found)


def read(path: Path, columns: Sequence[str], group: int | None = None) -> list[dict[str, Any]]:
    """The rows of a shard, or of one of its row groups."""
    with _opened(path) as shard:
        groups = range(shard.num_row_groups) if group is None else [group]
        rows: list[dict[str, Any]] = shard.read_row_groups(groups, columns, use_threads=False).to_pylist()
    return rows


@contextmanager
def _opened(path: Path) -> Iterator[pq.ParquetFile]:
    try:
        # Arrow would take the name for UTF-8, whatever the locale.
        with (
            pa.OSFile(os.fsencode(path)) as file,
            pq.ParquetFile(file, page_checksum_verification=True) as shard,
        ):
            yield shard
    except (pa.ArrowException, OSError) as error:
        raise OnshellError(f"{path} cannot be read as Parquet: {error}") from None
