"""The tasks that a framework gets."""

import hashlib
import logging
from collections.abc import Sequence
from typing import Any

from onshell.benchmarks import load
from onshell.errors import OnshellError
from onshell.integrations.translation import Json, right_reply
from onshell.task import Task

TRAIN_SIZE = 10_000
"""Tasks of the generated train split where all must be made at once and no `limit` is given."""

_log = logging.getLogger("onshell")


def select(benchmark: str, **options: Any) -> Sequence[Task]:
    """As `onshell.load`, with `train_share` for PHYBench. An option that is None keeps its default."""
    given: Json = {"split": "test"} | {name: value for name, value in options.items() if value is not None}
    tasks = _phybench(**given) if benchmark == "phybench" else load(benchmark, **given)
    if not tasks:
        raise OnshellError(f"these options leave no task of {benchmark} that can be scored")
    return tasks


def select_bounded(benchmark: str, size: int = TRAIN_SIZE, /, **options: Any) -> Sequence[Task]:
    """For a framework that makes every task before it uses the first."""
    return select(benchmark, **options | ({"limit": size} if is_endless(benchmark, options) else {}))


def is_endless(benchmark: str, options: dict[str, Any]) -> bool:
    generated = benchmark == "feynmanbench" and options.get("data") is None
    return generated and options.get("split") == "train" and options.get("limit") is None


def _phybench(split: str, limit: int | None = None, train_share: float = 0, **options: Any) -> Sequence[Task]:
    if not isinstance(train_share, int | float) or not 0 <= train_share <= 1:
        raise OnshellError(f"train_share must be a number from 0 to 1, not {train_share!r}")
    if limit is not None and (not isinstance(limit, int) or limit < 0):
        raise OnshellError(f"limit must be a whole number of tasks, not {limit!r}")
    if split not in ("test", "train"):
        raise OnshellError(f"phybench has no split {split!r} with rewards; it has test and train")
    if split == "train" and not train_share:
        raise OnshellError(
            "phybench has a split 'train' only if train_share, such as 0.8, sets problems aside"
        )
    tasks = [task for task in load("phybench", **options) if _can_be_scored(task)]
    ranked = sorted(set(map(_rank, tasks)))
    aside = set(ranked[: round(train_share * len(ranked))])
    return [task for task in tasks if (_rank(task) in aside) == (split == "train")][:limit]


def _rank(task: Task) -> bytes:
    """By the wording alone, so that no seed, order or second copy moves a problem to the other side."""
    return hashlib.sha256("".join(task.question.split()).encode(errors="replace")).digest()


def _can_be_scored(task: Task) -> bool:
    verdict = task.grade(right_reply("phybench", task))
    if verdict.status == "bad_reference":
        _log.warning("problem %r is left out: %s", task.id, verdict.reason)
    return verdict.status != "bad_reference"
