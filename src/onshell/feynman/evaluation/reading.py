"""Reading a formula, again if need be: some notation shows what it means only as a whole."""

import re
from collections.abc import Iterator, Sequence

from onshell.budget import Budget
from onshell.errors import OnshellError, Unreadable
from onshell.feynman.diagram import Diagram
from onshell.feynman.evaluation.formulas import Formulas
from onshell.feynman.evaluation.grammar import TOP, Scope
from onshell.feynman.evaluation.legs import Legs
from onshell.feynman.evaluation.loops import Loops
from onshell.feynman.evaluation.parameters import Parameters, Symbols
from onshell.feynman.evaluation.reader import Reader
from onshell.feynman.evaluation.tensors import Tensor
from onshell.feynman.evaluation.terms import Term, Wrong, refuse_open
from onshell.feynman.particles import species
from onshell.latex import Node, spelling

MAX_STEPS = 30_000
"""Items read, with shorthand counted at each use."""

_INDEX = r" ?(?:\\[a-z]+(?![a-z])|([a-z]))"
_LORENTZ_INDICES = (
    re.compile(r"gamma[_^]\{?([a-z])\b()"),
    re.compile(rf"(?:g|eta)[_^]\{{{_INDEX}{_INDEX}\}}"),
)
_LEG_COLOUR = re.compile(r"[ai]_[1-9]")


def read(
    diagram: Diagram, formulas: Formulas, which: int, parameters: Parameters
) -> tuple[Term, list[Tensor]]:
    """One amplitude of an answer, with no index open, and all that it divides by."""
    try:
        return _Reading(diagram, formulas, formulas.parse(which), parameters).result()
    except Unreadable as error:
        error.position = error.position and formulas.source.origin(error.position)
        raise


class _Reading:
    """Only a fault of form leads to another reading, never a value, so an answer has one meaning."""

    def __init__(
        self, diagram: Diagram, formulas: Formulas, items: Sequence[Node], given: Parameters
    ) -> None:
        particles = {*diagram.process.particles, *(line.field for line in diagram.lines)}
        self.symbols = Symbols(given, set(map(species, particles)))
        self.process, self.loops = diagram.process, diagram.loops
        self.formulas, self.items = formulas, [*_unfolded(items)]
        self.scope = _outer_scope(formulas)
        self.budget = Budget(MAX_STEPS)

    def result(self) -> tuple[Term, list[Tensor]]:
        legs = Legs(self.process)
        if len(legs.quarks) > 2 and "i_" not in self.formulas.source.text:
            legs.implied = frozenset(legs.quarks)
        try:
            return self._whole(legs)
        except Wrong as fault:
            if not legs.has_marked_spinor:
                raise
            try:
                return self._whole(Legs(self.process, legs.implied, dirac_indices=True))
            except OnshellError:
                raise fault from None

    def _whole(self, legs: Legs) -> tuple[Term, list[Tensor]]:
        loops = Loops(self.loops, anew=False)
        term, denominators = self._once(legs, loops)
        if (again := legs.second_reading()) or loops.needs_second_reading:
            legs, loops = again or legs.unread(), Loops(self.loops, anew=loops.needs_second_reading)
            term, denominators = self._once(legs, loops)
        if term.free:
            refuse_open(term)
        loops.check()
        legs.check()
        return term, denominators

    def _once(self, legs: Legs, loops: Loops) -> tuple[Term, list[Tensor]]:
        reader = Reader(self.formulas, legs, loops, self.symbols, self.budget)
        reader.scope = reader.outermost = self.scope if self.scope is TOP else self.scope._replace(loops={})
        try:
            term = reader.sum(self.items)
        except (ZeroDivisionError, OverflowError):
            raise Wrong("its value is not finite") from None
        if not term.coefficient:
            raise Wrong("the amplitude is zero")
        return legs.closed(term), reader.denominators


def _unfolded(items: Sequence[Node]) -> Iterator[Node]:
    """A power of an integral is that many integrals."""
    for item in items:
        is_integral = (
            item.scripts and item.kind == "bracket" and any(part.text == "int" for part in item.args)
        )
        if is_integral and (power := spelling(item.scripts)) in ("^2", "^3"):
            yield from [Node(item.kind, item.text, item.pos, item.args)] * int(power[1])
        else:
            yield item


def _outer_scope(formulas: Formulas) -> Scope:
    """Latin letters that stand on a gamma matrix or the metric are Lorentz indices; `a = a_1` is a colour."""
    text = formulas.source.text
    found = [pair for pattern in _LORENTZ_INDICES for pair in pattern.findall(text)]
    renamed = {letter: f"nu_{letter}" for pair in found if pair[0] != pair[1] for letter in pair if letter}
    for letter, (last, *_) in formulas.definitions.items():
        if not last.symbol.marks and _LEG_COLOUR.fullmatch(last.body.text):
            renamed[letter] = last.body.text
    return Scope(renamed, {}, {}, {}) if renamed else TOP
