"""What acts on the items after or under it: slashes, traces, products and functions of an angle."""

import cmath
from collections.abc import Callable

from onshell.errors import Unreadable
from onshell.feynman.evaluation import terms
from onshell.feynman.evaluation.grammar import SIGNS, Grammar, Row, Scope
from onshell.feynman.evaluation.symbols import Symbol, base_of, with_scripts
from onshell.feynman.evaluation.terms import COLOUR, DIRAC, VECTOR, Term
from onshell.latex import Node, spelling

TRACES = frozenset(("Tr", "tr", "TR", "Trace", "trace"))
_FUNCTIONS: dict[str, Callable[[complex], complex]] = {
    "sin": cmath.sin,
    "cos": cmath.cos,
    "tan": cmath.tan,
    "cot": lambda angle: 1 / cmath.tan(angle),
    "sec": lambda angle: 1 / cmath.cos(angle),
    "csc": lambda angle: 1 / cmath.sin(angle),
}


def slash(grammar: Grammar, node: Node, row: Row) -> Term:
    """The scripts after one slashed item are that item's; its square is the same slashed or not."""
    grammar.descend()
    if len(node.args) == 1:
        term = grammar.factor(with_scripts(node.args[0], node.scripts), row, is_slashed=True)
        outer = None
    else:
        inner = Row(node.args)
        is_call = len(node.args) == 2 and node.args[0].text.endswith("epsilon") and node.args[1].text == "()"
        term = grammar.factor(inner.next(), inner, is_slashed=True) if is_call else grammar.sum(node.args)
        outer = Symbol("slashed", node, grammar.scope.renamed)
        if is_call and inner.peek():
            raise Unreadable("this is the momentum of no leg", node.args[1].pos)
    grammar.depth -= 1
    if VECTOR in term.free:
        return grammar.scripted(terms.slashed(term), outer) if outer else terms.slashed(term)
    if outer or term.free or not Symbol("", node, {}).powers:
        raise Unreadable("only a four-vector can be slashed", node.pos)
    return term


def command(grammar: Grammar, node: Node, row: Row) -> Term:
    if node.text in ("int", "iint", "iiint", "sum", "otimes"):
        return Term()
    if node.text == "prod":
        return _repeated(grammar, node, row)
    if node.text in TRACES:
        return trace(grammar, node, row)
    if node.text not in _FUNCTIONS:
        raise Unreadable(f"unknown command \\{node.text[:40]}", node.pos)
    angle = [row.next()]
    if angle[0].kind == "number":
        angle.append(row.next())
    outer = angle[0].scripts if angle[0].kind == "bracket" else ()
    value = _FUNCTIONS[node.text](grammar.constant(angle[0].args if outer else angle, node))
    return grammar.scripted(Term(value), Symbol("", with_scripts(node, outer), {}))


def trace(grammar: Grammar, node: Node, row: Row) -> Term:
    """Over the Dirac and the colour matrices inside, unless a label says which."""
    inside, scripts = row.peek(), None
    if inside and inside.kind in ("bracket", "row") and not _is_first_of_several(inside, row):
        term, scripts = grammar.sum(row.next().args), Symbol("", inside, grammar.scope.renamed)
    else:
        grammar.descend()
        term = grammar.product(row)
        grammar.depth -= 1
    if label := spelling(node.scripts)[1:2]:
        term.trace(COLOUR if label in "cCF" else DIRAC)
    else:
        for ends in [ends for ends in (DIRAC, COLOUR) if term.has(ends)] or [DIRAC]:
            term.trace(ends)
    return grammar.scripted(term, scripts) if scripts else term


def _is_first_of_several(bracket: Node, row: Row) -> bool:
    """`Tr (a + m)(b + m)`: the first round bracket does not hold the whole trace."""
    after = row.peek(1)
    is_sum = any(item.text in SIGNS for item in bracket.args[1:])
    return bracket.text == "()" and is_sum and after is not None and after.text in ("()", "gamma")


def _repeated(grammar: Grammar, node: Node, row: Row) -> Term:
    """`\\prod_{i=1}^{2}`, over the measure that follows it."""
    scripts = {script.kind: script.args for script in node.scripts}
    below = scripts.get("sub", ())
    numbers = [item.text for item in [*below, *scripts.get("sup", ())] if item.kind == "number"]
    if not below or any(len(number) > 1 for number in numbers):
        raise Unreadable("the range of the product is not clear", node.pos)
    first, last = (int(numbers[0]), int(numbers[-1])) if len(numbers) > 1 else (1, grammar.loops)
    start = row.at
    while (item := row.next()).kind == "command" or base_of(item) == "d":
        continue
    if (after := row.peek()) and after.text == "/":
        row.at += 2
    result, (renamed, labels, bound) = Term(), grammar.scope
    for number in range(first, last + 1):
        scope = Scope({**renamed, below[0].text: str(number)}, labels, bound)
        result.multiply(grammar.scoped(row.items[start : row.at], scope))
    return result
