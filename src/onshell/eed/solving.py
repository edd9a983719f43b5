"""Solving an equation for one symbol."""

from onshell.eed.expr import Expr, add, is_positive, mul, negative, over, substitute, symbols

_INVERSES = {
    "exp": "log",
    "log": "exp",
    "sinh": "asinh",
    "tanh": "atanh",
    "atan": "tan",
    "asin": "sin",
    "acos": "cos",
    "tan": "atan",
    "sin": "asin",
    "cos": "acos",
}


def solved(expr: Expr, name: str, value: Expr) -> Expr | None:
    """The one solution of `expr = value`, if undoing operations or a linear equation gives it."""
    while expr != name:
        operation, *parts = expr
        inside = [part for part in parts if name in symbols(part)]
        rest = [part for part in parts if part not in inside]
        if len(inside) > 1:
            return _linear_solution(expr, name, value)
        if operation == "add":
            value = add([value, *map(negative, rest)])
        elif operation == "mul":
            value = over(value, mul(rest))
        elif operation == "pow" and inside[0] is parts[0] and _is_one_to_one(*parts):
            value = ("pow", value, over(1, parts[1]))
        elif operation in _INVERSES:
            value = (_INVERSES[operation], value)
        else:
            return None
        expr = inside[0]
    return value


def _is_one_to_one(base: Expr, exponent: Expr) -> bool:
    return type(exponent) is not int or exponent % 2 == 1 or is_positive(base)


def _linear_solution(expr: Expr, name: str, value: Expr) -> Expr | None:
    if not _is_linear(expr, name):
        return None
    at_zero, at_one = (substitute(expr, {name: x}) for x in (0, 1))
    return over(add([value, negative(at_zero)]), add([at_one, negative(at_zero)]))


def _is_linear(expr: Expr, name: str) -> bool:
    if type(expr) is not tuple:
        return True
    inside = [part for part in expr[1:] if name in symbols(part)]
    return (expr[0] == "add" or (expr[0] == "mul" and len(inside) == 1)) and all(
        _is_linear(p, name) for p in inside
    )
