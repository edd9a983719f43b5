"""Measure and train physics reasoning in language models."""

from importlib import import_module
from typing import TYPE_CHECKING

from onshell.errors import OnshellError
from onshell.task import Task
from onshell.verdict import Check, Verdict

if TYPE_CHECKING:
    from onshell.benchmarks import load
    from onshell.eed import grade, grade_reply
    from onshell.feynman.grading import grade_diagram

__version__ = "0.1.0"
__all__ = ["Check", "OnshellError", "Task", "Verdict", "grade", "grade_diagram", "grade_reply", "load"]

# Loaded on first use, so that one grader never pays for the other.
_HOMES = {
    "grade": "onshell.eed",
    "grade_reply": "onshell.eed",
    "grade_diagram": "onshell.feynman.grading",
    "load": "onshell.benchmarks",
}
_PACKAGES = ("benchmarks", "eed", "feynman", "integrations", "report", "runs", "workers")


def __getattr__(name: str) -> object:
    if name in _PACKAGES:
        return import_module(f"onshell.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module 'onshell' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(_HOMES[name]), name)
    return value


def __dir__() -> list[str]:
    return __all__
