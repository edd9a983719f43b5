"""Replies that were made elsewhere, taken into a run folder."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from onshell.benchmarks.pairs import REPLY
from onshell.benchmarks.tables import Row, read_rows
from onshell.errors import OnshellError
from onshell.runs.evaluate import save_task, save_verdict
from onshell.runs.records import Reply
from onshell.runs.session import Progress
from onshell.runs.writer import RunWriter
from onshell.task import Task

_ID = ("task_id", "task", "id")

_TEXT = (*REPLY, "text")


class RepliesFile:
    """Rows of task id and reply. Several rows for one task are its repeats."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.counts: Counter[str] = Counter()
        digest = hashlib.sha256()
        for task, repeat, reply in self._replies():
            self.counts[task] = repeat + 1
            digest.update(ascii((task, repeat, reply.text, reply.error)).encode())
        self.digest = digest.hexdigest()[:12]

    def positions(self, tasks: Sequence[Task]) -> list[int]:
        """Where among the tasks those with a reply are."""
        missing = dict.fromkeys(self.counts)
        found = []
        for position, task in enumerate(tasks):
            if task.id in missing:
                del missing[task.id]
                found.append(position)
                if not missing:
                    return found
        raise OnshellError(
            f"{self.path} has {len(missing)} unknown task ids, first {next(iter(missing))!r} (a known one is "
            f"{tasks[0].id!r}); give the --split, --seed, --data and -n that the replies were made with"
        )

    def take_into(self, writer: RunWriter, tasks: Iterator[Task], progress: Progress) -> None:
        held = {(sample.task.id, sample.repeat) for sample in writer.run.saved_samples()}
        progress.begin(self.counts.total())
        for task in tasks:
            save_task(writer, task)
        for name, repeat, reply in self._replies():
            if (name, repeat) not in held and (saved := writer.saved_task(name)):
                writer.add_reply(saved, repeat, reply)
                save_verdict(writer, saved, repeat, reply)
            progress.advance(failed=reply.error is not None)

    def _replies(self) -> Iterator[tuple[str, int, Reply]]:
        seen: Counter[str] = Counter()
        for row in read_rows(self.path, _ID, _TEXT):
            if not (task := row.id(*_ID)):
                raise OnshellError(f"{row.place}: the task id is empty")
            yield task, seen[task], _reply(row)
            seen[task] += 1


def _reply(row: Row) -> Reply:
    text, finish_reason = row.optional(*_TEXT), row.text("finish_reason") or None
    if not text and (error := row.text("error")):
        return Reply(error=error)
    if text is None and finish_reason is None:
        return Reply(error="the file has no reply")
    tokens = (row.id(name) for name in ("prompt_tokens", "completion_tokens"))
    asked, answered = (int(count) if count.isdecimal() else None for count in tokens)
    return Reply(text or "", row.text("reasoning", "reasoning_content"), finish_reason, asked, answered)
