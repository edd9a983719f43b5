"""Which of several spellings of an expression is the simplest."""

from onshell.eed.partial.forms import (
    ADD,
    CALL,
    MINUS_ONE,
    POW,
    RATIONAL,
    Form,
    add,
    has_minus,
    scaled,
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
    bar = 1 + _in_row(q, below) if below or q != 1 else 0
    return int(p < 0) + _in_row(abs(p), above) + bar


def _in_row(times: int, parts: list[Form]) -> int:
    """Above or below the bar. A lone sum takes the number into its terms."""
    if times != 1 and len(parts) == 1 and parts[0][0] == ADD:
        return operations(add([scaled(times, parts[0])]))
    return max(len(parts) + (times != 1) - 1, 0) + sum(map(operations, parts))


def simplest(*forms: Form) -> Form:
    """The first of those with the fewest operations."""
    distinct = dict.fromkeys(forms)
    return forms[0] if len(distinct) == 1 else min(distinct, key=operations)
