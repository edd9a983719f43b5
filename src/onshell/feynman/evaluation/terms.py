"""The algebra of expressions with indices.

A term is a number times tensors, with a slot for each open index. Besides the indices that are written,
a term may have those that notation implies: a vector's own, and the row and column of a Dirac or a
colour matrix. The metric and the Kronecker delta are no tensors, only two names for one slot.
"""

from collections.abc import Sequence
from math import prod

from onshell.errors import OnshellError, OverLimit, Unreadable
from onshell.feynman.evaluation import tensors
from onshell.feynman.evaluation.network import Factor, Slot, contraction
from onshell.feynman.evaluation.tensors import CONSTANT, MAX_EXPONENT, Linear, Power, Square, Tensor

VECTOR = "."
DIRAC = ("<", ">")
COLOUR = ("[", "]")
MAX_OPEN = 16

_MATRICES = {DIRAC: 4, COLOUR: 3}
_IMPLIED = {
    VECTOR: "a four-vector is contracted with nothing",
    **dict.fromkeys(DIRAC, "a chain of Dirac matrices lacks a spinor or a trace"),
    **dict.fromkeys(COLOUR, "a colour matrix is on no quark line and in no trace"),
}
_DENSE = 2048
"""A larger sum is kept as colour times kinematics, term by term."""


class Wrong(OnshellError):
    """An expression that can be read but cannot be the amplitude."""


def shown(index: str) -> str:
    name = index.rstrip("#")
    return "\\" + name if name[1:2].isalpha() else name


def left_open(key: str) -> str:
    return _IMPLIED.get(key) or f"index {shown(key)} is open"


class Term:
    """Operations use up their operands."""

    __slots__ = ("coefficient", "factors", "free")

    def __init__(self, coefficient: complex = 1) -> None:
        self.coefficient = coefficient
        self.factors: list[Factor] = []
        self.free: dict[str, Slot] = {}

    @property
    def is_number(self) -> bool:
        return not (self.factors or self.free)

    @property
    def linear(self) -> Linear | None:
        """The momentum or slashed momentum that this is a multiple of, if no index is written on it."""
        if len(self.factors) != 1:
            return None
        tensor, slots = self.factors[0]
        if type(tensor) is not Linear or len(self.free) != len(slots):
            return None
        keys = DIRAC if tensor.slashed else (VECTOR,)
        return tensor if list(map(self.free.get, keys)) == slots else None

    def open(self, key: str, slot: Slot) -> None:
        """Name a slot. A name that is open already is summed over."""
        if key in self.free:
            self.join(self.free.pop(key), slot, key)
        else:
            self.free[key] = slot

    def join(self, a: Slot, b: Slot, key: str) -> None:
        a, b = a.root(), b.root()
        if a is b:
            self.coefficient *= a.size
        elif b.guessed or a.size == b.size:
            b.link = a
            a.guessed = a.guessed and b.guessed
        elif a.guessed:
            a.link = b
        else:
            raise Wrong(f"index {shown(key)} joins indices of two different kinds")

    def multiply(self, other: "Term") -> "Term":
        self.coefficient *= other.coefficient
        self.factors += other.factors
        theirs = other.free
        if theirs:
            for ends in _MATRICES:
                if ends[0] in theirs or ends[1] in theirs:
                    self._chain(theirs, *ends)
            for key, slot in theirs.items():
                self.open(key, slot)
        return self

    def _chain(self, theirs: dict[str, Slot], row: str, column: str) -> None:
        mine = self.free
        if column in mine and row in theirs:
            self.join(mine.pop(column), theirs.pop(row), row)
        elif (row in mine and row in theirs) or (column in mine and column in theirs):
            raise Wrong("spinors and matrices are not in an order in which they can be multiplied")

    def has(self, ends: tuple[str, str]) -> bool:
        return ends[0] in self.free and ends[1] in self.free

    def trace(self, ends: tuple[str, str]) -> None:
        if self.has(ends):
            self.join(self.free.pop(ends[0]), self.free.pop(ends[1]), ends[0])
        else:
            self.coefficient *= _MATRICES[ends]

    def network(self, keys: Sequence[str]) -> tuple[list[Factor], list[Slot]]:
        """The factors and the open slots, with a unit matrix wherever both ends of a slot meet."""
        factors: list[Factor] = []

        def distinct(slots: list[Slot]) -> list[Slot]:
            roots = [slot.root() if slot.link else slot for slot in slots]
            if len(roots) > 1 and len(set(roots)) < len(roots):
                for place, slot in enumerate(roots):
                    if slot in roots[:place]:
                        roots[place] = Slot(slot.size)
                        factors.append((CONSTANT[f"unit{slot.size}"], [slot, roots[place]]))
            return roots

        for tensor, slots in self.factors:
            factors.append((tensor, distinct(slots) if slots else slots))
        return factors, distinct([self.free[key] for key in keys])

    def sealed(self, keys: Sequence[str] = ()) -> Tensor:
        """One tensor for all but the coefficient."""
        return contraction(*self.network(keys))


