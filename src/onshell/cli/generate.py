"""`onshell generate`: FeynmanBench as a Parquet data set."""

import argparse
import sys
from pathlib import Path

from onshell.cli.options import add_task_options, positive, task_options
from onshell.cli.progress import ProgressDisplay
from onshell.cli.workers import add_worker_options, workers
from onshell.errors import OnshellError
from onshell.integrations.selection import TRAIN_SIZE

SHARD_SIZE = 1_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--out", type=Path, required=True, metavar="DIR", help="the folder; splits can share one")
    add(
        "--shard-size",
        type=positive,
        default=SHARD_SIZE,
        metavar="TASKS",
        help=f"tasks in each file (default: {SHARD_SIZE:,})",
    )
    add_task_options(parser)
    add_worker_options(parser)
    parser.epilog = (
        f"Of the train split it writes {TRAIN_SIZE:,} tasks, unless -n says otherwise. "
        "The same command again goes on from the finished shards."
    )


def run(args: argparse.Namespace) -> int:
    from onshell.benchmarks.feynmanbench import generated
    from onshell.benchmarks.feynmanbench.dataset.writing import write_split

    if args.data is not None:
        raise OnshellError("generate reads no --data; name the folder to write with --out")
    options = task_options(args)
    if args.split == "train" and args.limit is None:
        options["limit"] = TRAIN_SIZE
        print(f"Taking at most {TRAIN_SIZE:,} train tasks; -n gives more.", file=sys.stderr)
    tasks, folder = generated(**options), args.out.expanduser()
    try:
        with ProgressDisplay("feynmanbench") as progress:
            written = write_split(folder, tasks, args.shard_size, workers(args), progress)
    except (KeyboardInterrupt, OSError):
        if folder.is_dir():
            print("The same command goes on from the finished shards.", file=sys.stderr)
        raise
    kept = f" ({len(tasks) - written:,} were there already)" if written < len(tasks) else ""
    print(f"{folder} holds {len(tasks):,} {tasks.options.split} task{'s' * (len(tasks) != 1)}{kept}")
    return 0
