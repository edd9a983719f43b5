"""The value of an expression at a point, at a precision that the expression itself calls for."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise, starmap
from typing import Any, TypeAlias

import gmpy2
from gmpy2 import get_exp, mpc, mpfr

from onshell.budget import Budget
from onshell.eed.expr import HALF, Expr, branches, minus
from onshell.eed.numeric.points import Point, uniform
from onshell.eed.numeric.quadrature import Divergent, integral, series
from onshell.errors import OverLimit

Number: TypeAlias = Any

BITS = 384
MAX_BITS = 32_768
MAX_MAGNITUDE = 2**20
"""Values lie between 2 to the minus this and 2 to this."""
_MARGIN = 96
_SMALL = 2**16
_ONE = mpfr(1)

_ELEMENTARY = frozenset(
    ("exp", "log", *(a + name + h for a in ("", "a") for name in ("sin", "cos", "tan") for h in ("", "h")))
)
_RECIPROCALS = {"cot": "tan", "sec": "cos", "csc": "sin", "coth": "tanh", "sech": "cosh", "csch": "sinh"}
_HAS_ZEROS = frozenset(("sin", "cos", "tan", "log"))
_SATURATING = frozenset(("tanh", "sinh", "cosh"))
_OUT_OF_RANGE = (gmpy2.OverflowResultError, gmpy2.UnderflowResultError, OverflowError)


class Undefined(Exception):
    """The expression has no value at this point, or no real one."""


class OutOfRange(Undefined):
    """The value at this point is too large, too small, or takes too many digits."""


def size(number: Number) -> int:
    """The binary exponent."""
    exponent: int = get_exp(abs(number) if type(number) is mpc else number)
    return exponent


class Evaluation:
    """Values at one point and one precision.

    The lower half of the digits is taken for rounding noise. `spread` is the widest gap in size between
    numbers that met, such as the terms of a sum, which tells whether the upper half was enough.
    A formal evaluation allows complex roots, and takes what diverges for an arbitrary function.
    """

    __slots__ = ("bits", "budget", "formal", "moved", "point", "spread", "values", "weight")

    def __init__(self, point: Point, bits: int, budget: Budget, formal: bool) -> None:
        self.point, self.bits, self.budget, self.formal = point, bits, budget, formal
        self.weight = 1 + bits * bits // 2_000_000 + bits // 1000
        self.values: dict[str, Number] = {}
        self.spread = 0
        self.moved: tuple[Expr, Expr] = (None, None)
        """A decimal, and the value that it is given for now."""

    def __call__(self, expr: Expr) -> Number:
        kind = type(expr)
        if kind is tuple:
            budget = self.budget
            budget.left -= len(expr) * self.weight
            if budget.left < 0:
                budget.spend()
            return _RULES.get(expr[0], Evaluation.function)(self, expr)
        if kind is str:
            value = self.values.get(expr)
            if value is None:
                value = self.values[expr] = (
                    self.pinned() if expr == self.point.pinned else mpfr(self.point.value(expr))
                )
            return value
        if kind is int:
            if not -_SMALL < expr < _SMALL:
                self.note(expr.bit_length())
            return mpfr(expr)
        self.note(max(expr.numerator.bit_length(), expr.denominator.bit_length()))
        return mpfr(expr.numerator) / expr.denominator

    def pinned(self) -> Number:
        pin = self.point.pin
        value = mpfr(pin) if type(pin) is float else self(pin)
        if type(value) is mpc or not value > 0:
            raise Undefined
        return value

    def note(self, gap: int) -> None:
        if gap > self.spread:
            self.spread = gap

    def is_same(self, left: Number, right: Number) -> bool:
        if left == right:
            return True
        gap = left - right
        return bool(left != 0 and size(left) - size(gap) > self.bits // 2 and gmpy2.is_finite(gap))

    def tidy(self, number: Number) -> Number:
        """A complex number without a part that is only noise."""
        real, imaginary = number.real, number.imag
        gap = get_exp(real) - get_exp(imaginary) if real and imaginary else 0
        if not imaginary or gap > self.bits // 2:
            return real
        return mpc(0, imaginary) if not real or -gap > self.bits // 2 else number

    def add(self, expr: Expr) -> Number:
        return self.total([self(term) for term in expr[1:]])

    def total(self, terms: Sequence[Number]) -> Number:
        total = sum(terms[1:], terms[0])
        sizes = list(map(size if type(total) is mpc else get_exp, filter(None, terms)))
        if not sizes or not gmpy2.is_finite(total):
            return total
        top = max(sizes)
        self.note(top - min(sizes))
        if total == 0 or (lost := top - size(total)) > self.bits // 2:
            return mpfr(0)
        self.note(lost)
        return self.tidy(total) if type(total) is mpc else total

    def mul(self, expr: Expr) -> Number:
        product, known = _ONE, self.values
        for factor in expr[1:]:
            kind = type(factor)
            if kind is str and factor in known:
                product *= known[factor]
            else:
                product *= factor if kind is int and -_SMALL < factor < _SMALL else self(factor)
        return self.tidy(product) if type(product) is mpc else product

    def pow(self, expr: Expr) -> Number:
        base, written = self(expr[1]), expr[2]
        if type(written) is int and -1000 < written < 1000:
            if written < 0 and not base:
                raise Undefined
            value = base * base if written == 2 else 1 / base if written == -1 else base**written
            return self.tidy(value) if type(value) is mpc else value
        if written is HALF and type(base) is not mpc and base >= 0:
            return gmpy2.sqrt(base)
        exponent = self(written)
        if type(base) is not mpc and type(exponent) is not mpc:
            if base > 0 and (twice := 2 * exponent).is_integer() and abs(twice) < 1000:
                return gmpy2.sqrt(base) ** int(twice)
            self.note(abs(size(exponent)))
            self.budget.spend(16 * self.weight**2)
            if base >= 0:
                return base**exponent
            for degree in (1, 3, 5, 7, 9):  # odd roots of negative numbers are real
                if self.is_same(exponent * degree, whole := gmpy2.rint(exponent * degree)):
                    return (-base) ** exponent * (-1 if whole % 2 else 1)
        if base == 0:
            raise Undefined
        return self.apply("exp", exponent * self.apply("log", base))

    def apply(self, name: str, x: Number) -> Number:
        magnitude = size(x)
        if type(x) is mpc:
            is_vast = magnitude > self.bits or (abs(magnitude) > 12 and name != "log")
        else:
            is_vast = magnitude > self.bits and name in ("sin", "cos", "tan")
        if is_vast:
            self.note(abs(magnitude))
            raise OutOfRange
        if name != "log":
            self.note(
                3 * int(min(abs(x), MAX_BITS)) if name in _SATURATING and magnitude > 0 else abs(magnitude)
            )
        self.budget.spend((60 if type(x) is mpc or self.formal else 8) * self.weight**2)
        value = getattr(gmpy2, name)(mpc(x) if self.formal else x)
        if name in _HAS_ZEROS and value != 0 and x != 0:
            lost = (0 if name == "log" else magnitude) - size(value)
            if lost > self.bits // 2 and magnitude > -8:
                return mpfr(0)
            if name == "tan" and -lost > self.bits // 2:
                raise Undefined
        return self.tidy(value) if type(value) is mpc else value

    def function(self, expr: Expr) -> Number:
        name = expr[0]
        arguments = [self(argument) for argument in expr[1:]]
        if name in _ELEMENTARY:
            return self.apply(name, self.on_edge(name, arguments[0]))
        if name == "cot":
            return self.apply("cos", arguments[0]) / self.apply("sin", arguments[0])
        if name in _RECIPROCALS:
            return 1 / self.apply(_RECIPROCALS[name], arguments[0])
        if name in _SIMPLE:
            if name in ("max", "min", "floor", "ceil"):
                self.note(max(abs(size(x)) for x in arguments))
            return _SIMPLE[name](*arguments)
        if name in _SPECIAL and type(x := arguments[0]) is not mpc:
            self.note(int(min(x * x * 2, MAX_BITS)) if name == "erf" else abs(size(x)))
            if abs(x) > 10_000:
                raise OutOfRange
            is_quick = name == "factorial" and x.is_integer()
            self.budget.spend(
                (20 + int(abs(x)) // 4 if is_quick else (1500 if name == "zeta" else 400) * self.weight**2)
                * self.weight
            )
            return _SPECIAL[name](x)
        if (
            name.endswith("_()")
            and type(index := arguments[0]) is not mpc
            and index.is_integer()
            and abs(index) < 100
        ):
            return self(f"{name[:-2]}{int(index)}")  # a term of a sum over m_i
        return self.arbitrary(name, arguments)

    def on_edge(self, name: str, x: Number) -> Number:
        """Rounding must not push the argument of an inverse function off its domain."""
        return gmpy2.rint(x.real) if name[0] == "a" and self.is_same(abs(x), 1) and type(x) is not mpc else x

    def arbitrary(self, name: str, arguments: Sequence[Number]) -> Number:
        """A smooth function that has no symmetry, chosen by its name."""
        self.budget.spend(10 * len(arguments) * self.weight)
        value = mpfr(uniform(name)[0] + 0.5)
        for n, argument in enumerate(arguments):
            x = (
                argument
                if gmpy2.is_finite(argument)
                else 1000 * gmpy2.atan(abs(argument)) * (-1) ** (argument != gmpy2.inf())
            )
            shift, width = uniform(f"{name} {n}")
            self.note(abs(size(x)))
            value = value * (1 + (x + shift + 1) / (x * x + width + 1) / 4) + 1 / (value + x * x)
        return value

    def rounded(self, expr: Expr) -> Number:
        return self(self.moved[1] if expr is self.moved[0] else expr[1])

    def cases(self, expr: Expr) -> Number:
        for condition, value in zip(expr[1::2], expr[2::2], strict=True):
            if self(condition).real > 0:
                return self(value)
        return self("no case")

    def bound(self, expr: Expr) -> Number:
        """A sum, a product or an integral."""
        operation, body, variable, *ends = expr
        low, high = map(self, ends)

        def term(x: Number, of: Expr = body) -> Number:
            self.values[variable] = x
            return self(of)

        outer, spread = self.values.get(variable), self.spread
        try:
            if operation != "integral":
                return series(operation, term, low, high, self.total, self.budget)
            switches = [partial(term, of=switch) for switch in _switches(body, variable)]
            return integral(term, low, high, switches, self.budget)
        except Divergent:
            if not self.formal:
                raise Undefined from None
            start = low if gmpy2.is_finite(low) else mpfr(0)
            probes = [start + n for n in (1, 2, 5)] if operation != "integral" else [self("probe")]
            return self.arbitrary(operation, [*map(term, probes), low, high])
        finally:
            self.values[variable] = outer
            self.spread = spread if operation == "integral" or not gmpy2.is_finite(high) else self.spread


def _switches(body: Expr, variable: str) -> list[Expr]:
    """What changes sign where an integrand has a kink or a jump."""
    found: list[Expr] = []
    for name, *parts in branches(body):
        if name in ("abs", "sign", "cases"):
            found += parts[::2]
        elif name in ("max", "min"):
            found += starmap(minus, pairwise(parts))
    return [switch for switch in dict.fromkeys(found) if _bound_names(switch) == {variable}]


def _bound_names(expr: Expr) -> set[str]:
    return {
        part for branch in branches(("", expr)) for part in branch[1:] if type(part) is str and part[0] == "#"
    }


def _factorial(x: Number) -> Number:
    return mpfr(gmpy2.fac(int(x))) if x.is_integer() and x >= 0 else gmpy2.gamma(x + 1)


def _double_factorial(x: Number) -> Number:
    if not x.is_integer():
        raise Undefined
    return mpfr(gmpy2.double_fac(max(int(x), 0)))


_SPECIAL = {
    "factorial": _factorial,
    "double_factorial": _double_factorial,
    "gamma": gmpy2.gamma,
    "zeta": gmpy2.zeta,
    "erf": gmpy2.erf,
}
_SIMPLE: dict[str, Callable[..., Number]] = {
    "pi": gmpy2.const_pi,
    "e": lambda: gmpy2.exp(1),
    "i": lambda: mpc(0, 1),
    "inf": gmpy2.inf,
    "abs": abs,
    "re": lambda x: x.real,
    "^*": lambda x: x.conjugate(),
    "sign": lambda x: x / abs(x) if x != 0 else mpfr(0),
    "floor": lambda x: gmpy2.rint_floor(x.real),
    "ceil": lambda x: gmpy2.rint_ceil(x.real),
    "max": lambda *values: max(x.real for x in values),
    "min": lambda *values: min(x.real for x in values),
    "whole": lambda x, count: gmpy2.rint_floor(gmpy2.frac(x * 1000) * count),
}
_RULES: dict[str, Callable[[Evaluation, Expr], Number]] = {
    **{name: getattr(Evaluation, name) for name in ("add", "mul", "pow", "rounded", "cases")},
    **dict.fromkeys(("sum", "prod", "integral"), Evaluation.bound),
}


def at(
    point: Point, work: Callable[[Evaluation], Any], budget: Budget, formal: bool, most: int = MAX_BITS
) -> Any:
    """The result of `work` at a precision that is enough for it. Raises `Undefined` or `OutOfRange`."""
    bits = BITS
    while True:
        evaluation = Evaluation(point, bits, budget, formal)
        failure: Undefined | None = None
        try:
            with _arithmetic(bits):
                result = work(evaluation)
        except OverLimit:
            raise
        except _OUT_OF_RANGE:
            raise OutOfRange from None
        except Undefined as error:
            failure = error
        except (ArithmeticError, ValueError):
            failure = Undefined()
        enough = 2 * (_MARGIN + 3 * evaluation.spread)
        if enough > bits and 2 * (_MARGIN + evaluation.spread) > most:
            raise OutOfRange
        if enough <= bits or bits >= most:
            if failure:
                raise failure
            return result
        bits = min(most, enough + 64)


def _arithmetic(bits: int) -> Any:
    """A context for this thread alone, which is put back afterwards."""
    return gmpy2.context(
        precision=bits,
        emax=MAX_MAGNITUDE,
        emin=-MAX_MAGNITUDE,
        trap_overflow=True,
        trap_underflow=True,
        trap_invalid=True,
        trap_divzero=True,
    )
