"""The spinors, polarisations and colours of the external particles."""

from onshell.feynman.diagram import Process
from onshell.feynman.evaluation.symbols import Symbol, is_greek, is_latin
from onshell.feynman.evaluation.tensors import CONSTANT, Linear, Tensor
from onshell.feynman.evaluation.terms import COLOUR, DIRAC, Term, Wrong, linear_term, term_of
from onshell.feynman.particles import PARTICLES

SPINORS = {"u": "u", "v": "v", "bar(u)": r"\bar{u}", "bar(v)": r"\bar{v}"}
_SPINOR_OF = {(True, False): "u", (True, True): "bar(v)", (False, False): "bar(u)", (False, True): "v"}


def _is_helicity(mark: str) -> tuple[bool, bool]:
    """Which of two Greek marks is less likely to be the Lorentz index."""
    return mark.startswith(("lambda", "gamma")), mark.startswith("sigma")


def _is_no_dirac_index(mark: str) -> tuple[bool, bool, bool]:
    """On a spinor, a colour, a spin or a momentum is less likely to be one than another letter."""
    return mark[:2] in ("i_", "s_", "s", "p_"), not is_greek(mark), mark[0] in "ijkn"


class Legs:
    """Legs are numbered from 0.

    `implied` are the quarks whose colour runs along their line unwritten. `by_star` is for two legs whose
    polarisations are given one momentum, so that only a star tells them apart. With `dirac_indices`,
    a letter on a spinor is its Dirac index, where otherwise it names a flavour or a spin.
    """

    def __init__(
        self, process: Process, implied: frozenset[int] = frozenset(), dirac_indices: bool = False
    ) -> None:
        self.particles = [PARTICLES[name] for name in process.particles]
        self.process = process
        self.incoming = len(process.incoming)
        self.implied = implied
        self.dirac_indices = dirac_indices
        self.by_star = False
        self.has_marked_spinor = False
        self.quarks = [leg for leg, particle in enumerate(self.particles) if abs(particle.colour) == 3]
        self.coloured: set[int] = set()
        self.polarised: set[int] = set()

    def numbered(self, number: str) -> int | None:
        return int(number) - 1 if len(number) == 1 and "1" <= number <= str(len(self.particles)) else None

    def carrying(self, weights: dict[int, complex]) -> int | None:
        """The leg that has this momentum, up to a sign and overall conservation."""
        count = len(self.particles)
        if len(weights) == 1:
            ((leg, weight),) = weights.items()
            return leg if leg < count and weight in (1, -1) else None
        if max(weights) >= count:
            return None
        entering = [weights.get(leg, 0) * (1 if leg < self.incoming else -1) for leg in range(count)]
        for leg, own in enumerate(entering):
            others = {*entering[:leg], *entering[leg + 1 :]}
            if len(others) == 1 and own - others.pop() in (1, -1):
                return leg
        return None

    def momentum(self, leg: int) -> Term:
        return linear_term(Linear({leg: 1}))

    def colour_index(self, leg: int) -> str:
        return f"{'a' if self.particles[leg].colour == 8 else 'i'}_{leg + 1}"

    def spinor_name(self, leg: int) -> str | None:
        particle = self.particles[leg]
        return _SPINOR_OF[leg < self.incoming, particle.is_anti] if particle.kind == "fermion" else None

    def is_barred(self, leg: int) -> bool:
        return self.spinor_name(leg) in ("bar(u)", "bar(v)")

    def colour(self, leg: int, key: str) -> Term:
        self.coloured.add(leg)
        return term_of(Tensor(lambda values: values.colours[leg]), (key,), (abs(self.particles[leg].colour),))

    def spinor(self, symbol: Symbol, leg: int) -> Term:
        if len(self.particles) == 2 and self.spinor_name(leg) != symbol.base:
            leg = 1 - leg
        if (name := self.spinor_name(leg)) != symbol.base:
            needs = f"needs {SPINORS[name]}, not" if name else "is no fermion and has no"
            raise Wrong(f"leg {leg + 1} {needs} {SPINORS[symbol.base]}")
        end = self.is_barred(leg)
        hands = [mark for mark in symbol.marks if mark in ("L", "R")]
        marks = [mark for mark in symbol.take_indices() if is_greek(mark) or is_latin(mark)]
        marks.sort(key=_is_no_dirac_index)
        self.has_marked_spinor |= bool(marks)
        key = (
            marks.pop(0)
            if self.dirac_indices and marks and marks[0] != self.colour_index(leg)
            else DIRAC[end]
        )
        term = term_of(Tensor(lambda values: values.spinors[leg]), (key,), (4,))
        for hand in hands[:1]:
            projector = term_of(CONSTANT["P_L" if (hand == "L") != end else "P_R"], DIRAC, (4, 4))
            term = term.multiply(projector) if end else projector.multiply(term)
        indices = [mark for mark in marks if is_latin(mark) and mark[0] in "ijkn"]
        if self.particles[leg].colour != 1:
            if indices and indices[0] != self.colour_index(leg):
                term.multiply(self.colour(leg, indices[0]))
            elif leg in self.implied:
                term.multiply(self.colour(leg, COLOUR[end]))
        return term

    def only_vector(self, starred: bool) -> int | None:
        """The leg that a polarisation with no momentum or number must belong to."""
        legs = [leg for leg, particle in enumerate(self.particles) if particle.kind == "vector"]
        if len(legs) > 1:
            legs = [leg for leg in legs if (leg >= self.incoming) == starred]
        return legs[0] if len(legs) == 1 else None

    def polarisation(self, symbol: Symbol, leg: int, is_slashed: bool) -> Term:
        """The symbol keeps its Lorentz index, and loses the labels of helicity and particle."""
        if len(self.particles) == 2 and self.by_star:
            leg = int(symbol.starred)
        if self.particles[leg].kind != "vector":
            raise Wrong(f"leg {leg + 1} is no vector boson and has no polarisation")
        self.polarised.add(leg)
        term = linear_term(Linear({len(self.particles) + leg: 1}))
        marks = symbol.take_indices()
        greek = sorted(filter(is_greek, marks), key=_is_helicity)
        symbol.marks = [] if is_slashed else greek[:1]
        colours = [mark for mark in marks if is_latin(mark) and mark[0] in "abcde"]
        if self.particles[leg].colour == 8 and colours and colours[0] != self.colour_index(leg):
            term.multiply(self.colour(leg, colours[0]))
        return term

    def closed(self, term: Term) -> Term:
        """With the colour of each leg contracted. A lone quark line may be a matrix, or be left out."""
        for leg, particle in enumerate(self.particles):
            if particle.colour != 1 and leg not in self.coloured and self.colour_index(leg) in term.free:
                term.multiply(self.colour(leg, self.colour_index(leg)))
        quarks = [leg for leg in self.uncoloured() if self.particles[leg].colour != 8]
        if len(self.quarks) == 2 and sorted(map(self.is_barred, quarks)) == [False, True]:
            barred, other = sorted(quarks, key=self.is_barred, reverse=True)
            return self.colour(barred, COLOUR[1]).multiply(term).multiply(self.colour(other, COLOUR[0]))
        return term

    def second_reading(self) -> "Legs | None":
        """How to read the amplitude again, if this reading has shown that it leaves something implied."""
        unwritten = frozenset(self.uncoloured()).intersection(self.quarks)
        if len(self.quarks) > 2 and unwritten:
            return Legs(self.process, unwritten, self.dirac_indices)
        if [particle.kind for particle in self.particles] == ["vector"] * 2 and len(self.polarised) == 1:
            legs = self.unread()
            legs.by_star = True
            return legs
        return None

    def unread(self) -> "Legs":
        return Legs(self.process, self.implied, self.dirac_indices)

    def check(self) -> None:
        for leg, particle in enumerate(self.particles):
            if particle.kind == "vector" and leg not in self.polarised:
                raise Wrong(f"the polarisation of leg {leg + 1} is missing")
        for leg in self.uncoloured():
            raise Wrong(f"the colour index {self.colour_index(leg)} of leg {leg + 1} is missing")

    def uncoloured(self) -> list[int]:
        return [leg for leg, p in enumerate(self.particles) if p.colour != 1 and leg not in self.coloured]
