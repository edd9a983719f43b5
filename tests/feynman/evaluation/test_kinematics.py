"""The points that decide CP5, and the evaluator at points that a caller gives."""

import numpy as np
import pytest

from onshell.feynman.diagrams import parse_process
from onshell.feynman.evaluation import GAMMA, Integrand, Parameters, Point
from onshell.feynman.evaluation.kinematics import dot, on_shell
from onshell.feynman.evaluation.parameters import GENERIC
from onshell.feynman.particles import PARTICLES
from tests.feynman.evaluation.cases import GLUON_TRIANGLE, HIGGS_PAIR, MUONS, NESTED, VERTEX


@pytest.mark.parametrize(
    "text",
    [
        "Z > Z",
        "g > g",
        "e- > e- gamma",
        "gamma > e- e+",
        "g g > g",
        "t > b W+",
        "g g > g g g",
        "H > u u~ Z Z Z",
    ],
)
def test_points_are_on_shell(text):
    process = parse_process(text)
    count, split = len(process.particles), len(process.incoming)
    vectors = on_shell(process, 0).vectors
    momenta, polarisations = vectors[:count], vectors[count:]
    masses = np.array([GENERIC.mass(name) for name in process.particles])[:, None]
    assert np.abs(dot(momenta, momenta) - masses**2).max() < 1e-12
    assert np.abs(momenta[:split].sum(0) - momenta[split:].sum(0)).max() < 1e-12
    assert np.abs(dot(momenta, polarisations)).max() < 1e-12


def test_no_two_masses_are_close():
    masses = sorted({GENERIC.mass(name) for name in PARTICLES})
    assert len(masses) == 13
    assert np.diff(masses).min() > 0.03


@pytest.mark.parametrize("projector", ["P_L", "P_R"])
def test_a_term_that_lives_on_one_kind_of_massless_point_is_seen(projector):
    trace = (
        rf"\mathrm{{Tr}}[{projector} \slashed{{p}}_1 \slashed{{p}}_2 \slashed{{\epsilon}}_1 \slashed{{q}}_1]"
    )
    extra = rf"\int d^4 q_1 f^{{a_1 a_2 a_3}} \epsilon_2 \cdot \epsilon_3 {trace}"
    sizes = np.abs(Integrand(GLUON_TRIANGLE.diagram, extra).at(on_shell(GLUON_TRIANGLE.diagram.process, 1)))
    assert sorted(sizes < 1e-12) == [False, False, True, True]
    assert GLUON_TRIANGLE.grade(f"{GLUON_TRIANGLE.reference} + {extra}").outcome == "wrong"


@pytest.mark.parametrize(
    ("case", "old", "new"),
    [
        (VERTEX, "u(p_1)", r"\frac{\slashed{p}_1}{m_e} u(p_1)"),
        (VERTEX, r"\epsilon^*_\mu(p_3)", r"\epsilon^*_\mu(p_3) (1 + p_3 \cdot \epsilon_3 + p_3^2)"),
        (MUONS, r"\bar{v}(p_2)", r"\bar{v}(p_2) \frac{-\slashed{p}_2}{m_e}"),
        (MUONS, "v(p_4)", r"\frac{-\slashed{p}_4}{m_\mu} v(p_4)"),
    ],
)
def test_a_slip_that_vanishes_on_shell_passes(case, old, new):
    assert case.grade(case.edited(old, new)).outcome == "pass"


def test_value_at_a_given_point():
    rng = np.random.default_rng(0)
    momenta, u, v = rng.normal(size=(5, 4, 4)), rng.normal(size=(5, 4)), rng.normal(size=4)
    colours = [np.array([1, 2, 0]), np.array([1j, 1, 5]), None, None]
    given = Parameters(m_h=2.0, fermion_masses={"t": 3.0})
    value = Integrand(HIGGS_PAIR.diagram, HIGGS_PAIR.reference, given)(
        Point(momenta, (), [u, v, None, None], colours)
    )
    s = (momenta[:, 0] + momenta[:, 1]) ** 2 @ [1, -1, -1, -1]
    assert np.allclose(value, (2 + 1j) * (u @ v) * -36j / given.v**2 / (s - 4))


def test_loop_momenta_go_in_the_order_of_the_measures():
    integrand = Integrand(NESTED.diagram, r"\int d^4 l\, d^4 k\, \mathrm{Tr}[\slashed{k} \slashed{p}_1] l^2")
    p, k = np.array([1.0, 2, 3, 4]), np.array([2.0, 0, 1, 0])
    slashed = [np.tensordot(vector * [1, -1, -1, -1], GAMMA, 1) for vector in (k, p)]
    assert np.allclose(integrand(Point([p, p], [[0, 0, 0, 3], k])), -9 * np.trace(slashed[0] @ slashed[1]))
