"""The grammar of a formula: sums, products, quotients, brackets and functions."""

import cmath
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from onshell.budget import Budget
from onshell.errors import OverLimit, Unreadable
from onshell.feynman.evaluation import terms
from onshell.feynman.evaluation.notation import with_indices
from onshell.feynman.evaluation.symbols import Symbol, base_of, is_greek, is_latin, with_scripts
from onshell.feynman.evaluation.tensors import Tensor
from onshell.feynman.evaluation.terms import COLOUR, DIRAC, VECTOR, Term, Wrong
from onshell.latex import Node, spelling

MAX_DEPTH = 48
_JOINERS = frozenset(("times", "cdot", "*", ".", "quad", "newline"))
_SIGNS = {"+": 1, "-": -1}
_FUNCTIONS: dict[str, Callable[[complex], complex]] = {
    "sin": cmath.sin,
    "cos": cmath.cos,
    "tan": cmath.tan,
    "cot": lambda angle: 1 / cmath.tan(angle),
    "sec": lambda angle: 1 / cmath.cos(angle),
    "csc": lambda angle: 1 / cmath.sin(angle),
}
TRACES = frozenset(("Tr", "tr", "TR", "Trace", "trace"))


class Scope(NamedTuple):
    """What a definition's parameters and marks stand for while its body is read."""

    renamed: Mapping[str, str] = {}
    bound: "Mapping[str, tuple[Sequence[Node], Scope]]" = {}


class Row:
    """Items, and how far they have been read."""

    __slots__ = ("at", "items")

    def __init__(self, items: Sequence[Node]) -> None:
        self.items = items
        self.at = 0

    def peek(self, ahead: int = 0) -> Node | None:
        return self.items[self.at + ahead] if self.at + ahead < len(self.items) else None

    def next(self) -> Node:
        if self.at == len(self.items):
            raise Unreadable("the formula breaks off", self.items[-1].pos if self.items else None)
        self.at += 1
        return self.items[self.at - 1]


