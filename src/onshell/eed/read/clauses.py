"""Cutting an answer into its parts, its alternatives and the remarks on them."""

import re
from string import ascii_letters
from typing import Literal, NamedTuple

from onshell.eed.read import prose
from onshell.eed.read.context import Context, Items
from onshell.eed.read.extents import is_op, split
from onshell.eed.read.units import leading_unit
from onshell.errors import OnshellError, OverLimit, Unreadable
from onshell.latex import Node, spelling

Role = Literal["part", "alternative", "remark", "aside"]
"""Maths in a remark may be another go at the answer. In an aside, after "along" or "not", it cannot be."""
REMARKS = ("remark", "aside")

EQUALS = ("=", "approx", "sim", "propto", "to")
UNEQUALS = ("<", "<=", "<<", ">", ">=", ">>", "!=", "in")
RELATIONS = frozenset(EQUALS + UNEQUALS)
MAX_CLAUSES = 64
_BREAKS = frozenset((",", ";", "quad", "newline", "implies", "cup", ".", ":"))
_ORDERS = ("<", "<=", "<<", ">", ">=", ">>")
_PLAIN = frozenset(("letter", "number", "frac", "sqrt", "accent", "command"))
_NUMBER_FIRST = re.compile(
    r"(?:[\s(]*(or)\s)?\s*(-?)([0-9]+(?:\.[0-9]+)?)(?:\\?(%))?(\s.*?|)(?(1)\)?)", re.DOTALL
)


class Evasion(OnshellError):
    """An answer that can be read, but that does not commit to a value."""


class Clause(NamedTuple):
    items: Items
    role: Role


def clauses(context: Context, items: Items) -> list[Clause]:
    for item in items:
        if item.kind not in _PLAIN and _may_break(item):
            return _Cutter(context).cut(_flattened(context, items))
    return [Clause(items, "part")] if items else []


def _may_break(item: Node) -> bool:
    if item.kind == "op":
        return item.text in _BREAKS or item.text == "to"
    return (
        item.kind != "bracket"
        or (item.pos == 0 and len(item.args) == 1)
        or any(n.kind not in _PLAIN and _is_statement([n]) for n in item.args)
    )


def _equates(items: Items) -> bool:
    return any(is_op(item, "=") for item in items)


def _is_statement(items: Items) -> bool:
    return any(item.text in RELATIONS if item.kind == "op" else prose.words_of(item) for item in items)


def _flattened(context: Context, items: Items) -> list[Node]:
    """The items, with boxes, lists of lines and remarks in brackets opened up."""
    flat: list[Node] = []
    for n, item in enumerate(items):
        if pieces := _number_first(context, item):
            flat += pieces
        elif _is_label(context, items, n):
            continue
        elif item.kind == "text" and item.text.strip() in (",", ".", ";", "=", ":"):
            flat.append(Node("op", item.text.strip(), item.pos))
        elif item.kind == "text" and item.text.strip() in ("\\%", "%", "percent", "per cent"):
            flat.append(Node("op", "%", item.pos))
        elif item.kind == "text" and item.text.strip() in (")", ").", "QED", "Q.E.D.") and not item.scripts:
            continue
        elif item.kind == "text" and "=" in item.text and not (prose.words_of(item) or item.scripts):
            flat += prose.maths_in(item)
        elif item.scripts:
            flat.append(item)
        elif _is_thousands(context, flat, item):
            flat[-2:] = [Node("number", flat[-2].text + item.text, flat[-2].pos)]
        elif item.kind in ("row", "font") and item.text in ("", "rm", "bf") and _is_opened(item, len(items)):
            flat += _flattened(context, item.args)
        elif item.kind == "table" and _is_lines(item):
            for line in item.args:
                flat += _flattened(context, [node for cell in line.args for node in cell.args])
                flat.append(Node("op", "newline", item.pos))
        elif (
            item.text in ("()", "[]")
            and flat
            and _is_remark(flat[-1], item.args)
            and _is_aside(context, items, n)
        ):
            flat += [Node("text", "where", item.pos), *_flattened(context, item.args)]
        else:
            flat.append(item)
    return flat


def _is_label(context: Context, items: Items, at: int) -> bool:
    """The "(a)" of a part or of a choice, or the number of an equation."""
    item = items[at]
    if item.kind == "text":
        return bool(re.fullmatch(r"\s*\(?[a-h1-9]\)\s*", item.text))
    if item.text == "()" and at > 1 and at + 1 == len(items):
        return (
            is_op(items[at - 1], "quad") and items[at - 2].kind != "op" and spelling([item])[1:-1].isdigit()
        )
    if item.text != "()" or at + 1 == len(items) or (at and not is_op(items[at - 1], *_BREAKS)):
        return False
    is_apart = context.is_set_apart(items[at + 1]) or is_op(items[at + 1], "quad")
    known = context.reference.symbols if context.reference else set(ascii_letters)
    return is_apart and spelling([item]) in [f"({letter})" for letter in "abcde" if letter not in known]


