"""What each symbol of an amplitude stands for."""

from collections.abc import Sequence
from functools import cache

from onshell.budget import Budget
from onshell.errors import Unreadable
from onshell.feynman.evaluation import operators, wavefunctions
from onshell.feynman.evaluation.formulas import Formulas
from onshell.feynman.evaluation.grammar import TOP, Grammar, Row
from onshell.feynman.evaluation.legs import SPINORS, Legs
from onshell.feynman.evaluation.loops import LOOP_LETTERS, Loops
from onshell.feynman.evaluation.notation import TENSORS
from onshell.feynman.evaluation.parameters import GENERIC, Symbols
from onshell.feynman.evaluation.shorthand import Shorthand
from onshell.feynman.evaluation.symbols import Symbol, base_of, is_greek, plain_key, with_scripts, written
from onshell.feynman.evaluation.tensors import Linear
from onshell.feynman.evaluation.terms import Term, Wrong, linear_term
from onshell.feynman.particles import PARTICLES
from onshell.latex import Node, parse, spelling

_PAIRED = frozenset(("g", "eta", "delta", "sigma"))
_INFINITESIMALS = frozenset(("epsilon", "eta", "delta"))
_MANDELSTAM = {"s": 1, "t": 2, "u": 3, "hat(s)": 1, "hat(t)": 2, "hat(u)": 3}
_FOUR_DIMENSIONAL = frozenset(("gamma", "epsilon", "g", "p", "q", "k", "l"))
"""FeynCalc puts a bar on these."""
_SCALE = 1.2873046159
_STEADY = frozenset((*"egimMpqklsc", "ell", "pi"))
"""Letters whose meaning does not depend on the items around them, unless the answer defines them."""
_PLACEHOLDERS = frozenset("NDdI")
"""Letters that are more often shorthand than standard notation."""
_DIMENSIONLESS = frozenset("NCTIQVdD")
"""A number given for any other standard symbol, as in `v = 246`, is a remark on its measured value."""


