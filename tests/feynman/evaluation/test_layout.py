"""The text around a formula: delimiters, lines, remarks, shorthand and hedges."""

import pytest

from tests.feynman.evaluation.cases import (
    COMPTON,
    GLUON_TRIANGLE,
    MUONS,
    NESTED,
    NEUTRINO,
    QUARK_LOOP,
    VERTEX,
)

# In these, @ is the whole amplitude, and @1 and @2 are its halves.
HALVES = MUONS.reference.replace(r"\bar{u}", r"|\bar{u}").split("|")

LAYOUTS = [
    "$@$",
    "$$@$$.",
    "\\[\n@\n\\]",
    "\\( iM = @ \\)",
    "```latex\n@\n```",
    "`@`",
    ":**\r\n$$\r\ni\\mathcal{M} = @1\r\n@2\r\n$$\r\n",
    "- $i\\mathcal{M} = @$",
    "> @",
    "\\boxed{i\\mathcal{M} = @}",
    "\\[ i\\mathcal M_{fi}^{(0)} = \\boxed{@} \\]",
    "\\begin{equation}\\begin{split} i\\mathcal{M} ={}& @1 \\\\[2pt] &\\times @2 \\,. \\end{split}\\tag{1}\\end{equation}",
    "\\begin{align*}\n i\\mathcal{M} &= @1 \\times \\nonumber \\\\\n &\\qquad \\times @2 ,\n\\end{align*}",
    "\\begin{array}{l} \\left[ @1 \\right. \\\\ \\left. @2 \\right] \\end{array}",
    "$$iM = @1$$\n\n$$\\times @2$$",
    "$$iM = @1$$\n$$@2$$",
    "iM =\n\n@",
    "iM = @1 \\quad \\text{the electrons} \\\\ \\times @2",
    "iM = (+1)\\text{ (no loop) } @1 (\\text{electrons}) @2",
    "iM = \\underbrace{@1}_\\text{electrons and photon} @2",
    "iM = A B\nwhere\n  1. A = @1\n  2. B = @2",
    "iM = A B\n  - A = @1\n  * B = @2",
    "$$i\\mathcal{M}$$\n$$= @$$",
    "iℳ = @1 ×\n@2",
    "iM = @1 % the electrons\n@2 % the muons",
    "i\\mathcal{M}(e^- e^+ \\to \\mu^- \\mu^+) = @",
    "i\\mathcal{A} = A B C = @",
    "iM = -@\n = @",
    "@ = @",
    "\\mathcal{M} = @",
    "Amplitude = @",
    "The amplitude is $@$.",
    "Following the rules in order:\n\n$$@$$\n\nThere is no loop, so $S = 1$ and no factor of $(-1)$.",
    "@ \\quad \\text{(tree level, no symmetry factor)}",
    "@\n(The symmetry factor is 1.)",
    "@   (Feynman gauge, $\\xi = 1$)",
    "$$@$$\n$u$ and $v$ are spinors, and $e > 0$ or $e = g s_W$.",
    "$$@$$\nwith $p_1 + p_2 = p_3 + p_4$, $p_1^2 = m_e^2$ and $\\slashed{p} = \\gamma^\\mu p_\\mu$.",
    "@,\\qquad p_4 = p_1 + p_2 - p_3",
    "@\ns_W^2 \\approx 0.23",
    "iM = @\nwhere $e = 0.303$ is the charge.",
    "iM = @\nEquivalently,\niM = @1 (-1)^2 @2",
    "$$@$$\n$$@$$",
    "iM = @\n\n---\n",
    "iM = @\n\n*Note:* the photon's momentum is $p_1 + p_2$; it isn't on shell.",
    "iM = @\nHere $\\bar{u}(p_3)$ is the muon's spinor. By Furry's theorem nothing gives $iM = 0$.",
]

HEDGES = [
    "@ or -@",
    "$-@$ or $@$",
    "iM = @\niM = -@",
    "iM = -@\niM = @",
    "iM = @, \\quad iM = -@",
    "$$@$$\n$$-@$$",
    "@\n-@",
    "iM = @\nAlternatively: $-@$",
    "iM = @ \\quad \\text{or} \\quad 2 @",
    "Option 1: @\nOption 2: -@",
    "iM = @\nIn another convention it is $-@$.",
    "\\pm @",
    "iM = @ = -@",
]

