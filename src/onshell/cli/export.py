"""`onshell export`: a benchmark's tasks as a Parquet file for a trainer."""

import argparse
from pathlib import Path

from onshell.benchmarks import BENCHMARKS
from onshell.cli.options import add_task_options, task_options
from onshell.integrations.rows import ROWS
from onshell.integrations.selection import TRAIN_SIZE, select_bounded


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("benchmark", choices=BENCHMARKS)
    parser.add_argument("--format", required=True, choices=ROWS, help="sft has a right reply to each task")
    parser.add_argument(
        "--out",
        type=Path,
        metavar="PATH",
        help="a .parquet file, or a folder for SPLIT.parquet (default: the folder BENCHMARK-FORMAT)",
    )
    add_train_share(parser)
    add_task_options(parser)
    parser.epilog = f"Of FeynmanBench's train split it writes {TRAIN_SIZE:,} tasks, unless -n says otherwise."


def add_train_share(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--train-share", type=float, metavar="SHARE", help="move this share of PHYBench from test to train"
    )


def run(args: argparse.Namespace) -> int:
    from rich.console import Console
    from rich.progress import track

    from onshell.integrations.export import write_parquet

    tasks = select_bounded(args.benchmark, train_share=args.train_share, **task_options(args))
    path = args.out or Path(f"{args.benchmark}-{args.format}")
    if path.suffix != ".parquet":
        path /= f"{args.split or 'test'}.parquet"
    console = Console(stderr=True)
    shown = track(tasks, "Writing", console=console, transient=True, disable=not console.is_terminal)
    write_parquet(path, (ROWS[args.format](args.benchmark, task, index) for index, task in enumerate(shown)))
    print(f"Wrote {len(tasks):,} {'task' if len(tasks) == 1 else 'tasks'} to {path}")
    return 0
