"""What each line looks like: its style, its arrow, and where it passes under another."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from onshell.feynman.diagram import Line
from onshell.feynman.drawing.curves import Points, Track, even
from onshell.feynman.drawing.scene import REACH, STEP, Stroke, Style
from onshell.feynman.particles import PARTICLES

STYLES: dict[str, Style] = {"fermion": "straight", "vector": "wavy", "scalar": "dashed", "ghost": "dotted"}
LAYERS: tuple[Style, ...] = ("straight", "wavy", "curly", "dashed", "dotted")
"""From the top down."""
BREAK = 8.0
"""The white space on either side of a line that passes over another."""


def dress(lines: list[Line], curves: list[Points], crossings: Points) -> tuple[Stroke, ...]:
    """Strokes for lines whose curves run from their lower node to their higher."""
    strokes = [_stroke(line, curve, crossings) for line, curve in zip(lines, curves, strict=True)]
    for crossing in crossings:
        passes = {index: at for index, s in enumerate(strokes) if (at := _passes(s.track, crossing))}
        if len(passes) == 2:
            over, under = sorted(passes, key=lambda index: LAYERS.index(strokes[index].style))
            strokes[under] = _pass_under(strokes[under], passes[under], strokes[over], passes[over])
    return tuple(strokes)


def _stroke(line: Line, curve: Points, crossings: Points) -> Stroke:
    particle = PARTICLES[line.field]
    start, end = (line.end, line.start) if particle.is_anti else (line.start, line.end)
    track = Track(even(curve if start <= end else curve[::-1], STEP))
    style = "curly" if particle.name == "g" else STYLES[particle.kind]
    arrow = None if particle.anti == particle.name else clearest(track, crossings)
    return Stroke(start, end, track, style, arrow)


def _passes(track: Track, point: complex) -> float | None:
    """How far along a track it passes a point, if it does."""
    index = np.abs(track.curve - point).argmin()
    offset = (point - track.curve[index]) / track.tangents[index]
    return float(track.along[index] + offset.real) if abs(offset) < STEP else None


def clearest(track: Track, crossings: Points) -> float:
    """The middle of the longest stretch of a track between crossings."""
    stops = [0, *sorted(filter(None, (_passes(track, crossing) for crossing in crossings))), track.length]
    return sum(max(pairwise(stops), key=lambda pair: round(pair[1] - pair[0]))) / 2


def _pass_under(under: Stroke, on_under: float, over: Stroke, on_over: float) -> Stroke:
    """Break a line, so that a crossing cannot pass for a vertex. Dashes and dots are broken enough."""
    if over.style in ("dashed", "dotted"):
        return under
    turn = over.track.heading(np.array(on_over)) / under.track.heading(np.array(on_under))
    half = (REACH[over.style] + BREAK) / max(abs(float(turn.imag)), 0.5)
    return replace(under, breaks=(*under.breaks, (on_under - half, on_under + half)))
