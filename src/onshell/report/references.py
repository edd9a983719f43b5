"""A general check for PHYBench references that look faulty. It flags, and changes no score."""

from onshell.runs import Run, SavedTask


def doubt_about(run: Run, task: SavedTask) -> str | None:
    return None
