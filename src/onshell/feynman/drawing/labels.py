"""Where each label goes: beyond the end of a leg, or beside a line where it is least in doubt."""

import numpy as np

from onshell.feynman.drawing.check import CROSSING_TO_LABEL, LABEL_TO_LABEL, foreign_gap
from onshell.feynman.drawing.curves import Points, Reals
from onshell.feynman.drawing.octagons import Octagons, around, depths, gaps
from onshell.feynman.drawing.scene import ARROW_REACH, REACH, Cloud, Label, Stroke, shapes
from onshell.feynman.drawing.strokes import clearest

LEG_GAP, LINE_GAP = 16.5, 7.5
STATIONS = np.array([0.4, 0.6, 0.28, 0.72, 0.17, 0.83])
"""The places along a line that are tried on either side of it, after the middle of its clearest stretch."""
FORBIDDEN = 100.0


def at_leg_end(label: Label, tip: complex, outwards: int) -> Label:
    return label._replace(centre=tip + label.centre + outwards * (LEG_GAP + label.half.real))


def beside_lines(
    strokes: tuple[Stroke, ...], legs: list[Label], labels: list[Label], crossings: Points
) -> list[Label]:
    """Place the labels of the internal lines, which follow the legs among the strokes."""
    if not labels:
        return []
    cloud = Cloud(strokes)
    options = 2 * (1 + len(STATIONS))
    inner = strokes[len(legs) :]
    homes = np.array([[clearest(stroke.track, crossings) / stroke.track.length] for stroke in inner])
    stations = np.tile(np.hstack([homes, np.tile(STATIONS, (len(inner), 1))]), 2)
    places, normals = np.concatenate(list(map(_beside, inner, labels, stations)), axis=1)
    unplaced = np.repeat(shapes([label._replace(centre=0) for label in labels]), options, axis=1)
    slips = np.repeat([label.centre for label in labels], options)
    centres = places + normals * depths(unplaced, -normals) + slips
    placed = unplaced + around(centres)
    costs = _doubts(cloud, centres, placed, np.repeat(np.arange(len(legs), len(strokes)), options))
    costs += 5 * np.abs(stations - homes).ravel()
    if len(crossings):
        clear = gaps(placed, around(crossings)).min(axis=1)
        costs += FORBIDDEN * (clear < CROSSING_TO_LABEL + 3) + np.maximum(1 - clear / 80, 0) * 3
    costs += _crowding(gaps(placed, shapes(legs))).sum(axis=1)
    chosen = _choose(costs.reshape(-1, options), placed)
    return [
        label._replace(centre=complex(centres[index])) for label, index in zip(labels, chosen, strict=True)
    ]


def _beside(stroke: Stroke, label: Label, stations: Reals) -> Points:
    """Two rows: places that just clear the line, and its arrow if that is alongside, and the way outwards."""
    track = stroke.track
    along = stations * track.length
    normals = track.heading(along) * np.repeat([1j, -1j], len(stations) // 2)
    reach = np.full(len(along), REACH[stroke.style] + 2)
    if stroke.arrow is not None:
        reach[np.abs(along - stroke.arrow) < abs(label.half) + 14] = ARROW_REACH + 1
    return np.array([track.at(along) + normals * (reach + LINE_GAP), normals])


def _doubts(cloud: Cloud, centres: Points, placed: Octagons, owners: np.ndarray) -> Reals:
    """The cost of each candidate: high near other lines, and a little higher inside the figure."""
    to_lines = cloud.gaps(placed).astype(float)
    rows = np.arange(len(centres))
    own = to_lines[rows, owners]
    to_lines[rows, owners] = np.inf
    spare = to_lines.min(axis=1) - foreign_gap(own)
    middle = cloud.points.mean()
    inward = -np.abs(centres - middle) / 400 + (centres.imag + centres.real / 2) / 4000
    enclosed = (20 / (np.maximum(to_lines, 0) + 20)).sum(axis=1)
    costs: Reals = 24 / (np.maximum(spare, 0) + 8) + enclosed + inward + np.maximum(LINE_GAP - own, 0) / 4
    costs[(spare < 0) | (own < LINE_GAP - 3)] += FORBIDDEN
    return costs


def _crowding(apart: Reals) -> Reals:
    costs: Reals = np.where(apart < LABEL_TO_LABEL, FORBIDDEN, (2 - apart / 20).clip(0, 2))
    return costs


def _choose(costs: Reals, placed: Octagons) -> list[int]:
    """One candidate for each label: the most cramped choose first, and then all choose once more."""
    count, options = costs.shape
    order = np.argsort((costs < FORBIDDEN / 2).sum(axis=1), kind="stable").tolist()
    clashes = _crowding(gaps(placed, placed)).reshape(count, options, -1)
    chosen: dict[int, int] = {}
    for label in order * 2:
        chosen.pop(label, None)
        total = costs[label] + clashes[label][:, list(chosen.values())].sum(axis=1)
        chosen[label] = label * options + int(total.round(3).argmin())
    return [chosen[label] for label in range(count)]
