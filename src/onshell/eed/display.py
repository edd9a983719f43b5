"""Answers in plain text, for people to check how they were read."""

from decimal import Decimal
from fractions import Fraction

from onshell.eed.answers import ANY, Answer, Chain, Region, Side
from onshell.eed.expr import HALF, Expr, head, is_number, mul, operands
from onshell.eed.units import shown as shown_unit

_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_LINKS = {"=": "=", "approx": "≈", "propto": "∝"}


def shown(answer: Answer) -> str:
    if isinstance(answer, Chain):
        text = " ".join(f"{_LINKS[side.link]} {_side(side)}" for side in answer.sides)
        return f"{answer.name} {text}" if answer.name else text.removeprefix("= ")
    if isinstance(answer, Region):
        return " and ".join(f"{_side(low)} {relation} {_side(high)}" for low, relation, high in answer.bounds)
    parts = [shown(part) for part in answer.parts]
    if answer.kind == "matrix":
        rows = [", ".join(parts[n : n + answer.columns]) for n in range(0, len(parts), answer.columns)]
        return f"[{'; '.join(rows)}]"
    if answer.kind == "tuple":
        brackets = answer.brackets or "()"
        return brackets[0] + ", ".join(parts) + brackets[1]
    return (" or " if answer.kind == "set" else ", ").join(parts)


def plain(expr: Expr) -> str:
    return _text(expr, _SUM)


def _side(side: Side) -> str:
    return plain(side.value) + (f" [{shown_unit(side.unit)}]" if side.unit else "")


def _text(expr: Expr, needed: int) -> str:
    text, level = _written(expr)
    return text if level >= needed else f"({text})"


def _written(expr: Expr) -> tuple[str, int]:
    if is_number(expr):
        return str(expr), _SUM if expr < 0 else _PRODUCT if type(expr) is Fraction else _ATOM
    if not head(expr):
        return _name(expr), _ATOM
    name, *parts = expr
    if name == "add":
        return " + ".join(_text(term, _SUM) for term in operands(expr, "add")).replace("+ -", "- "), _SUM
    if name == "mul" or (name == "pow" and parts[1] == -1):
        return _product(list(operands(expr, "mul")))
    if name == "rounded":
        return str(Decimal(parts[0].numerator) / parts[0].denominator), _ATOM
    if name == "pow":
        if parts[1] == HALF:
            return f"sqrt({_text(parts[0], _SUM)})", _ATOM
        return f"{_text(parts[0], _ATOM)}^{_text(parts[1], _ATOM)}", _POWER
    arguments = ", ".join(_text(part, _SUM) for part in parts)
    return f"{name.removesuffix('()')}({arguments})" if parts else name, _ATOM


def _name(symbol: str) -> str:
    *marks, letter = symbol.split(" ")
    return "value" if symbol == ANY else "(".join([*marks, letter]) + ")" * len(marks)


def _product(factors: list[Expr]) -> tuple[str, int]:
    is_negative = sum(is_number(factor) and factor < 0 for factor in factors) % 2
    factors = [abs(factor) if is_number(factor) else factor for factor in factors]
    below = [factor[1] for factor in factors if head(factor) == "pow" and factor[2] == -1]
    above = [f for f in factors if f != 1 and not (head(f) == "pow" and f[2] == -1)]
    text = "*".join(_text(factor, _PRODUCT if n == 0 else _POWER) for n, factor in enumerate(above)) or "1"
    if below:
        text += "/" + _text(mul(below), _POWER)
    return ("-" + text, _SUM) if is_negative else (text, _PRODUCT)