class Reader(Grammar):
    """A symbol is, in this order: a parameter of the definition being read, a loop momentum, shorthand
    with the very same marks, standard notation, shorthand with other marks, what it is by custom."""

    def __init__(
        self, formulas: Formulas, legs: Legs, loops: Loops, symbols: Symbols, budget: Budget
    ) -> None:
        super().__init__(formulas.source.text, loops.count, budget)
        self.defined = formulas.definitions
        self.shorthand = Shorthand(formulas.definitions)
        self.legs = legs
        self.symbols = symbols
        self.loop_momenta = loops
        if symbols.given is GENERIC and not self.defined:
            self.known = _usual(len(legs.particles)).copy()
        self.dimension = ""
        """As the last measure wrote it."""

    def atom(self, node: Node, row: Row, is_slashed: bool) -> Term:
        kind, text = node.kind, node.text
        if kind == "letter":
            term = self.named(text.removeprefix("var"), node, row, is_slashed)
        elif text == "slashed" and kind == "accent":
            term = operators.slash(self, node, row)
            text = node.args[0].text
        else:
            self.descend()
            term = self.decorated(node, row, is_slashed)
            self.depth -= 1
            return term
        if text in _STEADY and text not in self.defined and self.scope is TOP:
            self.remember(node, term)
        return term

    def remember(self, node: Node, term: Term) -> None:
        if term.is_number:
            value: complex | Linear | None = term.coefficient
        else:
            value = term.linear if term.coefficient == 1 else None
        if value is not None and (key := plain_key(node)):
            self.known[key] = value

    def decorated(self, node: Node, row: Row, is_slashed: bool) -> Term:
        """A command, or an item in braces, in a font or under an accent."""
        kind, args = node.kind, node.args
        if kind == "command":
            if node.text == "int" and node.scripts and "int" in self.defined:
                return self.shorthand.measure(self, node)
            return operators.command(self, node, row)
        if len(args) == 1 and ((kind in ("row", "font") and node.text != "cal") or node.text == "vec"):
            return self.factor(with_scripts(args[0], node.scripts), row, is_slashed)
        if kind == "accent" and args and args[0].kind == "letter" and (len(args) > 1 or args[0].scripts):
            marked = Node("accent", node.text, node.pos, [Node("letter", args[0].text, args[0].pos)])
            marked.scripts = args[0].scripts + node.scripts
            return self.sum([marked, *args[1:]]) if args[1:] else self.decorated(marked, row, is_slashed)
        base = base_of(node)
        if base is None:
            return self.group(node, row)
        if base not in self.defined and base not in self.loop_momenta.numbers and node.kind == "accent":
            if node.text == "hat" and base not in _MANDELSTAM and base not in TENSORS:
                return operators.slash(self, node, row)
            if node.text == "bar" and base_of(args[0]) in _FOUR_DIMENSIONAL:
                return self.factor(with_scripts(args[0], node.scripts), row, is_slashed)
        if base in operators.TRACES:
            return operators.trace(self, node, row)
        return self.named(base, node, row, is_slashed)

    def named(self, base: str, node: Node, row: Row, is_slashed: bool) -> Term:
        if base in "Tt" and not node.scripts and (after := row.peek()) and after.text == "r":
            return operators.trace(self, row.next(), row)
        symbol = Symbol(base, node, self.scope.renamed)
        base = symbol.base
        if base in _PAIRED and len(symbol.marks) == 1 and is_greek(symbol.marks[0]):
            symbol.marks += self.loose_index(row)
        term = (
            (base == "d" and self.measure(symbol, row))
            or (self.scope.bound and self.shorthand.parameter(self, symbol))
            or (symbol.vector_name() in self.loop_momenta.numbers and self.loop_momentum(symbol))
            or (self.overridden if base in self.defined else self.standard)(symbol, row, is_slashed)
            or self.customary(symbol, row)
        )
        if not term:
            raise Unreadable(f"unknown symbol {written([node])}", node.pos)
        if symbol.starred and not base.startswith("epsilon") and not _ignores_star(term):
            raise Unreadable("only a polarisation can be conjugated", node.pos)
        return self.scripted(term, symbol) if symbol.marks or symbol.powers else term

    def loose_index(self, row: Row) -> list[str]:
        """The second index of `g_μν`, written without braces."""
        after = row.peek()
        if after and after.kind == "letter" and not after.scripts and self.text[after.pos - 1].isalpha():
            return [row.next().text] if is_greek(after.text) else []
        return []

    def measure(self, symbol: Symbol, row: Row) -> Term | None:
        if len(symbol.powers) + len(symbol.upper) != 1 or len(symbol.marks) > 1 or not row.peek():
            return None
        dimension = symbol.node.scripts[-1].args
        self.dimension = spelling(dimension)
        if self.dimension not in ("d", "D") and self.constant(dimension, symbol.node) != 4:
            if "d" in self.defined:
                return None
            raise Wrong("a loop measure is not in four dimensions")
        node, scope = row.next(), self.scope
        if node.kind in ("row", "bracket") and len(node.args) == 1:
            node = with_scripts(node.args[0], node.scripts)
        while (name := Symbol(base_of(node) or "", node, scope.renamed).name()) in scope.bound:
            (node, *_), scope = scope.bound[name][0] or [node], scope.bound[name][1]
        if self.loop_momenta.anew or node.text not in LOOP_LETTERS:
            self.known.clear()
        index = 2 * len(self.legs.particles) + self.loop_momenta.measure(name, scope)
        if (
            scope is TOP
            and node.text in LOOP_LETTERS
            and (key := plain_key(node))
            and not any(map(is_greek, name.split(":")))
        ):
            self.known |= _with_slashed(key, index)
        symbol.marks, symbol.powers = [], []
        return Term()

    def loop_momentum(self, symbol: Symbol) -> Term:
        number = self.loop_momenta.number(symbol.vector_name(), self.scope)
        symbol.keep_indices()
        return linear_term(Linear({2 * len(self.legs.particles) + number: 1}))

    def overridden(self, symbol: Symbol, row: Row, is_slashed: bool) -> Term | None:
        """A symbol whose letter the answer defines. A remark that cannot be read leaves it as it is."""
        is_leg = symbol.base == "p" or ((symbol.base in SPINORS or symbol.base == "epsilon") and row.call())
        if is_leg and (term := self.standard(symbol, row, is_slashed)):
            return term
        state = self.scope, self.depth, row.at, list(symbol.marks), list(self.shorthand.active)
        failure = None
        try:
            if term := self.redefined(symbol, row):
                return term
        except Unreadable as error:
            if symbol.base in _PLACEHOLDERS:
                raise
            failure = error
        self.scope, self.depth, row.at, symbol.marks, self.shorthand.active = state
        if term := self.standard(symbol, row, is_slashed):
            return term
        if failure:
            raise failure
        match = self.shorthand.match(self, symbol, row, exact=False)
        return match and self.shorthand.expand(self, match, symbol, row)

    def redefined(self, symbol: Symbol, row: Row) -> Term | None:
        """Shorthand that goes before standard notation: with the very same marks, or with Lorentz
        indices that could be taken for labels, as `Q_\\mu` after `Q = p_1 + p_2`."""
        if match := self.shorthand.match(self, symbol, row, exact=True):
            is_remark = self.is_measurement(symbol, match[0].body.items)
            return None if is_remark else self.shorthand.expand(self, match, symbol, row)
        if symbol.base in _PAIRED or not symbol.marks or not all(map(is_greek, symbol.marks)):
            return None
        match = self.shorthand.match(self, symbol, row, exact=False)
        term = match and self.shorthand.expand(self, match, symbol, row)
        return term if term and term.free else None

    def is_measurement(self, symbol: Symbol, body: Sequence[Node]) -> bool:
        is_number = len(body) == 1 and body[0].kind == "number" and body[0].text != "0"
        return is_number and symbol.base not in _DIMENSIONLESS and bool(self.symbols.value(symbol.name()))

    def standard(self, symbol: Symbol, row: Row, is_slashed: bool) -> Term | None:
        base = symbol.base
        if base == "p" and (leg := self.legs.numbered(symbol.vector_name()[2:])) is not None:
            symbol.keep_indices()
            return self.legs.momentum(leg)
        if base in TENSORS and (term := TENSORS[base](symbol)):
            return term
        if base == "i" and not symbol.marks:
            return Term(1j)
        if base in ("epsilon", "epsilon'"):
            return wavefunctions.polarisation(self, self.legs, symbol, row, is_slashed)
        if base in SPINORS and (term := wavefunctions.spinor(self, self.legs, symbol, row)):
            return term
        return _number(symbol, self.symbols.value(self.parameter_name(symbol)))

    def parameter_name(self, symbol: Symbol) -> str:
        if self.scope.renamed and symbol.marks:
            return Symbol(symbol.base.rstrip("'"), symbol.node, self.scope.labels).name()
        return symbol.name()

    def customary(self, symbol: Symbol, row: Row) -> Term | None:
        base, count = symbol.base, len(self.legs.particles)
        if symbol.vector_name() == "p" and count == 2:
            return self.legs.momentum(0)
        if symbol.name() in _MANDELSTAM and (count == 4 or (_MANDELSTAM[base], self.legs.incoming) == (1, 2)):
            leg = _MANDELSTAM[base]
            return self.raised(linear_term(Linear({0: 1, leg: 1 if leg < self.legs.incoming else -1})), 2)
        if base in _INFINITESIMALS and symbol.marks in ([], ["+"]):
            return _number(symbol, 0)
        if base == "mu" and [script.kind for script in symbol.node.scripts] == ["sup"]:
            # The scale of dimensional regularisation, which a power of zero removes.
            symbol.powers = [symbol.node.scripts[0].args]
            return _number(symbol, _SCALE)
        if symbol.name() == "n" == self.dimension:
            return Term(4)
        if symbol.name() == "L":
            return Term(self.loops)
        if base in LOOP_LETTERS and self.loop_momenta.met < self.loops:
            return self.loop_momentum(symbol)
        if base == "phi":
            return wavefunctions.feyncalc_spinor(self, self.legs, symbol, row)
        name = self.parameter_name(symbol)
        value = self.symbols.unflavoured(name)
        return _number(symbol, self.symbols.of_particle(name) if value is None else value)


