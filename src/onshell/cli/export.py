"""`onshell export`: a benchmark's tasks as a Parquet file for a trainer."""

import argparse
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from onshell.benchmarks import BENCHMARKS
from onshell.benchmarks.tables import SUFFIXES
from onshell.cli.options import add_task_options, location, task_options, writable
from onshell.cli.progress import ProgressDisplay
from onshell.cli.workers import add_worker_options, workers
from onshell.errors import OnshellError
from onshell.integrations.rows import ROWS, row_at
from onshell.integrations.selection import TRAIN_SIZE, select_bounded
from onshell.integrations.translation import Json
from onshell.workers import Workers


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("benchmark", choices=BENCHMARKS, type=str.lower)
    parser.add_argument("--format", required=True, choices=ROWS, help="sft has a right reply to each task")
    parser.add_argument(
        "-o",
        "--out",
        type=location,
        metavar="PATH",
        help="a .parquet file, or a folder for SPLIT.parquet (default: the folder BENCHMARK-FORMAT)",
    )
    add_train_share(parser)
    add_task_options(parser)
    add_worker_options(parser)
    parser.epilog = f"Of FeynmanBench's train split it writes {TRAIN_SIZE:,} tasks, unless -n says otherwise."


def add_train_share(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--train-share", type=float, metavar="SHARE", help="move this share of PHYBench from test to train"
    )


def run(args: argparse.Namespace) -> int:
    from onshell.integrations.export import write_parquet

    tasks = select_bounded(args.benchmark, train_share=args.train_share, **task_options(args))
    path = _file(args.out or Path(f"{args.benchmark}-{args.format}"), args.split or "test")
    if args.data and path.resolve() == args.data.resolve():
        raise OnshellError(f"{path} is the file that --data names; choose another --out")
    # Tasks that are read from a file cost less to write than to send to a worker.
    makers = workers(args) if args.benchmark == "feynmanbench" and not args.data else Workers(1)
    rows = makers.map(partial(row_at, args.format, args.benchmark, tasks), range(len(tasks)))
    with ProgressDisplay(args.benchmark) as progress, closing(rows):
        progress.begin(len(tasks))
        write_parquet(path, _counted(rows, progress))
    print(f"Wrote {len(tasks):,} {'task' if len(tasks) == 1 else 'tasks'} to {path}")
    return 0


def _file(out: Path, split: str) -> Path:
    if out.suffix != ".parquet" and out.suffix in SUFFIXES:
        raise OnshellError(f"export writes Parquet, not {out.suffix}; name a .parquet file or a folder")
    path = out if out.suffix == ".parquet" else out / f"{split}.parquet"
    writable(path.parent)
    return path


def _counted(rows: Iterator[Json], progress: ProgressDisplay) -> Iterator[Json]:
    for row in rows:
        progress.advance()
        yield row
