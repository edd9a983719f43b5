"""Finding the changes of loop momenta that take an answer's denominators to the true ones.

A denominator is known by its values alone: they are fitted to c((a.q + r)^2 - m^2), where q are the loop
momenta, a are whole numbers with no common factor and r is a four-vector. So its spelling does not matter.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement, islice, product
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onshell.errors import OverLimit
from onshell.feynman.evaluation.kinematics import Values, dot, noise
from onshell.feynman.evaluation.matrices import Array
from onshell.feynman.evaluation.tensors import Tensor

MAX_DENOMINATORS = 200
MAX_LOOPS = 4
_MAX_MATCHES = 50_000
_MAX_BASES = 4
_CLOSE = 1e-7
_PROJECTION = noise(4, 4)


class Propagator(NamedTuple):
    weights: list[int]
    offset: Array
    """At each point."""
    mass: complex | None
    """Squared. None matches any."""
    tensor: Tensor | None


class Denominators(NamedTuple):
    propagators: list[Propagator]
    """Those that depend on loop momenta, each once."""
    fixed: list[tuple[Tensor, Array]]
    """Those that do not, with their value at each point."""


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
        if max([abs(x - y) for x, y in zip(form, square, strict=True)]) < _CLOSE * abs(scale):
            return weights, pivot, scale
    return None


def denominators(tensors: Sequence[Tensor], values: Values) -> Denominators:
    if len(tensors) > MAX_DENOMINATORS:
        raise OverLimit(f"it has more than the limit of {MAX_DENOMINATORS} denominators")
    loops, points, _ = values.loops.shape
    if loops > MAX_LOOPS:
        raise OverLimit(f"the diagram has more than the limit of {MAX_LOOPS} loops")
    found = Denominators([], [])
    if not (loops and tensors):
        found.fixed.extend((tensor, tensor.at(values)) for tensor in tensors)
        return found
    probes, solver, misfit = _probes(loops)
    probed = values.with_loops(probes)
    samples = np.empty((len(tensors), len(probes), points), complex)
    for sample, tensor in zip(samples.reshape(len(tensors), -1), tensors, strict=True):
        sample[:] = tensor.at(probed)
    fits = solver @ samples
    margins = _CLOSE * np.abs(samples[:, :, 0]).max(1)
    is_quadratic = (np.abs(samples[:, :, 0] @ misfit) < margins).tolist()
    seen = set()
    for number, (fit, margin) in enumerate(zip(fits[:, :, 0].tolist(), margins.tolist(), strict=True)):
        form = fit[1 + 4 * loops :]
        if is_quadratic[number] and max(map(abs, fit[1:])) < margin:
            found.fixed.append((tensors[number], fits[number, 0]))
        elif is_quadratic[number] and max(map(abs, form[:: loops + 1])) > margin:
            if not (whole := _whole_weights(form, loops)):
                continue
            weights, pivot, scale = whole
            place, divisor = slice(1 + 4 * pivot, 5 + 4 * pivot), scale * weights[pivot]
            mass = sum([entry * entry for entry in fit[place]]) / divisor**2 - fit[0] / scale
            key = (*weights, round((fit[place.start] / divisor).real, 6), round(mass.real, 6))
            if key not in seen:
                seen.add(key)
                found.propagators.append(
                    Propagator(weights, fits[number, place].T / divisor, mass, tensors[number])
                )
    return found


class Lines(NamedTuple):
    """The true propagators, each in both directions."""

    weights: NDArray[np.float64]
    momenta: Array
    masses: list[complex]

    @classmethod
    def of(cls, propagators: list[Propagator], values: Values) -> "Lines":
        loops, points, _ = values.loops.shape
        weights = np.array([p.weights for p in propagators], float).reshape(len(propagators), loops)
        momenta = weights @ values.loops.reshape(loops, 4 * points)
        momenta += np.array([p.offset for p in propagators]).reshape(momenta.shape)
        masses = [p.mass or 0 for p in propagators]
        return cls(np.concatenate([weights, -weights]), np.concatenate([momenta, -momenta]), masses * 2)

    def like(self, propagator: Propagator) -> list[int]:
        own = propagator.mass
        return [line for line, mass in enumerate(self.masses) if own is None or abs(mass - own) < _CLOSE]


class Routings(NamedTuple):
    loops: Array
    """The answer's loop momenta at the true ones: by candidate, loop, point and component."""
    unmatched: list[Propagator]
    """What the first candidate takes to no line."""


