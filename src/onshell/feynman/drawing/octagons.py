"""Shapes as the octagons around them. A box would not do: a label's empty corner is not near anything."""

import numpy as np
from numpy.typing import NDArray

from onshell.feynman.drawing.curves import Points, Reals

Octagons = NDArray[np.float32]
"""A column for each shape: how far it extends from the origin along each of the directions."""

DIRECTIONS = np.exp(0.25j * np.pi * np.arange(8))[:, None]
RIGHT, DOWN, LEFT, UP = 0, 2, 4, 6


def around(points: Points, radii: Reals | float = 0) -> Octagons:
    """One for each point or disc. Adding that of a point to another moves the other by so much."""
    extents: Reals = (points * DIRECTIONS.conj()).real + radii
    return extents.astype(np.float32)


def depths(octagons: Octagons, directions: Points) -> Reals:
    """How far each octagon extends along a direction of its own."""
    corners = DIRECTIONS * (octagons + 1j * (np.sqrt(2) * np.roll(octagons, -1, axis=0) - octagons))
    extents: Reals = (corners * directions.conj()).real.max(axis=0)
    return extents


def gaps(some: Octagons, others: Octagons) -> Reals:
    """The white space between each of some shapes and each of some others, short by at most 8%."""
    facing = np.roll(others, 4, axis=0)
    overlaps = np.add.outer(some[0], facing[0])
    for mine, theirs in zip(some[1:], facing[1:], strict=True):
        np.minimum(overlaps, np.add.outer(mine, theirs), out=overlaps)
    spaces: Reals = np.negative(overlaps, out=overlaps)
    return spaces
