"""A second evaluator, for the LaTeX that `amplitude` writes and no other. It shares no code with the grader.

Space components carry a factor i, so that the metric is the unit matrix.
"""

import re
from itertools import combinations, count
from math import prod
from typing import NamedTuple

import numpy as np

_PAULI = np.array([[[0, 1], [1, 0]], [[0, -1j], [1j, 0]], [[1, 0], [0, -1]]])
GAMMA = np.array([np.kron(_PAULI[0], np.eye(2)), *(-np.kron(_PAULI[1], sigma) for sigma in _PAULI)])
_GAMMA5 = np.diag([-1, -1, 1, 1])


def _generators():
    for row, column in combinations(range(3), 2):
        for phase in (1, -1j):
            upper = phase * np.outer(np.eye(3)[row], np.eye(3)[column])
            yield (upper + upper.conj().T) / 2
    yield np.diag([1, -1, 0]) / 2
    yield np.diag([1, 1, -2]) / 12**0.5


_T = np.array([*_generators()])
_F = 4 * np.einsum("aij,bjk,cki->abc", _T, _T, _T).imag

LORENTZ = r"\\(?:mu|nu|rho|sigma|alpha|beta|kappa|lambda|xi|chi|zeta|omega)(?:_\d|_\{\d+\})?"
MEASURE = r"\\int \\frac\{d\^4 q_\d\}\{\(2\\pi\)\^4\}"
_INDEX = rf"{LORENTZ}|[abi]_(?:\d|\{{\d+\}})"
_SCRIPT = rf"[_^](?:\{{(?:(?:{_INDEX}) ?)+\}}|{LORENTZ})"
_TOKEN = re.compile(
    r"(?:\\bar\{[uv]\}|[uv])?\(p_\d\)|\\slashed\{[pq]\}_\d|\\sqrt\{2\}|\\mathrm\{Tr\}|\\gamma_5"
    rf"|[mM]_\\?[a-zA-Z]+|[sc]_W|g_s|N_c|P_[LR]|[pq]_\d|{_SCRIPT}|\^\d|\\[a-z]+|\d+|\S"
)
_SPACES = (("<", ">"), ("[", "]"))
"""The labels of the row and column of a Dirac matrix, and of a colour matrix."""


class Tensor(NamedTuple):
    array: np.ndarray
    labels: tuple = ()

    def renamed(self, names):
        return Tensor(self.array, tuple(names.get(label, label) for label in self.labels))


def _einsum(tensors, kept=None):
    labels = [label for tensor in tensors for label in tensor.labels]
    kept = kept or tuple(label for label in labels if labels.count(label) == 1)
    operands = [part for array, own in tensors for part in (array, [*map(labels.index, own)])]
    return Tensor(np.einsum(*operands, [*map(labels.index, kept)]), kept)


def _contract(tensors):
    number = prod(tensor.array for tensor in tensors if not tensor.labels)
    tensors = [tensor for tensor in tensors if tensor.labels]

    while len(tensors) > 1:
        pairs = combinations(enumerate(set(tensor.labels) for tensor in tensors), 2)
        *_, first, second = min((a.isdisjoint(b), len(a ^ b), m, n) for (m, a), (n, b) in pairs)
        tensors.append(_einsum([tensors.pop(second), tensors.pop(first)]))
    return _einsum([*tensors, Tensor(number)])


def _add(first, second):
    first, second = sorted((first, second), key=lambda tensor: -len(tensor.labels))
    if len(first.labels) > len(second.labels):
        second = _einsum([second, Tensor(np.eye(4), _SPACES[0])])
    return Tensor(first.array + _einsum([second], first.labels).array, first.labels)


