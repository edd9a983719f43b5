"""A definition of shorthand, and how the marks of a use fit it."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from onshell.errors import Unreadable
from onshell.feynman.evaluation.statements import Source
from onshell.feynman.evaluation.symbols import (
    COUNTERS,
    Symbol,
    arguments,
    base_of,
    has_only_labels,
    is_greek,
    is_latin,
    symbols_within,
    with_scripts,
)
from onshell.latex import Node

_AMPLITUDES = ("M", "cal(M)", "A", "cal(A)", "cal(T)")
_FIXED = ("gamma", "i", "pi")
"""A definition of one of these only restates it, unless it has a label such as W."""


class Fit(NamedTuple):
    labels: dict[str, str]
    """What stands for each label that the use does not have, as b for f in `S_f`."""
    indices: dict[str, str]
    unwritten: str | None
    """The index that the use leaves implied, as in `k^2` after `k^\\mu = ...`."""
    rest: list[str]


class Body:
    """What the names in a chain `a = b = ...` stand for. It is read once, and only if one of them is used."""

    def __init__(self, source: Source, span: tuple[int, int]) -> None:
        self._source, self._span = source, span
        self.text = source.text[slice(*span)].strip()

    @cached_property
    def _parsed(self) -> Node | Unreadable:
        try:
            return self._source.parse(*self._span)
        except Unreadable as error:
            return error

    @property
    def items(self) -> Sequence[Node]:
        if isinstance(self._parsed, Unreadable):
            raise self._parsed.with_traceback(None)
        return self._parsed.args

    @cached_property
    def marks(self) -> tuple[set[str], set[str]]:
        """Those that may be indices, and all that a label may stand for."""
        symbols = list(symbols_within(self.items))
        indices = {mark for symbol in symbols if not has_only_labels(symbol) for mark in symbol.marks}
        return indices, {*"mM", *(mark for symbol in symbols for mark in symbol.marks if not mark.isdigit())}


class Definition:
    """`coefficient symbol(parameters) = body`."""

    def __init__(self, name: Sequence[Node], body: Body) -> None:
        self.coefficient: complex = 1
        items = list(name)
        while len(items) > 1 and (
            items[0].text == "-" or (base_of(items[0]) == "i" and not items[0].scripts)
        ):
            self.coefficient *= -1 if items.pop(0).text == "-" else 1j
        if items and items[0].kind == "row" and len(items[0].args) == 1:
            items[0] = with_scripts(items[0].args[0], items[0].scripts)
        self.is_slashed = len(items) == 1 and items[0].text == "slashed" and len(items[0].args) == 1
        if self.is_slashed:
            items = [with_scripts(items[0].args[0], items[0].scripts)]
        base = ("int" if items[0].text == "int" else base_of(items[0])) if items else None
        call = items[1] if len(items) == 2 and items[1].text in ("()", "[]") else None
        if base is None or len(items) > (2 if call else 1):
            raise Unreadable("no name")
        self.symbol = Symbol(base, items[0], {})
        self.parameters = arguments(call) if call else []
        self.brackets = call.text if call else "()"
        self.body = body

    @property
    def is_scalar(self) -> bool:
        return not any(map(is_greek, self.symbol.marks))

    @property
    def names_amplitude(self) -> bool:
        return self.symbol.base.rstrip("'") in _AMPLITUDES and self.is_scalar and self.coefficient.imag != 0

    @property
    def names_matrix_element(self) -> bool:
        return self.symbol.name() in ("cal(M)", "cal(M):f:i", "cal(A)")

    @property
    def is_remark(self) -> bool:
        """Such as `k^2 = 0`, or what a slash means."""
        explains_slash = self.is_slashed and any(gamma in self.body.text for gamma in ("gamma", "γ"))
        is_fixed = self.symbol.base in _FIXED and not any(mark[:1].isupper() for mark in self.symbol.marks)
        return bool(self.symbol.powers) or is_fixed or explains_slash

    @cached_property
    def _roles(self) -> tuple[list[str], set[str]]:
        """The marks that are indices in the body, and all that the body repeats."""
        indices, repeated = self.body.marks if self.symbol.marks else (set(), set())
        own = [mark for mark in self.symbol.marks if mark in indices and (is_greek(mark) or is_latin(mark))]
        return own, repeated

    def fit(self, use: Symbol) -> Fit | None:
        """Labels go by name and indices by place, the Greek apart from the Latin."""
        indices, repeated = self._roles
        marks, missing = list(use.marks), []
        for label in self.symbol.marks:
            if label in indices:
                continue
            if label in marks:
                marks.remove(label)
            elif label in repeated:
                missing.append(label)
            else:
                return None
        if len(marks) < len(missing):
            return None
        spare = sorted(marks, key=lambda mark: (is_greek(mark), is_latin(mark), mark in use.upper))
        labels = dict(zip(missing, spare, strict=False))
        for mark in labels.values():
            marks.remove(mark)
        greek, latin = [i for i in indices if is_greek(i)], [i for i in indices if not is_greek(i)]
        given = [mark for mark in marks if is_greek(mark)]
        unwritten = greek.pop() if len(greek) == 1 and not given else None
        others = [mark for mark in marks if not is_greek(mark)] + given[len(greek) :]
        if any(map(str.isdigit, others)):
            others = [*others[0]] if len(others) == 1 < len(latin) else others
            if len(others) != len(latin) or not set(latin).issubset(COUNTERS):
                return None
        if len(given) < len(greek) or len(others) < len(latin):
            return None
        renamed = dict(zip(greek, given, strict=False)) | dict(zip(latin, others, strict=False))
        return Fit(labels, renamed, unwritten, others[len(latin) :])
