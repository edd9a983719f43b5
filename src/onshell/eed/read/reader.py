"""What one factor means: a symbol, a number, a call, a bracket, a fraction, a root or a table."""

import re
from functools import partial

from onshell.eed.derivatives import is_derivative
from onshell.eed.expr import HALF, INFINITY, PI, Expr, bounded, head, is_number, minus, mul, over
from onshell.eed.matrices import diagonal
from onshell.eed.read import calculus
from onshell.eed.read.arithmetic import DEGREE, Arithmetic
from onshell.eed.read.context import Items
from onshell.eed.read.extents import argument_end, is_op, is_sum, split
from onshell.eed.read.functions import FUNCTIONS, call, inverse, legendre, logarithm
from onshell.eed.read.names import decorated, function_name, lone_symbol, scripted, symbol
from onshell.eed.read.numerals import numeral
from onshell.eed.read.prose import maths_in, words_of
from onshell.eed.read.tables import read_table
from onshell.eed.spellings import stem, usual_spelling
from onshell.errors import Unreadable
from onshell.latex import Node, spelling

_SPECIAL = frozenset(("pi", "Delta", "delta"))
_FUNCTION_LETTERS = frozenset(("f", "psi", "Psi"))
_SPECIAL_FUNCTIONS = {"Gamma": "gamma", "zeta": "zeta"}
_LEGENDRE = {f"P_{degree}": degree for degree in range(1, 10)}
_ENCLOSED = {"||": "abs", "⌊⌋": "floor", "⌈⌉": "ceil", "<>": "mean"}
_GROUPING = ("()", "[]", "{}")
_NAME_ENDS = frozenset("0123456789u")
_WORD = re.compile(r"[A-Za-z]{3,}\.?")


