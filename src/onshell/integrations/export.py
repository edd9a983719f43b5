"""Rows as a Parquet file that the `datasets` library opens, pictures included."""

import json
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from onshell.files import replacing
from onshell.integrations.translation import Json

FORMAT_VERSION = 1
_ROWS_IN_GROUP = 256


def write_parquet(path: Path, rows: Iterable[Json]) -> None:
    """Holds a few rows in memory at a time, and leaves the old file or the whole new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    rest = iter(rows)
    with replacing(path) as file:
        group = list(islice(rest, _ROWS_IN_GROUP))
        with pq.ParquetWriter(file, _schema(group), compression="zstd") as writer:
            while group:
                writer.write_table(pa.Table.from_pylist(group, writer.schema))
                group = list(islice(rest, _ROWS_IN_GROUP))


def _schema(rows: list[Json]) -> pa.Schema:
    features = {"images": [{"_type": "Image"}]} if "images" in rows[0] else {}
    metadata = {"huggingface": {"info": {"features": features}}, "onshell": {"format": FORMAT_VERSION}}
    return pa.Table.from_pylist(rows, metadata={k: json.dumps(v) for k, v in metadata.items()}).schema
