"""A sketch's scene as pixels: pen on paper, unevenly lit and a little out of focus."""

from cmath import phase
from math import degrees, pi
from random import Random

import numpy as np
from PIL import Image, ImageFilter

from onshell.feynman.drawing.raster import OVERSAMPLING, Coverage, draw_lines, encode, lettering, paste
from onshell.feynman.drawing.scene import EM, HEIGHT, WIDTH, Label, Scene

LEVELS = 80
MOTTLE = 16
"""The size of the paper's blotches, in pixels. Finer grain would make the file many times larger."""
PENS = [(18, 28, 96), (22, 22, 30), (40, 40, 46), (14, 40, 110)]
PAPERS = [(255, 250, 236), (250, 250, 250), (255, 245, 222), (242, 247, 255)]


def photograph_png(scene: Scene) -> bytes:
    dice = Random(scene.hand)
    pen = dice.uniform(2.2, 2.8)
    coverage = draw_lines(scene, (pen, pen + 0.35, pen + 0.7))
    for label in scene.labels:
        paste(coverage, _scrawl(label, scene.zoom, dice), label.centre * scene.zoom)
    blurred = np.asarray(
        Image.fromarray(coverage).filter(ImageFilter.BoxBlur(dice.uniform(0.3, 0.8) * scene.zoom))
    )
    levels = _paper(dice)
    inked = np.flatnonzero(blurred > 0)
    pressure = 0.9 + 0.1 * np.sin(inked % WIDTH / 23 + np.sin(inked // WIDTH / 31) * 3)
    levels.ravel()[inked] = levels.ravel()[inked] * (1 - blurred.ravel()[inked] * pressure / 255)
    palette = np.linspace(dice.choice(PENS), dice.choice(PAPERS), LEVELS)
    return encode(levels, palette.astype(int).ravel().tolist())


def _paper(dice: Random) -> Coverage:
    """The brightness of the blank sheet: a lamp off the centre, the soft edge of a shadow, and mottling."""
    rows, columns = HEIGHT // MOTTLE, WIDTH // MOTTLE
    places = np.linspace(-1, 1, columns) + 0.75j * np.linspace(-1, 1, rows)[:, None]
    lamp = complex(dice.uniform(-0.6, 0.6), dice.uniform(-0.5, 0.5))
    across = (places * np.exp(1j * dice.uniform(0, 2 * pi))).real + 0.1 * np.sin(3 * places.imag)
    shadow = (1 + np.tanh((across - dice.uniform(0.2, 0.8)) * dice.uniform(4, 12))) / 2
    light = (1 - 0.075 * np.abs(places - lamp) ** 2) * (1 - dice.uniform(0.06, 0.17) * shadow)
    mottle = np.frombuffer(dice.randbytes(rows * columns), dtype=np.uint8).reshape(rows, columns) / 256
    coarse = Image.fromarray((light * (LEVELS - 2) + 0.9 * mottle).astype(np.uint8))
    return np.array(coarse.resize((WIDTH, HEIGHT), Image.Resampling.BILINEAR))


def _scrawl(label: Label, zoom: float, dice: Random) -> Image.Image:
    """Lettering in a thicker pen, wavering by about a pixel, at the label's size and tilt."""
    em = round(EM * zoom * abs(label.pose) * OVERSAMPLING / 2)
    tile = np.asarray(lettering(label.latex, em))
    tile = np.maximum(tile, np.maximum(np.roll(tile, 1, 0), np.roll(tile, 1, 1)))
    rows, columns = (np.arange(size) for size in tile.shape)
    down, across = (
        np.rint(0.028 * em * np.sin(axis / em * dice.uniform(6, 10) + dice.uniform(0, 2 * pi))).astype(int)
        for axis in (columns, rows)
    )
    shaken = tile.take((rows[:, None] + down) * len(columns) + columns + across[:, None], mode="clip")
    tilted = Image.fromarray(shaken).rotate(
        -degrees(phase(label.pose)), Image.Resampling.BILINEAR, expand=True
    )
    return tilted.reduce(OVERSAMPLING // 2)
