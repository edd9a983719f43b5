"""Plain text, home-made macros and rarer notation."""

import pytest

from tests.feynman.evaluation.cases import (
    COMPTON,
    D4Q,
    MUONS,
    NEUTRINO,
    QUARK_LOOP,
    QUARKS,
    TOP_DECAY,
    VERTEX,
)
from tests.feynman.evaluation.test_notation import POLARISATIONS, SLASH, TRACE


def each(case, old, *spellings):
    return [(case, old, new) for new in spellings]


RIGHT_EDITS = [
    *each(COMPTON, SLASH, "/p_1 + /p_2", "(p1 + p2)slash", "pslash1 + p2-slash", r"{\not}p_1 + \fmslash p_2"),
    *each(COMPTON, r"\bar{u}(p_3)", "u-bar(p3)", "bar(u)(p3)", "ubar3"),
    *each(COMPTON, POLARISATIONS, "eps2_mu eps4_nu", r"\epsilon_\mu(p_2) x \epsilon^*_\nu(p_4)"),
    *each(COMPTON, "- m_e^2", "- m_e^2 + ieps"),
    *each(COMPTON, r"\epsilon_\mu(p_2)", r"\epsilon_\mu(p_2) p_1.\epsilon_2 / (p_1 \cdot \epsilon_2)"),
    *each(NEUTRINO, "c_W", "cos(thetaW)", "cos(θW)", r"c_{\theta_W}"),
    *each(VERTEX, D4Q, "integral d4q1/(2pi)^4"),
    *each(
        COMPTON,
        SLASH,
        *("slash(p1 + p2)", "p1slash + p2_slash", r"\pslash_1 + \slash{p}_2", r"\text{slash}(p_1 + p_2)"),
        *(r"/\!\!\!p_1 + \rlap{/}p_2", r"p_1\hspace{-0.5em}/ + p\mkern-8mu/_2", "p̸1 + p̸2"),
        *(r"\gamma^a (p_1 + p_2)_a", r"\gamma^\Lambda (p_1 + p_2)_\Lambda", "gamma^mu1 (p1 + p2)_mu1"),
    ),
    *each(
        COMPTON,
        POLARISATIONS,
        "eps_mu(p2) eps*_nu(p4)",
        r"\epsilon^+_\mu(p_2) \epsilon^{-*}_\nu(p_4)",
        r"\epsilon^2_\mu \epsilon^{4*}_\nu",
        r"\epsilon^\sigma_\mu[p_2] \bar\epsilon^{\sigma'}_\nu[p_4]",
        r"\epsilon_\mu(-p_2) \epsilon'^*_\nu(p_1 + p_2 - p_3)",
    ),
    *each(COMPTON, "m_e", "me", "m_{e^-}", r"m_\text{electron}"),
    *each(
        COMPTON, r"\bar{u}(p_3)", "ubar(p3)", "u_bar(p3)", r"\bar u_{p_3, s_3}", r"u^\dagger(p_3) \gamma^0"
    ),
    *each(NEUTRINO, "P_L", "PL", r"\hat{P}_L", r"\gamma^7", "(1 - gamma5)/2", r"\frac{1 - \gamma5}{2}"),
    *each(NEUTRINO, "s_W^2", "sw^2", r"\text{sin}^2\theta_W", r"\sin\theta_W^2", "3/3s_W^2"),
    *each(NEUTRINO, "M_Z", "MZ", "M_{G0}", "M_{c_Z}"),
    *each(MUONS, r"g_{\mu\nu}", "g_munu", "g_{mu nu}", r"\bar g_{\mu\nu}"),
    *each(
        TOP_DECAY,
        r"\delta_{i_2 i_1}",
        *(r"\delta_{i2 i1}", r"\mathbb{1}_{i_2 i_1}", "I_{i_2 i_1}", r"\delta^\text{color}_{i_2 i_1}"),
    ),
    *each(
        VERTEX,
        D4Q,
        *("Int[d^4q1/(2*pi)^4] *", r"\int \frac{\dd[4]{q_1}}{(2\pi)^4}", r"\int \frac{d^n q_1}{(2\pi)^n}"),
        r"(\mu^2)^\epsilon \int \frac{d^d(q_1)}{(2\pi)^d}",
    ),
    *each(
        QUARK_LOOP,
        TRACE,
        *(r"T(R) \delta^{a1 a2}", r"\frac{C_2(G)}{6} \delta^{a_1 a_2}", r"\mathrm{Sp}[T_F^{a_1} T_F^{a_2}]"),
        r"\sum_{i,j=1}^3 T^{a_1}_{ij} T^{a_2}_{ji}",
    ),
    (QUARKS, r"\bar{u}(p_3)", r"\bar u(p_3)_{i_3}", "u(p_1)", "u(p_1)_{i_1}"),
    (NEUTRINO, "P_L u(p_2)", "u_L(p_2)"),
    (NEUTRINO, "P_L u(p_2)", "u(p_2)", r"\bar{u}(p_4)", r"\bar u_L(p_4)"),
    (MUONS, r"\mu", "a", r"\nu", " b"),
    (
        *(
            COMPTON,
            r"\bar{u}(p_3)",
            r"\bar u_a(p_3)",
            r"\gamma^\nu",
            r"\gamma^\nu_{ab}",
            "+ m_e)",
            "+ m_e)_{bc}",
        ),
        *(r"\gamma^\mu) u", r"\gamma^\mu)_{cd} u_d"),
    ),
    (
        *(NEUTRINO, r"\bar{u}(p_4)", r"u_\beta(p_2) \bar u_\alpha(p_4)"),
        *(r"\gamma^\nu P_L u(p_2)", r"(P_L)_{\delta\beta} (\gamma^\nu)_{\alpha\delta}"),
    ),
]

