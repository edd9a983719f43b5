"""A scene as pixels. Lines are laid down by stamping a round, antialiased nib along them."""

import io
import zlib
from functools import lru_cache
from math import ceil

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from onshell.feynman.drawing.curves import Points
from onshell.feynman.drawing.ink import PEN, ink
from onshell.feynman.drawing.scene import ARROW_LENGTH, DOT_RADIUS, EM, HEIGHT, REACH, WIDTH, Scene
from onshell.feynman.drawing.typeset import glyph_ink, typeset

Coverage = NDArray[np.uint8]
"""How much of each pixel is ink, from 0 to 255."""

SUBPIXELS = 8
OVERSAMPLING = 4
GREYS = 32
"""With 16 or fewer Pillow packs two pixels into a byte, which takes longer than all the drawing."""


def print_png(scene: Scene) -> bytes:
    coverage = draw_lines(scene)
    for label in scene.labels:
        paste(coverage, _printed(label.latex, round(EM * scene.zoom)), label.centre * scene.zoom)
    shades = [255 - 255 * level // (GREYS - 1) for level in range(GREYS) for _ in "rgb"]
    return encode(coverage // (256 // GREYS), shades)


def encode(levels: Coverage, palette: list[int]) -> bytes:
    image = Image.fromarray(levels)
    image.putpalette(palette)
    file = io.BytesIO()
    image.save(file, "PNG", compress_type=zlib.Z_RLE)
    return file.getvalue()


def draw_lines(scene: Scene, pens: tuple[float, ...] = (PEN,)) -> Coverage:
    """Everything but the labels. With several pens, the width of a line swells and shrinks among them."""
    coverage = np.zeros((HEIGHT, WIDTH), dtype=np.uint8)
    marks, zoom = ink(scene), scene.zoom
    points = _dense([line * zoom for line in marks.lines])
    for index, pen in enumerate(pens):
        pressed = np.sin(np.arange(len(points)) / 55) > 2 * index / len(pens) - 1 if index else slice(None)
        _stamp(coverage, points[pressed], pen / 2 * zoom)
    if marks.specks:
        _stamp(coverage, np.concatenate(marks.specks) * zoom, REACH["dotted"] * zoom)
    _stamp(coverage, marks.dots * zoom, DOT_RADIUS * zoom)
    if marks.arrowheads:
        _fill(coverage, np.array(marks.arrowheads) * zoom)
    return coverage


def _dense(lines: list[Points]) -> Points:
    """Points along all the lines, close enough for their stamps to merge."""
    if not lines:
        return np.zeros(0, dtype=complex)
    points = np.concatenate(lines)
    steps = np.append(points[1:] - points[:-1], 0)
    steps[np.cumsum([len(line) for line in lines]) - 1] = 0
    counts = (np.abs(steps) / 0.7).astype(int) + 1
    within = np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts)
    dense: Points = np.repeat(points, counts) + np.repeat(steps / counts, counts) * within
    return dense


@lru_cache(maxsize=256)
def _nib(radius: float) -> tuple[NDArray[np.int64], Coverage]:
    """The pixels around a point, as offsets into the canvas, and their ink for each place in its pixel."""
    span = np.arange(-ceil(radius - 0.05), ceil(radius - 0.05) + 1)
    within = (np.arange(SUBPIXELS) + 0.5) / SUBPIXELS - 0.5
    pixels, places = ((axis + 1j * axis[:, None]).ravel() for axis in (span, within))
    shares = np.clip(radius + 0.5 - np.abs(pixels - places[:, None]), 0, 1)
    return (span + WIDTH * span[:, None]).ravel(), np.rint(shares * 255).astype(np.uint8)


def _stamp(coverage: Coverage, centres: Points, radius: float) -> None:
    offsets, nib = _nib(round(radius, 2))
    x, within_x = np.divmod((centres.real * SUBPIXELS + 1e-4).astype(int), SUBPIXELS)
    y, within_y = np.divmod((centres.imag * SUBPIXELS + 1e-4).astype(int), SUBPIXELS)
    pixels = (y * WIDTH + x)[:, None] + offsets
    np.maximum.at(coverage.reshape(-1), pixels.ravel(), nib[within_y * SUBPIXELS + within_x].ravel())


def _fill(coverage: Coverage, arrowheads: Points) -> None:
    """An arrowhead is what lies within both of its front edges and either of its back edges."""
    span = np.arange(-ceil(ARROW_LENGTH * 0.8), ceil(ARROW_LENGTH * 0.8), dtype=np.float32) + 0.5
    centres = np.rint(arrowheads.mean(axis=1) + (1e-4 + 1e-4j))
    edges = np.roll(arrowheads, -1, axis=1) - arrowheads
    inwards = 1j * edges / np.abs(edges)
    level = ((centres[:, None] - arrowheads) / inwards).real + 0.5
    x, y, level = (part.T.astype(np.float32)[..., None, None] for part in (inwards.real, inwards.imag, level))
    depths = (x * span + level) + y * span[:, None]
    inside = np.minimum(np.minimum(depths[0], depths[3]), np.maximum(depths[1], depths[2]))
    for tile, centre in zip((inside.clip(0, 1) * 255).astype(np.uint8), centres.tolist(), strict=True):
        paste(coverage, tile, centre)


@lru_cache(maxsize=1024)
def _printed(latex: str, em: int) -> Coverage:
    return np.asarray(lettering(latex, em * OVERSAMPLING).reduce(OVERSAMPLING))


def lettering(latex: str, em: int) -> Image.Image:
    """A label at `em` pixels to the em, centred in a tile with room to tilt it."""
    text = typeset(latex)
    grain = 2 * OVERSAMPLING
    width, height = (grain * ceil(2 * (half + 0.4) * em / grain) for half in (text.half.real, text.half.imag))
    tile = Image.new("L", (width, height))
    draw, centre = ImageDraw.Draw(tile), complex(width, height) / 2
    for char, origin, size in text.glyphs:
        at, glyph = centre + origin * em, glyph_ink(char, round(em * size))
        draw.bitmap((round(at.real) + glyph[1], round(at.imag) + glyph[2]), glyph[0], 255)
    for bar in text.bars:
        draw.rectangle([(corner.real, corner.imag) for corner in (centre + end * em for end in bar)], 255)
    return tile


def paste(coverage: Coverage, tile: Coverage, centre: complex) -> None:
    """Add a tile, as far as it is on the canvas."""
    left = round(centre.real + 1e-4) - tile.shape[1] // 2
    top = round(centre.imag + 1e-4) - tile.shape[0] // 2
    tile = tile[max(-top, 0) : HEIGHT - top, max(-left, 0) : WIDTH - left]
    window = coverage[max(top, 0) :, max(left, 0) :][: tile.shape[0], : tile.shape[1]]
    np.maximum(window, tile, out=window)
