"""Which leg a spinor or a polarisation belongs to."""

from collections.abc import Sequence

from onshell.feynman.evaluation.grammar import Grammar, Row
from onshell.feynman.evaluation.legs import Legs
from onshell.feynman.evaluation.symbols import Symbol, arguments, is_greek
from onshell.feynman.evaluation.terms import Term
from onshell.latex import Node


def spinor(grammar: Grammar, legs: Legs, symbol: Symbol, row: Row) -> Term | None:
    leg = _leg_of(grammar, legs, symbol, row)
    return None if leg is None else legs.spinor(symbol, leg)


def polarisation(grammar: Grammar, legs: Legs, symbol: Symbol, row: Row, is_slashed: bool) -> Term | None:
    """None for an epsilon with nothing that makes it a vector."""
    after = row.peek()
    if after and after.text == "*" and (after.scripts or ((call := row.peek(1)) and call.text == "()")):
        row.at += 1
        symbol.starred = True
        symbol.marks += Symbol("", after, grammar.scope.renamed).marks
    leg = _leg_of(grammar, legs, symbol, row)
    if leg is None:
        is_dotted = any(item.text == "cdot" for item in row.items[max(0, row.at - 2) : row.at + 1])
        if symbol.marks or symbol.starred or is_slashed or is_dotted:
            leg = legs.only_vector(symbol.starred)
    return None if leg is None else legs.polarisation(symbol, leg, is_slashed)


def _leg_of(grammar: Grammar, legs: Legs, symbol: Symbol, row: Row) -> int | None:
    """The leg named by the momentum in brackets, or by a number: `u(p_1, s)`, `u_1`."""
    numbered = next((legs.numbered(mark) for mark in symbol.marks if mark.isdigit()), None)
    call = row.call()
    if call is None:
        return numbered
    outer = Symbol("", call, grammar.scope.renamed)
    needs_index = symbol.base == "epsilon" and numbered is None and not any(map(is_greek, symbol.marks))
    if outer.powers or (outer.marks and not needs_index):
        return numbered
    leg = _leg_with_momentum(grammar, legs, arguments(call)[0])
    if leg is None:
        return numbered
    row.at += 1
    symbol.marks += outer.marks
    symbol.starred |= outer.starred
    return leg if numbered is None or len(legs.particles) > 2 else numbered


def _leg_with_momentum(grammar: Grammar, legs: Legs, items: Sequence[Node]) -> int | None:
    if len(items) != 1 or items[0].kind in ("bracket", "frac"):
        return None
    if items[0].kind == "number":
        return legs.numbered(items[0].text)
    term = grammar.sum(items)
    vector = term.linear
    if vector is None or vector.slashed or term.coefficient != 1 or list(vector.weights.values()) != [1]:
        return None
    (index,) = vector.weights
    return index if index < len(legs.particles) else None
