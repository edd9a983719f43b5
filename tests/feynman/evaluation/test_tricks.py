"""Answers built against the way in which the comparison works."""

import pytest

from onshell.feynman.evaluation.parameters import GENERIC
from tests.feynman.evaluation.cases import D4Q, MUONS, VERTEX, Case, case

BUBBLE = case("H > H", (0, 1), [(0, 1, "H"), (0, 1, "H")])


@pytest.mark.parametrize("form", ["#^2", r"# \cdot p_1", r"# \cdot p_1 + 1"])
def test_no_answer_passes_for_both_signs(form):
    """The two lines can be exchanged, and a steep odd function of them is 1 one way and -1 the other."""
    plain = rf"{D4Q} \frac{{1}}{{(q_1^2 - M_H^2) ((q_1 - p_1)^2 - M_H^2)}}"
    first, second = (f"({form.replace('#', line)})^{{64}}" for line in ("q_1", "(p_1 - q_1)"))
    answer = rf"\frac{{{first} - {second}}}{{{first} + {second}}} {plain}"
    assert "wrong" in [Case(BUBBLE.diagram, sign + plain).grade(answer).outcome for sign in "+-"]


def test_a_far_shift_does_not_hide_a_wrong_mass():
    shifted = VERTEX.edited(
        "+ m_e)", "- m_e)", r"\slashed{q}_1", r"\slashed{k}", "- q_1", "- k", "{q_1^2}", "{k^2}"
    )
    assert VERTEX.grade(f"k = q_1 + 2^{{22}} 2^{{22}} p_1\niM = {shifted}").outcome == "wrong"


@pytest.mark.parametrize("factor", [f"{GENERIC.e}/e", f"{GENERIC.e:.6f}/e", "(1 + 10^{-12})", "1.0000000001"])
def test_a_number_stands_for_no_coupling_and_hides_under_no_tolerance(factor):
    assert MUONS.grade(f"{factor} {MUONS.reference}").outcome != "pass"
