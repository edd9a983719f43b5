"""Cutting the text of an answer into formulas, at line ends, punctuation and remarks."""

import re
from dataclasses import dataclass, field

from onshell.errors import OverLimit
from onshell.feynman.evaluation import captions
from onshell.feynman.evaluation.markup import PUNCTUATION, has_words, without_markup
from onshell.feynman.evaluation.respelling import Respelled
from onshell.latex import MAX_LENGTH, Node, parse

MAX_PIECES = 200
SHORT = 80
"""No name, with its scripts and arguments, is longer."""

_CONNECTOR = re.compile(r"\b(?:where|with)\b", re.IGNORECASE)
_VERB = re.compile(r"(?:\\text\{ ?)?(?:is|are|denotes?|comes?)\b")
_OFFER = re.compile(r"\b(?:or|alternativ|equivalent|either|option|maybe|perhaps|possibly)", re.IGNORECASE)
_OPENS_DEFINITION = re.compile(r"(?<!\S)\([^(),]*(?:\([^()]*\) *)?\Z")
_LAST_ON_LINE = re.compile(r"[^\n]{1,200}\)[ .,]*(?:\r?\n|\Z|\\[]\\]|\\end|\$\$)")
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
    doubt: int | None = None
    """Where a number stands beside it that may or may not be one of its factors."""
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
        self._factors: list[tuple[int, str]] = []
        """Lone ones since the last formula, with their places. They are blanked until one takes them."""
        self._round = self._other = self._counted = self._pieces = 0
        for token in PUNCTUATION.finditer(text):
            if token.lastgroup and token.start() >= self._counted:
                self._take(token.lastgroup, token[0], *token.span())
        self._cut(len(text), len(text), "stop")
        self._leave_factors()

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
        if kind == "equals" and self._round == 1 and not self._other:
            self._bracketed_definition(start)
        if self._other or (self._round and kind != "word"):
            return
        if kind == "equals":
            self._piece.equals.append((start, end))
        elif kind in ("word", "remark"):
            if self._round or not self._drop_line_caption(start):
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
        caption = captions.IN_BRACKETS.match(self.text, self.text.rfind("(", 0, word))
        if not caption or caption.end() < word or _OFFER.search(caption[0]):
            return False
        self._count_brackets(caption.end())
        self._blank(*caption.span())
        return True

    def _drop_line_caption(self, word: int) -> bool:
        """Nor do words such as `for the loop` after a part of the amplitude."""
        piece = self._piece
        part = self.text[piece.start : word].strip()
        if piece.in_prose or not part or (end := captions.caption_end(self.text, word, part)) is None:
            return False
        if piece.before == "stop" and any(s.equals and not self._defines(s) for s in self.statements):
            return False  # a list that explains the formula above it
        if captions.is_lone_factor(part):
            self._count_piece(1)
            self._factors.append((piece.start, part))
            word = piece.start
        elif self._defines(piece) or (not piece.equals and len(part) < SHORT // 4 and part[0].isalpha()):
            return False  # as in `k for the loop momentum`
        self._count_brackets(end)
        self._blank(word, end)
        return True

    def _defines(self, statement: Statement) -> bool:
        return bool(statement.equals) and "M" not in self.text[statement.start : statement.equals[0][0]]

    def _bracketed_definition(self, equals: int) -> None:
        """`(k = p_1 - q)` at the end of a line is no factor."""
        start = max(self._piece.start, equals - SHORT)
        opening = _OPENS_DEFINITION.search(self.text, start, equals)
        if opening and _LAST_ON_LINE.match(self.text, equals):
            self._round = 0
            self._prose("where", opening.start(), opening.start() + 1)

    def _opening_bracket(self, place: int) -> int:
        """Where a remark in round brackets begins."""
        while self._round and place > self._piece.start:
            place -= 1
            self._round += (self.text[place] == ")") - (self.text[place] == "(")
        self._round = 0
        return place

    def _prose(self, words: str, start: int, end: int) -> None:
        piece = self._piece
        if not piece.equals and _is_subject(self.text[piece.start : start].strip(), words):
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

    def _count_piece(self, count: int) -> None:
        self._pieces += count
        if self._pieces > MAX_PIECES:
            raise OverLimit(f"it has more than the limit of {MAX_PIECES} lines and formulas")

    def _add(self, piece: Statement) -> None:
        self._count_piece(max(1, len(piece.equals)))
        last = self.statements[-1] if self.statements else None
        if last is None or not self._continues(last, piece):
            if self._factors and not (piece.equals or piece.in_prose):
                self._take_factors(piece, opens=True)
            self._leave_factors()
            self.statements.append(piece)
            return
        self._blank(last.end, piece.start)
        self._take_factors(piece, opens=self._defines(last))
        last.doubt = piece.doubt or last.doubt
        if not _ENDS_WITH_OPERATOR.search(self.text[max(0, last.end - 8) : last.end]):
            last.lines.append(piece.start)
        last.end = piece.end
        last.equals += piece.equals

    def _take_factors(self, piece: Statement, opens: bool) -> None:
        """Lone factors multiply the formula after them, unless it opens by repeating them."""
        formula = self.text[piece.start : piece.end]
        opens = opens and not formula.startswith(_TIMES)
        for place, factor in reversed(self._factors):
            if opens and captions.shows(formula, factor):
                continue
            if opens and captions.may_show(formula, factor):
                piece.doubt = place
            written = f"({factor})*".ljust(piece.start - place)
            self.text = self.text[:place] + written + self.text[piece.start :]
            piece.start = place
        self._factors.clear()

    def _leave_factors(self) -> None:
        """Those that no formula follows may belong to the one before them, or only explain it."""
        for place, factor in self._factors if self.statements else ():
            last = self.statements[-1]
            if not captions.may_show(self.text[last.members[-1][0] : last.end], factor):
                last.doubt = place
        self._factors.clear()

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


def _is_subject(symbols: str, words: str) -> bool:
    """Whether the symbols begin a sentence. Before a verb, a dash is a bullet or their own sign."""
    operator = _OPENS_WITH_OPERATOR.match(symbols)
    if _VERB.match(words):
        return len(symbols) < SHORT and (not operator or operator[1] in "-−*")
    return len(symbols) < SHORT // 4 and not operator and not _CONNECTOR.search(words)
