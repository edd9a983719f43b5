"""Reading a process, and checking that a theory allows it."""

import re
from fractions import Fraction

from onshell.errors import OnshellError, as_text
from onshell.feynman.diagram import Process
from onshell.feynman.particles import PARTICLES, species
from onshell.feynman.spelling import find_particle
from onshell.feynman.theory import THEORIES, Theory

MIN_LEGS, MAX_LEGS = 2, 6

_ARROW = re.compile(
    r"(?<!\S)(?:-{1,3}|=)>|>|→|⟶|\\(?:to|rightarrow|longrightarrow)(?![a-zA-Z])|(?<=\s)to(?=\s)"
)
_GAP = re.compile(r"(?:\s\+(?=\s)|[\s,])+")
_AFTER_CHARGE = re.compile(r"(?<=[-+⁺⁻−])(?=[^\W\d_]|\\)")

_COUNTED = {
    "electron number": ("e-", "ve"),
    "muon number": ("mu-", "vm"),
    "tau number": ("ta-", "vt"),
    "quark number": ("u", "d", "c", "s", "t", "b"),
    "the number of u and d quarks (the CKM matrix is diagonal)": ("u", "d"),
    "the number of c and s quarks (the CKM matrix is diagonal)": ("c", "s"),
    "ghost number": ("ghA", "ghZ", "ghWp", "ghWm", "ghG"),
    **{f"the number of {quark} quarks": (quark,) for quark in "udcstb"},
}
LAWS: dict[str, dict[str, Fraction | int]] = {
    "electric charge": {name: particle.charge for name, particle in PARTICLES.items()},
    **{
        law: {name: (species(name) in counted) * (-1 if p.is_anti else 1) for name, p in PARTICLES.items()}
        for law, counted in _COUNTED.items()
    },
}
"""What each particle adds to a quantity that some theory conserves."""


def parse_process(text: str) -> Process:
    """A process such as "e- e+ > mu- mu+", with its particles in any usual spelling."""
    text = as_text("the process", text)
    sides = _ARROW.split(text.replace("$", ""))
    if len(sides) == 2 and _glued_arrow(text):
        sides[0] = sides[0].removesuffix("-")
    words = [[name for word in _GAP.split(side) if word for name in _unglued(word)] for side in sides]
    if len(words) != 2 or not all(words):
        raise OnshellError(
            f'a process has particles on both sides of one ">", as in "e- e+ > mu- mu+", not {text[:60]!r}'
        )
    _check_legs(sum(map(len, words)))
    incoming, outgoing = (tuple(map(_particle, side)) for side in words)
    return Process(incoming, outgoing)


def _glued_arrow(text: str) -> bool:
    """In "Z->e- e+" the dash is the arrow's, and in "e+ e->Z" it is the electron's."""
    last = re.search(r"(?<![^\s,])([^\s,]+)->", text)
    return last is not None and (last[1][-1] in "+-" or not find_particle(f"{_unglued(last[1])[-1]}-"))


def _unglued(word: str) -> list[str]:
    """A charge ends a name, so "e+e-" is two."""
    return [word] if find_particle(word) else _AFTER_CHARGE.split(word)


def _particle(word: str) -> str:
    name = find_particle(word)
    if name is None:
        known = " ".join(p.word for p in PARTICLES.values() if p.physical and not p.word.endswith("~"))
        raise OnshellError(
            f"unknown particle {word[:40]!r}; put spaces between names such as {known}, "
            "with ~ after a quark or neutrino for its antiparticle"
        )
    return name


def _check_legs(legs: int) -> None:
    if not MIN_LEGS <= legs <= MAX_LEGS:
        raise OnshellError(f"the process has {legs:,} legs, and the limit is {MIN_LEGS} to {MAX_LEGS}")


def check_process(process: Process, theory: Theory) -> None:
    """Refuses a process that has a particle which the theory lacks, or that breaks one of its laws."""
    _check_legs(len(process.particles))
    fields = theory.fields
    for name in process.particles:
        if name not in fields:
            word = PARTICLES[_particle(name)].word
            others = ", ".join(other.name for other in THEORIES.values() if name in other.fields)
            raise OnshellError(f"the theory {theory.name} has no particle {word}; these have: {others}")
    for law, charges in LAWS.items():
        before, after = (sum(charges[p] for p in side) for side in (process.incoming, process.outgoing))
        if before != after and not any(sum(charges[f] for f in vertex) for vertex in theory.vertices):
            raise OnshellError(f"{process} does not conserve {law}: {before} comes in and {after} goes out")
