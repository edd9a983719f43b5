"""Tokens to a tree: braces, brackets, arguments and scripts. Precedence is left to the reader of the tree."""

import re
from bisect import bisect_left
from collections.abc import Callable

from onshell.errors import OverLimit, Unreadable
from onshell.latex.lexer import NUMBER, tokenize
from onshell.latex.nodes import Node
from onshell.latex.tables import ALIGNED, WITH_COLUMNS, table, trimmed
from onshell.latex.vocabulary import VOCABULARY, classify

MAX_LENGTH = 20_000
MAX_DEPTH = 64

_LEAVES = frozenset(("letter", "op", "command", "text"))
_SEPARATOR = re.compile(r"\{,\}|\\,|,\\!")
_DECIMAL_COMMA = re.compile(r"^([0-9]+(?=\{,\}(?![0-9]{3}(?![0-9])))|0|[0-9]{4,})\{,\}([0-9]+)")
_PLAIN_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_TAKE_ARGUMENTS = ("log", "ln", "sin", "cos", "tan", "cot", "sec", "csc")
_ALTERNATIVE = re.compile(r"(?:\\[a-z]+\{)?[\s(]*or\b")
_DIGITS = frozenset("0123456789")


def parse(text: str, max_length: int = MAX_LENGTH) -> Node:
    """The text as one row. Raises `Unreadable` or `OverLimit`."""
    if len(text) > max_length:
        raise OverLimit(f"it is {len(text):,} characters long, and the limit is {max_length:,}")
    return Node("row", "", 0, trimmed(_Parser(text).enclosed("", 0)))


