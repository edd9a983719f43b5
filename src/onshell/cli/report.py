"""`onshell report`: the summary and page of one run, or a comparison of several."""

import argparse
import json
import os
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from onshell.cli.options import location, writable
from onshell.cli.progress import ProgressDisplay
from onshell.cli.workers import add_worker_options, workers
from onshell.errors import OnshellError
from onshell.runs import Run, Sample
from onshell.runs.folder import HEADER
from onshell.runs.grading import regrade
from onshell.verdict import Verdict


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "runs", nargs="+", type=location, metavar="RUN", help="a run folder, or a folder of them"
    )
    parser.add_argument("--regrade", action="store_true", help="grade the saved replies again first")
    parser.add_argument(
        "-o",
        "--out",
        type=location,
        metavar="DIR",
        help="where a comparison of several runs goes (default: comparison)",
    )
    parser.add_argument("--json", action="store_true", help="print the figures as JSON instead of tables")
    add_worker_options(parser)


def run(args: argparse.Namespace) -> int:
    runs = _open(args.runs)
    if args.regrade:
        for saved in runs:
            writable(saved.path)
        runs = [_regraded(saved, args) for saved in runs]
    if len(runs) == 1 and not args.out:
        _report(runs[0], args)
    else:
        _compare(runs, args)
    return 0


def _report(saved: Run, args: argparse.Namespace) -> None:
    from onshell.cli.summary import print_summary, publish
    from onshell.report.summary import summarise
    from onshell.report.writing import write_report

    if read_only := not os.access(saved.path, os.W_OK):
        print(f"{saved.path} is read-only, so no page is written; for one, report a copy.", file=sys.stderr)
    if args.json:
        print(json.dumps(summarise(saved) if read_only else write_report(saved), indent=2))
    elif read_only:
        print_summary(saved, summarise(saved))
    else:
        publish(saved)


def _compare(runs: list[Run], args: argparse.Namespace) -> None:
    from onshell.cli.summary import print_tables
    from onshell.report.comparison_tables import comparison_tables
    from onshell.report.writing import LEADERBOARD, write_comparison, write_report

    for regraded in runs if args.regrade else ():
        write_report(regraded)
    folder = writable(args.out or Path("comparison"))
    comparison = write_comparison(runs, folder)
    if args.json:
        print(json.dumps(comparison, indent=2))
    else:
        print_tables(comparison_tables(comparison))
        print(f"\nLeaderboard: {folder / LEADERBOARD}, with Markdown and CSV beside it")


def _regraded(saved: Run, args: argparse.Namespace) -> Run:
    changed: Counter[bool] = Counter()

    def watch(sample: Sample, verdict: Verdict) -> None:
        changed[sample.verdict is not None and sample.verdict.metrics != verdict.metrics] += 1
        progress.advance()

    with ProgressDisplay("regrading") as progress:
        progress.begin(saved.planned)
        saved = regrade(saved, workers(args), watch)
    print(f"Regraded {saved.path}: {changed[True]:,} of {changed.total():,} scores changed.", file=sys.stderr)
    return saved


def _open(paths: Iterable[Path]) -> list[Run]:
    folders = {folder.resolve(): folder for path in paths for folder in _folders(path)}
    return [Run.open(folder) for folder in folders.values()]


def _folders(path: Path) -> list[Path]:
    if path.is_file() and path.with_name(HEADER).exists():
        raise OnshellError(f"{path} is a file, not a run folder; name its folder, {path.parent}")
    if path.is_file():
        raise OnshellError(
            f"{path} is a file, not a run folder; for a file of replies, use onshell eval BENCHMARK --replies"
        )
    if (path / HEADER).exists():
        return [path]
    return sorted(header.parent for header in path.glob(f"*/{HEADER}")) or [path]
