"""The value of an amplitude written in LaTeX, and whether it is the true one."""

from onshell.feynman.evaluation.comparison import Comparison, compare
from onshell.feynman.evaluation.integrand import Integrand
from onshell.feynman.evaluation.kinematics import Point
from onshell.feynman.evaluation.matrices import GAMMA
from onshell.feynman.evaluation.parameters import Parameters
from onshell.feynman.evaluation.reference import BadReference, check_reference, clear_caches, gradable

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
