"""The geometric check: every way in which a scene could be misread. Distances are in page units."""

from collections.abc import Iterator
from math import ceil, degrees, radians, sin
from typing import NamedTuple

import numpy as np

from onshell.feynman.diagram import Diagram
from onshell.feynman.drawing.curves import Reals
from onshell.feynman.drawing.embedding import fewest_crossings
from onshell.feynman.drawing.octagons import DOWN, LEFT, RIGHT, UP, Octagons, around, gaps
from onshell.feynman.drawing.scene import ARROW_REACH, DOT_RADIUS, EM, STEP, Cloud, Scene, shapes
from onshell.feynman.drawing.skeleton import reduce, strands

MARGIN = 6.0
SMALLEST_TYPE = 18.0
"""Pixels to the em."""
SHORTEST_LINE = 72.0
LABEL_TO_INK, LABEL_TO_LABEL, LABEL_TO_OWN_LINE = 4.0, 14.0, 22.0
LINE_TO_LINE, LINE_TO_DOT, ARROW_TO_LINE = 18.0, 24.0, 5.0
SHARPEST_FORK, SHARPEST_CROSSING = radians(28), radians(45)
CROSSING_TO_DOT, CROSSING_TO_LABEL, CROSSING_TO_MARK = 50.0, 18.0, 36.0
LEG_TO_LEG, LEG_BEYOND_DOTS = 40.0, 20.0


def foreign_gap(own_gap: Reals) -> Reals:
    """How far a label must be from other lines to be clearly nearest its own."""
    return 2 * own_gap + 5


class Crossing(NamedTuple):
    place: complex
    strokes: tuple[int, int]
    angle: float


def faults(diagram: Diagram, scene: Scene) -> list[str]:
    """What a reader could get wrong in a picture of the diagram. A good picture has nothing."""
    cloud, labels = Cloud(scene.strokes), shapes(scene.labels)
    near = _near_pairs(cloud)
    crossings = _crossings(cloud, near)
    return [
        *_graph(diagram, scene),
        *_legs(diagram, scene),
        *_page(scene, cloud, labels),
        *_labels(scene, cloud, labels),
        *_dots(len(diagram.legs), scene, cloud),
        *_running_together(scene, cloud, near, crossings),
        *_arrows(scene, cloud, crossings),
        *_bad_crossings(diagram, scene, crossings),
    ]


def _graph(diagram: Diagram, scene: Scene) -> Iterator[str]:
    legs = len(diagram.legs)
    for index, (line, stroke) in enumerate(zip(strands(diagram), scene.strokes, strict=True)):
        ends = [(stroke.start, stroke.track.curve[0]), (stroke.end, stroke.track.curve[-1])]
        loose = any(abs(scene.dots[node - legs] - place) > 1 for node, place in ends if node >= legs)
        if loose or {stroke.start, stroke.end} != {line.start, line.end}:
            yield f"line {index} does not join its vertices"
        if stroke.track.length < SHORTEST_LINE:
            yield f"line {index} is too short"


def _legs(diagram: Diagram, scene: Scene) -> Iterator[str]:
    legs, incoming = len(diagram.legs), len(diagram.process.incoming)
    tips = np.array([s.track.curve[0 if s.start < legs else -1] for s in scene.strokes[:legs]])
    for side, outwards in ((tips[:incoming], -1), (tips[incoming:], 1)):
        if (np.diff(side.imag) < LEG_TO_LEG).any():
            yield "the legs of one side are not in order from the top"
        if ((side.real[:, None] - scene.dots.real) * outwards < LEG_BEYOND_DOTS).any():
            yield "a leg does not end on its own side"


def _page(scene: Scene, cloud: Cloud, labels: Octagons) -> Iterator[str]:
    room = around(np.array([0, scene.page])).max(axis=1) - MARGIN
    extents = np.hstack([labels, cloud.ink]).max(axis=1)
    if (extents > room)[[RIGHT, DOWN, LEFT, UP]].any():
        yield "the picture is clipped"
    if min(abs(label.pose) for label in scene.labels) * EM * scene.zoom < SMALLEST_TYPE:
        yield "the type is too small"


def _labels(scene: Scene, cloud: Cloud, labels: Octagons) -> Iterator[str]:
    to_lines = cloud.gaps(labels)
    own = to_lines.diagonal().copy()
    np.fill_diagonal(to_lines, np.inf)
    foreign = to_lines.min(axis=1)
    to_dots = gaps(labels, around(scene.dots, DOT_RADIUS)).min(axis=1)
    apart = gaps(labels, labels)
    np.fill_diagonal(apart, np.inf)
    for wrong, fault in [
        (np.minimum(np.minimum(own, foreign), to_dots) < LABEL_TO_INK, "touches a line"),
        (apart.min(axis=1) < LABEL_TO_LABEL, "touches another label"),
        ((own > LABEL_TO_OWN_LINE) | (foreign < foreign_gap(own)), "is not clearly nearest its own line"),
    ]:
        yield from (f"label {index} {fault}" for index in wrong.nonzero()[0])


