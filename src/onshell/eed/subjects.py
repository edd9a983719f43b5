"""Whether two left sides speak of the same quantity."""

import re

from onshell.eed.conventions import Conventions
from onshell.eed.derivatives import is_derivative
from onshell.eed.expr import (
    CIRCULAR,
    HALF,
    Expr,
    head,
    is_number,
    mul,
    operands,
    over,
    rewrite,
    substitute,
    symbols,
)
from onshell.eed.spellings import stem

_ANGLES = ("alpha", "beta", "theta", "phi", "psi")
_MARKS = re.compile(r"^(?:[d∂]\(|\S+ )*|\)/.*")
_RELATIVE = {over(name, name + "_0"): name for name in ("epsilon", "mu")}


def is_same_subject(left: Expr, other: Expr, right: Expr, conventions: Conventions) -> bool:
    """Whether `other` is another name for the left side of the reference `left = right`."""
    other = in_terms_of(left, other, right)
    ours, theirs = symbols(left), symbols(other)
    if left == other or not theirs or left == mul(["d", other]) or _RELATIVE.get(other) == left:
        return True
    if type(left) is str and type(other) is str:
        return not _is_other_derivative(left, other, right)
    if type(other) is str and other not in ours:
        return _is_name(left) or not is_derivative(other)
    is_new = bool(theirs - ours - symbols(right))
    if type(left) is str and left not in theirs:
        return True
    if is_new and _is_name(left) and (_is_name(other) or not ours <= theirs):
        return True
    return conventions.agree(left, other)


def _is_other_derivative(left: str, other: str, right: Expr) -> bool:
    """In a differential equation, what is differentiated and how often are part of the answer."""
    ours, theirs = _base(left), _base(other)
    if not is_derivative(left) or ours not in symbols(right):
        return False
    return ours == theirs or (stem(ours) != stem(theirs) and left.replace(ours, theirs) == other)


def is_an_input(name: str, wanted: str, right: Expr) -> bool:
    """Whether `name` cannot be a new name in `wanted = right`, as `h` cannot in `v = \\sqrt{2gh}`."""
    return (
        name != wanted and stem(_base(name)).lower() != stem(_base(wanted)).lower() and name in symbols(right)
    )


def in_terms_of(left: Expr, other: Expr, right: Expr) -> Expr:
    """`other`, with the symbols of `left` for those that it only spells differently."""
    if type(other) is str:
        return other if other in symbols(right) else _unknown(left, other)
    if type(other) is not tuple or (type(left) is str and _is_measure(other, left)):
        return other
    other = rewrite(other, lambda branch: left if branch[0] == f"{left}()" else branch)
    ours, theirs = symbols(left) - symbols(other), symbols(other) - symbols(left, right)
    folded = {name.lower(): name for name in sorted(ours)}
    names = {name: folded[name.lower()] for name in theirs if name.lower() in folded}
    if type(left) is str and ours and stem(left) in theirs and not _is_name(other):
        names[stem(left)] = left
    bases = [{_base(name) for name in side} for side in (ours - set(names.values()), theirs - set(names))]
    if len(bases[0]) == len(bases[1]) == 1:
        (new,), (old,) = bases
        is_alone = len(symbols(other)) == 1 and (
            stem(new) == stem(old) or not (_is_name(left) and _is_name(other))
        )
        if is_alone or (any(map(is_derivative, ours)) and not _is_name(left)):
            names |= {name: name.removesuffix(old) + new for name in theirs if name.endswith(old)}
    return substitute(other, names)


def _unknown(left: Expr, name: str) -> str:
    """The symbol that `name` stands for in a left side such as `v^2` or `\\tan\\theta`, or else `name`."""
    if _is_name(left) or len(symbols(left)) != 1:
        return name
    (inner,) = symbols(left)
    is_angle = head(left) in CIRCULAR and stem(name) in _ANGLES
    return inner if is_angle or stem(inner).lower() == stem(name).lower() else name


def _is_measure(expr: Expr, name: str) -> bool:
    """`\\sqrt{\\langle v^2\\rangle}` is a name, and so is `|r|^2` for anything but r."""
    if head(expr) != "pow":
        return False
    if head(expr[1]) == "abs":
        return stem(name) not in map(stem, symbols(expr))
    return head(expr[1]) == "mean" and expr[2] == HALF


def _base(name: str) -> str:
    """What is differentiated or accented."""
    return _MARKS.sub("", name)


def _is_name(expr: Expr) -> bool:
    """Quantities are named like `x`, `\\Delta\\nu/\\nu`, `S_2 - S_1`, `|c|^2` and `\\langle x^2\\rangle`."""
    operation = head(expr)
    if operation == "mul":
        return all(_is_name(factor) for factor in expr[1:] if factor != -1)
    if operation == "add":
        terms = [[f for f in operands(term, "mul") if f != -1] for term in expr[1:]]
        return all(len(term) == 1 and _is_name(term[0]) for term in terms)
    if operation == "pow":
        return head(expr[1]) == "abs" or (expr[2] == -1 and _is_name(expr[1]))
    return operation in ("abs", "mean") or operation.endswith("()") or not (operation or is_number(expr))
