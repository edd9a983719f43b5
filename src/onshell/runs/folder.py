"""The run folder, read as a stream: only offsets are kept in memory."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import BinaryIO, Self

from onshell.benchmarks import BENCHMARKS
from onshell.errors import OnshellError
from onshell.runs.journal import record_at, scan
from onshell.runs.records import Json, Opinion, Reply, Sample, SavedTask, fingerprint, verdict_from_json
from onshell.verdict import Verdict

FORMAT = 1
HEADER = "run.json"
TASKS = "tasks.jsonl"
REPLIES = "replies.jsonl"
VERDICTS = "verdicts.jsonl"
OPINIONS = "opinions.jsonl"
PICTURES = "pictures"

_SAMPLE = {"task", "repeat"}
_FIELDS = {
    TASKS: set(SavedTask.__dataclass_fields__),
    REPLIES: _SAMPLE | {"text", "error"},
    VERDICTS: _SAMPLE | {"about", *Verdict.__dataclass_fields__},
    OPINIONS: _SAMPLE | {"about", *Opinion.__dataclass_fields__},
}


def records(path: Path) -> Iterator[tuple[int, Json]]:
    """The records of one of a folder's journals, each with its offset."""
    fields = _FIELDS[path.name]
    for offset, row in scan(path):
        if not fields <= row.keys():
            lacking = min(fields - row.keys())
            raise OnshellError(f"{path} has a record that onshell did not write: it lacks {lacking!r}")
        yield offset, row


@dataclass(frozen=True)
class Run:
    """One model's replies to one benchmark's tasks."""

    path: Path
    settings: Json
    """All that decides what is asked: benchmark, model, task options, prompt template and sampling."""
    grader_version: str
    planned: int
    """The number of samples that the largest command on this folder asked for."""

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> Self:
        folder = Path(os.path.expanduser(path))
        if not folder.exists():
            raise OnshellError(f"there is no folder {path}")
        file = folder / HEADER
        if not file.is_file():
            raise OnshellError(f"{path} is not a run folder: it has no {HEADER}")
        try:
            header = json.loads(file.read_bytes())
            if (version := header["format_version"]) == FORMAT:
                run = cls(folder, header["settings"], header["grader_version"], header["planned"])
                if run.benchmark not in BENCHMARKS or not run.settings.keys() >= {"model", "source"}:
                    raise ValueError("its settings name no known benchmark, model or source")
                return run
        except (ValueError, KeyError, TypeError) as error:
            raise OnshellError(f"{file} is damaged, or is not onshell's: {error!r}") from None
        raise OnshellError(f"{path} has format version {version}, and this onshell reads version {FORMAT}")

    @property
    def benchmark(self) -> str:
        return str(self.settings["benchmark"])

    @property
    def model(self) -> str:
        return str(self.settings["model"])

    @property
    def is_baseline(self) -> bool:
        return bool(self.settings["source"] == "baseline")

    @property
    def label(self) -> str:
        """The model's name as people should see it."""
        return f"{self.model} (baseline)" if self.is_baseline else self.model

    @property
    def stale(self) -> bool:
        """Whether its verdicts are by another version of the grader."""
        return self.grader_version != BENCHMARKS[self.benchmark].grader_version

    @cached_property
    def grader(self) -> Callable[[str, str], Verdict]:
        return BENCHMARKS[self.benchmark].grader()

    def grade(self, task: SavedTask, reply: Reply) -> Verdict:
        return self.grader(task.reference, reply.text)

    def picture(self, task: SavedTask) -> bytes | None:
        if task.picture is None:
            return None
        return (self.path / PICTURES / Path(task.picture).name).read_bytes()

    def task_offsets(self) -> dict[str, int]:
        return {sys.intern(row["id"]): offset for offset, row in records(self.path / TASKS)}

    def tasks(self) -> Iterator[SavedTask]:
        """In the order in which they were first asked."""
        if offsets := self.task_offsets():
            with (self.path / TASKS).open("rb") as file:
                for offset in offsets.values():
                    yield SavedTask.from_json(record_at(file, offset))

    def samples(self) -> Iterator[Sample]:
        """Every sample once, by task and then by repeat. A reply with no saved verdict is graded here."""
        for sample in self.saved_samples():
            if sample.awaits_verdict:
                yield replace(sample, verdict=self.grade(sample.task, sample.reply))
            else:
                yield sample

    def saved_samples(self) -> Iterator[Sample]:
        """The samples with only those verdicts that the folder holds."""
        with ExitStack() as files:
            replies, verdicts, opinions = (
                _Index(self.path / name, files) for name in (REPLIES, VERDICTS, OPINIONS)
            )
            repeats = sorted(replies.offsets)
            for task in self.tasks():
                for repeat in repeats:
                    for row in replies.rows(task.id, repeat):
                        graded, judged = verdicts.rows(task.id, repeat), opinions.rows(task.id, repeat)
                        yield _sample(task, repeat, Reply.from_json(row), graded, judged)


def _sample(task: SavedTask, repeat: int, reply: Reply, graded: list[Json], judged: list[Json]) -> Sample:
    if reply.error is not None:
        return Sample(task, repeat, reply, None)
    about = fingerprint(task, reply)
    verdict = next((verdict_from_json(row) for row in graded if row["about"] == about), None)
    opinions = (Opinion(row["judge"], row["labels"], row["text"]) for row in judged if row["about"] == about)
    return Sample(task, repeat, reply, verdict, tuple(opinion for opinion in opinions if opinion.labels))


class _Index:
    """Where in a journal the last record of each repeat, judge and task is."""

    def __init__(self, path: Path, files: ExitStack) -> None:
        self.offsets: dict[int, dict[str | None, dict[str, int]]] = {}
        if not path.exists():
            return
        self._file: BinaryIO = files.enter_context(path.open("rb"))
        for offset, row in records(path):
            by_task = self.offsets.setdefault(row["repeat"], {}).setdefault(row.get("judge"), {})
            by_task[sys.intern(row["task"])] = offset

    def rows(self, task: str, repeat: int) -> list[Json]:
        by_judge = self.offsets.get(repeat, {}).values()
        return [record_at(self._file, by_task[task]) for by_task in by_judge if task in by_task]