def scalar_term(tensor: Tensor) -> Term:
    term = Term()
    term.factors.append((tensor, []))
    return term


def term_of(tensor: Tensor, keys: Sequence[str], sizes: Sequence[int]) -> Term:
    term = Term()
    slots = []
    for place, size in enumerate(sizes):
        slots.append(slot := Slot(size))
        term.open(keys[place], slot)
    term.factors.append((tensor, slots))
    return term


def linear_term(tensor: Linear) -> Term:
    term, slot = Term(), Slot(4)
    term.free = {"<": slot, ">": Slot(4)} if tensor.slashed else {VECTOR: slot}
    term.factors.append((tensor, [*term.free.values()]))
    return term


def delta(first: str, second: str, slot: Slot) -> Term:
    term = Term()
    term.open(first, slot)
    term.open(second, slot)
    return term


def slashed(term: Term) -> Term:
    if vector := term.linear:
        return Term(term.coefficient).multiply(linear_term(Linear(vector.weights, True, vector.mass)))
    return term.multiply(term_of(CONSTANT["gamma"], (VECTOR, *DIRAC), (4, 4, 4)))


def unslashed(term: Term) -> Term:
    matrix = term.linear
    if not (matrix and matrix.slashed) or matrix.mass:
        raise Unreadable("a slashed letter is defined as something other than a slashed vector")
    return Term(term.coefficient).multiply(linear_term(Linear(matrix.weights)))


def total(terms: list[Term]) -> Term:
    terms = [term for term in terms if term.coefficient] or [Term(0)]
    if len(terms) == 1:
        return terms[0]
    constant = sum([term.coefficient for term in terms if term.is_number])
    others = [term for term in terms if not term.is_number]
    if not others:
        return Term(constant)
    first = others[0]
    if (
        len(others) == 1 == len(first.factors)
        and not first.free
        and type(square := first.factors[0][0]) is Square
    ):
        result = scalar_term(Square(square.vector, square.shift + constant / first.coefficient))
        result.coefficient = first.coefficient
        return result
    if not any(term.free for term in others):
        return scalar_term(tensors.combination([(t.coefficient, t.sealed()) for t in others], constant, 1))
    return _linear_total(others, constant) or _tensor_total([*others, Term(constant)] if constant else others)


def _linear_total(terms: list[Term], constant: complex) -> Term | None:
    weights: dict[int, complex] = {}
    is_matrix = VECTOR not in terms[0].free
    for term in terms:
        part = term.linear
        if part is None or part.slashed != is_matrix:
            return None
        constant += term.coefficient * part.mass
        for index, weight in part.weights.items():
            weights[index] = weights.get(index, 0) + term.coefficient * weight
    return linear_term(Linear(weights, is_matrix, constant)) if is_matrix or not constant else None


def _common_keys(terms: list[Term]) -> list[str]:
    """The open indices of a sum. A term that is no matrix among matrices stands for a multiple of 1."""
    for ends, size in _MATRICES.items():
        if any(term.has(ends) for term in terms):
            for term in terms:
                if ends[0] not in term.free and ends[1] not in term.free:
                    term.free |= dict.fromkeys(ends, Slot(size))
    for term in terms:
        if term.free.keys() != terms[0].free.keys():
            raise Wrong(f"{left_open(max(term.free.keys() ^ terms[0].free.keys()))} in one term of a sum")
    return list(terms[0].free)


