"""The list of particles at a vertex."""

import re
from functools import lru_cache

from onshell.errors import Unreadable
from onshell.feynman.block.rows import KEPT
from onshell.feynman.spelling import ROLE, find_particle, read_particle

_SCRIPT = r"(?:[\^_](?:\{(?:[^{}]|\{[^{}]*\})*\}|\\[a-z]+|.)|[-+~0\u0304\u0305])"
_GLYPH = re.compile(
    rf"(?:\\(?:bar|overline)\s?)?(?:\{{(?:[^{{}}]|\{{[^{{}}]*\}})*\}}|\\[a-zA-Z]+|\w){_SCRIPT}*"
)
_QUALIFIER = re.compile(
    r"ghost|boson|quark|neutrino|goldstone|lepton|\b(?:anti|bar|overline)$", re.IGNORECASE
)
_MOMENTUM = re.compile(r"\((?:[-+\s]*[pqkl]_?\{?\d?\}?)+\)")
_ROLE_MARK = re.compile(r"\((?:in|out|int|ext)\.?\)|_\{?(?:in|out|int|ext)\b\}?|\s[vV]ertex$")
_SEPARATOR = re.compile(r"[,;|]|->|\s(?:and|\+|-)\s")
_NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4} | {str(n): n for n in range(1, 5)}
_COUNTED = re.compile(
    rf"(?:({'|'.join(_NUMBERS)})\s*(?:[x×]\s*)?)(.+?)s?|(.+?)\s*(?:[x×]\s?|\^\{{?)([2-4])\}}?", re.IGNORECASE
)


@lru_cache(maxsize=KEPT)
def read_fields(text: str) -> tuple[str, ...]:
    """Particles parted by commas or blanks, or by nothing where LaTeX keeps them apart."""
    text = ROLE.sub("", _ROLE_MARK.sub("", _MOMENTUM.sub(" ", text))).strip()
    if text[:1] + text[-1:] in ("()", "[]", "{}"):
        text = text[1:-1]
    parts = [part for part in _SEPARATOR.split(text) if part.strip()]
    if len(parts) > 1:
        return tuple(field for part in parts for field in _whole_or_split(part))
    if not parts:
        raise Unreadable("no particles")
    return tuple(_repeated(parts[0]) or _split(parts[0].split()))


def _repeated(part: str) -> list[str]:
    """From "two photons" or "g^4"."""
    match = _COUNTED.fullmatch(part.strip())
    name = match and find_particle(match[2] or match[3])
    return [name] * _NUMBERS[(match[1] or match[4]).lower()] if match and name else []


def _whole_or_split(part: str) -> list[str]:
    words = part.split()
    name = find_particle(part) if any(map(_QUALIFIER.search, words)) else None
    return [name] if name else _repeated(part) or _split(words)


def _split(words: list[str]) -> list[str]:
    if len(words) in (3, 4) and all(names := list(map(find_particle, words))):
        return list(filter(None, names))
    fields, start = [], 0
    while start < len(words):
        pair = words[start : start + 2]
        name = find_particle(" ".join(pair)) if any(map(_QUALIFIER.search, pair)) else None
        fields += [name] if name else _glyphs(pair[0])
        start += 2 if name else 1
    return fields


def _glyphs(word: str) -> list[str]:
    hyphenated = list(map(find_particle, re.split(r"-(?=[^\W\d_]|\\)", word)))
    if len(hyphenated) > 2 and all(hyphenated) and not find_particle(word):
        return list(filter(None, hyphenated))
    glyphs = _GLYPH.findall(word)
    names = list(map(find_particle, glyphs))
    # Plain lower-case letters are a word, and not the quarks that they would spell.
    is_word = bool(re.search(r"[a-fh-z]{3}", re.sub(r"\\[a-z]+", "", word)))
    if find_particle(word) or is_word or "".join(glyphs) != word or not all(names):
        return [read_particle(word)]
    return list(filter(None, names))
