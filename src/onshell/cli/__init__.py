"""The `onshell` command. Each sub-command is a module with `add_arguments` and `run`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from onshell import __version__
from onshell.errors import OnshellError

COMMANDS = {
    "eval": "ask a model, grade and report; the same command again resumes",
    "grade": "grade one answer, or a file of them",
    "report": "summarise one run, or compare several",
    "judge": "ask models for the two analyses that need an opinion",
    "generate": "write FeynmanBench as a Parquet data set",
    "diagrams": "count, list, sample or draw the diagrams of a process",
    "export": "write a benchmark's tasks for TRL, verl or fine-tuning",
    "serve": "serve both benchmarks as OpenReward environments",
}


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Greek letters, on a console that lacks them
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(prog="onshell", description="Measure and train physics reasoning.")
    parser.add_argument("--version", action="version", version=f"onshell {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if words[:1] == [name]:  # only the chosen command is imported
            module = import_module(f"onshell.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(command=module.run)
    args = parser.parse_args(words or ["--help"])
    try:
        status: int = args.command(args)
        sys.stdout.flush()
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
