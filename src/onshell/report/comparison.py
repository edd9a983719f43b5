"""Several runs: leaderboards, and differences paired by task."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from onshell.errors import OnshellError
from onshell.report.scores import Counts, Means, Scores, averaged, by_task, gap, scores_of
from onshell.report.statistics import difference
from onshell.report.terms import BASELINE, METRICS, RANKED_BY
from onshell.runs import Run, SavedTask
from onshell.runs.records import Json


@dataclass
class _Entrant:
    run: Run
    name: str
    tasks: dict[int, Scores]
    counts: dict[str, int] | None
    """None for the floor that was saved beside a model's run."""

    @property
    def metrics(self) -> tuple[str, ...]:
        return tuple(name for name in METRICS if name in next(iter(self.tasks.values())))

    @property
    def is_baseline(self) -> bool:
        return self.run.is_baseline or self.counts is None


def compare(runs: Sequence[Run]) -> Json:
    """One leaderboard for the runs of each benchmark and set of checkpoints, and the views side by side."""
    read = [_read(run, name) for run, name in zip(runs, _names(runs), strict=True)]
    empty = [entrant.name for entrant, _ in read if not entrant.tasks]
    read = [(entrant, floor) for entrant, floor in read if entrant.tasks]
    if not read:
        raise OnshellError("none of these runs has a graded reply to compare")
    boards = defaultdict(list)
    for entrant, floor in read:
        boards[entrant.metrics].append((entrant, floor))
    return {
        "leaderboards": [_leaderboard(_with_floor(board)) for board in boards.values()],
        "views": list(_views([entrant for entrant, _ in read])),
        "ungraded": empty,
    }


def _names(runs: Sequence[Run]) -> list[str]:
    """Each model's name, with no more beside it than tells the runs apart."""
    several_views = len({_view(run) for run in runs} - {None}) > 1
    names = [f"{run.label}, {_view(run)}" if several_views and _view(run) else run.label for run in runs]
    short = len({run.path.resolve().name for run in runs}) == len(runs)
    taken = Counter((name, run.benchmark) for name, run in zip(names, runs, strict=True))
    return [
        f"{name} in {run.path.resolve().name if short else run.path}"
        if taken[name, run.benchmark] > 1
        else name
        for name, run in zip(names, runs, strict=True)
    ]


def _view(run: Run) -> str | None:
    if run.benchmark != "feynmanbench":
        return None
    view = run.settings.get("view") or "picture"
    return f"{view}, layout {run.settings['layout']}" if run.settings.get("layout") else view


def _read(run: Run, name: str) -> tuple[_Entrant, _Entrant]:
    """The run's scores, and the baseline's on the same tasks."""
    counts, tasks, floor = Counts(run), {}, {}
    for task, samples in by_task(run):
        if verdicts := counts.graded(samples):
            key = _identity(run, task)
            tasks[key] = averaged([scores_of(verdict) for verdict in verdicts])
            if task.baseline:
                floor[key] = scores_of(task.baseline)
    return _Entrant(run, name, tasks, counts.summary()), _Entrant(run, BASELINE, floor, None)


def _identity(run: Run, task: SavedTask) -> int:
    """A diagram's id names it in every view, but two data files may number different problems alike."""
    if run.benchmark == "feynmanbench":
        return hash(task.id)
    return hash((task.id, task.question, task.reference))


def _with_floor(board: Sequence[tuple[_Entrant, _Entrant]]) -> list[_Entrant]:
    """Adds the baseline, on all the tasks that any of the runs has, unless it is among them."""
    entrants = [entrant for entrant, _ in board]
    floor = {key: scores for _, floor in board for key, scores in floor.tasks.items()}
    if floor and not any(entrant.is_baseline for entrant in entrants):
        entrants.append(_Entrant(entrants[0].run, BASELINE, floor, None))
    return entrants


def _leaderboard(entrants: Sequence[_Entrant]) -> Json:
    benchmark = entrants[0].run.benchmark
    by = RANKED_BY[benchmark]
    ranked = sorted(entrants, key=lambda entrant: (-Means(entrant.tasks.values()).means()[by], entrant.name))
    pairs = (_paired(first, second, first.metrics) for first, second in combinations(ranked, 2))
    return {
        "benchmark": benchmark,
        "ranked_by": by,
        "same_tasks": all(entrant.tasks.keys() == ranked[0].tasks.keys() for entrant in ranked),
        "runs": [_standing(entrant) for entrant in ranked],
        "pairs": [pair for pair in pairs if pair],
    }


def _standing(entrant: _Entrant) -> Json:
    return {
        "name": entrant.name,
        "folder": entrant.counts and str(entrant.run.path),
        "is_baseline": entrant.is_baseline,
        "grader_version": entrant.run.grader_version,
        "tasks": len(entrant.tasks),
        "metrics": Means(entrant.tasks.values()).estimates(),
        "counts": entrant.counts or {},
    }


def _views(entrants: Sequence[_Entrant]) -> Iterator[Json]:
    """Pairs that differ in view: of one model where there are such, since only they isolate the view."""
    viewed = sorted((one for one in entrants if _view(one.run)), key=lambda one: _view(one.run) or "")
    pairs = [(a, b) for a, b in combinations(viewed, 2) if _view(a.run) != _view(b.run)]
    for first, second in [(a, b) for a, b in pairs if a.run.model == b.run.model] or pairs:
        shared = [name for name in first.metrics if name in second.metrics]
        if pair := _paired(first, second, shared, with_sides=True):
            yield pair


def _paired(
    first: _Entrant, second: _Entrant, metrics: Sequence[str], with_sides: bool = False
) -> Json | None:
    """The first minus the second, on the tasks that both have."""
    keys = first.tasks.keys() & second.tasks.keys()
    if not keys:
        return None
    ours, theirs = ([_only(entrant.tasks[key], metrics) for key in keys] for entrant in (first, second))
    pair: Json = {"first": first.name, "second": second.name, "tasks": len(keys), "differences": {}}
    for name in metrics:
        gaps = Counter(gap(a[name], b[name]) for a, b in zip(ours, theirs, strict=True))
        pair["differences"][name] = difference(gaps, METRICS[name].top)
    return pair | {"sides": [Means(ours).estimates(), Means(theirs).estimates()]} if with_sides else pair


def _only(scores: Scores, metrics: Sequence[str]) -> Scores:
    """With fewer checkpoints, the score is the mean of those that are left."""
    if len(metrics) == len(scores):
        return scores
    kept = {name: scores[name] for name in metrics if name != "score"}
    return kept | {"score": 100 * sum(kept.values()) / len(kept)}
