"""Feynman diagrams of the Standard Model: counting, amplitudes, pictures and grading.

>>> from onshell import feynman
>>> pool = feynman.Pool("e- e+ > mu- mu+", loops=2, theory="sm", filter="1pi")
>>> pool.count
8292
>>> latex = feynman.amplitude(pool.sample(1)[0])
"""

from importlib import import_module
from typing import TYPE_CHECKING

from onshell.feynman.diagram import Diagram, Line, Process

if TYPE_CHECKING:
    from onshell.feynman.amplitudes import amplitude, fermion_sign
    from onshell.feynman.block import read_reference, write_block
    from onshell.feynman.diagrams import (
        Pool,
        canonical,
        diagram_id,
        loop_sign,
        parse_process,
        routing,
        skeleton_of,
        symmetry_factor,
        topology_class,
    )
    from onshell.feynman.drawing import png, svg
    from onshell.feynman.theory import THEORIES

__all__ = [
    "THEORIES",
    "Diagram",
    "Line",
    "Pool",
    "Process",
    "amplitude",
    "canonical",
    "diagram_id",
    "fermion_sign",
    "loop_sign",
    "parse_process",
    "png",
    "read_reference",
    "routing",
    "skeleton_of",
    "svg",
    "symmetry_factor",
    "topology_class",
    "write_block",
]

# Searched in this order on first use, so that counting never pays for drawing.
_HOMES = ("theory", "diagrams", "amplitudes", "block", "drawing")


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    homes = (import_module(f"{__name__}.{home}") for home in _HOMES)
    value = globals()[name] = next(getattr(home, name) for home in homes if hasattr(home, name))
    return value


def __dir__() -> list[str]:
    return __all__


def _show(diagram: Diagram) -> str:
    from onshell.feynman.drawing import svg

    return svg(diagram)


# A diagram shows itself in a notebook. This is set here because drawing imports Diagram.
Diagram._repr_svg_ = _show  # type: ignore[attr-defined]
