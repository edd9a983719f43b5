"""Diagrams whose sign can be graded, up to three loops."""

import random

import pytest

from onshell.feynman.amplitudes import amplitude
from onshell.feynman.diagrams import Pool
from onshell.feynman.evaluation import compare, gradable
from tests.feynman.evaluation.cases import D4Q, GHOST_BUBBLE, MUONS, NESTED, QUARK_LOOP, VERTEX
from tests.feynman.rewriting.answer import Answer
from tests.feynman.rewriting.rewrites import rewrite

BUBBLE = rf"{D4Q} \frac{{#}}{{(q_1^2 - M_Z^2) ((q_1 - p_1)^2 - M_Z^2)}}"


@pytest.mark.parametrize(
    ("case", "latex", "expected"),
    [
        (VERTEX, VERTEX.reference, True),
        (NESTED, rf"(2\pi)^{{-48}} {NESTED.reference}", True),
        (MUONS, MUONS.edited(r"g_{\mu\nu}", r"(p_1 + p_2)_\mu p_{1\nu}"), False),
        (MUONS, MUONS.edited("(p_1 + p_2)^2", "p_1^2 - m_e^2"), False),
        (QUARK_LOOP, QUARK_LOOP.edited(r"T^{a_1} T^{a_2}]", r"T^{a_1}] \mathrm{Tr}[T^{a_2}]"), False),
        (QUARK_LOOP, QUARK_LOOP.edited(r"\mathrm{Tr}[T^{a_1} T^{a_2}]", "f^{a_1 b c} d^{a_2 b c}"), False),
        (GHOST_BUBBLE, BUBBLE.replace("#", r"(2 q_1 - p_1) \cdot p_1"), False),
        (GHOST_BUBBLE, BUBBLE.replace("#", r"(2 q_1 + p_1) \cdot p_1"), True),
    ],
    ids=["plain", "tiny", "conserved current", "singular", "trace", "f times d", "odd", "not odd"],
)
def test_gradable(case, latex, expected):
    assert gradable(case.diagram, latex) is expected


@pytest.mark.parametrize(
    ("process", "theory"),
    [("g > g", "qcd_u"), ("u > u g", "qcd_u"), ("e- > e- gamma", "qed_e"), ("H > Z Z", "ew")],
)
def test_three_loops_under_another_routing(process, theory):
    rng = random.Random(0)
    diagrams = Pool(process, 3, theory, "1pi").sample(8, 0)
    kept = [diagram for diagram in diagrams if gradable(diagram, amplitude(diagram))]
    assert kept
    for diagram in kept:
        reference = amplitude(diagram)
        answer = rewrite(Answer.of(diagram, reference), rng).amplitude
        assert compare(diagram, reference, answer).outcome == "pass"
        assert compare(diagram, reference, f"-{answer}").slip == "sign"
