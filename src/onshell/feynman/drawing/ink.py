"""The marks that make up a scene's lines: waves, coils, dashes, dots and arrowheads."""

from dataclasses import dataclass, field
from math import pi
from random import Random

import numpy as np

from onshell.feynman.drawing.curves import Points, Reals
from onshell.feynman.drawing.scene import ARROW_LENGTH, ARROW_REACH, DOT_RADIUS, REACH, Scene, Stroke

PEN = 2.4
WAVELENGTH, COIL_PITCH, DASH_PITCH, DOT_PITCH = 24.0, 17.0, 19.0, 10.5
COIL_SWING = 7.0
"""How far a coil runs ahead of and behind its place on the track."""
POINTS_PER_TURN = 16
BARB = complex(-0.45 * ARROW_LENGTH, ARROW_REACH - 1)
ARROWHEAD = np.array([0.55 * ARROW_LENGTH, BARB, -0.27 * ARROW_LENGTH, BARB.conjugate()])


@dataclass(slots=True)
class Ink:
    dots: Points
    lines: list[Points] = field(default_factory=list)
    specks: list[Points] = field(default_factory=list)
    """The centres of the dots in dotted lines."""
    arrowheads: list[Points] = field(default_factory=list)


def ink(scene: Scene) -> Ink:
    dice = None if scene.hand is None else Random(scene.hand)
    marks = Ink(_shaken(np.repeat(scene.dots, 3), dice) if dice else scene.dots)
    for stroke in scene.strokes:
        track = stroke.track
        if stroke.arrow is not None:
            at = np.array([stroke.arrow])
            corners = track.at(at) + track.heading(at) * ARROWHEAD
            marks.arrowheads.append(_shaken(corners, dice) if dice else corners)
            if stroke.style == "wavy":
                marks.lines.append(track.at(np.linspace(*_arrow_gap(stroke.arrow), 5)))
        for start, end in _stretches(stroke):
            pattern = _Pattern(stroke, start, end, dice)
            if stroke.style == "straight":
                marks.lines.append(pattern.plain())
            elif stroke.style == "dotted":
                marks.specks.append(pattern.dots())
            elif stroke.style == "dashed":
                marks.lines.extend(pattern.dashes())
            else:
                marks.lines.append(pattern.wave() if stroke.style == "wavy" else pattern.coil())
    return marks


def _shaken(points: Points, dice: Random) -> Points:
    shifts: Points = np.array([complex(dice.uniform(-1.5, 1.5), dice.uniform(-1.5, 1.5)) for _ in points])
    return points + shifts


def _arrow_gap(arrow: float) -> tuple[float, float]:
    """A pattern breaks off for an arrowhead, which it would otherwise blur. A wave runs straight there."""
    return arrow - 0.68 * ARROW_LENGTH, arrow + 0.68 * ARROW_LENGTH


def _stretches(stroke: Stroke) -> list[tuple[float, float]]:
    breaks = list(stroke.breaks)
    if stroke.arrow is not None and stroke.style != "straight":
        breaks.append(_arrow_gap(stroke.arrow))
    stops = [0, *(stop for pair in sorted(breaks) for stop in pair), stroke.track.length]
    return [(start, end) for start, end in zip(stops[::2], stops[1::2], strict=True) if end > start]


class _Pattern:
    """A whole number of repeats along a stretch of a track: even ones, or uneven ones if there are dice."""

    def __init__(self, stroke: Stroke, start: float, end: float, dice: Random | None) -> None:
        self.track, self.start, self.length, self.dice = stroke.track, start, end - start, dice
        self.at_ends = start == 0, end == self.track.length
        self.stops = np.array([(0, self.track.length), *stroke.breaks]).reshape(-1, 1)

    def _repeats(self, pitch: float) -> int:
        return max(1, round(self.length / pitch / (1.1 + 0.25 * self.dice.random() if self.dice else 1)))

    def _drift(self, shares: Reals, spacing: float) -> Reals:
        """Between -1 and 1, changing over about `spacing`, and zero at both ends."""
        if self.dice is None:
            return np.zeros_like(shares)
        knots = [0, *(2 * self.dice.random() - 1 for _ in range(int(self.length / spacing) + 1)), 0]
        return np.interp(shares, np.linspace(0, 1, len(knots)), knots)

    def _along(self, shares: Reals) -> Reals:
        return self.start + shares * self.length + 3.5 * self._drift(shares, 36)

    def _offset(self, shares: Reals, offsets: Points) -> Points:
        along = self._along(shares)
        shortfall = 0.33j * offsets.imag * np.abs(self._drift(shares, 16))
        points: Points = self.track.at(along) + self.track.heading(along) * (offsets - shortfall)
        return points

    def plain(self) -> Points:
        return self.track.at(self.track.along.clip(self.start, self.start + self.length))

    def dots(self) -> Points:
        repeats = self._repeats(DOT_PITCH)
        return self.track.at(self._along(np.arange(repeats + 1) / repeats))

    def dashes(self) -> Points:
        """The first and the last are longer, so that they show beyond a vertex's dot."""
        lead = min((DOT_RADIUS + 3) / self.length, 0.3)
        first, last = (lead if at_end else lead / 2 for at_end in self.at_ends)
        centres = np.linspace(
            first, 1 - last, 1 + max(1, round((1 - first - last) * self.length / DASH_PITCH))
        )
        shares = centres[:, None] + np.array([-0.26, 0, 0.26]) * (centres[1] - centres[0])
        shares[0, 0], shares[-1, -1] = 0, 1
        return self.track.at(self._along(shares))

    def wave(self) -> Points:
        halves = self._repeats(WAVELENGTH / 2)
        shares = np.linspace(0, 1, halves * POINTS_PER_TURN // 2 + 1)
        height = (REACH["wavy"] - PEN / 2) * self._swell(shares)
        return self._offset(shares, 1j * height * np.sin(pi * halves * shares))

    def coil(self) -> Points:
        """Arches joined by loops. Loops on the inside of a bend would tangle, so they lie outside."""
        turns = max(self._repeats(COIL_PITCH) - 1.5, 0.5)
        steps = np.linspace(0, 1, round(turns * POINTS_PER_TURN * 1.5) + 1)
        phases = 2 * pi * turns * steps - pi / 2
        lead = min((COIL_SWING + 10) / self.length, 0.45)
        shares = lead + (1 - 2 * lead) * steps
        tangents = self.track.tangents
        side = -1 if (tangents[1:] / tangents[:-1]).imag.sum() > 0.1 else 1
        height = (REACH["curly"] - PEN / 2) * side * self._swell(shares)
        swing = COIL_SWING * (1.2 if self.dice else 1)
        coil = self._offset(shares, swing * np.sin(phases) - 1j * height * np.cos(phases))
        ends = self.track.at(self._along(np.array([0.0, 1.0])))
        return np.concatenate([ends[:1], coil[3:-3], ends[1:]])

    def _swell(self, shares: Reals) -> Reals:
        """A pattern narrows towards the ends of its line and its breaks, where other lines are close."""
        room: Reals = np.abs(self.start + shares * self.length - self.stops).min(axis=0)
        return ((room - 5) / 26).clip(0, 1)
