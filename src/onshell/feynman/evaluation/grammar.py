"""The grammar of a formula: sums, products, quotients, brackets and scripts."""

import cmath
import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from onshell.budget import Budget
from onshell.errors import OverLimit, Unreadable
from onshell.feynman.evaluation import terms
from onshell.feynman.evaluation.notation import with_indices
from onshell.feynman.evaluation.permutations import Formals, is_permutation, permutations
from onshell.feynman.evaluation.symbols import (
    Symbol,
    arguments,
    is_greek,
    is_latin,
    plain_key,
    size,
    with_scripts,
    written,
)
from onshell.feynman.evaluation.tensors import Linear, Tensor
from onshell.feynman.evaluation.terms import Term, Wrong
from onshell.latex import Node

MAX_DEPTH = 48
MAX_DIGITS = 7
SIGNS = {"+": 1, "-": -1}
_JOINERS = frozenset(("times", "cdot", "*", ".", "quad", "newline"))
_GROUPS = frozenset(("bracket", "frac", "number", "sqrt"))


class Scope(NamedTuple):
    """What the marks and parameters of a definition stand for while its body is read."""

    renamed: Mapping[str, str]
    labels: Mapping[str, str]
    """Those of `renamed` that are no indices: the index mu may be renamed, but not the mu of `m_mu`."""
    bound: "Mapping[str, tuple[Sequence[Node], Scope]]"
    loops: dict[str, int]
    """Loop momenta of its own, with names that other loops have outside."""
    formals: Formals = ((), ())


TOP = Scope({}, {}, {}, {})


class Row:
    """Items, and how far they have been read."""

    __slots__ = ("at", "items")

    def __init__(self, items: Sequence[Node]) -> None:
        self.items = items
        self.at = 0

    def peek(self, ahead: int = 0) -> Node | None:
        return self.items[self.at + ahead] if self.at + ahead < len(self.items) else None

    def call(self, brackets: str = "()") -> Node | None:
        """The next item, if it stands in these brackets."""
        node = self.peek()
        return node if node and node.text == brackets and node.kind == "bracket" else None

    def next(self) -> Node:
        if self.at >= len(self.items):
            raise Unreadable("the formula breaks off", self.items[-1].pos if self.items else None)
        self.at += 1
        return self.items[self.at - 1]


