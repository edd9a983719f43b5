"""The rows of LEGS, VERTICES and LINES, without the markup around them."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from onshell.errors import OverLimit, Unreadable
from onshell.feynman.block.sections import Block
from onshell.feynman.spelling import find_particle

MAX_ROWS = 64
MAX_ROW_LENGTH = 400
KEPT = 4096
"""Rows such as `p1: v1` recur from reply to reply, so the readers of their parts keep so many results."""

_AS_ASKED = re.compile(r"[A-Za-z]\d*(?: -> [A-Za-z]\d*)?:(?: \w[\w+~-]*)+(?:, [-+ \d_pqkl]*\w)?")
"""A row with nothing to take away."""
_SIGNS = str.maketrans({"−": "-", "–": "-", "—": "-", "‑": "-", "≡": "="} | dict.fromkeys("\u200b\ufeff✓✔"))
_FONT = re.compile(r"\\(?:text\w{0,2}|mathrm|mathbf|mathit|operatorname)\s?\{([^{}]*)\}")
_MARKUP = re.compile(r"\*\*|[`$\"]|\\[()\[\]]|\\(?:left|right)\b|\\(?:begin|end)\{\w+\*?\}|\\\\\s*$")
_SPACE = re.compile(r"\\[,;:! ]|\\q?quad|&(?!gt;)")
_FORWARD = re.compile(r"-+(?:>|&gt;)|=>|[→⟶⇒➔➝↦]|\\(?:to|(?:long|Long)?[rR]ightarrow)(?![a-z])")
_BULLET = re.compile(r"^(?:[-*+•·>]\s+|\d+[.)]\s+)+")
_COMMENT = re.compile(r"(?:^|\s)(?:#|//|%).*")
_RULE = re.compile(r"[-=_*|:\s]*|```\w*")
_NOTHING = re.compile(
    r"\W*(?:(?:none|nil|n/a|empty(?:set)?|varnothing|no (?:internal|lines?|propagators?)|notes?"
    r"|loop moment(?:um|a))\b.*)?",
    re.IGNORECASE,
)
_TRAILING_WORDS = re.compile(r"^([^:]*:.*?\S)(?:\s?—\s?|\s(?:–|--)\s|,\s)([A-Za-z]{3}[A-Za-z\s-]*)$")
_WORDS = re.compile(r"\(.*\)\.?|\*.*\*|(?=(?:.*?\b[A-Za-z][a-z]+\s){3})[^:>]*:?|(?:[A-Za-z][a-z]+\s){2}.*")
_HEDGE = re.compile(r"\b(?:or|either|maybe|perhaps|possibly|alternatively)\b|\?", re.IGNORECASE)
_ASIDE = re.compile(r"\s[(\[](?=[^()\[\]]*(?:[A-Za-z]{4}|\b(?:in|out|leg)\b))[^()\[\]]*[)\]]")


class Row(NamedTuple):
    section: str
    number: int
    text: str

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Give this row's place to what cannot be read in it."""
        try:
            yield
        except Unreadable as error:
            raise Unreadable(f"{error} in row {self.number} of {self.section}, {self.text[:60]!r}") from None


def rows(block: Block, section: str) -> list[Row]:
    found: list[str] = []
    lines = block.section(section).split("\n")
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        if len(line) > MAX_ROW_LENGTH or len(line := unicodedata.normalize("NFKC", line)) > MAX_ROW_LENGTH:
            raise OverLimit(f"a row of {section} is longer than {MAX_ROW_LENGTH} characters")
        is_table_head = "|" in following and _RULE.fullmatch(following)
        if not is_table_head:
            found += _rows_in(line)
        if len(found) > MAX_ROWS:
            raise OverLimit(f"{section} has more than {MAX_ROWS} rows")
    return [Row(section, number, text) for number, text in enumerate(found, 1)]


@lru_cache(maxsize=KEPT)
def _rows_in(line: str) -> tuple[str, ...]:
    if _AS_ASKED.fullmatch(line):
        return (line,)
    if _RULE.fullmatch(line.strip()) or _is_remark(text := _plain(line)):
        return ()
    return tuple(part.strip() for part in re.split(r";(?=[^;:]*:)", text))


def _plain(line: str) -> str:
    text = _TRAILING_WORDS.sub(_bracketed, line.rstrip(" ."))
    text = _FONT.sub(r"\1", text.translate(_SIGNS)).replace(r"\equiv", "=").replace(":=", "=")
    text = _FORWARD.sub("->", _SPACE.sub(" ", _MARKUP.sub("", text))).strip()
    if text.startswith("|") or (" | " in text and ":" not in text):
        text = text.strip("| ").replace("|", ":", 1).replace("|", ",")
    return _COMMENT.sub("", _BULLET.sub("", text)).strip(" \t.,;")


def _bracketed(match: re.Match[str]) -> str:
    """Words after a dash or a last comma are an aside, unless they name a particle."""
    words = match[2].split()
    named = any(find_particle(word.removesuffix("s")) or find_particle(word) for word in [*words, match[2]])
    return match[0] if named or len(match[2]) < 4 else f"{match[1]} ({match[2]})"


def _is_remark(text: str) -> bool:
    if _NOTHING.fullmatch(text):
        return True
    if not _WORDS.fullmatch(text) or re.fullmatch(r"[^:]{1,30}:.+", text):
        return False
    is_vertex = all(map(find_particle, text.split("= ")[-1].split()))  # such as "v1 = mu mu gamma"
    return text[0] in "(*" or not is_vertex


@lru_cache(maxsize=KEPT)
def without_asides(text: str) -> str:
    """A field of a row without its remarks in brackets, which may not hold a second guess."""
    if _HEDGE.search(text):
        raise Unreadable("more than one guess")
    return _ASIDE.sub("", text).strip()
