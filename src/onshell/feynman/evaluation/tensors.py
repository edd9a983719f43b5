"""Compiled expressions. Each gives an array whose first axis runs over the points."""

from collections.abc import Callable, Sequence

import numpy as np

from onshell.errors import OverLimit
from onshell.feynman.evaluation.kinematics import Values
from onshell.feynman.evaluation.matrices import CONSTANTS, Array
from onshell.latex import Node

MAX_SIZE = 1 << 21
MAX_EXPONENT = 64
CALL = 500
"""Work is counted in multiplications at one point; a call of numpy counts as this many."""

_UNIT = CONSTANTS["unit4"].reshape(16)


class Tensor:
    __slots__ = ("at", "source", "work")

    def __init__(self, at: Callable[[Values], Array], work: int = 0) -> None:
        self.at = at
        self.work = work + CALL
        self.source: Sequence[Node] = ()


def checked_size(size: int) -> int:
    if size > MAX_SIZE:
        raise OverLimit("too many indices are open at once")
    return size


def _constant(name: str) -> Tensor:
    return Tensor(lambda values: values.constants[name])


CONSTANT = {name: _constant(name) for name in CONSTANTS}
ONE = Tensor(lambda _: np.ones(1, complex))


class Linear(Tensor):
    """A combination of the vectors in `Values`. If slashed, it is a Dirac matrix with `mass` added."""

    __slots__ = ("mass", "slashed", "weights")

    def __init__(self, weights: dict[int, complex], slashed: bool = False, mass: complex = 0) -> None:
        self.weights = weights
        self.slashed = slashed
        self.mass = mass
        self.work = CALL * len(weights)
        self.source = ()

    def at(self, values: Values) -> Array:
        weights = np.zeros(len(values.flat), complex)
        for index, weight in self.weights.items():
            weights[index] = weight
        vector: Array = weights.dot(values.flat).reshape(-1, 4)
        if not self.slashed:
            return vector
        matrix: Array = vector.dot(values.constants["gamma"].reshape(4, 16))
        if self.mass:
            matrix += self.mass * _UNIT
        return matrix.reshape(-1, 4, 4)


class Power(Tensor):
    __slots__ = ("base", "exponent")

    def __init__(self, base: Tensor, exponent: int) -> None:
        if isinstance(base, Power):
            exponent *= base.exponent
            base = base.base
        if abs(exponent) > MAX_EXPONENT:
            raise OverLimit(f"an exponent is larger than the limit of {MAX_EXPONENT}")
        super().__init__(lambda values: base.at(values) ** exponent, base.work)
        self.base: Tensor = base
        self.exponent: int = exponent


_ONES = np.ones(4, complex)


class Square(Tensor):
    """The square of a combination of vectors, plus `shift`: the usual form of a denominator."""

    __slots__ = ("shift", "vector")

    def __init__(self, vector: Linear, shift: complex = 0) -> None:
        self.vector = vector
        self.shift = shift
        self.work = vector.work + CALL
        self.source = ()

    def at(self, values: Values) -> Array:
        square: Array = np.square(self.vector.at(values)).dot(_ONES)
        return square + self.shift if self.shift else square


def square(vector: Tensor) -> Tensor:
    if type(vector) is Linear:
        return Square(vector)
    return Tensor(lambda values: np.square(vector.at(values)).dot(_ONES), vector.work)


def combination(parts: list[tuple[complex, Tensor]], constant: complex, size: int) -> Tensor:
    def at(values: Values) -> Array:
        total = None
        for weight, tensor in parts:
            part = tensor.at(values) if weight == 1 else weight * tensor.at(values)
            total = part if total is None else total + part
        assert total is not None
        return total + constant if constant else total

    return Tensor(at, sum(tensor.work + size for _, tensor in parts))


def stack(parts: list[tuple[complex, Tensor]], size: int) -> Tensor:
    """The parts side by side, along a new first index."""

    def at(values: Values) -> Array:
        return np.stack(np.broadcast_arrays(*(weight * tensor.at(values) for weight, tensor in parts)), 1)

    return Tensor(at, checked_size(size * len(parts)) + sum(tensor.work for _, tensor in parts))


def inverse(matrix: Tensor) -> Tensor:
    return Tensor(lambda values: np.asarray(np.linalg.inv(matrix.at(values)), complex), matrix.work)


def pole(matrix: Tensor) -> Tensor:
    """k^2 - m^2, for the matrix kslash - m."""

    def at(values: Values) -> Array:
        array = matrix.at(values)
        result: Array = np.einsum("bij,bji->b", array, array) / 4 - np.einsum("bii->b", array) ** 2 / 8
        return result

    if type(matrix) is Linear:
        tensor: Tensor = Square(Linear(matrix.weights), -matrix.mass * matrix.mass)
    else:
        tensor = Tensor(at, matrix.work)
    tensor.source = matrix.source
    return tensor
