"""The points at which an amplitude is evaluated."""

import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from onshell.feynman.diagram import Process
from onshell.feynman.evaluation.matrices import CONSTANTS, TO_UNIT_METRIC, Array
from onshell.feynman.evaluation.parameters import GENERIC
from onshell.feynman.particles import PARTICLES


@dataclass(frozen=True, slots=True)
class Point:
    """Where to evaluate, in the usual components with upper indices. Nothing needs to be on shell.

    Each array may have one more axis in front, for many points at once.
    """

    momenta: ArrayLike
    """One row for each leg."""
    loops: ArrayLike = ()
    """One row for each loop momentum, in the order of the measures."""
    states: Sequence[ArrayLike | None] = ()
    """For each leg its spinor or polarisation as it stands in the text, barred or conjugated already."""
    colours: Sequence[ArrayLike | None] = ()
    """For each leg the vector that its colour index is contracted with."""


class Values:
    """All that a tensor may depend on, at a batch of points."""

    __slots__ = ("colours", "constants", "flat", "spinors", "vectors")

    def __init__(
        self,
        vectors: Array,
        spinors: Array,
        colours: Mapping[int, Array],
        constants: Mapping[str, Array] = CONSTANTS,
    ) -> None:
        self.vectors = vectors
        """By vector, point and component: each leg's momentum, each leg's polarisation, the loop momenta."""
        self.flat = vectors.reshape(len(vectors), -1)
        self.spinors = spinors
        self.colours = colours
        self.constants = constants

    @property
    def loops(self) -> Array:
        return self.vectors[2 * len(self.spinors) :]

    def with_loops(self, loops: Array) -> "Values":
        """These points once for each choice in `loops`, which goes by choice, loop, point and component."""
        legs, points, _ = self.spinors.shape
        vectors = np.empty((len(self.vectors), len(loops), points, 4), complex)
        vectors[: 2 * legs] = self.vectors[: 2 * legs, None]
        vectors[2 * legs :] = loops.swapaxes(0, 1)
        spinors = self.spinors[:, None].repeat(len(loops), 1).reshape(legs, -1, 4)
        return Values(vectors.reshape(len(vectors), -1, 4), spinors, self.colours, self.constants)

    def with_constants(self, changed: Mapping[str, Array]) -> "Values":
        return Values(self.vectors, self.spinors, self.colours, {**self.constants, **changed})


def values_at(point: Point) -> Values:
    def rows(array: ArrayLike) -> list[Array]:
        return list(np.moveaxis(np.asarray(array, complex), -2, 0)) if np.size(array) else []

    momenta = rows(point.momenta)
    states = [np.zeros(4) if state is None else state for state in point.states or [None] * len(momenta)]
    arrays = np.broadcast_arrays(*map(np.atleast_2d, [*momenta, *states, *rows(point.loops)]))
    vectors = np.array(arrays, complex)
    colours = {leg: np.atleast_2d(c).astype(complex) for leg, c in enumerate(point.colours) if c is not None}
    return Values(vectors * TO_UNIT_METRIC, vectors[len(momenta) : 2 * len(momenta)], colours)


# The standard library's generator gives the same numbers in every version and on every platform.
_draw = random.Random(0).random
_NOISE: Array = np.array([complex(1.6 * _draw() - 0.8, 1.6 * _draw() - 0.8) for _ in range(2560)])
_NOISE.flags.writeable = False


def noise(start: int, *shape: int) -> Array:
    """Fixed complex numbers of order one. Different values of `start`, 0 to 7, give unrelated ones."""
    return _NOISE[256 * start : 256 * start + math.prod(shape)].reshape(shape)


def dot(a: Array, b: Array) -> Array:
    product: Array = (a * b).sum(-1)
    return product


def _orthogonal(vector: Array, to: Array, along: Array, product: Array | float = 0) -> Array:
    """`vector`, moved until its product with `to` is `product`."""
    return vector + ((product - dot(vector, to)) / dot(along, to))[..., None] * along


def _entering_momenta(masses: list[float]) -> Array:
    """On-shell momenta with sum zero.

    Three massless momenta come in two kinds, and an amplitude may vanish on one. The two roots of the
    last equation give one of each.
    """
    two_kinds = masses == [0, 0, 0]
    free = noise(0, len(masses) + 1, 2, 4).repeat(1 + two_kinds, 1)
    known = free[: max(1, len(masses) - 2)]
    squares = np.square(masses[: len(known)])[:, None]
    known[..., 0] = np.sqrt(squares - dot(known[..., 1:], known[..., 1:]))
    rest = -known.sum(0)
    if len(masses) == 2:
        return np.array([known[0], rest])
    along = rest.conj()
    start = _orthogonal(free[-1], rest, along, (dot(rest, rest) + masses[-2] ** 2 - masses[-1] ** 2) / 2)
    step = _orthogonal(free[-2], rest, along)
    a, b, c = dot(step, step), dot(start, step), dot(start, start) - masses[-2] ** 2
    root = np.sqrt(b * b - a * c)
    root[1::2] *= -1
    last = start + ((root - b) / a)[:, None] * step
    return np.array([*known, last, rest - last])


@lru_cache(maxsize=512)
def on_shell(process: Process, loops: int) -> Values:
    """A few complex points with momentum conserved and the generic masses.

    Each spinor, polarisation and colour is a generic mixture, so one point tests every helicity and colour.
    """
    particles = [PARTICLES[name] for name in process.particles]
    masses = [GENERIC.mass(name) for name in process.particles]
    momenta = _entering_momenta(masses)
    momenta[len(process.incoming) :] *= -1
    free = noise(1, *momenta.shape)
    spinors = free.copy()
    matrices = momenta.dot(CONSTANTS["gamma"].reshape(4, 16)).reshape(*momenta.shape, 4)
    for leg, particle in enumerate(particles):
        if particle.kind == "fermion":
            mass = -masses[leg] if particle.is_anti else masses[leg]
            matrix = matrices[leg] + mass * CONSTANTS["unit4"]
            barred = PARTICLES[process.fields[leg]].is_anti
            spinors[leg] = dot(matrix.swapaxes(1, 2) if barred else matrix, free[leg, :, None])
    polarisations = _orthogonal(free, momenta, momenta.conj())
    vectors = np.concatenate([momenta, polarisations, noise(2, loops, *momenta.shape[1:])])
    mixtures = noise(3, len(particles), 1, 8)
    colours = {leg: mixtures[leg, :, : abs(p.colour)] for leg, p in enumerate(particles) if p.colour != 1}
    return Values(vectors, spinors, colours)