class _Reader:
    def __init__(self, latex, values):
        self.tokens = _TOKEN.findall(re.sub(rf"{MEASURE}|\\left|\\right|\^\*", "", latex))[::-1]
        self.values = values
        self.fresh = count()

    def peek(self):
        return self.tokens[-1] if self.tokens else ""

    def indices(self):
        return tuple(re.findall(_INDEX, self.tokens.pop()))

    def group(self):
        self.tokens.pop()
        inner = self.sum()
        self.tokens.pop()
        return inner

    def sum(self):
        value = _contract(self.factors())
        while self.peek() in ("+", "-"):
            value = _add(value, _contract(self.factors()))
        return value

    def factors(self):
        sign = self.tokens.pop() if self.peek() in ("+", "-") else "+"
        factors, columns = [Tensor(-1 if sign == "-" else 1)], {}
        while self.peek() not in ("", "+", "-", ")", "]", "}"):
            factor = self.scripted(self.atom())
            for row, column in _SPACES:
                if row in factor.labels and row in columns:
                    link, before = next(self.fresh), columns.pop(row)
                    factors[before] = factors[before].renamed({column: link})
                    factor = factor.renamed({row: link})
                if column in factor.labels:
                    columns[row] = len(factors)
            factors.append(factor)
        return factors

    def scripted(self, base):
        if re.fullmatch(r"\^\d", self.peek()):
            power = int(self.tokens.pop()[1])
            return _einsum([base, base]) if base.labels else Tensor(base.array**power)
        while self.peek()[:1] in ("^", "_"):
            slots = [label for label in (*"123", *_SPACES[1]) if label in base.labels]
            base = base.renamed(dict(zip(slots, self.indices(), strict=False)))
        return base

    def atom(self):
        if self.peek() in ("(", "["):
            return self.group()
        token = self.tokens.pop()
        if token == r"\frac":
            numerator, denominator = self.group(), self.group()
            return Tensor(numerator.array / denominator.array, numerator.labels)
        if token == r"\mathrm{Tr}":
            return _einsum([self.group().renamed({"<": ">", "[": "]"})])
        if token == r"\epsilon":
            indices = self.indices()
            return Tensor(self.values[token + self.tokens.pop()], indices)
        if token == "g" and re.fullmatch(_SCRIPT, self.peek()):
            return Tensor(np.eye(4), self.indices())
        if token.startswith(r"\slashed"):
            return Tensor(slash(self.values[token[9] + token[-2:]]), _SPACES[0])
        if token.endswith(")"):
            return Tensor(self.values[token], (">" if token.startswith(r"\bar") else "<",))
        if re.fullmatch(r"[pq]_\d", token):
            return Tensor(self.values[token], ("1",))
        return _CONSTANTS.get(token) or Tensor(int(token) if token.isdigit() else self.values[token])


_CONSTANTS = {
    "i": Tensor(1j),
    "N_c": Tensor(3),
    r"\sqrt{2}": Tensor(2**0.5),
    r"\gamma": Tensor(GAMMA, ("1", "<", ">")),
    r"\gamma_5": Tensor(_GAMMA5, ("<", ">")),
    "P_L": Tensor((np.eye(4) - _GAMMA5) / 2, ("<", ">")),
    "P_R": Tensor((np.eye(4) + _GAMMA5) / 2, ("<", ">")),
    r"\delta": Tensor(np.eye(3), ("[", "]")),
    "T": Tensor(_T, ("1", "[", "]")),
    "f": Tensor(_F, ("1", "2", "3")),
}


def slash(vector):
    return np.einsum("m,mij->ij", vector, GAMMA)


def value(latex, values):
    """`values` holds each symbol, momentum and wave function by its LaTeX, and each leg's colour vector."""
    if four_gluons := re.search(r"\\left\[(f\^.*?)\\right\]", latex):  # Term by term, to keep tensors small.
        before, after = latex[: four_gluons.start()], latex[four_gluons.end() :]
        return sum(value(f"{before} {term} {after}", values) for term in four_gluons[1].split(" + "))
    reader = _Reader(latex, values)
    colours = [Tensor(values[name], (name,)) for name in set(re.findall(r"\b[ai]_\d", latex))]
    result = _contract(reader.factors() + colours)
    assert not reader.tokens and not result.labels, latex
    return complex(result.array)
