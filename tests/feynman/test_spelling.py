import pytest

from onshell.feynman.block.fields import read_fields
from onshell.feynman.particles import PARTICLES
from onshell.feynman.spelling import find_particle


def test_every_particle_by_name_word_and_latex():
    for name, particle in PARTICLES.items():
        assert {find_particle(text) for text in (name, particle.word, f"${particle.latex}$")} == {name}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("ū", "u~"),
        ("anti-top", "t~"),
        ("Higgs boson", "H"),
        ("electron antineutrino", "ve~"),
        (r"\overline{\nu_\mu}", "vm~"),
        ("G⁰", "G0"),
        ("W- ghost", "ghWm"),
        (r"\text{gluon}", "g"),
        ("G", None),
        ("nu", None),
        ("quark", None),
        ("Z/gamma", None),
    ],
)
def test_other_spellings(text, name):
    assert find_particle(text) == name


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("u u Z", "u u Z"),
        ("c c~ g", "c c~ g"),
        ("ggg", "g g g"),
        (r"W^+W^-\gamma", "W+ W- a"),
        ("ghost antighost gluon", "ghG ghG~ g"),
        ("W+ ghost W+ ghost Z", "ghWp ghWp Z"),
        (r"\bar{c}_{W^+} c_Z W^+", "ghWp~ ghZ W+"),
        ("electron, electron neutrino, W boson", "e- ve W+"),
    ],
)
def test_lists_of_fields(text, fields):
    assert list(read_fields(text)) == fields.split()