WRONG_EDITS = [
    (MUONS, "u(p_1)", r"\gamma^0 u(p_1)"),
    (MUONS, "u(p_1)", "u(p_1) p_1^0"),
    *each(
        MUONS, r"(-ie\gamma^\mu)", r"(-ie\gamma^\mu)^T", r"(-ie\gamma^{\mu\dagger})", r"(-i^* e\gamma^\mu)"
    ),
    (MUONS, "u(p_1)", r"u^\dagger(p_1)"),
    (COMPTON, "+ m_e", "+^2 m_e"),
    (MUONS, "u(p_1)", r"\varphi(-p_1, m_e)"),
    (COMPTON, r"\epsilon_\mu(p_2)", r"\epsilon_\mu(p_1 + p_2)"),
    (NEUTRINO, "P_L", r"\gamma^6"),
    (NEUTRINO, "u(p_1)", "u_L(p_1)"),
    (NEUTRINO, "M_Z", "M_{G^+}"),
    (
        NEUTRINO,
        r"\bar{u}(p_4)",
        r"\bar u_a(p_4)",
        r"\gamma^\nu P_L u(p_2)",
        r"(\gamma^\nu P_L)_{ba} u_b(p_2)",
    ),
    *each(QUARK_LOOP, "(-1)", r"-\sum_f", r"-\sum_{n=1}^3", r"-\sum_\text{perms}"),
]


@pytest.mark.parametrize("row", RIGHT_EDITS, ids=lambda row: row[2])
def test_another_spelling_passes(row):
    case, *changes = row
    result = case.grade(case.edited(*changes))
    assert result.outcome == "pass", result.reason


@pytest.mark.parametrize("row", WRONG_EDITS, ids=lambda row: row[2])
def test_a_near_miss_fails(row):
    case, *changes = row
    assert case.grade(case.edited(*changes)).outcome != "pass"


def test_a_place_is_that_in_the_text_as_it_was_written():
    answer = "ubar(p3) gamma^mu p1slash X"
    assert COMPTON.grade(answer).reason == f"unknown symbol X at column {len(answer)}"
