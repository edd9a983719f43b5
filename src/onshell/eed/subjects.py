"""Whether two left sides speak of the same quantity."""

import re

from onshell.eed.conventions import Conventions
from onshell.eed.derivatives import is_derivative
from onshell.eed.expr import Expr, head, is_number, mul, operands, over, rewrite, substitute, symbols

_MARKS = re.compile(r"^(?:[d∂]\(|\S+ )*|\)/.*")
_RELATIVE = {over(name, name + "_0"): name for name in ("epsilon", "mu")}
_SCRIPTS = re.compile(r"[_^'].*")


def is_same_subject(left: Expr, other: Expr, right: Expr, conventions: Conventions) -> bool:
    """Whether `other` is another name for the left side of the reference `left = right`."""
    other = in_terms_of(left, other, right)
    ours, theirs = symbols(left), symbols(other)
    if left == other or not theirs or left == mul(["d", other]) or _RELATIVE.get(other) == left:
        return True
    if type(left) is str and type(other) is str:
        # In a differential equation, the order of the derivative is part of the answer.
        return not (is_derivative(left) and _base(left) == _base(other) in symbols(right))
    if type(other) is str and other not in ours:
        return _is_name(left) or not is_derivative(other)
    is_new = bool(theirs - ours - symbols(right))
    if type(left) is str and left not in theirs:
        return True
    if is_new and _is_name(left) and (_is_name(other) or not ours <= theirs):
        return True
    return conventions.agree(left, other)


def in_terms_of(left: Expr, other: Expr, right: Expr) -> Expr:
    """`other`, with the symbols of `left` for those that it only spells differently."""
    if type(other) is not tuple:
        return other
    other = rewrite(other, lambda branch: left if branch[0] == f"{left}()" else branch)
    ours, theirs = symbols(left) - symbols(other), symbols(other) - symbols(("", left, right))
    folded = {name.lower(): name for name in sorted(ours)}
    names = {name: folded[name.lower()] for name in theirs if name.lower() in folded}
    bases = [{_base(name) for name in side} for side in (ours - set(names.values()), theirs - set(names))]
    if len(bases[0]) == len(bases[1]) == 1:
        (new,), (old,) = bases
        is_alone = len(symbols(other)) == 1 and (
            stem(new) == stem(old) or not _is_name(left) or _is_function(other)
        )
        if is_alone or (any(map(is_derivative, ours)) and not _is_name(left)):
            names |= {name: name.removesuffix(old) + new for name in theirs if name.endswith(old)}
    return substitute(other, names)


def _is_function(left: Expr) -> bool:
    """Unlike `\\tan\\alpha` or `2K`, a square may well be a name."""
    return not _is_name(left) and not (head(left) == "pow" and left[2] == 2)


def stem(name: str) -> str:
    """A name without its subscripts, labels and primes."""
    return _SCRIPTS.sub("", name)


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
