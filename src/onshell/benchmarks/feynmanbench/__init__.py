"""FeynmanBench (Wang et al., arXiv:2604.03893), generated: pictures of Standard Model diagrams."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

from onshell.benchmarks.feynmanbench.options import Options, read_options
from onshell.benchmarks.feynmanbench.tasks import Tasks
from onshell.errors import OnshellError
from onshell.task import Task

_Tasks = TypeVar("_Tasks", bound=Sequence[Task])


def load(*, data: str | os.PathLike[str] | None = None, **options: Any) -> Sequence[Task]:
    """Generated, or read from `data`, a folder that `onshell generate` wrote.

    A smaller `limit` gives the start of a larger one's tasks. `order` then arranges them.
    """
    if data is None:
        return generated(**options)
    from onshell.benchmarks.feynmanbench.dataset.reading import open_split

    tasks = open_split(Path(os.path.expanduser(data)), read_options(options))
    return _not_empty(tasks, tasks.options)


def generated(**options: Any) -> Tasks:
    tasks = Tasks(Options(**read_options(options)))
    return _not_empty(tasks, tasks.options)


def _not_empty(tasks: _Tasks, options: Options) -> _Tasks:
    if not tasks and options.limit != 0:
        raise OnshellError(f"no task of the split {options.split} passes these filters")
    return tasks
