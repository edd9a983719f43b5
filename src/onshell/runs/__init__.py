"""Asking a model, the run folder, resuming, regrading and judging."""

from onshell.runs.folder import Run
from onshell.runs.records import Opinion, Reply, Sample, SavedTask

__all__ = ["Opinion", "Reply", "Run", "Sample", "SavedTask"]