def _dots(legs: int, scene: Scene, cloud: Cloud) -> Iterator[str]:
    for vertex, index in np.argwhere(cloud.gaps(around(scene.dots, DOT_RADIUS)) < LINE_TO_DOT):
        if vertex + legs not in (scene.strokes[index].start, scene.strokes[index].end):
            yield f"line {index} passes near vertex {vertex}"


def _near_pairs(cloud: Cloud) -> np.ndarray:
    """The pairs of points whose ink could be close, but for neighbours along one track."""
    limit = ceil(2 * ARROW_REACH + LINE_TO_LINE) + 1
    x, y = cloud.points.real.astype(np.int16), cloud.points.imag.astype(np.int16)
    close = (np.abs(x[:, None] - x) < limit) & (np.abs(y[:, None] - y) < limit)
    pairs = np.array(np.divmod(np.flatnonzero(close), len(x)))
    neighbours = np.where(cloud.owners[pairs[0]] == cloud.owners[pairs[1]], 2 * limit / STEP, 0)
    return pairs[:, pairs[1] - pairs[0] > neighbours]


def _crossings(cloud: Cloud, near: np.ndarray) -> list[Crossing]:
    lasts = np.append(cloud.firsts[1:], len(cloud.points)) - 1
    goes_on = np.ones(len(cloud.points), dtype=bool)
    goes_on[lasts] = False
    first, second = near[:, goes_on[near].all(axis=0)]
    a, b = cloud.points[first], cloud.points[second]
    along_a, along_b = cloud.points[first + 1] - a, cloud.points[second + 1] - b
    turn = along_a.conj() * along_b
    with np.errstate(divide="ignore", invalid="ignore"):
        s, t = (((b - a).conj() * along).imag / turn.imag for along in (along_b, along_a))
    found: list[Crossing] = []
    tips = cloud.points[np.concatenate([cloud.firsts, lasts])]
    for hit in np.flatnonzero((np.abs(s - 0.5) < 0.501) & (np.abs(t - 0.5) < 0.501)):
        place = complex(a[hit] + s[hit] * along_a[hit])
        strokes = int(cloud.owners[first[hit]]), int(cloud.owners[second[hit]])
        known = any(abs(place - other.place) < 1 and other.strokes == strokes for other in found)
        if not known and (np.abs(tips - place) < 1).sum() < 2:
            found.append(
                Crossing(place, strokes, float(np.arcsin(min(abs(turn[hit].imag / abs(turn[hit])), 1))))
            )
    return found


def _running_together(
    scene: Scene, cloud: Cloud, near: np.ndarray, crossings: list[Crossing]
) -> Iterator[str]:
    """Two lines may be close only near a vertex or crossing that they share, and must fork there."""
    count = len(scene.strokes)
    apart = np.abs(cloud.points[near[0]] - cloud.points[near[1]])
    close = apart - cloud.reach[near].sum(axis=0) < LINE_TO_LINE
    points, owners, apart = cloud.points[near[:, close]], cloud.owners[near[:, close]], apart[close]
    junctions = {n: s.track.curve[i] for s in scene.strokes for n, i in ((s.start, 0), (s.end, -1))}
    places = np.array([*junctions.values(), *(crossing.place for crossing in crossings)])
    meets = np.array(
        [
            [node in (stroke.start, stroke.end) for node in junctions]
            + [index in c.strokes for c in crossings]
            for index, stroke in enumerate(scene.strokes)
        ]
    )
    from_junction = np.abs(points[..., None] - places).max(axis=0)
    forking = meets[owners].all(axis=0) & (apart[:, None] + 1 > from_junction * sin(SHARPEST_FORK))
    first, second = owners[:, ~forking.any(axis=1)]
    for pair in sorted(set((first * count + second).tolist())):
        yield f"lines {pair // count} and {pair % count} run together"


def _arrows(scene: Scene, cloud: Cloud, crossings: list[Crossing]) -> Iterator[str]:
    for index, stroke in enumerate(scene.strokes):
        if stroke.arrow is not None:
            place = stroke.track.at(np.array([stroke.arrow]))
            clear = (np.abs(cloud.points - place) - cloud.reach)[cloud.owners != index]
            if clear.min() < ARROW_TO_LINE + ARROW_REACH or any(
                abs(crossing.place - place[0]) < CROSSING_TO_MARK for crossing in crossings
            ):
                yield f"the arrow of line {index} is on another line"


def _bad_crossings(diagram: Diagram, scene: Scene, crossings: list[Crossing]) -> Iterator[str]:
    fewest = fewest_crossings(reduce(diagram)[0])
    if len(crossings) > fewest:
        yield f"there are {len(crossings)} crossings where {fewest} would do"
    for place, (first, second), angle in crossings:
        name = f"the crossing of lines {first} and {second}"
        if angle < SHARPEST_CROSSING:
            yield f"{name} is at {degrees(angle):.0f} degrees"
        if np.abs(scene.dots - place).min() < CROSSING_TO_DOT:
            yield f"{name} is near a vertex"
        if gaps(shapes(scene.labels), around(np.array([place]))).min() < CROSSING_TO_LABEL:
            yield f"{name} is near a label"
        if sum(abs(other.place - place) < CROSSING_TO_MARK for other in crossings) > 1:
            yield f"{name} is near another"
