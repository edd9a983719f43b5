"""One-loop counterterms, Z = 1 + delta, in units of 1/(16 pi^2 epsilon)."""

import numpy as np
import pytest

from onshell.feynman.diagrams import Pool, parse_process
from onshell.feynman.particles import PARTICLES
from tests.feynman.physics import lab
from tests.feynman.physics.lab import G_S, MASSES, E, dot, slash

C_F, C_A = 4 / 3, 3
QUARK, GHOST = -C_F * G_S**2, C_A / 2 * G_S**2


def gluon(flavours):
    return (5 * C_A / 3 - 2 * flavours / 3) * G_S**2


def close(expected):
    return pytest.approx(expected, rel=1e-6)


def counterterm(text, theory, rng):
    """What cancels the pole of the 1PI diagrams at a random point off shell, and that point."""
    process = parse_process(text)
    point = lab.off_shell(process, rng), lab.any_states(process, rng), lab.any_colours(process, rng)
    return -lab.pole(Pool(process, 1, theory, "1pi"), *point), point


def two_point(name, theory, rng):
    """The counterterm over i and the colour delta, its momentum and its two states."""
    word = PARTICLES[name].word
    result, (momenta, states, (first, second)) = counterterm(f"{word} > {word}", theory, rng)
    return result / 1j / (1 if first is None else first @ second), momenta[0], *states


@pytest.mark.parametrize(("name", "theory", "field"), [("e-", "qed_e", -(E**2)), ("u", "qcd_u", QUARK)])
def test_fermion_field_and_mass(name, theory, field, rng):
    result, p, right, left = two_point(name, theory, rng)
    mass = 3 * field
    assert result == close(left @ (field * slash(p) - (field + mass) * MASSES[name] * np.eye(4)) @ right)


@pytest.mark.parametrize(
    ("name", "theory", "field"),
    [
        ("a", "qed_e", -4 / 3 * E**2),
        ("a", "qed", -4 / 3 * 8 * E**2),
        ("a", "ew", (3 - 4 / 3 * 8) * E**2),
        ("g", "qcd_u", gluon(1)),
        ("g", "qcd_6", gluon(6)),
    ],
)
def test_vector_field_is_transverse(name, theory, field, rng):
    result, p, first, second = two_point(name, theory, rng)
    assert result == close(-field * (dot(p, p) * dot(first, second) - dot(p, first) * dot(p, second)))


def test_ghost_field(rng):
    result, p, *_ = two_point("ghG", "qcd_u", rng)
    assert result == close(GHOST * dot(p, p))


def vertex(text, theory, rng):
    result, point = counterterm(text, theory, rng)
    return result / lab.total(Pool(text, 0, theory, "1pi"), *point)


def test_qed_vertex_equals_electron_field(rng):
    assert vertex("e- a > e-", "qed_e", rng) == close(-(E**2))


@pytest.mark.parametrize(
    ("process", "fields", "power"),
    [
        ("u g > u", QUARK + gluon(6) / 2, 1),
        ("c_g g > c_g", GHOST + gluon(6) / 2, 1),
        ("g g > g", 3 * gluon(6) / 2, 1),
        ("g g > g g", 2 * gluon(6), 2),
    ],
)
def test_every_strong_vertex_gives_the_beta_function(process, fields, power, rng):
    beta0 = 11 - 2 * 6 / 3
    assert (vertex(process, "qcd_6", rng) - fields) / power == close(-beta0 / 2 * G_S**2)


@pytest.mark.parametrize("text", ["H > a a", "H > g g"])
def test_loop_induced_decays_are_finite(text, rng):
    process = parse_process(text)
    point = lab.off_shell(process, rng), lab.any_states(process, rng), lab.any_colours(process, rng)
    diagrams = Pool(process, 1, "sm", "1pi")
    poles = np.array([lab.pole([diagram], *point) for diagram in diagrams])
    assert len(poles) >= 12
    assert abs(poles.sum()) < 1e-6
