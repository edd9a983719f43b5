"""A comparison as Markdown and CSV, in which a model's name stays text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from onshell.report.table import Table, printable
from onshell.report.terms import COUNTS, METRICS
from onshell.runs.records import Json

# All that can begin markup, an entity, maths or an automatic link.
_MARKUP = re.compile(r"[\\`*_\[\]<>|&~$@#]|:(?=\S)|(?<=www)\.", re.IGNORECASE)


def markdown(tables: Iterable[Table]) -> str:
    return "\n".join(line for table in tables for line in _markdown_lines(table))


def _markdown_lines(table: Table) -> Iterator[str]:
    yield f"## {table.title}\n"
    yield _line(table.columns)
    yield _line("---" if place <= table.words else "--:" for place in range(len(table.columns)))
    for row in table.rows:
        yield _line(
            _escaped(cell) if isinstance(cell, str) else str(cell) for cell in (row.label, *row.cells)
        )
    yield f"\n{table.note}\n" if table.note else ""


def _line(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text))


def leaderboard_csv(comparison: Json) -> str:
    """One row for each run, in the units of summary.json."""
    rows = [
        {"benchmark": board["benchmark"], "rank": rank, "model": run["name"], "folder": run["folder"]}
        | {"tasks": run["tasks"]}
        | {f"{name}{suffix}": found[end] for name, found in run["metrics"].items() for end, suffix in _ENDS}
        | run["counts"]
        for board in comparison["leaderboards"]
        for rank, run in enumerate(board["runs"], 1)
    ]
    present = [name for name in METRICS if any(name in row for row in rows)]
    metrics = [f"{name}{suffix}" for name in present for _, suffix in _ENDS]
    return _csv(["benchmark", "rank", "model", "folder", "tasks", *metrics, "graded", *COUNTS], rows)


_ENDS = (("mean", ""), ("low", "_low"), ("high", "_high"))


def pairs_csv(comparison: Json) -> str:
    """One row for each pair of runs and metric: the first minus the second."""
    pairs = [pair for board in comparison["leaderboards"] for pair in board["pairs"]]
    ranked = {frozenset((pair["first"], pair["second"])) for pair in pairs}
    pairs += [pair for pair in comparison["views"] if {pair["first"], pair["second"]} not in ranked]
    rows = [pair | {"metric": name} | lead for pair in pairs for name, lead in pair["differences"].items()]
    return _csv(["first", "second", "tasks", "metric", "mean", "low", "high", "confidence"], rows)


def _csv(columns: Sequence[str], rows: Iterable[Json]) -> str:
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(columns)
    writer.writerows([_no_formula(row.get(column)) for column in columns] for row in rows)
    return file.getvalue()


def _no_formula(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
