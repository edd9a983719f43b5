"""Places and bends that grant a frame's wishes best: a crossing-free start, then damped least squares."""

from math import pi

import numpy as np

from onshell.feynman.drawing.curves import Points, Reals
from onshell.feynman.drawing.embedding import BOTTOM, TOP, Dart, darts
from onshell.feynman.drawing.frame import Frame
from onshell.feynman.drawing.strain import Gauge, Reading
from onshell.feynman.drawing.wishes import FIRM, Mood

GENTLE = 2.0
"""The greatest weight under which a drawing can unfold from its start without being torn."""
RIGID, PRICE_OF_EXACTNESS = 50.0, 5.0
"""The weight of a wish that is to be met exactly, and the most strain that this may add."""
EXACT = 0.002
"""A miss too small to see."""
GRID = 1024
"""Results are rounded to this many steps a unit, which hides the last digits in which platforms differ."""


class Draft:
    """A frame that has settled. Its strain tells whether it is worth finishing."""

    def __init__(self, frame: Frame, mood: Mood) -> None:
        self.frame = frame
        self.gauge = gauge = Gauge(frame, mood)
        start = _spread(frame, mood)
        state = np.concatenate([start.real, start.imag, np.zeros(gauge.size - 2 * frame.nodes)])
        # Bundles open by stages, or they would swallow lines that have yet to move out of their way.
        for opened in (0, 0.6) if any(frame.flares.values()) else (0,):
            gentle = np.minimum(gauge.weights, GENTLE)
            state = self._descend(gauge.read(state, opened), gentle, 4, 0.3, opened).state
        self.settled = self._descend(gauge.read(state), gauge.weights, 16, 0.05)
        self.strain = round(self.settled.strain(gauge.weights), 3)

    def finish(self) -> Reading:
        """Make exact what is nearly so, since a line that is almost straight looks like a slip.

        Wishes that are each within reach may not be so together, and then only the nearest are granted.
        """
        at, weights = self.settled, self.gauge.weights
        for reaches in ((1, 0.3), (0.6,)):
            misses = np.abs(at.misses)
            for reach in reaches:
                met = misses < np.where(weights == FIRM, 0.05, reach * self.gauge.snaps)
                if misses[met].max(initial=0) < EXACT:
                    break
                trial = self._descend(at, np.where(met, RIGID, weights), 4, 0.01)
                if trial.strain(weights) < at.strain(weights) + PRICE_OF_EXACTNESS:
                    at = trial
                    break
        return self.gauge.read(np.round(at.state * GRID) / GRID)

    def _descend(self, at: Reading, weights: Reals, steps: int, damping: float, opened: float = 1) -> Reading:
        """Levenberg and Marquardt's method."""
        identity, strain, moved = np.eye(self.gauge.size), at.strain(weights), True
        for _ in range(steps):
            if moved:
                misses, slopes = self.gauge.linearise(at, weights)
                stiffness, force = slopes.T @ slopes, -misses @ slopes
            move = np.linalg.solve(stiffness + damping * identity, force)
            size = float(np.abs(move).max())
            if size < EXACT:
                break
            trial = self.gauge.read(at.state + move * min(1, 0.6 / size), opened)
            gain = strain - trial.strain(weights)
            if moved := gain > 0:
                at, strain, damping = trial, strain - gain, damping / 2
                if gain < 0.002 * strain:
                    break
            else:
                damping = damping * 4 + 1
        return at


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
