"""Curves as arrays of complex points."""

from math import ceil, cos, sin, tan

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.complex128]
Reals = NDArray[np.float64]

_STEPS = np.linspace(0, 1, 49)


def arc(start: complex, end: complex, bend: float) -> Points:
    """A circular arc whose tangents make the angle `bend` with its chord."""
    if abs(bend) < 0.012:
        return np.array([start, end])
    turned = np.exp(-2j * bend * _STEPS) - 1
    points: Points = start + (end - start) * turned / turned[-1]
    return points


def drop(tip: complex, far: complex, opening: float) -> Points:
    """A closed loop out to `far`: a circle, and its tangents through `tip` at the half angle `opening`."""
    radius = sin(opening) / (1 + sin(opening))
    touch = radius / tan(opening) * complex(cos(opening), sin(opening))
    ring = 1 - radius + (touch - 1 + radius) * np.exp(-1j * (np.pi + 2 * opening) * _STEPS)
    points: Points = tip + (far - tip) * np.concatenate([[0], ring, [0]])
    return points


def distances(curve: Points) -> Reals:
    """How far along a curve each of its points is."""
    return np.concatenate([[0], np.abs(curve[1:] - curve[:-1]).cumsum()])


def even(curve: Points, step: float) -> Points:
    """The same curve with its points evenly spaced, at most `step` apart."""
    along = distances(curve)
    pieces = ceil(along[-1] / step + 1e-6)
    points: Points = np.interp(np.arange(pieces + 1) * (along[-1] / pieces), along, curve)
    return points


class Track:
    """Places and directions along a curve whose points are evenly spaced."""

    def __init__(self, curve: Points) -> None:
        self.curve = curve
        self.along = distances(curve)
        self.length = float(self.along[-1])
        steps = curve[1:] - curve[:-1]
        tangents = np.concatenate([steps[:1], steps[1:] + steps[:-1], steps[-1:]])
        self.tangents: Points = tangents / np.abs(tangents)

    def at(self, along: Reals) -> Points:
        return np.interp(along, self.along, self.curve)

    def heading(self, along: Reals) -> Points:
        return np.interp(along, self.along, self.tangents)
