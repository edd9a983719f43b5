"""Finding the changes of loop momenta that take the true denominators to an answer's.

The answer keeps its loop momenta, and the true ones move. So an answer has one value, however many
changes are tried, and cannot be one amplitude under one of them and another under the next.
"""

from collections.abc import Iterator
from itertools import islice, product
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onshell.errors import OverLimit
from onshell.feynman.evaluation.denominators import CLOSE, Propagator
from onshell.feynman.evaluation.kinematics import Values, noise
from onshell.feynman.evaluation.matrices import Array

_MAX_MATCHES = 50_000
_MAX_BASES = 4
_MAX_MOVE = 1000
"""Far out, masses and the legs' momenta would sink below the tolerance."""
_PROJECTION = noise(4, 4)


class Lines(NamedTuple):
    """The true propagators, each in both directions."""

    weights: NDArray[np.float64]
    momenta: Array
    masses: list[complex]

    @classmethod
    def of(cls, propagators: list[Propagator]) -> "Lines":
        weights = np.array([p.weights for p in propagators], float)
        momenta = np.array([p.momentum for p in propagators])
        masses = [p.mass or 0 for p in propagators]
        return cls(np.concatenate([weights, -weights]), np.concatenate([momenta, -momenta]), masses * 2)

    def like(self, propagator: Propagator) -> list[int]:
        own = propagator.mass
        return [line for line, mass in enumerate(self.masses) if own is None or abs(mass - own) < CLOSE]


class Routings(NamedTuple):
    loops: Array
    """The true loop momenta at the answer's: by candidate, loop, point and component."""
    unmatched: list[Propagator]
    """What the first candidate takes no line to."""


def routings(propagators: list[Propagator], lines: Lines, values: Values) -> Routings:
    """Every change of determinant 1 or -1 that matches as many of the propagators to lines as any does.

    Where denominators have cancelled or are not recognised, and the rest do not fix the change, a loop
    momentum is itself taken to be some line's.
    """
    best = Routings(values.loops[None], propagators)
    if not lines.masses:
        return best
    loops = len(values.loops)
    bare = zip(_unit_rows(loops), values.flat[-loops:], strict=True)
    everything = propagators + [Propagator(row, momentum, None, None) for row, momentum in bare]
    options = [lines.like(propagator) for propagator in everything]
    usable = sorted(filter(options.__getitem__, range(len(propagators))), key=lambda n: len(options[n]))
    momenta = np.array([propagator.momentum for propagator in everything])
    # One number stands for each momentum. A line of another mass is out of reach.
    targets = np.full((len(propagators), len(lines.masses)), np.inf, complex)
    gaps = momenta[:, None, :4] @ _PROJECTION - lines.momenta[:, :4] @ _PROJECTION
    for number in usable:
        targets[number, options[number]] = gaps[number, options[number]]
    for base in islice(_bases(everything, usable, loops), _MAX_BASES):
        weights = np.array([everything[number].weights for number in base], float)
        moves = _moves(weights, momenta[base], [options[number] for number in base], lines)
        if not len(moves):
            continue
        moved = moves[..., :4] @ _PROJECTION @ lines.weights.T
        matched = (np.abs(moved[:, None] - targets) < CLOSE).any(2)
        scores = matched.sum(1)
        first = scores.argmax()
        unmatched = [p for p, found in zip(propagators, matched[first].tolist(), strict=True) if not found]
        if len(unmatched) < len(best.unmatched) or not propagators:
            kept = moves[scores == scores[first]].reshape(-1, *values.loops.shape)
            best = Routings(values.loops + kept, unmatched)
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


def _moves(weights: NDArray[np.float64], momenta: Array, options: list[list[int]], lines: Lines) -> Array:
    """How the true loop momenta move, for each way to put lines on the base with determinant 1 or -1."""
    if prod(map(len, options)) > _MAX_MATCHES:
        raise OverLimit(f"its denominators match the lines in more than {_MAX_MATCHES:,} ways")
    chosen = np.array(list(product(*options)))
    matrices = np.linalg.solve(weights, lines.weights[chosen])
    is_whole = np.abs(matrices - matrices.round()).max((1, 2)) < CLOSE
    chosen = chosen[is_whole & (np.abs(np.abs(np.linalg.det(matrices)) - 1) < CLOSE)]
    moves: Array = np.linalg.inv(lines.weights[chosen]) @ (momenta - lines.momenta[chosen])
    near: Array = moves[np.abs(moves).max((1, 2)) < _MAX_MOVE]
    return near
