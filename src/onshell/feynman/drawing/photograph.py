"""A sketch's scene as pixels: pen on paper, unevenly lit and a little out of focus."""

from functools import lru_cache
from math import ceil, pi
from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import ImageFilter

from onshell.feynman.drawing.raster import Coverage, draw_lines, encode, lettering, paste
from onshell.feynman.drawing.scene import EM, HEIGHT, WIDTH, Label, Scene

LEVELS, FINE = 120, 16
"""The shades from pen to paper, and the steps to a shade in which the light is worked out."""
STENCIL_EM = 96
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
    blurred = _blur(coverage)
    levels = _paper(dice)
    inked = np.flatnonzero(blurred > 0)
    rows, columns = np.divmod(inked, WIDTH)
    pressure = 0.93 + 0.07 * np.sin(columns / 23 + 3 * np.sin(np.arange(HEIGHT) / 31)[rows])
    levels.ravel()[inked] = levels.ravel()[inked] * (1 - blurred.ravel()[inked] * pressure / 255)
    palette = np.linspace(dice.choice(PENS), dice.choice(PAPERS), LEVELS)
    return encode(levels, palette.astype(int).ravel().tolist())


def _blur(coverage: Coverage) -> Coverage:
    """Each pixel takes a quarter from either neighbour, across and then down. The page's rim is blank."""
    pixels = coverage.flatten()
    for step in (1, WIDTH):
        quarters = pixels // 4
        pixels //= 2
        pixels[step:-step] += quarters[: -2 * step] + quarters[2 * step :]
    return pixels.reshape(coverage.shape)


def _paper(dice: Random) -> Coverage:
    """The brightness of the blank sheet: a lamp off the centre, the soft edge of a shadow, and mottling."""
    rows, columns = HEIGHT // MOTTLE + 1, WIDTH // MOTTLE + 1
    places = np.linspace(-1, 1, columns) + 0.75j * np.linspace(-1, 1, rows)[:, None]
    lamp = complex(dice.uniform(-0.6, 0.6), dice.uniform(-0.5, 0.5))
    across = (places * np.exp(1j * dice.uniform(0, 2 * pi))).real + 0.1 * np.sin(3 * places.imag)
    shadow = (1 + np.tanh((across - dice.uniform(0.2, 0.8)) * dice.uniform(4, 12))) / 2
    light = (1 - 0.075 * np.abs(places - lamp) ** 2) * (1 - dice.uniform(0.06, 0.17) * shadow)
    mottle = np.frombuffer(dice.randbytes(rows * columns), dtype=np.uint8).reshape(rows, columns) / 256
    coarse = (light * (LEVELS - 2) + 1.5 * mottle) * FINE
    return (_stretch(_stretch(coarse.astype(np.int16).T).T // MOTTLE) // (MOTTLE * FINE)).astype(np.uint8)


def _stretch(rows: NDArray[np.int16]) -> NDArray[np.int16]:
    """MOTTLE rows for each, that go evenly from one to the next, with values MOTTLE times as large."""
    rows = np.ascontiguousarray(rows)
    between = np.diff(rows, axis=0)[:, None] * np.arange(MOTTLE, dtype=np.int16)[:, None]
    between += rows[:-1, None] * MOTTLE
    stretched: NDArray[np.int16] = between.reshape(-1, rows.shape[1])
    return stretched


@lru_cache(maxsize=256)
def _stencil(latex: str) -> Coverage:
    """Large lettering in a thicker pen, so blurred that one sample of it gives a pixel's share of ink."""
    bold = lettering(latex, STENCIL_EM).filter(ImageFilter.MaxFilter(3))
    return np.asarray(bold.filter(ImageFilter.BoxBlur(1)))


def _scrawl(label: Label, zoom: float, dice: Random) -> Coverage:
    """Lettering at the label's size and tilt, whose rows and columns waver by about a pixel."""
    stencil, em = _stencil(label.latex), EM * zoom
    half = label.half * zoom
    columns, rows = (np.arange(-ceil(size) - 3, ceil(size) + 3) + 0.5 for size in (half.real, half.imag))
    down, across = (
        waver * em * np.sin(axis / em * dice.uniform(6, 10) + dice.uniform(0, 2 * pi))
        for axis, waver in ((columns, 0.016), (rows, 0.028))
    )
    scale, (height, width) = STENCIL_EM / em / label.pose, stencil.shape
    places = ((columns + 1j * down) * scale + complex(width, height) / 2) + (across + 1j * rows)[
        :, None
    ] * scale
    x, y = places.real.clip(0, width - 1).astype(int), places.imag.clip(0, height - 1).astype(int)
    tile: Coverage = stencil.take(y * width + x)
    return tile
