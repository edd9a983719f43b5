"""From a diagram to a scene that passes the check: a figure, fitted to the page, dressed and labelled."""

from bisect import insort
from collections.abc import Iterator

import numpy as np

from onshell.errors import OnshellError, as_int
from onshell.feynman.diagram import Diagram
from onshell.feynman.drawing.check import faults
from onshell.feynman.drawing.curves import Points, even
from onshell.feynman.drawing.figure import Figure, figures
from onshell.feynman.drawing.hand import Hand
from onshell.feynman.drawing.labels import LEG_GAP, at_leg_end, beside_lines
from onshell.feynman.drawing.scene import HEIGHT, STEP, WIDTH, Label, Scene
from onshell.feynman.drawing.skeleton import reduce, strands
from onshell.feynman.drawing.strokes import dress
from onshell.feynman.particles import PARTICLES, species

EASY_ZOOM, SMALLEST_ZOOM, CONCESSION = 0.88, 0.6, 0.03
"""The zoom that a page must have to be tried: at first, in the end, and how much less with each figure."""
UNITS, LONGEST_UNIT = (124.0, 150.0, 180.0, 215.0), 280.0
"""A plain line's length in page units: the least on each try with one figure, and the most."""
BORDER = 22 + 34j
"""White space at the sides of the legs' labels, and above and below the figure."""
HEADROOM = 0.22j
"""What an internal line adds to the figure above and below itself, for its label."""


def lay_out(diagram: Diagram, seed: int = 0, by_hand: bool = False) -> Scene:
    """The first of a fixed sequence of layouts in which the check finds no fault."""
    for scene in _scenes(diagram, as_int("the seed", seed), by_hand):
        found = faults(diagram, scene)
        if not found:
            return scene
    raise OnshellError(f"found no clear picture of a diagram of {diagram.process}: {found[0]}")


def _scenes(diagram: Diagram, seed: int, by_hand: bool) -> Iterator[Scene]:
    """A page with small type waits, in case one of the next figures is more compact."""
    skeleton, members = reduce(diagram)
    waiting: list[_Page] = []
    for attempt, drawn in enumerate(figures(skeleton, seed)):
        least = EASY_ZOOM - CONCESSION * attempt - Hand.shrinkage * by_hand
        for page in _pages(diagram, drawn, f"{seed} {attempt}" if by_hand else None):
            if page.zoom >= least and not waiting:
                yield _scene(diagram, members, page)
            else:
                insort(waiting, page, key=lambda page: -page.zoom)
        while waiting and waiting[0].zoom >= least:
            yield _scene(diagram, members, waiting.pop(0))


def _pages(diagram: Diagram, drawn: Figure, sketch: str | None) -> Iterator["_Page"]:
    """A figure with ever more room for its labels. `sketch` seeds a new hand for each page."""
    zooms = set()
    for unit in UNITS:
        hand = Hand(f"{diagram.legs} {[*map(tuple, diagram.lines)]} {sketch} {unit}") if sketch else None
        page = _Page(diagram, drawn, unit, hand)
        if hand or page.zoom not in zooms:
            zooms.add(page.zoom)
            yield page


def _labels(diagram: Diagram, hand: Hand | None) -> list[Label]:
    """Legs are named for their particles, and internal lines for what flows along their arrows."""
    texts = [f"{PARTICLES[name].latex} (p_{leg})" for leg, name in enumerate(diagram.process.particles, 1)]
    texts += [PARTICLES[species(line.field)].latex for line in diagram.lines]
    return [hand.label(text) if hand else Label(text, 0) for text in texts]


class _Page:
    """The zoom at which a figure's plain line is at least `unit` long, and its place on that page."""

    def __init__(self, diagram: Diagram, drawn: Figure, unit: float, hand: Hand | None) -> None:
        self.drawn, self.hand, self.labels = drawn, hand, _labels(diagram, hand)
        incoming, legs = len(diagram.process.incoming), len(diagram.legs)
        curves = [curve for bundle in drawn.bundles for curve in bundle]
        points = np.concatenate(
            curves + [curve + up for curve in curves[legs:] for up in (HEADROOM, -HEADROOM)]
        )
        low, high = (
            complex(points.real.min(), points.imag.min()),
            complex(points.real.max(), points.imag.max()),
        )
        size = high - low + (0.01 + 0.01j)
        left, right = (
            max((LEG_GAP + 2 * label.half.real for label in side), default=BORDER.imag)
            for side in (self.labels[:incoming], self.labels[incoming:legs])
        )
        border = 2 * BORDER + left + right + (hand.border if hand else 0)
        needed = size * unit + border
        self.zoom = max(SMALLEST_ZOOM, round(min(1, WIDTH / needed.real, HEIGHT / needed.imag), 2))
        self.size = complex(WIDTH, HEIGHT) / self.zoom
        room = self.size - border
        self.scale = min(room.real / size.real, room.imag / size.imag, LONGEST_UNIT)
        self.shift = (self.size + left - right - (low + high) * self.scale) / 2

    def place(self, points: Points) -> Points:
        placed = points * self.scale + self.shift
        return self.hand.warp(placed, self.size) if self.hand else placed

    def curve(self, curve: Points, crossings: Points) -> Points:
        return (
            self.hand.wobble(self.place(even(curve, STEP / self.scale)), crossings)
            if self.hand
            else self.place(curve)
        )


def _scene(diagram: Diagram, members: list[list[int]], page: _Page) -> Scene:
    lines, legs, drawn, labels = strands(diagram), len(diagram.legs), page.drawn, page.labels
    curves = {
        index: curve
        for bundle, indices in zip(drawn.bundles, members, strict=True)
        for index, curve in zip(indices, bundle, strict=True)
    }
    crossings = page.place(drawn.crossings)
    strokes = dress(lines, [page.curve(curves[index], crossings) for index in range(len(lines))], crossings)
    nodes = {node: s.track.curve[place] for s in strokes for node, place in ((s.start, 0), (s.end, -1))}
    incoming = len(diagram.process.incoming)
    outer = [at_leg_end(labels[leg], complex(nodes[leg]), -1 if leg < incoming else 1) for leg in range(legs)]
    inner = beside_lines(strokes, outer, labels[legs:], crossings)
    dots = np.array([nodes[node] for node in range(legs, len(nodes))])
    return Scene(strokes, (*outer, *inner), dots, page.zoom, page.hand.seed if page.hand else None)
