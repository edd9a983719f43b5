"""The records of a run folder, and their form as JSON."""

import hashlib
from collections import Counter
from dataclasses import dataclass
from typing import Any, Self

from onshell.verdict import Check, Verdict

Json = dict[str, Any]


@dataclass(frozen=True)
class SavedTask:
    """A task as it was asked."""

    id: str
    prompt: str
    reference: str
    tags: dict[str, str]
    question: str = ""
    solution: str = ""
    picture: str | None = None
    """The path of its PNG within the run folder."""
    baseline: Verdict | None = None
    """What the blind baseline earns on it."""
    baseline_reply: str = ""

    def to_json(self) -> Json:
        return vars(self) | {"baseline": self.baseline and verdict_to_json(self.baseline)}

    @classmethod
    def from_json(cls, row: Json) -> Self:
        fields: Json = row | {"baseline": row["baseline"] and verdict_from_json(row["baseline"])}
        return cls(**fields)


@dataclass(frozen=True)
class Reply:
    """What came of one request. With an `error` there is no reply, and nothing to grade."""

    text: str = ""
    reasoning: str = ""
    finish_reason: str | None = None
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    error: str | None = None
    cost: float | None = None
    """In the currency of the provider, or of the user's prices."""

    @property
    def truncated(self) -> bool:
        return self.finish_reason == "length"

    @property
    def tokens(self) -> int:
        return (self.prompt_tokens or 0) + (self.completion_tokens or 0)

    @classmethod
    def from_json(cls, row: Json) -> Self:
        return cls(**{name: row[name] for name in cls.__dataclass_fields__ if name in row})


@dataclass(frozen=True)
class Opinion:
    """One judge's labels for one reply, and the words that it gave them in."""

    judge: str
    labels: dict[str, str]
    text: str


@dataclass(frozen=True)
class Sample:
    """One reply to one task. It has no verdict if its request failed or the task has no reference."""

    task: SavedTask
    repeat: int
    reply: Reply
    verdict: Verdict | None
    opinions: tuple[Opinion, ...] = ()

    @property
    def failed(self) -> bool:
        return self.reply.error is not None

    @property
    def awaits_verdict(self) -> bool:
        return self.verdict is None and bool(self.task.reference) and not self.failed

    @property
    def vote(self) -> dict[str, str]:
        """The labels that more than half of the judges gave."""
        counts = Counter(label for opinion in self.opinions for label in opinion.labels.items())
        return {name: value for (name, value), count in counts.items() if 2 * count > len(self.opinions)}


def fingerprint(task: SavedTask, reply: Reply) -> str:
    """Ties a verdict or an opinion to the very reference and reply that it is about."""
    return hashlib.sha256(f"{task.reference}\0{reply.text}".encode(errors="replace")).hexdigest()[:12]


def verdict_to_json(verdict: Verdict) -> Json:
    return {
        "score": verdict.score,
        "status": verdict.status,
        "reason": verdict.reason,
        "metrics": verdict.metrics,
        "answer": verdict.answer,
        "checks": [{"name": c.name, "outcome": c.outcome, "reason": c.reason} for c in verdict.checks],
        "failure_modes": list(verdict.failure_modes),
    }


def verdict_from_json(row: Json) -> Verdict:
    checks = tuple(Check(**check) for check in row["checks"])
    return Verdict(
        row["score"],
        row["status"],
        row["reason"],
        row["metrics"],
        row["answer"],
        checks,
        tuple(row["failure_modes"]),
    )