SHORTHAND = [
    (VERTEX, r"""
k_1 = p_1 - \ell, \quad k_2 \equiv p_2 - \ell
S(k) := \frac{i(\slashed{k} + m)}{k^2 - m^2}
D_{\mu\nu}(k) = \frac{-i g_{\mu\nu}}{k^2}
iM = (-ie)^3 \int \frac{d^4\ell}{(2\pi)^4} \bar u(p_2) \gamma^\nu S(k_2) \slashed\epsilon^*(p_3) S(k_1)
  \gamma^\mu u(p_1) D_{\nu\mu}(\ell)"""),
    (VERTEX, r"""
$$i\mathcal{M} = -e^3 \int \frac{d^4 k}{(2\pi)^4} \frac{N}{D_1 D_2 D_3}$$
where
- $N = \bar u(p_2) \gamma^\nu (\not a + m_e) \gamma^\mu (\not b + m_e) \gamma_\nu u(p_1) \epsilon^*_\mu(p_3)$
- $D_1 = k^2$ (the photon), $D_2 = a^2 - m_e^2$ and $D_3 = b^2 - m_e^2$
- a = p_2 + k
- b = p_1 + k."""),
    (VERTEX, r"""
\begin{aligned}
i\mathcal{M} &= \bar u(p_2) \Gamma^\nu u(p_1) \epsilon^*_\nu(p_3), \\
-i \Gamma^\mu &= -i \int_q V^\nu S_F(p_2 - q) V^\mu \\ &\times S_F(p_1 - q) V_\nu \frac{-i}{q^2} \\
V^\mu &= -ie\gamma^\mu \qquad S_F(p) = \frac{i}{\slashed p - m_e} \\
\int_q &\equiv \int \frac{d^4 q}{(2\pi)^4}
\end{aligned}"""),
    (COMPTON, r"""
q = p_1 + p_2 = p_3 + p_4
-ie^2 \bar u_3 \slashed\epsilon^*_4 \frac{\slashed q + m}{q^2 - m^2} \slashed\epsilon_2 u_1"""),
    (COMPTON, r"""
Let $P = p_1 + p_2$. Then
$$-ie^2 \bar u' \slashed\epsilon'^* \frac{\slashed P + m}{P^2 - m^2} \slashed\epsilon u$$
with $u = u(p_1)$, $\bar u' = \bar u(p_3)$, $\epsilon = \epsilon(p_2)$ and $\epsilon' = \epsilon(p_4)$."""),
    (NEUTRINO, r"""
i\mathcal{M} = \frac{i g_Z^2}{4} \frac{J_e \cdot J_\nu}{t - M_Z^2}
J_e^\mu = \bar u(p_3) \gamma^\mu (g_V^e - g_A^e \gamma_5) u(p_1)
J_\nu^\mu = \bar u(p_4) \gamma^\mu (g_V^\nu - g_A^\nu \gamma_5) u(p_2)
\text{with } g_V^f = T_3^f - 2 Q_f s_W^2,\; g_A^f = T_3^f,\; g_Z = g/c_W,\; g = e/s_W,\; e = g s_W"""),
    (NEUTRINO, r"""
\frac{i g^2}{2 c_W^2} \frac{\bar u_3 \gamma^\mu (g_V - g_A \gamma^5) u_1 \bar u_4 \gamma_\mu P_L u_2}{t - m_Z^2},
\quad \text{where } g_V = \frac{T_3}{2} - Q s_W^2 = -\frac14 + s_W^2 \text{ and } g_A = -\frac14,
P_{L,R} = \frac{1 \mp \gamma_5}{2}, v = 246 GeV"""),
    (GLUON_TRIANGLE, r"""
V^{\mu\nu\rho}(k,p,q) = g^{\mu\nu}(k-p)^\rho + g^{\nu\rho}(p-q)^\mu + g^{\rho\mu}(q-k)^\nu
C = f^{a_1 d b} f^{a_2 b c} f^{a_3 c d}
iM = i g^3 C \int \frac{d^4 q}{(2\pi)^4} \epsilon_{1\rho} \epsilon^*_{2\mu} \epsilon^*_{3\nu}
 \frac{V^{\rho\gamma\alpha}(p_1, q - p_1, -q) V^{\mu}{}_{\alpha\beta}(-p_2, q, p_2 - q)
 V^{\nu\beta}{}_\gamma(-p_3, q - p_2, p_1 - q)}{q^2 (q - p_2)^2 (q - p_1)^2}"""),
    (GLUON_TRIANGLE, r"""
iM = \int \frac{d^4 q}{(2\pi)^4} \epsilon_{1\rho} \epsilon^*_{2\mu} \epsilon^*_{3\nu}
 V_3^{a_1 a b}(\rho, p_1; \gamma, q - p_1; \alpha, -q) V_3^{a_2 b c}(\mu, -p_2; \alpha, q; \beta, p_2 - q)
 V_3^{a_3 c a}(\nu, -p_3; \beta, q - p_2; \gamma, p_1 - q) D(q) D(q - p_2) D(q - p_1)
V_3^{abc}(\mu, k_1; \nu, k_2; \rho, k_3) = g_s f^{abc}
 [g^{\mu\nu}(k_1-k_2)^\rho + g^{\nu\rho}(k_2-k_3)^\mu + g^{\rho\mu}(k_3-k_1)^\nu]
D(k) = -i/k^2"""),
    (NESTED, r"""
D(k, M) = \frac{i}{k^2 - M^2 + i\epsilon}, \quad \lambda_3 = -3i M_H^2/v, \quad S = 2
iM = \frac{1}{S} \frac{\lambda_3^4}{9} \int \frac{d^4k}{(2\pi)^4} \frac{d^4l}{(2\pi)^4}
D(k + p_1, M_H) D(k, M_H)^2 D(l, M_Z) D(k + l, M_Z)"""),
    (NESTED, r"""
iM = \frac{9 M_H^8}{2 v^4} \int \frac{d^4k}{(2\pi)^4} \frac{d^4l}{(2\pi)^4}
\Delta_H(k + p_1) \Delta_H^2(k) \Delta_{G^0}(l) \Delta_{G^0}(k + l)
where \Delta_X(k) = \frac{i}{k^2 - M_X^2}"""),
    (QUARK_LOOP, r"""
i\mathcal{M} = \epsilon_\mu(p_1) \epsilon^*_\nu(p_2) \, i\Pi^{\nu\mu}_{a_1 a_2}(p_1)
i\Pi^{\mu\nu}_{ab}(p) = g_s^2 \frac{\delta^{ab}}{2} \int \frac{d^4k}{(2\pi)^4} \mathrm{Tr}[\gamma^\nu S(k)
\gamma^\mu S(k + p)]
S(k) = \frac{i}{\slashed{k} - m_b}"""),
]  # fmt: skip


