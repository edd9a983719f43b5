"""A letter with its scripts sorted into marks (labels and indices), powers and a star."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from onshell.latex import Node, spelling
from onshell.latex.vocabulary import GREEK

_GREEK = re.compile(rf"(?:(?:bar|tilde|hat)\()?(?:var)?(?i:{'|'.join(GREEK.split())})(?![a-zA-Z])")
_LATIN = re.compile(r"(?:(?:bar|tilde|hat)\()?(?:[a-z]|ell)(?![a-zA-Z])")
_NAMED = re.compile("|".join(sorted([*GREEK.split(), *GREEK.title().split(), "ell"], key=len, reverse=True)))
COUNTERS = frozenset("ijklmnr")
"""Marks that a number may stand for, as in `D_i = k_i^2 - m^2`."""
_STARS = ("*", "dagger")
_SEPARATORS = (",", ";", "quad")
_NUMBERED = {"gamma": "01234567", "epsilon": "123456", "T": "3", "I": "3"}
"""Letters on which these raised numbers are labels."""
_FLAVOURED = ("m", "M", "Q", "y", "lambda", "N", "g", "c", "v", "u", "a", "e")


@lru_cache(maxsize=1024)
def is_greek(mark: str) -> bool:
    return _GREEK.match(mark) is not None


@lru_cache(maxsize=1024)
def is_latin(mark: str) -> bool:
    """Whether the mark is a small Latin letter, as colour indices are."""
    return _LATIN.match(mark) is not None


class Symbol:
    __slots__ = ("base", "marks", "node", "powers", "starred", "upper")

    def __init__(self, base: str, node: Node, renamed: Mapping[str, str]) -> None:
        self.base = base
        self.node = node
        self.marks: list[str] = []
        self.upper: list[str] = []
        self.powers: list[Sequence[Node]] = []
        self.starred = False
        for script in node.scripts:
            if script.kind == "prime":
                self.base += "'"
            elif script.kind == "sup" and self._is_power(script.args):
                self.powers.append(script.args)
            else:
                self._add(script.args, script.kind == "sup", renamed)

    def _is_power(self, items: Sequence[Node]) -> bool:
        first = items[0]
        if first.kind == "number":
            return len(first.text) > 1 or first.text not in _NUMBERED.get(self.base, "")
        if self.base == "epsilon":
            return False
        return first.kind == "frac" or (len(items) > 1 and "-" in (first.text, items[1].text))

    def _add(self, items: Sequence[Node], upper: bool, renamed: Mapping[str, str]) -> None:
        for item in items:
            if item.text in _STARS:
                self.starred = True
            elif not item.scripts and (item.kind == "row" or item.text == "()"):
                self._add(item.args, upper, renamed)
            elif item.text not in _SEPARATORS:
                mark = spelling((item,)) if item.scripts or item.args or item.kind == "text" else item.text
                mark = renamed.get(mark, mark)
                self.marks.append(mark)
                if upper:
                    self.upper.append(mark)

    def name(self, marks: Sequence[str] | None = None) -> str:
        """The base and the marks, joined by colons."""
        return ":".join([self.base, *(self.marks if marks is None else marks)]).replace("#", "")

    def vector_name(self) -> str:
        """The name without Lorentz indices."""
        return self.name([mark for mark in self.marks if not is_greek(mark)]) if self.marks else self.base

    def keep_indices(self) -> None:
        self.marks = [mark for mark in self.marks if is_greek(mark)]

    def take_indices(self) -> list[str]:
        """All the marks, which are then no longer the symbol's."""
        marks, self.marks = self.marks, []
        return marks


def symbols_within(items: Iterable[Node]) -> Iterator[Symbol]:
    for item in items:
        if item.scripts and item.kind != "command":
            yield Symbol(base_of(item) or "", item, {})
        yield from symbols_within(item.args)


def size(items: Iterable[Node]) -> int:
    return sum(1 + size(item.args) + size(item.scripts) for item in items)


def has_only_labels(symbol: Symbol) -> bool:
    """Such as `m_\\mu`, `g_V^e` and `T_3^f`."""
    if symbol.base in ("g", "c", "T", "I") and not {*"VALR3"}.isdisjoint(symbol.marks):
        return True
    return symbol.base in _FLAVOURED and len(symbol.marks) == 1 and not symbol.upper


def plain_key(node: Node) -> str | None:
    """The same for any two letters, slashed or not, that are written alike with simple scripts."""
    key = node.text
    if node.kind != "letter":
        if key != "slashed" or len(node.args) != 1 or not (inner := plain_key(node.args[0])):
            return None
        key = "/" + inner
    for script in node.scripts:
        if len(script.args) != 1 or (item := script.args[0]).args or item.scripts:
            return None
        key += script.kind + item.text
    return key


def written(items: Sequence[Node]) -> str:
    """The items for a message, much as they were typed."""
    text = _NAMED.sub(r"\\\g<0>", spelling(items)[:80])
    return re.sub(r"(?<=[^(^_])[-+]", r" \g<0> ", text).replace("cdot", " . ")


def with_scripts(node: Node, scripts: tuple[Node, ...]) -> Node:
    """The item with more scripts: `{p_1}^2` is `p_1^2`."""
    merged = Node(node.kind, node.text, node.pos, node.args)
    merged.scripts = node.scripts + scripts
    return merged


def base_of(node: Node) -> str | None:
    """The name of an item that can be a symbol: `k`, `bar(u)`, `cal(N)`."""
    if node.kind == "letter":
        return node.text.removeprefix("var")
    if node.kind == "text":
        return node.text.strip()
    if (
        node.kind == "font"
        and node.args
        and all(item.kind == "letter" and not item.scripts for item in node.args)
    ):
        return f"cal({spelling(node.args)})" if node.text == "cal" else spelling(node.args)
    if node.kind == "accent" and node.text != "slashed" and len(node.args) == 1 and not node.args[0].scripts:
        return f"{node.text}({spelling(node.args)})"
    return None


def arguments(bracket: Node) -> list[list[Node]]:
    parts: list[list[Node]] = [[]]
    for item in bracket.args:
        if item.kind == "op" and item.text in (",", ";"):
            parts.append([])
        else:
            parts[-1].append(item)
    return parts
