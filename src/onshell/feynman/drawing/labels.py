"""Where each label goes: beyond the end of a leg, or beside a line where it is least in doubt."""

import numpy as np

from onshell.feynman.drawing.check import CROSSING_TO_LABEL, LABEL_TO_LABEL, foreign_gap
from onshell.feynman.drawing.curves import Points, Reals
from onshell.feynman.drawing.scene import ARROW_REACH, REACH, Cloud, Label, Stroke, box_gaps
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
    centres = np.concatenate(list(map(_candidates, inner, labels, stations)))
    halves = np.repeat([label.half for label in labels], options)
    costs = _doubts(cloud, centres, halves, np.repeat(np.arange(len(legs), len(strokes)), options))
    costs += 5 * np.abs(stations - homes).ravel()
    if len(crossings):
        clear = box_gaps(centres, halves, crossings).min(axis=1)
        costs += FORBIDDEN * (clear < CROSSING_TO_LABEL + 3) + np.maximum(1 - clear / 80, 0) * 3
    fixed = np.array([[label.centre, label.half] for label in legs]).T
    costs += _crowding(box_gaps(centres, halves, *fixed)).sum(axis=1)
    chosen = _choose(costs.reshape(-1, options), centres, halves)
    return [
        label._replace(centre=complex(centres[index])) for label, index in zip(labels, chosen, strict=True)
    ]


def _candidates(stroke: Stroke, label: Label, stations: Reals) -> Points:
    """Centres at which the label's box just clears the line, and its arrow if that is alongside."""
    track, half = stroke.track, label.half
    along = stations * track.length
    normals = track.heading(along) * np.repeat([1j, -1j], len(stations) // 2)
    reach = np.full(len(along), REACH[stroke.style] + 2)
    if stroke.arrow is not None:
        reach[np.abs(along - stroke.arrow) < abs(half) + 14] = ARROW_REACH
    depth = np.abs(normals.real) * half.real + np.abs(normals.imag) * half.imag
    centres: Points = track.at(along) + normals * (reach + LINE_GAP + depth) + label.centre
    return centres


def _doubts(cloud: Cloud, centres: Points, halves: Points, owners: np.ndarray) -> Reals:
    """The cost of each box: high near other lines, and a little higher inside the figure than outside."""
    gaps = cloud.gaps(centres, halves).astype(float)
    rows = np.arange(len(centres))
    own = gaps[rows, owners]
    gaps[rows, owners] = np.inf
    spare = gaps.min(axis=1) - foreign_gap(own)
    middle = cloud.points.mean()
    inward = -np.abs(centres - middle) / 400 + (centres.imag + centres.real / 2) / 4000
    enclosed = (20 / (np.maximum(gaps, 0) + 20)).sum(axis=1)
    costs: Reals = 24 / (np.maximum(spare, 0) + 8) + enclosed + inward + np.maximum(LINE_GAP - own, 0) / 4
    costs[(spare < 0) | (own < LINE_GAP - 3)] += FORBIDDEN
    return costs


def _crowding(gaps: Reals) -> Reals:
    costs: Reals = np.where(gaps < LABEL_TO_LABEL, FORBIDDEN, (2 - gaps / 20).clip(0, 2))
    return costs


def _choose(costs: Reals, centres: Points, halves: Points) -> list[int]:
    """One candidate for each label: the most cramped choose first, and then all choose once more."""
    count, options = costs.shape
    order = np.argsort((costs < FORBIDDEN / 2).sum(axis=1), kind="stable").tolist()
    clashes = _crowding(box_gaps(centres, halves, centres, halves)).reshape(count, options, -1)
    chosen: dict[int, int] = {}
    for label in order * 2:
        chosen.pop(label, None)
        total = costs[label] + clashes[label][:, list(chosen.values())].sum(axis=1)
        chosen[label] = label * options + int(total.round(3).argmin())
    return [chosen[label] for label in range(count)]
