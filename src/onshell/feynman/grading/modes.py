"""The paper's four failure modes, found from the answer alone."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import product

from onshell.errors import OnshellError
from onshell.feynman.diagram import Diagram
from onshell.feynman.diagrams.processes import LAWS
from onshell.feynman.grading.answer import Answer
from onshell.feynman.grading.inventory import Kind, exchanged_fields, kind_of, surplus
from onshell.feynman.particles import PARTICLES, anti
from onshell.feynman.theory import RULES

FAILURE_MODES = {
    "extra_vertex": "more vertices than the diagram has, as when a crossing is taken for one",
    "conservation": "a broken conservation law, or charged and neutral bosons confused",
    "counting": "counts that break L = I - V + 1 or disagree between sections",
    "symmetry_or_chirality": "a missed symmetry factor, loop sign or chirality",
}
_MOST_FIELDS = 6


def failure_modes(diagram: Diagram, answer: Answer, *, amplitude_slipped: bool) -> tuple[str, ...]:
    """A sign that needs an unreadable part of the answer does not count."""
    found = {"symmetry_or_chirality"} if amplitude_slipped else set()
    for mode, shows in _signs(diagram, answer):
        with suppress(OnshellError):
            if mode not in found and shows():
                found.add(mode)
    return tuple(mode for mode in FAILURE_MODES if mode in found)


def _signs(diagram: Diagram, answer: Answer) -> Iterator[tuple[str, Callable[[], bool]]]:
    yield "extra_vertex", lambda: len(answer.vertices) > diagram.vertex_count
    yield "extra_vertex", lambda: len(answer.graph.vertices) > diagram.vertex_count
    yield (
        "conservation",
        lambda: not all(_can_conserve(kind_of(fields)) for fields in answer.vertices.values()),
    )
    yield "conservation", lambda: not all(map(_can_conserve, _vertices_of_lines(diagram, answer)))
    yield "conservation", lambda: _confuses_vertices(diagram, answer)
    yield "conservation", lambda: _confuses_lines(diagram, answer)
    yield (
        "counting",
        lambda: sorted(map(len, answer.vertices.values())) != sorted(answer.graph.degrees.values()),
    )
    yield (
        "counting",
        lambda: _loop_momenta(answer) != len(answer.graph.lines) - len(answer.graph.vertices) + 1,
    )


@lru_cache(maxsize=1024)
def _can_conserve(kind: Kind) -> bool:
    """Whether some choice of particles and antiparticles obeys every law that the Standard Model obeys."""
    if len(kind) > _MOST_FIELDS:
        return True
    choices = product(*({field, anti(field)} for field in kind))
    return any(all(not sum(law[field] for field in fields) for law in _exact_laws()) for fields in choices)


@lru_cache(maxsize=1)
def _exact_laws() -> list[dict[str, int]]:
    thirds = [{field: int(3 * amount) for field, amount in law.items()} for law in LAWS.values()]
    return [law for law in thirds if not any(sum(law[field] for field in vertex) for vertex in RULES)]


def _vertices_of_lines(diagram: Diagram, answer: Answer) -> list[Kind]:
    fields: dict[str, list[str]] = {vertex: [] for vertex in answer.graph.vertices}
    for leg, particle in enumerate(diagram.process.particles, 1):
        fields.get(answer.graph.legs.get(leg, ""), []).append(particle)
    for ends, particle in zip(answer.graph.lines, answer.particles, strict=True):
        for vertex in ends:
            fields[vertex].append(particle)
    return list(map(kind_of, fields.values()))


def _confused(wrong: list[str], right: list[str]) -> bool:
    def charged(fields: list[str]) -> list[bool]:
        return [bool(PARTICLES[f].charge) for f in fields if PARTICLES[f].kind in ("vector", "scalar")]

    given, true = charged(wrong), charged(right)
    return len(given) == len(true) and sum(given) != sum(true)


def _confuses_vertices(diagram: Diagram, answer: Answer) -> bool:
    extra, missing = surplus(map(kind_of, answer.vertices.values()), map(kind_of, diagram.vertices))
    return len(extra) == len(missing) and any(_confused(*exchanged_fields(kind, missing)) for kind in extra)


def _confuses_lines(diagram: Diagram, answer: Answer) -> bool:
    return _confused(*surplus(kind_of(answer.particles), kind_of(line.field for line in diagram.lines)))


def _loop_momenta(answer: Answer) -> int:
    external = {f"p{leg + 1}" for leg in range(answer.leg_count)}
    return len({name for flow in answer.flows for name, times in flow.items() if times} - external)
