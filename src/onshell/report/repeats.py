"""What repeats add: pass@k, and the majority vote over equivalent answers."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from onshell.report.scores import Means, Scores, averaged, scores_of
from onshell.report.statistics import best_of
from onshell.runs.records import Json
from onshell.verdict import Verdict


class Repeats:
    def __init__(self, *, vote: bool) -> None:
        self._best: dict[int, Means] = defaultdict(Means)
        self._majority = Means() if vote else None

    def add(self, verdicts: Sequence[Verdict]) -> None:
        """Takes the graded repeats of one task."""
        repeats = [scores_of(verdict) for verdict in verdicts]
        values = {name: [scores[name] for scores in repeats] for name in repeats[0]}
        for k in _sizes(len(repeats)):
            self._best[k].add({name: best_of(column, k) for name, column in values.items()})
        if self._majority:
            self._majority.add(majority(verdicts))

    def summary(self) -> Json:
        most = max(self._best, default=0)
        if most < 2:
            return {}
        found = {"pass_at_k": {str(k): _summary(self._best[k]) for k in _sizes(most)}}
        return found | ({"majority_vote": _summary(self._majority)} if self._majority else {})


def _summary(means: Means) -> Json:
    return {"tasks": means.tasks, "metrics": means.estimates()}


def _sizes(repeats: int) -> list[int]:
    return [k for k in range(1, repeats + 1) if k in (3, 5, 10, repeats) or k.bit_count() == 1]


def majority(verdicts: Sequence[Verdict]) -> Scores:
    """The scores of the commonest answer. Ties share the win, and unreadable replies abstain."""
    right = [verdict for verdict in verdicts if verdict.status == "correct"]
    wrong = [verdict for verdict in verdicts if verdict.status == "wrong"]
    camps = [right] if len(right) > len(wrong) else [right, *_camps(wrong)]
    votes = max(map(len, camps))
    winners = [verdict for camp in camps if len(camp) == votes for verdict in camp] or verdicts
    return averaged([verdict.metrics for verdict in winners])


def _camps(verdicts: Sequence[Verdict]) -> list[list[Verdict]]:
    """Groups equivalent answers, at one evaluation for each distinct text and no comparison of pairs."""
    texts = {verdict.answer or "" for verdict in verdicts}
    if len(texts) < 2:
        return [list(verdicts)]
    from onshell.eed import fingerprint

    keys = {text: fingerprint(text) or text for text in texts}
    camps: dict[Hashable, list[Verdict]] = defaultdict(list)
    for verdict in verdicts:
        camps[keys[verdict.answer or ""]].append(verdict)
    return list(camps.values())
