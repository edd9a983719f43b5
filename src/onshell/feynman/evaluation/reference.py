"""The true amplitude of a diagram, ready to be compared with."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

import numpy as np

from onshell.errors import OnshellError, Unreadable
from onshell.feynman.diagram import Diagram
from onshell.feynman.evaluation.denominators import denominators
from onshell.feynman.evaluation.integrand import MAX_WORK, Integrand
from onshell.feynman.evaluation.kinematics import Values, noise, on_shell
from onshell.feynman.evaluation.matrices import CONSTANTS, Array
from onshell.feynman.evaluation.routing import Lines, routings
from onshell.feynman.evaluation.terms import Wrong

TOLERANCE = 1e-9
_MAX_ROUTINGS = 400
_BATCH_WORK = 4_000_000
_NUDGE = 1e-9
_NUDGED = {name: tensor + _NUDGE * noise(6, *tensor.shape) for name, tensor in CONSTANTS.items()}


class BadReference(OnshellError):
    """The true amplitude cannot be read, or has no value to compare with."""


class Reference:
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
def reference_of(diagram: Diagram, latex: str) -> Reference:
    try:
        with np.errstate(all="ignore"):
            return Reference(diagram, latex)
    except OnshellError as error:
        reason = error.located(latex) if isinstance(error, Unreadable) else error
        raise BadReference(f"the reference amplitude cannot be used: {reason}") from None


def check_reference(diagram: Diagram, latex: str) -> None:
    """Raises `BadReference` if no answer could be compared with this amplitude."""
    reference_of(diagram, latex)


def clear_caches() -> None:
    """Forget every reference that has been read."""
    reference_of.cache_clear()


def agree(found: Array, true: Array) -> bool:
    """Whether `found` is any row of `true`. At some points that may vanish."""
    size = np.abs(true)
    return bool(
        (np.abs(found - true) < TOLERANCE * (size + 1e-2 * size.max(-1, keepdims=True))).all(-1).any()
    )


def gradable(diagram: Diagram, latex: str) -> bool:
    """False if the integrand vanishes or is singular on shell, or if minus the integrand would pass.

    A true zero is left as rounding error, which a nudge to every input changes entirely. Any other value
    hardly moves, so no threshold on size is needed.
    """
    with np.errstate(all="ignore"):
        try:
            reference = Reference(diagram, latex)
        except Wrong:
            return False
        values, value = reference.values, reference.value
        vectors, spinors = (a + _NUDGE * noise(7, *a.shape) for a in (values.vectors, values.spinors))
        nudged = reference.integrand.at(Values(vectors, spinors, values.colours, _NUDGED))
        if not (np.abs(nudged - value) < 1e-3 * np.abs(value)).any():
            return False
        loops, _ = routings(reference.denominators.propagators, reference.lines, values)
        return len(loops) == 1 or not any(agree(true, -value) for true in reference.routed(loops))
