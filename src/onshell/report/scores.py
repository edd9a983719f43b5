"""From samples to one score for each task, and from those to means."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from onshell.report.statistics import Estimate, estimate, mean
from onshell.report.terms import METRICS
from onshell.runs import Run, Sample, SavedTask
from onshell.verdict import Verdict

Scores = dict[str, float]


def by_task(run: Run) -> Iterator[tuple[SavedTask, Iterator[Sample]]]:
    return groupby(run.samples(), key=lambda sample: sample.task)


def standing(sample: Sample) -> str:
    """Whether a sample is "graded", and so counts in the means, or why it is not."""
    if sample.failed:
        return "failed"
    if sample.verdict is None:
        return "unscored"
    return "bad_reference" if sample.verdict.status == "bad_reference" else "graded"


def scores_of(verdict: Verdict) -> Scores:
    return verdict.metrics | {"score": verdict.score} if "cp5" in verdict.metrics else verdict.metrics


def outcomes_of(verdict: Verdict) -> dict[str, str]:
    """How each checkpoint that counts ended. A reply that was never checked has its status in all."""
    checked = {check.name: check.outcome for check in verdict.checks}
    return {name: checked.get(name, verdict.status) for name in verdict.metrics if name.startswith("cp")}


def averaged(repeats: Sequence[Scores]) -> Scores:
    return {name: sum(scores[name] for scores in repeats) / len(repeats) for name in repeats[0]}


def gap(first: float, second: float) -> float:
    return round(first - second, 9)


class Counts:
    """How many samples stand how."""

    def __init__(self, run: Run) -> None:
        self._planned = run.planned
        self._standings = dict.fromkeys(("graded", "failed", "unscored", "bad_reference"), 0)
        self._truncated = 0

    def graded(self, samples: Iterable[Sample]) -> list[Verdict]:
        """Counts the samples, and returns the verdicts that belong in the means."""
        verdicts = []
        for sample in samples:
            self._standings[stands := standing(sample)] += 1
            self._truncated += sample.reply.truncated
            if sample.verdict and stands == "graded":
                verdicts.append(sample.verdict)
        return verdicts

    def summary(self) -> dict[str, int]:
        missing = max(0, self._planned - sum(self._standings.values()))
        return self._standings | {"truncated": self._truncated, "missing": missing}


class Means:
    """The spread of each metric over tasks. It grows with the distinct values, not with the tasks."""

    def __init__(self, tasks: Iterable[Scores] = ()) -> None:
        self.tasks = 0
        self.spreads: dict[str, Counter[float]] = defaultdict(Counter)
        for scores in tasks:
            self.add(scores)

    def add(self, scores: Scores) -> None:
        self.tasks += 1
        for name, value in scores.items():
            self.spreads[name][round(value, 9)] += 1

    def means(self) -> Scores:
        return {name: mean(self.spreads[name]) for name in METRICS if name in self.spreads}

    def estimates(self) -> dict[str, Estimate]:
        return {name: estimate(self.spreads[name], METRICS[name].top) for name in self.means()}