def filled(layout):
    return layout.replace("@1", HALVES[0]).replace("@2", HALVES[1]).replace("@", MUONS.reference)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layout_is_read(layout):
    result = MUONS.grade(filled(layout))
    assert result.outcome == "pass", result.reason
    assert MUONS.grade(filled(layout).replace("{-i g", "{i g")).slip == "sign"


@pytest.mark.parametrize("layout", HEDGES)
def test_a_hedge_earns_nothing(layout):
    assert MUONS.grade(filled(layout)).outcome != "pass"


@pytest.mark.parametrize(("case", "answer"), SHORTHAND, ids=range(len(SHORTHAND)))
def test_shorthand(case, answer):
    result = case.grade(answer)
    assert result.outcome == "pass", result.reason


@pytest.mark.parametrize(
    "remark", [r"P_L = (1 + \gamma_5)/2", "M_Z = M_W", "g = e", r"s_W = \cos\theta_W", "M_Z = 0"]
)
def test_a_definition_overrides_the_usual_meaning(remark):
    assert NEUTRINO.grade(f"{NEUTRINO.reference}\nwhere ${remark}$").outcome == "wrong"


def test_an_unknown_symbol_is_placed_in_the_whole_text():
    result = MUONS.grade("$$\niM = 2 X\n$$")
    assert (result.outcome, result.reason) == ("unreadable", "unknown symbol X at line 2, column 8")
