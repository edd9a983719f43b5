"""The `onshell` command. Each sub-command is a module with `add_arguments` and `run`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from onshell import __version__
from onshell.cli.parser import Parser
from onshell.errors import OnshellError

COMMANDS = {
    "eval": ("BENCHMARK [-m MODEL]", "ask a model, grade and report; the same command again resumes"),
    "grade": ("(REFERENCE ANSWER | --file FILE)", "grade one answer, or a file of them"),
    "report": ("RUN [RUN ...]", "summarise one run, or compare several"),
    "judge": ("RUN -m MODEL [MODEL ...]", "ask models for the two analyses that need an opinion"),
    "generate": ("--out DIR", "write FeynmanBench as a Parquet data set"),
    "diagrams": ('"IN > OUT"', "count, list, sample or draw the diagrams of a process"),
    "export": ("BENCHMARK --format FORMAT", "write a benchmark's tasks for TRL, verl or fine-tuning"),
    "serve": ("[BENCHMARK]", "serve both benchmarks as OpenReward environments"),
}
"""Each command's main arguments, and what it does."""


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Greek letters, on a console that lacks them
    try:
        args = _parse(list(sys.argv[1:] if argv is None else argv))
        status: int = args.command(args)
        print(end="", flush=True)  # stdout may be closed
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (OnshellError, OSError) as error:
        named = isinstance(error, OSError) and error.filename and f"{error.filename}: {error.strerror}"
        print(f"onshell: {named or error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("onshell: stopped", file=sys.stderr)
        return 130
    return status


def _parse(words: list[str]) -> argparse.Namespace:
    if words[:1] in ([], ["help"]):
        words = [*words[1:2], "--help"]
    chosen = parser = Parser(prog="onshell", description="Measure and train physics reasoning.")
    parser.add_argument("--version", action="version", version=f"onshell {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, (usage, summary) in COMMANDS.items():
        command = commands.add_parser(
            name,
            usage=f"onshell {name} {usage} [options]",
            help=summary,
            description=f"{summary[0].upper()}{summary[1:]}.",
        )
        if words[0] == name:  # only the chosen command is imported
            module = import_module(f"onshell.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(command=module.run)
            chosen = command
    args, unknown = parser.parse_known_args(words)
    if chosen is parser:
        parser.error("the command comes first, and its options after it")
    if unknown:
        chosen.refuse(unknown)
    return args
