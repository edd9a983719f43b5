"""An amplitude's denominators as propagators, c((a.q + r)^2 - m^2).

Here q are the loop momenta, a are whole numbers with no common factor and r is a four-vector. One that is
not written in that form is fitted to it from its values, so its spelling does not matter.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement
from math import gcd
from typing import NamedTuple

import numpy as np

from onshell.errors import OverLimit
from onshell.feynman.evaluation.kinematics import Values, dot, noise
from onshell.feynman.evaluation.matrices import Array
from onshell.feynman.evaluation.tensors import Square, Tensor

MAX_DENOMINATORS = 200
MAX_LOOPS = 4
CLOSE = 1e-7


class Propagator(NamedTuple):
    weights: list[int]
    momentum: Array
    """The components at each point, in one row."""
    mass: complex | None
    """Squared. None matches any."""
    tensor: Tensor | None


class Denominators(NamedTuple):
    propagators: list[Propagator]
    """Those that depend on loop momenta, each once."""
    fixed: list[Tensor]
    """Those that do not."""


def denominators(tensors: Sequence[Tensor], values: Values) -> Denominators:
    if len(tensors) > MAX_DENOMINATORS:
        raise OverLimit(f"it has more than the limit of {MAX_DENOMINATORS} denominators")
    loops = range(2 * len(values.spinors), len(values.vectors))
    if len(loops) > MAX_LOOPS:
        raise OverLimit(f"the diagram has more than the limit of {MAX_LOOPS} loops")
    if not loops:
        return Denominators([], list(tensors))
    found: list[Propagator | Tensor] = []
    unknown = []
    for tensor in tensors:
        if known := type(tensor) is Square and _as_written(tensor, loops, values):
            found.append(known)
        else:
            unknown.append(tensor)
    if unknown:
        found += _fitted(unknown, values)
    distinct = {_key(p): p for p in reversed(found) if isinstance(p, Propagator)}
    return Denominators([*distinct.values()][::-1], [t for t in found if isinstance(t, Tensor)])


def _key(propagator: Propagator) -> tuple[float, ...]:
    """The same for a line in either direction."""
    weights, momentum, mass, _ = propagator
    sign = 1 if next(filter(None, weights)) > 0 else -1
    return *[sign * w for w in weights], round(sign * momentum.item(0).real, 6), round((mass or 0).real, 6)


def _as_written(square: Square, loops: range, values: Values) -> Propagator | Tensor | None:
    given = [square.vector.weights.get(loop, 0) for loop in loops]
    if not any(given):
        return square
    weights = [round(weight.real) for weight in given if abs(weight) < 100]
    if weights != given or gcd(*weights) != 1:
        return None
    return Propagator(weights, square.vector.at(values).ravel(), -square.shift, square)


def _fitted(tensors: list[Tensor], values: Values) -> Iterator[Propagator | Tensor]:
    """A tensor that the loop momenta do not change is given back. Any other non-propagator is left out."""
    loops, points, _ = values.loops.shape
    probes, solver, misfit = _probes(loops)
    probed = values.with_loops(probes)
    samples = np.empty((len(tensors), len(probes), points), complex)
    for sample, tensor in zip(samples.reshape(len(tensors), -1), tensors, strict=True):
        sample[:] = tensor.at(probed)
    margins = CLOSE * np.abs(samples[:, :, 0]).max(1)
    for number in np.flatnonzero(np.abs(samples[:, :, 0] @ misfit) < margins).tolist():
        fits = solver @ samples[number]
        fit, margin = fits[:, 0].tolist(), margins[number]
        form = fit[1 + 4 * loops :]
        if max(map(abs, fit[1:])) < margin:
            yield tensors[number]
        elif max(map(abs, form[:: loops + 1])) > margin and (whole := _whole_weights(form, loops)):
            weights, pivot, scale = whole
            offset = fits[1 + 4 * pivot : 5 + 4 * pivot].T / (scale * weights[pivot])
            momentum = offset.ravel() + np.dot(weights, values.flat[-loops:])
            yield Propagator(weights, momentum, offset[0] @ offset[0] - fit[0] / scale, tensors[number])


@cache
def _probes(loops: int) -> tuple[Array, Array, Array]:
    """Loop momenta to fit at, one more than there are unknowns, the fit's terms there, and its solver."""
    pairs = list(combinations_with_replacement(range(loops), 2))
    probes = noise(5, 2 + 4 * loops + len(pairs), loops, 4)
    products = [dot(probes[:, i], probes[:, j]) * (1 if i == j else 2) for i, j in pairs]
    terms = np.column_stack([np.ones(len(probes)), 2 * probes.reshape(len(probes), -1), *products])
    solver = np.linalg.pinv(terms)
    quadratic = [
        1 + 4 * loops + pairs.index((min(i, j), max(i, j))) for i in range(loops) for j in range(loops)
    ]
    misfit = np.linalg.svd(terms)[0][:, -1].conj()
    return probes[:, :, None], np.vstack([solver[: 1 + 4 * loops], solver[quadratic]]), misfit


def _whole_weights(form: list[complex], loops: int) -> tuple[list[int], int, complex] | None:
    """a, its largest entry's place and c, if the quadratic form is c times the square of a."""
    pivot = max(range(loops), key=lambda loop: abs(form[loop * (loops + 1)]))
    row = form[pivot * loops : (pivot + 1) * loops]
    for multiple in range(1, 13):
        weights = [round((multiple * entry / row[pivot]).real) for entry in row]
        scale = row[pivot] / multiple**2
        square = [scale * a * b for a in weights for b in weights]
        if max([abs(x - y) for x, y in zip(form, square, strict=True)]) < CLOSE * abs(scale):
            return weights, pivot, scale
    return None
