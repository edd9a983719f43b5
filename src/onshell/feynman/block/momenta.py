"""The momentum of a line: a sum of named momenta with rational coefficients."""

import re
from fractions import Fraction
from functools import lru_cache

from onshell.errors import OverLimit, Unreadable
from onshell.feynman.block.rows import KEPT

Rational = int | Fraction
Flow = dict[str, Rational]
"""The coefficient of each name. A plain number stands under the name ""."""

_FRACTION = re.compile(r"\\[dt]?frac\s*(?:\{((?:[^{}]|\{[^{}]*\})*)\}|(\d))\s*(?:\{(\d+)\}|(\d))")
_NAME = r"\\?[^\W\d_]+'*(?:_\{\\?\w{1,8}\}|_\\?[^\W_]{1,8}|\{\d+\}|\d+)?'*"
_TOKEN = re.compile(rf"\s*(?:(\d{{1,6}}(?:\.\d{{1,6}})?)|({_NAME})(?:\^\{{?\\?(?:mu|μ)\}}?)?|(\S))")
_ACCENT = re.compile(r"\\(tilde|bar|hat)\s*\{?(\\?[^\W\d_]+)\}?")
_DEEPEST = 8
_LARGEST = 1000
MAX_NAMES = 32


@lru_cache(maxsize=KEPT)
def _plain_name(text: str) -> str:
    """p_{1} is p1."""
    return re.sub(r"^P(?=\d$)", "p", re.sub(r"[\\_{}]", "", text).replace("ell", "l"))


def _read_flow(text: str) -> Flow:
    text = _ACCENT.sub(r"\2\1", text)
    text = _FRACTION.sub(lambda m: f"({m[1] or m[2]})/{m[3] or m[4]} ", text.replace(r"\cdot", "*"))
    reader = _Reader(_TOKEN.findall(text))
    flow = reader.total(0)
    if reader.tokens or flow.get(""):
        raise Unreadable(f"{text.strip()[:40]!r} is no sum of momenta")
    if any(max(abs(times.numerator), times.denominator) > _LARGEST for times in flow.values()):
        raise OverLimit(f"a momentum has a coefficient with a number above {_LARGEST:,}")
    return {name: times for name, times in flow.items() if times}


def add_to(total: Flow, flow: Flow, times: Rational) -> None:
    for name, coefficient in flow.items():
        total[name] = total.get(name, 0) + times * coefficient


class Shorthand:
    """The names that equations such as `k = p1 - q1` define."""

    def __init__(self, legs: int) -> None:
        self._external = {f"p{leg + 1}" for leg in range(legs)}
        self._meanings: dict[str, Flow] = {}
        self._names: set[str] = set()

    def read(self, text: str) -> Flow:
        """The value of a chain of equal momenta: its last part that is more than a new name."""
        *others, last = [_read_flow(part) for part in text.split("=") if part.strip()] or [_read_flow("")]
        self._names.update(*others, last)
        if len(self._names) > MAX_NAMES:
            raise OverLimit(f"LINES has more than {MAX_NAMES} names of momenta")
        value = next((part for part in [last, *others[::-1]] if not self._new_name(part)), last)
        for name in filter(None, map(self._new_name, [*others, last])):
            if name not in value:
                self._meanings[name] = dict(value)
        return value

    def expanded(self, flows: list[Flow]) -> list[Flow]:
        for name, meaning in self._meanings.items():
            for flow in [*flows, *self._meanings.values()]:
                if name in flow and name not in meaning:
                    add_to(flow, meaning, flow.pop(name))
        return flows

    def _new_name(self, flow: Flow) -> str | None:
        name = next(iter(flow), None)
        return name if list(flow.values()) == [1] and name not in self._external else None


class _Reader:
    def __init__(self, tokens: list[tuple[str, str, str]]) -> None:
        self.tokens = tokens[::-1]

    def _take(self, signs: str) -> str:
        sign = self.tokens[-1][2] if self.tokens else ""
        return self.tokens.pop()[2] if sign and sign in signs else ""

    def total(self, depth: int) -> Flow:
        total: Flow = {}
        sign = self._take("+-") or "+"
        while sign:
            times = -1 if (sign == "-") != (self._take("+-") == "-") else 1
            add_to(total, self._product(depth), times)
            sign = self._take("+-")
        return total

    def _product(self, depth: int) -> Flow:
        product = self._factor(depth)
        while self.tokens and self.tokens[-1][2] in "*·/([{":
            divides = self._take("*·/") == "/"
            factor = self._factor(depth)
            if not divides and set(product) == {""}:
                product, factor = factor, product
            if set(factor) != {""} or (divides and not factor[""]):
                raise Unreadable("a momentum can only be multiplied or divided by a number")
            times = Fraction(1, factor[""]) if divides else factor[""]
            product = {name: times * coefficient for name, coefficient in product.items()}
        return product

    def _factor(self, depth: int) -> Flow:
        if not self.tokens:
            raise Unreadable("a missing momentum")
        number, name, sign = self.tokens.pop()
        if not sign:
            return {"": Fraction(number)} if number else {_plain_name(name): 1}
        if sign not in "([{" or depth == _DEEPEST:
            raise Unreadable(f"an unexpected {sign!r} in a momentum")
        inside = self.total(depth + 1)
        if not self._take(")]}"):
            raise Unreadable("an unclosed bracket in a momentum")
        return inside
