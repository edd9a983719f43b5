"""Whether two expressions are equal wherever the reference is real."""

from collections.abc import Iterator
from fractions import Fraction
from operator import attrgetter
from typing import Any

from gmpy2 import is_finite

from onshell.budget import Budget
from onshell.eed.expr import (
    CIRCULAR,
    INFINITY,
    Expr,
    branches,
    has,
    head,
    is_positive,
    mul,
    rewrite,
    substitute,
    symbols,
    unordered,
)
from onshell.eed.numeric.evaluation import MAX_BITS, Evaluation, Number, OutOfRange, Undefined, at
from onshell.eed.numeric.points import Point
from onshell.eed.numeric.quadrature import ACCURACY
from onshell.errors import OnshellError, OverLimit

_SEARCH = 80
_ENOUGH = 12
_ENOUGH_FOR_PIECES = 48
_MODEST_BITS = 2048
_CHOICES = frozenset(("abs", "sign", "cases", "max", "min", "floor", "ceil"))
_PIECEWISE = _CHOICES | {"whole"}
_RANGES = ("sum", "integral")
_FURTHEST = 900
_BRANCHING = frozenset(("log", "atan"))
_ALWAYS_BRANCHING = frozenset(("asin", "acos", "acosh", "atanh"))
_BESIDE = (1 - Fraction(1, 2**20), 1 + Fraction(1, 2**20))
_NUDGE = 1 - Fraction(1, 10**15)


class NoValue(OnshellError):
    """The reference has no value at any point."""


def equivalent(reference: Expr, answer: Expr, budget: Budget) -> bool:
    """Raises `NoValue` for a reference that is nowhere defined, and `OverLimit`."""
    trial = _Trial(reference, answer, budget)
    heads = {branch[0] for branch in trial.branches}
    if trial.verdict():
        return heads.isdisjoint(_RANGES) or not _is_cut_short(reference, answer)
    acute = None if heads.isdisjoint(CIRCULAR) else _acute_angles(reference, answer)
    if not acute:
        return False
    return bool(_Trial(substitute(reference, acute), substitute(answer, acute), budget).search(formal=False))


def _acute_angles(reference: Expr, answer: Expr) -> dict[str, Expr]:
    """Where both sides have a sine or the like under a root, one may be moved through the root sign."""
    angles: set[str] = set()
    for side in (reference, answer):
        roots = [branch[1] for branch in branches(side) if branch[0] == "pow" and type(branch[2]) is not int]
        found = {part[1] for part in branches(("", *roots)) if part[0] in CIRCULAR and type(part[1]) is str}
        if not found or has(side, *_CHOICES):
            return {}
        angles |= found
    return {angle: ("atan", angle) for angle in angles if angle[0] != "#"}


def _is_cut_short(reference: Expr, answer: Expr) -> bool:
    """Whether one is the other with a finite end for an infinite one, which 12 digits may not tell."""
    if _endless(reference) == _endless(answer):
        return False
    ours, theirs = (rewrite(side, lambda x: x[:3] if x[0] in _RANGES else x) for side in (reference, answer))
    return unordered(ours) == unordered(theirs)


def _endless(expr: Expr) -> bool:
    return any(branch[0] in _RANGES and has(("", *branch[3:]), "inf") for branch in branches(expr))


