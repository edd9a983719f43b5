"""Diagrams with their amplitudes, for the tables of answers."""

from typing import NamedTuple

from onshell.feynman.amplitudes import amplitude
from onshell.feynman.diagram import Diagram, Line
from onshell.feynman.diagrams import parse_process
from onshell.feynman.evaluation import compare


class Case(NamedTuple):
    diagram: Diagram
    reference: str

    def grade(self, answer):
        return compare(self.diagram, self.reference, answer)

    def edited(self, *changes):
        """The reference with each old text replaced by the new one that follows it."""
        text = self.reference
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in text, old
            text = text.replace(old, new)
        return text


def case(process, legs, lines, reference=None):
    diagram = Diagram(parse_process(process), legs, tuple(Line(*line) for line in lines))
    return Case(diagram, reference or amplitude(diagram))


D4Q = r"\int \frac{d^4 q_1}{(2\pi)^4}"
D8Q = D4Q + r" \int \frac{d^4 q_2}{(2\pi)^4}"

MUONS = case(
    "e- e+ > mu- mu+",
    (0, 0, 1, 1),
    [(0, 1, "a")],
    r"\bar{v}(p_2) (-ie\gamma^\mu) u(p_1) \frac{-i g_{\mu\nu}}{(p_1 + p_2)^2} \bar{u}(p_3) (-ie\gamma^\nu) v(p_4)",
)
COMPTON = case(
    "e- gamma > e- gamma",
    (0, 0, 1, 1),
    [(0, 1, "e-")],
    r"\bar{u}(p_3) (-ie\gamma^\nu) \frac{i(\slashed{p}_1 + \slashed{p}_2 + m_e)}{(p_1 + p_2)^2 - m_e^2}"
    r" (-ie\gamma^\mu) u(p_1) \epsilon_\mu(p_2) \epsilon^*_\nu(p_4)",
)
NEUTRINO = case(
    "e- nu_mu > e- nu_mu",
    (0, 1, 0, 1),
    [(0, 1, "Z")],
    r"\bar{u}(p_3) \frac{ig}{c_W} \gamma^\mu (-\frac{1}{2} P_L + s_W^2) u(p_1)"
    r" \frac{-i g_{\mu\nu}}{(p_1 - p_3)^2 - M_Z^2} \bar{u}(p_4) \frac{ig}{2 c_W} \gamma^\nu P_L u(p_2)",
)
TOP_DECAY = case(
    "t > b u d~",
    (0, 0, 1, 1),
    [(0, 1, "W+")],
    r"\delta_{i_2 i_1} \delta_{i_3 i_4} \bar{u}(p_2) \frac{ig}{\sqrt{2}} \gamma^\mu P_L u(p_1)"
    r" \frac{-i g_{\mu\nu}}{(p_1 - p_2)^2 - M_W^2} \bar{u}(p_3) \frac{ig}{\sqrt{2}} \gamma^\nu P_L v(p_4)",
)
HIGGS_PAIR = case(
    "t t~ > H H",
    (0, 0, 1, 1),
    [(0, 1, "H")],
    r"\delta_{i_2 i_1} \bar{v}(p_2) (-\frac{i m_t}{v}) u(p_1) \frac{i}{(p_1 + p_2)^2 - M_H^2} (-\frac{3 i M_H^2}{v})",
)
QUARKS = case(
    "u d > u d",
    (0, 1, 0, 1),
    [(0, 1, "g")],
    r"T^b_{i_3 i_1} T^b_{i_4 i_2} \bar{u}(p_3) (i g_s \gamma^\mu) u(p_1) \frac{-i g_{\mu\nu}}{(p_1 - p_3)^2}"
    r" \bar{u}(p_4) (i g_s \gamma^\nu) u(p_2)",
)
QUARK_GLUON = case(
    "u g > u g",
    (0, 0, 1, 1),
    [(0, 1, "u")],
    r"(T^{a_4} T^{a_2})_{i_3 i_1} \bar{u}(p_3) (i g_s \gamma^\nu)"
    r" \frac{i(\slashed{p}_1 + \slashed{p}_2 + m_u)}{(p_1 + p_2)^2 - m_u^2} (i g_s \gamma^\mu) u(p_1)"
    r" \epsilon_\mu(p_2) \epsilon^*_\nu(p_4)",
)
VERTEX = case(
    "e- > e- gamma",
    (0, 1, 2),
    [(0, 2, "e-"), (2, 1, "e-"), (0, 1, "a")],
    D4Q
    + r" \bar{u}(p_2) (-ie\gamma^\nu) \frac{i(\slashed{p}_2 - \slashed{q}_1 + m_e)}{(p_2 - q_1)^2 - m_e^2}"
    r" (-ie\gamma^\mu) \frac{i(\slashed{p}_1 - \slashed{q}_1 + m_e)}{(p_1 - q_1)^2 - m_e^2} (-ie\gamma^\rho) u(p_1)"
    r" \frac{-i g_{\nu\rho}}{q_1^2} \epsilon^*_\mu(p_3)",
)
QUARK_LOOP = case(
    "g > g",
    (0, 1),
    [(0, 1, "b"), (1, 0, "b")],
    rf"(-1) {D4Q} \mathrm{{Tr}}[T^{{a_1}} T^{{a_2}}] \mathrm{{Tr}}[(i g_s \gamma^\mu)"
    r" \frac{i(\slashed{q}_1 + m_b)}{q_1^2 - m_b^2} (i g_s \gamma^\nu)"
    r" \frac{i(\slashed{q}_1 + \slashed{p}_1 + m_b)}{(q_1 + p_1)^2 - m_b^2}] \epsilon_\mu(p_1) \epsilon^*_\nu(p_2)",
)
GLUON_TRIANGLE = case(
    "g > g g",
    (0, 1, 2),
    [(0, 1, "g"), (1, 2, "g"), (2, 0, "g")],
    D4Q + r" g_s f^{a_1 d b} [g^{\mu\gamma} (2p_1 - q_1)^\alpha + g^{\gamma\alpha} (2q_1 - p_1)^\mu"
    r" + g^{\alpha\mu} (-q_1 - p_1)^\gamma]"
    r" g_s f^{a_2 b c} [g^{\nu\alpha} (-p_2 - q_1)^\beta + g^{\alpha\beta} (2q_1 - p_2)^\nu"
    r" + g^{\beta\nu} (2p_2 - q_1)^\alpha]"
    r" g_s f^{a_3 c d} [g^{\rho\beta} (p_2 - p_3 - q_1)^\gamma + g^{\beta\gamma} (2q_1 - p_2 - p_1)^\rho"
    r" + g^{\gamma\rho} (p_1 + p_3 - q_1)^\beta]"
    r" \frac{-i}{q_1^2} \frac{-i}{(q_1 - p_2)^2} \frac{-i}{(q_1 - p_1)^2}"
    r" \epsilon_\mu(p_1) \epsilon^*_\nu(p_2) \epsilon^*_\rho(p_3)",
)
GHOST_BUBBLE = case(
    "H > H",
    (0, 1),
    [(0, 1, "G0"), (0, 1, "Z")],
    D4Q
    + r" \frac{g}{2 c_W} (q_1 + p_1)^\mu \frac{i}{q_1^2 - M_Z^2} \frac{-i g_{\mu\nu}}{(p_1 - q_1)^2 - M_Z^2}"
    r" (-\frac{g}{2 c_W}) (q_1 + p_1)^\nu",
)
NESTED = case(
    "H > H",
    (0, 1),
    [(0, 1, "H"), (0, 2, "H"), (2, 3, "G0"), (2, 3, "G0"), (3, 1, "H")],
    rf"\frac{{1}}{{2}} {D8Q} (-\frac{{3 i M_H^2}}{{v}})^2 (-\frac{{i M_H^2}}{{v}})^2"
    r" \frac{i}{(p_1 - q_1)^2 - M_H^2} \frac{i}{q_1^2 - M_H^2} \frac{i}{q_1^2 - M_H^2}"
    r" \frac{i}{q_2^2 - M_Z^2} \frac{i}{(q_1 - q_2)^2 - M_Z^2}",
)
FOUR_GLUONS = case("g g > g g", (0, 0, 0, 0), [])
FIGURE_EIGHT = case("H > H", (0, 1), [(0, 2, "H"), (0, 2, "H"), (2, 1, "H"), (2, 1, "H")])
BUBBLES = case(
    "e- mu- > e- mu-",
    (0, 1, 0, 1),
    [(0, 2, "a"), (2, 3, "e-"), (3, 2, "e-"), (3, 4, "a"), (4, 5, "e-"), (5, 4, "e-"), (5, 1, "a")],
)
