"""Identities that tie every Goldstone and ghost vertex to the gauge couplings."""

import re
from itertools import combinations, product

import numpy as np
import pytest

from onshell.feynman.diagram import Process
from onshell.feynman.diagrams import Pool, parse_process
from onshell.feynman.particles import PARTICLES, anti
from tests.feynman.physics import lab
from tests.feynman.physics.lab import M_W, M_Z

GOLDSTONES = {"Z": ("G0", -1j * M_Z), "W+": ("G+", -M_W), "W-": ("G-", M_W)}
"""A gauge transformation of the vacuum adds k_mu to an entering vector, and this much of its Goldstone."""

BOSONS = [
    *["W+ W- > W+ W-", "W+ W- > Z Z", "W+ W- > Z a", "W+ W- > a a", "W+ W- > Z H", "W+ W- > a H"],
    *["W+ W- > H H", "Z Z > Z Z", "Z Z > H H", "Z Z > H H H"],
]
FERMIONS = [
    *["e- e+ > W+ W-", "mu- mu+ > Z Z", "tau- tau+ > Z H", "nu_mu nu_mu~ > W+ W-", "e- nu_e~ > W- Z"],
    *["tau+ nu_tau > W+ a", "t t~ > W+ W-", "u u~ > Z H", "d d~ > Z Z", "c s~ > W+ Z", "b t~ > W- H"],
    *["u d~ > W+ a", "u g > d W+"],
]


def gauge_variation(process, legs, momenta, states):
    """The terms, as a weight, a process and its states, when these vector legs become pure gauge."""
    entering = lab.directions(process)[:, None] * momenta
    options = [[(1, field, state)] for field, state in zip(process.fields, states, strict=True)]
    for leg in legs:
        field = process.fields[leg]
        options[leg] = [(1, field, entering[leg])]
        if field in GOLDSTONES:
            goldstone, weight = GOLDSTONES[field]
            options[leg].append((weight, goldstone, None))
    for choice in product(*options):
        weights, fields, chosen = zip(*choice, strict=True)
        incoming = len(process.incoming)
        yield np.prod(weights), Process(fields[:incoming], tuple(map(anti, fields[incoming:]))), [*chosen]


def assert_cancel(terms, tolerance):
    assert np.abs(terms).max() > 1e-3
    assert abs(sum(terms)) < tolerance * np.abs(terms).max()


@pytest.mark.parametrize("text", [*BOSONS, *FERMIONS, "u u~ > g g", "g g > g g"])
def test_pure_gauge_legs_decouple_from_trees(text, rng):
    process = parse_process(text)
    momenta, colours = lab.on_shell(process, rng), lab.any_colours(process, rng)
    states = lab.physical_states(process, momenta, rng)
    vectors = [leg for leg, field in enumerate(process.fields) if PARTICLES[field].kind == "vector"]
    for legs in (legs for size in range(len(vectors)) for legs in combinations(vectors, size + 1)):
        terms = [
            weight * lab.value(diagram, momenta, chosen, colours)
            for weight, varied, chosen in gauge_variation(process, legs, momenta, states)
            for diagram in Pool(varied, 0, "sm", "all")
        ]
        assert_cancel(terms, 1e-10)


def self_energies(process):
    """With the Higgs tadpoles. Those of vectors vanish, and those of G0 cancel."""
    for diagram in Pool(process, 1, "ew", "all"):
        tadpole = len(set(diagram.legs)) == 1 and diagram.vertex_count == 2
        stem = [field for start, end, field in diagram.lines if start != end]
        if not tadpole or stem == ["H"]:
            yield diagram


@pytest.mark.parametrize("text", ["W+ > W+", "Z > Z", "a > Z"])
def test_slavnov_taylor_identity_of_self_energies(text, rng):
    process = parse_process(text)
    momenta = lab.off_shell(process, rng)
    terms = [
        weight * lab.pole([diagram], momenta, states)
        for weight, varied, states in gauge_variation(process, (0, 1), momenta, [None, None])
        for diagram in self_energies(varied)
    ]
    assert_cancel(terms, 1e-7)


def in_unitary_gauge(latex):
    massive = r"\\frac\{-i g_\{(\\[a-z]+)(\\[a-z]+)\}\}\{([^{}]+)\^2 - (M_[WZ])\^2\}"
    return re.sub(massive, r"\\frac{-i (g_{\1\2} - \3_\1 \3_\2 / \4^2)}{\3^2 - \4^2}", latex)


@pytest.mark.parametrize(
    "text",
    [
        *["e- e+ > b b~", "t t~ > c c~", "t b~ > c s~", "mu- nu_tau > tau- nu_mu", "u d~ > e+ nu_e"],
        *["W+ Z > W+ Z", "W+ a > W+ H", "Z H > Z H", "t b~ > W+ Z", "e- e+ > Z H", "e- e+ > mu- mu+ H"],
    ],
)
def test_feynman_gauge_equals_unitary_gauge(text, rng):
    process = parse_process(text)
    momenta = lab.on_shell(process, rng)
    point = momenta, lab.physical_states(process, momenta, rng), lab.any_colours(process, rng)
    diagrams = list(Pool(process, 0, "ew", "all"))
    physical = [diagram for diagram in diagrams if all(PARTICLES[f].physical for *_, f in diagram.lines)]
    feynman = pytest.approx(lab.total(diagrams, *point), rel=1e-10)
    assert lab.total(physical, *point, edit=in_unitary_gauge) == feynman
    assert lab.total(physical, *point) != feynman
