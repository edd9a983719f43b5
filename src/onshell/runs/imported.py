"""Replies that were made elsewhere, taken into a run folder."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from onshell.benchmarks.pairs import REPLY
from onshell.benchmarks.row import Row
from onshell.benchmarks.tables import read_rows
from onshell.errors import OnshellError
from onshell.runs.completions import finish_reason
from onshell.runs.evaluate import save_task
from onshell.runs.grading import graded
from onshell.runs.records import Reply
from onshell.runs.session import Progress
from onshell.runs.writer import RunWriter
from onshell.task import Task
from onshell.workers import Workers

_ID = ("task_id", "task", "id")
_TEXT = (*REPLY, "text")


class RepliesFile:
    """Rows of task id and reply. Several rows for one task are its repeats."""

    def __init__(self, path: Path) -> None:
        self.path = path
        rows: dict[str, list[int]] = defaultdict(list)
        failures: dict[tuple[str, str], int] = {}
        digest = hashlib.sha256()
        for number, (task, repeat, reply) in enumerate(self._replies()):
            digest.update(ascii((task, repeat, reply.text, reply.error)).encode())
            if (task, repeat) in failures:  # asked again, as in a run that was resumed
                rows[task].remove(failures.pop((task, repeat)))
            if repeat and reply.error is not None:
                failures[task, repeat] = number
            rows[task].append(number)
        self.digest = digest.hexdigest()[:12]
        self.tasks = list(rows)
        self._repeats = {number: n for numbers in rows.values() for n, number in enumerate(numbers)}

    def __len__(self) -> int:
        return len(self._repeats)

    def positions(self, tasks: Sequence[Task], progress: Progress) -> list[int]:
        """Where among the tasks those with a reply are."""
        missing = dict.fromkeys(self.tasks)
        found = []
        progress.begin(len(tasks))
        for position, task in enumerate(tasks):
            progress.advance()
            if task.id in missing:
                del missing[task.id]
                found.append(position)
                if not missing:
                    return found
        others = f" and {len(missing) - 1:,} more" if len(missing) > 1 else ""
        raise OnshellError(
            f"{self.path} has the unknown task id {next(iter(missing))!r}{others} (a known one is "
            f"{tasks[0].id!r}); give the --split, --seed, --data and -n that the replies were made with"
        )

    def take_into(
        self, writer: RunWriter, tasks: Iterable[Task], progress: Progress, workers: Workers
    ) -> None:
        progress.begin(len(self.tasks))
        for task in tasks:
            save_task(writer, task)
            progress.advance()
        run = writer.run
        held = {(sample.task.id, sample.repeat) for sample in run.saved_samples()}
        for number, (name, _, reply) in enumerate(self._replies()):
            repeat = self._repeats.get(number)
            if repeat is not None and (name, repeat) not in held:
                writer.add_reply(name, repeat, reply)
        progress.begin(sum(sample.awaits_verdict for sample in run.saved_samples()))
        for sample, verdict in graded(run, (s for s in run.saved_samples() if s.awaits_verdict), workers):
            writer.add_verdict(sample.task, sample.repeat, sample.reply, verdict)
            progress.advance()

    def _replies(self) -> Iterator[tuple[str, str, Reply]]:
        """Each row's task, the file's own name for its repeat, and its reply."""
        for row in read_rows(self.path, _ID, (*_TEXT, "error")):
            if not (task := row.id(*_ID)):
                raise OnshellError(f"{row.place}: the task id is empty")
            yield task, row.id("repeat"), _reply(row)


def _reply(row: Row) -> Reply:
    text, finish = row.optional(*_TEXT), finish_reason(row.text("finish_reason", "stop_reason"))
    if not text and (error := row.text("error")):
        return Reply(error=error)
    row.need(*_TEXT)
    if text is None and finish is None:
        return Reply(error="the file has no reply")
    asked, answered = row.count("prompt_tokens"), row.count("completion_tokens")
    return Reply(text or "", row.text("reasoning", "reasoning_content"), finish, asked, answered)
