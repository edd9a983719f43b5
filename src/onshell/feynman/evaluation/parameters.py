"""Masses and couplings, and the symbols that stand for them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from onshell.feynman.particles import PARTICLES, species
from onshell.feynman.spelling import find_particle

_GENERIC_MASSES = {
    "e-": 0.5813920477,
    "mu-": 0.7391846253,
    "ta-": 0.9174620385,
    "u": 0.6428507319,
    "d": 0.8256193740,
    "c": 1.0836274951,
    "s": 0.6947381026,
    "t": 1.4520917368,
    "b": 1.2193058647,
}
_FLAVOURS = {
    **{name: name for name in "udcstb"},
    "e-": "e",
    "mu-": "mu",
    "ta-": "tau",
    "ve": "nu_e",
    "vm": "nu_mu",
    "vt": "nu_tau",
}
_ELECTROWEAK = frozenset(("Z", "W+", "H", "G0", "G+"))


@dataclass(frozen=True)
class Parameters:
    """The free parameters. The defaults are of order one and obey no simple relation."""

    e: float = 0.8347192605
    g_s: float = 1.1702946381
    s_w: float = 0.5639081724
    m_z: float = 1.3618470529
    m_h: float = 1.5907263841
    fermion_masses: Mapping[str, float] = field(default_factory=dict)
    """By particle name, such as "e-" or "t". A fermion that is left out keeps its default."""

    @property
    def c_w(self) -> float:
        return math.sqrt(1 - self.s_w**2)

    @property
    def m_w(self) -> float:
        return self.m_z * self.c_w

    @property
    def g(self) -> float:
        return self.e / self.s_w

    @property
    def v(self) -> float:
        return 2 * self.m_w / self.g

    def mass(self, particle: str) -> float:
        name = species(particle)
        if name in _GENERIC_MASSES:
            return self.fermion_masses.get(name, _GENERIC_MASSES[name])
        return {"M_Z": self.m_z, "M_W": self.m_w, "M_H": self.m_h}.get(PARTICLES[name].mass, 0.0)


GENERIC = Parameters()


def _spelled(table: Mapping[str, float], label: str = "") -> dict[str, float]:
    """One entry for each spelling in a key. A name is a letter and its scripts, joined by colons."""
    return {name.replace("#", label): value for names, value in table.items() for name in names.split()}


def _of_fermion(name: str, given: Parameters) -> dict[str, float]:
    charge, mass = float(PARTICLES[name].charge), given.mass(name)
    isospin = 0.5 if charge >= 0 else -0.5
    right = -charge * given.s_w**2
    return {
        "m# M#": mass,
        "Q# e#" if PARTICLES[name].colour != 1 else "Q#": charge,
        "T:3# T:3:L# I:3# T#:3 I#:3 g:A# g#:A c:A# a#": isospin,
        "g:V# g#:V c:V# v#": isospin + 2 * right,
        "g:L# g#:L c:L#": isospin + right,
        "g:R# g#:R c:R#": right,
        "y# lambda#": math.sqrt(2) * mass / given.v,
    }


def _common(given: Parameters) -> dict[str, float]:
    tangent = given.s_w / given.c_w
    table = _spelled(
        {
            "pi": math.pi,
            "e g:e": given.e,
            "g g:w g:W g:2": given.g,
            "g' g:Y": given.g * tangent,
            "g:Z g:z": given.g / given.c_w,
            "g:s g:S g:3 g:QCD": given.g_s,
            "alpha alpha:em": given.e**2 / (4 * math.pi),
            "alpha:s alpha:S": given.g_s**2 / (4 * math.pi),
            "s:W s:w s:theta s:theta_W S:W": given.s_w,
            "c:W c:w c:theta c:theta_W C:W": given.c_w,
            "s:2:W s:2:w": 2 * given.s_w * given.c_w,
            "c:2:W c:2:w": given.c_w**2 - given.s_w**2,
            "t:W t:w": tangent,
            "theta:W theta:w theta": math.atan(tangent),
            "v": given.v,
            "G:F": 1 / (math.sqrt(2) * given.v**2),
            "lambda": given.m_h**2 / (2 * given.v**2),
            "N N:c N:C C:A": 3,
            "C:F": 4 / 3,
            "T:F T:R": 0.5,
            "d D": 4,
            "xi xi:W xi:Z xi:A xi:gamma I I:4 I:4:times:4": 1,
        }
    )
    for labels, mass in {"W c_W": given.m_w, "Z": given.m_z, "H": given.m_h, "nu": 0.0}.items():
        table |= {f"{letter}:{label}": mass for letter in "mM" for label in labels.split()}
    for name, flavour in _FLAVOURS.items():
        table |= _spelled(_of_fermion(name, given), f":{flavour}")
    table |= _spelled({k: v for k, v in _of_fermion("ve", given).items() if "Q" in k or ":" in k}, ":nu")
    for up, partner in zip("uct", "dsb", strict=True):
        table |= _spelled({f"V:{up}:{down} V:{up}{down}": float(down == partner) for down in "dsb"})
    return table


_GENERIC_TABLE = _common(GENERIC)


class Symbols:
    """The value of each parameter's symbol in one diagram, which decides what `g`, `m` or `Q_f` is."""

    def __init__(self, given: Parameters, particles: set[str]) -> None:
        self.given = given
        self.table = _GENERIC_TABLE if given is GENERIC else _common(given)
        self.fermions = sorted(particles & _FLAVOURS.keys())
        self.strong = "g" in particles and not particles & _ELECTROWEAK

    def value(self, name: str) -> float | None:
        if name == "g" and self.strong:
            return self.given.g_s
        return self.table.get(name)

    def of_particle(self, symbol: str) -> float | None:
        """A mass or a charge whose label is any spelling of a particle: `m_{e^-}`, `M_{G^0}`."""
        base, *marks = symbol.split(":")
        name = find_particle("".join(marks).replace("pm", "+")) if base in ("m", "M", "Q") else None
        if name is None:
            return None
        return float(PARTICLES[name].charge) if base == "Q" else self.given.mass(name)

    def unflavoured(self, name: str) -> float | None:
        """A symbol such as `m`, `Q_f` or `m_q`, if all the fermions that it may mean agree on its value."""
        for tables in self._by_label:
            values = {table.get(name) for table in tables}
            if name[0] in "mQy":
                values.discard(0)
            if len(values) == 1 and None not in values and name not in ("a", "M"):
                return values.pop()
        return None

    @cached_property
    def _by_label(self) -> list[list[dict[str, float]]]:
        """For each label that names no flavour, the symbols of each fermion that it may mean."""
        quarks = [fermion for fermion in self.fermions if PARTICLES[fermion].colour != 1]
        leptons = [fermion for fermion in self.fermions if fermion not in quarks]
        groups = {"": self.fermions, ":f": self.fermions, ":q": quarks, ":l": leptons, ":ell": leptons}
        return [
            [_spelled(_of_fermion(fermion, self.given), label) for fermion in fermions]
            for label, fermions in groups.items()
        ]
