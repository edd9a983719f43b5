"""Fills a run folder with graded replies, paying only for those that it lacks."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from onshell.errors import OnshellError
from onshell.files import locked
from onshell.runs.folder import REPLIES, records
from onshell.runs.grading import regrade_locked
from onshell.runs.records import Json, Reply, SavedTask
from onshell.runs.session import Progress, Session, tokens_of
from onshell.runs.writer import RunWriter, begin
from onshell.task import Task

BASELINE = "blind"
PLACEHOLDER = re.compile(r"\{(question|prompt)\}")

_Job = tuple[SavedTask, int, bool]
"""A task, a repeat, and whether it has failed before."""


@contextmanager
def writing(path: Path, settings: Json, planned: int) -> Iterator[RunWriter]:
    """Holds the folder for one command. Verdicts by another version of the grader are made again."""
    path.mkdir(parents=True, exist_ok=True)
    with locked(path):
        run = begin(path, settings, planned)
        if run.stale:
            run = regrade_locked(run)
        with closing(RunWriter(run)) as writer:
            yield writer


def ask_model(
    writer: RunWriter, tasks: Sequence[Task], repeats: int, session: Session, progress: Progress
) -> None:
    run = writer.run

    def ask(job: _Job) -> tuple[SavedTask, int, Reply]:
        task, repeat, failed_before = job
        reply = session.ask(run.model, task.prompt, run.picture(task), failed_before)
        writer.add_reply(task.id, repeat, reply)
        return task, repeat, reply

    failed, spent = _take_stock(writer)
    session.spend(spent)
    progress.begin(len(tasks) * repeats)
    for task, repeat, reply in session.map(ask, _jobs(writer, tasks, repeats, failed, progress)):
        _save_verdict(writer, task, repeat, reply)
        if reply.error is not None:
            progress.notify(f"task {task.id} failed: {reply.error}")
        progress.advance(failed=reply.error is not None)


def ask_baseline(writer: RunWriter, tasks: Sequence[Task], repeats: int, progress: Progress) -> None:
    failed, _ = _take_stock(writer)
    progress.begin(len(tasks) * repeats)
    for task, repeat, _ in _jobs(writer, tasks, repeats, failed, progress):
        reply = Reply(task.baseline_reply, finish_reason="stop")
        writer.add_reply(task.id, repeat, reply)
        writer.add_verdict(task, repeat, reply, task.baseline or writer.run.grade(task, reply))
        progress.advance()


def _take_stock(writer: RunWriter) -> tuple[dict[int, dict[str, bool]], int]:
    """Whether each saved sample failed, by repeat and task, and the tokens spent. Grades what a kill left."""
    failed: dict[int, dict[str, bool]] = {}
    for _, row in records(writer.run.path / REPLIES):
        failed.setdefault(row["repeat"], {})[sys.intern(row["task"])] = row["error"] is not None
    spent = 0
    for sample in writer.run.saved_samples():
        spent += tokens_of(sample.task.prompt, sample.reply)
        if sample.awaits_verdict:
            _save_verdict(writer, sample.task, sample.repeat, sample.reply)
    return failed, spent


def _jobs(
    writer: RunWriter,
    tasks: Iterable[Task],
    repeats: int,
    failed: dict[int, dict[str, bool]],
    progress: Progress,
) -> Iterator[_Job]:
    for task in tasks:
        saved = save_task(writer, task)
        for repeat in range(repeats):
            match failed.get(repeat, {}).get(task.id):
                case False:
                    progress.advance()
                case before:
                    yield saved, repeat, bool(before)


def save_task(writer: RunWriter, task: Task) -> SavedTask:
    """The task as the folder has it. A corrected reference is taken up; another prompt is refused."""
    run = writer.run
    prompt = _filled(run.settings.get("prompt"), task)
    saved = writer.saved_task(task.id)
    if saved is not None and saved.prompt != prompt:
        raise OnshellError(
            f"{run.path} holds another run: task {task.id} has another prompt there, "
            "so the data or onshell's wording has changed. Choose another --out"
        )
    fresh = SavedTask(task.id, prompt, task.reference, task.tags, task.question, task.solution)
    if saved is not None and replace(saved, picture=None, baseline=None, baseline_reply="") == fresh:
        return saved
    if run.benchmark == "feynmanbench":
        from onshell.benchmarks.feynmanbench import blind

        guess = blind.reply(task.prompt)
        fresh = replace(fresh, baseline=task.grade(guess), baseline_reply=guess)
    # Not `task.image`, which would stay in memory for as long as the task does.
    return writer.add_task(fresh, task.draw() if task.draw else None)


def _filled(template: str | None, task: Task) -> str:
    if template is None:
        return task.prompt
    texts = {"prompt": task.prompt, "question": task.question or task.prompt}
    return PLACEHOLDER.sub(lambda found: texts[found[1]], template)


def _save_verdict(writer: RunWriter, task: SavedTask, repeat: int, reply: Reply) -> None:
    if task.reference and reply.error is None:
        writer.add_verdict(task, repeat, reply, writer.run.grade(task, reply))
