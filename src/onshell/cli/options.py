"""Arguments that several commands share."""

import argparse
from typing import Any

_TASK_OPTIONS = (
    "split",
    "seed",
    "limit",
    "data",
    "view",
    "layout",
    "sector",
    "topology",
    "vertices",
    "order",
)


def positive(text: str) -> int:
    return _at_least(1, text)


def whole(text: str) -> int:
    return _at_least(0, text)


def _at_least(least: int, text: str) -> int:
    if not text.isdecimal() or int(text) < least:
        raise argparse.ArgumentTypeError(f"expected a whole number, {least} or more, not {text!r}")
    return int(text)


def add_task_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("tasks")
    group.add_argument("-n", "--limit", type=positive, metavar="TASKS", help="take only the first TASKS")
    group.add_argument("--split", help="test (default); all for PHYBench; train or hard for FeynmanBench")
    group.add_argument("--seed", type=int, help="shuffles PHYBench; draws another set of FeynmanBench")
    group.add_argument(
        "--data", metavar="PATH", help="a file of PHYBench problems, or a folder from onshell generate"
    )
    group = parser.add_argument_group("FeynmanBench tasks")
    group.add_argument("--view", choices=("picture", "sketch", "text"), help="default: picture")
    group.add_argument("--layout", type=whole, metavar="SEED", help="another layout of the same diagrams")
    group.add_argument("--sector", help="keep these sectors, such as B1,B6")
    group.add_argument("--topology", help="keep these topology classes, such as A2,A3")
    group.add_argument("--vertices", help="keep diagrams with so many vertices, such as 4 or 2-5")
    group.add_argument("--order", help="the order of the tasks, such as easy-to-hard")


def task_options(args: argparse.Namespace) -> dict[str, Any]:
    """The options that were given, as keywords for `onshell.load`."""
    return {name: value for name in _TASK_OPTIONS if (value := getattr(args, name)) is not None}
