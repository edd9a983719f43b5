"""Single faults. Each gives the changed answer, or None where the diagram has no place for it."""

import re
from dataclasses import replace
from itertools import combinations, pairwise

from onshell.feynman.particles import PARTICLES, species
from tests.feynman.rewriting.answer import factors

_MASS = r"\b[mM]_\\?[a-zA-Z]+"
_COLOUR = r"[abi]_(?:\d|\{\d+\})"


def _edit(answer, rng, *edits):
    """Makes one of the edits, at one of the places where its pattern matches."""
    text = answer.amplitude
    places = [(*found.span(), found.expand(new)) for old, new in edits for found in re.finditer(old, text)]
    if not places:
        return None
    start, end, new = rng.choice(places)
    return replace(answer, amplitude=text[:start] + new + text[end:])


def sign(answer, rng):
    return _edit(answer, rng, (r"^", "(-1) "))


def symmetry_factor(answer, rng):
    dropped = _edit(answer, rng, (r"^(\(-1\)\S* )?\\frac\{1\}\{\d+\} ", r"\1"))
    return dropped or _edit(answer, rng, (r"^", r"\\frac{1}{2} "))


def mass(answer, rng):
    masses = sorted(set(re.findall(_MASS, answer.amplitude)))
    edits = [(re.escape(old), new.replace("\\", r"\\")) for old in masses for new in masses if new != old]
    return _edit(answer, rng, *edits, (rf" \+ {_MASS}(?=\))", ""), (rf" - {_MASS}\^2(?=\}})", ""))


def projector(answer, rng):
    swapped = _edit(answer, rng, ("P_L", "P_R"), ("P_R", "P_L"), (r" \\gamma_5", ""))
    return swapped or _edit(answer, rng, (r"(\\gamma\^\S+)\)", r"\1 P_L)"))


def matrix_order(answer, rng):
    top = factors(answer.amplitude)
    traces = [factors(factor[17:-7]) for factor in top if factor.startswith(r"\mathrm{Tr}")]
    edits = [
        (re.escape(f"{first} {second}"), f"{second} {first}".replace("\\", r"\\"))
        for chain in [top, *traces]
        for first, second in pairwise(chain)
        if all(re.search(r"\\gamma|\\slashed|P_", one) and "Tr" not in one for one in (first, second))
    ]
    return _edit(answer, rng, *edits)


def colour(answer, rng):
    return _edit(
        answer,
        rng,
        (r"N_c ", ""),
        (rf"(T\^\{{{_COLOUR}\}}) (T\^\{{{_COLOUR}\}})", r"\2 \1"),
        (rf"f\^\{{({_COLOUR}) ({_COLOUR})", r"f^{\2 \1"),
        (r"(?<!delta)_\{(i_\d) (i_\d)\}", r"_{\2 \1}"),
        (r"\\delta_", r"N_c \\delta_"),
    )


def swapped_leg(answer, rng):
    legs = [*answer.legs]
    pairs = [(m, n) for m, n in combinations(range(len(legs)), 2) if legs[m] != legs[n]]
    if not pairs:
        return None
    m, n = rng.choice(pairs)
    legs[m], legs[n] = legs[n], legs[m]
    return replace(answer, legs=legs)


def _another(field, rng):
    kind = PARTICLES[field].kind
    return rng.choice([n for n, p in PARTICLES.items() if p.kind == kind and species(n) != species(field)])


def particle_at_vertex(answer, rng):
    vertices = [[*fields] for fields in answer.vertices]
    fields = rng.choice(vertices)
    fields.append(_another(fields.pop(rng.randrange(len(fields))), rng))
    return replace(answer, vertices=vertices)


def particle_on_line(answer, rng):
    if not answer.lines:
        return None
    lines = [*answer.lines]
    start, end, field, momentum = lines.pop(rng.randrange(len(lines)))
    return replace(answer, lines=[*lines, (start, end, _another(field, rng), momentum)])


def unconserved_momentum(answer, rng):
    places = [n for n, (start, end, *_) in enumerate(answer.lines) if start != end]
    if not places:
        return None
    lines = [*answer.lines]
    *line, momentum = lines.pop(rng.choice(places))
    extra = rng.randrange(len(momentum))
    return replace(answer, lines=[*lines, (*line, tuple(w + (n == extra) for n, w in enumerate(momentum)))])


def loop_momenta_no_basis(answer, rng):
    if len(answer.letters) == len(answer.legs):
        return None
    scale = rng.choice([0, 2])
    return replace(answer, lines=[(*line, (*k[:-1], scale * k[-1])) for *line, k in answer.lines])


FAULTS = {
    sign: {"cp5"},
    symmetry_factor: {"cp5"},
    mass: {"cp5"},
    projector: {"cp5"},
    matrix_order: {"cp5"},
    colour: {"cp5"},
    swapped_leg: {"cp3", "cp4"},
    particle_at_vertex: {"cp1"},
    particle_on_line: {"cp2"},
    unconserved_momentum: {"cp4"},
    loop_momenta_no_basis: {"cp4"},
}
"""The checkpoints that each fails, unless it leaves the integrand or the bare graph as it was."""
