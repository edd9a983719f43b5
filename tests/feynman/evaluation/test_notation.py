"""Right answers in many styles, and wrong ones close to them."""

import pytest

from tests.feynman.evaluation.cases import (
    COMPTON,
    D4Q,
    D8Q,
    GHOST_BUBBLE,
    GLUON_TRIANGLE,
    HIGGS_PAIR,
    MUONS,
    NESTED,
    NEUTRINO,
    QUARK_GLUON,
    QUARK_LOOP,
    QUARKS,
    TOP_DECAY,
    VERTEX,
)

SLASH = r"\slashed{p}_1 + \slashed{p}_2"
POLARISATIONS = r"\epsilon_\mu(p_2) \epsilon^*_\nu(p_4)"
ELECTRON = r"\frac{i(\slashed{p}_1 + \slashed{p}_2 + m_e)}{(p_1 + p_2)^2 - m_e^2}"
COUPLING = r"(-\frac{1}{2} P_L + s_W^2)"
COLOURS = r"(T^{a_4} T^{a_2})_{i_3 i_1}"
TRACE = r"\mathrm{Tr}[T^{a_1} T^{a_2}]"
NESTED_FRONT = r"\frac{9 i M_H^8}{2 v^4} \int \frac{d^4k\, d^4l}{(2\pi)^8}"