class _Trial:
    def __init__(self, reference: Expr, answer: Expr, budget: Budget) -> None:
        self.reference, self.answer, self.budget = reference, answer, budget
        self.branches = branches(reference)
        self.decimals = [branch for branch in self.branches if branch[0] == "rounded"]
        self.reference_has_value = self.is_exact = False
        self.out_of_range = 0
        self.spread = 0

    def verdict(self) -> bool:
        if any(map(_is_approximate, self.branches)) and unordered(self.reference) == unordered(self.answer):
            return True
        for formal in (False, True):
            verdict = self.search(formal)
            if verdict is not None:
                return verdict
        if self.out_of_range and unordered(self.reference) == unordered(self.answer):
            return True
        if self.out_of_range and self.reference_has_value:
            raise OverLimit("its value is too large or too small, or takes too many digits to tell apart")
        if self.reference_has_value:
            return False
        raise NoValue("its value is out of range" if self.out_of_range else "it is undefined everywhere")

    def search(self, formal: bool) -> bool | None:
        """None if no point gives both sides a value."""
        agreed: list[Point] = []
        needed = one_sided = 0
        for number in range(8 if formal else _SEARCH):
            if number == 1 and not symbols(self.reference, self.answer):
                break
            point = Point(number)
            outcome = self.probe(point, formal, _MODEST_BITS if agreed else MAX_BITS)
            if outcome is False:
                return False
            if outcome:
                needed = needed or self.points_needed()
                agreed.append(point)
                if len(agreed) >= needed:
                    break
            elif self.reference_has_value and not agreed:
                one_sided += 1
                if one_sided > 3 * _ENOUGH:
                    break
        if not agreed:
            return None
        return needed == 1 or all(
            self.probe(p, formal, _MODEST_BITS) is not False for p in self.extremes(agreed[0])
        )

    def points_needed(self) -> int:
        """Smooth functions that agree to so many digits at a random point are equal. Others need a survey."""
        if self.reference == self.answer:
            return 1
        both = self.branches + branches(self.answer)
        if self.is_exact and not any(map(_has_kink, both)):
            return 1
        if unordered(self.reference) == unordered(self.answer):
            return 1
        if any(map(_is_approximate, both)):
            return 3
        return _ENOUGH_FOR_PIECES if any(branch[0] in _PIECEWISE for branch in both) else _ENOUGH

    def extremes(self, point: Point) -> Iterator[Point]:
        """Each symbol that a kink depends on, pushed past every constant, as |x - 1000| needs."""
        both = self.branches + branches(self.answer)
        if any(map(_is_approximate, both)):
            return
        kinks = (
            [branch for branch in both if _has_kink(branch)]
            if self.is_exact
            else [self.reference, self.answer]
        )
        if self.spread > _FURTHEST and any(
            branch[0] in _CHOICES for branch in kinks if type(branch) is tuple
        ):
            raise OverLimit("its pieces meet at a value that is too large or too small to test")
        pushes = [min(n * self.spread + 8, _FURTHEST) for n in ((1, 4) if self.spread > 8 else (1,))]
        for name in sorted(symbols(*kinks)):
            yield from (point.scaled(name, sign * push) for push in pushes for sign in (1, -1))
        for name, edge in _edges(both):
            yield from (Point(point.number, name, ("mul", edge, side)) for side in _BESIDE)

    def probe(self, point: Point, formal: bool, most: int) -> bool | None:
        try:
            same: bool = at(point, self.compare, self.budget, formal, most)
        except OutOfRange:
            self.out_of_range += 1
            return None
        except Undefined:
            return None
        return same

    def compare(self, evaluate: Evaluation) -> bool:
        wanted = evaluate(self.reference)
        self.reference_has_value = True
        try:
            given = evaluate(self.answer)
        except ValueError as error:
            # Splitting a root narrows the region where it is real. Dropping an absolute value is a mistake.
            if isinstance(error, OverLimit) or not any(branch[0] in _CHOICES for branch in self.branches):
                raise
            return False
        if evaluate.point.number == 0 or not self.spread:
            self.spread = evaluate.spread
        self.is_exact = evaluate.is_same(wanted, given)
        if self.is_exact:
            return True
        if not (is_finite(wanted) and is_finite(given)):
            return False
        gap = given - wanted
        if abs(gap) < abs(wanted) * ACCURACY and any(
            map(_is_approximate, self.branches + branches(self.answer))
        ):
            return True
        if not self.decimals or not symbols(self.answer) <= symbols(self.reference):
            return False
        return self.is_within_rounding(evaluate, wanted, gap)

    def is_within_rounding(self, evaluate: Evaluation, wanted: Number, gap: Number) -> bool:
        """Whether moving the reference's decimals within their last figure can close the gap."""
        spread = evaluate.spread
        shifts: list[list[Any]] = []
        for decimal in self.decimals:
            shifts.append([wanted * 0])
            for end in decimal[2:]:
                evaluate.moved = (decimal, end * _NUDGE)
                shifts[-1].append(evaluate(self.reference) - wanted)
        evaluate.spread = spread
        return all(
            sum(min(map(part, ends)) for ends in shifts)
            <= part(gap)
            <= sum(max(map(part, ends)) for ends in shifts)
            for part in (attrgetter("real"), attrgetter("imag"))
        )


def _edges(found: list[Expr]) -> Iterator[tuple[str, Expr]]:
    """Where pieces meet: each symbol that a condition compares with something free of it."""
    for branch in found:
        for gap in branch[1:] if branch[0] == "min" else ():
            if head(gap) == "add" and len(gap) == 3 and head(gap[2]) == "mul" and gap[2][1] == -1:
                for name, edge in ((gap[1], mul(gap[2][2:])), (mul(gap[2][2:]), gap[1])):
                    if type(name) is str and name not in symbols(edge):
                        yield name, edge


def _has_kink(branch: Expr) -> bool:
    name = branch[0]
    if name == "pow":
        return type(branch[2]) is not int and not is_positive(branch[1])
    if name in _BRANCHING or name == "abs":
        return not is_positive(branch[1])
    return name in _PIECEWISE or name in _ALWAYS_BRANCHING


def _is_approximate(branch: Expr) -> bool:
    return bool(branch[0] == "integral" or (branch[0] == "sum" and branch[4] == INFINITY))


def values(expr: Expr, count: int, budget: Budget) -> list[Number]:
    """The values at the first `count` points where there is one."""
    found = []
    for formal, number in [(False, n) for n in range(count + 8)] + [(True, n) for n in range(count)]:
        try:
            found.append(at(Point(number), lambda evaluate: evaluate(expr), budget, formal))
        except Undefined:
            continue
        if len(found) == count:
            break
    return found
