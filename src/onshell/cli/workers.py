"""The arguments that say where work is done."""

import argparse

from onshell.cli.options import positive
from onshell.workers import Workers


def add_worker_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("workers (the output is the same)").add_mutually_exclusive_group()
    group.add_argument("--workers", type=positive, metavar="N", help="processes (default: one a core)")
    group.add_argument("--ray", metavar="ADDRESS", help="a Ray cluster: auto, HOST:PORT or ray://HOST:PORT")


def workers(args: argparse.Namespace) -> Workers:
    return Workers(args.workers, args.ray)
