"""Sums, products and powers."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from onshell.eed.expr import (
    PI,
    SIGN,
    Expr,
    add,
    bounded,
    head,
    is_number,
    minus,
    mul,
    negative,
    operands,
    over,
    substitute,
    symbols,
)
from onshell.eed.read.context import Context, Items
from onshell.eed.read.extents import SIGNS, ends_denominator, is_sum, split
from onshell.eed.read.names import lone_symbol
from onshell.eed.vectors import is_vector
from onshell.errors import OverLimit, Unreadable
from onshell.latex import MAX_DEPTH, Node, spelling

DEGREE = ("mul", Fraction(1, 180), PI)
_TIMES = frozenset(("cdot", "times", "*", "."))
_POSTFIX = frozenset(("!", "%", "|"))


class Arithmetic:
    """Precedence. What a single factor means is left to `primary`."""

    def __init__(self, context: Context) -> None:
        self.context = context

    def primary(self, items: Items, at: int) -> tuple[Expr, int]:
        raise NotImplementedError

    def expression(self, items: Items, pos: int) -> Expr:
        if not items:
            raise Unreadable("nothing to read", pos)
        terms: list[Expr] = []
        at, end = 0, len(items)
        while at < end:
            if end - at < 4 and terms and self.is_remainder(items[at:], len(terms)):
                break
            term, at = self.signed(items, at, self.term) if items[at].kind == "op" else self.term(items, at)
            terms.append(term)
        return add(terms)

    def is_remainder(self, rest: Items, terms: int) -> bool:
        """Whether a series closes with `+ O(x^3)`, or after two terms or more with dots."""
        if rest[-1].text == "dots":
            return len(rest) == 2 and terms > 1
        is_call = len(rest) == 3 and rest[2].text == "()" and not is_sum(rest[2].args)
        return is_call and spelling(rest[:2]) == "+O"

    def signed(
        self, items: Items, at: int, read: Callable[[Items, int], tuple[Expr, int]]
    ) -> tuple[Expr, int]:
        flipped = either = False
        while at < len(items) and items[at].kind == "op" and items[at].text in SIGNS:
            flipped ^= items[at].text in ("-", "mp")
            either ^= items[at].text in ("pm", "mp")
            at += 1
        if at == len(items):
            raise Unreadable(f"nothing follows {_shown(items[-1])}", items[-1].pos)
        value, at = read(items, at)
        if either:
            self.context.marks.add("sign")
            value = ("mul", SIGN, value)
        return negative(value) if flipped else value, at

    def term(self, items: Items, at: int) -> tuple[Expr, int]:
        factors, at = self.juxtaposed(items, at)
        while at < len(items) and (operator := items[at].text) not in SIGNS:
            if operator in _TIMES:
                right, at = self.signed(items, at + 1, self.product)
                factors = self.multiplied(factors, operator, right)
            elif operator in ("/", "div"):
                at = self.divide(factors, items, at)
            else:
                raise Unreadable(f"unexpected {_shown(items[at])}", items[at].pos)
        return mul(factors), at

    def product(self, items: Items, at: int) -> tuple[Expr, int]:
        factors, at = self.juxtaposed(items, at)
        return mul(factors), at

    def multiplied(self, factors: list[Expr], operator: str, right: Expr) -> list[Expr]:
        if "vector" in self.context.marks and is_vector(right) and is_vector(left := mul(factors)):
            self.context.budget.spend(500)
            return [("cross" if operator == "times" else "dot", left, right)]
        if operator == "times" and type(right) is str and type(factors[-1]) is str:
            self.context.crossed.add((factors[-1], right))
        factors.append(right)
        return factors

    def divide(self, factors: list[Expr], items: Items, slash: int) -> int:
        """Add to `factors` the divisor after the slash and what follows that by juxtaposition."""
        bottom, at = self.signed(items, slash + 1, self.factor)
        divisors = [bottom]
        is_coefficient = type(bottom) is int and len(factors) == 1 and type(factors[0]) is int
        is_coefficient = is_coefficient and not self.context.gap(items[slash])
        while at < len(items) and items[at].kind != "op" and items[slash].text == "/":
            if ends_denominator(self.context, items[at]) or (is_coefficient and self.context.gap(items[at])):
                break
            is_coefficient = False
            bottom, at = self.factor(items, at)
            divisors.append(bottom)
        self.context.budget.spend(len(factors) // 8)
        factors[:] = self.quotient(factors, divisors)
        if at < len(items) and items[at].kind != "op":
            rest, at = self.juxtaposed(items, at)
            factors += rest
        return at

    def quotient(self, factors: list[Expr], divisors: list[Expr]) -> list[Expr]:
        if len(factors) == 1 == len(divisors) and type(factors[0]) is int:
            return [over(factors[0], divisors[0])]
        return [*factors, ("pow", mul(divisors), -1)]

    def juxtaposed(self, items: Items, at: int) -> tuple[list[Expr], int]:
        factors, end = [], len(items)
        while True:
            value, at = self.primary(items, at)
            if at < end and items[at].kind == "op":
                if items[at].text in _POSTFIX:
                    value, at = self.postfixed(value, items, at)
                if at == end or items[at].kind == "op":
                    factors.append(value)
                    return factors, at
            factors.append(value)
            if at == end:
                return factors, at

    def factor(self, items: Items, at: int) -> tuple[Expr, int]:
        value, at = self.primary(items, at)
        return self.postfixed(value, items, at)

    def postfixed(self, value: Expr, items: Items, at: int) -> tuple[Expr, int]:
        first = at
        while at < len(items) and items[at].kind == "op" and items[at].text in _POSTFIX:
            mark = items[at]
            if at - first > MAX_DEPTH // 16:
                raise OverLimit("it has too many factorial or per cent signs in a row")
            if mark.text == "|":
                if not mark.scripts:
                    raise Unreadable("unmatched |", mark.pos)
                value = self.evaluated(value, mark.scripts)
            elif mark.text == "%":
                value = ("mul", value, Fraction(1, 100))
            elif at > first and items[at - 1].text == "!" and head(value) == "factorial":
                value = self.raised(("double_factorial", value[1]), mark.scripts)
            else:
                self.context.marks.add("factorial")
                value = self.raised(("factorial", value), mark.scripts)
            at += 1
        return value, at

    def evaluated(self, value: Expr, scripts: Sequence[Node]) -> Expr:
        """`f|_{x=a}` and `[f]_a^b`. Where the variable does not show, the result is a quantity of its own."""
        limits = {script.kind: split(script.args, "=") for script in scripts}
        low, high = limits.get("sub", [[]]), limits.get("sup")
        if (
            type(value) is str
            and not high
            and value.endswith(("/∂" + spelling(low[0]), "/d" + spelling(low[0])))
        ):
            return value if len(low) == 1 else ("at" + spelling(scripts), value)
        variable = lone_symbol(low[0]) if len(low) == 2 else None
        free = symbols(value)
        if not low[0] or not (high or variable in free) or any(" " in name or "(" in name for name in free):
            return ("at" + spelling(scripts), value)
        ends = [self.expression(limit[-1], scripts[0].pos) for limit in (low, high) if limit]
        known = self.context.reference.symbols if self.context.reference else set()
        left = {variable} if variable else free - symbols(*ends) - known or free - symbols(*ends)
        if len(left) != 1:
            return ("at" + spelling(scripts), value)
        values = [bounded(substitute(value, dict.fromkeys(left, end)), self.context.budget) for end in ends]
        return minus(values[1], values[0]) if high else values[0]

    def raised(self, base: Expr, scripts: Sequence[Node]) -> Expr:
        """Apply scripts to something that is not, or no longer, a name."""
        powered = False
        for script in scripts:
            items = script.args
            if script.kind != "sup" or (len(items) == 1 and items[0].text in ("*", "dagger")):
                base = (spelling([script]), base)
            elif powered:
                raise Unreadable("double superscript", script.pos)
            elif len(items) == 1 and items[0].text in ("circ", "degree"):
                base = ("mul", base, DEGREE)
            else:
                base, powered = self.power(base, self.expression(items, script.pos)), True
        return base

    def power(self, base: Expr, exponent: Expr) -> Expr:
        if type(exponent) is int:
            return ("pow", base, exponent)
        if base == "e" and not is_number(exponent):
            return ("exp", exponent)
        if (
            head(exponent) == "mul"
            and exponent[1] == -1
            and head(exponent[-1]) == "rounded"
            and len(exponent) == 3
        ):
            return ("pow", self.power(base, exponent[2]), -1)
        if head(exponent) == "rounded" and (4 * exponent[1]).denominator == 1:
            exponent = exponent[1]  # nobody rounds a power to 0.5
        if type(base) is int and base < 0:
            self.context.make_whole(exponent)
        if head(exponent) == "mul" and all(map(is_number, factors := list(operands(exponent, "mul")))):
            exponent = factors[0] * factors[1] if len(factors) == 2 else exponent
        return ("pow", base, exponent)


def _shown(node: Node) -> str:
    return "line end" if node.text == "newline" else "\\" * node.text.isalpha() + node.text
