"""From the text of an amplitude to a function of momenta, spins and colours."""

from collections.abc import Sequence

import numpy as np

from onshell.budget import Budget
from onshell.errors import OverLimit, Unreadable
from onshell.feynman.diagram import Diagram
from onshell.feynman.evaluation.formulas import Formulas
from onshell.feynman.evaluation.kinematics import Point, Values, values_at
from onshell.feynman.evaluation.legs import Legs
from onshell.feynman.evaluation.matrices import Array
from onshell.feynman.evaluation.parameters import GENERIC, Parameters, Symbols
from onshell.feynman.evaluation.reader import Reader
from onshell.feynman.evaluation.terms import Term, Wrong
from onshell.feynman.particles import species
from onshell.latex import Node

MAX_STEPS = 20_000
"""Items read, with shorthand counted at each use."""
MAX_WORK = 40_000_000
"""Multiplications at one point."""


def _read(
    diagram: Diagram, formulas: Formulas, items: Sequence[Node], parameters: Parameters
) -> tuple[Reader, Term]:
    particles = {*diagram.process.particles, *(line.field for line in diagram.lines)}
    symbols, budget = Symbols(parameters, set(map(species, particles))), Budget(MAX_STEPS)

    def attempt(legs: Legs) -> tuple[Reader, Term]:
        reader = Reader(formulas, legs, symbols, diagram.loops, budget)
        try:
            term = reader.sum(items)
        except (ZeroDivisionError, OverflowError):
            raise Wrong("its value is not finite") from None
        if not term.coefficient:
            raise Wrong("the amplitude is zero")
        return reader, legs.closed(term)

    legs = Legs(diagram.process)
    if len(legs.quarks) > 2 and "i_" not in formulas.source.text:
        legs = Legs(diagram.process, implied=frozenset(legs.quarks))
    reader, term = attempt(legs)
    if again := legs.second_reading():
        reader, term = attempt(again)
    reader.check(term)
    return reader, term


class Integrand:
    """An amplitude, ready to be evaluated. The measure counts as its factors of 2 pi.

    Raises an `OnshellError` if the text cannot be read or cannot be an amplitude of the diagram's process.
    """

    def __init__(
        self, diagram: Diagram, text: str | Formulas, parameters: Parameters = GENERIC, which: int = 0
    ) -> None:
        formulas = Formulas(text) if isinstance(text, str) else text
        try:
            reader, term = _read(diagram, formulas, formulas.parse(which), parameters)
        except Unreadable as error:
            error.position = error.position and formulas.source.origin(error.position)
            raise
        self.denominators = reader.denominators
        self._coefficient = term.coefficient
        self._tensor = term.sealed()
        self.work = self._tensor.work
        if self.work + 16 * sum([tensor.work for tensor in self.denominators]) > MAX_WORK:
            raise OverLimit(f"it takes more than the limit of {MAX_WORK:,} multiplications")

    def at(self, values: Values) -> Array:
        """One number for each point."""
        result = np.empty(values.vectors.shape[1], complex)
        try:
            result[:] = self._coefficient * self._tensor.at(values)
        except np.linalg.LinAlgError:
            result[:] = np.nan
        return result

    def __call__(self, point: Point) -> Array:
        return self.at(values_at(point))
