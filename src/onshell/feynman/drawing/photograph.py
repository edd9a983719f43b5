"""A sketch's scene as pixels: pen on paper, unevenly lit and a little out of focus."""

from cmath import phase
from math import degrees, pi
from random import Random

import numpy as np
from PIL import Image, ImageFilter

from onshell.feynman.drawing.curves import Reals
from onshell.feynman.drawing.raster import OVERSAMPLING, draw_lines, encode, lettering, paste
from onshell.feynman.drawing.scene import EM, HEIGHT, WIDTH, Label, Scene

LEVELS = 64
PENS = [(18, 28, 96), (22, 22, 30), (40, 40, 46), (14, 40, 110)]
PAPERS = [(255, 250, 236), (250, 250, 250), (255, 245, 222), (242, 247, 255)]


def photograph_png(scene: Scene) -> bytes:
    dice = Random(scene.hand)
    coverage = draw_lines(scene, dice.uniform(2.4, 3.1))
    for label in scene.labels:
        paste(coverage, _scrawl(label, scene.zoom, dice), label.centre * scene.zoom)
    blurred = Image.fromarray(coverage).filter(ImageFilter.BoxBlur(dice.uniform(0.35, 0.8) * scene.zoom))
    pressure = _smooth([[dice.uniform(0.8, 1) for _ in range(24)] for _ in range(18)])
    brightness = _light(dice) * (1 - np.asarray(blurred, dtype=np.float32) * pressure / 255)
    palette = np.linspace(dice.choice(PENS), dice.choice(PAPERS), LEVELS)
    return encode((brightness * (LEVELS - 1)).astype(np.uint8), palette.astype(int).ravel().tolist())


def _smooth(coarse: Reals | list[list[float]]) -> Reals:
    """A coarse grid spread over the canvas."""
    image = Image.fromarray(np.asarray(coarse, dtype=np.float32))
    return np.asarray(image.resize((WIDTH, HEIGHT), Image.Resampling.BILINEAR))


def _light(dice: Random) -> Reals:
    """A lamp off the centre, and the soft edge of a shadow."""
    places = np.linspace(-1, 1, 60) + 0.75j * np.linspace(-1, 1, 44)[:, None]
    lamp = complex(dice.uniform(-0.6, 0.6), dice.uniform(-0.5, 0.5))
    across = (places * np.exp(1j * dice.uniform(0, 2 * pi))).real + 0.1 * np.sin(3 * places.imag)
    shadow = (1 + np.tanh((across - dice.uniform(0.2, 0.8)) * dice.uniform(4, 12))) / 2
    return _smooth((1 - 0.075 * np.abs(places - lamp) ** 2) * (1 - dice.uniform(0.06, 0.17) * shadow))


def _scrawl(label: Label, zoom: float, dice: Random) -> Image.Image:
    """Lettering in a thicker pen, whose rows and columns waver by about a pixel, at the label's size and tilt."""
    em = round(EM * zoom * OVERSAMPLING)
    tile = np.asarray(lettering(label.latex, em))
    tile = np.maximum(tile, np.maximum(np.roll(tile, 2, 0), np.roll(tile, 2, 1)))
    rows, columns = (np.arange(size) for size in tile.shape)
    down, across = (
        (0.035 * em * np.sin(axis / em * dice.uniform(6, 10) + dice.uniform(0, 2 * pi))).astype(int)
        for axis in (columns, rows)
    )
    image = Image.fromarray(
        tile[(rows[:, None] + down) % len(rows), (columns + across[:, None]) % len(columns)]
    )
    image = image.resize((round(image.width * abs(label.pose)), round(image.height * abs(label.pose))))
    return image.rotate(-degrees(phase(label.pose)), Image.Resampling.BILINEAR, expand=True)
