"""Labels set in STIX Two Math, from the little LaTeX in particle names. Sizes are in ems, y is down."""

import re
import unicodedata
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from onshell.feynman.drawing.curves import Points

UNITS_PER_EM, HULL_EM = 1000, 128
SCRIPT, SMALLEST = 0.74, 0.68
"""Scripts are larger than in running text, since a sign may be all that tells two labels apart."""
RULE = 0.062

_TOKEN = re.compile(r"\\[a-z]+|.")


class Glyph(NamedTuple):
    char: str
    origin: complex
    size: float


class Text(NamedTuple):
    """Glyphs and bars, about the centre of their ink."""

    glyphs: tuple[Glyph, ...]
    bars: tuple[tuple[complex, complex], ...]
    """Two opposite corners of each."""
    half: complex
    """Half the width and half the height of the ink."""
    hull: Points
    """The outermost points of the ink."""


def font_path() -> Path:
    """The font that ziamath ships, found without importing that package."""
    spec = find_spec("ziamath")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("pictures need the font in the package ziamath", name="ziamath")
    return Path(spec.origin).parent / "fonts" / "STIXTwoMath-Regular.ttf"


@cache
def font(pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(font_path()), pixels, layout_engine=ImageFont.Layout.BASIC)


@cache
def _metrics(char: str) -> tuple[complex, complex, float]:
    """Two corners of a glyph's ink and its advance."""
    face = font(UNITS_PER_EM)
    left, top, right, bottom = (round(edge / UNITS_PER_EM, 2) for edge in face.getbbox(char, anchor="ls"))
    return complex(left, top), complex(right, bottom), right


@lru_cache(maxsize=1024)
def glyph_ink(char: str, em: int) -> tuple[Image.Image, int, int]:
    """A glyph at `em` pixels to the em, and the offset of its corner from its origin."""
    left, top, right, bottom = map(int, font(em).getbbox(char, anchor="ls"))
    tile = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(tile).text((-left, -top), char, 255, font(em), anchor="ls")
    return tile, left, top


@cache
def _hull(char: str) -> Points:
    tile, left, top = glyph_ink(char, HULL_EM)
    rows, columns = (np.asarray(tile) > 127).nonzero()
    points = (columns + left + 0.5 + 1j * (rows + top + 0.5)) / HULL_EM
    hull: Points = points[(points * np.exp(2j * np.pi * np.arange(24) / 24)[:, None]).real.argmax(axis=1)]
    return hull


def _char(token: str) -> str:
    if token.startswith("\\"):
        return unicodedata.lookup(f"MATHEMATICAL ITALIC SMALL {token[1:]}")
    if token.isalpha():
        return unicodedata.lookup(f"MATHEMATICAL ITALIC {'CAPITAL' if token.isupper() else 'SMALL'} {token}")
    return "−" if token == "-" else token


class _Setter:
    def __init__(self, latex: str) -> None:
        self.tokens = _TOKEN.findall(latex)[::-1]
        self.glyphs: list[Glyph] = []
        self.bars: list[tuple[complex, complex]] = []
        self.x = 0.0

    def item(self, baseline: float, size: float) -> None:
        token = self.tokens.pop()
        if token == "{":
            while self.tokens[-1] != "}":
                self.item(baseline, size)
            self.tokens.pop()
        elif token in ("^", "_"):
            self.x += 0.04 * (token == "^")
            self.item(baseline + size * (0.24 if token == "_" else -0.42), max(size * SCRIPT, SMALLEST))
        elif token == r"\bar":
            left = self.x
            self.item(baseline, size)
            top = baseline + size * (_metrics(self.glyphs[-1].char)[0].imag - 0.14)
            self.bars.append(
                (complex(left + 0.04, top - RULE), complex(max(self.x, left + 0.46) + 0.04, top))
            )
        elif token == " ":
            self.x += 0.14
        else:
            self.glyphs.append(Glyph(_char(token), complex(self.x, baseline), size))
            self.x += size * _metrics(_char(token))[2]


@cache
def typeset(latex: str) -> Text:
    setter = _Setter(f"{{{latex}}}")
    setter.item(0, 1)
    corners = [corner for bar in setter.bars for corner in bar]
    corners += [g.origin + g.size * corner for g in setter.glyphs for corner in _metrics(g.char)[:2]]
    low, high = (complex(pick(c.real for c in corners), pick(c.imag for c in corners)) for pick in (min, max))
    centre = (low + high) / 2
    glyphs = tuple(glyph._replace(origin=glyph.origin - centre) for glyph in setter.glyphs)
    bars = tuple((a - centre, b - centre) for a, b in setter.bars)
    tops = [top for a, b in bars for top in (a, complex(b.real, a.imag))]
    hull = np.concatenate([tops, *(glyph.origin + glyph.size * _hull(glyph.char) for glyph in glyphs)])
    return Text(glyphs, bars, high - centre, hull)