class _Parser:
    __slots__ = ("at", "celled", "depth", "offsets", "source", "tokens")

    def __init__(self, source: str) -> None:
        self.source = source
        self.tokens, self.offsets = tokenize(source)
        self.at = self.depth = 0
        self.celled = False

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise OverLimit(f"it is nested more than {MAX_DEPTH} deep")

    def peek(self) -> tuple[str, str]:
        """The next token that is more than spacing."""
        while True:
            token = self.tokens[self.at]
            entry = VOCABULARY.get(token) or classify(token)
            if entry[0] != "skip":
                return entry
            self.at += 1

    def row(self, opener: str = "") -> list[Node]:
        """Items up to the first token that closes something, which is left unread."""
        self.descend()
        items: list[Node] = []
        tokens, offsets, lookup = self.tokens, self.offsets, VOCABULARY.get
        while True:
            at = self.at
            kind, text = lookup(tokens[at]) or classify(tokens[at])
            if kind in _LEAVES:
                self.at = at + 1
                items.append(Node(kind, text, offsets[at]))
            elif kind == "end" or kind == "close" or (kind == "bar" and opener == "|" and _is_whole(items)):
                self.depth -= 1
                return items
            else:
                self.at = at + 1
                if kind == "bar" and opener == "<":
                    items.append(Node("op", "|", offsets[at]))
                elif kind != "skip":
                    _RULES[kind](self, items, text, offsets[at])

    def enclosed(self, end: str, pos: int) -> list[Node]:
        """Items up to a closing brace, the end of the environment `end`, or the end of the text."""
        items = self.row()
        token = self.tokens[self.at]
        if token == end or self.peek() == ("end", end):
            self.at += 1
            return items
        if token:
            raise Unreadable(f"unmatched {token}", self.offsets[self.at])
        raise Unreadable("unclosed brace" if end == "}" else f"unclosed environment {end}", pos)

    def argument(self) -> Node:
        """A row: what stands in braces, or else one item."""
        kind, text = ("group", "") if self.tokens[self.at] == "{" else self.peek()
        token, pos = self.tokens[self.at], self.offsets[self.at]
        if kind in ("end", "close", "script"):
            raise Unreadable("missing argument", pos)
        self.at += 1
        if kind == "group":
            return Node("row", "", pos, self.enclosed("}", pos))
        if kind in _LEAVES:
            return Node("row", "", pos, [Node(kind, text, pos)])
        if kind == "digit":
            return Node("row", "", pos, [Node("number" if token != "." else "op", token, pos)])
        items: list[Node] = []
        self.descend()
        _RULES[kind](self, items, text, pos)
        self.depth -= 1
        return Node("row", "", pos, items)

    def loose_argument(self) -> Node:
        """An argument as plain text has it too: `x^10`, `x^-1`, `x^(1/2)`, `sqrt(2gh)`."""
        token, pos = self.tokens[self.at], self.offsets[self.at]
        if token in _DIGITS:
            self.at += 1
            if self.tokens[self.at] in _DIGITS or self.tokens[self.at] == ".":
                token = self.take(_PLAIN_NUMBER, pos) or token
            return Node("row", "", pos, [Node("number", token, pos)])
        row = self.argument()
        if token != "{" and row.args and row.args[0].text == "()":
            row.args = row.args[0].args
        return row

    def take(self, pattern: re.Pattern[str], pos: int) -> str:
        match = pattern.match(self.source, pos)
        if not match:
            return ""
        self.at = bisect_left(self.offsets, match.end(), self.at)
        return match[0]

    def digit(self, items: list[Node], _: str, pos: int) -> None:
        text = self.take(NUMBER, pos) or self.respelled_digits()
        if len(text) > 4:
            text = _DECIMAL_COMMA.sub(r"\1.\2", text) if "{" in text else text
            text = _SEPARATOR.sub("", text)
        items.append(Node("number", text, pos) if text else Node("op", ".", pos))

    def respelled_digits(self) -> str:
        """The number that starts at the last token, where the source has its digits in another form."""
        first = self.at - 1
        while self.tokens[first] != "." and self.tokens[self.at] in _DIGITS:
            self.at += 1
        return "".join(self.tokens[first : self.at]).strip(".")

    def group(self, items: list[Node], _: str, pos: int) -> None:
        inside = self.enclosed("}", pos)
        if len(inside) == 1 and inside[0].kind != "number" and not inside[0].scripts:
            items.append(inside[0])
        elif inside:
            items.append(Node("row", "", pos, inside))

    def bracket(self, items: list[Node], opener: str, pos: int) -> None:
        """A bar that nothing closes is an operator, and a lone brace before an array makes cases."""
        inside = self.row(opener)
        kind, closer = self.peek()
        if kind == "bar" or (kind == "close" and (opener != "|" or closer == ">")):
            self.at += 1
            items.append(Node("bracket", opener + closer, pos, inside))
        elif opener == "|":
            items += (Node("op", "|", pos), *inside)
        elif opener == "{" and inside and inside[0].kind == "table":
            items += (Node("table", "cases", pos, inside[0].args), *inside[1:])
        else:
            raise Unreadable("unclosed bracket", pos)

    def bar(self, items: list[Node], opener: str, pos: int) -> None:
        if self.tokens[self.at] == "_":
            items.append(Node("op", "|", pos))
        else:
            self.bracket(items, opener, pos)

    def script(self, items: list[Node], kind: str, pos: int) -> None:
        if items and not items[-1].scripts and (leaf := self.lone_leaf()):  # most scripts, as in p_1 and x^a
            items[-1].scripts = (Node(kind, "", pos, [leaf]),)
            return
        sign = []
        if self.tokens[self.at] == "-" and self.tokens[self.at + 1] in _DIGITS:
            sign = [Node("op", "-", pos)]
            self.at += 1
        base = _base(items, pos)
        # TeX's one digit holds after a function: \log_28 and \cos^22x
        is_strict = (
            base.kind == "command" and base.text[:3] in _TAKE_ARGUMENTS and self.tokens[self.at] in _DIGITS
        )
        is_strict = is_strict and not self.source.startswith("_10", pos)
        inside = [*sign, *(self.argument() if is_strict else self.loose_argument()).args]
        if inside and not inside[0].args and inside[0].kind == "row":
            base.scripts += inside.pop(0).scripts  # as in x^{\prime 2}
        if inside:
            base.scripts += (Node(kind, "", pos, inside),)

    def lone_leaf(self) -> Node | None:
        """The next token, if it is a letter or a whole number of one digit."""
        at = self.at
        token = self.tokens[at]
        kind, text = VOCABULARY.get(token, ("", ""))
        if token in _DIGITS and VOCABULARY.get(self.tokens[at + 1], "_")[0] != "digit":
            kind, text = "number", token
        elif kind != "letter":
            return None
        self.at = at + 1
        return Node(kind, text, self.offsets[at])

    def named(self, items: list[Node], word: str, pos: int) -> None:
        _base(items, pos).scripts += (Node("sub", "", pos, [Node("text", word, pos)]),)

    def prime(self, items: list[Node], marks: str, pos: int) -> None:
        _base(items, pos).scripts += (Node("prime", "", pos),) * len(marks)

    def pair(self, items: list[Node], kind: str, pos: int) -> None:
        items.append(Node(kind, "", pos, (self.argument(), self.argument())))

    def infix(self, items: list[Node], kind: str, pos: int) -> None:
        items[:] = [Node(kind, "", pos, (Node("row", "", pos, items[:]), Node("row", "", pos, self.row())))]

    def root(self, items: list[Node], degree: str, pos: int) -> None:
        index = [Node("row", "", pos, [Node("number", degree, pos)])] if degree else []
        if self.tokens[self.at] == "[" and self.source[pos] == "\\":
            index = [Node("row", "", pos, self.argument().args[0].args)]
        items.append(Node("sqrt", "", pos, (self.loose_argument(), *index)))

    def accent(self, items: list[Node], name: str, pos: int) -> None:
        items.append(Node("accent", name, pos, self.argument().args))

    def mark(self, items: list[Node], name: str, pos: int) -> None:
        base = _base(items, pos)
        if base.kind == "accent" and base.args and base.args[0].kind == "accent":
            raise Unreadable("too many accents on one letter", pos)
        items[-1] = Node("accent", name, base.pos, [base])

    def font(self, items: list[Node], name: str, pos: int) -> None:
        items.append(Node("font", name, pos, self.argument().args))

    def switch(self, items: list[Node], name: str, pos: int) -> None:
        items.append(Node("font", name, pos, self.row()))

    def raw(self) -> str:
        """An argument, unparsed."""
        first, level = self.at, 0
        for at in range(first, len(self.tokens) - 1):
            token = self.tokens[at]
            level += (token == "{") - (token == "}")
            if level <= 0:
                self.at = at + 1
                return token if at == first else self.source[self.offsets[first] + 1 : self.offsets[at]]
        raise Unreadable("unclosed brace", self.offsets[first])

    def words(self, items: list[Node], _: str, pos: int) -> None:
        text = self.raw()
        if text.strip():
            items.append(Node("text", text, pos))

    def drop(self, items: list[Node], _: str, pos: int) -> None:
        """Skip a label or an annotation."""
        if _ALTERNATIVE.match(self.raw()):
            raise Unreadable("an annotation offers another answer", pos)

    def wrap(self, items: list[Node], _: str, pos: int) -> None:
        items.append(self.argument())

    def second(self, items: list[Node], _: str, pos: int) -> None:
        self.drop(items, "", pos)
        row = self.argument()
        items.append(row.args[0] if len(row.args) == 1 else row)

    def arrow(self, items: list[Node], name: str, pos: int) -> None:
        self.drop(items, "", pos)
        items.append(Node("op", name, pos))

    def brace(self, items: list[Node], _: str, pos: int) -> None:
        items += self.argument().args
        if self.peek()[0] == "script":
            self.at += 1
            self.at += self.peek()[0] in ("words", "font")
            self.drop(items, "", pos)

    def quantity(self, items: list[Node], _: str, pos: int) -> None:
        items += self.argument().args
        self.font(items, "rm", pos)

    def derivative(self, items: list[Node], mark: str, pos: int) -> None:
        """`\\dv{f}{x}` as the fraction that it prints."""
        sign = Node("letter" if mark == "d" else "command", mark, pos)
        halves = [Node("row", "", pos, [sign, *self.argument().args]) for _ in range(2)]
        items.append(Node("frac", "", pos, halves))

    def enclose(self, items: list[Node], ends: str, pos: int) -> None:
        items.append(Node("bracket", ends, pos, self.argument().args))

    def begin(self, items: list[Node], name: str, pos: int) -> None:
        if name in WITH_COLUMNS and self.tokens[self.at] == "{":
            self.raw()
        braced = self.at > 1 and self.tokens[self.at - 2] in ("\\{", "\\lbrace")
        outer, self.celled = self.celled, braced or name not in ALIGNED
        inside = self.enclosed(name, pos)
        items += [table(name, inside, pos)] if self.celled else trimmed(inside)
        self.celled = outer

    def tab(self, items: list[Node], mark: str, pos: int) -> None:
        if self.celled:
            items.append(Node("op", mark, pos))

    def stray(self, items: list[Node], token: str, pos: int) -> None:
        raise Unreadable(f"unexpected character {token!r}", pos)


def _is_whole(items: list[Node]) -> bool:
    return bool(items) and (items[-1].kind != "op" or items[-1].text == "!")


def _base(items: list[Node], pos: int) -> Node:
    """The item that a script belongs to: the last one, or an empty row."""
    if not items:
        items.append(Node("row", "", pos))
    if len(items[-1].scripts) > 16:
        raise Unreadable("too many scripts on one item", pos)
    return items[-1]


_RULES: dict[str, Callable[[_Parser, list[Node], str, int], None]] = {
    "open": _Parser.bracket,
    **{
        kind: getattr(_Parser, kind)
        for kind in {kind for kind, _ in VOCABULARY.values()} | {"named", "begin", "stray"}
        if hasattr(_Parser, kind)
    },
}
