"""Answers that define symbols of their own."""

import pytest

from tests.feynman.evaluation.cases import (
    BUBBLES,
    COMPTON,
    FIGURE_EIGHT,
    FOUR_GLUONS,
    GLUON_TRIANGLE,
    NESTED,
    NEUTRINO,
    QUARK_LOOP,
    VERTEX,
)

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
    (GLUON_TRIANGLE, r"""
T3^{\mu\nu\rho}(a,b,c) = g^{\mu\nu}(a-b)^\rho
  + g^{\nu\rho}(b-c)^\mu
  + g^{\rho\mu}(c-a)^\nu
a = a_1
i g_s^3 f^{a d b} f^{a_2 b c} f^{a_3 c d} \int \frac{d^4 q}{(2\pi)^4} \epsilon_{1\rho} \epsilon^*_{2\mu} \epsilon^*_{3\nu}
 \frac{T3^{\rho\gamma\alpha}(p_1, q - p_1, -q) T3_{\mu\alpha\beta}(-p_2, q, p_2 - q)
 T3^{\nu\beta\gamma}(-p_3, q - p_2, p_1 - q)}{q^2 (q - p_2)^2 (q - p_1)^2}"""),
    (NESTED, r"""
k_1 = p_1 - q_1, k_2 = q_1, k_3 = q_2, k_4 = q_1 - q_2, m_1 = m_2 = M_H, m_3 = m_4 = M_Z
D_j = k_j^2 - m_j^2 \quad (j = 1, \dots, 4)
\frac12
\frac{9 i M_H^8}{v^4} \int \frac{d^4q_1 d^4q_2}{(2\pi)^8} \frac{1}{D_2 D_1 \cdots D_4}"""),
    (NESTED, r"""
Den = D_{M_H}[k + p_1] D_{M_H}[k]^2 \prod_{n=1}^2 D_{M_Z}[r_n]
D_M[x] = x^2 - M^2, r_1 = l, k + l = r_2
iM = \frac{9 i M_H^8}{2 v^4} \int \frac{d^4k d^4l}{(2\pi)^8} / Den"""),
    (BUBBLES, r"""
\Pi^{\mu\nu}(k) = -e^2 \int \frac{d^4q}{(2\pi)^4} \mathrm{Tr}[\gamma^\mu \frac{1}{\not q - m_e} \gamma^\nu \frac{1}{\not q + \not k - m_e}]
Q = p_1 - p_3
-e^2 \bar u_3 \gamma_\mu u_1 \Pi^{\mu\nu}(Q) \Pi_{\nu\rho}(Q) \bar u_4 \gamma^\rho u_2 (-i/(Q^\mu Q_\mu))^3"""),
    (FIGURE_EIGHT, r"""
\frac{27 i M_H^6}{4 v^4} \left[\int \frac{d^4q}{(2\pi)^4} \frac{1}{(q^2 - M_H^2)((q + p_1)^2 - M_H^2)}\right]^2"""),
    (FOUR_GLUONS, r"""
C_1 = f^{a_1 a_2 e} f^{a_3 a_4 e}, C_2 = f^{a_1 a_3 e} f^{a_2 a_4 e}, C_3 = f^{a_1 a_4 e} f^{a_2 a_3 e}
e_{ij} = \epsilon_i \cdot \epsilon_j
L_1 = e_{13} e_{24} - e_{14} e_{23}, L_2 = e_{12} e_{34} - e_{14} e_{23}, L_3 = e_{12} e_{34} - e_{13} e_{24}
iM = -i g_s^2 \sum_{n=1}^3 C_n L_n"""),
    (COMPTON, r"""
p_{12} \triangleq p_1 + p_2, \quad \slashed{k} = \slashed{p}_3 + \slashed{p}_4, \quad d_1 = p_{12}^2 - m^2
iS = i (\slashed{k} + m) / d_1
-e^2 \bar u_3 \slashed\epsilon^*_4 \, iS \, \slashed\epsilon_2 u_1"""),
]  # fmt: skip


@pytest.mark.parametrize(("case", "answer"), SHORTHAND, ids=range(len(SHORTHAND)))
def test_shorthand(case, answer):
    result = case.grade(answer)
    assert result.outcome == "pass", result.reason


@pytest.mark.parametrize(
    "remark", [r"P_L = (1 + \gamma_5)/2", "M_Z = M_W", "g = e", r"s_W = \cos\theta_W", "M_Z = 0"]
)
def test_a_definition_overrides_the_usual_meaning(remark):
    assert NEUTRINO.grade(f"{NEUTRINO.reference}\nwhere ${remark}$").outcome == "wrong"
