"""Whether an answer's integrand is the true one, and if not, how it differs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Literal

import numpy as np

from onshell.errors import OnshellError, OverLimit, Unreadable
from onshell.feynman.diagram import Diagram
from onshell.feynman.evaluation.denominators import CLOSE, Denominators, denominators
from onshell.feynman.evaluation.formulas import Formulas
from onshell.feynman.evaluation.integrand import MAX_WORK, Integrand
from onshell.feynman.evaluation.kinematics import Values, noise, on_shell
from onshell.feynman.evaluation.matrices import CONSTANTS, Array
from onshell.feynman.evaluation.routing import Lines, routings
from onshell.feynman.evaluation.symbols import written
from onshell.feynman.evaluation.tensors import Tensor
from onshell.feynman.evaluation.terms import Wrong
from onshell.feynman.particles import PARTICLES
from onshell.verdict import Outcome

Slip = Literal["sign", "factor", "chirality"]

TOLERANCE = 1e-9
MAX_AMPLITUDES = 3
_MAX_ROUTINGS = 400
_BATCH_WORK = 4_000_000
_SYMMETRY_FACTORS = (2, 4, 6, 8, 12, 16, 24, 48)
_MULTIPLES = (1, -1, 2, -2, 0.5, -0.5)
_MIRRORED = {"gamma5": -CONSTANTS["gamma5"], "P_L": CONSTANTS["P_R"], "P_R": CONSTANTS["P_L"]}
_UNPROJECTED = [
    {"gamma5": 0 * CONSTANTS["gamma5"], "P_L": share * CONSTANTS["unit4"], "P_R": share * CONSTANTS["unit4"]}
    for share in (1, 0.5)
]
_NUDGE = 1e-9
_NUDGED = {name: tensor + _NUDGE * noise(6, *tensor.shape) for name, tensor in CONSTANTS.items()}


@dataclass(frozen=True, slots=True)
class Comparison:
    outcome: Outcome
    reason: str = ""
    slip: Slip | None = None


class BadReference(OnshellError):
    """The true amplitude cannot be read, or has no value to compare with."""


class _Reference:
    def __init__(self, diagram: Diagram, latex: str) -> None:
        self.values = on_shell(diagram.process, diagram.loops)
        self.integrand = Integrand(diagram, latex)
        self.value = self.integrand.at(self.values)
        if not (np.isfinite(self.value).all() and self.value.any()):
            raise Wrong("its value on shell is zero or not finite")
        self.denominators = denominators(self.integrand.denominators, self.values)
        self.lines = Lines.of(self.denominators.propagators)

    def routed(self, loops: Array, constants: Mapping[str, Array] = CONSTANTS) -> Iterator[Array]:
        """The integrand by routing and point, a few routings at a time."""
        if len(loops) == 1 and constants is CONSTANTS and np.array_equal(loops[0], self.values.loops):
            yield self.value[None]
            return
        values, work = self.values.with_constants(constants), self.integrand.work
        loops = loops[: min(_MAX_ROUTINGS, max(1, 3 * MAX_WORK // work))]
        step = max(1, _BATCH_WORK // work)
        for start in range(0, len(loops), step):
            batch = loops[start : start + step]
            yield self.integrand.at(values.with_loops(batch)).reshape(len(batch), -1)


@lru_cache(maxsize=256)
def _reference(diagram: Diagram, latex: str) -> _Reference:
    try:
        with np.errstate(all="ignore"):
            return _Reference(diagram, latex)
    except OnshellError as error:
        reason = error.located(latex) if isinstance(error, Unreadable) else error
        raise BadReference(f"the reference amplitude cannot be used: {reason}") from None


def check_reference(diagram: Diagram, latex: str) -> None:
    """Raises `BadReference` if no answer could be compared with this amplitude."""
    _reference(diagram, latex)


def clear_caches() -> None:
    """Forget every reference that has been read."""
    _reference.cache_clear()


def _agree(found: Array, true: Array) -> bool:
    """Whether `found` is any row of `true`. At some points that may vanish."""
    size = np.abs(true)
    return bool(
        (np.abs(found - true) < TOLERANCE * (size + 1e-2 * size.max(-1, keepdims=True))).all(-1).any()
    )


def compare(diagram: Diagram, reference_latex: str, answer_latex: str) -> Comparison:
    """CP5. No answer makes it raise; a reference that cannot be used raises `BadReference`."""
    with np.errstate(all="ignore"):
        reference = _reference(diagram, reference_latex)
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


def _compare(diagram: Diagram, reference: _Reference, formulas: Formulas, which: int) -> Comparison:
    try:
        answer = Integrand(diagram, formulas, which=which)
        found = answer.at(reference.values)
        if not np.isfinite(found).all():
            raise Wrong("its value is not finite")
        poles = denominators(answer.denominators, reference.values)
    except Wrong as error:
        return Comparison("wrong", str(error))
    except np.linalg.LinAlgError:
        return Comparison("wrong", "its value is not finite")
    loops, unmatched = routings(poles.propagators, reference.lines, reference.values)
    loops = loops[:8] if unmatched else loops
    tried = []
    for true in reference.routed(loops):
        if _agree(found, true):
            return Comparison("pass")
        tried.append(true)
    true = np.concatenate(tried)
    if factor := _by_a_factor(found, true, diagram):
        return factor
    stray = unmatched[0].tensor if unmatched else _stray(poles, reference)
    if stray:
        text = f" {written(stray.source)}" if stray.source else ""
        return Comparison("wrong", f"{'the' if text else 'a'} denominator{text} matches no line")
    if len(poles.propagators) < len(reference.denominators.propagators):
        return Comparison("wrong", "it has fewer different denominators in its loops than the diagram has")
    return _by_chirality(answer, found, reference, loops[:16]) or Comparison("wrong", "the numerator differs")


def _by_a_factor(found: Array, true: Array, diagram: Diagram) -> Comparison | None:
    point = np.abs(true[0]).argmax()
    ratios = [complex(r) for row in true if _agree(found / (r := found[point] / row[point]), row)]
    if not ratios:
        return None
    ratio = max(ratios, key=lambda ratio: ratio.real)
    if abs(ratio) < 1e-12:
        return None
    unit, size = ("i", ratio.imag) if abs(ratio.imag) > abs(ratio.real) else ("", ratio.real)
    fraction = Fraction(size).limit_denominator(144)
    if abs(ratio - float(fraction) * (1j if unit else 1)) > 1e-8 * min(1, abs(ratio)) or abs(fraction) > 144:
        return Comparison(
            "wrong", "right but for a constant factor, such as a coupling, a mass or the colour"
        )
    text = {1: "", -1: "-"}.get(fraction, f"{fraction} ") + unit if unit else str(fraction)  # type: ignore
    has_quarks = any(abs(PARTICLES[line.field].colour) == 3 for line in diagram.lines)
    count = max(abs(fraction), 1 / abs(fraction))
    slip: Slip | None = None
    if not unit and (count in _SYMMETRY_FACTORS or (count == 3 and not has_quarks)) and diagram.loops:
        slip = "factor"
    elif not unit and fraction == -1:
        slip = "sign"
    return Comparison("wrong", f"right but for a factor {text}", slip)


def _stray(answer: Denominators, reference: _Reference) -> Tensor | None:
    """A denominator outside the loops that is no multiple of a true one."""
    true = [tensor.at(reference.values)[0] for tensor in reference.denominators.fixed]
    for tensor in answer.fixed:
        value = tensor.at(reference.values)[0]
        if not any(abs(value - multiple * other) < CLOSE for other in true for multiple in _MULTIPLES):
            return tensor
    return None


def _by_chirality(answer: Integrand, found: Array, reference: _Reference, loops: Array) -> Comparison | None:
    def passes(value: Array, constants: Mapping[str, Array]) -> bool:
        return any(_agree(value, true) for true in reference.routed(loops, constants))

    values = reference.values
    if _agree(reference.integrand.at(values.with_constants(_UNPROJECTED[0])), reference.value):
        return None
    if passes(found, _MIRRORED):
        return Comparison("wrong", "right but that P_L and P_R are exchanged", "chirality")
    if any(passes(answer.at(values.with_constants(constants)), constants) for constants in _UNPROJECTED):
        return Comparison("wrong", "right but for the chiral projectors", "chirality")
    return None


def gradable(diagram: Diagram, latex: str) -> bool:
    """False if the integrand vanishes or is singular on shell, or if minus the integrand would pass.

    A true zero is left as rounding error, which a nudge to every input changes entirely. Any other value
    hardly moves, so no threshold on size is needed.
    """
    with np.errstate(all="ignore"):
        try:
            reference = _Reference(diagram, latex)
        except Wrong:
            return False
        values, value = reference.values, reference.value
        vectors, spinors = (a + _NUDGE * noise(7, *a.shape) for a in (values.vectors, values.spinors))
        nudged = reference.integrand.at(Values(vectors, spinors, values.colours, _NUDGED))
        if not (np.abs(nudged - value) < 1e-3 * np.abs(value)).any():
            return False
        loops, _ = routings(reference.denominators.propagators, reference.lines, values)
        return len(loops) == 1 or not any(_agree(true, -value) for true in reference.routed(loops))
