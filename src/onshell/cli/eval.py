"""`onshell eval`: ask a model, grade and report."""

import argparse
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from onshell.benchmarks import BENCHMARKS, load
from onshell.cli.asking import SAMPLING, add_endpoint_options, amount, endpoint
from onshell.cli.options import add_task_options, legible, location, positive, task_options, writable
from onshell.cli.progress import ProgressDisplay
from onshell.errors import OnshellError
from onshell.runs import Run, evaluate
from onshell.runs.imported import RepliesFile
from onshell.runs.session import Session
from onshell.runs.writer import default_folder
from onshell.task import Task
from onshell.workers import Workers

# These choose among the same tasks, so a folder may be extended by them.
_NOT_SETTINGS = ("limit", "data")
_TRAIN_TASKS_SEARCHED = 5000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("benchmark", choices=BENCHMARKS, type=str.lower)
    add(
        "-m",
        "--model",
        type=legible,
        help="its name at the endpoint (FeynmanBench's default: the built-in baseline, blind)",
    )
    add("-r", "--repeats", type=positive, default=1, help="replies for each task (default: 1)")
    add(
        "-o",
        "--out",
        type=location,
        metavar="DIR",
        help="the run folder (default: one under runs/ for these settings)",
    )
    add(
        "--prompt",
        type=location,
        metavar="FILE",
        help="a template with {question}, or {prompt} for the usual prompt",
    )
    add("--replies", type=location, metavar="FILE", help="ask no model: grade this file of task_id and reply")
    add(
        "--price",
        type=amount,
        nargs=2,
        metavar=("IN", "OUT"),
        help="of a million tokens read and written, for the run's cost",
    )
    add_task_options(parser)
    add_endpoint_options(parser)


def run(args: argparse.Namespace) -> int:
    if args.replies:
        return _from_file(args)
    if args.benchmark == "feynmanbench" and args.model in (None, evaluate.BASELINE):
        return _from_baseline(args)
    if not args.model:
        raise OnshellError("name a model with -m, or give replies that you have with --replies")
    return _from_endpoint(args)


def _from_endpoint(args: argparse.Namespace) -> int:
    server = endpoint(args, args.price and tuple(args.price))
    tasks = _tasks(args)
    settings = _settings(args, tasks, args.model, "endpoint") | server.settings
    path = _folder(args, settings, server.address)
    with evaluate.writing(path, settings, len(tasks) * args.repeats) as writer:
        _announce(f"Asking {args.model} at {server.address}", args, tasks, path)
        try:
            with ProgressDisplay(args.benchmark) as progress:
                session = Session(server, args.concurrency, progress, args.max_total_tokens)
                evaluate.ask_model(writer, tasks, args.repeats, session, progress)
        except (OnshellError, KeyboardInterrupt) as stop:
            _leave(writer.run, report=isinstance(stop, OnshellError))
            raise
        status = _finish(writer.run)
    if session.over_budget:
        _say(f"The run has spent its {args.max_total_tokens:,} tokens. Raise --max-total-tokens to go on.")
    if status:
        _say("The same command asks again for the requests that failed.")
    return status


def _from_baseline(args: argparse.Namespace) -> int:
    if flag := _for_a_model(args):
        raise OnshellError(f"{flag} needs a model: name it with -m")
    tasks = _tasks(args)
    settings = _settings(args, tasks, evaluate.BASELINE, "baseline")
    path = _folder(args, settings)
    with evaluate.writing(path, settings, len(tasks) * args.repeats) as writer:
        _announce("Running the baseline blind", args, tasks, path)
        with ProgressDisplay(args.benchmark) as progress:
            evaluate.ask_baseline(writer, tasks, args.repeats, progress)
        status = _finish(writer.run)
    if args.model is None:
        _say("No model was named. To evaluate one, add -m MODEL --base-url URL.")
    return status


