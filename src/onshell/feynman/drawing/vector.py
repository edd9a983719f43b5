"""A scene as SVG. Glyphs are outlines, so it needs no font, and it has no ids to clash in a page."""

from functools import cache

import numpy as np
from ziafont.font import Font
from ziafont.svgpath import Moveto

from onshell.feynman.drawing.curves import Points
from onshell.feynman.drawing.ink import PEN, ink
from onshell.feynman.drawing.scene import DOT_RADIUS, EM, HEIGHT, REACH, WIDTH, Label, Scene
from onshell.feynman.drawing.typeset import UNITS_PER_EM, font_path, typeset

GRAIN = 10
"""Coordinates are whole numbers, this many to a page unit."""


def print_svg(scene: Scene) -> str:
    marks = ink(scene)
    width, height = round(scene.page.real * GRAIN), round(scene.page.imag * GRAIN)
    pens = [
        (PEN, "".join(_polyline(_corners(line)) for line in marks.lines)),
        (2 * REACH["dotted"], "".join(map(_specks, marks.specks))),
        (2 * DOT_RADIUS, _specks(marks.dots)),
    ]
    strokes = "".join(f'<path stroke-width="{pen * GRAIN:.0f}" d="{path}"/>' for pen, path in pens if path)
    arrows = "".join(f"{_polyline(corners)}z" for corners in marks.arrowheads)
    fills = "".join(f'<path d="{path}"/>' for path in [arrows, *map(_lettering, scene.labels)] if path)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
        f'viewBox="0 0 {width} {height}"><path fill="#fff" d="M0 0H{width}V{height}H0z"/>'
        f'<g fill="none" stroke="#000" stroke-linecap="round" stroke-linejoin="round">{strokes}</g>'
        f'<g fill="#000">{fills}</g></svg>'
    )


def _grid(points: Points) -> Points:
    return np.round(points * GRAIN)


def _numbers(points: Points) -> str:
    return " ".join(f"{int(point.real)} {int(point.imag)}" for point in points.tolist()).replace(" -", "-")


def _corners(line: Points) -> Points:
    """A straight line needs only its ends."""
    straight = np.abs(np.diff(line)).sum() - abs(line[-1] - line[0]) < 1e-3
    return line[[0, -1]] if straight else line


def _polyline(points: Points) -> str:
    grid = _grid(points)
    return f"M{_numbers(grid[:1])}l{_numbers(np.diff(grid))}"


def _specks(centres: Points) -> str:
    return "".join(f"M{_numbers(centre)}h0" for centre in _grid(centres)[:, None])


@cache
def _font() -> Font:
    return Font(font_path())


@cache
def _outline(char: str) -> list[Points]:
    """A glyph in ems, as steps: a start is an empty step and a point, a line one point, a curve two."""
    steps = []
    for operator in _font().glyph(char).operators:
        if isinstance(operator, Moveto):
            steps.append(np.zeros(0, dtype=complex))
        steps.append(np.array([complex(p.x, -p.y) for p in operator.points()[0]]) / UNITS_PER_EM)
    return steps


def _lettering(label: Label) -> str:
    text, path, pen = typeset(label.latex), [], 0j
    for char, origin, size in text.glyphs:
        starting = False
        for step in _outline(char):
            if len(step):
                points = _grid(label.centre + EM * (origin + size * step))
                if starting:
                    path.append(f"M{_numbers(points)}")
                elif (points != pen).any():
                    path.append("lqc"[len(points) - 1] + _numbers(points - pen))
                pen = points[-1]
            starting = not len(step)
    for low, high in text.bars:
        corners = np.array([low, complex(high.real, low.imag), high, complex(low.real, high.imag)])
        path.append(f"{_polyline(label.centre + EM * corners)}z")
    return "".join(path)
