"""The factor that each vertex, propagator and leg of a diagram gives."""

import re
from itertools import count

from onshell.feynman.amplitudes import notation
from onshell.feynman.amplitudes.flow import Chain, Flow
from onshell.feynman.amplitudes.notation import bracketed, negated, script, total
from onshell.feynman.diagram import Diagram, Momentum
from onshell.feynman.diagrams import routing
from onshell.feynman.particles import PARTICLES
from onshell.feynman.theory import PROPAGATORS

_GREEK = r"\mu \nu \rho \sigma \alpha \beta \kappa \lambda \xi \chi \zeta \omega".split()  # noqa: SIM905
_INDEX = re.compile(r"(\^?)<(a?)(\d)>")
_MOMENTUM = re.compile(r"<(?:k(\d))?-k(\d)>")
_MUON = PARTICLES["mu-"].mass


class Factors:
    """Indices are named as they are first written, so factors are asked for from left to right."""

    def __init__(self, diagram: Diagram, flow: Flow) -> None:
        self.flow = flow
        self.incoming = len(diagram.process.incoming)
        self.particles = [PARTICLES[field] for field in flow.fields]
        self.momenta = _entering_momenta(diagram)
        self._lorentz_names = iter(self._alphabet())
        self._colour_names = (f"b_{script(n)}" for n in count(1))
        self._lorentz: dict[int, str] = {}
        self._colour: dict[tuple[str, int], str] = {}

    def _alphabet(self) -> list[str]:
        needed = sum(particle.kind == "vector" for particle in self.particles)
        letters = _GREEK[1:] if any(particle.mass == _MUON for particle in self.particles) else _GREEK
        return letters if needed <= len(letters) else [rf"\nu_{script(n + 1)}" for n in range(needed)]

    def lorentz(self, end: int) -> str:
        if end not in self._lorentz:
            self._lorentz[end] = next(self._lorentz_names)
        return self._lorentz[end]

    def adjoint(self, end: int) -> str:
        return f"a_{end + 1}" if self.flow.is_leg(end) else self._summed("line", self.flow.line(end))

    def _summed(self, owner: str, number: int) -> str:
        if (owner, number) not in self._colour:
            self._colour[owner, number] = next(self._colour_names)
        return self._colour[owner, number]

    def vertex(self, vertex: int) -> str:
        _, coupling, structure = self.flow.rules[vertex]
        coupling = self._indexed(coupling, vertex)
        terms = [self._indexed(self._with_momentum(term, vertex), vertex) for term in structure]
        term = terms[0] if len(terms) == 1 else rf"\left[{total(terms)}\right]"
        if r"\left" in term:
            return f"{bracketed(coupling) if coupling.startswith('-') else coupling} {term}"
        if term.startswith("-"):
            coupling, term = negated(coupling), negated(term)
        return bracketed(f"{coupling} {term}".rstrip())

    def _with_momentum(self, term: str, vertex: int) -> str:
        found = _MOMENTUM.search(term)
        if not found:
            return term
        ends, legs = self.flow.ends[vertex], self.flow.leg_count
        momentum = notation.reversed_momentum(self.momenta[ends[int(found[2]) - 1]])
        if found[1]:
            added = self.momenta[ends[int(found[1]) - 1]]
            difference = tuple(map(int.__add__, added, momentum))
            momentum = notation.shortest(difference, self.incoming, legs)
        minus, vector = notation.signed_vector(momentum, legs)
        term = term.replace(found[0], vector)
        return negated(term) if minus else term

    def _indexed(self, template: str, vertex: int) -> str:
        ends = self.flow.ends[vertex]

        def index(found: re.Match[str]) -> str:
            raised, colour, slot = found[1], found[2], int(found[3]) - 1
            if colour:
                return self._summed("vertex", vertex) if slot < 0 else self.adjoint(ends[slot])
            name = self.lorentz(ends[slot])
            return f"^{script(name)}" if raised else name

        return _INDEX.sub(index, template)

    def propagator(self, end: int) -> str:
        """Of the line that enters at `end`."""
        particle, momentum, legs = self.particles[end], self.momenta[end], self.flow.leg_count
        numerator = PROPAGATORS[particle.kind]
        if particle.kind == "vector":
            first, second = self.lorentz(end), self.lorentz(self.flow.opposite(end))
            numerator = numerator.replace("<1>", first).replace("<2>", second)
        elif particle.kind == "fermion":
            parts = [*notation.terms(momentum, legs, slashed=True), *filter(None, [particle.mass])]
            matrix = f" {parts[0]}" if len(parts) == 1 and parts[0][0] != "-" else f"({total(parts)})"
            numerator = numerator.replace("<slashed+mass>", matrix)
        routed = self.momenta[max(end, self.flow.opposite(end))]
        square = f"{notation.signed_vector(routed, legs)[1]}^2" if any(routed) else ""
        if particle.mass:
            return rf"\frac{{{numerator}}}{{{square + ' - ' if square else '-'}{particle.mass}^2}}"
        pole = square or r"i\varepsilon"
        return rf"\frac{{{numerator}}}{{{pole}}}"

    def wave_function(self, leg: int) -> str:
        """The spinor or polarisation of a leg; empty for a scalar or a ghost."""
        particle, incoming = self.particles[leg], leg < self.incoming
        if particle.kind == "vector":
            return rf"\epsilon{'' if incoming else '^*'}_{script(self.lorentz(leg))}(p_{leg + 1})"
        if particle.kind != "fermion":
            return ""
        letter = "v" if incoming == particle.is_anti else "u"
        return (rf"\bar{{{letter}}}" if particle.is_anti else letter) + f"(p_{leg + 1})"

    def colour(self, chain: Chain) -> str:
        """The colour factor of a quark line; empty for any other."""
        ends = [self.flow.ends[vertex] for vertex in chain.vertices]
        if self.particles[ends[0][1]].colour != 3:
            return ""
        generators = [f"T^{{{self.adjoint(end)}}}" for *_, end in ends if self.particles[end].colour == 8]
        product = " ".join(generators)
        if chain.legs is None:
            return rf"\mathrm{{Tr}}\left[{product}\right]" if generators else "N_c"
        matrix = f"({product})" if len(generators) > 1 else product or r"\delta"
        return f"{matrix}_{{i_{chain.legs[0] + 1} i_{chain.legs[1] + 1}}}"


def _entering_momenta(diagram: Diagram) -> list[Momentum]:
    """The momentum that enters the vertex at each end."""
    legs, incoming = len(diagram.legs), len(diagram.process.incoming)
    zero = (0,) * (legs + diagram.loops)
    momenta = [(*zero[:leg], 1 if leg < incoming else -1, *zero[leg + 1 :]) for leg in range(legs)]
    for momentum in routing(diagram):
        momenta += (notation.reversed_momentum(momentum), momentum)
    return momenta
