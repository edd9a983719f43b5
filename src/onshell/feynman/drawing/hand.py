"""The geometry of a sketch: a hand that draws unevenly, and a camera that is held askew.

All that moves ink happens before the check, which so judges the geometry that the reader sees.
"""

from cmath import rect
from math import pi, radians
from random import Random

import numpy as np

from onshell.feynman.drawing.curves import Points
from onshell.feynman.drawing.scene import Label


class Hand:
    border, shrinkage = 50 + 76j, 0.12
    """The extra white space that a tilted sheet needs, and about how much zoom that costs."""

    def __init__(self, key: str) -> None:
        self.dice = Random(key)
        self.seed = self.dice.getrandbits(32)
        self.tilt = rect(1, self.dice.choice((-1, 1)) * radians(self.dice.uniform(1.5, 5.5)))
        self.slant = rect(self.dice.uniform(0.06, 0.14), self.dice.uniform(0, 2 * pi))
        self.swells = [
            (self._vector(2 * pi / 520), self._vector(7), self.dice.uniform(0, 2 * pi)) for _ in range(3)
        ]

    def _vector(self, size: float) -> complex:
        return rect(size * self.dice.uniform(0.6, 1), self.dice.uniform(0, 2 * pi))

    def warp(self, points: Points, page: complex) -> Points:
        """Where points land: off their mark by a slow drift of the hand, then tilted and in perspective."""
        offsets = points - page / 2
        for wave, push, phase in self.swells:
            offsets = offsets + push * np.sin((offsets * wave).real + phase)
        return page / 2 + offsets * self.tilt / (1 + (offsets * self.slant).real / page.real * 1.5)

    def wobble(self, curve: Points, crossings: Points) -> Points:
        """A line that bows and trembles, but keeps its ends and its crossings."""
        shares = np.linspace(0, pi, len(curve))
        size = min(len(curve) / 30, 1.4)
        freedom = np.abs(curve - crossings[:, None]).min(axis=0, initial=90) / 90
        swings = sum(self._vector(5.5 * size / n) * np.sin(n * shares) for n in (1, 2, 3, 5, 8))
        shaken: Points = curve + swings * freedom
        return shaken

    def label(self, latex: str) -> Label:
        pose = self.tilt * rect(self.dice.uniform(0.95, 1.15), radians(self.dice.uniform(-8, 8)))
        return Label(latex, self._vector(2.5), pose)
