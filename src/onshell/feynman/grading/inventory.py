"""CP1 and CP2: which vertices and which internal lines there are."""

from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from onshell.feynman.block.entries import Vertices
from onshell.feynman.diagram import Diagram
from onshell.feynman.particles import PARTICLES, species
from onshell.verdict import Outcome

Kind = tuple[str, ...]
Finding = tuple[Outcome, str]
_Item = TypeVar("_Item")


def kind_of(fields: Iterable[str]) -> Kind:
    """A vertex or a line, with particle and antiparticle alike."""
    return tuple(sorted(map(species, fields)))


def words(fields: Iterable[str]) -> str:
    return " ".join(PARTICLES[field].word for field in fields)


def counted(count: int, one: str, many: str) -> str:
    return f"{count} {one if count == 1 else many}"


def surplus(given: Iterable[_Item], true: Iterable[_Item]) -> tuple[list[_Item], list[_Item]]:
    """What only the answer has, and what only the diagram has."""
    left, right = Counter(given), Counter(true)
    return list((left - right).elements()), list((right - left).elements())


def exchanged_fields(extra: Kind, missing: list[Kind]) -> tuple[list[str], list[str]]:
    """The fields by which a vertex differs from the most similar of the missing ones."""
    return min((surplus(extra, kind) for kind in missing), key=lambda pair: len(pair[0]) + len(pair[1]))


def check_vertices(diagram: Diagram, vertices: Vertices) -> Finding:
    kinds = {name: kind_of(fields) for name, fields in vertices.items()}
    extra, missing = surplus(kinds.values(), map(kind_of, diagram.vertices))
    if len(extra) != len(missing):
        count = counted(len(kinds), "vertex", "vertices")
        return "wrong", f"{count} where the diagram has {diagram.vertex_count}{_difference(extra, missing)}"
    if not extra:
        return "pass", ""
    names = [name for name, kind in kinds.items() if kind == extra[0]]
    name = names[0] if len(names) == 1 else f"one of {', '.join(names)}"
    wrong, right = exchanged_fields(extra[0], missing)
    if not wrong or not right:
        return "partial", f"{name} lacks {words(right)}" if right else f"{name} has {words(wrong)} too many"
    return "partial", f"{name} has {words(wrong)} where the diagram has {words(right)}"


def check_propagators(diagram: Diagram, particles: list[str]) -> Finding:
    extra, missing = surplus(
        (kind_of([p]) for p in particles), (kind_of([line.field]) for line in diagram.lines)
    )
    if len(extra) != len(missing):
        count = counted(len(particles), "internal line", "internal lines")
        return "wrong", f"{count} where the diagram has {len(diagram.lines)}{_difference(extra, missing)}"
    if extra:
        return "partial", f"LINES has {_listed(extra)} where the diagram has {_listed(missing)}"
    return "pass", ""


def _listed(kinds: list[Kind]) -> str:
    return ", ".join(map(words, kinds[:4])) + (" and more" if len(kinds) > 4 else "")


def _difference(extra: list[Kind], missing: list[Kind]) -> str:
    return f" (missing: {_listed(missing)})" if len(missing) > len(extra) else f" (extra: {_listed(extra)})"
