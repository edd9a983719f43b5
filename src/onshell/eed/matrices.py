"""Sums, multiples, products and determinants of matrices that are written out."""

from functools import reduce

from onshell.budget import Budget
from onshell.eed.expr import Expr, add, bounded, head, mul, negative, rewrite
from onshell.errors import Unreadable


def worked_out(expr: Expr, budget: Budget) -> Expr:
    """The expression as one ("matrix", columns, *entries), or as a scalar."""
    return rewrite(expr, lambda branch: _combined(branch, budget))


def diagonal(entries: list[Expr], budget: Budget) -> Expr:
    size = len(entries)
    budget.spend(10 * size**2)
    return ("matrix", size, *[entry if n == k else 0 for n, entry in enumerate(entries) for k in range(size)])


def _combined(branch: Expr, budget: Budget) -> Expr:
    operation, *parts = branch
    matrices = [part for part in parts if head(part) == "matrix"]
    if not matrices:
        return branch
    _, columns, *entries = matrices[0]
    if operation == "mul":
        _, columns, *entries = reduce(lambda left, right: _product(left, right, budget), matrices)
        scalars = [part for part in parts if head(part) != "matrix"]
        return bounded(("matrix", columns, *[mul([*scalars, entry]) for entry in entries]), budget)
    if operation == "add" and all(
        head(m) == "matrix" and m[1] == columns and len(m) == len(entries) + 2 for m in parts
    ):
        return ("matrix", columns, *[add(terms) for terms in zip(*[part[2:] for part in parts], strict=True)])
    if operation == "pow" and parts[1] == "T":
        rows = _rows(matrices[0])
        return ("matrix", len(rows), *[entry for column in zip(*rows, strict=True) for entry in column])
    if operation == "det" and len(entries) == columns**2:
        return bounded(_determinant(_rows(matrices[0]), budget), budget)
    raise Unreadable("a matrix or tuple stands where a number should")


def _rows(matrix: Expr) -> list[Expr]:
    return [matrix[start : start + matrix[1]] for start in range(2, len(matrix), matrix[1])]


def _product(left: Expr, right: Expr, budget: Budget) -> Expr:
    if left[1] != len(_rows(right)):
        raise Unreadable("two matrices cannot be multiplied")
    budget.spend(len(left) * right[1])
    columns = list(zip(*_rows(right), strict=True))
    entries = [
        add([mul(pair) for pair in zip(row, column, strict=True)])
        for row in _rows(left)
        for column in columns
    ]
    return bounded(("matrix", right[1], *entries), budget)


def _determinant(rows: list[Expr], budget: Budget) -> Expr:
    budget.spend(4 * len(rows) ** 2)
    terms = []
    for n, entry in enumerate(rows[0] if rows else ()):
        term = mul([entry, _determinant([row[:n] + row[n + 1 :] for row in rows[1:]], budget)])
        terms.append(negative(term) if n % 2 else term)
    return add(terms) if rows else 1
