"""`onshell judge`: ask models for the two analyses that need an opinion."""

import argparse
import sys

from onshell.cli.asking import add_endpoint_options, endpoint
from onshell.cli.options import legible, location, writable
from onshell.cli.progress import ProgressDisplay
from onshell.runs import Run
from onshell.runs.judging import ANALYSES, judge
from onshell.runs.session import Session


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", type=location, metavar="RUN", help="a run folder")
    parser.add_argument(
        "-m",
        "--model",
        type=legible,
        nargs="+",
        action="extend",
        required=True,
        help="the judges; several vote",
    )
    add_endpoint_options(parser)


def run(args: argparse.Namespace) -> int:
    from onshell.cli.summary import publish

    saved = Run.open(args.run)
    writable(saved.path)
    server = endpoint(args)
    analysis = ANALYSES[saved.benchmark]
    if not any(map(analysis.applies, saved.samples())):
        print(f"Nothing to judge: {saved.path} has no {analysis.subject}.")
        return 0
    with ProgressDisplay("judging") as progress:
        session = Session(server, args.concurrency, progress, args.max_total_tokens)
        failed = judge(saved, list(dict.fromkeys(args.model)), session, progress)
    publish(saved)
    if session.over_budget:
        print(f"Stopped at {args.max_total_tokens:,} tokens. The same command goes on.", file=sys.stderr)
    if failed:
        print(f"Requests that brought no label: {failed:,}. The same command asks again.", file=sys.stderr)
    return 1 if failed else 0
