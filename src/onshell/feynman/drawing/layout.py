"""From a diagram to a scene that passes the check: a figure, fitted to the page, dressed and labelled."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from onshell.errors import OnshellError
from onshell.feynman.diagram import Diagram, Line
from onshell.feynman.drawing.check import faults
from onshell.feynman.drawing.curves import Points, Track, even
from onshell.feynman.drawing.figure import Figure, figure
from onshell.feynman.drawing.labels import LEG_GAP, at_leg_end, beside_lines
from onshell.feynman.drawing.scene import HEIGHT, STEP, WIDTH, Label, Scene, Stroke, Style
from onshell.feynman.drawing.hand import Hand
from onshell.feynman.drawing.skeleton import reduce, strands
from onshell.feynman.particles import PARTICLES, species

MOST_ATTEMPTS = 60
SMALLEST_ZOOM = 0.6
UNIT, ROOMY_UNIT, LONGEST_UNIT = 128.0, 175.0, 270.0
"""A plain line's length in page units: the least, the least on a second try, and the most."""
BORDER = 22 + 58j
"""White space around the legs' labels at the sides, and for labels above and below."""
STYLES: dict[str, Style] = {"fermion": "straight", "vector": "wavy", "scalar": "dashed", "ghost": "dotted"}


def lay_out(diagram: Diagram, seed: int = 0, by_hand: bool = False) -> Scene:
    """The first of a fixed sequence of layouts in which the check finds no fault."""
    for scene in _scenes(diagram, seed, by_hand):
        found = faults(diagram, scene)
        if not found:
            return scene
    raise OnshellError(f"found no clear picture of a diagram of {diagram.process}: {found[0]}")


def _scenes(diagram: Diagram, seed: int, by_hand: bool) -> Iterator[Scene]:
    skeleton, members = reduce(diagram)
    for attempt in range(MOST_ATTEMPTS):
        drawn = figure(skeleton, seed, attempt)
        zooms = set()
        for unit in (UNIT, ROOMY_UNIT):
            hand = (
                Hand(f"{diagram.legs} {[tuple(line) for line in diagram.lines]} {seed} {attempt} {unit}")
                if by_hand
                else None
            )
            labels = _labels(diagram, hand)
            page = _Page(diagram, drawn, labels, unit, hand)
            if page.zoom not in zooms:
                zooms.add(page.zoom)
                yield _scene(diagram, members, drawn, labels, page)


def _labels(diagram: Diagram, hand: Hand | None) -> list[Label]:
    """Legs are named for their particles, and internal lines for what flows along their arrows."""
    texts = [f"{PARTICLES[name].latex} (p_{leg})" for leg, name in enumerate(diagram.process.particles, 1)]
    texts += [PARTICLES[species(line.field)].latex for line in diagram.lines]
    return [hand.label(text) if hand else Label(text, 0) for text in texts]


class _Page:
    """The zoom at which a figure's plain line is at least `unit` long, and the figure's place on that page."""

    def __init__(
        self, diagram: Diagram, drawn: Figure, labels: list[Label], unit: float, hand: Hand | None
    ) -> None:
        points = np.concatenate([curve for bundle in drawn.bundles for curve in bundle])
        low, high = (
            complex(points.real.min(), points.imag.min()),
            complex(points.real.max(), points.imag.max()),
        )
        size = high - low + (0.01 + 0.01j)
        incoming, legs = len(diagram.process.incoming), len(diagram.legs)
        left, right = (
            max((LEG_GAP + 2 * label.half.real for label in side), default=BORDER.imag)
            for side in (labels[:incoming], labels[incoming:legs])
        )
        border = 2 * BORDER + left + right + (hand.border if hand else 0)
        needed = size * unit + border
        self.zoom = max(SMALLEST_ZOOM, round(min(1, WIDTH / needed.real, HEIGHT / needed.imag), 2))
        self.size = complex(WIDTH, HEIGHT) / self.zoom
        room = self.size - border
        self.scale = min(room.real / size.real, room.imag / size.imag, LONGEST_UNIT)
        self.shift = (self.size + left - right - (low + high) * self.scale) / 2
        self.hand = hand

    def place(self, points: Points) -> Points:
        placed = points * self.scale + self.shift
        return self.hand.warp(placed, self.size) if self.hand else placed

    def track(self, curve: Points) -> Track:
        if self.hand:
            curve = self.hand.wobble(self.place(even(curve, STEP / self.scale)))
        else:
            curve = self.place(curve)
        return Track(even(curve, STEP))


def _scene(
    diagram: Diagram, members: list[list[int]], drawn: Figure, labels: list[Label], page: _Page
) -> Scene:
    lines, legs = strands(diagram), len(diagram.legs)
    curves = {
        index: curve
        for bundle, indices in zip(drawn.bundles, members, strict=True)
        for index, curve in zip(indices, bundle, strict=True)
    }
    crossings = page.place(drawn.crossings)
    strokes = tuple(_stroke(line, curves[index], page, crossings) for index, line in enumerate(lines))
    nodes = {node: s.track.curve[place] for s in strokes for node, place in ((s.start, 0), (s.end, -1))}
    incoming = len(diagram.process.incoming)
    outer = [at_leg_end(labels[leg], complex(nodes[leg]), -1 if leg < incoming else 1) for leg in range(legs)]
    inner = beside_lines(strokes, outer, labels[legs:], crossings)
    dots = np.array([nodes[node] for node in range(legs, len(nodes))])
    return Scene(strokes, (*outer, *inner), dots, page.zoom, page.hand.seed if page.hand else None)


def _stroke(line: Line, curve: Points, page: _Page, crossings: Points) -> Stroke:
    """A line along a curve that runs from its lower node to its higher."""
    particle = PARTICLES[line.field]
    start, end = (line.end, line.start) if particle.is_anti else (line.start, line.end)
    track = page.track(curve if start <= end else curve[::-1])
    style = "curly" if particle.name == "g" else STYLES[particle.kind]
    return Stroke(
        start, end, track, style, None if particle.anti == particle.name else _clearest(track, crossings)
    )


def _clearest(track: Track, crossings: Points) -> float:
    """The middle of the longest stretch of a track between crossings."""
    apart = np.abs(track.curve - crossings[:, None])
    stops = [0, *sorted(track.along[row.argmin()] for row in apart if row.min() < 2 * STEP), track.length]
    return float(sum(max(pairwise(stops), key=lambda pair: round(pair[1] - pair[0]))) / 2)
