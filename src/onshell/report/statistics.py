"""Means with intervals, paired differences and best-of-k. The task is the unit, never the repeat."""

import math
from collections.abc import Mapping, Sequence
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

RESAMPLES = 2000
_BATCH = 100

Spread = Mapping[float, int]
"""How many tasks have each value. It is all that a bootstrap needs, and has no order."""


class Estimate(TypedDict):
    """A mean over tasks with its 95% interval."""

    mean: float
    low: float
    high: float


class Difference(Estimate):
    """`confidence` is the chance that the true difference is above zero."""

    confidence: float


def mean(spread: Spread) -> float:
    return round(math.fsum(value * count for value, count in spread.items()) / sum(spread.values()), 9)


def estimate(spread: Spread, top: float) -> Estimate:
    """The mean of values on a scale from 0 to `top`."""
    return _with_interval(mean(spread), _resampled_means(spread, 0, top))


def difference(gaps: Spread, top: float) -> Difference:
    """The mean of each task's gap between two runs that are scored from 0 to `top`."""
    widest = max(map(abs, gaps)) or top
    means = _resampled_means(gaps, -widest, widest)
    return {**_with_interval(mean(gaps), means), "confidence": round(float(np.sign(means).mean() + 1) / 2, 9)}


def _resampled_means(spread: Spread, bottom: float, top: float) -> NDArray[np.float64]:
    """Bootstrap means of the tasks and one unseen task, taken once at each end of the scale.

    Without the unseen task, ten right answers out of ten would claim an interval of 100 to 100.
    """
    values, counts = zip(*sorted(spread.items()), strict=True)
    size = sum(counts) + 1
    chances = np.array([*counts, 1]) / size
    scores = np.array([[*values, bottom], [*values, top]]).T / size
    random = np.random.default_rng(0)
    batches = [random.multinomial(size, chances, _BATCH) @ scores for _ in range(RESAMPLES // _BATCH)]
    return np.concatenate(batches, axis=None).round(9)


def _with_interval(middle: float, means: NDArray[np.float64]) -> Estimate:
    low, high = np.quantile(means, [0.025, 0.975]).round(9).tolist()
    return {"mean": middle, "low": min(low, middle), "high": max(high, middle)}


def best_of(values: Sequence[float], k: int) -> float:
    """The expected best of k of these repeats, drawn without replacement: pass@k for values of 0 and 1."""
    expected, still_open = 0.0, 1.0
    for passed_over, value in enumerate(sorted(values, reverse=True)[: len(values) - k + 1]):
        chance = still_open * k / (len(values) - passed_over)
        expected += chance * value
        still_open -= chance
    return expected


def sample_efficiency(accuracy: Spread, eed: Spread) -> float | None:
    """How many times more tasks accuracy needs than EED for the same relative error, where both vary."""
    if len(accuracy) < 2 or len(eed) < 2:
        return None
    return _relative_variance(accuracy) / _relative_variance(eed)


def _relative_variance(spread: Spread) -> float:
    middle = mean(spread)
    return sum((value / middle - 1) ** 2 * count for value, count in spread.items()) / sum(spread.values())
