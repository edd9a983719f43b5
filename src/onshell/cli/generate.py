"""`onshell generate`: FeynmanBench as a Parquet data set."""

import argparse
import sys

from onshell.cli.options import add_task_options, location, positive, task_options, writable
from onshell.cli.progress import ProgressDisplay
from onshell.cli.workers import add_worker_options, workers
from onshell.integrations.selection import TRAIN_SIZE

SHARD_SIZE = 1_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--out", type=location, required=True, metavar="DIR", help="the folder; splits can share one")
    add(
        "--shard-size",
        type=positive,
        default=SHARD_SIZE,
        metavar="TASKS",
        help=f"tasks in each file (default: {SHARD_SIZE:,})",
    )
    add_task_options(parser, generating=True)
    add_worker_options(parser)
    parser.epilog = (
        f"Of the train split it writes {TRAIN_SIZE:,} tasks, unless -n says otherwise. "
        "The same command again goes on from the finished shards."
    )


def run(args: argparse.Namespace) -> int:
    from onshell.benchmarks.feynmanbench import generated
    from onshell.benchmarks.feynmanbench.dataset.writing import write_split

    options = task_options(args)
    if args.split == "train" and args.limit is None:
        options["limit"] = TRAIN_SIZE
        print(f"Taking at most {TRAIN_SIZE:,} train tasks; -n gives more.", file=sys.stderr)
    tasks, folder = generated(**options), writable(args.out)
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
