"""Writing a split. Its shards gather in a hidden folder, and come into view when all are there."""

import json
import os
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Protocol

import pyarrow as pa
import pyarrow.parquet as pq

from onshell import __version__
from onshell.benchmarks.feynmanbench.dataset.card import CARD, read_card, with_splits
from onshell.benchmarks.feynmanbench.dataset.rows import Row, make_row, request
from onshell.benchmarks.feynmanbench.dataset.shards import DATA, ROWS_IN_GROUP, UNFINISHED, Plan, plans
from onshell.benchmarks.feynmanbench.tasks import Tasks
from onshell.errors import OnshellError
from onshell.files import locked, replacing
from onshell.workers import Workers

_TEXT, _NUMBER = pa.string(), pa.int32()
_COLUMNS = {
    "id": _TEXT,
    "image": pa.struct({"bytes": pa.binary(), "path": _TEXT}),
    **dict.fromkeys(("prompt", "reference", "sector", "topology", "process", "skeleton", "theory"), _TEXT),
    "loops": _NUMBER,
    "vertex_count": _NUMBER,
    "legs": pa.list_(
        pa.struct({"momentum": _TEXT, "particle": _TEXT, "incoming": pa.bool_(), "vertex": _TEXT})
    ),
    "vertices": pa.list_(pa.struct({"name": _TEXT, "fields": pa.list_(_TEXT)})),
    "propagators": pa.list_(pa.struct(dict.fromkeys(("start", "end", "particle", "momentum"), _TEXT))),
    "canonical_topology": _TEXT,
    "symmetry_factor": _NUMBER,
    "loop_sign": _NUMBER,
    "amplitude": _TEXT,
}
# Without this the `datasets` library gives a picture as a dictionary.
_FEATURES = {b"huggingface": json.dumps({"info": {"features": {"image": {"_type": "Image"}}}})}


class Progress(Protocol):
    def begin(self, total: int) -> None: ...
    def advance(self) -> None: ...


def write_split(folder: Path, tasks: Tasks, shard_size: int, workers: Workers, progress: Progress) -> int:
    """Writes the shards that the folder lacks, and gives the number of tasks in those."""
    plan = Plan(replace(tasks.options, limit=len(tasks)), len(tasks), shard_size, __version__)
    data, unfinished = folder / DATA, folder / UNFINISHED / plan.options.split
    read_card(folder)  # so that a stranger's folder is refused before any work
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder):
        found = (plans(data) | plans(unfinished)).get(plan.options.split, plan)
        _refuse_other_settings(folder, found, plan)
        missing = {
            path: shard
            for path, shard in zip(plan.paths(unfinished), plan.shards, strict=True)
            if not path.exists() and not (data / path.name).exists()
        }
        if missing and found.onshell_version != plan.onshell_version:
            raise OnshellError(
                f"{folder} was begun with onshell {found.onshell_version}, whose tasks may differ; "
                "finish it with that version, or choose another --out"
            )
        progress.begin(count := sum(map(len, missing.values())))
        if missing:
            unfinished.mkdir(parents=True, exist_ok=True)
            requests = (request(tasks, index) for shard in missing.values() for index in shard)
            with closing(workers.map(partial(make_row, plan.options), requests)) as rows:
                for path, shard in missing.items():
                    _write_shard(path, plan, _counted(islice(rows, len(shard)), progress))
        if unfinished.exists():
            _publish(unfinished, data)
        _write_card(folder)
    return count


def _refuse_other_settings(folder: Path, there: Plan, here: Plan) -> None:
    changes = [
        f"{name} is {there.settings[name] or 'not set'} there and {value or 'not set'} here"
        for name, value in here.settings.items()
        if there.settings[name] != value
    ]
    if changes:
        raise OnshellError(
            f"{folder} holds another split {here.options.split}: {'; '.join(changes)}. Choose another --out"
        )


def _counted(rows: Iterator[Row], progress: Progress) -> Iterator[Row]:
    for row in rows:
        progress.advance()
        yield row


def _write_shard(path: Path, plan: Plan, rows: Iterator[Row]) -> None:
    schema = pa.schema(_COLUMNS, metadata=_FEATURES | plan.metadata())
    with replacing(path) as file:
        with pq.ParquetWriter(
            file, schema, compression="zstd", write_statistics=False, write_page_checksum=True
        ) as writer:
            while group := list(islice(rows, ROWS_IN_GROUP)):
                writer.write_table(pa.Table.from_pylist(group, schema))
        file.flush()
        os.fsync(file.fileno())  # a shard with its name is trusted, even after a power cut


def _publish(unfinished: Path, data: Path) -> None:
    """A first split appears in one step. A later one counts only once the card names it."""
    for left_by_a_kill in unfinished.glob(".*"):
        left_by_a_kill.unlink()
    if data.exists():
        for path in unfinished.iterdir():
            path.replace(data / path.name)
        unfinished.rmdir()
    else:
        unfinished.rename(data)
    if not any(unfinished.parent.iterdir()):
        unfinished.parent.rmdir()


def _write_card(folder: Path) -> None:
    data = folder / DATA
    whole = [plan for plan in plans(data).values() if all(shard.exists() for shard in plan.paths(data))]
    text = with_splits(read_card(folder), whole)
    with replacing(folder / CARD) as file:
        file.write(text.encode(errors="surrogateescape"))
