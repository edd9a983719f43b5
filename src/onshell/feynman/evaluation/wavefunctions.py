"""Which leg a spinor or a polarisation belongs to."""

from collections.abc import Sequence

from onshell.feynman.evaluation.grammar import Grammar, Row
from onshell.feynman.evaluation.legs import SPINORS, Legs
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


def feyncalc_spinor(grammar: Grammar, legs: Legs, symbol: Symbol, row: Row) -> Term | None:
    """`\\varphi(p, m)` is whichever spinor its leg has. An antiparticle's momentum is negated."""
    call = row.call()
    leg = _leg_with_momentum(grammar, legs, arguments(call)[0], any_form=True) if call else None
    if call is None or leg is None or (call.args[0].text == "-") != legs.particles[leg].is_anti:
        return None
    row.at += 1
    symbol.base = legs.spinor_name(leg) or "u"
    return legs.spinor(symbol, leg)


def _leg_of(grammar: Grammar, legs: Legs, symbol: Symbol, row: Row) -> int | None:
    """The leg named by the momentum in brackets, or by a mark: `u(p_1, s)`, `u_1`, `u_{p_1}`."""
    labels = (mark.removeprefix("p_") for mark in symbol.marks)
    numbered = next((legs.numbered(label) for label in labels if label.isdigit()), None)
    is_vector = symbol.base not in SPINORS
    call = row.call() or (row.call("[]") if is_vector and numbered is None else None)
    if call is None:
        return numbered
    outer = Symbol("", call, grammar.scope.renamed)
    has_index = any(map(is_greek, symbol.marks))
    takes_marks = numbered is None and not has_index if is_vector else not any(map(is_greek, outer.marks))
    if outer.powers or (outer.marks and not takes_marks):
        return numbered
    leg = _leg_with_momentum(grammar, legs, arguments(call)[0], is_vector and has_index and numbered is None)
    if leg is None:
        return numbered
    row.at += 1
    symbol.marks += outer.marks
    symbol.starred |= outer.starred
    return leg if numbered is None or len(legs.particles) > 2 else numbered


def _leg_with_momentum(grammar: Grammar, legs: Legs, items: Sequence[Node], any_form: bool) -> int | None:
    """With `any_form`, `-p_2` and `p_1 - p_3` may name a leg too."""
    if len(items) == 1 and items[0].kind == "number":
        return legs.numbered(items[0].text)
    if not items or (len(items) > 1 and not any_form):
        return None
    if any(item.kind in ("bracket", "frac") or item.text == "gamma" for item in items):
        return None
    term = grammar.sum(items)
    vector = term.linear
    if vector is None or vector.slashed or term.coefficient not in (1, -1):
        return None
    return legs.carrying(vector.weights)
