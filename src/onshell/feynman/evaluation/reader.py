"""What each symbol of an amplitude stands for."""

from collections.abc import Sequence

from onshell.budget import Budget
from onshell.errors import Unreadable
from onshell.feynman.evaluation import terms
from onshell.feynman.evaluation.legs import SPINORS, Legs
from onshell.feynman.evaluation.notation import TENSORS
from onshell.feynman.evaluation.parameters import Symbols
from onshell.feynman.evaluation.rows import Grammar, Row, Scope
from onshell.feynman.evaluation.shorthand import Definition, Formulas
from onshell.feynman.evaluation.symbols import Symbol, arguments, base_of, is_greek
from onshell.feynman.evaluation.tensors import Linear
from onshell.feynman.evaluation.terms import Term, Wrong, linear_term
from onshell.latex import Node, spelling

_LOOP_LETTERS = frozenset(("k", "l", "q", "ell", "r", "k'", "l'", "q'", "ell'"))
_INFINITESIMALS = frozenset(("epsilon", "eta", "delta"))
_MANDELSTAM = {"s": 1, "t": 2, "u": 3}
_MEASURED = ("m", "M", "v", "e", "g", "alpha", "s", "c", "G")
"""Letters whose measured value, given in a remark, defines nothing."""


def _vector_name(symbol: Symbol) -> str:
    return symbol.name([mark for mark in symbol.marks if not is_greek(mark)]) if symbol.marks else symbol.base


def _keep_indices(symbol: Symbol) -> None:
    symbol.marks = [mark for mark in symbol.marks if is_greek(mark)]


