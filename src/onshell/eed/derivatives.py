"""Differentiation."""

import re
from collections.abc import Callable

from onshell.budget import Budget
from onshell.eed.expr import HALF, Expr, add, bounded, minus, mul, negative, over, symbols

_DERIVED = re.compile(r"(?:vec )?(?:d+ot|nabla\S*|div|curl) |[d∂]\(")


def is_derivative(name: str) -> bool:
    return bool(_DERIVED.match(name))


def _square(x: Expr) -> Expr:
    return ("pow", x, 2)


_SLOPES: dict[str, Callable[[Expr], Expr]] = {
    "exp": lambda x: ("exp", x),
    "log": lambda x: over(1, x),
    "abs": lambda x: ("sign", x),
    "sin": lambda x: ("cos", x),
    "cos": lambda x: negative(("sin", x)),
    "tan": lambda x: _square(("sec", x)),
    "cot": lambda x: negative(_square(("csc", x))),
    "sec": lambda x: ("mul", ("sec", x), ("tan", x)),
    "csc": lambda x: ("mul", -1, ("csc", x), ("cot", x)),
    "sinh": lambda x: ("cosh", x),
    "cosh": lambda x: ("sinh", x),
    "tanh": lambda x: _square(("sech", x)),
    "coth": lambda x: negative(_square(("csch", x))),
    "asin": lambda x: ("pow", minus(1, _square(x)), -HALF),
    "acos": lambda x: negative(("pow", minus(1, _square(x)), -HALF)),
    "atan": lambda x: over(1, ("add", 1, _square(x))),
    "asinh": lambda x: ("pow", ("add", 1, _square(x)), -HALF),
    "acosh": lambda x: ("pow", minus(_square(x), 1), -HALF),
    "atanh": lambda x: over(1, minus(1, _square(x))),
}


def differentiated(expr: Expr, variables: list[str], mark: str, budget: Budget) -> Expr:
    """The derivative, worked out if `expr` shows how it depends on a variable, and otherwise left as a name.

    `mark` is "d" or "∂". `dx/dt` is the same symbol as `\\dot{x}`.
    """
    for variable in variables:
        if variable in symbols(expr) or not symbols(expr):
            expr = bounded(_slope(expr, variable, budget), budget)
        elif type(expr) is not str:
            expr = (f"{mark}/{mark}{variable}()", expr)
        elif mark == "d" and variable == "t":
            arrow, name = ("vec ", expr[4:]) if expr.startswith("vec ") else ("", expr)
            expr = arrow + ("d" + name if name.startswith(("dot ", "ddot ")) else "dot " + name)
        else:
            expr = f"{mark}({expr})/{mark}{variable}"
    return expr


def _slope(expr: Expr, variable: str, budget: Budget) -> Expr:
    if type(expr) is not tuple:
        return int(expr == variable)
    function, *parts = expr
    slopes = [(n, slope) for n, part in enumerate(parts) if (slope := _slope(part, variable, budget)) != 0]
    budget.spend(4 + len(parts) * len(slopes))
    if function == "add":
        return add([slope for _, slope in slopes])
    return add([mul([_by_argument(function, parts, n), slope]) for n, slope in slopes])


def _by_argument(function: str, parts: list[Expr], n: int) -> Expr:
    if function == "mul":
        return mul(parts[:n] + parts[n + 1 :])
    if function == "pow":
        base, exponent = parts
        if n:
            return ("mul", ("pow", base, exponent), ("log", base))
        return ("mul", exponent, ("pow", base, exponent - 1 if type(exponent) is int else minus(exponent, 1)))
    if function in _SLOPES:
        return _SLOPES[function](parts[0])
    return (function.removesuffix("()") + ("'()" if len(parts) == 1 else f"'{n}()"), *parts)
