"""Sums of our own tree amplitudes against 22 textbook results, averaged over initial spins and colours."""

from math import prod
from types import SimpleNamespace

import numpy as np
import pytest

from onshell.feynman.diagrams import Pool, parse_process
from onshell.feynman.particles import PARTICLES
from tests.feynman.physics import lab
from tests.feynman.physics.lab import C_W, G_S, M_H, M_W, M_Z, MASSES, S_W, E, G, dot


def squared(text, theory, rng, massless=()):
    """<|M|^2> at a random point, and that point."""
    process, model = parse_process(text), lab.parameters(massless)
    momenta = lab.on_shell(process, rng, model)
    spins = lab.spin_bases(process, momenta, model)
    sizes = [abs(PARTICLES[name].colour) for name in process.particles]
    colours = [np.eye(size) if size > 1 else None for size in sizes]
    if sizes[0] > 1:
        colours[0] = colours[0][:1]  # By symmetry, every colour of one leg gives the same sum.
    batch = lab.all_combinations(spins + colours)
    legs, incoming = len(sizes), len(process.incoming)
    amplitudes = lab.total(Pool(process, 0, theory, "all"), momenta, batch[:legs], batch[legs:], model=model)
    initial = prod(len(basis) for basis in spins[:incoming] + colours[:incoming] if basis is not None)
    return np.sum(np.abs(amplitudes) ** 2) / initial, momenta


def mandelstam(momenta):
    p1, p2, k1, k2 = momenta
    return SimpleNamespace(s=dot(p1 + p2, p1 + p2), t=dot(p1 - k1, p1 - k1), u=dot(p1 - k2, p1 - k2))


def ratio(a, b, below):
    return (a**2 + b**2) / below**2


def same(expected):
    return pytest.approx(expected, rel=1e-10)


MASSLESS_QED = {
    "e- mu- > e- mu-": lambda s, t, u: ratio(s, u, t),
    "e- e+ > e- e+": lambda s, t, u: ratio(s, u, t) + ratio(t, u, s) + 2 * u**2 / (s * t),
    "e- e- > e- e-": lambda s, t, u: ratio(s, u, t) + ratio(s, t, u) + 2 * s**2 / (t * u),
}
MASSLESS_QCD = {
    "u d > u d": lambda s, t, u: 4 / 9 * ratio(s, u, t),
    "u d~ > u d~": lambda s, t, u: 4 / 9 * ratio(s, u, t),
    "u u > u u": lambda s, t, u: 4 / 9 * (ratio(s, u, t) + ratio(s, t, u)) - 8 / 27 * s**2 / (t * u),
    "u u~ > d d~": lambda s, t, u: 4 / 9 * ratio(t, u, s),
    "u u~ > u u~": lambda s, t, u: 4 / 9 * (ratio(s, u, t) + ratio(t, u, s)) - 8 / 27 * u**2 / (s * t),
    "u u~ > g g": lambda s, t, u: 32 / 27 * (t / u + u / t) - 8 / 3 * ratio(t, u, s),
    "g g > u u~": lambda s, t, u: 1 / 6 * (t / u + u / t) - 3 / 8 * ratio(t, u, s),
    "u g > u g": lambda s, t, u: -4 / 9 * (s / u + u / s) + ratio(s, u, t),
    "g g > g g": lambda s, t, u: 9 / 2 * (3 - t * u / s**2 - s * u / t**2 - s * t / u**2),
}


@pytest.mark.parametrize("process", MASSLESS_QED)
def test_massless_qed(process, rng):
    result, momenta = squared(process, "qed_emutau", rng, MASSES)
    assert result == same(2 * E**4 * MASSLESS_QED[process](**vars(mandelstam(momenta))))


@pytest.mark.parametrize("process", MASSLESS_QCD)
def test_massless_qcd(process, rng):
    result, momenta = squared(process, "qcd_6", rng, MASSES)
    assert result == same(G_S**4 * MASSLESS_QCD[process](**vars(mandelstam(momenta))))