class Reader(Arithmetic):
    def primary(self, items: Items, at: int) -> tuple[Expr, int]:
        node = items[at]
        kind = node.kind
        if kind == "letter":
            if (
                at + 1 < len(items)
                and (after := items[at + 1]).text in _NAME_ENDS
                and (name := self.run_together(node, after))
            ):
                return self.named(*scripted(name, after.scripts, []), items, at + 2)
            name, powers = scripted(node.text, node.scripts, []) if node.scripts else (node.text, [])
            return self.named(name, powers, items, at + 1)
        if kind == "number":
            return numeral(self, items, at)
        if kind == "frac":
            return self.context.deeper(self.fraction, items, at)
        if kind == "op":
            raise Unreadable(f"unexpected {node.text}", node.pos)
        if function := function_name(node):
            return self.context.deeper(partial(self.application, FUNCTIONS[function]), items, at)
        if kind == "command":
            return self.command(items, at)
        if kind != "row" and len(node.args) == 1 and node.args[0].text == "nabla":
            return self.command([*items[:at], _scripted(node.args[0], node), *items[at + 1 :]], at)
        if kind != "sqrt" and (found := symbol(node)):
            if found[0] in ("i", "j") and (kind == "text" or node.text == "rm"):
                self.context.marks.add("upright " + found[0])
            return self.named(*found, items, at + 1)
        if kind in ("font", "text"):
            return self.word(items, at)
        if at + 1 < len(items) and node.text in _GROUPING and not node.scripts:
            terms = calculus.with_operand(node, items[at + 1]) if symbol(items[at + 1]) else None
            if terms:
                return self.expression(terms, node.pos), at + 2
        value = self.enclosure(node)
        if node.text == "[]" and len(node.scripts) == 2:
            return self.evaluated(value, node.scripts), at + 1
        return self.raised(value, node.scripts) if node.scripts else value, at + 1

    def run_together(self, first: Node, second: Node) -> str | None:
        """A name in plain text: `v0`, and `m1` or `mu` if the reference has it."""
        context = self.context
        if first.scripts or second.kind == "text" or context.gap(second):
            return None
        known = context.reference.symbols if context.reference else set()
        if second.text != "u":
            name = f"{first.text}_{second.text}"
            return name if second.text == "0" or usual_spelling(name) in map(usual_spelling, known) else None
        name, stems = first.text + "u", set(map(stem, known))
        return name if name in stems and "u" not in stems and "\\" not in context.source else None

    def named(self, name: str, powers: list[Node], items: Items, at: int) -> tuple[Expr, int]:
        """A symbol, which may be the first half of a name or a function. `at` is just past it."""
        context = self.context
        value: Expr = name
        if name in _SPECIAL:
            if name == "pi":
                return self.raised(PI, powers), at
            if not powers and (longer := self.prefixed(name, items, at)):
                return longer
        elif len(name) > 4 and name.startswith(("vec ", "hat ")):
            context.marks.add("vector")
        if at < len(items) and items[at].text == "()":
            if self.is_unknown_of_equation(name, items[at]):
                at += 1
            elif self.is_call(name, powers, items[at]):
                value = self.raised(self.called(name, items[at]), items[at].scripts)
                return self.raised(value, powers), at + 1
        if powers:
            value = self.raised(name, powers)
            if value[0] == "exp":
                return value, at
        context.symbols.add(name)
        return value, at

    def prefixed(self, prefix: str, items: Items, at: int) -> tuple[Expr, int] | None:
        """`\\Delta x` is one symbol, unless the reference also has `\\Delta` by itself."""
        context = self.context
        if prefix in context.factors:
            return None
        node = items[at] if at < len(items) else None
        found = symbol(node) if node and not function_name(node) else None
        if node and prefix == "delta" and context.is_set_apart(node):
            found = None
        if node and found and found[0] != "pi" and not (found[0] == "e" and found[1]):
            context.doubted.add(prefix)
            return self.named(decorated(found[0], prefix), found[1], items, at + 1)
        if node and node.text == "()" and prefix == "Delta":
            context.doubted.add(prefix)
            name = lone_symbol(node.args)
            if name:
                return self.named(decorated(name, prefix), list(node.scripts), items, at + 1)
            return self.raised(self.called(prefix, node), node.scripts), at + 1
        if context.reference is None:
            context.factors.add(prefix)
        return None

    def is_unknown_of_equation(self, name: str, bracket: Node) -> bool:
        """`x(t)` is `x` where the reference has derivatives and leaves the argument out."""
        reference = self.context.reference
        if reference is None or name not in reference.symbols or bracket.scripts:
            return False
        argument = lone_symbol(bracket.args)
        is_left_out = argument in ("t", "x", "r", "vec r") and argument not in reference.symbols
        return is_left_out and any(map(is_derivative, reference.symbols))

    def is_call(self, name: str, powers: list[Node], bracket: Node) -> bool:
        """`x(t)` and `f(a, b)` are calls and `g(h+R)` is a product."""
        context, inside = self.context, bracket.args
        if name in context.functions:
            return True
        reference = context.reference
        if (
            _is_event(inside)
            or any(is_op(item, ",") for item in inside)
            or (len(inside) == 1 and inside[0].text == "0")
        ):
            is_call = True
        elif name in _LEGENDRE and inside and inside[0].text == "cos" and not is_sum(inside):
            is_call = reference is None or name not in reference.symbols
        elif _is_variable(bracket) and not powers and not context.is_set_apart(bracket):
            is_call = reference is None or name not in reference.symbols
            is_call = is_call or (
                name in _FUNCTION_LETTERS and reference is not None and name in reference.doubted
            )
        else:
            has_factorial = reference is not None and "factorial" in reference.marks
            is_call = name in _SPECIAL_FUNCTIONS and (has_factorial or all(map(_is_constant, inside)))
        (context.functions if is_call else context.doubted).add(name)
        return is_call

    def called(self, name: str, bracket: Node) -> Expr:
        if _is_event(bracket.args):
            return f"{name}({spelling(bracket.args)})"
        arguments = [self.expression(part, bracket.pos) for part in split(bracket.args, ",", ";")]
        if name in _SPECIAL_FUNCTIONS and len(arguments) == 1:
            return (_SPECIAL_FUNCTIONS[name], *arguments)
        if name in _LEGENDRE and head(arguments[0]) == "cos":
            return bounded(legendre(_LEGENDRE[name], arguments[0]), self.context.budget)
        return (name + "()", *arguments)

    def fraction(self, items: Items, at: int) -> tuple[Expr, int]:
        node = items[at]
        top, bottom = node.args
        if len(bottom.args) > 1 and (found := calculus.derivative(self, items, at)):
            return found
        value = over(self.expression(top.args, top.pos), self.expression(bottom.args, bottom.pos))
        return self.raised(value, node.scripts) if node.scripts else value, at + 1

    def quotient(self, factors: list[Expr], divisors: list[Expr]) -> list[Expr]:
        return calculus.slashed_derivative(self, factors, divisors) or super().quotient(factors, divisors)

    def application(self, function: str, items: Items, at: int) -> tuple[Expr, int]:
        node = items[at]
        if at + 1 == len(items):
            raise Unreadable(f"{function} has no argument", node.pos)
        first = items[at + 1]
        outer: Items = ()
        if first.kind == "row" and len(first.args) == 1 and not first.scripts:
            first = first.args[0]
        if first.text in _GROUPING or first.kind == "row":
            arguments = [self.expression(part, first.pos) for part in split(first.args, ",")]
            outer, end = first.scripts, at + 2
        elif function_name(first):
            inner, end = self.primary(items, at + 1)
            arguments = [inner]
        else:
            end = argument_end(self.context, items, at + 1, function)
            arguments = [self.expression(items[at + 1 : end], first.pos)]
        return self.raised(self.applied(function, node, arguments), outer), end

    def applied(self, function: str, node: Node, arguments: list[Expr]) -> Expr:
        """The function of `node`, whose own scripts give a base, an inverse or a power."""
        value = call(function, arguments)
        for script in sorted(node.scripts, key=lambda script: script.kind):
            self.context.budget.spend(1000 if len(node.scripts) > 2 else 0)
            if script.kind == "sub" and function == "log" and len(arguments) == 1:
                value = logarithm(arguments[0], self.expression(script.args, script.pos))
            elif spelling([script]) == "^-1" and (undone := inverse(function)):
                value = call(undone, arguments)
            else:
                value = self.raised(value, [script])
        return value

    def command(self, items: Items, at: int) -> tuple[Expr, int]:
        node = items[at]
        if node.text in ("infty", "degree"):
            return self.raised(INFINITY if node.text == "infty" else DEGREE, node.scripts), at + 1
        if node.text in calculus.OPERATORS:
            return self.context.deeper(partial(calculus.OPERATORS[node.text], self), items, at)
        raise Unreadable(f"unknown command \\{node.text}", node.pos)

    def word(self, items: Items, at: int) -> tuple[Expr, int]:
        """Several letters in another font: an unknown function, a named quantity, or just maths."""
        node = items[at]
        word = node.text.strip() if node.kind == "text" else spelling(node.args)
        if word == "diag" and at + 1 < len(items) and items[at + 1].text == "()":
            self.context.marks.add("matrix")
            entries = [self.expression(part, node.pos) for part in split(items[at + 1].args, ",")]
            return diagonal(entries, self.context.budget), at + 2
        is_operator = bool(word) and self.context.source.startswith("\\operatorname", node.pos)
        if is_operator or (node.kind == "text" and _WORD.fullmatch(word) and not self.is_product(word)):
            name, powers = scripted("const" if word.lower().startswith("const") else word, node.scripts, [])
            if is_operator:
                self.context.functions.add(name)
            return self.named(name, powers, items, at + 1)
        inside = list(_maths_in(node) if node.kind == "text" else node.args)
        if node.text == "bf":
            inside = [_emboldened(item) for item in inside]
        if node.scripts and inside and not is_sum(inside):
            inside[-1] = _scripted(inside[-1], node)
            return self.expression(inside, node.pos), at + 1
        return self.raised(self.expression(inside, node.pos), node.scripts), at + 1

    def is_product(self, word: str) -> bool:
        return self.context.reference is not None and set(word) <= self.context.reference.symbols

    def enclosure(self, node: Node) -> Expr:
        kind, pos = node.kind, node.pos
        if kind == "sqrt":
            radicand = self.expression(node.args[0].args, pos)
            degree = over(1, self.expression(node.args[1].args, pos)) if len(node.args) > 1 else HALF
            return ("pow", radicand, degree)
        if kind == "binom":
            n, k = (self.expression(row.args, pos) for row in node.args)
            self.context.budget.spend(2000)
            return over(("factorial", n), mul([("factorial", k), ("factorial", minus(n, k))]))
        if kind == "table":
            return read_table(self, node)
        if kind == "bracket" and ">" in node.text and (node.text != "<>" or len(split(node.args, "|")) > 1):
            return spelling([Node(kind, node.text, pos, node.args)])
        if node.text in (*_GROUPING, "<>") and any(item.text == "," for item in node.args):
            self.context.marks.add("matrix")
            entries = [self.expression(part, pos) for part in split(node.args, ",")]
            return ("matrix", len(entries) if node.scripts else 1, *entries)  # (a, b)^T is a column
        inside = self.expression(node.args, pos)
        if kind == "row" or node.text in (*_GROUPING, "underline") or (node.text == "vec" and inside == 0):
            return inside
        if kind == "accent":
            return ("mean" if node.text == "bar" else node.text + "()", inside)
        if node.text not in _ENCLOSED:
            raise Unreadable(f"{node.text[0]} is closed by {node.text[1]}", pos)
        return abs(inside) if is_number(inside) and node.text == "||" else (_ENCLOSED[node.text], inside)


