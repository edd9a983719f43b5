"""What the judges said. It is model-labelled, and stands apart from every score."""

from collections import Counter, defaultdict

from onshell.report.statistics import estimate
from onshell.report.terms import MISTAKES
from onshell.runs import Sample
from onshell.runs.records import Json


class Opinions:
    def __init__(self) -> None:
        self._judges: set[str] = set()
        self._counts = Counter(replies=0, panels=0, unanimous=0)
        self._mistakes: Counter[str] = Counter()
        self._checkpoints: dict[str, Counter[str]] = defaultdict(Counter)
        self._agreement: dict[str, Counter[float]] = defaultdict(Counter)
        self._task: dict[str, list[bool]] = defaultdict(list)

    def add(self, sample: Sample) -> None:
        if not sample.opinions or sample.verdict is None:
            return
        first, *others = sample.opinions
        self._judges.update(opinion.judge for opinion in sample.opinions)
        self._counts["replies"] += 1
        if others:
            self._counts["panels"] += 1
            self._counts["unanimous"] += all(other.labels == first.labels for other in others)
        vote = sample.vote
        if "mistake" in first.labels and sample.verdict.status != "correct":
            self._mistakes[vote.get("mistake", "undecided")] += 1
        for name in first.labels.keys() & sample.verdict.metrics.keys():
            self._add_vote(name, vote.get(name), passed=sample.verdict.metrics[name] == 1)

    def _add_vote(self, checkpoint: str, vote: str | None, *, passed: bool) -> None:
        if vote is None:
            self._checkpoints[checkpoint]["undecided"] += 1
            return
        agrees = (vote == "pass") == passed
        kind = f"both_{vote}" if agrees else "only_exact_passes" if passed else "only_judges_pass"
        self._checkpoints[checkpoint][kind] += 1
        self._task[checkpoint].append(agrees)

    def end_task(self) -> None:
        for checkpoint, agreed in self._task.items():
            self._agreement[checkpoint][sum(agreed) / len(agreed)] += 1
        self._task.clear()

    def summary(self) -> Json:
        if not self._judges:
            return {}
        found: Json = {"labels": "model-labelled", "judges": sorted(self._judges), **self._counts}
        if self._mistakes:
            found["mistakes"] = {name: self._mistakes[name] for name in MISTAKES}
        if self._checkpoints:
            found["checkpoints"] = {name: self._checkpoint(name) for name in sorted(self._checkpoints)}
        return {"judged": found}

    def _checkpoint(self, name: str) -> Json:
        kinds = ("both_pass", "both_fail", "only_judges_pass", "only_exact_passes", "undecided")
        agreement = estimate(self._agreement[name], 1) if name in self._agreement else None
        return {"agreement": agreement} | {kind: self._checkpoints[name][kind] for kind in kinds}