def test_muon_pairs(rng):
    result, momenta = squared("e- e+ > mu- mu+", "qed_emutau", rng, ["e-"])
    x, m2 = mandelstam(momenta), MASSES["mu-"] ** 2
    assert result == same(2 * E**4 * ((x.t - m2) ** 2 + (x.u - m2) ** 2 + 2 * m2 * x.s) / x.s**2)


def test_compton_scattering(rng):
    result, (p, before, _, after) = squared("e- a > e- a", "qed_e", rng)
    a, b = dot(p, before), dot(p, after)
    shift = MASSES["e-"] ** 2 * (1 / a - 1 / b)
    assert result == same(2 * E**4 * (b / a + a / b + 2 * shift + shift**2))


def test_annihilation(rng):
    result, (p, _, k1, k2) = squared("e- e+ > a a", "qed_e", rng)
    a, b = dot(p, k1), dot(p, k2)
    shift = MASSES["e-"] ** 2 * (1 / a + 1 / b)
    assert result == same(2 * E**4 * (b / a + a / b + 2 * shift - shift**2))


def higgs_to_fermions(name, colours):
    m2 = MASSES[name] ** 2
    return colours * G**2 * m2 * (M_H**2 - 4 * m2) / (2 * M_W**2)


def w_to_fermions(first, second, colours):
    x, y = (first / M_W) ** 2, (second / M_W) ** 2
    return colours * G**2 * M_W**2 / 3 * (1 - (x + y) / 2 - (x - y) ** 2 / 2)


def z_to_fermions(mass, isospin, charge, colours):
    x, vector = (mass / M_Z) ** 2, isospin - 2 * charge * S_W**2
    return colours * G**2 * M_Z**2 / (3 * C_W**2) * (vector**2 * (1 + 2 * x) + isospin**2 * (1 - 4 * x))


def top_decay(top, bottom):
    return G**2 / 4 * ((top**2 - bottom**2) ** 2 / M_W**2 + top**2 + bottom**2 - 2 * M_W**2)


DECAYS = {
    "H > tau- tau+": higgs_to_fermions("ta-", 1),
    "H > b b~": higgs_to_fermions("b", 3),
    "W- > mu- nu_mu~": w_to_fermions(MASSES["mu-"], 0, 1),
    "W+ > c s~": w_to_fermions(MASSES["c"], MASSES["s"], 3),
    "Z > nu_e nu_e~": z_to_fermions(0, 1 / 2, 0, 1),
    "Z > e- e+": z_to_fermions(MASSES["e-"], -1 / 2, -1, 1),
    "Z > u u~": z_to_fermions(MASSES["u"], 1 / 2, 2 / 3, 3),
    "Z > d d~": z_to_fermions(MASSES["d"], -1 / 2, -1 / 3, 3),
    "t > b W+": top_decay(MASSES["t"], MASSES["b"]),
}


@pytest.mark.parametrize("process", DECAYS)
def test_decay_to_fermions(process, rng):
    assert squared(process, "ew", rng)[0] == same(DECAYS[process])


@pytest.mark.parametrize(("process", "mass"), [("H > W+ W-", M_W), ("H > Z Z", M_Z)])
def test_heavy_higgs_to_vectors(process, mass, rng, monkeypatch):
    heavy = 4.0
    monkeypatch.setattr(lab, "M_H", heavy)
    x = (mass / heavy) ** 2
    assert squared(process, "ew", rng)[0] == same(G**2 * heavy**4 * (1 - 4 * x + 12 * x**2) / (4 * M_W**2))


def test_muon_decay(rng):
    result, (p, k, q1, q2) = squared("mu- > e- nu_e~ nu_mu", "ew", rng, ["e-"])
    assert result == same(2 * G**4 * dot(p, q1) * dot(k, q2) / (dot(k + q1, k + q1) - M_W**2) ** 2)


def test_higgsstrahlung(rng):
    result, momenta = squared("e- e+ > Z H", "ew", rng, ["e-"])
    x, couplings = mandelstam(momenta), (-1 / 2 + 2 * S_W**2) ** 2 + 1 / 4
    kinematics = (2 * x.s * M_Z**2 + x.t * x.u - M_Z**2 * M_H**2) / (x.s - M_Z**2) ** 2
    assert result == same(G**4 * couplings * kinematics / (8 * C_W**4))
