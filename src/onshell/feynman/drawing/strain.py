"""By how much a drawing misses a frame's wishes, and how that changes as the drawing moves."""

from math import pi
from typing import NamedTuple

import numpy as np

from onshell.feynman.drawing.curves import Points, Reals
from onshell.feynman.drawing.embedding import darts
from onshell.feynman.drawing.frame import CIRCLE, Frame
from onshell.feynman.drawing.wishes import Mood, Of, bendable, wishes

ROOM, ROOM_BESIDE, ROOM_WEIGHT = 0.72, 0.55, 4.0
"""The distance to keep between parts of a face: any two, and two that meet."""


class Reading(NamedTuple):
    """A state, which is every x, every y and the free bends, and what follows from it."""

    state: Reals
    places: Points
    bends: Reals
    chords: Points
    bulges: Reals
    """Of each crest, over half its chord."""
    misses: Reals
    """For each wish, unweighted."""
    along: Reals
    gaps: Points
    """For each point and wall, the share of the wall at which it is nearest, and the way from there."""
    crowding: Reals

    def strain(self, weights: Reals) -> float:
        weighted = self.misses * weights
        return float(weighted @ weighted + self.crowding @ self.crowding)


class Gauge:
    """Reads states of one frame. A `slopes` array has a column for each number in a state."""

    def __init__(self, frame: Frame, mood: Mood) -> None:
        self.nodes = nodes = frame.nodes
        self.tails, self.heads = np.array(frame.arcs).T
        free = bendable(frame, mood)
        self.size = 2 * nodes + len(free)
        unit = np.eye(self.size)
        self.place_slopes = unit[:nodes] + 1j * unit[nodes : 2 * nodes]
        self.chord_slopes = self.place_slopes[self.heads] - self.place_slopes[self.tails]
        self.bend_slopes = np.zeros((len(frame.arcs), self.size))
        self.bend_slopes[free] = unit[2 * nodes :]
        self.fixed_slopes = np.concatenate([unit[: 2 * nodes], self.bend_slopes])
        self._tabulate(frame, mood)
        self._find_walls(frame, set(free))

    def _tabulate(self, frame: Frame, mood: Mood) -> None:
        """The wishes as a matrix that acts on all the measures, in the order of `Of`."""
        wished = wishes(frame, mood)
        first = np.cumsum([0, self.nodes, self.nodes] + [len(frame.arcs)] * (len(Of) - 2)).tolist()
        cells = [
            row * first[-1] + first[of] + i for row, wish in enumerate(wished) for of, i, _ in wish.terms
        ]
        factors = [factor for wish in wished for _, _, factor in wish.terms]
        self.matrix = np.bincount(cells, factors, len(wished) * first[-1]).reshape(len(wished), -1)
        _, *columns = zip(*wished, strict=True)
        self.targets, self.weights, at_least, self.snaps, turns = np.array(columns, dtype=float)
        self.ceilings = np.where(at_least, 0, np.inf)
        self.periods, self.rates = 2 * pi / np.maximum(turns, 1), turns / (2 * pi)
        # An angle that is to be at least something may exceed that by far more than half a turn.
        self.offsets = np.where(at_least * turns, 0.2, 0.0)

    def _find_walls(self, frame: Frame, free: set[int]) -> None:
        """Pair the points and walls of each face. A dart that bulges is two walls that meet at its crest."""
        bulging = [dart for dart, arc in frame.arc_of.items() if arc in free or frame.flares[dart]]
        crests = {dart: self.nodes + index for index, dart in enumerate(bulging)}
        self.crest_arcs = np.array([frame.arc_of[dart] for dart in bulging], dtype=int)
        flares = [frame.sense(d) * (CIRCLE if frame.edge(d).loop else frame.flares[d]) for d in bulging]
        self.crest_flares = np.array(flares)
        pairs: dict[tuple[int, int, int], float] = {}
        for face in frame.embedding.faces:
            sides = [dart for dart in darts(face) if dart in frame.arc_of]
            points = [(node, (node,)) for node in dict.fromkeys(face) if node < self.nodes]
            wide = [d for d in sides if frame.flares[d] or frame.arc_of[d] in frame.round_arcs]
            for a, b in sides:
                walls = (
                    [(a, crests[a, b]), (crests[a, b], b)] if (a, b) in crests else [(min(a, b), max(a, b))]
                )
                for point, ends in points + [(crests[dart], dart) for dart in wide]:
                    shared = (a in ends) + (b in ends)
                    if shared < len(ends):
                        beside = shared or (point < self.nodes and not frame.edge((a, b)).thin)
                        for wall in walls:
                            pairs[point, *wall] = ROOM_BESIDE if beside else ROOM
        self.pairs = np.array(list(pairs), dtype=int).reshape(-1, 3).T
        """Three rows: the point, and the start and the end of the wall."""
        self.room = np.array(list(pairs.values()))

    def read(self, state: Reals, opened: float = 1) -> Reading:
        """`opened` is how far the bundles are open, from 0 to 1."""
        places = points = state[: self.nodes] + 1j * state[self.nodes : 2 * self.nodes]
        bends, tails = self.bend_slopes @ state, places[self.tails]
        chords = places[self.heads] - tails + 1e-9
        polar = np.log(chords)
        measures = [state[: 2 * self.nodes], bends, polar.imag, polar.real, np.sin(bends) / np.abs(chords)]
        misses = self.matrix @ np.concatenate(measures) - self.targets
        misses -= self.periods * np.rint(misses * self.rates - self.offsets)
        bulges = self.crest_flares
        if len(arcs := self.crest_arcs):
            bulges = np.tan((bends[arcs] + opened * self.crest_flares) / 2)
            points = np.concatenate([places, tails[arcs] + chords[arcs] * (0.5 + 0.5j * bulges)])
        points, starts, ends = points[self.pairs]
        offsets, walls = points - starts, ends - starts + 1e-9
        along = np.minimum(np.maximum((offsets / walls).real, 0), 1)
        gaps = offsets - along * walls
        crowding = ROOM_WEIGHT * np.maximum(self.room - np.abs(gaps), 0)
        misses = np.minimum(misses, self.ceilings)
        return Reading(state, places, bends, chords, bulges, misses, along, gaps, crowding)

    def linearise(self, at: Reading, weights: Reals) -> tuple[Reals, Reals]:
        """The weighted misses and the crowding, and their slopes."""
        polar = self.chord_slopes / at.chords[:, None]
        bends, lengths = at.bends[:, None], np.abs(at.chords)[:, None]
        curvatures = (np.cos(bends) * self.bend_slopes - np.sin(bends) * polar.real) / lengths
        slopes = self.matrix @ np.concatenate([self.fixed_slopes, polar.imag, polar.real, curvatures])
        slopes *= (weights * (at.misses < self.ceilings))[:, None]
        (crowded,) = at.crowding.nonzero()
        if not len(crowded):
            return at.misses * weights, slopes
        points, starts, ends = self._point_slopes(at)[self.pairs[:, crowded]]
        gaps = at.gaps[crowded, None] + 1e-9
        widening = (points - starts - at.along[crowded, None] * (ends - starts)) * (np.abs(gaps) / gaps)
        misses = np.concatenate([at.misses * weights, at.crowding[crowded]])
        return misses, np.concatenate([slopes, -ROOM_WEIGHT * widening.real])

    def _point_slopes(self, at: Reading) -> Points:
        """Of the nodes and then the crests."""
        arcs, bulges = self.crest_arcs, at.bulges[:, None]
        crests = self.place_slopes[self.tails[arcs]] + self.chord_slopes[arcs] * (0.5 + 0.5j * bulges)
        crests += self.bend_slopes[arcs] * (at.chords[arcs, None] * 0.25j * (1 + bulges**2))
        return np.concatenate([self.place_slopes, crests])
