"""Places and bends that grant a frame's wishes best: a crossing-free start, then damped least squares."""

from math import pi
from typing import NamedTuple

import numpy as np

from onshell.feynman.drawing.curves import Points, Reals
from onshell.feynman.drawing.embedding import BOTTOM, TOP, Dart, darts
from onshell.feynman.drawing.frame import CIRCLE, Frame
from onshell.feynman.drawing.wishes import FIRM, Mood, Of, bendable, wishes

ROOM, ROOM_BESIDE, ROOM_WEIGHT = 0.72, 0.55, 4.0
"""The distance to keep between parts of a face: any two, and two that meet."""
RIGID, PRICE_OF_EXACTNESS = 50.0, 5.0
"""The weight of a wish that is to be met exactly, and the most strain that this may add."""
EXACT = 0.002
"""A miss too small to see."""
PROBE = 1e-5
GRID = 1024
"""Results are rounded to this many steps a unit, which hides the last digits in which platforms differ."""


class Shape(NamedTuple):
    places: Points
    bends: Reals
    strain: float


def relax(frame: Frame, mood: Mood) -> Shape:
    problem = _Problem(frame, mood)
    start = _spread(frame, mood)
    state = np.concatenate([start.real, start.imag, np.zeros(len(problem.bendable))])
    # Bundles open by stages, or they would swallow lines that have yet to move out of their way.
    for problem.opened in (0, 0.6) if any(frame.flares.values()) else (0,):
        state, _ = problem.descend(state, problem.gentle(), 4, 0.3)
    problem.opened = 1
    state, strain = problem.descend(state, problem.weights, 16, 0.05)
    state = problem.snap(state, strain)
    places, bends = problem.unpack(np.round(state[:, None] * GRID) / GRID)
    return Shape(places[:, 0], bends[:, 0], round(strain, 3))


def _spread(frame: Frame, mood: Mood) -> Points:
    """Tutte's drawing, each node amid its neighbours, of the map with every face cut into triangles."""
    links: list[Dart] = list(frame.arcs)
    spare = BOTTOM + 1
    for face in frame.embedding.faces:
        centre = spare + len(face)
        for place, (a, b) in enumerate(darts(face)):
            inner = spare + place
            links += [(inner, a), (inner, b), (inner, centre), (inner, spare + (place + 1) % len(face))]
        spare = centre + 1
    names, ends = np.unique(np.array(links), return_inverse=True)
    ends = ends.reshape(-1, 2)
    pull = np.zeros((len(names), len(names)))
    pull[ends[:, 0], ends[:, 1]] = [mood.scatter(0.7) - 1 for _ in links] if mood.whim else -1
    pull += pull.T
    np.fill_diagonal(pull, -pull.sum(1))
    rim = {TOP: -1j, BOTTOM: 1j}
    for side, outwards in zip(frame.skeleton.sides, (-1, 1), strict=True):
        for place, leg in enumerate(side):
            angle = pi * ((place + 0.5) / len(side) - 0.5) * 0.85
            rim[leg] = complex(outwards * np.cos(angle), np.sin(angle))
    pinned = np.searchsorted(names, list(rim))
    pull[pinned] = 0
    pull[pinned, pinned] = 1
    pins = np.zeros((len(names), 2))
    pins[pinned] = [(place.real, place.imag) for place in rim.values()]
    x, y = np.linalg.solve(pull, pins)[: frame.nodes].T
    places: Points = x + 1j * y
    tails, heads = np.array(frame.arcs).T
    return places / float(np.abs(places[heads] - places[tails]).mean()) * 1.2