def _from_file(args: argparse.Namespace) -> int:
    if flag := "--repeats" if args.repeats > 1 else _for_a_model(args):
        raise OnshellError(f"--replies asks no model, so it takes no {flag}")
    replies = RepliesFile(args.replies)
    tasks = _tasks(args)
    settings = _settings(args, tasks, args.model or args.replies.stem, "file") | {"replies": replies.digest}
    if args.split == "train" and not (args.limit or args.data):  # too long to search for an id it may lack
        tasks = tasks[: _TRAIN_TASKS_SEARCHED + len(replies.tasks)]
    with ProgressDisplay("finding the tasks") as progress:
        positions = replies.positions(tasks, progress)
    path = _folder(args, settings)
    with evaluate.writing(path, settings, len(replies)) as writer:
        _say(f"Grading replies to {len(positions):,} of {len(tasks):,} tasks, into {path}")
        with ProgressDisplay(args.benchmark) as progress:
            replies.take_into(writer, (tasks[position] for position in positions), progress, Workers())
        return _finish(writer.run)


def _for_a_model(args: argparse.Namespace) -> str | None:
    """The first option given that does nothing unless a model is asked."""
    names = ("base_url", *SAMPLING, "extra_body", "price", "max_total_tokens")
    return next((f"--{name.replace('_', '-')}" for name in names if getattr(args, name) is not None), None)


def _settings(args: argparse.Namespace, tasks: Sequence[Task], model: str, source: str) -> dict[str, Any]:
    settings = {"benchmark": args.benchmark, "model": model, "source": source, "split": "test"}
    defaults = BENCHMARKS[args.benchmark].defaults
    stored = getattr(tasks, "settings", {})
    for name, value in (task_options(args) | stored).items():
        if name not in _NOT_SETTINGS and value not in ("", defaults.get(name)):
            settings[name] = value
    return settings | ({"prompt": _template(args.prompt)} if args.prompt else {})


def _template(path: Path) -> str:
    try:
        template = path.read_text(encoding="utf-8-sig").strip()
    except UnicodeDecodeError:
        raise OnshellError(f"{path} is not UTF-8 text; save it as UTF-8") from None
    if not evaluate.PLACEHOLDER.search(template):
        raise OnshellError(f"{path} has no {{question}} to say where the problem goes")
    return template


def _tasks(args: argparse.Namespace) -> Sequence[Task]:
    if not (tasks := load(args.benchmark, **task_options(args))):
        raise OnshellError("no task fits these options")
    return tasks


def _folder(args: argparse.Namespace, settings: dict[str, Any], address: str | None = None) -> Path:
    data = args.data or os.environ.get(f"{args.benchmark.upper()}_DATA")
    out: Path | None = args.out
    return writable(out or default_folder(settings, data and os.path.realpath(data), address))


def _announce(doing: str, args: argparse.Namespace, tasks: Sequence[Task], path: Path) -> None:
    repeats = f", {args.repeats} times each" if args.repeats > 1 else ""
    count = f"{len(tasks):,} {BENCHMARKS[args.benchmark].title} task{'s' * (len(tasks) != 1)}"
    _say(f"{doing}: {count}{repeats}, into {path}")
    if args.benchmark == "phybench" and args.split == "all":
        unscored = sum(not task.reference for task in tasks)
        _say(f"{unscored:,} of them have no reference: their replies are saved unscored.")
    elif args.benchmark == "phybench":
        _say("Split test is the problems that have a reference; --split all also asks the rest, unscored.")


def _finish(finished: Run) -> int:
    from onshell.cli.summary import publish

    return 1 if publish(finished)["counts"]["failed"] else 0


def _leave(stopped: Run, report: bool) -> None:
    if next(stopped.saved_samples(), None) is None:
        return
    _say(f"What came back so far is saved in {stopped.path}, and the same command goes on from there.")
    if report:
        from onshell.report import write_report

        with suppress(OnshellError, OSError):  # a full disk may be why the run has stopped
            write_report(stopped)


def _say(message: str) -> None:
    print(end="", flush=True)  # keeps the order where both streams go to one log
    print(message, file=sys.stderr)
