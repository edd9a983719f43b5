"""Arguments that several commands share."""

import argparse
import os
import sys
from pathlib import Path
from typing import Any

from onshell.errors import OnshellError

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
    if int(text) > sys.maxsize:
        raise argparse.ArgumentTypeError(f"{text} is too large")
    return int(text)


def legible(text: str) -> str:
    """Text that is sent or graded. It may hold a key, so it is not shown."""
    try:
        text.encode()
    except UnicodeEncodeError:
        raise argparse.ArgumentTypeError("it is not in this locale's encoding; set PYTHONUTF8=1") from None
    return text


def location(text: str) -> Path:
    """A shell leaves the ~ in --out=~/runs, and turns a variable that is not set into an empty word."""
    if not text:
        raise argparse.ArgumentTypeError("the path is empty")
    return Path(os.path.expanduser(text))


def writable(folder: Path) -> Path:
    """Refuses, before any work, a folder that cannot be made or written to."""
    nearest = next(place for place in (folder, *folder.parents) if place.exists())
    if not nearest.is_dir():
        raise OnshellError(f"{nearest} is a file, not a folder")
    if not os.access(nearest, os.W_OK):
        raise OnshellError(f"the folder {nearest} is read-only")
    return folder


def add_task_options(parser: argparse.ArgumentParser, generating: bool = False) -> None:
    group = parser.add_argument_group("tasks")
    group.add_argument("-n", "--limit", type=positive, metavar="TASKS", help="take only the first TASKS")
    if generating:
        group.add_argument("--split", help="test (default), train or hard")
        group.add_argument("--seed", type=int, help="draws another set (default: 0)")
    else:
        group.add_argument("--split", help="test (default); all for PHYBench; train or hard for FeynmanBench")
        group.add_argument("--seed", type=int, help="shuffles PHYBench; draws another set of FeynmanBench")
        group.add_argument(
            "--data",
            type=location,
            metavar="PATH",
            help="a file of PHYBench problems, or a folder from onshell generate",
        )
    group = parser.add_argument_group("FeynmanBench tasks")
    group.add_argument("--view", choices=("picture", "sketch", "text"), help="default: picture")
    group.add_argument("--layout", type=whole, metavar="SEED", help="another layout of the same diagrams")
    group.add_argument("--sector", help="keep these sectors, such as B1,B6")
    group.add_argument("--topology", help="keep these topology classes, such as A2,A3")
    group.add_argument("--vertices", help="keep diagrams with so many vertices, such as 4 or 2-5")
    group.add_argument("--order", help="shuffled (default) or easy-to-hard")


def task_options(args: argparse.Namespace) -> dict[str, Any]:
    """The options that were given, as keywords for `onshell.load`."""
    return {name: value for name in _TASK_OPTIONS if (value := getattr(args, name, None)) is not None}