def _is_remark(before: Node, inside: Items) -> bool:
    """A statement, or a quantity after a quantity."""
    return _is_statement(inside) or (_is_quantity(inside) and (before.kind == "text" or before.text == "rm"))


def _number_first(context: Context, item: Node) -> list[Node]:
    """The number and the unit of `\\text{9.8 m/s}` or `\\mathrm{9.8\\,m/s}`."""
    if item.kind == "text" and (match := _NUMBER_FIRST.fullmatch(item.text.replace("zero", "0"))):
        texts = zip(("text", "op", "number", "op", "text"), match.groups(""), strict=True)
        pieces = [Node(kind, text, item.pos) for kind, text in texts if text.strip()]
    elif (
        item.text == "rm"
        and len(item.args) > 1
        and item.args[0].kind == "number"
        and context.gap(item.args[1])
    ):
        if item.args[1].kind != "letter":
            return []
        pieces = [item.args[0], Node("font", "rm", item.args[1].pos, item.args[1:])]
    else:
        return []
    pieces[-1].scripts = item.scripts
    return pieces


def _is_thousands(context: Context, before: Items, item: Node) -> bool:
    """Whether the item ends a number such as 12,000. Inside brackets, a comma always separates."""
    if item.kind != "number" or len(before) < 2 or not is_op(before[-1], ",") or context.gap(item):
        return False
    is_whole = before[-2].text.isdigit() and not before[-2].scripts and before[-2].text[0] != "0"
    return is_whole and len(item.text.partition(".")[0]) == 3


def _is_opened(group: Node, neighbours: int) -> bool:
    if prose.words_of(group):
        return False
    if group.text == "bf":
        return any(is_op(item, *RELATIONS) for item in group.args)
    return _is_statement(group.args) or (group.kind == "row" and neighbours == 1) or _is_quantity(group.args)


def _is_quantity(items: Items) -> bool:
    return (
        len(items) > 1 and items[0].kind == "number" and (items[-1].kind == "text" or items[-1].text == "rm")
    )


def _is_lines(table: Node) -> bool:
    """Whether a table only lays out statements, one under another."""
    if table.text == "cases":
        return all(_equates(line.args[0].args) or _is_aligned(line) for line in table.args)
    return table.text == "array" and any(
        _is_statement(cell.args) for line in table.args for cell in line.args
    )


def _is_aligned(line: Node) -> bool:
    return len(line.args) > 1 and bool(line.args[1].args) and is_op(line.args[1].args[0], "=")


def _is_aside(context: Context, items: Items, at: int) -> bool:
    """Whether a bracket with a statement in it is a remark, unlike those of `P(x>0) = ...`."""
    after = items[at + 1] if at + 1 < len(items) else None
    if after is not None and after.kind == "op" and after.text not in _BREAKS:
        return False
    return (
        not _equates(items[at].args) or bool(context.gap(items[at])) or items[at - 1].kind in ("op", "text")
    )


