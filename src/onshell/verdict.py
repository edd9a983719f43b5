"""What a grader says about one answer."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["correct", "wrong", "no_answer", "unreadable", "over_limit", "bad_reference"]
Outcome = Literal["pass", "partial", "wrong", "unreadable", "over_limit"]


@dataclass(frozen=True, slots=True)
class Check:
    """One FeynmanBench checkpoint. Only "pass" earns anything."""

    name: str
    outcome: Outcome
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Verdict:
    """A score from 0 to 100, with the reason for it and the answer that was graded."""

    score: float
    status: Status
    reason: str
    metrics: dict[str, float]
    answer: str | None = None
    checks: tuple[Check, ...] = ()
    failure_modes: tuple[str, ...] = ()

    @property
    def reward(self) -> float:
        return self.score / 100
