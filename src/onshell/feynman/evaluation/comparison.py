"""Whether an answer's integrand is the true one."""

from dataclasses import dataclass

import numpy as np

from onshell.errors import OverLimit, Unreadable
from onshell.feynman.diagram import Diagram
from onshell.feynman.evaluation.denominators import denominators
from onshell.feynman.evaluation.diagnosis import Slip, by_a_factor, by_chirality, by_denominators
from onshell.feynman.evaluation.formulas import Formulas
from onshell.feynman.evaluation.integrand import Integrand
from onshell.feynman.evaluation.reference import Reference, agree, reference_of
from onshell.feynman.evaluation.routing import routings
from onshell.feynman.evaluation.terms import Wrong
from onshell.verdict import Outcome

MAX_AMPLITUDES = 3


@dataclass(frozen=True, slots=True)
class Comparison:
    outcome: Outcome
    reason: str = ""
    slip: Slip | None = None


_NOT_FINITE = Comparison("wrong", "its value is not finite")


def compare(diagram: Diagram, reference_latex: str, answer_latex: str) -> Comparison:
    """CP5. No answer makes it raise; a reference that cannot be used raises `BadReference`."""
    with np.errstate(all="ignore"):
        reference = reference_of(diagram, reference_latex)
        try:
            formulas = Formulas(answer_latex)
            if len(formulas.amplitudes) > MAX_AMPLITUDES:
                return Comparison("wrong", f"it gives {len(formulas.amplitudes)} amplitudes")
            results = [
                _compare(diagram, reference, formulas, n) for n in range(len(formulas.amplitudes) or 1)
            ]
        except OverLimit as error:
            return Comparison("over_limit", str(error))
        except Unreadable as error:
            return Comparison("unreadable", error.located(answer_latex))
    if len({result.outcome for result in results}) > 1:
        return Comparison("wrong", "it gives more than one amplitude, and they differ")
    return results[0]


def _compare(diagram: Diagram, reference: Reference, formulas: Formulas, which: int) -> Comparison:
    try:
        return _by_value(diagram, reference, Integrand(diagram, formulas, which=which))
    except Wrong as error:
        return Comparison("wrong", str(error))
    except (np.linalg.LinAlgError, OverflowError):
        return _NOT_FINITE


def _by_value(diagram: Diagram, reference: Reference, answer: Integrand) -> Comparison:
    found = answer.at(reference.values)
    if not np.isfinite(found).all():
        return _NOT_FINITE
    poles = denominators(answer.denominators, reference.values)
    loops, unmatched = routings(poles.propagators, reference.lines, reference.values)
    loops = loops[:8] if unmatched else loops
    tried = []
    for true in reference.routed(loops):
        if agree(found, true):
            return Comparison("pass")
        tried.append(true)
    finding = (
        by_a_factor(found, np.concatenate(tried), diagram)
        or by_denominators(poles, unmatched, reference)
        or by_chirality(answer, found, reference, loops[:16])
        or ("the numerator differs", None)
    )
    return Comparison("wrong", *finding)
