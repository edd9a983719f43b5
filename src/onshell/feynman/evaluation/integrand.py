"""From the text of an amplitude to a function of momenta, spins and colours."""

import numpy as np

from onshell.errors import OverLimit
from onshell.feynman.diagram import Diagram
from onshell.feynman.evaluation.formulas import Formulas
from onshell.feynman.evaluation.kinematics import Point, Values, values_at
from onshell.feynman.evaluation.matrices import Array
from onshell.feynman.evaluation.parameters import GENERIC, Parameters
from onshell.feynman.evaluation.reading import read

MAX_WORK = 40_000_000
"""Multiplications at one point."""


class Integrand:
    """An amplitude, ready to be evaluated. The measure counts as its factors of 2 pi.

    Raises an `OnshellError` if the text cannot be read or cannot be an amplitude of the diagram's process.
    """

    def __init__(
        self, diagram: Diagram, text: str | Formulas, parameters: Parameters = GENERIC, which: int = 0
    ) -> None:
        formulas = Formulas(text) if isinstance(text, str) else text
        term, self.denominators = read(diagram, formulas, which, parameters)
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
