"""Writing to a run folder, one process at a time."""

import hashlib
import json
import re
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from onshell import __version__
from onshell.benchmarks import BENCHMARKS
from onshell.errors import OnshellError
from onshell.runs.folder import FORMAT, HEADER, OPINIONS, PICTURES, REPLIES, TASKS, VERDICTS, Run, records
from onshell.runs.journal import Journal, record_at, write_whole
from onshell.runs.records import Json, Opinion, Reply, Sample, SavedTask, fingerprint, verdict_to_json
from onshell.verdict import Verdict

_JOURNALS = (TASKS, REPLIES, VERDICTS, OPINIONS)


def default_folder(settings: Json, *origins: str | None) -> Path:
    """The same for the same settings, data and endpoint, and another for any other."""
    digest = hashlib.sha256(json.dumps([settings, origins], sort_keys=True).encode()).hexdigest()[:8]
    model = re.sub(r"[^A-Za-z0-9.]+", "-", settings["model"].rstrip("/").rpartition("/")[2])[:60]
    return Path("runs", f"{settings['benchmark']}-{model}-{digest}")


def begin(path: Path, settings: Json, planned: int) -> Run:
    """Starts a run in a locked folder, or takes up the one there if its settings are the same."""
    if (path / HEADER).exists():
        run = Run.open(path)
        if run.settings == settings or any(row["error"] is None for _, row in records(path / REPLIES)):
            _refuse_other_settings(run, settings)
            return save_header(replace(run, planned=max(run.planned, planned)))
        for name in _JOURNALS:  # nothing was answered, so a mistyped model or setting may be put right
            (path / name).unlink(missing_ok=True)
    elif taken := [name for name in (*_JOURNALS, "summary.json", "report.html") if (path / name).exists()]:
        raise OnshellError(f"{path} holds {taken[0]} but no {HEADER}; choose another --out")
    return save_header(Run(path, settings, BENCHMARKS[settings["benchmark"]].grader_version, planned))


def _refuse_other_settings(run: Run, settings: Json) -> None:
    changes = [
        f"{name} is {_shown(run.settings.get(name))} there and {_shown(settings.get(name))} here"
        for name in run.settings | settings
        if run.settings.get(name) != settings.get(name)
    ]
    if changes:
        raise OnshellError(f"{run.path} holds another run: {'; '.join(changes)}. Choose another --out")


def _shown(value: object) -> str:
    text = "not set" if value is None else repr(value)
    return text if len(text) <= 80 else f"{text[:77]}..."


def save_header(run: Run) -> Run:
    header = {
        "format_version": FORMAT,
        "onshell_version": __version__,
        "grader_version": run.grader_version,
        "settings": run.settings,
        "planned": run.planned,
    }
    write_whole(run.path / HEADER, [json.dumps(header, indent=2).encode(), b"\n"])
    return run


def verdict_record(task: SavedTask, repeat: int, reply: Reply, verdict: Verdict) -> Json:
    return {"task": task.id, "repeat": repeat, "about": fingerprint(task, reply), **verdict_to_json(verdict)}


class RunWriter:
    """Appends to the journals of a locked folder. Tasks come from one thread, the rest from any."""

    def __init__(self, run: Run) -> None:
        self.run = run
        with ExitStack() as files:
            self._journals = {n: files.enter_context(closing(Journal(run.path / n))) for n in _JOURNALS}
            self._tasks = files.enter_context((run.path / TASKS).open("rb"))
            self.close = files.pop_all().close
        self._offsets = run.task_offsets()

    def saved_task(self, name: str) -> SavedTask | None:
        offset = self._offsets.get(name)
        return None if offset is None else SavedTask.from_json(record_at(self._tasks, offset))

    def add_task(self, task: SavedTask, picture: bytes | None = None) -> SavedTask:
        if picture is not None:
            name = f"{PICTURES}/{hashlib.sha256(picture).hexdigest()[:20]}.png"
            (self.run.path / PICTURES).mkdir(exist_ok=True)
            write_whole(self.run.path / name, [picture])
            task = replace(task, picture=name)
        self._offsets[task.id] = self._journals[TASKS].append(task.to_json())
        return task

    def add_reply(self, task: str, repeat: int, reply: Reply) -> None:
        self._journals[REPLIES].append({"task": task, "repeat": repeat, **vars(reply)})

    def add_verdict(self, task: SavedTask, repeat: int, reply: Reply, verdict: Verdict) -> None:
        self._journals[VERDICTS].append(verdict_record(task, repeat, reply, verdict))

    def add_opinion(self, sample: Sample, opinion: Opinion) -> None:
        about = fingerprint(sample.task, sample.reply)
        self._journals[OPINIONS].append(
            {"task": sample.task.id, "repeat": sample.repeat, "about": about, **vars(opinion)}
        )