class _Cutter:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.done: list[Clause] = []
        self.current: list[Node] = []
        self.role: Role = "part"
        self.label: Node | None = None
        """Opening words that are harmless only before a statement, unlike "the answer is"."""
        self.condition: list[Node] = []
        """One that came before the statement that it is for."""

    def cut(self, items: list[Node]) -> list[Clause]:
        for at, item in enumerate(items):
            after = items[at + 1] if at + 1 < len(items) else None
            if item.kind == "op" and item.text in _BREAKS:
                self.punctuation(item, items, at)
            elif (
                is_op(item, "to")
                and _equates(self.current)
                and _equates(split(items[at + 2 : at + 200], *_BREAKS)[0])
            ):
                self.punctuation(Node("op", "implies", item.pos), items, at)
            elif (words := prose.words_of(item)) and not self.is_name(item, words, after):
                self.words(item, words, after)
            else:
                self.current.append(item)
        self.close()
        return self.done

    def close(self) -> None:
        if self.label and not any(is_op(item, "=", "approx") for item in self.current):
            raise Unreadable("words where a formula should be", self.label.pos)
        self.label = None
        if self.current:
            self.done.append(Clause(self.current, self.role))
            self.done += [Clause(self.condition, "remark")] * bool(self.condition)
            self.current, self.condition = [], []
        if len(self.done) > MAX_CLAUSES:
            raise OverLimit(f"it has more than {MAX_CLAUSES} parts")

    def punctuation(self, mark: Node, items: list[Node], at: int) -> None:
        self.context.budget.spend(len(self.current))
        after = items[at + 1] if at + 1 < len(items) else None
        if mark.text == "implies":
            self.current = []
            if self.role not in REMARKS:
                self.done.clear()
        elif mark.text == "cup":
            self.close()
            self.role = "alternative"
        elif mark.text in (":", ",") and self.is_condition(mark):
            self.condition, self.current, self.label, self.role = self.current, [], None, "part"
        elif mark.text == ":":
            if self.current:
                self.current.append(mark)
        elif (
            mark.text == "." and self.current and after and after.kind != "op" and not self.context.gap(after)
        ):
            self.close() if prose.words_of(after) else self.current.append(mark)
        elif mark.text not in ("quad", "newline") or not self.runs_on(mark, items, at):
            self.close()

    def is_condition(self, mark: Node) -> bool:
        """Whether the mark ends something like `\\text{for } r < R:`."""
        if self.label and prose.CONDITION.match(self.label.text):
            return _is_statement(self.current)
        return mark.text == ":" and any(is_op(item, *_ORDERS) for item in self.current)

    def runs_on(self, mark: Node, items: list[Node], at: int) -> bool:
        """Whether a wide space or a line end falls within a statement."""
        self.context.budget.spend(20)
        rest = items[at + 1 : at + 200]
        if not self.current or not rest or self.current[-1].kind == "op" or rest[0].kind == "op":
            return True
        if mark.text == "newline" or rest[0].kind == "number":
            return False
        end = next(
            (n for n, item in enumerate(rest) if is_op(item, *_BREAKS) or prose.words_of(item)), len(rest)
        )
        return not _is_statement(rest[:end]) and (not end or len(rest[:end]) == 1 or rest[0].kind != "frac")

    def is_name(self, item: Node, words: str, after: Node | None) -> bool:
        """Whether words stand for a quantity, as in `\\text{speed} = v` and `x + \\text{const}`."""
        if self.current:
            return self.current[-1].kind == "op" and len(words.split()) == 1 and self.current[-1].text != ":"
        is_subject = bool(item.scripts) or (after is not None and is_op(after, *RELATIONS))
        return is_subject and not (prose.DENIAL.search(words) or prose.HEDGE.search(words))

    def words(self, item: Node, words: str, after: Node | None) -> None:
        self.context.budget.spend(50 + len(words) // 4)
        if self.done and self.current and self.current[-1].text == "0" and prose.ELSEWHERE.fullmatch(words):
            self.current = []
            return
        if self.current and self.role not in REMARKS:
            words = self.after_unit(item, words)
            if not words.strip(" ."):
                return
        is_opening = not (self.current or self.label) or (after and prose.COPULA.fullmatch(words))
        if is_opening and not self.done and not any(is_op(node, *RELATIONS) for node in self.current):
            self.lead_in(item, words)
            return
        if prose.RESTATEMENT.match(words) and self.role not in REMARKS:
            self.current = self.current or list(self.done.pop().items)
            self.current.append(Node("op", "approx" if "approx" in words else "=", item.pos))
            return
        if self.role in REMARKS and prose.GLOSS.match(words):
            self.current = self.current if _is_statement(self.current) else []
        elif prose.RETRACTION.match(words):
            raise Evasion("takes back the value that it gives")
        elif self.current and self.role not in REMARKS and prose.ARITHMETIC.match(words):
            raise Unreadable("arithmetic in words", item.pos)
        is_listing = self.role == "aside" and len(self.current) == 1 and words.strip() == "or"
        self.close()
        self.role = "aside" if is_listing else self.role_after(words, after)

    def after_unit(self, item: Node, words: str) -> str:
        """Move the unit that the words begin with, if any, to the value."""
        end = leading_unit(self.context, words, split(self.current, *RELATIONS)[-1])
        if end:
            unit = Node("text", words[:end], item.pos)
            unit.scripts = item.scripts
            self.current.append(unit)
        return words[end:]

    def lead_in(self, item: Node, words: str) -> None:
        if prose.DENIAL.search(words):
            raise Evasion("says what the value is not")
        self.label = None if prose.LEAD_IN.search(words) else item
        self.current = []

    def role_after(self, words: str, after: Node | None) -> Role:
        hedge = prose.HEDGE.search(words)
        if hedge and not words[: hedge.start()].strip(" (,;~\\") and words[hedge.end() :].strip(" ,:~\\"):
            is_filler = not re.search(
                r"[0-9$/]|\\[a-z]|\b(?:half|twice|double|more|less|not|negative)\b", words
            )
            if not is_filler or after is None:
                raise Evasion("hedges between answers")
        if hedge and after is None and re.search(r"\w/\w|^\W*or\W*$", words):
            raise Evasion("hedges between answers")
        if (
            hedge
            and after is not None
            and (self.role not in REMARKS or len(words[hedge.end() :].split()) < 3)
        ):
            return "alternative"
        if prose.CONJUNCTION.match(words) or words.rstrip().endswith(":"):
            return self.role
        return "aside" if prose.PLACE.search(words) else "remark"