# The case, then pairs of old and new text.
RIGHT_EDITS = [
    *(
        (COMPTON, SLASH, slash)
        for slash in (
            r"\not{p}_1 + \not{p_2}",
            r"\not\!p_1 + \not\!\!p_2",
            r"\not p_1 + {\not p}_2",
            r"p\!\!\!/_1 + p_2\!\!\!/",
            r"\cancel{p}_1 + \cancel{p_2}",
            r"\slashed{p_1 + p_2}",
            r"\slashed{(p_3 + p_4)}",
            r"\not{(p_1 + p_2)}",
            r"(p_1 + p_2)\!\!\!/",
            r"\gamma\cdot(p_1 + p_2)",
            r"\gamma \cdot p_1 + p_2 \cdot \gamma",
            r"\gamma^\alpha p_{1\alpha} + \gamma_\alpha p_2^\alpha",
            r"\gamma^\alpha (p_1 + p_2)_\alpha",
            r"\gamma^\alpha {p_1}_\alpha + \gamma^\beta p_{2,\beta}",
            r"\hat{p}_1 + \hat{p}_2",
            "p̸₁ + p̸₂",
        )
    ),
    *(
        (COMPTON, POLARISATIONS, polarisations)
        for polarisations in (
            r"\epsilon_2^\mu \epsilon_4^{*\nu}",
            r"\varepsilon_{2\mu} \varepsilon^{\ast}_{4\nu}",
            r"\epsilon_\mu(p_2, \lambda_2) \epsilon_\nu^{*}(p_4, \lambda_4)",
            r"\epsilon_\mu^{(\lambda)}(p_2) \epsilon^{\lambda'*}_\nu(p_4)",
            r"\epsilon(p_2)_\mu \epsilon^*(p_4)_\nu",
            r"\epsilon_\mu(p_2) \epsilon_\nu(p_4)^*",
            r"\epsilon_\mu(p_2) [\epsilon_\nu(p_4)]^*",
            r"\epsilon_\mu(p_2) {\epsilon^*}_\nu(p_4)",
            r"\epsilon_\mu\left(p_2\right) \epsilon^{*}{}_\nu\big(p_{4}\big)",
            r"\epsilon^{(2)}_\mu \epsilon^{(4)*}_\nu",
            r"\epsilon_{2\mu}(p_2) \epsilon_{4\nu}^\dagger(p_4)",
            r"\epsilon^\gamma_\mu(p_2) \epsilon^*_{\gamma,\nu}(p_4)",
            r"\epsilon_\mu \epsilon^*_\nu",
            "ε_μ(p₂) ε*_ν(p₄)",
        )
    ),
    *(
        (COMPTON, ELECTRON, propagator)
        for propagator in (
            rf"\frac{{i}}{{{SLASH} - m_e + i\epsilon}}",
            rf"i ({SLASH} - m)^{{-1}}",
            rf"i / ({SLASH} - m_e)",
            rf"\frac{{-i}}{{m_e - ({SLASH})}}",
            rf"\frac{{i({SLASH} + m_e \mathbb{{1}})}}{{s - m_e^2 + i0}}",
            rf"\frac{{i({SLASH} + m_e I)}}{{\hat{{s}} - m^2_e + i0^+}}",
            rf"i({SLASH} + m_e) / (2 p_1 \cdot p_2)",
            rf"\frac{{i({SLASH} + m_e)}}{{2 (p_3 p_4) + i\varepsilon}}",
            rf"{{i({SLASH} + m_e) \over 2 p_1^\alpha p_{{2\alpha}}}}",
            rf"\dfrac{{-i({SLASH} + m_{{\rm e}})}}{{m_\text{{e}}^2 - (p_3 + p_4)^2 - i\eta}}",
            rf"\frac{{i({SLASH} + m_e)}}{{m_e^2 - t - u}}",
            rf"\underbrace{{{ELECTRON}}}_{{\text{{the electron}}}}",
        )
    ),
    (COMPTON, r"\bar{u}(p_3)", r"\bar u_e(p_3, s_3)", "u(p_1)", r"u^{(s_1)}_{e^-}(p_1)"),
    (COMPTON, r"\bar{u}(p_3)", r"\overline{u}_3", "u(p_1)", "u_1"),
    (COMPTON, r"\bar{u}(p_3)", r"\overline{u(p_3)}", "u(p_1)", "u^s(p_1)"),
    (COMPTON, r"\bar{u}(p_3)", r"\bar{u_3}", "u(p_1)", r"u(\mathbf{p}_1)"),
    (COMPTON, r"\bar{u}(p_3)", "ū(p₃)", "(-ie", r"(-\mathrm{i}\,e"),
    (
        COMPTON,
        r"\gamma^\nu",
        r"\slashed{\epsilon}_4^*",
        r"\gamma^\mu",
        r"\not\!\epsilon_2",
        POLARISATIONS,
        "",
    ),
    (
        *(COMPTON, r"\gamma^\nu", r"\slashed{\epsilon^*(p_4)}"),
        *(r"\gamma^\mu", r"\epsilon\!\!\!/(p_2)", POLARISATIONS, ""),
    ),
    (COMPTON, r"\gamma^\nu", r"\gamma\cdot\epsilon^*(p_4)", r"\epsilon^*_\nu(p_4)", ""),
    (COMPTON, r"\mu", r"{\mu_1}", r"\nu", r"{\mu'}"),
    (COMPTON, "-ie", "i e Q_e"),
    (COMPTON, "-ie", "i Q_f e"),
    (COMPTON, "-ie", r"-i\sqrt{4\pi\alpha}"),
    (COMPTON, "-ie", r"-i|e|"),
    (MUONS, r"\frac{-i g_{\mu\nu}}{(p_1 + p_2)^2}", r"\times -i \eta_{\mu\nu}/s \cdot"),
    (MUONS, r"\bar{u}(p_3)", r"\bar{u}_\mu(p_3)", "v(p_4)", r"v_{\mu^+}(p_4)"),
    (MUONS, r"g_{\mu\nu}", "g_μν", "p_", "p"),
    (VERTEX, r"\slashed{q}_1", r"\slashed{q1}", "q_1", "q1"),
    (MUONS, r"g_{\mu\nu}", r"\delta_\mu{}^\nu"),
    (MUONS, r"g_{\mu\nu}", r"\left(g_{\mu\nu} - \frac{(p_1 + p_2)_\mu (p_1 + p_2)_\nu}{s}\right)"),
    (MUONS, r"g_{\mu\nu}", r"\frac{1}{4} \operatorname{tr}\{\gamma_\mu \gamma_\nu\}"),
    (
        MUONS,
        r"(-ie\gamma^\nu)",
        r"(-ie) \frac{(p_3 - p_4)^\nu + i\sigma^{\nu\rho} (p_3 + p_4)_\rho}{2 m_\mu}",
    ),
    (
        *(NEUTRINO, r"\gamma^\nu P_L"),
        r"(\frac{1}{2} \gamma^\nu - \frac{i}{12} \epsilon^{\nu\alpha\beta\rho} \gamma_\alpha \gamma_\beta \gamma_\rho)",
    ),
    *(
        (NEUTRINO, COUPLING, coupling)
        for coupling in (
            r"\frac{g_V^e - g_A^e \gamma^5}{2}",
            r"\tfrac12 (c_V^{(e)} - c_A^{(e)} \gamma_5)",
            r"(g_L^e P_L + g_R^e P_R)",
            r"(T_3^e P_L - Q_e \sin^2\theta_W)",
            r"(T^3_e P_L - Q \sin^2(\theta_W))",
            r"(-\frac{\cos 2\theta_W}{2} P_L + (\sin\theta_w)^2 P_R)",
            r"(-\frac{1 - \gamma_5}{4} + 1 - \frac{m_W^2}{m_Z^2})",
            r"(-1/2 P_L + s_{\mathrm{w}}^2)",
        )
    ),
    (NEUTRINO, r"\frac{ig}{2 c_W}", "ig/2c_W", r"\frac{ig}{c_W}", r"ie/(s_W c_W)"),
    (NEUTRINO, r"\frac{ig}{2 c_W}", r"\frac{i M_Z}{v}", r"\frac{ig}{c_W}", r"i\sqrt{g^2 + g'^2}"),
    (NEUTRINO, r"\bar{u}(p_4)", r"\bar{u}_{\nu_\mu}(p_4) P_R", r"\gamma^\nu P_L", r"\gamma^\nu"),
    (TOP_DECAY, r"\delta_{i_2 i_1} \delta_{i_3 i_4}", ""),
    (TOP_DECAY, r"\delta_{i_2 i_1}", r"V_{tb}^* V_{ud}"),
    (TOP_DECAY, r"\frac{ig}{\sqrt{2}}", r"ig/\sqrt2", r"\delta_{i_3 i_4}", r"\delta^{i_3}_j \delta^j_{i_4}"),
    (TOP_DECAY, r"\delta_{i_2 i_1} \delta_{i_3 i_4}", "", "u(p_1)", "u_{i_1}(p_1)", "v(p_4)", "v_d(p_4)"),
    (HIGGS_PAIR, r"\frac{i m_t}{v}", r"\frac{i y_t}{\sqrt 2}", r"\frac{3 i M_H^2}{v}", r"6 i \lambda v"),
    (HIGGS_PAIR, r"\frac{i m_t}{v}", r"igm_t/2M_W", "M_H", "m_h"),
    (HIGGS_PAIR, r"\frac{i m_t}{v}", r"i m (\sqrt{2} G_F)^{1/2}"),
    (QUARKS, r"T^b_{i_3 i_1} T^b_{i_4 i_2}", "", r"g_s \gamma", r"g T^e \gamma"),
    (QUARKS, r"T^b_{i_3 i_1} T^b_{i_4 i_2}", r"\sum_g (t^g)_{i_3 i_1} \delta_{gd} [t^d]^{i_4}{}_{i_2}"),
    (QUARKS, r"T^b_{i_3 i_1} T^b_{i_4 i_2}", r"\frac{1}{4} \lambda^i_{i_3 i_1} \lambda_{i_4i_2}^i"),
    (
        *(QUARKS, r"T^b_{i_3 i_1} T^b_{i_4 i_2}"),
        r"\frac{1}{2} (\delta_{i_3 i_2} \delta_{i_4 i_1} - \frac{1}{N_c} \delta_{i_3 i_1} \delta_{i_4 i_2})",
    ),
    (QUARKS, r"T^b_{i_3 i_1}", "", r"\gamma^\mu", r"\gamma^\mu T^b"),
    (QUARKS, r"\bar{u}(p_3)", r"\bar u_{i_3}(p_3, s_3)", "u(p_1)", "u^{i_1}(p_1)"),
    (QUARKS, r"T^b_{i_3 i_1}", "T^b_{ji}", r"\bar{u}(p_3)", r"\bar u_j(p_3)", "u(p_1)", "u_i(p_1)"),
    (QUARK_GLUON, COLOURS, r"T^{a_4}_{i_3 v} T^{a_2}_{v i_1}"),
    (QUARK_GLUON, COLOURS, r"T^{a_4} T^{a_2}"),
    (QUARK_GLUON, COLOURS, r"\delta^{a_4 A} (T^A)_{i_3 \alpha} \delta_{\alpha\beta} T^{a_2}_{\beta i_1}"),
    (QUARK_GLUON, COLOURS, "", r"\gamma^\nu", r"\gamma^\nu T^{a_4}", r"\gamma^\mu", r"T_{a_2} \gamma^\mu"),
    (QUARK_GLUON, COLOURS, r"(T^{a_2} T^{a_4} + i f^{a_4 a_2 c} T^c)_{i_3 i_1}"),
    (QUARK_GLUON, COLOURS, r"(T^{a_2} T^{a_4} + [T^{a_4}, T^{a_2}])_{i_3 i_1}"),
    (
        *(QUARK_GLUON, COLOURS),
        r"(\frac{\delta^{a_4 a_2}}{6} + \frac{1}{2} (d^{a_4 a_2 d} + if^{a_4 a_2 d}) T^d)_{i_3 i_1}",
    ),
    (QUARK_GLUON, POLARISATIONS, r"\varepsilon^{a_2}_\mu(p_2) \varepsilon^{* a_4}_\nu(p_4)", "m_u", "m_q"),
    (QUARK_GLUON, POLARISATIONS, r"\epsilon^a_\mu(p_2) \epsilon^{b*}_\nu(p_4)", "a_4", "b", "a_2", "a"),
    (QUARK_LOOP, TRACE, r"T_F \delta^{a_1 a_2}"),
    (QUARK_LOOP, TRACE, r"T^{a_1}_{ij} T^{a_2}_{ji}"),
    (QUARK_LOOP, TRACE, r"\mathrm{Tr}_c(T^{a_1} T^{a_2})", r"\mathrm{Tr}[", r"\text{Tr}_D["),
    (QUARK_LOOP, TRACE, "", r"\gamma^\mu", r"\gamma^\mu T^{a_1}", r"\gamma^\nu", r"\gamma^\nu T^{a_2}"),
    (QUARK_LOOP, r"\mathrm{Tr}", "Tr", "p_2", "p_1"),
    (QUARK_LOOP, "p_2", "p", "p_1", "p", r"\slashed{p}_1", r"\slashed{p}"),
    (
        QUARK_LOOP,
        r"\epsilon_\mu(p_1) \epsilon^*_\nu(p_2)",
        r"\epsilon_1^\mu \epsilon_{2}^{\nu*}",
        "p_1",
        "p_2",
    ),
    *(
        (VERTEX, D4Q, measure)
        for measure in (
            r"\int \frac{\mathrm{d}^4 q_1}{(2\pi)^4}",
            r"\int d^4q_1/(2\pi)^4",
            r"\frac{1}{16\pi^4} \int \mathrm{d}^{4}q_{1}",
            r"\int\!\frac{d^dq_1}{(2\pi)^d}",
            r"\mu^{2\epsilon} \int \frac{d^{4-2\epsilon} q_1}{(2\pi)^{4-2\epsilon}}",
            r"\mu^{4-D} \int \frac{{\rm d}^D q_1}{(2\pi)^D}",
        )
    ),
    *(
        (VERTEX, "q_1", name, r"\slashed{q}_1", rf"\slashed{{{name}}}")
        for name in ("k", "l", r"\ell", "q", "k'", "p")
    ),
    (VERTEX, D4Q, "", r"\epsilon^*_\mu(p_3)", r"\epsilon^*_\mu \int \frac{d^4 q_1}{(2\pi)^4}"),
    (NESTED, D8Q, r"\int \frac{d^4q_1 d^4q_2}{(2\pi)^8}"),
    (NESTED, D8Q, r"\iint \frac{d^D q_2\, d^D q_1}{(2\pi)^{2D}}"),
    (NESTED, D8Q, r"\int \prod_{i=1}^{2} \frac{d^4 q_i}{(2\pi)^4}"),
    (NESTED, D8Q, r"\left(\prod_{j=1,2} \int \frac{d^4 q_j}{(2\pi)^4}\right)"),
    (NESTED, D8Q, r"\prod_l \int d^4 q_l / (2\pi)^4"),
    (NESTED, r"\frac{1}{2}", r"\frac{1}{2!} (-1)^0"),
    (GLUON_TRIANGLE, r"f^{a_1 d b}", r"\frac{C_A}{2} f^{a_1 a_2 a_3}", "f^{a_2 b c}", "", "f^{a_3 c d}", ""),
]

