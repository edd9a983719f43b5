"""All that summary.json holds, gathered in one pass over a run."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from onshell.report.browser import BrowserData
from onshell.report.opinions import Opinions
from onshell.report.references import doubt_about
from onshell.report.repeats import Repeats
from onshell.report.scores import Counts, Means, Scores, averaged, by_task, gap, outcomes_of, scores_of
from onshell.report.statistics import difference, sample_efficiency
from onshell.report.terms import GROUPED_BY, failure_modes
from onshell.runs import Run, Sample, SavedTask
from onshell.runs.folder import FORMAT
from onshell.runs.records import Json
from onshell.verdict import Verdict

_ERRORS_SHOWN = 5


def summarise(run: Run, browser: BrowserData | None = None) -> Json:
    """Writes nothing, unless a browser is to record the samples on the way."""
    gathered = Summary(run)
    for task, samples in by_task(run):
        doubt = doubt_about(run, task)
        gathered.add(task, browser.recording(task, samples, doubt) if browser else samples, doubt)
    return gathered.to_json()


class Summary:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._tags = GROUPED_BY[run.benchmark]
        self._symbolic = run.benchmark == "phybench"
        self._counts = Counts(run)
        self._whole = _Group()
        self._groups: dict[str, dict[str, _Group]] = {tag: defaultdict(_Group) for tag in self._tags}
        self._cells: dict[tuple[str, str], _Group] = defaultdict(_Group)
        self._leads: Counter[float] = Counter()
        self._repeats = Repeats(vote=self._symbolic)
        self._opinions = Opinions()
        self._tokens = Counter(prompt=0, completion=0)
        self._cost = 0.0
        self._priced = 0
        self._statuses: Counter[str] = Counter()
        self._errors: Counter[str] = Counter()
        self._modes: Counter[str] = Counter()
        self._outcomes: dict[str, Counter[str]] = defaultdict(Counter)
        self._doubts: dict[str, str] = {}

    def add(self, task: SavedTask, samples: Iterable[Sample], doubt: str | None) -> None:
        """Takes one task, reading its samples once."""
        verdicts = self._counts.graded(self._noting(samples))
        self._opinions.end_task()
        if doubt:
            self._doubts[task.id] = doubt
        if not verdicts:
            return
        scores = averaged([scores_of(verdict) for verdict in verdicts])
        baseline = scores_of(task.baseline) if task.baseline else None
        for group in self._groups_of(task):
            group.add(scores, baseline, verdicts)
        if baseline:
            self._leads[gap(scores["score"], baseline["score"])] += 1
        self._repeats.add(verdicts)
        for verdict in verdicts:
            self._statuses[verdict.status] += 1
            self._modes.update(verdict.failure_modes)
            for name, outcome in outcomes_of(verdict).items():
                self._outcomes[name][outcome] += 1

    def _noting(self, samples: Iterable[Sample]) -> Iterator[Sample]:
        for sample in samples:
            self._tokens["prompt"] += sample.reply.prompt_tokens or 0
            self._tokens["completion"] += sample.reply.completion_tokens or 0
            self._cost += sample.reply.cost or 0
            self._priced += sample.reply.cost is not None
            self._opinions.add(sample)
            if sample.reply.error is not None:
                self._errors[sample.reply.error] += 1
            if sample.verdict and sample.verdict.status == "bad_reference":
                self._doubts[sample.task.id] = sample.verdict.reason
            yield sample

    def _groups_of(self, task: SavedTask) -> list["_Group"]:
        groups = [self._groups[tag][task.tags[tag]] for tag in self._tags if task.tags.get(tag)]
        if len(groups) == 2:
            groups.append(self._cells[task.tags["sector"], task.tags["topology"]])
        return [self._whole, *groups]

    def to_json(self) -> Json:
        run = self._run
        return {
            "format_version": FORMAT,
            "benchmark": run.benchmark,
            "model": run.label,
            "is_baseline": run.is_baseline,
            "settings": run.settings,
            "grader_version": run.grader_version,
            **self._whole.summary(),
            "counts": self._counts.summary(),
            "statuses": dict(self._statuses.most_common()),
            "errors": dict(self._errors.most_common(_ERRORS_SHOWN)),
            "tokens": dict(self._tokens),
            "cost": {"total": round(self._cost, 9), "replies": self._priced} if self._priced else None,
            "groups": {
                tag: {name: groups[name].summary() for name in sorted(groups)}
                for tag, groups in self._groups.items()
            },
            **(self._of_answers() if self._symbolic else self._of_diagrams()),
            **self._repeats.summary(),
            **self._opinions.summary(),
            "suspect_references": [{"task": task, "doubt": doubt} for task, doubt in self._doubts.items()],
        }

    def _of_answers(self) -> Json:
        spreads = self._whole.model.spreads
        return {
            "sample_efficiency": sample_efficiency(spreads.get("accuracy", {}), spreads.get("eed_score", {}))
        }

    def _of_diagrams(self) -> Json:
        cells: dict[str, Json] = {}
        for (sector, topology), cell in sorted(self._cells.items()):
            cells.setdefault(sector, {})[topology] = {
                "tasks": cell.model.tasks,
                "means": cell.model.means(),
                "baseline": cell.baseline.means(),
            }
        return {
            "lead_over_baseline": difference(self._leads, 100) if self._leads else None,
            "outcomes": {name: dict(counts) for name, counts in sorted(self._outcomes.items())},
            "failure_modes": {mode: self._modes[mode] for mode in failure_modes()},
            "cells": cells,
        }


BANDS = ("0", *(f"{low}-{low + 10}" for low in range(0, 100, 10)), "100")
"""Bands of the EED score. One that is a range holds its lower end, but for 0."""


class _Group:
    """Some of the tasks: the model's means, the baseline's, and the replies in each band."""

    def __init__(self) -> None:
        self.model = Means()
        self.baseline = Means()
        self._bands: Counter[str] = Counter()

    def add(self, scores: Scores, baseline: Scores | None, verdicts: Sequence[Verdict]) -> None:
        self.model.add(scores)
        if baseline:
            self.baseline.add(baseline)
        if "eed_score" in scores:
            self._bands.update(BANDS[int(v.score // 10) + 1 if v.score else 0] for v in verdicts)

    def summary(self) -> Json:
        found: Json = {"tasks": self.model.tasks, "metrics": self.model.estimates()}
        if self.baseline.tasks:
            found["baseline"] = self.baseline.estimates()
        if self._bands:
            found["spread"] = {band: self._bands[band] for band in BANDS}
        return found
