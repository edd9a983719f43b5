"""Matrices and cases."""

import re
from fractions import Fraction
from itertools import pairwise

from onshell.eed.expr import HALF, PI, Expr, head, minus, negative
from onshell.eed.read.arithmetic import Arithmetic
from onshell.eed.read.context import Context, Items
from onshell.eed.read.extents import is_op, split
from onshell.eed.read.prose import maths_in, words_of
from onshell.errors import Unreadable
from onshell.latex import Node, spelling

RISING = ("<", "<=", "<<")
FALLING = {">": "<", ">=": "<=", ">>": "<<"}
_COMPARISONS = (*RISING, *FALLING, "=", "!=")
_TIE = Fraction(1, 2**30)  # settles a comparison of two whole numbers that are equal
_OTHERWISE = re.compile(r"otherwise|else|其他|其它", re.IGNORECASE)


def read_table(reader: Arithmetic, table: Node) -> Expr:
    """("matrix", columns, *entries), or ("cases", condition, value, condition, value, ...)."""
    lines = [[cell.args for cell in line.args] for line in table.args]
    if table.text == "cases":
        return ("cases", *[part for line in lines for part in _case(reader, line, table.pos)])
    if not lines or any(len(line) != len(lines[0]) for line in lines):
        raise Unreadable("the rows of a matrix differ in length", table.pos)
    if len(lines) == len(lines[0]) == 1:
        return reader.expression(lines[0][0], table.pos)
    reader.context.marks.add("matrix")
    matrix = (
        "matrix",
        len(lines[0]),
        *[reader.expression(cell, table.pos) for line in lines for cell in line],
    )
    return ("det", matrix) if table.text == "vmatrix" else matrix


def _case(reader: Arithmetic, cells: list[Items], pos: int) -> tuple[Expr, Expr]:
    items = [item for cell in cells for item in (*cell, Node("op", ",", pos))]
    end = next(n for n, item in enumerate(items) if is_op(item, ",", ";", "quad") or words_of(item))
    return condition(reader, items[end:], pos), reader.expression(items[:end], pos)


def condition(reader: Arithmetic, items: Items, pos: int) -> Expr:
    """An expression that is positive just where the condition holds."""
    items = [piece for item in items if not is_op(item, ".", "quad") for piece in _opened(item)]
    while items and is_op(items[-1], ",", ";"):
        items.pop()
    if items and items[-1].text == "()" and all(item.kind == "op" or words_of(item) for item in items[:-1]):
        items = list(items[-1].args)
    words = " ".join(map(words_of, items))
    if _OTHERWISE.search(words):
        return 1
    plain = [
        Node("op", "or" if "or" in words_of(n).split() else ",", n.pos) if words_of(n) else n for n in items
    ]
    choices = [[part for part in split(choice, ",", ";") if part] for choice in split(plain, "or")]
    tests = [[test for part in choice for test in _tests(reader, part, words, pos)] for choice in choices]
    if all(tests):
        return ("max", *[("min", *choice) for choice in tests])
    if not items:
        raise Unreadable("a case has no condition", pos)
    return _sometimes(spelling(items).lower())


def _opened(item: Node) -> Items:
    """`\\text{if $r<R$}` as words and maths."""
    if item.kind != "text" or "$" not in item.text:
        return [item]
    pieces = [Node("text", piece, item.pos) for piece in item.text.split("$")]
    return [
        node
        for n, piece in enumerate(pieces)
        for node in (maths_in(piece) if n % 2 else [piece])
        if node.text.strip() or node.args
    ]


def _tests(reader: Arithmetic, items: Items, words: str, pos: int) -> list[Expr]:
    sides = [reader.expression(side, pos) for side in split(items, *_COMPARISONS)]
    if len(sides) == 1 and re.search("even|odd", words):
        parity = ("cos", ("mul", PI, sides[0]))
        return [parity if "even" in words else negative(parity)]
    relations = [item.text for item in items if is_op(item, *_COMPARISONS)]
    tests = []
    for relation, (left, right) in zip(relations, pairwise(sides), strict=True):
        low, high = (right, left) if relation in FALLING else (left, right)
        tests.append(_comparison(reader.context, low, relation, high))
    return tests


def _comparison(context: Context, low: Expr, relation: str, high: Expr) -> Expr:
    gap = minus(high, low)
    if relation not in ("=", "!="):
        if type(low) is str and (
            high == 0 or (head(high) == "mul" and high[1] == -1) or (type(high) is int and high < 0)
        ):
            context.ranges[low] = minus(low, low + " mirrored")
        return (
            ("add", gap, _TIE if relation in ("<=", ">=") else -_TIE)
            if low in context.ranges or high in context.ranges
            else gap
        )
    if type(low) is str and type(high) is int:
        context.ranges[low] = ("whole", low, max(5, high + 2))
        test = minus(HALF, ("abs", gap))
    else:
        test = _sometimes(gap)
    return test if relation == "=" else negative(test)


def _sometimes(expr: Expr) -> Expr:
    """Stands for a condition that random points would never meet, and holds at half of them."""
    return ("cos", ("mul", 1000, expr))
