"""A finished layout: all that the check judges and the renderers draw.

Lengths are in page units, in which type and strokes have one size. A crowded diagram gets a larger page,
which is then shrunk onto the same canvas as any other.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from onshell.feynman.drawing.curves import Points, Reals, Track
from onshell.feynman.drawing.octagons import Octagons, around, gaps
from onshell.feynman.drawing.typeset import typeset

WIDTH, HEIGHT = 960, 704
"""The canvas, in pixels."""
EM = 32.0
STEP = 6.0
"""The most that two points of a stroke's track are apart."""
DOT_RADIUS = 8.0
ARROW_LENGTH, ARROW_REACH = 26.0, 10.5

Style = Literal["straight", "wavy", "curly", "dashed", "dotted"]
REACH: dict[Style, float] = {"straight": 1.2, "wavy": 7.0, "curly": 9.7, "dashed": 1.2, "dotted": 2.2}
"""How far the ink of a line strays from its track."""


@dataclass(frozen=True, slots=True)
class Stroke:
    """A line from one node to another, along its arrow if it has one."""

    start: int
    end: int
    track: Track
    style: Style
    arrow: float | None = None
    """How far along the track the arrowhead sits."""
    breaks: tuple[tuple[float, float], ...] = ()
    """The stretches of the track that are left blank, where it passes under another line."""

    def reach(self) -> Reals:
        """How far the ink strays at each point of the track."""
        reach = np.full(len(self.track.along), REACH[self.style])
        if self.arrow is not None:
            reach[np.abs(self.track.along - self.arrow) < ARROW_LENGTH / 2] = ARROW_REACH
        return reach


class Label(NamedTuple):
    latex: str
    centre: complex
    pose: complex = 1
    """Its size and tilt, as the factor that takes upright type of the usual size to it."""

    @property
    def half(self) -> complex:
        """Half the width and height of an upright box around it."""
        half, cos, sin = typeset(self.latex).half * EM, abs(self.pose.real), abs(self.pose.imag)
        return complex(half.real * cos + half.imag * sin, half.real * sin + half.imag * cos)


@lru_cache(maxsize=256)
def _shape(latex: str, pose: complex) -> Octagons:
    shape: Octagons = around(typeset(latex).hull * pose * EM).max(axis=1)
    return shape


def shapes(labels: Sequence[Label]) -> Octagons:
    """Of the labels' ink, each at its place."""
    centres = np.array([label.centre for label in labels])
    return around(centres) + np.array([_shape(label.latex, label.pose) for label in labels]).T


@dataclass(frozen=True, slots=True)
class Scene:
    """Strokes are the legs and then the internal lines, each with the label of the same index."""

    strokes: tuple[Stroke, ...]
    labels: tuple[Label, ...]
    dots: Points
    zoom: float
    """Pixels to a page unit."""
    hand: int | None = None
    """For a sketch, the seed of its irregularities."""

    @property
    def page(self) -> complex:
        return complex(WIDTH, HEIGHT) / self.zoom


class Cloud:
    """The points of all tracks in one array."""

    def __init__(self, strokes: tuple[Stroke, ...]) -> None:
        sizes = [len(stroke.track.curve) for stroke in strokes]
        self.points: Points = np.concatenate([stroke.track.curve for stroke in strokes])
        self.reach: Reals = np.concatenate([stroke.reach() for stroke in strokes])
        self.ink = around(self.points, self.reach)
        self.owners = np.repeat(np.arange(len(strokes)), sizes)
        self.firsts = np.cumsum([0, *sizes[:-1]])

    def gaps(self, shapes: Octagons) -> Reals:
        """The white space between each of some shapes and the ink of each stroke."""
        return np.minimum.reduceat(gaps(shapes, self.ink), self.firsts, axis=1)
