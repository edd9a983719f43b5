"""A reward function and a data set for TRL's trainers. The reward needs no part of TRL."""

import io
from collections import defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import TYPE_CHECKING, Any

from onshell.benchmarks.pairs import Pair, grade_pair
from onshell.integrations.rows import row_at
from onshell.integrations.selection import select
from onshell.integrations.translation import Completion, Json, reply_of, reward_of
from onshell.verdict import Verdict

if TYPE_CHECKING:
    from datasets import Dataset


def reward(
    *,
    completions: Sequence[Completion],
    reference: Sequence[str | None],
    log_metric: Callable[[str, float], None] | None = None,
    log_extra: Callable[[str, list[str]], None] | None = None,
    **_: object,
) -> list[float | None]:
    """From 0 to 1 for each completion, or None, which TRL masks, where the reference cannot be used.

    A reference shows which benchmark it is of, so a batch may mix them.
    """
    verdicts = [
        grade_pair(Pair("", key or "", reply_of(completion), whole_reply=True))
        for key, completion in zip(reference, completions, strict=True)
    ]
    if log_metric:
        for name, values in _metrics(verdicts).items():
            log_metric(f"onshell/{name}", fmean(values))
    if log_extra:
        log_extra("verdict", [verdict.reason for verdict in verdicts])
    return list(map(reward_of, verdicts))


def _metrics(verdicts: list[Verdict]) -> dict[str, list[float]]:
    values = defaultdict(list)
    for verdict in verdicts:
        if reward_of(verdict) is not None:
            for name, value in (verdict.metrics | {"no_answer": verdict.status == "no_answer"}).items():
                values[name].append(value)
    return values


def dataset(benchmark: str, **options: Any) -> "Dataset":
    """The rows of `onshell export --format trl`, each made when it is read."""
    import numpy as np
    from datasets import Dataset

    tasks = select(benchmark, **options)

    def read(batch: Json) -> Json:
        rows = [_decoded(row_at("trl", benchmark, tasks, index)) for index in batch["index"]]
        return {name: [row[name] for row in rows] for name in rows[0]}

    return Dataset.from_dict({"index": np.arange(len(tasks))}).with_transform(read)


def _decoded(row: Json) -> Json:
    from PIL import Image

    images = [Image.open(io.BytesIO(image["bytes"])).convert("RGB") for image in row.get("images", ())]
    return row | {"images": images} if images else row
