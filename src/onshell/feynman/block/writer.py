"""Writing a diagram as an answer block."""

from collections.abc import Sequence

from onshell.feynman.amplitudes import amplitude
from onshell.feynman.amplitudes.notation import terms, total
from onshell.feynman.diagram import Diagram, Momentum
from onshell.feynman.diagrams import routing
from onshell.feynman.particles import PARTICLES

CHECKPOINTS = ("cp1", "cp2", "cp3", "cp4", "cp5")


def momentum_text(momentum: Momentum, legs: int) -> str:
    return total(terms(momentum, legs)).replace("_", "") or "0"


def write_block(diagram: Diagram, scored: Sequence[str] | None = None) -> str:
    """The whole answer key. `scored` names the checkpoints that count, where not all do."""
    rows = ["<answer>", "PROCESS", str(diagram.process)]
    if scored:
        rows += ["SCORED", " ".join(scored)]
    rows += ["LEGS", *(f"p{leg}: v{vertex + 1}" for leg, vertex in enumerate(diagram.legs, 1)), "VERTICES"]
    for vertex, fields in enumerate(diagram.vertices, 1):
        rows.append(f"v{vertex}: {' '.join(PARTICLES[field].word for field in fields)}")
    rows.append("LINES")
    for (start, end, field), flow in zip(diagram.lines, routing(diagram), strict=True):
        carried = momentum_text(flow, len(diagram.legs))
        rows.append(f"v{start + 1} -> v{end + 1}: {PARTICLES[field].word}, {carried}")
    return "\n".join([*rows, "AMPLITUDE", amplitude(diagram), "</answer>"])
