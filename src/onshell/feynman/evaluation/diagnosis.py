"""How a wrong amplitude differs from the true one."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Literal

import numpy as np

from onshell.feynman.diagram import Diagram
from onshell.feynman.evaluation.denominators import CLOSE, Denominators, Propagator
from onshell.feynman.evaluation.integrand import Integrand
from onshell.feynman.evaluation.matrices import CONSTANTS, Array
from onshell.feynman.evaluation.reference import Reference, agree
from onshell.feynman.evaluation.symbols import written
from onshell.feynman.evaluation.tensors import Tensor
from onshell.feynman.particles import PARTICLES

Slip = Literal["sign", "factor", "chirality"]
Finding = tuple[str, Slip | None]

_SYMMETRY_FACTORS = (2, 4, 6, 8, 12, 16, 24, 48)
_MULTIPLES = (1, -1, 2, -2, 0.5, -0.5)
_MIRRORED = {"gamma5": -CONSTANTS["gamma5"], "P_L": CONSTANTS["P_R"], "P_R": CONSTANTS["P_L"]}
_UNPROJECTED = [
    {"gamma5": 0 * CONSTANTS["gamma5"], "P_L": share * CONSTANTS["unit4"], "P_R": share * CONSTANTS["unit4"]}
    for share in (1, 0.5)
]


def by_a_factor(found: Array, true: Array, diagram: Diagram) -> Finding | None:
    point = np.abs(true[0]).argmax()
    ratios = [complex(r) for row in true if agree(found / (r := found[point] / row[point]), row)]
    ratio = max(ratios, key=lambda ratio: ratio.real, default=0j)
    if abs(ratio) < 1e-12:
        return None
    unit, size = ("i", ratio.imag) if abs(ratio.imag) > abs(ratio.real) else ("", ratio.real)
    fraction = Fraction(size).limit_denominator(144)
    if abs(ratio - float(fraction) * (1j if unit else 1)) > 1e-8 * min(1, abs(ratio)) or abs(fraction) > 144:
        return "right but for a constant factor, such as a coupling, a mass or the colour", None
    if unit:
        multiple = {"1": "", "-1": "-"}.get(str(fraction), f"{fraction} ")
        return f"right but for a factor {multiple}i", None
    reason = f"right but for a factor {fraction}"
    has_quarks = any(abs(PARTICLES[line.field].colour) == 3 for line in diagram.lines)
    count = max(abs(fraction), 1 / abs(fraction))
    if diagram.loops and (count in _SYMMETRY_FACTORS or (count == 3 and not has_quarks)):
        return reason, "factor"
    return reason, "sign" if fraction == -1 else None


def by_denominators(poles: Denominators, unmatched: list[Propagator], reference: Reference) -> Finding | None:
    if stray := unmatched[0].tensor if unmatched else _stray(poles, reference):
        name = f"the denominator {written(stray.source)}" if stray.source else "a denominator"
        return f"{name} matches no line", None
    if len(poles.propagators) < len(reference.denominators.propagators):
        return "it has fewer different denominators in its loops than the diagram has", None
    return None


def _stray(answer: Denominators, reference: Reference) -> Tensor | None:
    """A denominator outside the loops that is no multiple of a true one."""
    true = [tensor.at(reference.values)[0] for tensor in reference.denominators.fixed]
    for tensor in answer.fixed:
        value = tensor.at(reference.values)[0]
        if not any(abs(value - multiple * other) < CLOSE for other in true for multiple in _MULTIPLES):
            return tensor
    return None


def by_chirality(answer: Integrand, found: Array, reference: Reference, loops: Array) -> Finding | None:
    def passes(value: Array, constants: Mapping[str, Array]) -> bool:
        return any(agree(value, true) for true in reference.routed(loops, constants))

    values = reference.values
    if agree(reference.integrand.at(values.with_constants(_UNPROJECTED[0])), reference.value):
        return None
    if passes(found, _MIRRORED):
        return "right but that P_L and P_R are exchanged", "chirality"
    if any(passes(answer.at(values.with_constants(constants)), constants) for constants in _UNPROJECTED):
        return "right but for the chiral projectors", "chirality"
    return None
