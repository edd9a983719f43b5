"""The value of an amplitude written in LaTeX, and whether it is the true one."""

from onshell.feynman.evaluation.comparison import (
    BadReference,
    Comparison,
    check_reference,
    clear_caches,
    compare,
    gradable,
)
from onshell.feynman.evaluation.integrand import Integrand
from onshell.feynman.evaluation.kinematics import Point
from onshell.feynman.evaluation.matrices import GAMMA
from onshell.feynman.evaluation.parameters import Parameters

__all__ = [
    "GAMMA",
    "BadReference",
    "Comparison",
    "Integrand",
    "Parameters",
    "Point",
    "check_reference",
    "clear_caches",
    "compare",
    "gradable",
]
