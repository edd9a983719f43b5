"""The functions that are known by name."""

from collections.abc import Callable
from math import comb

from onshell.eed.expr import CIRCULAR, HYPERBOLIC, IMAGINARY, Expr, add, minus, over

_RECIPROCAL = {
    "acot": "atan",
    "asec": "acos",
    "acsc": "asin",
    "acoth": "atanh",
    "asech": "acosh",
    "acsch": "asinh",
}

FUNCTIONS: dict[str, str] = {
    **{name: name for name in (*CIRCULAR, *HYPERBOLIC, "exp", "log", "abs", "erf", "erfc", "max", "min")},
    **{prefix + name: "a" + name for name in (*CIRCULAR, *HYPERBOLIC) for prefix in ("a", "arc", "Arc")},
    **{prefix + name: "a" + name for name in HYPERBOLIC for prefix in ("ar", "arg", "Ar")},
    "ln": "log",
    "Ln": "log",
    "lg": "lg",
    "sgn": "sign",
    "sign": "sign",
    "sinc": "sinc",
    "Exp": "exp",
    "tg": "tan",
    "ctg": "cot",
    "arctg": "atan",
    "cosec": "csc",
    "cosech": "csch",
    "Re": "re",
    "Im": "im",
    **{name: name for name in ("floor", "ceil", "det", "arg")},
}

_IN_OTHER_TERMS: dict[str, Callable[[Expr], Expr]] = {
    "lg": lambda x: logarithm(x, 10),
    "sinc": lambda x: over(("sin", x), x),
    "erfc": lambda x: minus(1, ("erf", x)),
    "im": lambda x: ("re", over(x, IMAGINARY)),
}


def logarithm(value: Expr, base: Expr) -> Expr:
    return ("log", value) if base == "e" else over(("log", value), ("log", base))


def legendre(degree: int, x: Expr) -> Expr:
    terms = [
        ("mul", (-1) ** k * comb(degree, k) * comb(2 * (degree - k), degree), ("pow", x, degree - 2 * k))
        for k in range(degree // 2 + 1)
    ]
    return over(add(terms), 2**degree)


def inverse(function: str) -> str | None:
    return "a" + function if function in CIRCULAR or function in HYPERBOLIC else None


def call(function: str, arguments: list[Expr]) -> Expr:
    if len(arguments) > 1:
        return (function if function in ("max", "min") else function + "()", *arguments)
    if function in _RECIPROCAL:
        return (_RECIPROCAL[function], over(1, arguments[0]))
    if function in _IN_OTHER_TERMS:
        return _IN_OTHER_TERMS[function](arguments[0])
    return (function, arguments[0])
