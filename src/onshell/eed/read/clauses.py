"""Cutting an answer into its parts, its alternatives and the remarks on them."""

import re
from typing import Literal, NamedTuple

from onshell.eed.read import prose
from onshell.eed.read.context import Context, Items
from onshell.eed.read.extents import is_op, split
from onshell.eed.read.layout import BREAKS, RELATIONS, equates, flattened, is_statement, without_afterthought
from onshell.eed.read.units import leading_unit
from onshell.errors import OnshellError, OverLimit, Unreadable
from onshell.latex import Node

Role = Literal["part", "alternative", "remark", "aside"]
"""Maths in a remark may be another go at the answer. In an aside, after "along" or "not", it cannot be."""
REMARKS = ("remark", "aside")

MAX_CLAUSES = 64
_ORDERS = ("<", "<=", "<<", ">", ">=", ">>")
_PLAIN = frozenset(("letter", "number", "frac", "sqrt", "accent", "command"))


class Evasion(OnshellError):
    """An answer that can be read, but that does not commit to a value."""


class Clause(NamedTuple):
    items: Items
    role: Role


def clauses(context: Context, items: Items) -> list[Clause]:
    while len(items) == 1 and items[0].text == "underline" and items[0].args and not items[0].scripts:
        items = items[0].args
    for item in items:
        if item.kind not in _PLAIN and _may_break(item):
            return _Cutter(context).cut(flattened(context, items))
    return [Clause(without_afterthought(context, items), "part")] if items else []


def _may_break(item: Node) -> bool:
    if item.kind == "op":
        return item.text in BREAKS or item.text == "to"
    return (
        item.kind != "bracket"
        or (item.pos == 0 and len(item.args) == 1)
        or any(n.kind not in _PLAIN and (is_statement([n]) or is_op(n, "%")) for n in item.args)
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
            if item.kind == "op" and item.text in BREAKS:
                self.punctuation(item, items, at)
            elif (
                is_op(item, "to")
                and equates(self.current)
                and equates(split(items[at + 2 : at + 200], *BREAKS)[0])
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
            return is_statement(self.current)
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
            (n for n, item in enumerate(rest) if is_op(item, *BREAKS) or prose.words_of(item)), len(rest)
        )
        return not is_statement(rest[:end]) and (not end or len(rest[:end]) == 1 or rest[0].kind != "frac")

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
            self.current = self.current if is_statement(self.current) else []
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
        if prose.DENIAL.search(words) and not prose.CONCLUSION.search(words):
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
