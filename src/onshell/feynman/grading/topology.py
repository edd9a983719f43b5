"""CP3: the bare multigraph, with each leg in its place."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations

from onshell.feynman.diagram import Diagram
from onshell.feynman.grading.inventory import Finding, counted


@dataclass(frozen=True, slots=True)
class Graph:
    """The vertex of each leg, by its number, and the two ends of each line."""

    legs: dict[int, str]
    lines: list[tuple[str, str]]

    @property
    def vertices(self) -> list[str]:
        return list(dict.fromkeys([*self.legs.values(), *(end for line in self.lines for end in line)]))

    @property
    def degrees(self) -> Counter[str]:
        return Counter([*self.legs.values(), *(end for line in self.lines for end in line)])

    def neighbours(self) -> dict[str, Counter[str]]:
        found: dict[str, Counter[str]] = {vertex: Counter() for vertex in self.vertices}
        for start, end in self.lines:
            found[start][end] += 1
            found[end][start] += 1
        return found


def graph_of(diagram: Diagram) -> Graph:
    legs = {leg: str(vertex) for leg, vertex in enumerate(diagram.legs, 1)}
    return Graph(legs, [(str(line.start), str(line.end)) for line in diagram.lines])


def check_topology(diagram: Diagram, given: Graph) -> Finding:
    true = graph_of(diagram)
    fault = _leg_fault(given, true) or _count_fault(given, true)
    if fault:
        return "wrong", fault
    pinned = {true.legs[leg]: given.legs[leg] for leg in true.legs}
    if _extends(pinned, true.neighbours(), given.neighbours()):
        return "pass", ""
    return "wrong", "the counts are right, but the lines or the legs are joined otherwise than in the diagram"


def _leg_fault(given: Graph, true: Graph) -> str:
    if odd := sorted(given.legs.keys() ^ true.legs.keys()):
        return f"LEGS lacks p{odd[0]}" if odd[0] in true.legs else f"the diagram has no leg p{odd[0]}"
    for a, b in combinations(true.legs, 2):
        meet = true.legs[a] == true.legs[b]
        if meet != (given.legs[a] == given.legs[b]):
            return (
                f"in the diagram, p{a} and p{b} end on {'the same vertex' if meet else 'different vertices'}"
            )
    return ""


def _size(graph: Graph) -> str:
    lines = counted(len(graph.lines), "line", "lines")
    return f"{lines} on {counted(len(graph.vertices), 'vertex', 'vertices')}"


def _count_fault(given: Graph, true: Graph) -> str:
    if _size(given) != _size(true):
        return f"{_size(given)} where the diagram has {_size(true)}"
    degrees = set(true.degrees.values())
    for vertex, degree in given.degrees.items():
        if degree not in degrees:
            return f"{vertex} joins {counted(degree, 'line', 'lines')}, and no vertex of the diagram does"
    return ""


def _extends(image: dict[str, str], true: dict[str, Counter[str]], given: dict[str, Counter[str]]) -> bool:
    """Whether a map of some true vertices to given ones grows to an isomorphism. It grows along lines."""
    if any(true[a][b] != given[image[a]][image[b]] for a in image for b in image):
        return False
    step = next(((old, new) for old in image for new in true[old] if new not in image), None)
    if step is None:
        return True
    old, new = step
    choices = [vertex for vertex in given[image[old]] if vertex not in image.values()]
    return any(_extends(image | {new: vertex}, true, given) for vertex in choices)
