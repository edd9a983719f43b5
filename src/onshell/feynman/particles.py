"""The fields of the Standard Model in Feynman gauge."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

Kind = Literal["fermion", "vector", "scalar", "ghost"]


@dataclass(frozen=True, slots=True)
class Particle:
    name: str
    anti: str
    kind: Kind
    word: str
    """Its spelling in prompts and answer blocks."""
    latex: str
    mass: str
    """The LaTeX symbol of its mass, or "" for none."""
    charge: Fraction = Fraction(0)
    colour: int = 1
    """The dimension of its colour representation: 1, 3, -3 or 8."""
    physical: bool = True
    is_anti: bool = False


def _pair(particle: Particle, word: str, latex: str) -> list[Particle]:
    """A particle and its antiparticle, given the latter's spellings."""
    colour = -3 if particle.colour == 3 else particle.colour
    names = replace(particle, name=particle.anti, anti=particle.name, word=word, latex=latex)
    return [particle, replace(names, charge=-particle.charge, colour=colour, is_anti=True)]


def _leptons(name: str, word: str, latex: str) -> list[Particle]:
    charged = Particle(
        f"{name}-", f"{name}+", "fermion", f"{word}-", f"{latex}^-", f"m_{latex}", Fraction(-1)
    )
    neutrino = Particle(f"v{name[0]}", f"v{name[0]}~", "fermion", f"nu_{word}", rf"\nu_{latex}", "")
    return _pair(charged, f"{word}+", f"{latex}^+") + _pair(neutrino, f"nu_{word}~", rf"\bar{{\nu}}_{latex}")


def _quark(name: str, thirds: int) -> list[Particle]:
    quark = Particle(name, f"{name}~", "fermion", name, name, f"m_{name}", Fraction(thirds, 3), 3)
    return _pair(quark, f"{name}~", rf"\bar{{{name}}}")


def _ghost(name: str, word: str, script: str, mass: str, charge: int = 0, colour: int = 1) -> list[Particle]:
    ghost = Particle(name, f"{name}~", "ghost", word, f"c_{script}", mass, Fraction(charge), colour, False)
    return _pair(ghost, f"{word}~", rf"\bar{{c}}_{script}")


PARTICLES = {
    particle.name: particle
    for particle in [
        *_leptons("e", "e", "e"),
        *_leptons("mu", "mu", r"\mu"),
        *_leptons("ta", "tau", r"\tau"),
        *_quark("u", 2),
        *_quark("d", -1),
        *_quark("c", 2),
        *_quark("s", -1),
        *_quark("t", 2),
        *_quark("b", -1),
        Particle("a", "a", "vector", "gamma", r"\gamma", ""),
        Particle("Z", "Z", "vector", "Z", "Z", "M_Z"),
        *_pair(Particle("W+", "W-", "vector", "W+", "W^+", "M_W", Fraction(1)), "W-", "W^-"),
        Particle("g", "g", "vector", "g", "g", "", colour=8),
        Particle("H", "H", "scalar", "H", "H", "M_H"),
        Particle("G0", "G0", "scalar", "G0", "G^0", "M_Z", physical=False),
        *_pair(Particle("G+", "G-", "scalar", "G+", "G^+", "M_W", Fraction(1), physical=False), "G-", "G^-"),
        *_ghost("ghA", "c_gamma", r"\gamma", ""),
        *_ghost("ghZ", "c_Z", "Z", "M_Z"),
        *_ghost("ghWp", "c_W+", "{W^+}", "M_W", charge=1),
        *_ghost("ghWm", "c_W-", "{W^-}", "M_W", charge=-1),
        *_ghost("ghG", "c_g", "g", "", colour=8),
    ]
}


def anti(name: str) -> str:
    return PARTICLES[name].anti


def species(name: str) -> str:
    """One name for a particle and its antiparticle."""
    particle = PARTICLES[name]
    return particle.anti if particle.is_anti else name
