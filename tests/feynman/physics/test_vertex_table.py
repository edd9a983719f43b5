"""Each vertex, as `amplitude` writes it, against FeynArts' Standard Model."""

import json

import numpy as np
import pytest

from onshell.feynman.diagram import Diagram, Process
from onshell.feynman.evaluation import GAMMA, Parameters
from onshell.feynman.evaluation.matrices import CONSTANTS
from onshell.feynman.particles import anti
from onshell.feynman.theory import THEORIES
from tests.feynman.physics import lab
from tests.feynman.physics.lab import dot, slash
from tests.shared import shared_path

GAMMA5 = 1j * GAMMA[0] @ GAMMA[1] @ GAMMA[2] @ GAMMA[3]
PROJECTORS = ((np.eye(4) - GAMMA5) / 2, (np.eye(4) + GAMMA5) / 2)
FLIPPED = ("a", "ghA", "ghA~")
"""The fields whose sign FeynArts takes the other way."""

STRUCTURES = {
    "VVVV": lambda p, e: [dot(e[0], e[a]) * dot(e[b], e[c]) for a, b, c in ((1, 2, 3), (2, 1, 3), (3, 1, 2))],
    "VVV": lambda p, e: [sum(dot(e[n - 2], e[n - 1]) * dot(p[n - 1] - p[n - 2], e[n]) for n in range(3))],
    "SSSS": lambda p, e: [1],
    "SSS": lambda p, e: [1],
    "SUU": lambda p, e: [1],
    "SSVV": lambda p, e: [dot(e[2], e[3])],
    "SSV": lambda p, e: [dot(p[0] - p[1], e[2])],
    "SVV": lambda p, e: [dot(e[1], e[2])],
    "FFV": lambda p, e: [e[0] @ slash(e[2]) @ projector @ e[1] for projector in PROJECTORS],
    "FFS": lambda p, e: [e[0] @ projector @ e[1] for projector in PROJECTORS],
    "UUV": lambda p, e: [dot(p[0], e[2]), dot(p[1], e[2])],
}


def test_electroweak_vertices_are_those_of_feynarts(rng):
    table = json.loads(shared_path("feynman/sm_vertex_factors.json").read_text())
    at = table["parameters"]
    model = Parameters(
        e=at["EL"], g_s=1.0, s_w=at["SW"], m_z=at["MZ"], m_h=at["MH"], fermion_masses=at["fermion_masses"]
    )
    theirs = sorted(sorted(vertex["fields"]) for vertex in table["vertices"])
    assert sorted(map(sorted, THEORIES["ew"].vertices)) == theirs
    for vertex in table["vertices"]:
        fields = vertex["fields"]
        process = Process(tuple(fields[:-1]), (anti(fields[-1]),))
        momenta, states = lab.off_shell(process, rng), lab.any_states(process, rng)
        colours = [None if colour is None else np.eye(3)[0] for colour in lab.any_colours(process, rng)]
        structures = STRUCTURES[vertex["type"]](lab.directions(process)[:, None] * momenta, states)
        expected = np.dot([complex(*c) for c in vertex["c"]], structures)
        expected *= (-1) ** sum(field in FLIPPED for field in fields)
        result = lab.value(Diagram(process, (0,) * len(fields), ()), momenta, states, colours, model=model)
        assert result == pytest.approx(expected, rel=1e-10), fields


def pair(a, b, c, d):
    return np.einsum("abe,ecd,a,b,c,d", F, F, a, b, c, d, optimize=True)


def four_gluons(p, e, c):
    s, t, u = pair(c[0], c[1], c[2], c[3]), pair(c[0], c[2], c[1], c[3]), pair(c[0], c[3], c[2], c[1])
    return -1j * lab.G_S * np.dot([t - u, s + u, -s - t], STRUCTURES["VVVV"](p, e))


F, T = CONSTANTS["f"][0], CONSTANTS["T"][0]
STRONG = {
    "u~ u g": lambda p, e, c: -1j * np.einsum("aij,i,j,a", T, *c) * sum(STRUCTURES["FFV"](p, e)),
    "g g g": lambda p, e, c: np.einsum("abc,a,b,c", F, *c) * STRUCTURES["VVV"](p, e)[0],
    "ghG~ ghG g": lambda p, e, c: np.einsum("abc,a,b,c", F, *c) * dot(p[0], e[2]),
    "g g g g": four_gluons,
}
"""Over g_s, with the sign of the gluon that FeynArts takes."""


@pytest.mark.parametrize("vertex", STRONG)
def test_strong_vertices_are_those_of_feynarts(vertex, rng):
    fields = vertex.split()
    process = Process(tuple(fields[:-1]), (anti(fields[-1]),))
    momenta, states = lab.off_shell(process, rng), lab.any_states(process, rng)
    colours = lab.any_colours(process, rng)
    expected = lab.G_S * STRONG[vertex](lab.directions(process)[:, None] * momenta, states, colours)
    result = lab.value(Diagram(process, (0,) * len(fields), ()), momenta, states, colours)
    assert result == pytest.approx((-1) ** fields.count("g") * expected, rel=1e-10)
