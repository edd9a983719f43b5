"""CP4: momentum is conserved at every vertex, and the loop momenta are a basis."""

from onshell.feynman.block.momenta import Flow, Rational, add_to
from onshell.feynman.diagram import Diagram
from onshell.feynman.grading.inventory import Finding, counted
from onshell.feynman.grading.topology import Graph


def check_momenta(diagram: Diagram, graph: Graph, flows: list[Flow]) -> Finding:
    """`graph` is known to be the diagram's."""
    incoming = len(diagram.process.incoming)
    overall: Flow = {f"p{leg}": 1 if leg <= incoming else -1 for leg in sorted(graph.legs)}
    entering: dict[str, Flow] = {vertex: {} for vertex in graph.vertices}
    for leg, vertex in graph.legs.items():
        entering[vertex][f"p{leg}"] = overall[f"p{leg}"]
    for (start, end), flow in zip(graph.lines, flows, strict=True):
        add_to(entering[start], flow, -1)
        add_to(entering[end], flow, 1)
    for vertex, total in entering.items():
        add_to(total, overall, -total.get("p1", 0) * overall["p1"])
        if any(total.values()):
            return "wrong", f"momentum is not conserved at {vertex}"
    free = sorted({name for flow in flows for name, times in flow.items() if times and name not in overall})
    if len(free) != diagram.loops:
        momenta = counted(len(free), "loop momentum", "loop momenta")
        names = f" ({', '.join(free[:6])})" if free else ""
        return "wrong", f"{momenta}{names} for {counted(diagram.loops, 'loop', 'loops')}"
    determinant = _determinant([[flows[line].get(name, 0) for name in free] for line in _chords(graph)])
    if abs(determinant) != 1:
        return "wrong", f"the loop momenta are no basis: their determinant is {abs(determinant)}, not 1"
    return "pass", ""


def _chords(graph: Graph) -> list[int]:
    """The lines that a spanning tree leaves out, one for each loop."""
    part = {vertex: vertex for vertex in graph.vertices}
    chords = []
    for line, (start, end) in enumerate(graph.lines):
        kept, merged = part[start], part[end]
        if kept == merged:
            chords.append(line)
        part = {vertex: kept if name == merged else name for vertex, name in part.items()}
    return chords


def _determinant(rows: list[list[Rational]]) -> Rational:
    if not rows:
        return 1
    minors = ([row[:n] + row[n + 1 :] for row in rows[1:]] for n in range(len(rows)))
    return sum((-1 if n % 2 else 1) * rows[0][n] * _determinant(minor) for n, minor in enumerate(minors))