def _ignores_star(term: Term) -> bool:
    """Real numbers, and shorthand for polarisations."""
    are_vectors = all(type(tensor) is Linear and not tensor.slashed for tensor, _ in term.factors)
    return are_vectors and not term.coefficient.imag


def _with_slashed(key: str, index: int) -> dict[str | None, complex | Linear]:
    return {key: Linear({index: 1}), f"/{key}": Linear({index: 1}, slashed=True)}


@cache
def _usual(legs: int) -> dict[str | None, complex | Linear]:
    """The symbols that the prompt lists, ready for `known`."""
    symbols = Symbols(GENERIC, set())
    known: dict[str | None, complex | Linear] = {"i": 1j}
    masses = {particle.mass for particle in PARTICLES.values() if particle.mass}
    for latex in ("e", r"\pi", "s_W", "c_W", "g_s", *masses):
        (node,), (squared,) = parse(latex).args, parse(f"{latex}^2").args
        value = symbols.table[Symbol(node.text, node, {}).name()]
        known |= {plain_key(node): value, plain_key(squared): value**2}
    for leg in range(legs):
        known |= _with_slashed(f"psub{leg + 1}", leg)
    return known


def _number(symbol: Symbol, value: float | None) -> Term | None:
    if value is None:
        return None
    symbol.marks = []
    return Term(value)