RIGHT_ANSWERS = [
    (
        NESTED,
        NESTED_FRONT + r"\frac{1}{(k^2 - M_H^2)^2 [(k + p_1)^2 - M_H^2] (l^2 - M_Z^2) [(l + k)^2 - M_Z^2]}",
    ),
    (
        NESTED,
        NESTED_FRONT + r"(M_H^2 - k \cdot k)^{-2} (k^2 + 2 k \cdot p_2)^{-1}"
        r" [(M_Z^2 - l^\mu l_\mu)(M_Z^2 - l^2 + 2 l \cdot k - k^2)]^{-1}",
    ),
    (
        NESTED,
        NESTED_FRONT + r"\frac{1}{(k^4 - 2 k^2 M_H^2 + M_H^4) (k^2 + 2 k \cdot p_1)"
        r" (l^4 + l^2 k^2 - 2 l^2 k \cdot l - M_Z^2 (2 l^2 + k^2 - 2 k \cdot l) + M_Z^4)}",
    ),
    (
        NESTED,
        NESTED_FRONT + r"\frac{1}{((2k + 3l)^2 - M_H^2)^2 [(2k + 3l - p_1)^2 - M_H^2]"
        r" ((k + l - p_1/2)^2 - M_Z^2) [(k + 2l + \frac{p_1}{2})^2 - M_Z^2]}",
    ),
    (
        NESTED,
        NESTED_FRONT + r"\frac{l^2}{l^2 (k^2 - M_H^2)^2 [(k + p_1)^2 - M_H^2]}"
        r" \frac{1}{k^2 + 2 k \cdot l} \left[\frac{1}{l^2 - M_Z^2} - \frac{1}{(l + k)^2 - M_Z^2}\right]",
    ),
    (
        GHOST_BUBBLE,
        r"-\frac{g^2}{4 c_W^2} \int \frac{d^4k}{(2\pi)^4} \left[\frac{2}{(k + p_1)^2 - M_Z^2} - \frac{1}{k^2 - M_Z^2}"
        r" + \frac{2 M_H^2 + M_Z^2}{(k^2 - M_Z^2)((k + p_1)^2 - M_Z^2)}\right]",
    ),
    (
        VERTEX,
        r"2 e^3 \int \frac{d^4k}{(2\pi)^4} \frac{\bar u(p_2) [\slashed{k} \slashed{\epsilon}^*_3"
        r" (\slashed{k} - \slashed{p}_3) + m^2 \slashed{\epsilon}^*_3 - 2m (2k - p_3) \cdot \epsilon^*_3] u(p_1)}"
        r"{(k - p_1)^2 (k^2 - m^2) ((k - p_3)^2 - m^2)}",
    ),
]

