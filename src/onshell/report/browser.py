"""The data of the sample browser, kept on disk until the page is put together."""

import base64
import hashlib
import json
from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import IO

from onshell.report.scores import outcomes_of, standing
from onshell.runs import Run, Sample, SavedTask
from onshell.runs.folder import PICTURES
from onshell.runs.records import Json

TEXT_ROOM = 200_000_000
"""Characters of replies on one page, shared evenly. Reasoning and judges' words get a quarter as much."""
PICTURE_ROOM = 100_000_000
"""Bytes of pictures on one page. Later ones are loaded from the run folder."""
_REASON = 160


class BrowserData:
    """Writes a short row for each sample to `index`, and all that is read on demand to `bodies`."""

    def __init__(self, run: Run, index: IO[bytes], bodies: IO[bytes]) -> None:
        self._run = run
        self._index = index
        self._bodies = bodies
        self._room = TEXT_ROOM // max(run.planned, 1)
        self._picture_room = PICTURE_ROOM
        self._samples = 0
        self._prompts: set[str] = set()

    def recording(self, task: SavedTask, samples: Iterable[Sample], doubt: str | None) -> Iterator[Sample]:
        """Passes the samples on, having written each."""
        first = self._samples
        self._write(f"task-{first}", self._task(task) | {"doubt": doubt})
        for sample in samples:
            self._index.write(b"," * bool(self._samples) + _inert(_row(sample, doubt) | {"first": first}))
            self._write(f"sample-{self._samples}", self._body(sample))
            self._samples += 1
            yield sample

    def _write(self, name: str, value: object) -> None:
        self._bodies.write(
            b'<script type="application/json" id="%s">%s</script>\n' % (name.encode(), _inert(value))
        )

    def _task(self, task: SavedTask) -> Json:
        """Prompts that differ only in their question are written once, as the text around it."""
        around = task.prompt.split(task.question) if task.question else [task.prompt]
        prompt = f"prompt-{hashlib.sha256(ascii(around).encode()).hexdigest()[:16]}"
        if prompt not in self._prompts:
            self._prompts.add(prompt)
            self._write(prompt, around)
        return {
            "question": task.question,
            "prompt": prompt,
            "reference": task.reference,
            "solution": _clipped(task.solution, self._room),
            "picture": self._picture(task),
            "baseline": task.baseline and task.baseline.score,
        }

    def _picture(self, task: SavedTask) -> str | None:
        if task.picture is None:
            return None
        path = f"{PICTURES}/{PurePath(task.picture).name}"
        if self._picture_room <= 0 or not (self._run.path / path).is_file():
            return path
        png = self._run.picture(task) or b""
        self._picture_room -= len(png)
        return f"data:image/png;base64,{base64.b64encode(png).decode()}"

    def _body(self, sample: Sample) -> Json:
        reply, verdict = sample.reply, sample.verdict
        opinions = sorted(sample.opinions, key=lambda opinion: opinion.judge)
        return {
            "text": _clipped(reply.text, self._room),
            "reasoning": _clipped(reply.reasoning, self._room // 4),
            "tokens": reply.completion_tokens,
            "reason": _reason(sample),
            "answer": verdict.answer if verdict and not outcomes_of(verdict) else None,
            "checks": [(c.name, c.outcome, c.reason) for c in verdict.checks] if verdict else [],
            "opinions": [(o.judge, o.labels, _clipped(o.text, self._room // 4)) for o in opinions],
        }


def _row(sample: Sample, doubt: str | None) -> Json:
    verdict, stands = sample.verdict, standing(sample)
    graded = verdict if stands == "graded" else None
    notes = {"truncated": sample.reply.truncated, "suspect reference": doubt, "judged": sample.opinions}
    return {
        "id": sample.task.id,
        "repeat": sample.repeat,
        "status": graded.status if graded else stands,
        "score": graded and round(graded.score, 1),
        "reason": _reason(sample)[:_REASON],
        "tags": sample.task.tags,
        "checks": outcomes_of(graded) if graded else {},
        "modes": graded.failure_modes if graded else (),
        "notes": [note for note, holds in notes.items() if holds],
        "mistake": sample.vote.get("mistake") if sample.opinions else None,
    }


def _reason(sample: Sample) -> str:
    if sample.verdict:
        return sample.verdict.reason
    return sample.reply.error or "the task has no reference"


def _clipped(text: str, room: int) -> str:
    """Keeps both ends, since the answer is at the last."""
    if len(text) <= room:
        return text
    half = room // 2 + 1
    gap = f"[{len(text) - 2 * half:,} characters are left out of this page; the run folder has them all]"
    return min(text, f"{text[:half]}\n\n{gap}\n\n{text[-half:]}", key=len)


def _inert(value: object) -> bytes:
    """JSON with no "<", so that nothing in it can end or escape a script element."""
    return json.dumps(value, separators=(",", ":")).encode().replace(b"<", rb"\u003c")
