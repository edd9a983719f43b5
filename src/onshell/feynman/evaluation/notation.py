"""The standard symbols for tensors and matrices, and what indices do to any term."""

from collections.abc import Callable

from onshell.feynman.evaluation.network import Slot
from onshell.feynman.evaluation.symbols import Symbol, is_greek, is_latin
from onshell.feynman.evaluation.tensors import CONSTANT
from onshell.feynman.evaluation.terms import COLOUR, DIRAC, VECTOR, Term, delta, term_of
from onshell.latex import Node, spelling

_CHIRAL = {
    "gamma:5": "gamma5",
    **dict.fromkeys(("P:L", "P:-", "omega:-", "gamma:L", "gamma:7", "cal(P):L", "hat(P):L"), "P_L"),
    **dict.fromkeys(("P:R", "P:+", "omega:+", "gamma:R", "gamma:6", "cal(P):R", "hat(P):R"), "P_R"),
}
_SPACES = ("F", "R", "color", "colour", "fund")


def _is_index(mark: str) -> bool:
    """A colour index may be any letter."""
    return is_latin(mark.lower()) or is_greek(mark)


def _has(symbol: Symbol, count: int, kind: Callable[[str], bool]) -> bool:
    return len(symbol.marks) == count and all(map(kind, symbol.marks))


def _chiral(symbol: Symbol) -> Term | None:
    name = _CHIRAL.get(symbol.name(symbol.marks[:1]))
    if name is None or len(symbol.marks) == 2:
        return None
    del symbol.marks[0]
    return term_of(CONSTANT[name], DIRAC, (4, 4))


def _gamma(symbol: Symbol) -> Term | None:
    if _has(symbol, 1, is_greek) or not symbol.marks:
        return term_of(CONSTANT["gamma"], (*(symbol.take_indices() or [VECTOR]), *DIRAC), (4, 4, 4))
    if _has(symbol, 3, _is_index) and len(symbol.upper) in (1, 2):
        is_raised = len(symbol.upper) == 1
        ends = [mark for mark in symbol.marks if (mark in symbol.upper) != is_raised]
        indices = [mark for mark in symbol.take_indices() if mark not in ends] + ends
        return term_of(CONSTANT["gamma"], indices, (4, 4, 4)) if len(indices) == 3 == len(ends) + 1 else None
    return _chiral(symbol)


def _metric(symbol: Symbol) -> Term | None:
    if not _has(symbol, 2, is_greek):
        return None
    first, second = symbol.take_indices()
    return delta(first, second, Slot(4))


def _kronecker(symbol: Symbol) -> Term | None:
    _drop_label(symbol, 2)
    return _unit(*symbol.take_indices()) if _has(symbol, 2, _is_index) else None


def _unit(first: str, second: str) -> Term:
    size = 4 if is_greek(first) else 3 if first[0] in "ijklmn" else 8
    return delta(first, second, Slot(size, guessed=True))


def _drop_label(symbol: Symbol, *counts: int) -> None:
    """A mark beside so many indices that only names the space, as in `T_F^a`."""
    if len(symbol.marks) - 1 in counts:
        kept = [mark for mark in symbol.marks if mark not in _SPACES]
        if len(kept) in counts and all(map(is_latin, kept)):
            symbol.marks, symbol.upper = kept, [mark for mark in symbol.upper if mark in kept]


def _sigma(symbol: Symbol) -> Term | None:
    if not _has(symbol, 2, is_greek):
        return None
    return term_of(CONSTANT["sigma"], (*symbol.take_indices(), *DIRAC), (4, 4, 4, 4))


def _levi_civita(symbol: Symbol) -> Term | None:
    return (
        term_of(CONSTANT["epsilon"], symbol.take_indices(), (4,) * 4) if _has(symbol, 4, is_greek) else None
    )


def _generator(symbol: Symbol) -> Term | None:
    _drop_label(symbol, 1, 3)
    is_matrix = _has(symbol, 1, is_latin) or (symbol.upper and _has(symbol, 1, _is_index))
    if not (is_matrix and not is_greek(symbol.marks[0])) and not _has(symbol, 3, _is_index):
        return None
    indices = symbol.take_indices()
    if len(symbol.upper) == 1:
        indices.remove(symbol.upper[0])
        indices.insert(0, symbol.upper[0])
    return term_of(CONSTANT["T"], (*indices, *COLOUR)[:3], (8, 3, 3))


def _gell_mann(symbol: Symbol) -> Term | None:
    term = _generator(symbol) if symbol.upper else None
    return term and term.multiply(Term(2))


def _structure_constant(symbol: Symbol) -> Term | None:
    return (
        term_of(CONSTANT[symbol.base], symbol.take_indices(), (8,) * 3)
        if _has(symbol, 3, _is_index)
        else None
    )


TENSORS: dict[str, Callable[[Symbol], Term | None]] = {
    "gamma": _gamma,
    "g": _metric,
    "eta": _metric,
    "delta": _kronecker,
    "I": lambda symbol: _kronecker(symbol) if len(symbol.upper) != 1 else None,
    "sigma": _sigma,
    "epsilon": _levi_civita,
    "T": _generator,
    "t": _generator,
    "lambda": _gell_mann,
    "f": _structure_constant,
    "d": _structure_constant,
    **dict.fromkeys(("P", "cal(P)", "hat(P)", "omega"), _chiral),
}
"""By letter. Each takes the marks that it uses from the symbol, or gives None if they do not fit."""


def _is_unit(node: Node) -> bool:
    return node.text == "1" or (len(node.args) == 1 and spelling(node.args) in ("1", "I"))


def with_indices(term: Term, marks: list[str], node: Node) -> list[str]:
    """Name a term's implied indices, as in `(p + q)^mu` or `(T^a T^b)_{ij}`. Gives the marks left over."""
    if VECTOR in term.free and is_greek(marks[0]):
        term.open(marks[0], term.free.pop(VECTOR))
        marks = marks[1:]
    if len(marks) != 2:
        return marks
    if term.is_number and _is_unit(node) and all(map(_is_index, marks)):
        term.multiply(_unit(*marks))
        return []
    ends = COLOUR if term.has(COLOUR) else DIRAC
    if not term.has(ends):
        return marks
    for mark, slot in zip(marks, [term.free.pop(end) for end in ends], strict=True):
        term.open(mark, slot)
    return []
