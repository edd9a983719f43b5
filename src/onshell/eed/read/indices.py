"""Clauses that only say which values an index takes."""

from onshell.eed.read.clauses import Clause
from onshell.eed.read.extents import is_op, split
from onshell.eed.read.layout import RELATIONS, UNEQUALS, equates
from onshell.eed.read.names import lone_symbol
from onshell.latex import spelling


def without_indices(found: list[Clause]) -> list[Clause]:
    """Leave out `n = 1, 2, \\dots` and `n \\in \\mathbb{Z}`, and the `m` of `m, n > 0`."""
    kept, at = found[:1], 1
    while at < len(found):
        clause, end = found[at], _counted_to(found, at)
        if end or any(is_op(item, *UNEQUALS) for item in clause.items[1:2]):
            while len(kept) > 1 and kept[-1].role == clause.role and lone_symbol(kept[-1].items):
                kept.pop()
        if not end and not _is_membership(clause):
            kept.append(clause)
        at = end or at + 1
    return kept


def _counted_to(found: list[Clause], start: int) -> int:
    """The end of the clauses `n = 0, 1, \\dots, N` that begin at `start`, or else 0."""
    index, subject = (spelling(split(clause.items, "=")[0]) for clause in (found[start], found[0]))
    if not equates(found[start].items) or index == subject:
        return 0
    end = start + 1
    while (
        end < len(found)
        and found[end].role == found[start].role
        and len(split(found[end].items, *RELATIONS)) == 1
    ):
        end += 1
    run = found[start:end]
    has_dots = any(clause.items[-1].text == "dots" for clause in run[1:])
    return end if has_dots or [spelling(c.items) for c in run[-2:]] in (["1", "2"], ["2", "3"]) else 0


def _is_membership(clause: Clause) -> bool:
    """Such as `n \\in \\mathbb{Z}`."""
    if len(clause.items) < 3 or clause.items[-2].text != "in":
        return False
    return clause.items[-1].text == "bb" or any(item.text == "dots" for item in clause.items[-1].args)
