"""Vector algebra, by components."""

from functools import reduce

from onshell.budget import Budget
from onshell.eed.expr import HALF, Expr, add, bounded, minus, mul

_AXES = {"hat x": [1, 0, 0], "hat y": [0, 1, 0], "hat z": [0, 0, 1]}


class NotVectorAlgebra(Exception):
    """Vectors are used as if they were numbers, for instance in a denominator."""


def is_vector(expr: Expr) -> bool:
    if type(expr) is not tuple:
        return type(expr) is str and expr.startswith(("vec ", "hat "))
    if expr[0] == "mul":
        return sum(map(is_vector, expr[1:])) % 2 == 1
    return is_vector(expr[1]) if expr[0] == "add" else bool(expr[0] == "cross" or expr[0].startswith("vec "))


def components(expr: Expr, budget: Budget) -> list[Expr]:
    """One expression for a scalar and three for a vector. `vec r` is `r` times `hat r`."""
    return [bounded(part, budget) for part in _components(expr, budget)]


def _components(expr: Expr, budget: Budget) -> list[Expr]:
    if type(expr) is not tuple:
        if not is_vector(expr):
            return [expr]
        direction = _direction("hat " + expr[4:])
        return direction if expr.startswith("hat ") else [mul([expr[4:], part]) for part in direction]
    operation = expr[0]
    budget.spend(5 * len(expr))
    parts = [_components(part, budget) for part in expr[1:]]
    sizes = {len(part) for part in parts}
    if operation.endswith("()"):
        arguments = [entry for part in parts for entry in part]
        return [(axis + operation, *arguments) for axis in ("xyz" if operation.startswith("vec ") else " ")]
    if 3 not in sizes:
        return [(operation, *[part[0] for part in parts])]
    if operation == "mul" or (operation == "dot" and sizes == {3}):
        return reduce(_times, parts)
    if operation == "add" and sizes == {3}:
        return [add(terms) for terms in zip(*parts, strict=True)]
    if operation == "cross" and sizes == {3}:
        a, b = parts
        return [minus(mul([a[n - 2], b[n - 1]]), mul([a[n - 1], b[n - 2]])) for n in range(3)]
    if operation == "abs":
        return [("pow", _times(parts[0], parts[0])[0], HALF)]
    if operation == "pow" and type(expr[2]) is int and expr[2] % 2 == 0:
        return [("pow", _times(parts[0], parts[0])[0], expr[2] // 2)]
    raise NotVectorAlgebra


def _times(left: list[Expr], right: list[Expr]) -> list[Expr]:
    if len(left) == len(right):
        return [add([mul(pair) for pair in zip(left, right, strict=True)])]
    return [mul([a, b]) for a in left for b in right]


def _direction(name: str) -> list[Expr]:
    """A unit vector that can point anywhere: the stereographic image of a point in the plane."""
    if name in _AXES:
        return list(_AXES[name])
    u, v = (minus(f"{name} {axis}+", f"{name} {axis}-") for axis in "uv")
    square = add([("pow", u, 2), ("pow", v, 2)])
    scale = ("pow", add([square, 1]), -1)
    return [mul([2, u, scale]), mul([2, v, scale]), mul([minus(square, 1), scale])]
