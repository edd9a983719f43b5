"""What `e`, `i`, `\\hbar`, arrows and variant glyphs mean in one pair. The reference settles it for both."""

from onshell.budget import Budget
from onshell.eed.answers import Answer, Chain, Group
from onshell.eed.expr import (
    CIRCULAR,
    EULER,
    HYPERBOLIC,
    IMAGINARY,
    PI,
    Expr,
    bounded,
    branches,
    elsewhere,
    has,
    head,
    mul,
    operands,
    over,
    rewrite,
    substitute,
    symbols,
)
from onshell.eed.numeric.equivalence import NoValue, equivalent
from onshell.eed.read.context import Context
from onshell.eed.spellings import usual_spelling
from onshell.eed.vectors import NotVectorAlgebra, components, is_vector

HBAR = over("h", ("mul", 2, PI))

_BOLD_AXES = {"vec i": "hat x", "vec j": "hat y", "vec k": "hat z"}
_TRANSCENDENTAL = frozenset(("exp", "log", *HYPERBOLIC))


class Conventions:
    def __init__(self, reference: Context, answer: Context, wanted: Answer, given: Answer) -> None:
        self.budget: Budget = answer.budget
        self.marks = reference.marks | answer.marks
        names = self.used = reference.symbols | answer.symbols
        self.names = _spellings(reference.symbols, answer.symbols)
        self.crossed = reference.crossed | answer.crossed
        self.drops_arrows = "vector" in self.marks and self._settle_arrows(reference, answer)
        for unit in "ij":
            is_subject = any(isinstance(side, Chain) and side.name == unit for side in (wanted, given))
            if unit in names and not is_subject and self._is_imaginary(unit, names, wanted, given):
                self.names[unit] = IMAGINARY
        self.numeric = answer.ranges | reference.ranges
        if "hbar" in names and "h" in names and not {"h", "hbar"} <= reference.symbols:
            self.numeric["hbar"] = HBAR
        self.has_operators = "vector" in self.marks and sum(name[:4] == "hat " for name in names) > 1
        self.may_be_euler = "e" in names

    def applied(self, answer: Answer) -> Answer:
        """The answer in the pair's common spelling."""
        if self.has_operators:
            answer = answer.map(lambda value: rewrite(value, _in_order))
        if self.drops_arrows:
            answer = answer.map(lambda value: rewrite(value, self._as_numbers))
        if self.names:
            answer = answer.map(lambda value: substitute(value, self.names))
        return self._renamed(answer)

    def _renamed(self, answer: Answer) -> Answer:
        """Left sides are spelled as the same symbols are in the formulas."""
        if isinstance(answer, Group):
            return answer._replace(parts=tuple(map(self._renamed, answer.parts)))
        if not isinstance(answer, Chain) or not answer.name:
            return answer
        name = self.names.get(
            answer.name, answer.name if answer.name in self.used else usual_spelling(answer.name)
        )
        return Chain(name, answer.sides) if type(name) is str else answer

    def equal(self, wanted: Expr, given: Expr) -> bool:
        if self._equal(wanted, given):
            return True
        if not self.may_be_euler or _has_charge(wanted):
            return False
        if "e" in symbols(wanted) and not has(("", wanted, given), *_TRANSCENDENTAL):
            return False
        return self._equal(substitute(wanted, {"e": EULER}), substitute(given, {"e": EULER}))

    def with_one_planck(self, expr: Expr) -> Expr:
        return substitute(expr, {"hbar": HBAR}) if "hbar" in self.numeric else expr

    def depended_on(self, expr: Expr) -> set[str]:
        """The symbols that do not cancel. In what has no value, none does."""
        names = sorted(symbols(expr))
        try:
            return {n for n in names if not self.equal(expr, bounded(elsewhere(expr, [n]), self.budget))}
        except NoValue:
            return set(names)

    def agree(self, left: Expr, right: Expr) -> bool:
        """Like `equal`, for expressions that need not have a value."""
        try:
            return self.equal(left, right)
        except NoValue:
            return False

    def _equal(self, wanted: Expr, given: Expr) -> bool:
        if self.numeric:
            wanted, given = substitute(wanted, self.numeric), substitute(given, self.numeric)
        if "vector" in self.marks and _is_vector_algebra(("", wanted, given)):
            try:
                left, right = components(wanted, self.budget), components(given, self.budget)
            except NotVectorAlgebra:
                return equivalent(wanted, given, self.budget)
            if len(left) == len(right):
                return all(equivalent(a, b, self.budget) for a, b in zip(left, right, strict=True))
            return all(equivalent(part, 0, self.budget) for part in left + right)
        return equivalent(wanted, given, self.budget)

    def _settle_arrows(self, reference: Context, answer: Context) -> bool:
        """Arrows may be left off, unless that merges two symbols of one side. Returns whether they are."""
        sides = [{self.names.get(name, name) for name in side.symbols} for side in (reference, answer)]
        arrows = [{name[4:] for name in side if name.startswith("vec ")} for side in sides]
        if bool(arrows[0]) == bool(arrows[1]):
            return False
        if not reference.crossed and any(a & side for a, side in zip(arrows, sides, strict=True)):
            return False
        if any(name.startswith("hat ") and name[4:] in arrows[0] | arrows[1] for name in sides[0] | sides[1]):
            return False
        for name in reference.symbols | answer.symbols:
            self.names[name] = self.names.get(name, name).removeprefix("vec ")
        return True

    def _as_numbers(self, branch: Expr) -> Expr:
        if branch[0] == "cross":
            pair = tuple(_only_vector(factor) for factor in branch[1:])
            if pair in self.crossed or pair[::-1] in self.crossed:
                return mul([1 if pair in self.crossed else -1, *branch[1:]])
        if branch[0] in ("abs", "pow") and head(branch[1]) == "add" and is_vector(branch[1]):
            return (branch[0], ("length()", branch[1]), *branch[2:])
        return (branch[0].removeprefix("vec "), *branch[1:])

    def _is_imaginary(self, unit: str, names: set[str], wanted: Answer, given: Answer) -> bool:
        """`i` is imaginary unless it has a power or is an angle. `j` needs a sign that it is."""
        if f"upright {unit}" in self.marks or names == {"i"}:
            return True
        found = branches(("", *wanted.values(), *given.values()))
        if any(branch[0] == "exp" and unit in symbols(branch) for branch in branches(("", *wanted.values()))):
            return True
        if any(_is_real_use(branch, unit) for branch in found):
            return False
        return unit == "i" or any(name.startswith("omega") for name in names)