class Grammar(ABC):
    """Reads rows as terms, and leaves the meaning of symbols and commands to a subclass."""

    def __init__(self, text: str, loops: int, budget: Budget) -> None:
        self.text = text
        self.loops = loops
        self.budget = budget
        self.denominators: list[Tensor] = []
        self.scope = self.outermost = TOP
        self.depth = 0
        self.known: dict[str | None, complex | Linear] = {}
        """By `plain_key`, the constants and momenta met so far that mean the same wherever they stand."""

    @abstractmethod
    def atom(self, node: Node, row: Row, is_slashed: bool) -> Term:
        """Any item but a group. It takes its arguments from the row."""

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise OverLimit(f"it is nested more than {MAX_DEPTH} deep")

    def sum(self, items: Sequence[Node]) -> Term:
        self.budget.spend(len(items) + 1)
        if len(items) > 2 and self.scope is TOP and (momentum := self.known_sum(items)):
            return terms.linear_term(momentum)
        self.descend()
        row = Row(items)
        result = self.product(row)
        if row.at < len(items):
            parts = [result]
            while row.at < len(items):
                if is_permutation(row.peek(1)):
                    parts += self.permuted(parts, row)
                else:
                    parts.append(self.product(row))
            result = terms.total(parts)
            if len(result.factors) == 1 and result not in parts:
                result.factors[0][0].source = items
        self.depth -= 1
        return result

    def permuted(self, parts: list[Term], row: Row) -> list[Term]:
        """The terms that a permutation stands for, if just one comes before it."""
        items, scope, images = row.items[: row.at], self.scope, []
        sign, node = SIGNS[row.next().text], row.next()
        is_factor = (after := row.peek()) and after.text not in SIGNS
        if len(parts) > 1 or is_factor or (sign < 0 and items[0].text == "-"):
            raise Unreadable("it is not clear what is permuted", node.pos)
        for permutation in permutations(node, scope.formals):
            bound = {old: scope.bound[new] for old, new in permutation.items() if new in scope.formals[1]}
            renamed = {
                old: scope.renamed.get(new, new) for old, new in permutation.items() if old not in bound
            }
            if not parts[0].free.keys() >= set(renamed.values()):
                raise Unreadable("an index that is permuted is not open in the term before", node.pos)
            image = Scope(
                {**scope.renamed, **renamed}, scope.labels, {**scope.bound, **bound}, {**scope.loops}
            )
            images.append(self.scoped(items, image).multiply(Term(sign)))
        return images

    def known_sum(self, items: Sequence[Node]) -> Linear | None:
        """A short cut through the commonest sums: known momenta, or slashed ones and a mass."""
        weights: dict[int, complex] = {}
        mass: complex = 0
        forms, factor, previous = set(), 1, "op"
        for node in items:
            kind = node.kind
            if kind == "op" and previous != "number" and node.text in SIGNS and not node.scripts:
                factor = SIGNS[node.text] * (factor if previous == "op" else 1)
            elif kind == "number" and previous == "op" and len(node.text) == 1 and not node.scripts:
                factor *= int(node.text)
            elif previous not in ("op", "number") or (value := self.known.get(plain_key(node))) is None:
                return None
            elif isinstance(value, Linear):
                forms.add(value.slashed)
                for index, weight in value.weights.items():
                    weights[index] = weights.get(index, 0) + factor * weight
            else:
                mass += factor * value
            previous = kind
        if previous in ("op", "number") or len(forms) != 1 or (mass and True not in forms):
            return None
        momentum = Linear(weights, forms.pop(), mass)
        momentum.source = items
        return momentum

    def scoped(self, items: Sequence[Node], scope: Scope) -> Term:
        """For items that may be read again and again, so all that they hold is counted each time."""
        self.budget.spend(size(items))
        outer, self.scope = self.scope, scope
        result = self.sum(items)
        self.scope = outer
        return result

    def product(self, row: Row) -> Term:
        """A sign after an operator belongs to the next factor; any other ends the product."""
        items, known = row.items, self.known if self.scope is TOP else {}
        result: Term | None = None
        coefficient: complex = 1
        summed: set[str] = set()
        expecting = True
        while row.at < len(items):
            node = items[row.at]
            row.at += 1
            kind = node.kind
            if kind == "op":
                if node.scripts:
                    raise Unreadable(f"{node.text!r} cannot have scripts", node.pos)
                if node.text in SIGNS and not expecting:
                    row.at -= 1
                    break
                if node.text != "/" or expecting:
                    coefficient *= SIGNS.get(node.text) or self.joiner(node)
                    expecting = expecting or node.text not in ("quad", "newline")
                    continue
                factor = self.divisor(row)
            else:
                expecting = False
                if kind in _GROUPS:
                    factor = self.group(node, row)
                elif (value := known.get(plain_key(node))) is None:
                    factor = self.atom(node, row, False)
                elif isinstance(value, Linear):
                    factor = terms.linear_term(value)
                else:
                    coefficient *= value
                    continue
            if result is None:
                result = factor
                continue
            if factor.free and (result.free or summed):
                _note_summed(result, factor, summed)
            result.multiply(factor)
        if expecting:
            row.next()
        if result is None:
            return Term(coefficient)
        result.coefficient *= coefficient
        return result

    @staticmethod
    def joiner(node: Node) -> int:
        if node.text not in _JOINERS:
            raise Unreadable(f"unexpected {node.text!r}", node.pos)
        return 1

    def factor(self, node: Node, row: Row, is_slashed: bool = False) -> Term:
        return self.group(node, row) if node.kind in _GROUPS else self.atom(node, row, is_slashed)

    def divisor(self, row: Row) -> Term:
        """One factor, or constants with no space between them: `g/2c_W`, but `1/3 e` and `2/3e`."""
        numerator = row.items[row.at - 2]
        is_fraction = numerator.kind == "number" and numerator.text != "1"
        term = self.factor(first := row.next(), row)
        while term.is_number and (node := row.peek()) and node.kind in ("letter", "sqrt", "command"):
            if self.text[node.pos - 1] in " \n\t,;:~" or node.text in ("i", "int", "prod"):
                break
            if is_fraction and first.kind == "number" and node.text not in ("pi", ""):
                break
            at = row.at
            following = self.factor(row.next(), row)
            if not following.is_number:
                row.at = at
                break
            term.multiply(following)
        return self.raised(term, -1)

    def group(self, node: Node, row: Row) -> Term:
        kind = node.kind
        if kind == "frac":
            term = self.sum(node.args[0].args).multiply(self.raised(self.sum(node.args[1].args), -1))
        elif kind == "number":
            return self.number(node, row)
        elif node.scripts and len(node.args) == 1 and _only_adds_indices(node):
            return self.atom(with_scripts(node.args[0], node.scripts), Row(()), False)
        elif kind in ("row", "font") or node.text == "()":
            term = self.sum(node.args)
        elif node.text in ("[]", "{}"):
            term = self.commutator(node)
        elif node.text == "||":
            term = Term(abs(self.constant(node.args, node)))
        elif kind == "sqrt" and len(node.args) == 1:
            term = Term(cmath.sqrt(self.constant(node.args[0].args, node)))
        else:
            raise Unreadable(f"{written([node])} has no meaning in an amplitude", node.pos)
        return self.scripted(term, Symbol("", node, self.scope.renamed)) if node.scripts else term

    def number(self, node: Node, row: Row) -> Term:
        """A long one could pass for the value of a mass or a coupling, or hide below the tolerance."""
        if "e" in node.text.lower():
            raise Unreadable(f"{node.text[:20]} may be a number or a sum", node.pos)
        term = Term(float(node.text))
        if (after := row.peek()) and after.text == "!":
            row.at += 1
            term.coefficient = math.gamma(term.coefficient.real + 1)
        if node.scripts:
            term = self.scripted(term, Symbol("", node, self.scope.renamed))
        magnitude = math.log10(abs(term.coefficient) or 1)
        if len(node.text) > MAX_DIGITS + ("." in node.text) or abs(magnitude) >= MAX_DIGITS:
            raise OverLimit(f"a number has more than the limit of {MAX_DIGITS} digits")
        return term

    def commutator(self, node: Node) -> Term:
        """Or, with no comma, a plain bracket."""
        parts = arguments(node)
        if len(parts) != 2:
            return self.sum(node.args)
        self.budget.spend(size(node.args))
        first, second = parts
        backward = self.sum(second).multiply(self.sum(first)).multiply(Term(-1 if node.text == "[]" else 1))
        return terms.total([self.sum(first).multiply(self.sum(second)), backward])

    def constant(self, items: Sequence[Node], place: Node) -> complex:
        if len(items) == 1 and items[0].text == "2" and not items[0].scripts:
            return 2
        term = self.sum(items)
        if not term.is_number:
            raise Unreadable("only a constant can stand here", place.pos)
        if not cmath.isfinite(term.coefficient):
            raise Wrong("its value is not finite")
        return term.coefficient

    def raised(self, term: Term, exponent: complex) -> Term:
        result = terms.power(term, exponent, self.denominators)
        self.budget.spend(len(result.factors))
        return result

    def scripted(self, term: Term, symbol: Symbol) -> Term:
        """Indices first, then powers. On a number, a raised letter is a power: `(2 pi)^D`."""
        node = symbol.node
        marks = with_indices(term, symbol.marks, node) if symbol.marks else []
        if marks and term.is_number and term.coefficient and marks == symbol.upper:
            symbol.powers = [script.args for script in node.scripts if script.kind == "sup"]
        elif marks and (
            symbol.base or any(is_greek(mark) or is_latin(mark) or mark == "T" for mark in marks)
        ):
            raise Unreadable(f"the scripts of {written([node])} do not fit it", node.pos)
        if symbol.starred and not symbol.base and not _is_polarisation(node.args):
            raise Unreadable("only a polarisation can be conjugated", node.pos)
        if len(symbol.powers) > 2:
            raise Unreadable("too many powers on one item", node.pos)
        for items in symbol.powers:
            term = self.raised(term, self.constant(items, node))
            if len(term.factors) == 1 and not term.free:
                term.factors[0][0].source = [node]
        return term


def _note_summed(product: Term, factor: Term, summed: set[str]) -> None:
    for index in factor.free:
        if index in summed:
            raise Wrong(f"index {terms.shown(index)} stands more than twice in one product")
        if index in product.free and index[0].isalpha():
            summed.add(index)


def _only_adds_indices(bracket: Node) -> bool:
    """As in `(V_3)^{\\mu\\nu}`."""
    has_letters = all(script.args and script.args[0].kind == "letter" for script in bracket.scripts)
    (inner,) = bracket.args
    return bracket.text in ("()", "[]") and inner.kind == "letter" and inner.text != "mu" and has_letters


def _is_polarisation(items: Sequence[Node]) -> bool:
    return 0 < len(items) <= 2 and items[0].text.endswith("epsilon")