class _Problem:
    """A state is a column of x, y and free bends. Many columns are measured at once, to find slopes."""

    def __init__(self, frame: Frame, mood: Mood) -> None:
        self.nodes, self.arcs = frame.nodes, len(frame.arcs)
        self.tails, self.heads = np.array(frame.arcs).T
        self.opened = 1.0
        free = bendable(frame, mood)
        self.bendable = np.array(free, dtype=int)
        wished = wishes(frame, mood)
        first = np.cumsum([0, self.nodes, self.nodes] + [self.arcs] * (len(Of) - 2)).tolist()
        cells = [
            row * first[-1] + first[of] + i for row, wish in enumerate(wished) for of, i, _ in wish.terms
        ]
        factors = [factor for wish in wished for _, _, factor in wish.terms]
        self.matrix = np.bincount(cells, factors, len(wished) * first[-1]).reshape(len(wished), -1)
        self.targets, self.weights, at_least, self.snaps, turns = np.array([w[1:] for w in wished]).T[
            ..., None
        ]
        self.ceilings = np.where(at_least, 0, np.inf)
        self.periods, self.rates = 2 * pi / np.maximum(turns, 1), turns / (2 * pi)
        # An angle that is to be at least something may exceed that by far more than half a turn.
        self.offsets = np.where(at_least * turns, 0.2, 0.0)
        self._find_walls(frame, set(free))

    def _find_walls(self, frame: Frame, free: set[int]) -> None:
        """Pair the points and walls of each face. A dart that bulges is two walls that meet at its crest."""
        bulging = [dart for dart, arc in frame.arc_of.items() if arc in free or frame.flares[dart]]
        crests = {dart: self.nodes + index for index, dart in enumerate(bulging)}
        self.crest_arcs = np.array([frame.arc_of[dart] for dart in bulging], dtype=int)
        flares = [frame.sense(d) * (CIRCLE if frame.edge(d).loop else frame.flares[d]) for d in bulging]
        self.crest_flares = np.array(flares).reshape(-1, 1)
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
        self.points, self.wall_starts, self.wall_ends = np.array(list(pairs), dtype=int).reshape(-1, 3).T
        self.room = np.array(list(pairs.values())).reshape(-1, 1)

    def unpack(self, states: Reals) -> tuple[Points, Reals]:
        bends = np.zeros((self.arcs, states.shape[1]))
        bends[self.bendable] = states[2 * self.nodes :]
        return states[: self.nodes] + 1j * states[self.nodes : 2 * self.nodes], bends

    def _measure(self, states: Reals) -> tuple[Reals, Points]:
        """Every measure that a wish can name, and the points that must keep clear of walls."""
        places, bends = self.unpack(states)
        tails = places[self.tails]
        chords = places[self.heads] - tails
        lengths = np.abs(chords) + 1e-9
        headings = np.arctan2(chords.imag, chords.real)
        measures = [states[: 2 * self.nodes], bends, headings, np.log(lengths), np.sin(bends) / lengths]
        if len(self.crest_arcs):
            bulge = np.tan((bends[self.crest_arcs] + self.opened * self.crest_flares) / 2)
            crests = tails[self.crest_arcs] + chords[self.crest_arcs] * (0.5 + 0.5j * bulge)
            places = np.concatenate([places, crests])
        return np.concatenate(measures), places

    def _misses(self, measures: Reals) -> Reals:
        misses: Reals = self.matrix @ measures - self.targets
        misses -= self.periods * np.rint(misses * self.rates - self.offsets)
        return misses

    def _crowding(self, points: Points, pairs: slice | np.ndarray) -> Reals:
        starts = points[self.wall_starts[pairs]]
        walls = points[self.wall_ends[pairs]] - starts
        offsets = points[self.points[pairs]] - starts
        along = np.minimum(np.maximum((offsets / walls).real, 0), 1)
        lack: Reals = np.maximum(self.room[pairs] - np.abs(offsets - along * walls), 0)
        return ROOM_WEIGHT * lack

    def _linearise(self, state: Reals, weights: Reals, probes: Reals) -> tuple[Reals, Reals]:
        """The weighted misses at a state, and their slopes."""
        measures, points = self._measure(state[:, None] + probes)
        misses = np.minimum(self._misses(measures), self.ceilings) * weights
        if len(crowded := self._crowding(points[:, :1], slice(None)).nonzero()[0]):
            misses = np.concatenate([misses, self._crowding(points, crowded)])
        slopes = (misses[:, 1:] - misses[:, :1]) / PROBE
        # A probe that steps over the far side of a turn sees a jump and no slope.
        return misses[:, 0], np.where(np.abs(slopes) > 1e4, 0, slopes)

    def descend(self, state: Reals, weights: Reals, steps: int, damping: float) -> tuple[Reals, float]:
        """Levenberg and Marquardt's method. Returns the state reached and its sum of squared misses."""
        identity = np.eye(len(state))
        probes = PROBE * np.eye(len(state), len(state) + 1, 1)
        misses, slopes = self._linearise(state, weights, probes)
        strain = float(misses @ misses)
        for _ in range(steps):
            move = np.linalg.solve(slopes.T @ slopes + damping * identity, -misses @ slopes)
            size = float(np.abs(move).max())
            if size < EXACT:
                break
            trial = state + move * min(1, 0.6 / size)
            trial_misses, trial_slopes = self._linearise(trial, weights, probes)
            gain = strain - float(trial_misses @ trial_misses)
            if gain > 0:
                state, misses, slopes, strain, damping = (
                    trial,
                    trial_misses,
                    trial_slopes,
                    strain - gain,
                    damping / 2,
                )
                if gain < 0.002 * strain:
                    break
            else:
                damping = damping * 4 + 1
        return state, strain

    def gentle(self) -> Reals:
        """Weights under which a drawing can unfold from its start without firm wishes tearing it."""
        weights: Reals = np.minimum(self.weights, 2.0)
        return weights

    def snap(self, state: Reals, strain: float) -> Reals:
        """Make exact what is nearly so, since a line that is almost straight looks like a slip.

        Wishes that are each within reach may not be so together, and then only the nearest are granted.
        """
        for reaches in ((1, 0.3), (0.6,)):
            misses = np.abs(self._misses(self._measure(state[:, None])[0]))
            for reach in reaches:
                met = misses < np.where(self.weights == FIRM, 0.05, reach * self.snaps)
                if misses[met].max(initial=0) < EXACT:
                    break
                trial, _ = self.descend(state, np.where(met, RIGID, self.weights), 4, 0.01)
                if (strained := self._strain(trial)) < strain + PRICE_OF_EXACTNESS:
                    state, strain = trial, strained
                    break
        return state

    def _strain(self, state: Reals) -> float:
        misses, _ = self._linearise(state, self.weights, np.zeros((len(state), 1)))
        return float(misses @ misses)
