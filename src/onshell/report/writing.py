"""The files that a report writes."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from onshell.report.browser import BrowserData
from onshell.report.comparison import compare
from onshell.report.comparison_tables import comparison_tables
from onshell.report.exports import leaderboard_csv, markdown, pairs_csv
from onshell.report.pages import comparison_page, run_page
from onshell.report.summary import summarise
from onshell.runs import Run
from onshell.runs.journal import write_whole
from onshell.runs.records import Json

SUMMARY = "summary.json"
PAGE = "report.html"
LEADERBOARD = "leaderboard.html"


def write_report(run: Run) -> Json:
    """Writes summary.json and report.html into the run's folder, and returns the summary."""
    with TemporaryFile(dir=run.path) as index, TemporaryFile(dir=run.path) as bodies:
        summary = summarise(run, BrowserData(run, index, bodies))
        _write(run.path / SUMMARY, [json.dumps(summary, indent=2), "\n"])
        _write(run.path / PAGE, run_page(summary, _pieces(index), _pieces(bodies)))
    return summary


def write_comparison(runs: Sequence[Run], folder: Path) -> Json:
    """Writes the leaderboard as page, Markdown and CSV into `folder`, and returns the comparison."""
    comparison = compare(runs)
    folder.mkdir(parents=True, exist_ok=True)
    _write(folder / LEADERBOARD, comparison_page(comparison))
    _write(folder / "leaderboard.md", [markdown(comparison_tables(comparison))])
    _write(folder / "leaderboard.csv", [leaderboard_csv(comparison)])
    _write(folder / "pairs.csv", [pairs_csv(comparison)])
    return comparison


def _pieces(file: IO[bytes]) -> Iterator[str]:
    file.seek(0)
    return (piece.decode("ascii") for piece in iter(partial(file.read, 1 << 18), b""))


def _write(path: Path, pieces: Iterable[str]) -> None:
    write_whole(path, (piece.encode(errors="backslashreplace") for piece in pieces))