WRONG_EDITS = [
    (COMPTON, SLASH, r"\slashed{p}_1 - \slashed{p}_4", "the numerator differs"),
    (COMPTON, "+ m_e)", "- m_e)", "the numerator differs"),
    (COMPTON, "+ m_e)", ")", "the numerator differs"),
    (COMPTON, "m_e", r"m_\mu", r"the denominator (p_1 + p_2)^2 - m_\mu^2 matches no line"),
    (COMPTON, r"\epsilon_\mu(p_2)", "", r"index \mu is open"),
    (COMPTON, r"\epsilon_\mu(p_2)", r"\epsilon_\mu(p_4)", "the polarisation of leg 2 is missing"),
    (COMPTON, r"\epsilon_\mu(p_2)", r"\epsilon_\mu(p_1)", "leg 1 is no vector boson"),
    (COMPTON, r"\nu", r"\mu", r"index \mu stands more than twice"),
    (COMPTON, "u(p_1)", "", "lacks a spinor"),
    (COMPTON, "u(p_1)", "v(p_1)", "leg 1 needs u, not v"),
    (COMPTON, r"\bar{u}(p_3)", r"\gamma^5 \bar{u}(p_3)", "not in an order"),
    (COMPTON, "u(p_1)", r"\gamma^5 u(p_1)", "the numerator differs"),
    (COMPTON, "+ m_e)", "+ p_1)", "in one term of a sum"),
    (COMPTON, r"(-ie\gamma^\nu)", r"(-1.000001 ie\gamma^\nu)", "a constant factor"),
    (COMPTON, r"(-ie\gamma^\nu)", r"(-ig\gamma^\nu)", "a constant factor"),
    (COMPTON, r"(-ie\gamma^\nu)", r"(e\gamma^\nu)", "right but for a factor i"),
    (MUONS, "(p_1 + p_2)^2", "(p_1 - p_3)^2", "matches no line"),
    (MUONS, "(p_1 + p_2)^2", r"2 p_1 \cdot p_2", "matches no line"),
    (MUONS, "(p_1 + p_2)^2", "(p_1 - p_1)^2", "not finite"),
    (NEUTRINO, "M_Z", "M_W", "the denominator (p_1 - p_3)^2 - M_W^2 matches no line"),
    (NEUTRINO, "s_W^2", "c_W^2", "the numerator differs"),
    (NEUTRINO, r"\gamma^\nu P_L", r"P_L \gamma^\nu", "projectors"),
    (TOP_DECAY, r"\delta_{i_2 i_1} \delta_{i_3 i_4}", r"\delta_{i_2 i_4} \delta_{i_3 i_1}", "colour"),
    (TOP_DECAY, r"\delta_{i_2 i_1}", "V_{ts}", "zero"),
    (TOP_DECAY, r"\delta_{i_2 i_1}", "N_c", "right but for a factor 3"),
    (HIGGS_PAIR, r"\frac{i m_t}{v}", "i y_t", "a constant factor"),
    (QUARKS, r"T^b_{i_3 i_1} T^b_{i_4 i_2}", "C_F", "colour"),
    (QUARKS, r"T^b_{i_3 i_1}", r"T^b_{i_1 i_3}", "colour"),
    (QUARKS, r"T^b_{i_4 i_2}", r"T^c_{i_4 i_2}", "index c is open"),
    (QUARK_GLUON, COLOURS, r"T^{a_2} T^{a_4}", "colour"),
    (QUARK_GLUON, COLOURS, "", "the colour index a_2 of leg 2 is missing"),
    (QUARK_GLUON, COLOURS, r"T^{a_4}_{i_3 j} T^{j}_{a_2 i_1}", "two different kinds"),
    (QUARK_LOOP, TRACE, r"\delta^{a_1 a_2}", "right but for a factor 2"),
    (QUARK_LOOP, r"\mathrm{Tr}[(", "[(", "lacks a spinor or a trace"),
    (QUARK_LOOP, "m_b", "m_t", "matches no line"),
    (VERTEX, D4Q, "", "0 of the 1 loop measures"),
    (VERTEX, D4Q, r"\frac{1}{(2\pi)^4}", "0 of the 1 loop measures"),
    (VERTEX, D4Q, r"\int d^4 q_1", "a constant factor"),
    (VERTEX, D4Q, r"\int \frac{d^3 q_1}{(2\pi)^4}", "four dimensions"),
    (VERTEX, D4Q, D8Q, "more loop momenta"),
    (VERTEX, "(p_2 - q_1)^2", "(p_2 + q_1)^2", "matches no line"),
    (VERTEX, "{q_1^2}", "{q_1^2 - m_e^2}", "the denominator q_1^2 - m_e^2 matches no line"),
    (GHOST_BUBBLE, "(q_1 + p_1)^", "(q_1 - p_1)^", "the numerator differs"),
    (NESTED, r"\frac{i}{q_1^2 - M_H^2} \frac{i}{q_1^2 - M_H^2}", r"\frac{-1}{q_1^2 - M_H^2}", "differs"),
    (NESTED, "{q_2^2", "{4 q_2^2", "q_1 - q_2", "q_1 - 2 q_2", "matches no line"),
    (NESTED, "{q_2^2", "{(q_1 + q_2)^2", "matches no line"),
    (GLUON_TRIANGLE, r"(2p_2 - q_1)^\alpha", r"(p_2 - q_1)^\alpha", "the numerator differs"),
]


