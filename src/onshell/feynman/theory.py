"""The Feynman rules of the Standard Model in 't Hooft-Feynman gauge, and its subsets.

The signs are Peskin and Schroeder's: D = d - i e Q A - i (g/c_W)(T3 - Q s_W^2) Z
- i (g/sqrt 2)(W+ T+ + W- T-) - i g_s T^a G^a, with the doublet (G+, (v + H + i G0)/sqrt 2)
and linear R_xi gauge fixing. All fields and momenta enter their vertex.

In a structure, <n> is the Lorentz index of the nth field, <an> its adjoint colour index, <kn> its
momentum and <a0> a summed index. A quark line carries a T^a for each gluon on it, and an internal
line has the same colour at both ends.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from onshell.feynman.particles import PARTICLES, anti

PROPAGATORS = {
    "fermion": r"i<slashed+mass>",
    "vector": r"-i g_{<1><2>}",
    "scalar": "i",
    "ghost": "i",
}
"""Numerators over k^2 - m^2, with k along the arrow."""

# A structure is a sum of terms.
SCALAR = ("",)
GAMMA = (r"\gamma^<3>",)
METRIC_23 = ("g^{<2><3>}",)
METRIC_34 = ("g^{<3><4>}",)
DERIVATIVE = ("<k1-k2>^<3>",)
GHOST = ("<-k1>^<3>",)
CUBIC = ("g^{<1><2>} <k1-k2>^<3>", "g^{<2><3>} <k2-k3>^<1>", "g^{<3><1>} <k3-k1>^<2>")
QUARTIC = ("2 g^{<1><2>} g^{<3><4>}", "-g^{<1><3>} g^{<2><4>}", "-g^{<1><4>} g^{<2><3>}")
FOUR_GLUONS = (
    "f^{<a1> <a2> <a0>} f^{<a3> <a4> <a0>} (g^{<1><3>} g^{<2><4>} - g^{<1><4>} g^{<2><3>})",
    "f^{<a1> <a3> <a0>} f^{<a2> <a4> <a0>} (g^{<1><2>} g^{<3><4>} - g^{<1><4>} g^{<2><3>})",
    "f^{<a1> <a4> <a0>} f^{<a2> <a3> <a0>} (g^{<1><2>} g^{<3><4>} - g^{<1><3>} g^{<2><4>})",
)


class Rule(NamedTuple):
    """A vertex factor, coupling times structure. A barred fermion or ghost comes before its partner."""

    fields: tuple[str, ...]
    coupling: str
    structure: tuple[str, ...]


def _rules(structure: tuple[str, ...], couplings: dict[str, str]) -> list[Rule]:
    return [Rule(tuple(fields.split()), coupling, structure) for fields, coupling in couplings.items()]


_GAUGE = [
    *_rules(CUBIC, {"a W+ W-": "-i e", "Z W+ W-": "-i g c_W"}),
    *_rules(
        QUARTIC,
        {
            "W+ W+ W- W-": "i g^2",
            "W+ W- Z Z": "-i g^2 c_W^2",
            "W+ W- a Z": "-i e g c_W",
            "W+ W- a a": "-i e^2",
        },
    ),
]

_HIGGS = [
    *_rules(
        SCALAR,
        {
            "H H H": r"-\frac{3 i M_H^2}{v}",
            "H G0 G0": r"-\frac{i M_H^2}{v}",
            "H G+ G-": r"-\frac{i M_H^2}{v}",
            "H H H H": r"-\frac{3 i M_H^2}{v^2}",
            "H H G0 G0": r"-\frac{i M_H^2}{v^2}",
            "H H G+ G-": r"-\frac{i M_H^2}{v^2}",
            "G0 G0 G0 G0": r"-\frac{3 i M_H^2}{v^2}",
            "G0 G0 G+ G-": r"-\frac{i M_H^2}{v^2}",
            "G+ G+ G- G-": r"-\frac{2 i M_H^2}{v^2}",
        },
    ),
    *_rules(
        DERIVATIVE,
        {
            "G+ G- a": "i e",
            "G+ G- Z": r"\frac{i g (c_W^2 - s_W^2)}{2 c_W}",
            "G0 H Z": r"\frac{g}{2 c_W}",
            "G+ H W-": r"\frac{i g}{2}",
            "G- H W+": r"-\frac{i g}{2}",
            "G+ G0 W-": r"\frac{g}{2}",
            "G- G0 W+": r"\frac{g}{2}",
        },
    ),
    *_rules(
        METRIC_23,
        {
            "H W+ W-": "i g M_W",
            "H Z Z": r"\frac{i g M_Z}{c_W}",
            "G+ W- a": "i e M_W",
            "G- W+ a": "i e M_W",
            "G+ W- Z": "-i g s_W^2 M_Z",
            "G- W+ Z": "-i g s_W^2 M_Z",
        },
    ),
    *_rules(
        METRIC_34,
        {
            "H H W+ W-": r"\frac{i g^2}{2}",
            "G0 G0 W+ W-": r"\frac{i g^2}{2}",
            "G+ G- W+ W-": r"\frac{i g^2}{2}",
            "H H Z Z": r"\frac{i g^2}{2 c_W^2}",
            "G0 G0 Z Z": r"\frac{i g^2}{2 c_W^2}",
            "G+ G- Z Z": r"\frac{i g^2 (c_W^2 - s_W^2)^2}{2 c_W^2}",
            "G+ G- a Z": r"\frac{i e g (c_W^2 - s_W^2)}{c_W}",
            "G+ G- a a": "2 i e^2",
            "H G+ W- a": r"\frac{i e g}{2}",
            "H G- W+ a": r"\frac{i e g}{2}",
            "H G+ W- Z": r"-\frac{i g^2 s_W^2}{2 c_W}",
            "H G- W+ Z": r"-\frac{i g^2 s_W^2}{2 c_W}",
            "G0 G+ W- a": r"\frac{e g}{2}",
            "G0 G- W+ a": r"-\frac{e g}{2}",
            "G0 G+ W- Z": r"-\frac{g^2 s_W^2}{2 c_W}",
            "G0 G- W+ Z": r"\frac{g^2 s_W^2}{2 c_W}",
        },
    ),
]

_GHOSTS = [
    *_rules(
        GHOST,
        {
            "ghWp~ ghWp a": "i e",
            "ghWm~ ghWm a": "-i e",
            "ghWp~ ghWp Z": "i g c_W",
            "ghWm~ ghWm Z": "-i g c_W",
            "ghWp~ ghA W+": "-i e",
            "ghWm~ ghA W-": "i e",
            "ghA~ ghWp W-": "-i e",
            "ghA~ ghWm W+": "i e",
            "ghWp~ ghZ W+": "-i g c_W",
            "ghWm~ ghZ W-": "i g c_W",
            "ghZ~ ghWp W-": "-i g c_W",
            "ghZ~ ghWm W+": "i g c_W",
        },
    ),
    *_rules(
        SCALAR,
        {
            "ghZ~ ghZ H": r"-\frac{i g M_Z}{2 c_W}",
            "ghWp~ ghWp H": r"-\frac{i g M_W}{2}",
            "ghWm~ ghWm H": r"-\frac{i g M_W}{2}",
            "ghWp~ ghWp G0": r"\frac{g M_W}{2}",
            "ghWm~ ghWm G0": r"-\frac{g M_W}{2}",
            "ghZ~ ghWm G+": r"\frac{i g M_Z}{2}",
            "ghZ~ ghWp G-": r"\frac{i g M_Z}{2}",
            "ghWp~ ghZ G+": r"-\frac{i g (c_W^2 - s_W^2) M_Z}{2}",
            "ghWm~ ghZ G-": r"-\frac{i g (c_W^2 - s_W^2) M_Z}{2}",
            "ghWp~ ghA G+": "-i e M_W",
            "ghWm~ ghA G-": "-i e M_W",
        },
    ),
]

_GLUONS = [
    *_rules(CUBIC, {"g g g": "g_s f^{<a1> <a2> <a3>}"}),
    *_rules(FOUR_GLUONS, {"g g g g": "-i g_s^2"}),
    *_rules(GHOST, {"ghG~ ghG g": "g_s f^{<a1> <a2> <a3>}"}),
]

_DOUBLETS = (("ve", "e-"), ("vm", "mu-"), ("vt", "ta-"), ("u", "d"), ("c", "s"), ("t", "b"))
_LEPTONS = ("e-", "mu-", "ta-")
_QUARKS = ("u", "d", "s", "c", "b", "t")


def _times(number: Fraction, factor: str) -> str:
    size = "" if abs(number) == 1 else rf"\frac{{{abs(number.numerator)}}}{{{number.denominator}}} "
    return f"{'-' if number < 0 else ''}{size}{factor}"


def _photon(fermion: str) -> Rule:
    return Rule((anti(fermion), fermion, "a"), _times(PARTICLES[fermion].charge, "i e"), GAMMA)


def _gluon(quark: str) -> Rule:
    return Rule((anti(quark), quark, "g"), "i g_s", GAMMA)


def _neutral_currents(fermion: str, isospin: Fraction) -> Iterator[Rule]:
    pair, particle = (anti(fermion), fermion), PARTICLES[fermion]
    if not particle.charge:
        yield Rule((*pair, "Z"), r"\frac{i g}{2 c_W}", (r"\gamma^<3> P_L",))
        return
    chiral = f"{_times(isospin, 'P_L')} {'-' if particle.charge > 0 else '+'} "
    chiral += _times(abs(particle.charge), "s_W^2")
    yield _photon(fermion)
    yield Rule((*pair, "Z"), r"\frac{i g}{c_W}", (rf"\gamma^<3> \left({chiral}\right)",))
    yield Rule((*pair, "H"), rf"-\frac{{i {particle.mass}}}{{v}}", SCALAR)
    yield Rule((*pair, "G0"), _times(-2 * isospin, rf"\frac{{{particle.mass}}}{{v}}"), (r"\gamma_5",))


def _charged_currents(up: str, down: str) -> Iterator[Rule]:
    m_up, m_down = PARTICLES[up].mass, PARTICLES[down].mass
    for pair, sign, (of_up, of_down) in (((anti(up), down), "+", "LR"), ((anti(down), up), "-", "RL")):
        yield Rule((*pair, f"W{sign}"), r"\frac{i g}{\sqrt{2}}", (r"\gamma^<3> P_L",))
        if m_up:
            yukawa = r"\frac{i \sqrt{2}}{v}", (f"{m_up} P_{of_up}", f"-{m_down} P_{of_down}")
            yield Rule((*pair, f"G{sign}"), *yukawa)
        else:
            yield Rule((*pair, f"G{sign}"), rf"-\frac{{i \sqrt{{2}} {m_down}}}{{v}}", (f"P_{of_down}",))


def _matter() -> Iterator[Rule]:
    for up, down in _DOUBLETS:
        yield from _neutral_currents(up, Fraction(1, 2))
        yield from _neutral_currents(down, Fraction(-1, 2))
        yield from _charged_currents(up, down)


_ELECTROWEAK = [*_GAUGE, *_HIGGS, *_GHOSTS, *_matter()]
_STRONG = [*_GLUONS, *map(_gluon, _QUARKS)]

RULES = {tuple(sorted(rule.fields)): rule for rule in _ELECTROWEAK + _STRONG}
"""Every vertex of the Standard Model, by its sorted fields."""


@dataclass(frozen=True, slots=True)
class Theory:
    name: str
    title: str
    """What a prompt calls it."""
    vertices: tuple[tuple[str, ...], ...]
    """The fields that enter each vertex."""

    @property
    def fields(self) -> tuple[str, ...]:
        """Its particles and antiparticles, in the order of `PARTICLES`."""
        present = {field for vertex in self.vertices for field in vertex}
        return tuple(name for name in PARTICLES if name in present)


def _theory(name: str, title: str, rules: Iterable[Rule]) -> Theory:
    return Theory(name, title, tuple(rule.fields for rule in rules))


THEORIES = {
    theory.name: theory
    for theory in (
        _theory("qed_e", "QED with electrons only", [_photon("e-")]),
        _theory("qed_emutau", "QED with the three charged leptons", map(_photon, _LEPTONS)),
        _theory("qed", "QED with all charged leptons and quarks", map(_photon, _LEPTONS + _QUARKS)),
        _theory("qcd_u", "QCD with the up quark only", [*_GLUONS, _gluon("u")]),
        _theory("qcd_6", "QCD with six quark flavours", _STRONG),
        _theory("ew", "the electroweak Standard Model", _ELECTROWEAK),
        _theory("sm", "the Standard Model", _ELECTROWEAK + _STRONG),
    )
}

_COUPLINGS = {"a": ("e",), "Z": ("g", "s_W", "c_W"), "H": ("v",), "g": ("g_s",)}


def symbols(theory: Theory) -> tuple[str, ...]:
    """The LaTeX of every coupling and mass that an amplitude of this theory may hold."""
    particles = [PARTICLES[field] for field in theory.fields]
    found = [symbol for particle in particles for symbol in _COUPLINGS.get(particle.name, ())]
    found += ["N_c" for particle in particles if particle.colour != 1]
    found += [particle.mass for particle in particles if particle.mass]
    return tuple(dict.fromkeys(found))