def _only_vector(expr: Expr) -> str:
    names = [name[4:] for name in symbols(expr) if name.startswith("vec ")]
    return names[0] if len(names) == 1 else ""


def _in_order(branch: Expr) -> Expr:
    """Letters with hats that multiply each other are operators, which need not commute."""
    if branch[0] != "mul":
        return branch
    factors = list(operands(branch, "mul"))
    hatted = [
        f for f in factors if type(base := f[1] if head(f) == "pow" else f) is str and base[:4] == "hat "
    ]
    if len(set(hatted)) < 2:
        return branch
    return mul([*(factor for factor in factors if factor not in hatted), ("product()", *hatted)])


def _is_real_use(branch: Expr, name: str) -> bool:
    if branch[0] == "pow":
        return bool(branch[1] == name and type(branch[2]) is int and branch[2] > 1)
    return bool((branch[0] in CIRCULAR or branch[0] == "abs") and branch[1] == name)


def _spellings(reference: set[str], answer: set[str]) -> dict[str, Expr]:
    """Each name's usual spelling, but for those that the reference tells apart, as it may phi and varphi."""
    usual = {name: usual_spelling(name) for name in reference | answer if len(name) > 2}
    usual = {name: plain for name, plain in usual.items() if plain != name}
    if "vec i" in reference or "vec i" in answer:
        usual |= _BOLD_AXES
    return {
        name: plain for name, plain in usual.items() if "epsilon" in name or not {name, plain} <= reference
    }


def _has_charge(expr: Expr) -> bool:
    """Whether `e` multiplies other symbols, as a charge does and Euler's number seldom does."""
    for branch in branches(expr):
        if branch[0] == "mul":
            bases = [f[1] if head(f) == "pow" and type(f[2]) is int and f[2] > 0 else f for f in branch[1:]]
            if "e" in bases and any(type(base) is str and base != "e" for base in bases):
                return True
        if branch[0] == "mul" and len(branch) == 3 and branch[1] in ("e", ("pow", "e", 2)):
            return bool(head(branch[2]) == "pow" and branch[2][2] == -1 and symbols(branch[2]) - {"e"})
    return False


def _is_vector_algebra(expr: Expr) -> bool:
    """Hats alone may be operators, and are then plain symbols."""
    is_product = any(branch[0] in ("dot", "cross") for branch in branches(expr))
    return is_product or any(name.startswith("vec ") for name in symbols(expr))