class Reader(Grammar):
    """A symbol is, in this order: a parameter of the definition being read, a loop momentum, shorthand
    with the very same marks, standard notation, shorthand with other marks."""

    def __init__(self, formulas: Formulas, legs: Legs, symbols: Symbols, loops: int, budget: Budget) -> None:
        super().__init__(formulas.source.text, loops, budget)
        self.definitions = formulas.definitions
        self.legs = legs
        self.symbols = symbols
        self.loop_numbers: dict[str, int] = {}
        self.measured: set[str] = set()
        self.expanding: list[Definition] = []

    def symbol(self, symbol: Symbol, row: Row, is_slashed: bool) -> Term:
        base = symbol.base
        if base == "d" and (term := self.measure(symbol, row)):
            return term
        name = _vector_name(symbol)
        if self.scope.bound and (term := self.parameter(symbol, name)):
            return term
        if name in self.loop_numbers:
            return self.loop_momentum(symbol, name)
        term = (
            (base in self.definitions and self.shorthand(symbol, row, exact=True))
            or self.standard(symbol, name, row, is_slashed)
            or (base in self.definitions and self.shorthand(symbol, row, exact=False))
            or self.customary(symbol, name)
        )
        if not term:
            raise Unreadable(f"unknown symbol {spelling([symbol.node])[:40]}", symbol.node.pos)
        return term

    def measure(self, symbol: Symbol, row: Row) -> Term | None:
        if len(symbol.powers) + len(symbol.upper) != 1 or len(symbol.marks) > 1 or not row.peek():
            return None
        (script,) = symbol.node.scripts[-1:]
        if spelling(script.args) not in ("d", "D", "n") and self.constant(script.args, symbol.node) != 4:
            raise Wrong("a loop measure is not in four dimensions")
        node = row.next()
        name = Symbol(base_of(node) or "", node, self.scope.renamed).name()
        self.measured.add(name)
        self.loop_number(name)
        symbol.marks, symbol.powers = [], []
        return Term()

    def loop_number(self, name: str) -> int:
        number = self.loop_numbers.setdefault(name, len(self.loop_numbers))
        if number == self.loops:
            raise Wrong(f"it has more loop momenta than the diagram has loops ({self.loops})")
        return number

    def loop_momentum(self, symbol: Symbol, name: str) -> Term:
        _keep_indices(symbol)
        return linear_term(Linear({2 * len(self.legs.particles) + self.loop_number(name): 1}))

    def parameter(self, symbol: Symbol, name: str) -> Term | None:
        bound = self.scope.bound
        if symbol.name() in bound:
            name, symbol.marks = symbol.name(), []
        elif name in bound and (symbol.base not in "gm" or not symbol.marks):
            _keep_indices(symbol)
        else:
            return None
        return self.outside(*bound[name])

    def outside(self, items: Sequence[Node], scope: Scope) -> Term:
        """An argument, which may use the very shorthand that it is an argument of."""
        expanding, self.expanding = self.expanding, self.expanding[:-1]
        term = self.scoped(items, scope)
        self.expanding = expanding
        return term

    def standard(self, symbol: Symbol, name: str, row: Row, is_slashed: bool) -> Term | None:
        base = symbol.base
        if base == "i" and not symbol.marks:
            return Term(1j)
        if base == "p" and (leg := self.numbered_leg(name[2:])) is not None:
            _keep_indices(symbol)
            return self.legs.momentum(leg)
        if base in TENSORS and (term := TENSORS[base](symbol)):
            return term
        if base == "epsilon":
            return self.polarisation(symbol, row, is_slashed)
        if base in SPINORS and (leg := self.leg_of(symbol, row)) is not None:
            return self.legs.spinor(symbol, leg)
        return self.number_for(symbol, self.symbols.value(symbol.name()))

    def customary(self, symbol: Symbol, name: str) -> Term | None:
        """What a symbol means if nothing defines it."""
        base, count = symbol.base, len(self.legs.particles)
        if name == "p" and count == 2:
            return self.legs.momentum(0)
        if (key := symbol.name().removeprefix("hat(")[:2].rstrip(")")) in _MANDELSTAM and count == 4:
            leg = _MANDELSTAM[key]
            vector = Linear({0: 1, leg: 1 if leg < self.legs.incoming else -1})
            return self.raised(linear_term(vector), 2)
        if base in _INFINITESIMALS and not symbol.marks:
            return Term(0)
        if base == "mu" and (symbol.powers or symbol.upper) and not self.regulator_power(symbol):
            symbol.marks, symbol.powers = [], []
            return Term()
        if name == "L":
            return Term(self.loops)
        if base in _LOOP_LETTERS and len(self.loop_numbers) < self.loops:
            return self.loop_momentum(symbol, name)
        return self.number_for(symbol, self.symbols.unflavoured(symbol.name()))

    def regulator_power(self, symbol: Symbol) -> complex:
        return self.constant(symbol.node.scripts[-1].args, symbol.node)

    @staticmethod
    def number_for(symbol: Symbol, value: float | None) -> Term | None:
        if value is None:
            return None
        symbol.marks = []
        return Term(value)

    def numbered_leg(self, number: str) -> int | None:
        is_leg = len(number) == 1 and "1" <= number <= str(len(self.legs.particles))
        return int(number) - 1 if is_leg else None

    def leg_of(self, symbol: Symbol, row: Row) -> int | None:
        """The leg named by the momentum in brackets, or by a number: `u(p_1, s)`, `u_1`."""
        numbered = next(
            (self.numbered_leg(m.strip("()")) for m in symbol.marks if m.strip("()").isdigit()), None
        )
        call = row.peek()
        if call is None or call.kind != "bracket" or call.text != "()":
            return numbered
        if call.scripts:
            outer = Symbol("", call, self.scope.renamed)
            is_indexed = symbol.base != "epsilon" or any(map(is_greek, symbol.marks))
            if outer.powers or (outer.marks and is_indexed):
                return numbered
        leg = self.leg_with_momentum(arguments(call)[0])
        if leg is None:
            return numbered
        row.at += 1
        if call.scripts:
            symbol.marks += outer.marks
            symbol.starred |= outer.starred
        return leg if numbered is None or len(self.legs.particles) > 2 else numbered

    def leg_with_momentum(self, items: Sequence[Node]) -> int | None:
        if len(items) != 1 or items[0].kind in ("bracket", "frac"):
            return None
        if items[0].kind == "number":
            return self.numbered_leg(items[0].text)
        term = self.sum(items)
        vector = term.linear
        if vector is None or vector.slashed or term.coefficient != 1 or list(vector.weights.values()) != [1]:
            return None
        (index,) = vector.weights
        return index if index < len(self.legs.particles) else None

    def polarisation(self, symbol: Symbol, row: Row, is_slashed: bool) -> Term | None:
        after = row.peek()
        if after and after.text == "*" and (after.scripts or ((call := row.peek(1)) and call.text == "()")):
            row.at += 1
            symbol.starred = True
            symbol.marks += Symbol("", after, self.scope.renamed).marks
        leg = self.leg_of(symbol, row)
        if leg is None:
            neighbours = row.items[max(0, row.at - 2) : row.at + 1]
            if not (
                symbol.marks or symbol.starred or is_slashed or any(n.text == "cdot" for n in neighbours)
            ):
                return None
            leg = self.legs.only_vector(symbol.starred)
        elif len(self.legs.particles) == 2 and "epsilon" in self.text and self.is_one_momentum():
            leg = int(symbol.starred) if "*" in self.text or "ast" in self.text else leg
        return None if leg is None else self.legs.polarisation(symbol, leg, is_slashed)

    def is_one_momentum(self) -> bool:
        """With two legs both polarisations may be given the same momentum, and a star tells them apart."""
        return not ("(p_2" in self.text and "(p_1" in self.text)

    def shorthand(self, symbol: Symbol, row: Row, exact: bool) -> Term | None:
        call = row.peek()
        given = arguments(call) if call and call.kind == "bracket" and call.text == "()" else []
        matches = []
        for definition in self.definitions[symbol.base]:
            self.budget.spend()
            if definition in self.expanding or (
                exact and sorted(definition.symbol.marks) != sorted(symbol.marks)
            ):
                continue
            if (marks := definition.actual_marks(symbol)) is not None:
                same = sum(a == b for a, b in zip(definition.formal, marks, strict=False))
                unfit = len(definition.parameters) not in (0, len(given))
                matches.append(
                    ((unfit, len(marks) - len(definition.formal), len(marks), -same), definition, marks)
                )
        if not matches:
            return None
        (unfit, *_), definition, marks = min(matches, key=lambda match: match[0])
        if symbol.base in _MEASURED and self.is_measured_value(definition):
            return None
        if unfit and symbol.base in (*SPINORS, "epsilon"):
            return None
        given = given if definition.parameters and not unfit else []
        self.expanding.append(definition)
        term = self.scoped(definition.body, self.scope_for(definition, marks, given))
        self.expanding.pop()
        symbol.marks = marks[len(definition.formal) :]
        term.coefficient /= definition.coefficient
        if given:
            return self.scripted(self.scripted(term, symbol), self.used_up(symbol, row.next()))
        return term

    def used_up(self, symbol: Symbol, call: Node) -> Symbol:
        symbol.marks, symbol.powers = [], []
        return Symbol("", call, self.scope.renamed)

    def is_measured_value(self, definition: Definition) -> bool:
        body = definition.body
        is_decimal = len(body) == 1 and body[0].kind == "number" and body[0].text != "0"
        return is_decimal and self.symbols.value(definition.symbol.name()) is not None

    def scope_for(self, definition: Definition, marks: list[str], given: list[list[Node]]) -> Scope:
        """An index of the body that has the name of one put in from outside is kept apart from it."""
        renamed = dict(zip(definition.formal, marks, strict=False))
        bound = {}
        for parameter, argument in zip(definition.parameters, given, strict=False):
            base = base_of(parameter[0]) if len(parameter) == 1 else None
            if base is None:
                if spelling(parameter) != spelling(argument):
                    raise Unreadable("the shorthand is defined for another argument", definition.body[0].pos)
                continue
            bound[Symbol(base, parameter[0], {}).name()] = (argument, self.scope)
            if len(argument) == 1 and (is_greek(base) or base in "abcdefij"):
                mark = spelling(argument)
                renamed[spelling(parameter)] = self.scope.renamed.get(mark, mark)
        apart = {mark.rstrip("#"): mark.rstrip("#") + "#" * self.depth for mark in renamed.values()}
        return Scope({mark: new for mark, new in apart.items() if not mark.isdigit()} | renamed, bound)

    def amplitude(self, items: Sequence[Node]) -> Term:
        term = self.sum(items)
        if not term.coefficient:
            raise Wrong("the amplitude is zero")
        self.legs.close(term)
        return term

    def check(self, term: Term) -> None:
        """Raises if something that every amplitude has is missing."""
        if term.free:
            terms.refuse_open(term)
        if len(self.measured) < self.loops:
            raise Wrong(f"it has {len(self.measured)} of the {self.loops} loop measures d^4q/(2 pi)^4")
        for leg in self.legs.uncoloured():
            raise Wrong(f"the colour index {self.legs.colour_index(leg)} of leg {leg + 1} is missing")
        for leg, particle in enumerate(self.legs.particles):
            if particle.kind == "vector" and leg not in self.legs.polarised:
                raise Wrong(f"the polarisation of leg {leg + 1} is missing")
