"""A task as a row, with all that the paper stores of its diagram."""

from typing import Any

from onshell.benchmarks.feynmanbench.options import Options
from onshell.benchmarks.feynmanbench.tasks import Tasks, make_task
from onshell.benchmarks.feynmanbench.taxonomy import SECTORS
from onshell.feynman.amplitudes import amplitude
from onshell.feynman.block.writer import momentum_text
from onshell.feynman.diagram import Diagram
from onshell.feynman.diagrams import bare_form, loop_sign, routing, symmetry_factor
from onshell.feynman.particles import PARTICLES

Row = dict[str, Any]
Request = int | tuple[str, Diagram]
"""A task by its index, or by its sector and diagram."""


def request(tasks: Tasks, index: int) -> Request:
    """A cell of "test" or "hard" fills in order, which is better done once than by every worker."""
    if tasks.options.split == "train":
        return index
    return tasks.sector(index).name, tasks.diagram(index)


def make_row(options: Options, wanted: Request) -> Row:
    if isinstance(wanted, int):
        tasks = Tasks(options)
        sector, diagram = tasks.sector(wanted), tasks.diagram(wanted)
    else:
        sector, diagram = SECTORS[wanted[0]], wanted[1]
    task = make_task(diagram, sector, options.view, options.layout)
    return {
        "id": task.id,
        "image": task.image and {"bytes": task.image, "path": f"{task.id}.png"},
        "prompt": task.prompt,
        "reference": task.reference,
        **task.tags,
        "loops": diagram.loops,
        "vertex_count": diagram.vertex_count,
        "legs": _legs(diagram),
        "vertices": _vertices(diagram),
        "propagators": _propagators(diagram),
        "canonical_topology": _topology(diagram),
        "symmetry_factor": symmetry_factor(diagram),
        "loop_sign": loop_sign(diagram),
        "amplitude": amplitude(diagram),
    }


def _legs(diagram: Diagram) -> list[Row]:
    return [
        {
            "momentum": f"p{leg}",
            "particle": PARTICLES[name].word,
            "incoming": leg <= len(diagram.process.incoming),
            "vertex": f"v{vertex + 1}",
        }
        for leg, (name, vertex) in enumerate(zip(diagram.process.particles, diagram.legs, strict=True), 1)
    ]


def _vertices(diagram: Diagram) -> list[Row]:
    return [
        {"name": f"v{vertex}", "fields": [PARTICLES[field].word for field in fields]}
        for vertex, fields in enumerate(diagram.vertices, 1)
    ]


def _propagators(diagram: Diagram) -> list[Row]:
    return [
        {
            "start": f"v{start + 1}",
            "end": f"v{end + 1}",
            "particle": PARTICLES[field].word,
            "momentum": momentum_text(flow, len(diagram.legs)),
        }
        for (start, end, field), flow in zip(diagram.lines, routing(diagram), strict=True)
    ]


def _topology(diagram: Diagram) -> str:
    legs, edges = bare_form(diagram)
    ends = [f"p{leg}-{vertex + 1}" for leg, vertex in enumerate(legs, 1)]
    return " ".join(ends + [f"{a + 1}-{b + 1}" for a, b in edges])
