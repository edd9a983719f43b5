"""Explicit Dirac and colour matrices.

Inside this package a four-vector is (p0, i p1, i p2, i p3). The metric is then the unit matrix, and an
index means the same in either position.
"""

from itertools import combinations, permutations

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.complex128]

TO_UNIT_METRIC: Array = np.array([1, 1j, 1j, 1j])

_PAULI = np.array([[[0, 1], [1, 0]], [[0, -1j], [1j, 0]], [[1, 0], [0, -1]]])

GAMMA: Array = np.array(
    [np.kron([[0, 1], [1, 0]], np.eye(2)), *(np.kron([[0, 1], [-1, 0]], pauli) for pauli in _PAULI)]
)
"""With an upper index, in the chiral basis and the usual components."""


def _generators() -> Array:
    matrices = np.zeros((8, 3, 3), complex)
    matrices[:3, :2, :2] = _PAULI
    matrices[3:5, ::2, ::2] = matrices[5:7, 1:, 1:] = _PAULI[:2]
    matrices[7] = np.diag([1, 1, -2]) / np.sqrt(3)
    matrices /= 2
    return matrices


def _levi_civita() -> Array:
    """epsilon^{0123} = -1, times i for each of the three spatial components."""
    tensor = np.zeros((4, 4, 4, 4), complex)
    for order in permutations(range(4)):
        tensor[order] = 1j * (-1) ** sum(a > b for a, b in combinations(order, 2))
    return tensor


def _constants() -> dict[str, Array]:
    gamma = GAMMA * TO_UNIT_METRIC[:, None, None]
    gamma5 = 1j * GAMMA[0] @ GAMMA[1] @ GAMMA[2] @ GAMMA[3]
    pairs = gamma[:, None] @ gamma
    generators = _generators()
    traces = np.einsum("aij,bjk,cki->abc", generators, generators, generators)
    tensors = {
        "gamma": gamma,
        "gamma5": gamma5,
        "P_L": (np.eye(4) - gamma5) / 2,
        "P_R": (np.eye(4) + gamma5) / 2,
        "sigma": 0.5j * (pairs - pairs.swapaxes(0, 1)),
        "epsilon": _levi_civita(),
        "T": generators,
        "f": 4 * traces.imag,
        "d": 4 * traces.real,
        **{f"unit{size}": np.eye(size) for size in (3, 4, 8)},
    }
    return {name: tensor.astype(complex)[None] for name, tensor in tensors.items()}


CONSTANTS = _constants()
"""Like every tensor here, each has a first axis for the points, of length one if it is the same at all."""
