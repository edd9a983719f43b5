"""The five checkpoints of FeynmanBench."""

from onshell.feynman.grading.checkpoints import VERSION, grade_diagram
from onshell.feynman.grading.modes import FAILURE_MODES

__all__ = ["FAILURE_MODES", "VERSION", "grade_diagram"]