def _common_size(terms: list[Term], key: str) -> int:
    slots = [term.free[key].root() for term in terms]
    sizes = {slot.size for slot in slots if not slot.guessed} or {slots[0].size}
    if len(sizes) > 1:
        raise Wrong(f"index {shown(key)} is of different kinds in the terms of a sum")
    size = sizes.pop()
    for slot in slots:
        slot.size, slot.colour, slot.guessed = size, size != 4, False
    return size


def _tensor_total(terms: list[Term]) -> Term:
    keys = _common_keys(terms)
    sizes = [_common_size(terms, key) for key in keys]
    if prod(sizes) > _DENSE and (apart := _colour_apart(terms, keys, sizes)):
        return apart
    size = tensors.checked_size(prod(sizes))
    return term_of(
        tensors.combination([(t.coefficient, t.sealed(keys)) for t in terms], 0, size), keys, sizes
    )


def _colour_apart(terms: list[Term], keys: list[str], sizes: list[int]) -> Term | None:
    """A sum of colour times kinematics, such as the four-gluon vertex, as two tensors that share an index."""
    networks = [term.network(keys) for term in terms]
    if any(len({slot.colour for slot in slots}) > 1 for factors, _ in networks for _, slots in factors):
        return None
    result, shared = Term(), Slot(len(terms))
    shared.colour = False
    for colour in (True, False):
        parts = []
        for term, (factors, output) in zip(terms, networks, strict=True):
            own = [
                (tensor, slots) for tensor, slots in factors if (bool(slots) and slots[0].colour) == colour
            ]
            tensor = contraction(own, [slot for slot in output if slot.colour == colour])
            parts.append((term.coefficient if colour else 1, tensor))
        free = {key: Slot(size) for key, size in zip(keys, sizes, strict=True) if (size != 4) == colour}
        stacked = tensors.stack(parts, prod(slot.size for slot in free.values()))
        result.factors.append((stacked, [shared, *free.values()]))
        result.free |= free
    return result


def power(term: Term, exponent: complex, denominators: list[Tensor]) -> Term:
    """What is divided by is added to `denominators`."""
    if abs(exponent) > MAX_EXPONENT:
        raise OverLimit(f"an exponent is larger than the limit of {MAX_EXPONENT}")
    whole = round(exponent.real)
    if term.is_number:
        return Term(term.coefficient ** (whole if whole == exponent else exponent))
    if not exponent:
        raise Unreadable("a component of a vector has no place in an amplitude")
    if whole != exponent:
        raise Unreadable("only a constant can have a power that is not whole")
    if not term.free:
        return _scalar_power(term, whole, denominators)
    result = Term(term.coefficient**whole)
    if term.free.keys() == {VECTOR} and whole % 2 == 0:
        scalar = scalar_term(tensors.square(term.linear or term.sealed([VECTOR])))
        return result.multiply(scalar if whole == 2 else _scalar_power(scalar, whole // 2, denominators))
    if whole < 0 and term.free.keys() != set(DIRAC):
        raise Wrong(f"{left_open(max(term.free))} in a denominator")
    keys = sorted(term.free)
    tensor, sizes = term.sealed(keys), [term.free[key].root().size for key in keys]
    if whole < 0:
        denominators.append(tensors.pole(tensor))
        tensor = tensors.inverse(tensor)
    for _ in range(abs(whole)):
        result.multiply(term_of(tensor, keys, sizes))
    return result


def _scalar_power(term: Term, exponent: int, denominators: list[Tensor]) -> Term:
    bases = [tensor for tensor, slots in term.factors if not slots]
    term.factors = [factor for factor in term.factors if factor[1]]
    if term.factors:
        bases.append(term.sealed())
    result = Term(term.coefficient**exponent)
    for base in bases:
        raised = Power(base, exponent)
        result.factors.append((raised, []))
        if raised.exponent < 0:
            denominators.append(raised.base)
    return result


def refuse_open(term: Term) -> None:
    if len(term.free) > MAX_OPEN:
        raise OverLimit(f"{len(term.free)} indices are open")
    raise Wrong(left_open(max(term.free)))
