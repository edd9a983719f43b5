"""The one reader of JSON, JSON Lines, CSV and Parquet files."""

import csv
import json
import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

from onshell.benchmarks.row import Row, column_name, either, named
from onshell.errors import OnshellError

Names = Sequence[str]
"""The names that one column may go by, in order of preference."""

SUFFIXES = (".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".parquet")

_LINES_ABOVE_HEADER = 20
_LONGEST_CELL = 2**31 - 1


def read_rows(path: str | os.PathLike[str], *needed: Names) -> Iterator[Row]:
    """The rows that are not blank. Each has one of the names of every column in `needed`."""
    file = Path(os.path.expanduser(path))
    if not file.exists():
        raise OnshellError(f"there is no file {file}")
    empty = True
    for row in _rows(file, needed):
        if row.is_blank:
            continue
        for names in needed:
            row.need(*names)
        empty = False
        yield row
    if empty:
        raise OnshellError(f"{file} has no rows")


def _rows(file: Path, needed: Sequence[Names]) -> Iterator[Row]:
    suffix = file.suffix.lower()
    if suffix == ".parquet" or file.is_dir():
        from onshell.benchmarks.parquet import parquet_rows, shards

        for shard in shards(file) if file.is_dir() else [file]:
            yield from parquet_rows(shard)
        return
    if suffix not in SUFFIXES:
        raise OnshellError(f"{file} is not a .json, .jsonl, .csv, .tsv or .parquet file")
    try:
        with file.open(encoding="utf-8-sig") as text:
            yield from _csv(file, text, needed) if suffix.endswith("sv") else _json(file, text)
    except UnicodeDecodeError:
        raise OnshellError(f"{file} is not UTF-8 text; save it as UTF-8") from None


def _json(file: Path, text: TextIO) -> Iterator[Row]:
    """An array of objects, or an object a line, whichever the file's name says."""
    first = next((line.strip() for line in text if line.strip()), "")
    text.seek(0)
    records: Iterable[tuple[str, object]]
    if first.startswith("[") or first == "{":
        whole = _decoded(file, text.read(), 1)
        records = (
            (f"row {n}", row) for n, row in enumerate(whole if isinstance(whole, list) else [whole], 1)
        )
    else:
        records = ((f"line {n}", _decoded(file, line, n)) for n, line in enumerate(text, 1) if line.strip())
    for place, record in records:
        if not isinstance(record, dict):
            raise OnshellError(f"{file}, {place}: expected an object with named fields")
        if record and all(isinstance(value, dict) and "0" in value for value in record.values()):
            raise OnshellError(f"{file} holds columns, not rows; in pandas, save it with orient='records'")
        yield Row(f"{file}, {place}", named(record, record.values()))


def _decoded(file: Path, text: str, line: int) -> object:
    try:
        # A decimal stays as written, since its figures count.
        return json.loads(text.rstrip(), parse_float=str)
    except json.JSONDecodeError as error:
        place = f"line {line + error.lineno - 1}, column {error.colno}"
        raise OnshellError(f"{file}, {place}: not valid JSON ({error.msg})") from None
    except (RecursionError, ValueError):
        raise OnshellError(f"{file}, line {line}: JSON too deep, or a number too long, to read") from None


def _csv(file: Path, text: TextIO, needed: Sequence[Names]) -> Iterator[Row]:
    csv.field_size_limit(_LONGEST_CELL)
    top = list(islice(text, _LINES_ABOVE_HEADER))
    if not "".join(top).strip():
        return
    above, delimiter = _find_header(file, top, needed)
    reader = csv.reader(chain(top[above:], text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = above + 1
    try:
        header = [column_name(name) for name in next(reader)]
        line += 1
        for cells in reader:
            if "".join(cells[len(header) :]).strip():
                raise OnshellError(
                    f"{file}, line {line}: {len(cells)} cells under {len(header)} columns; "
                    f"put quotes around text that holds {delimiter!r}"
                )
            if [column_name(cell[:80]) for cell in cells] != header:  # joined files repeat the header
                yield Row(f"{file}, line {line}", named(header, cells), delimiter == ";")
            line = above + reader.line_num + 1
    except csv.Error as error:
        raise OnshellError(f"{file}, line {line}: a quote is out of place or unclosed ({error})") from None


def _find_header(file: Path, lines: list[str], needed: Sequence[Names]) -> tuple[int, str]:
    """The first line that names the needed columns, and the delimiter under which it does."""
    for number, line in enumerate(lines):
        splits = {d: [column_name(name.strip(' \n"')) for name in line.split(d)] for d in ",;\t|"}
        delimiter = max(splits, key=lambda d: len(splits[d]))
        if line.strip() and all(set(names) & set(splits[delimiter]) for names in needed):
            return number, delimiter
    wanted = " and a column ".join(map(either, needed))
    raise OnshellError(f"{file} needs a header with a column {wanted}; it begins {lines[0].strip()[:80]!r}")
