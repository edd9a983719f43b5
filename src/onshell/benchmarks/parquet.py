"""The cells of a Parquet file, or of a folder of shards, as a text file would have them."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from onshell.benchmarks.row import Row, Unusable, named
from onshell.errors import OnshellError


def shards(folder: Path) -> list[Path]:
    """Files whose names agree up to their first digit, in the order of their numbers."""
    files = sorted(folder.glob("[!._]*.parquet"), key=lambda file: (len(file.name), file.name))
    if not files:
        raise OnshellError(f"{folder} is a folder, not a file, and has no .parquet shards directly in it")
    tables = {re.split(r"\d", file.name)[0]: file.name for file in files}
    if len(tables) > 1:
        first, second, *_ = tables.values()
        raise OnshellError(f"{folder} holds different tables, such as {first} and {second}; name one file")
    return files


def parquet_rows(file: Path) -> Iterator[Row]:
    try:
        with pa.OSFile(os.fsencode(file)) as source, pq.ParquetFile(source) as table:
            names, index = table.schema_arrow.names, _index(table)
            batches = table.iter_batches(batch_size=256)
            rows = chain.from_iterable(zip(*map(_cells, batch.columns), strict=True) for batch in batches)
            for number, cells in enumerate(rows):
                places = named(index, (values[number] for values in index.values()))
                yield Row(f"{file}, row {number + 1}", places | named(names, cells))
    except (pa.ArrowException, OSError, UnicodeDecodeError) as error:
        raise OnshellError(f"{file} cannot be read as Parquet: {error}") from None


def _index(table: pq.ParquetFile) -> dict[str, range]:
    """After set_index("id"), pandas saves evenly spaced ids in the metadata alone."""
    for index in (table.schema_arrow.pandas_metadata or {}).get("index_columns", ()):
        if isinstance(index, dict) and isinstance(index["name"], str):
            values = range(index["start"], index["stop"], index["step"])
            if len(values) == table.metadata.num_rows:
                return {index["name"]: values}
    return {}


def _cells(column: pa.Array) -> list[object]:
    """A reference's figures count, so a number gets none from its type: 9.81 is not 9.8100004, nor 2 2.0."""
    kind = column.type
    if pa.types.is_dictionary(kind):
        return _cells(column.dictionary_decode())
    if pa.types.is_floating(kind):
        numbers = column.to_numpy(zero_copy_only=False)
        return [None if np.isnan(x) else str(float(str(x))).removesuffix(".0") for x in numbers]
    if pa.types.is_decimal(kind):
        return [
            None if x is None else re.sub(r"\.0*$|(\.\d*?)0+$", r"\1", f"{x:f}") for x in column.to_pylist()
        ]
    if pa.types.is_binary(kind) or pa.types.is_large_binary(kind):
        with suppress(pa.ArrowInvalid):
            return _cells(column.cast(pa.large_string()))
    elif not (pa.types.is_nested(kind) or pa.types.is_temporal(kind)):
        return list(column.to_pylist())
    other = Unusable(f"holds {kind}, not text")
    return [other if valid else None for valid in column.is_valid().to_pylist()]
