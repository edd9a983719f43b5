"""`onshell serve`: the benchmarks as OpenReward environments."""

import argparse
import os
import sys
from collections.abc import Sequence
from typing import Any

from onshell.benchmarks import BENCHMARKS
from onshell.cli.export import add_train_share
from onshell.cli.options import add_task_options, task_options, whole
from onshell.errors import OnshellError
from onshell.extras import require
from onshell.integrations.selection import select
from onshell.task import Task


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "benchmark", nargs="?", choices=BENCHMARKS, type=str.lower, help="serve only this one"
    )
    parser.add_argument(
        "--host", default="127.0.0.1", help="default: %(default)s; there is no authentication"
    )
    parser.add_argument("--port", type=_port, default=8080, help="default: %(default)s")
    add_train_share(parser)
    add_task_options(parser)
    parser.epilog = (
        "Every split is served unless --split names one. "
        "With both benchmarks, --data is PHYBench's if it is a file, and FeynmanBench's if it is a folder."
    )


def _port(text: str) -> int:
    if whole(text) > 65535:
        raise argparse.ArgumentTypeError(f"a port is at most 65535, not {text}")
    return int(text)


def run(args: argparse.Namespace) -> int:
    require("openreward", "openreward")
    options = task_options(args) | ({"train_share": args.train_share} if args.train_share else {})
    benchmarks = {args.benchmark: _splits(args.benchmark, options)} if args.benchmark else _both(options)

    from onshell.integrations.openreward import serve

    serve(benchmarks, args.host, args.port)
    return 0


def _both(options: dict[str, Any]) -> dict[str, dict[str, Sequence[Task]]]:
    def without(*names: str) -> dict[str, Any]:
        return {name: value for name, value in options.items() if name not in names}

    for_diagrams, for_problems = without("train_share"), without(*BENCHMARKS["feynmanbench"].options)
    if "data" in options:
        del (for_problems if os.path.isdir(options["data"]) else for_diagrams)["data"]
    served = {"feynmanbench": _splits("feynmanbench", for_diagrams)}
    try:
        return {"phybench": _splits("phybench", for_problems), **served}
    except OnshellError as error:
        if for_problems.keys() & {"data", "train_share"} or os.environ.get("PHYBENCH_DATA"):
            raise
        print(f"onshell: serving only feynmanbench: {error}", file=sys.stderr)
        return served


def _splits(benchmark: str, options: dict[str, Any]) -> dict[str, Sequence[Task]]:
    """The splits in which the options leave any task."""
    splits, errors = {}, []
    for split in [options["split"]] if "split" in options else ["test", "train", "hard"]:
        try:
            splits[split] = select(benchmark, **options | {"split": split})
        except OnshellError as error:
            errors.append(error)
    if not splits:
        raise errors[0]
    return splits
