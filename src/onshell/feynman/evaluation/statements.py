"""Cutting the text of an answer into formulas, at line ends, punctuation and remarks."""

import re
from dataclasses import dataclass, field

from onshell.errors import OverLimit
from onshell.feynman.evaluation.markup import ARITHMETIC_WORD, PUNCTUATION, has_words, without_markup
from onshell.feynman.evaluation.respelling import Respelled
from onshell.latex import MAX_LENGTH, Node, parse

MAX_PIECES = 200
SHORT = 80
"""No name, with its scripts and arguments, is longer."""

_CONNECTOR = re.compile(r"\b(?:where|with)\b", re.IGNORECASE)
_OFFER = re.compile(r"\b(?:or|alternativ|equivalent|either|option|maybe|perhaps|possibly)", re.IGNORECASE)
_CAPTION = re.compile(rf"\((?!{ARITHMETIC_WORD})[A-Za-z][A-Za-z ,'-]{{0,{SHORT}}}\)")
_TIMES = ("\\times", "×", "\\cdot", "·")
_OPERATOR = r"[-+*/=×·−]|\\times|\\cdot"
_OPENS_WITH_OPERATOR = re.compile(rf"(?:\s|\\[,;!]|\{{\}})*({_OPERATOR})")
_ENDS_WITH_OPERATOR = re.compile(rf"(?:{_OPERATOR}|\\equiv)\s*\Z")
_SUBSTANCE = re.compile(r"(?<!\\)[^\s\\]|\\[a-zA-Z]")
_ONCE_PER_AMPLITUDE = re.compile(r"\\int|\\bar\s*\{?[uv]\}?\s*\([^()]*\)")


@dataclass(slots=True, eq=False)
class Statement:
    """A formula or a chain of equal ones, as offsets into the text."""

    start: int
    end: int
    equals: list[tuple[int, int]] = field(default_factory=list)
    before: str = "stop"
    """What parts it from the last one: "line", "display" or "stop"."""
    in_prose: bool = False
    offered: bool = False
    """Whether a word such as "or" leads up to it."""
    lines: list[int] = field(default_factory=list)
    """Where it goes on after a line end that might have ended it."""

    @property
    def members(self) -> list[tuple[int, int]]:
        edges = [self.start, *(edge for sign in self.equals for edge in sign), self.end]
        return list(zip(edges[::2], edges[1::2], strict=True))

    @property
    def length(self) -> int:
        return self.end - (self.equals[-1][1] if self.equals else self.start)


class Source:
    """The text with all but its mathematics blanked, and its statements."""

    def __init__(self, text: str) -> None:
        if len(text) > MAX_LENGTH:
            raise OverLimit(f"it is {len(text):,} characters long, and the limit is {MAX_LENGTH:,}")
        respelled = Respelled(without_markup(text))
        self.origin = respelled.origin
        self.text = text = respelled.text
        self.statements: list[Statement] = []
        self._piece = Statement(0, 0)
        self._round = self._other = self._counted = self._pieces = 0
        for token in PUNCTUATION.finditer(text):
            if token.lastgroup and token.start() >= self._counted:
                self._take(token.lastgroup, token[0], *token.span())
        self._cut(len(text), len(text), "stop")

    def parse(self, start: int, end: int) -> Node:
        return parse(" " * start + self.text[start:end], max_length=len(self.text))

    def _blank(self, start: int, end: int) -> None:
        self.text = self.text[:start] + " " * (end - start) + self.text[end:]

    def _take(self, kind: str, token: str, start: int, end: int) -> None:
        if kind in ("word", "text"):
            if not has_words(token):
                return
            kind = "word"
        elif kind in ("line", "display"):
            self._blank(start, end)
        self._count_brackets(start)
        if kind == "word" and self._round and self._drop_caption(start):
            return
        if self._other or (self._round and kind != "word"):
            return
        if kind == "equals":
            self._piece.equals.append((start, end))
        elif kind in ("word", "remark"):
            self._prose(token, self._opening_bracket(start), end)
        else:
            self._cut(start, end, "newline" if token.startswith("\\\\") else kind)

    def _count_brackets(self, end: int) -> None:
        count = self.text[self._counted : end].count
        self._round = max(0, self._round + count("(") - count(")"))
        self._other = max(0, self._other + count("{") + count("[") - count("}") - count("]"))
        self._counted = end

    def _drop_caption(self, word: int) -> bool:
        """Words alone in round brackets, as in `(-1) (fermion loop) Tr[...]`, do not end a formula."""
        caption = _CAPTION.match(self.text, self.text.rfind("(", 0, word))
        if not caption or caption.end() < word or _OFFER.search(caption[0]):
            return False
        self._count_brackets(caption.end())
        self._blank(*caption.span())
        return True

    def _opening_bracket(self, place: int) -> int:
        """Where a remark in round brackets begins."""
        while self._round and place > self._piece.start:
            place -= 1
            self._round += (self.text[place] == ")") - (self.text[place] == "(")
        self._round = 0
        return place

    def _prose(self, words: str, start: int, end: int) -> None:
        piece = self._piece
        is_subject = len(self.text[piece.start : start].strip()) < SHORT // 4 and not _CONNECTOR.search(words)
        if is_subject and not piece.equals and not _OPENS_WITH_OPERATOR.match(self.text, piece.start, start):
            piece.before, piece.in_prose = "stop", True
        self._cut(start, end, "stop")
        self._piece.in_prose = True
        self._piece.offered |= bool(_OFFER.search(words))

    def _cut(self, start: int, end: int, kind: str) -> None:
        piece = self._piece
        text = self.text[piece.start : start].rstrip()
        following = self._piece = Statement(end, end, before="line" if kind == "newline" else kind)
        following.in_prose = piece.in_prose and kind not in ("newline", "display")
        if text.endswith(")") and text.count(")") > text.count("("):
            text = text[:-1]
        if first := _SUBSTANCE.search(text):
            piece.start, piece.end = piece.start + first.start(), piece.start + len(text)
            self._add(piece)
        else:
            following.before = max(following.before, piece.before, key=("line", "display", "stop").index)
            following.offered = piece.offered

    def _add(self, piece: Statement) -> None:
        self._pieces += max(1, len(piece.equals))
        if self._pieces > MAX_PIECES:
            raise OverLimit(f"it has more than the limit of {MAX_PIECES} lines and formulas")
        last = self.statements[-1] if self.statements else None
        if last is None or not self._continues(last, piece):
            self.statements.append(piece)
            return
        if not _ENDS_WITH_OPERATOR.search(self.text[max(0, last.end - 8) : last.end]):
            last.lines.append(piece.start)
        self._blank(last.end, piece.start)
        last.end = piece.end
        last.equals += piece.equals

    def _continues(self, last: Statement, piece: Statement) -> bool:
        operator = _OPENS_WITH_OPERATOR.match(self.text, piece.start)
        if piece.before == "stop":
            is_formula = not piece.in_prose or piece.length >= SHORT
            return operator is not None and operator[1] in _TIMES and is_formula
        if operator and operator[1] not in "-−":
            return True
        if piece.equals and piece.equals[0][0] - piece.start < SHORT:
            return False
        if piece.before == "line" or _ENDS_WITH_OPERATOR.search(self.text[max(0, last.end - 8) : last.end]):
            return True
        earlier = set(_ONCE_PER_AMPLITUDE.findall(self.text, last.start, last.end))
        return earlier.isdisjoint(_ONCE_PER_AMPLITUDE.findall(self.text, piece.start, piece.end))
