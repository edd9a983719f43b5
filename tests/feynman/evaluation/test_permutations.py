"""Terms left to `+ cyclic` or to an exchange of indices."""

import pytest

from tests.feynman.evaluation.cases import FOUR_GLUONS, case

GLUONS = case("u u~ > t t~ g", (0, 0, 1, 1, 2), [(0, 2, "g"), (1, 2, "g")])
USE = (
    r"iM = g_s^3 f^{a_5 b c} T^b_{i_2 i_1} T^c_{i_3 i_4} \frac{\bar v_2 \gamma_\alpha u_1 \bar u_3 \gamma_\mu v_4}"
    r"{s (p_3 + p_4)^2} \epsilon^*_\nu(p_5) V^{\nu\alpha\mu}(-p_5, p_1 + p_2, -p_3 - p_4)"
)
VERTEX = r"V^{\mu\nu\rho}(k, p, q) = "
FIRST = r"g^{\mu\nu} (k - p)^\rho"


@pytest.mark.parametrize(
    "definition",
    [
        *(
            f"{VERTEX}{FIRST} + {words}"
            for words in (r"\text{cyclic}", "cyclic permutations", r"(\text{cyc.})", r"\text{(cyclic perms)}")
        ),
        r"V^{\mu_1\mu_2\mu_3}(k_1, k_2, k_3) = [g^{\mu_2\mu_3} (k_2 - k_3)^{\mu_1} + \mathrm{cycl.}]",
        VERTEX + r"g^{\nu\rho} (p - q)^\mu - (\mu \leftrightarrow \nu, k \leftrightarrow p) + " + FIRST,
        VERTEX + r"g^{\nu\rho} (p - q)^\mu - (μ ↔ ν, k ↔ p) + " + FIRST,
    ],
)
def test_a_vertex_may_leave_terms_to_a_permutation(definition):
    result = GLUONS.grade(f"{definition}\n{USE}")
    assert result.outcome == "pass", result.reason
    assert GLUONS.grade(f"{definition}\n{USE}".replace("-p_5, p_1", "p_5, p_1")).outcome == "wrong"


@pytest.mark.parametrize(("sign", "outcome"), [("-", "pass"), ("+", "wrong")])
def test_open_indices_are_exchanged(sign, outcome):
    answer = FOUR_GLUONS.edited(r"- g^{\mu\nu} g^{\rho\sigma})", rf"{sign} (\rho \leftrightarrow \nu))")
    assert FOUR_GLUONS.grade(answer).outcome == outcome


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (rf"{VERTEX}{FIRST} + {FIRST} + \text{{cyclic}}", "not clear what is permuted"),
        (rf"{VERTEX}{FIRST} + (\mu \leftrightarrow \nu) 2", "not clear what is permuted"),
        (rf"{VERTEX}-{FIRST} - (\mu \leftrightarrow \nu)", "not clear what is permuted"),
        (rf"{VERTEX}{FIRST} + (\mu \leftrightarrow \sigma)", "not open"),
        (rf"{VERTEX}{FIRST} + (p_1 \leftrightarrow p_2)", "can be exchanged"),
        (rf"{VERTEX}W^{{\mu\nu\rho}}, W^{{\mu\nu\rho}} = g^{{\mu\nu}} p_1^\rho + cyclic", "three momenta"),
    ],
)
def test_a_permutation_that_has_several_meanings_is_refused(answer, reason):
    result = GLUONS.grade(f"{answer}\n{USE}")
    assert result.outcome == "unreadable"
    assert reason in result.reason