def _is_event(inside: Items) -> bool:
    """Whether a bracket only labels a quantity, as in `P(x = 0)`, `P(1 \\to 2)` and `P(+)`."""
    signs = ("+", "-") if len(inside) == 1 else ()
    return any(is_op(item, "=", "to", *signs) for item in inside)


def _is_variable(bracket: Node) -> bool:
    """Whether a bracket holds what a function would take. `k(\\Delta x)` and `m(v_0)^2` do not."""
    name = lone_symbol(bracket.args)
    if name is None or name == "pi" or name.startswith(("Delta ", "dot ", "ddot ")):
        return False
    return not bracket.scripts or name in ("t", "x", "r", "vec r", "theta")


def _is_constant(node: Node) -> bool:
    return node.kind in ("number", "op") or (
        node.kind in ("frac", "row") and all(map(_is_constant, node.args))
    )


def _scripted(inner: Node, outer: Node) -> Node:
    """A copy of `inner` that also has the scripts of `outer`."""
    copy = Node(inner.kind, inner.text, inner.pos, inner.args)
    copy.scripts = inner.scripts + outer.scripts
    return copy


def _emboldened(item: Node) -> Node:
    return Node("font", "bf", item.pos, [item]) if item.kind == "letter" and item.text != "pi" else item


def _maths_in(text: Node) -> Items:
    if words_of(text):
        raise Unreadable("words in the middle of a formula", text.pos)
    return maths_in(text)