def routings(propagators: list[Propagator], lines: Lines, values: Values) -> Routings:
    """Every change of determinant 1 or -1 that matches as many of the propagators to lines as any does.

    Where denominators have cancelled or are not recognised, and the rest do not fix the change, a loop
    momentum is itself taken to be some line's.
    """
    loops, points, _ = values.loops.shape
    best = Routings(values.loops[None], propagators)
    if not loops:
        return best
    bare = [Propagator(row, np.zeros((points, 4), complex), None, None) for row in _unit_rows(loops)]
    options = [lines.like(propagator) for propagator in propagators + bare]
    usable = sorted(filter(options.__getitem__, range(len(propagators))), key=lambda n: len(options[n]))
    everything = propagators + bare
    weights = np.array([propagator.weights for propagator in everything], float)
    offsets = np.array([propagator.offset for propagator in everything]).reshape(len(everything), -1)
    allowed = np.zeros((len(propagators), len(lines.masses)), bool)
    for number in usable:
        allowed[number, options[number]] = True
    targets = lines.momenta[:, :4] @ _PROJECTION
    for base in islice(_bases(everything, usable, loops), _MAX_BASES):
        changes = _changes(weights[base], offsets[base], [options[number] for number in base], lines)
        if not len(changes):
            continue
        momenta = (weights[:-loops] @ changes[..., :4] + offsets[:-loops, :4]) @ _PROJECTION
        matched = ((np.abs(momenta[..., None] - targets) < _CLOSE) & allowed).any(2)
        scores = matched.sum(1)
        first = scores.argmax()
        unmatched = [p for p, found in zip(propagators, matched[first].tolist(), strict=True) if not found]
        if len(unmatched) < len(best.unmatched) or not propagators:
            best = Routings(changes[scores == scores[first]].reshape(-1, loops, points, 4), unmatched)
        if not unmatched:
            break
    return best


def _unit_rows(loops: int) -> list[list[int]]:
    return [[int(row == column) for column in range(loops)] for row in range(loops)]


def _bases(propagators: list[Propagator], usable: list[int], loops: int) -> Iterator[list[int]]:
    """Independent propagators, one for each loop. The bare loop momenta at the end only fill up."""
    for start in range(max(1, len(usable))):
        base: list[int] = []
        reduced: list[list[int]] = []
        for number in [*usable[start:], *usable[:start], *range(len(propagators) - loops, len(propagators))]:
            row = propagators[number].weights
            for earlier in reduced:
                pivot = next(place for place, entry in enumerate(earlier) if entry)
                row = [a * earlier[pivot] - b * row[pivot] for a, b in zip(row, earlier, strict=True)]
            if any(row):
                base.append(number)
                reduced.append(row)
                if len(base) == loops:
                    break
        yield base


def _changes(weights: NDArray[np.float64], offsets: Array, options: list[list[int]], lines: Lines) -> Array:
    """The loop momenta for each way to put the base on lines with determinant 1 or -1."""
    if prod(map(len, options)) > _MAX_MATCHES:
        raise OverLimit(f"its denominators match the lines in more than {_MAX_MATCHES:,} ways")
    chosen = np.array(list(product(*options)), int).reshape(-1, len(options))
    inverse = np.linalg.inv(weights)
    matrices = inverse @ lines.weights[chosen]
    is_whole = np.abs(matrices - matrices.round()).max((1, 2)) < _CLOSE
    chosen = chosen[is_whole & (np.abs(np.abs(np.linalg.det(matrices)) - 1) < _CLOSE)]
    changes: Array = inverse @ (lines.momenta[chosen] - offsets)
    return changes
