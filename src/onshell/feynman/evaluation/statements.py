"""Cutting the text of an answer into formulas, past its Markdown, delimiters and remarks."""

import re
from dataclasses import dataclass, field

from onshell.errors import OverLimit
from onshell.latex import MAX_LENGTH, Node, parse
from onshell.latex.vocabulary import GREEK

SHORT = 60
"""No name, with its scripts and arguments, is longer."""

_TOKEN = re.compile(
    r"""(?=[\\$`&*%\n=:,;.<>#≡≈→+•-]|[A-Za-z]{2})(?:
      (?P<line>\\\\(?:\[[-\d.]+\s*[a-z]{2}\])?|\\q?quad(?![a-z])|\\newline)
    | (?P<display>\$\$|\\[][]|```[a-z]*|\n[ \t\r]*(?=\n)|\\(?:begin|end)\{[a-zA-Z]+\*?\}(?:\{[lcr\d]+\})?)
    | (?P<newline>\n)
    | (?P<blank>[$`&]|\\[()]|\*\*(?!\d)|%[^\n]*|\\(?:nonumber|notag|displaystyle)|\\(?:tag|label)\{[^{}]*\}
        | (?<![^\n])(?:-{3,}|\*(?=[A-Za-z]{3})|[-+](?=[ \t]+(?:[$`]|\\\(|\*\*|[^\n=]{1,24}=))|[•>]|\#+|\*(?=[ \t]+(?:[$`]|\\\(|.{1,24}=))))
    | (?P<boxed>\\boxed\s*\{)
    | (?P<equals>:?=|≡|\\(?:equiv|coloneqq)(?![a-z]))
    | (?P<text>\\(?:text(?:rm|it|bf)?|mbox)\s*\{[^{}]*\})
    | \\(?:(?:left|right|[bB]igg?[lr]?)\s*\.|[,;:>%])
    | (?P<stop>[,;]|\.(?=[\s$`*]|\\[][)\\eq]|\Z))
    | (?P<word>(?<![\\A-Za-z_^])[A-Za-z]{2,}(?![A-Za-z_^]))
    | (?P<remark>[:<>≈→]|\\(?:approx|simeq|sim|to|in|rightarrow|Rightarrow|implies|propto)(?![a-zA-Z])))""",
    re.VERBOSE,
)
_WORD = re.compile(
    rf"(?!(?:(?:var)?(?:{'|'.join(GREEK.split())})|sqrt|trace|[iegmvq]+)\b)"
    r"(?:[a-z]{4,}|a[nst]|b[ey]|i[fnst]|o[fnr]|[nst]o|we|all|an[dy]|are|but|can|for|[hw]as|its|let|may|n[o]t"
    r"|one|per|see|sum|the|two|use|via|gev)\b",
    re.IGNORECASE,
)
_CONNECTOR = re.compile(r"\b(?:where|with)\b", re.IGNORECASE)
_OFFER = re.compile(r"\b(?:or|alternativ|equivalent|either|option|maybe|perhaps|possibly)", re.IGNORECASE)
_OPERATOR = r"[-+*/=×·−]|\\times|\\cdot"
_OPENS_WITH_OPERATOR = re.compile(rf"(?:\s|\\[,;!]|\{{\}})*({_OPERATOR})")
_ENDS_WITH_OPERATOR = re.compile(rf"(?:{_OPERATOR}|\\equiv)\s*\Z")
_SUBSTANCE = re.compile(r"(?<!\\)[^\s\\]|\\[a-zA-Z]")
_ONCE_PER_AMPLITUDE = re.compile(r"\\int|\\bar\s*\{?[uv]\}?\s*\([^()]*\)")
_BRACE = re.compile(r"[{}]")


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
    """The text with all but its mathematics blanked, so that offsets stay true, and its statements."""

    def __init__(self, text: str) -> None:
        if len(text) > MAX_LENGTH:
            raise OverLimit(f"it is {len(text):,} characters long, and the limit is {MAX_LENGTH:,}")
        self.text = text
        self.statements: list[Statement] = []
        self._piece = Statement(0, 0)
        self._round = self._other = self._counted = 0
        for token in _TOKEN.finditer(text):
            if token.lastgroup:
                self._take(token.lastgroup, token[0], *token.span())
        self._cut(len(text), len(text), "stop")

    def parse(self, start: int, end: int) -> Node:
        return parse(" " * start + self.text[start:end])

    def _blank(self, start: int, end: int) -> None:
        self.text = self.text[:start] + " " * (end - start) + self.text[end:]

    def _take(self, kind: str, token: str, start: int, end: int) -> None:
        if kind == "text":
            token = token[token.index("{") + 1 : -1].strip()
            kind = "word" if any(map(_WORD.match, re.findall("[A-Za-z]+", token))) else ""
        elif kind == "word" and not _WORD.match(token):
            return
        elif kind in ("line", "display", "blank", "boxed"):
            self._blank(start, end)
        if kind == "boxed":
            self._unbox(end)
        elif kind not in ("", "blank"):
            self._count_brackets(start)
            self._punctuate(kind, token, start, end)

    def _punctuate(self, kind: str, token: str, start: int, end: int) -> None:
        if self._other or (self._round and kind != "word"):
            return
        if kind == "equals":
            self._piece.equals.append((start, end))
        elif kind in ("word", "remark"):
            self._prose(token, self._opening_bracket(start), end)
        else:
            self._cut(start, end, kind)

    def _unbox(self, inside: int) -> None:
        depth = 1
        for brace in _BRACE.finditer(self.text, inside, inside + MAX_LENGTH // 4):
            depth += 1 if brace[0] == "{" else -1
            if not depth:
                self._blank(*brace.span())
                return

    def _count_brackets(self, end: int) -> None:
        count = self.text[self._counted : end].count
        self._round = max(0, self._round + count("(") - count(")"))
        self._other = max(0, self._other + count("{") + count("[") - count("}") - count("]"))
        self._counted = end

    def _opening_bracket(self, place: int) -> int:
        """Where a remark in round brackets begins."""
        while self._round and place > self._piece.start:
            place -= 1
            self._round += (self.text[place] == ")") - (self.text[place] == "(")
        self._round = 0
        return place

    def _prose(self, words: str, start: int, end: int) -> None:
        piece = self._piece
        is_subject = len(self.text[piece.start : start].strip()) < SHORT // 3 and not _CONNECTOR.search(words)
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
        if (first := _SUBSTANCE.search(text)) and text.strip() != "*":
            piece.start, piece.end = piece.start + first.start(), piece.start + len(text)
            self._add(piece)
        else:
            following.before = max(following.before, piece.before, key=("line", "display", "stop").index)
            following.offered = piece.offered

    def _add(self, piece: Statement) -> None:
        last = self.statements[-1] if self.statements else None
        if last is None or not self._continues(last, piece):
            self.statements.append(piece)
            return
        if not _ENDS_WITH_OPERATOR.search(self.text[max(0, last.end - 8) : last.end]):
            last.lines.append(piece.start)
        last.end = piece.end
        last.equals += piece.equals

    def _continues(self, last: Statement, piece: Statement) -> bool:
        if piece.before == "stop":
            return False
        operator = _OPENS_WITH_OPERATOR.match(self.text, piece.start)
        if operator and operator[1] not in "-−":
            return True
        if piece.equals and piece.equals[0][0] - piece.start < SHORT:
            return False
        if piece.before == "line" or _ENDS_WITH_OPERATOR.search(self.text[max(0, last.end - 8) : last.end]):
            return True
        earlier = set(_ONCE_PER_AMPLITUDE.findall(self.text, last.start, last.end))
        return earlier.isdisjoint(_ONCE_PER_AMPLITUDE.findall(self.text, piece.start, piece.end))
