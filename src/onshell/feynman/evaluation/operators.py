"""What acts on the items after or under it: slashes, traces, products and functions of an angle."""

import cmath
from collections.abc import Callable, Sequence
from itertools import takewhile

from onshell.errors import Unreadable
from onshell.feynman.evaluation import terms
from onshell.feynman.evaluation.grammar import SIGNS, Grammar, Row, Scope
from onshell.feynman.evaluation.symbols import (
    COUNTERS,
    Symbol,
    base_of,
    has_only_labels,
    size,
    symbols_within,
    with_scripts,
)
from onshell.feynman.evaluation.terms import COLOUR, DIRAC, VECTOR, Term
from onshell.latex import Node, spelling

TRACES = frozenset(("Tr", "tr", "TR", "Trace", "trace"))
_INDEXED = frozenset(
    ("", "T", "t", "f", "d", "delta", "lambda", "g", "eta", "gamma", "u", "v", "bar(u)", "bar(v)")
)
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
    if node.text in ("int", "iint", "iiint", "otimes"):
        return Term()
    if node.text == "sum":
        return _summed(grammar, node, row)
    if node.text == "prod":
        return _repeated(grammar, node, row)
    if node.text in TRACES:
        return trace(grammar, node, row)
    if node.text not in _FUNCTIONS:
        raise Unreadable(f"unknown command \\{node.text[:40]}", node.pos)
    angle = [row.next()]
    if angle[0].kind == "number":
        angle.append(row.next())
    outer = tuple(script for script in angle[-1].scripts if script.kind == "sup")
    bare = Node(angle[-1].kind, angle[-1].text, angle[-1].pos, angle[-1].args)
    angle[-1] = with_scripts(bare, tuple(script for script in angle[-1].scripts if script.kind != "sup"))
    value = _FUNCTIONS[node.text](grammar.constant(angle, node))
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


def _script(node: Node, kind: str) -> Sequence[Node]:
    return next((script.args for script in node.scripts if script.kind == kind), ())


def _scopes(grammar: Grammar, node: Node, default: range | None) -> list[Scope]:
    """One for each value of the counter of a sum or a product."""
    below = _script(node, "sub")
    numbers = [item.text for item in [*below, *_script(node, "sup")] if item.kind == "number"]
    if len(numbers) > 1 and all(len(number) == 1 for number in numbers):
        default = range(int(numbers[0]), int(numbers[-1]) + 1)
    if not below or not default or any(len(number) > 1 for number in numbers):
        raise Unreadable(f"the range of \\{node.text} is not clear", node.pos)
    scope = grammar.scope
    return [
        Scope({**scope.renamed, below[0].text: str(number)}, scope.labels, scope.bound, {**scope.loops})
        for number in default
    ]


def _summed(grammar: Grammar, node: Node, row: Row) -> Term:
    """A sum over repeated indices says nothing new. Any other is over the rest of its product."""
    counters = [
        item for item in takewhile(lambda item: item.text != "=", _script(node, "sub")) if item.kind != "op"
    ]
    if spelling(counters).startswith("colo"):
        return Term()
    grammar.budget.spend(work := size(row.items[row.at :]))
    symbols = list(symbols_within(row.items[row.at :]))
    may_count = not COUNTERS.isdisjoint(counter.text for counter in counters) and _script(node, "sup")
    tensors = [symbol for symbol in symbols if symbol.base in _INDEXED or not may_count]
    indices = {mark for symbol in tensors if not has_only_labels(symbol) for mark in symbol.marks}
    if all(spelling([counter]) in indices for counter in counters):
        return Term()
    start, outer, parts = row.at, grammar.scope, []
    grammar.descend()
    for scope in _scopes(grammar, node, None):
        grammar.budget.spend(work)
        grammar.scope, row.at = scope, start
        parts.append(grammar.product(row))
    grammar.scope = outer
    grammar.depth -= 1
    return terms.total(parts)


def _repeated(grammar: Grammar, node: Node, row: Row) -> Term:
    """`\\prod_{i=1}^{2}`, over the measure or the factor that follows it."""
    scopes = _scopes(grammar, node, range(1, grammar.loops + 1))
    start = row.at
    while (item := row.next()).kind == "command" or (base_of(item) == "d" and _script(item, "sup")):
        continue
    if (after := row.peek()) and after.text == "/":
        row.at += 2
    elif item.kind == "letter" and (row.call() or row.call("[]")):
        row.at += 1
    result = Term()
    for scope in scopes:
        result.multiply(grammar.scoped(row.items[start : row.at], scope))
    return result
