"""Putting the body of a definition in the place of its symbol."""

from collections.abc import Mapping, Sequence

from onshell.errors import Unreadable
from onshell.feynman.evaluation.definitions import Definition, Fit
from onshell.feynman.evaluation.grammar import Grammar, Row, Scope
from onshell.feynman.evaluation.symbols import Symbol, arguments, base_of, is_greek, written
from onshell.feynman.evaluation.terms import VECTOR, Term, unslashed
from onshell.latex import Node, spelling

_Match = tuple[Definition, Fit]


class Shorthand:
    """Inside its own body a symbol has its usual meaning, so `g = e/s_W, e = g s_W` goes no further."""

    def __init__(self, definitions: Mapping[str, list[Definition]]) -> None:
        self.definitions = definitions
        self.active: list[Definition] = []

    def match(self, grammar: Grammar, symbol: Symbol, row: Row, exact: bool) -> _Match | None:
        """The definition that fits best. An exact one has the very marks of the symbol."""

        def misfit(match: _Match) -> tuple[int, ...]:
            definition, fit = match
            renamed = sum(old != new for old, new in fit.indices.items())
            other_call = bool(definition.parameters) and not _call(definition, row)
            return other_call, len(fit.rest), len(fit.labels), bool(fit.unwritten), renamed

        candidates = self.definitions[symbol.base]
        grammar.budget.spend(len(candidates) * (1 + len(symbol.marks) // 4))
        matches = [
            (definition, fit)
            for definition in candidates
            if definition not in self.active
            and (not exact or sorted(definition.symbol.marks) == sorted(symbol.marks))
            and (fit := definition.fit(symbol))
        ]
        return min(matches, key=misfit, default=None)

    def expand(self, grammar: Grammar, match: _Match, symbol: Symbol, row: Row) -> Term:
        definition, fit = match
        call = _call(definition, row)
        implied = {fit.unwritten: f"{fit.unwritten}{'#' * (grammar.depth + 1)}"} if fit.unwritten else {}
        scope = _scope(
            grammar, definition, fit.labels, fit.indices | implied, arguments(call) if call else []
        )
        masses = {
            label: ([item], grammar.scope)
            for label in fit.labels.keys() & {"m", "M"}
            for item in _subscript(symbol.node)
            if spelling([item]) == fit.labels[label]
        }
        term = self._body(grammar, definition, scope._replace(bound={**scope.bound, **masses}))
        for index in implied.values():
            if index in term.free:
                term.open(VECTOR, term.free.pop(index))
        symbol.marks = fit.rest
        if call:
            term = grammar.scripted(term, symbol)
            symbol.marks, symbol.powers = [], []
            term = grammar.scripted(term, Symbol("", row.next(), grammar.scope.renamed))
        return term

    def _body(self, grammar: Grammar, definition: Definition, scope: Scope) -> Term:
        self.active.append(definition)
        term = grammar.scoped(definition.body.items, scope)
        self.active.pop()
        term.coefficient /= definition.coefficient
        return unslashed(term) if definition.is_slashed else term

    def parameter(self, grammar: Grammar, symbol: Symbol) -> Term | None:
        """The argument that a symbol stands for, which may use the shorthand that it is given to."""
        bound, name = grammar.scope.bound, symbol.name()
        if name in bound:
            symbol.marks = []
        elif symbol.base not in "gmM" and (name := symbol.vector_name()) in bound:
            symbol.keep_indices()
        else:
            return None
        active, self.active = self.active, self.active[:-1]
        term = grammar.scoped(*bound[name])
        self.active = active
        return term

    def measure(self, grammar: Grammar, node: Node) -> Term:
        """`\\int_k` or `\\int_{k,l}`, after a definition such as `\\int_q = \\int d^4q/(2\\pi)^4`."""
        definition, result = self.definitions["int"][0], Term()
        formal, given = (_subscript(n) for n in (definition.symbol.node, node))
        if definition in self.active or not formal:
            return result
        for start in range(0, len(given), len(formal)):
            bound = {
                _name(parameter): ([argument], grammar.scope)
                for parameter, argument in zip(formal, given[start:], strict=False)
            }
            result.multiply(self._body(grammar, definition, Scope({}, {}, bound, {})))
        return result


def _call(definition: Definition, row: Row) -> Node | None:
    """The bracket that comes next, if it can hold this definition's arguments."""
    call = row.call(definition.brackets)
    return call if call and len(arguments(call)) == len(definition.parameters) else None


def _subscript(node: Node) -> list[Node]:
    return [
        item for script in node.scripts if script.kind == "sub" for item in script.args if item.kind != "op"
    ]


def _name(node: Node) -> str:
    return Symbol(base_of(node) or "", node, {}).name()


def _scope(
    grammar: Grammar,
    definition: Definition,
    labels: dict[str, str],
    indices: dict[str, str],
    given: Sequence[Sequence[Node]],
) -> Scope:
    """An index of the body that has the name of one put in from outside is kept apart from it."""
    bound, outer = {}, grammar.scope
    labels = dict(labels)
    for parameter, argument in zip(definition.parameters, given, strict=False):
        base = base_of(parameter[0]) if len(parameter) == 1 else None
        if base is not None:
            bound[_name(parameter[0])] = (argument, outer)
            if len(argument) == 1 and (is_greek(base) or base in "abcdefij"):
                mark = outer.renamed.get(spelling(argument), spelling(argument))
                (labels if base == "f" else indices)[spelling(parameter)] = mark
        elif spelling(parameter) != spelling(argument):
            name = written([definition.symbol.node])
            raise Unreadable(f"{name} is defined for another argument", argument[0].pos if argument else None)
    plain = [mark.rstrip("#") for mark in indices.values()]
    apart = {mark: mark + "#" * (grammar.depth + 1) for mark in plain if not mark.isdigit()}
    renamed = {**grammar.outermost.renamed} | apart | labels | indices
    formals = [*filter(is_greek, indices)], [name for name in bound if name not in indices]
    return Scope(renamed, labels, bound, {**outer.loops}, formals)
