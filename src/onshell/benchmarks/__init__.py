"""The benchmarks: their tasks, prompts, splits and data files."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from numbers import Integral
from os import PathLike

from onshell.errors import OnshellError
from onshell.task import Task
from onshell.verdict import Verdict


@dataclass(frozen=True)
class Benchmark:
    """What a run needs to know of a benchmark. Its modules load on first use."""

    name: str
    title: str
    metrics: tuple[str, ...]
    splits: tuple[str, ...]
    options: tuple[str, ...]
    """What `load` takes beside split, seed, limit and data."""
    defaults: dict[str, object]
    """Values that mean the same as leaving the option out."""
    grading: tuple[str, str]
    """The module and the name of its grader."""

    @property
    def grader_version(self) -> str:
        return str(import_module(self.grading[0]).VERSION)

    def grader(self) -> Callable[[str, str], Verdict]:
        """The function of a reference and a whole reply."""
        module, name = self.grading
        grade: Callable[[str, str], Verdict] = getattr(import_module(module), name)
        return grade

    def load(self, **options: object) -> Sequence[Task]:
        """The tasks. An option that is None keeps its default."""
        given = {name: value for name, value in options.items() if value is not None}
        known = ("split", "seed", "limit", "data", *self.options)
        for name in given:
            if name not in known:
                raise OnshellError(f"{self.name} has no option {name!r}; it takes {', '.join(known)}")
        if given.get("split", "test") not in self.splits:
            raise OnshellError(
                f"{self.name} has no split {given['split']!r}; it has {', '.join(self.splits)}"
            )
        data = given.get("data")
        if data is not None and not (data and isinstance(data, str | PathLike)):
            raise OnshellError(f"data must be a path, not {data!r:.80}")
        given |= {name: _whole(name, given[name]) for name in ("seed", "layout", "limit") if name in given}
        tasks: Sequence[Task] = import_module(f"{__name__}.{self.name}").load(**given)
        return tasks


def _whole(name: str, value: object) -> int:
    """NumPy's integers are taken too."""
    if not isinstance(value, Integral) or (name != "seed" and int(value) < 0):
        raise OnshellError(f"{name} must be a whole number, not {value!r}")
    return int(value)


BENCHMARKS = {
    "phybench": Benchmark(
        name="phybench",
        title="PHYBench",
        metrics=("accuracy", "eed_score"),
        splits=("test", "all"),
        options=(),
        defaults={},
        grading=("onshell.eed", "grade_reply"),
    ),
    "feynmanbench": Benchmark(
        name="feynmanbench",
        title="FeynmanBench",
        metrics=("cp1", "cp2", "cp3", "cp4", "cp5"),
        splits=("test", "train", "hard"),
        options=("view", "layout", "sector", "topology", "vertices", "order"),
        defaults={"seed": 0, "view": "picture", "layout": 0, "order": "shuffled"},
        grading=("onshell.feynman.grading", "grade_diagram"),
    ),
}


def load(
    name: str,
    *,
    split: str | None = None,
    seed: int | None = None,
    limit: int | None = None,
    data: str | PathLike[str] | None = None,
    **options: object,
) -> Sequence[Task]:
    """The tasks of "phybench" or "feynmanbench", as a lazy sequence."""
    if (benchmark := BENCHMARKS.get(str(name).lower())) is None:
        raise OnshellError(f"there is no benchmark {name!r}; there are {' and '.join(BENCHMARKS)}")
    return benchmark.load(split=split, seed=seed, limit=limit, data=data, **options)