@pytest.mark.parametrize("row", RIGHT_EDITS, ids=lambda row: row[2])
def test_another_spelling_passes(row):
    case, *changes = row
    result = case.grade(case.edited(*changes))
    assert result.outcome == "pass", result.reason


@pytest.mark.parametrize(("case", "answer"), RIGHT_ANSWERS)
def test_another_form_passes_and_minus_it_does_not(case, answer):
    result = case.grade(answer)
    assert result.outcome == "pass", result.reason
    assert case.grade(f"-{answer}").slip == "sign"


@pytest.mark.parametrize("row", WRONG_EDITS, ids=lambda row: row[2])
def test_a_fault_is_named(row):
    case, *changes, reason = row
    result = case.grade(case.edited(*changes))
    assert result.outcome == "wrong"
    assert reason in result.reason


@pytest.mark.parametrize(
    ("row", "slip"),
    [
        ((QUARK_LOOP, "(-1)", ""), "sign"),
        ((NESTED, r"\frac{1}{2}", ""), "factor"),
        ((NESTED, r"\frac{1}{2}", r"-\frac{1}{4}"), "factor"),
        ((NEUTRINO, "P_L", "P_R"), "chirality"),
        ((NEUTRINO, "P_L", r"\frac{1 + \gamma^5}{2}"), "chirality"),
        ((NEUTRINO, r"\gamma^\nu P_L", r"\gamma^\nu"), "chirality"),
        ((TOP_DECAY, "P_L", ""), "chirality"),
        ((TOP_DECAY, "P_L", r"\frac{1}{2}"), "chirality"),
        ((TOP_DECAY, r"\gamma^\nu P_L", r"\gamma^\nu P_R"), "chirality"),
        ((NEUTRINO, "s_W^2", "c_W^2"), None),
        ((QUARK_LOOP, TRACE, rf"N_c {TRACE}"), None),
        ((COMPTON, "u(p_1)", "i u(p_1)"), None),
    ],
)
def test_slips(row, slip):
    case, *changes = row
    result = case.grade(case.edited(*changes))
    assert (result.outcome, result.slip) == ("wrong", slip)