class Grammar(ABC):
    """Reads rows as terms, and leaves the meaning of a symbol to a subclass."""

    def __init__(self, text: str, loops: int, budget: Budget) -> None:
        self.text = text
        self.loops = loops
        self.budget = budget
        self.denominators: list[Tensor] = []
        self.scope = Scope()
        self.depth = 0

    @abstractmethod
    def symbol(self, symbol: Symbol, row: Row, is_slashed: bool) -> Term:
        """Takes from the symbol the marks that it uses, and from the row its arguments."""

    def sum(self, items: Sequence[Node]) -> Term:
        self.budget.spend(len(items) + 1)
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise OverLimit(f"it is nested more than {MAX_DEPTH} deep")
        row = Row(items)
        result = self.product(row)
        if row.at < len(items):
            parts = [result]
            while row.at < len(items):
                parts.append(self.product(row))
            result = terms.total(parts)
            if len(result.factors) == 1 and not result.factors[0][0].source and result not in parts:
                result.factors[0][0].source = items
        self.depth -= 1
        return result

    def scoped(self, items: Sequence[Node], scope: Scope) -> Term:
        outer, self.scope = self.scope, scope
        result = self.sum(items)
        self.scope = outer
        return result

    def product(self, row: Row) -> Term:
        """A sign after an operator belongs to the next factor; any other ends the product."""
        result, items, expecting = Term(), row.items, True
        summed: set[str] = set()
        while expecting or row.at < len(items):
            node = row.next()
            if node.kind != "op":
                factor, expecting = self.factor(node, row), False
            elif node.text in _SIGNS:
                if not expecting:
                    row.at -= 1
                    break
                result.coefficient *= _SIGNS[node.text]
                continue
            elif node.text == "/" and not expecting:
                factor = self.divisor(row)
            elif node.text in _JOINERS:
                expecting = expecting or node.text not in ("quad", "newline")
                continue
            else:
                raise Unreadable(f"unexpected {node.text!r}", node.pos)
            for index in factor.free:
                if index in summed:
                    raise Wrong(f"index {terms.shown(index)} stands more than twice in one product")
                if index in result.free and index[0].isalpha():
                    summed.add(index)
            result.multiply(factor)
        return result

    def divisor(self, row: Row) -> Term:
        """One factor, or constants with no space between them: `g/2c_W`, but `2/3 e`."""
        term = self.factor(row.next(), row)
        while term.is_number and (node := row.peek()) and node.kind in ("letter", "sqrt", "command"):
            if self.text[node.pos - 1] in " \n\t,;:~" or node.text in ("i", "int", "prod", *TRACES):
                break
            at = row.at
            following = self.factor(row.next(), row)
            if not following.is_number:
                row.at = at
                break
            term.multiply(following)
        return self.raised(term, -1)

    def factor(self, node: Node, row: Row, is_slashed: bool = False) -> Term:
        kind = node.kind
        if kind == "accent" and node.text == "slashed":
            return self.slash(node, row)
        if kind == "command":
            return self.command(node, row)
        if kind in ("row", "font") and len(node.args) == 1 and node.text != "cal":
            return self.factor(with_scripts(node.args[0], node.scripts), row, is_slashed)
        if kind == "accent" and node.args and (len(node.args) > 1 or node.args[0].scripts):
            return self.under_accent(node, row)
        base = base_of(node)
        if base is None:
            term = self.group(node, row)
            return self.scripted(term, Symbol("", node, self.scope.renamed)) if node.scripts else term
        if base in ("T", "t") and not node.scripts and (after := row.peek()) and after.text == "r":
            return self.trace(row.next(), row)
        if base in TRACES:
            return self.trace(node, row)
        symbol = Symbol(base, node, self.scope.renamed)
        term = self.symbol(symbol, row, is_slashed)
        return self.scripted(term, symbol) if symbol.marks or symbol.powers else term

    def under_accent(self, node: Node, row: Row) -> Term:
        """`\\bar{u_3}` and `\\overline{u(p_3)}`: the accent belongs to the letter."""
        letter, *rest = node.args
        marked = Node(
            "accent", node.text, node.pos, [Node(letter.kind, letter.text, letter.pos, letter.args)]
        )
        marked.scripts = letter.scripts + node.scripts
        if letter.kind != "letter":
            raise Unreadable(f"unknown symbol {spelling([node])}", node.pos)
        return self.sum([marked, *rest]) if rest else self.factor(marked, row)

    def group(self, node: Node, row: Row) -> Term:
        kind = node.kind
        if kind == "number":
            return Term(self.number(node, row))
        if kind == "frac":
            return self.sum(node.args[0].args).multiply(self.raised(self.sum(node.args[1].args), -1))
        if kind in ("row", "font") or (kind == "bracket" and node.text in ("()", "[]", "{}")):
            return self.sum(node.args)
        if kind == "sqrt" and len(node.args) == 1:
            return Term(cmath.sqrt(self.constant(node.args[0].args, node)))
        raise Unreadable(f"{spelling([node])[:40]} has no meaning in an amplitude", node.pos)

    def number(self, node: Node, row: Row) -> float:
        if "e" in node.text.lower():
            raise Unreadable(f"{node.text} may be a number or a sum", node.pos)
        value = float(node.text)
        if (after := row.peek()) and after.text == "!":
            row.at += 1
            return math.gamma(value + 1)
        return value

    def constant(self, items: Sequence[Node], place: Node) -> complex:
        term = self.sum(items)
        if not term.is_number:
            raise Unreadable("only a constant can stand here", place.pos)
        return term.coefficient

    def raised(self, term: Term, exponent: complex) -> Term:
        self.budget.spend(min(int(abs(exponent)), terms.MAX_EXPONENT))
        return terms.power(term, exponent, self.denominators)

    def scripted(self, term: Term, symbol: Symbol) -> Term:
        """Indices first, then powers. On a number, a raised letter is a power: `(2 pi)^D`."""
        marks = with_indices(term, symbol.marks) if symbol.marks else []
        if marks and term.is_number and marks == symbol.upper:
            symbol.powers = [script.args for script in symbol.node.scripts if script.kind == "sup"]
        elif marks and (symbol.base or any(is_greek(mark) or is_latin(mark) for mark in marks)):
            raise Unreadable(f"the scripts of {spelling([symbol.node])[:40]} do not fit it", symbol.node.pos)
        if symbol.starred and not symbol.base:
            raise Unreadable("only a polarisation can be conjugated", symbol.node.pos)
        for items in symbol.powers:
            if items[0].text != "0" or term.coefficient:
                term = self.raised(term, self.constant(items, symbol.node))
                if len(term.factors) == 1 and not term.factors[0][0].source:
                    term.factors[0][0].source = [symbol.node]
        return term

    def slash(self, node: Node, row: Row) -> Term:
        if len(node.args) == 1:
            term = self.factor(with_scripts(node.args[0], node.scripts), row, is_slashed=True)
            if VECTOR not in term.free and not (node.scripts and not term.free):
                raise Unreadable("only a four-vector can be slashed", node.pos)
            return terms.slashed(term) if term.free else term
        inner = Row(node.args)
        term = self.factor(inner.next(), inner, is_slashed=True) if node.args[:1] and _is_call(node) else None
        if term is None or inner.peek():
            term = self.sum(node.args)
        if VECTOR not in term.free:
            raise Unreadable("only a four-vector can be slashed", node.pos)
        return self.scripted(terms.slashed(term), Symbol("slashed", node, self.scope.renamed))

    def command(self, node: Node, row: Row) -> Term:
        if node.text in ("int", "iint", "iiint", "sum"):
            return Term()
        if node.text == "prod":
            return self.repeated(node, row)
        if node.text in TRACES:
            return self.trace(node, row)
        if node.text not in _FUNCTIONS:
            raise Unreadable(f"unknown command \\{node.text}", node.pos)
        angle = [row.next()]
        if angle[0].kind == "number":
            angle.append(row.next())
        outer = angle[0].scripts if angle[0].kind == "bracket" else ()
        value = _FUNCTIONS[node.text](self.constant(angle[0].args if outer else angle, node))
        return self.scripted(Term(value), Symbol("", with_scripts(node, outer), {}))

    def trace(self, node: Node, row: Row) -> Term:
        """Over the Dirac and the colour matrices inside, unless a label says which."""
        inside = row.peek()
        if inside and inside.kind in ("bracket", "row") and not _is_followed_by_matrix(inside, row):
            term, scripts = self.sum(row.next().args), Symbol("", inside, self.scope.renamed)
        else:
            self.depth += 1
            if self.depth > MAX_DEPTH:
                raise OverLimit(f"it is nested more than {MAX_DEPTH} deep")
            term, scripts = self.product(row), None
            self.depth -= 1
        label = spelling(node.scripts)[1:2]
        if label in ("c", "C"):
            term.trace(COLOUR)
        elif label:
            term.trace(DIRAC)
        else:
            for ends in [ends for ends in (DIRAC, COLOUR) if term.has(ends)] or [DIRAC]:
                term.trace(ends)
        return self.scripted(term, scripts) if scripts else term

    def repeated(self, node: Node, row: Row) -> Term:
        """`\\prod_{i=1}^{2}`, over the measure that follows it."""
        scripts = {script.kind: script.args for script in node.scripts}
        below = scripts.get("sub", ())
        numbers = [item.text for item in [*below, *scripts.get("sup", ())] if item.text.isdigit()]
        if not below or any(len(number) > 1 for number in numbers):
            raise Unreadable("the range of the product is not clear", node.pos)
        first, last = (int(numbers[0]), int(numbers[-1])) if len(numbers) > 1 else (1, self.loops)
        start = row.at
        while (item := row.next()).kind == "command" or item.text == "d" or base_of(item) == "d":
            continue
        if (after := row.peek()) and after.text == "/":
            row.at += 2
        result, (renamed, bound) = Term(), self.scope
        for number in range(first, last + 1):
            scope = Scope({**renamed, below[0].text: str(number)}, bound)
            result.multiply(self.scoped(row.items[start : row.at], scope))
        return result


def _is_call(node: Node) -> bool:
    return len(node.args) == 2 and node.args[0].kind == "letter" and node.args[1].text == "()"


def _is_followed_by_matrix(bracket: Node, row: Row) -> bool:
    """`Tr (a + m)(b + m)`: the first round bracket does not hold the whole trace."""
    after = row.peek(1)
    is_sum = any(item.text in _SIGNS for item in bracket.args[1:])
    return bracket.text == "()" and is_sum and after is not None and after.text in ("()", "gamma")
