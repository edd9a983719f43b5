"""Expressions as plain data.

An expression is an `int` or a `Fraction`, a `str` (a symbol), or a tuple `(head, *arguments)`. The heads are
"add", "mul", "pow", the constants ("pi",) ("e",) ("i",) ("inf",), and functions such as "exp" and "sin".
A head that nothing knows is an arbitrary function. A decimal is ("rounded", value, lowest, highest).
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

from onshell.budget import Budget
from onshell.errors import OverLimit

Expr: TypeAlias = Any

PI, EULER, IMAGINARY, INFINITY = ("pi",), ("e",), ("i",), ("inf",)
HALF = Fraction(1, 2)
CIRCULAR = ("sin", "cos", "tan", "cot", "sec", "csc")
HYPERBOLIC = ("sinh", "cosh", "tanh", "coth", "sech", "csch")
SIGN = "±"
"""The symbol that stands for 1 in the upper reading of a plus-minus and for -1 in the lower."""

_MAX_HEIGHT = 250


def add(terms: Sequence[Expr]) -> Expr:
    return terms[0] if len(terms) == 1 else ("add", *terms) if terms else 0


def mul(factors: Sequence[Expr]) -> Expr:
    return factors[0] if len(factors) == 1 else ("mul", *factors) if factors else 1


def negative(expr: Expr) -> Expr:
    return -expr if type(expr) is int else ("mul", -1, expr)


def minus(left: Expr, right: Expr) -> Expr:
    return left if right == 0 else ("add", left, negative(right))


def over(top: Expr, bottom: Expr) -> Expr:
    if type(top) is int and type(bottom) is int and bottom:
        return Fraction(top, bottom) if top % bottom else top // bottom
    return ("mul", top, ("pow", bottom, -1))


def head(expr: Expr) -> str:
    return expr[0] if type(expr) is tuple else ""


def is_number(expr: Expr) -> bool:
    return type(expr) is int or type(expr) is Fraction


def branches(expr: Expr) -> list[Expr]:
    """Every tuple in the expression, parents first."""
    found = [expr] if type(expr) is tuple else []
    for branch in found:
        for part in branch:
            if type(part) is tuple:
                found.append(part)
    return found


def symbols(*exprs: Expr) -> set[str]:
    """The free symbols. Bound variables are named #1, #2 and so on."""
    expr = exprs[0] if len(exprs) == 1 else ("", *exprs)
    if type(expr) is str:
        return {expr}
    return {part for branch in branches(expr) for part in branch[1:] if type(part) is str and part[0] != "#"}


def has(expr: Expr, *heads: str) -> bool:
    return any(branch[0] in heads for branch in branches(expr))


def operands(expr: Expr, operation: str) -> Iterator[Expr]:
    """The terms of nested sums, or the factors of nested products."""
    if head(expr) == operation:
        for part in expr[1:]:
            yield from operands(part, operation)
    else:
        yield expr


def substitute(expr: Expr, values: Mapping[str, Expr]) -> Expr:
    if type(expr) is tuple:
        return (expr[0], *[substitute(part, values) for part in expr[1:]])
    return values.get(expr, expr) if type(expr) is str else expr


def elsewhere(expr: Expr, names: Iterable[str]) -> Expr:
    """The expression at a point where these symbols have other values."""
    return substitute(expr, {name: name + " elsewhere" for name in names})


def rewrite(expr: Expr, rule: Callable[[Expr], Expr]) -> Expr:
    """Apply `rule` to every tuple, from the leaves up."""
    if type(expr) is not tuple:
        return expr
    return rule((expr[0], *[rewrite(part, rule) for part in expr[1:]]))


def exact(expr: Expr) -> Expr:
    """The expression with each decimal taken at its face value."""
    return rewrite(expr, lambda part: part[1] if part[0] == "rounded" else part)


def bounded(expr: Expr, budget: Budget) -> Expr:
    """Pay for an expression whose parts may be shared, so that it is safe to walk."""
    level = [expr]
    for _ in range(_MAX_HEIGHT):
        level = [part for branch in level if type(branch) is tuple for part in branch[1:]]
        if not level:
            return expr
        budget.spend(2 * len(level))
    raise OverLimit("it is nested too deep")


def unordered(expr: Expr) -> object:
    """A key that is the same for expressions that differ only in the order of terms and factors."""
    if type(expr) is not tuple:
        return expr
    if expr[0] != "add" and expr[0] != "mul":
        return tuple(map(unordered, expr))
    counts: dict[object, int] = {}
    for part in operands(expr, expr[0]):
        key = unordered(part)
        counts[key] = counts.get(key, 0) + 1
    return expr[0], frozenset(counts.items())


def is_positive(expr: Expr) -> bool:
    """Whether the form alone shows that the expression is positive."""
    if type(expr) is not tuple:
        return type(expr) is str or bool(expr > 0)
    if expr[0] in ("add", "mul", "rounded", "abs", "atan", "sinh", "tanh", "asinh", "factorial"):
        return all(map(is_positive, expr[1:]))
    return is_positive(expr[1]) if expr[0] == "pow" else expr[0] in ("pi", "e", "exp", "cosh")
