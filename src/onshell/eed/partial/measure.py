"""Which of several spellings of an expression is the simplest."""

from onshell.eed.partial.forms import (
    ADD,
    CALL,
    MINUS_ONE,
    POW,
    RATIONAL,
    Form,
    has_minus,
    split_fraction,
)


def operations(form: Form) -> int:
    """The operators and functions that it takes to write `form` with minus signs and fraction bars."""
    rank = form[0]
    if rank < POW:
        return int(form[1] < 0) + int(form[2] != 1) if rank <= RATIONAL else 0
    if rank == POW:
        return 1 + operations(form[1]) + (0 if form[2] == MINUS_ONE else operations(form[2]))
    if rank == CALL:
        return 1 + sum(map(operations, form[2]))
    if rank == ADD:
        minuses = sum(map(has_minus, form[2]))
        signs: int = form[1] - 1 + (minuses == form[1])
        return signs + sum(map(operations, form[2])) - minuses
    return _in_product(form)


def _in_product(form: Form) -> int:
    first = form[2][0]
    p, q = first[1:] if first[0] <= RATIONAL else (1, 1)
    above, below = split_fraction(form)
    signs = int(p < 0) + max(len(above) + (abs(p) != 1), 1) - 1 + len(below) + int(q != 1)
    return signs + sum(map(operations, above)) + sum(map(operations, below))


def simplest(*forms: Form) -> Form:
    """The first of those with the fewest operations."""
    distinct = dict.fromkeys(forms)
    return forms[0] if len(distinct) == 1 else min(distinct, key=operations)
