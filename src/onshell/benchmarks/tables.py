"""The one reader of JSON, JSON Lines, CSV and Parquet files."""

import csv
import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

from onshell.errors import OnshellError

Names = Sequence[str]
"""The names that one column may go by, in order of preference."""

SUFFIXES = (".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".parquet")

_LINES_ABOVE_HEADER = 20
_LONGEST_CELL = 2**31 - 1
# What JSON makes of \frac, \beta, \theta or \rho where the backslash was not doubled.
_LOST_BACKSLASH = re.compile(r"[\b\f](?=[a-z])|\t(?=heta|imes|ext|frac|ilde|an[^a-z]|au)|\r(?=ho|ight)")
_DECIMAL_COMMA = re.compile(r"[-+−]?\d+,\d+([eE][-+]?\d+)?")
_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}([,. \xa0\u202f]\d{3})+")


@dataclass(frozen=True)
class Row:
    """One record, under lower-case column names. `place` names it in messages."""

    place: str
    values: dict[str, object]
    decimal_comma: bool = False
    """Spreadsheets that save with semicolons write 9.81 as 9,81."""

    def has(self, *names: str) -> bool:
        return any(name in self.values for name in names)

    def optional(self, *names: str) -> str | None:
        """The text in the first of these columns that is there and not null."""
        for name in names:
            value = self.values.get(name)
            if isinstance(value, list | dict | bytes):
                raise OnshellError(f"{self.place}: {name!r} holds a {type(value).__name__}, not text")
            if value is not None and value == value:  # NaN is how data frames write null
                return str(value).encode(errors="replace").decode()  # JSON can hold half an emoji
        return None

    def text(self, *names: str) -> str:
        return (self.optional(*names) or "").strip()

    def formula(self, *names: str) -> str:
        """Text that is meant as LaTeX."""
        if lost := _LOST_BACKSLASH.search(self.optional(*names) or ""):
            escape = json.dumps(lost[0]).strip('"')
            raise OnshellError(
                f"{self.place}: the control character {escape} stands where a LaTeX command should; "
                "in JSON, double each backslash"
            )
        text = self.text(*names)
        if not (self.decimal_comma and _DECIMAL_COMMA.fullmatch(text)):
            return text
        decimal = text.replace(",", ".")
        if _THOUSANDS.fullmatch(text):
            raise OnshellError(f"{self.place}: {text} may be {decimal} or {text.replace(',', '')}; write one")
        return decimal

    def count(self, *names: str) -> int | None:
        """None for a cell that holds no whole number."""
        text = self.text(*names)
        try:
            return int(float(re.sub(r"\D", "", text) if _THOUSANDS.fullmatch(text) else text))
        except (ValueError, OverflowError):
            return None

    def id(self, *names: str) -> str:
        """Data frames turn the id 12 into 12.0."""
        return re.sub(r"^(\d+)\.0$", r"\1", self.text(*names))


def read_rows(path: str | os.PathLike[str], *needed: Names) -> Iterator[Row]:
    """The rows that are not blank. Each has one of the names of every column in `needed`."""
    file = Path(os.path.expanduser(path))
    if not file.exists():
        raise OnshellError(f"there is no file {file}")
    if file.is_dir():
        raise OnshellError(f"{file} is a folder, not a file")
    empty = True
    for row in _rows(file, needed):
        if all(value is None or str(value).strip() == "" for value in row.values.values()):
            continue
        for names in needed:
            if not row.has(*names):
                raise OnshellError(f"{row.place}: no column {_either(names)} among {list(row.values)}")
        empty = False
        yield row
    if empty:
        raise OnshellError(f"{file} has no rows")


def _named(record: dict[str, object]) -> dict[str, object]:
    return {_column(name): value for name, value in record.items()}


def _rows(file: Path, needed: Sequence[Names]) -> Iterator[Row]:
    suffix = file.suffix.lower()
    if suffix == ".parquet":
        yield from _parquet(file)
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
        yield Row(f"{file}, {place}", _named(record))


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
        header = [_column(name) for name in next(reader)]
        if twice := [name for name in header if name and header.count(name) > 1]:
            raise OnshellError(f"{file} has two columns called {twice[0]!r}")
        line += 1
        for cells in reader:
            if "".join(cells[len(header) :]).strip():
                raise OnshellError(
                    f"{file}, line {line}: {len(cells)} cells under {len(header)} columns; "
                    f"put quotes around text that holds {delimiter!r}"
                )
            if [_column(cell[:80]) for cell in cells] != header:  # joined files repeat the header
                yield Row(f"{file}, line {line}", dict(zip(header, cells, strict=False)), delimiter == ";")
            line = above + reader.line_num + 1
    except csv.Error as error:
        raise OnshellError(f"{file}, line {line}: a quote is out of place or unclosed ({error})") from None


def _find_header(file: Path, lines: list[str], needed: Sequence[Names]) -> tuple[int, str]:
    """The first line that names the needed columns, and the delimiter under which it does."""
    for number, line in enumerate(lines):
        splits = {d: [_column(name.strip(' \n"')) for name in line.split(d)] for d in ",;\t|"}
        delimiter = max(splits, key=lambda d: len(splits[d]))
        if line.strip() and all(set(names) & set(splits[delimiter]) for names in needed):
            return number, delimiter
    wanted = " and a column ".join(map(_either, needed))
    raise OnshellError(f"{file} needs a header with a column {wanted}; it begins {lines[0].strip()[:80]!r}")


def _parquet(file: Path) -> Iterator[Row]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        with pa.OSFile(os.fsencode(file)) as source, pq.ParquetFile(source) as table:
            rows = chain.from_iterable(batch.to_pylist() for batch in table.iter_batches(batch_size=256))
            for number, row in enumerate(rows, 1):
                yield Row(f"{file}, row {number}", _named(row))
    except (pa.ArrowException, OSError) as error:
        raise OnshellError(f"{file} cannot be read as Parquet: {error}") from None


@lru_cache(maxsize=256)
def _column(name: str) -> str:
    return "_".join(name.lower().replace("-", " ").split())


def _either(names: Names) -> str:
    return " or ".join(map(repr, names))
