"""FeynmanBench (Wang et al., arXiv:2604.03893), generated: pictures of Standard Model diagrams."""

from collections.abc import Sequence
from os import PathLike

from onshell.benchmarks.feynmanbench.options import Names, Numbers, Options, read_names, read_numbers
from onshell.benchmarks.feynmanbench.tasks import Tasks
from onshell.errors import OnshellError
from onshell.task import Task


def load(
    *,
    split: str = "test",
    seed: int = 0,
    limit: int | None = None,
    data: str | PathLike[str] | None = None,
    view: str = "picture",
    layout: int = 0,
    sector: Names = None,
    topology: Names = None,
    vertices: Numbers = None,
    order: str = "shuffled",
) -> Sequence[Task]:
    """A smaller `limit` gives the start of a larger one's tasks. `order` then arranges them."""
    if data is not None:
        raise OnshellError("FeynmanBench is generated and reads no data")
    filters = read_names(sector), read_names(topology), read_numbers(vertices)
    tasks = Tasks(Options(split, seed, limit, view, layout, *filters, order))
    if not tasks and limit != 0:
        raise OnshellError(f"no task of the split {split} passes these filters")
    return tasks
