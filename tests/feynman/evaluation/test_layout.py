"""The text around a formula: delimiters, lines, remarks and hedges."""

import pytest

from tests.feynman.evaluation.cases import MUONS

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
    "(-1)  (closed fermion loop)\n(-1) @",
    "iM = (-1) (minus sign, by hand) @1 (the electrons) * (-1) @2 (the muons)\nk = p_1",
    "iM = -@ \\quad\\text{the muons} \\\\ \\cdot (-1)",
    "-1 \\text{ for the loop } \\times (-1) @",
    "iM = (-1) . (-1) . @",
    "- \\sum_{n=1}^1 (-1) @",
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
    "@ = i\\mathcal{M}",
    "iM = @ // tree level",
    "iM = @ \\quad [\\text{Feynman gauge}]",
    "@ (minus signs: none)",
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
    "iM = (-1) for the loop\n(-1) @",
    "iM = @1 \\text{ for the electrons} \\\\ @2 \\text{ for the muons}",
    "@1  <- electron line\n@2  <- muon line",
    "iM = @1 [electron line]\n@2 [muon line]",
    "iM = @1 (e+ e- vertex) × @2 (vertex 2)",
    "iM = @ \\quad (k = p_1 + p_2)",
    "iM = @ \\Big|_{k = p_1 + p_2}",
    "iM = @ \\propto (-1) @",
    "iM \\approx @",
    "iM = @ (up to the sign for the order of external fermions)",
    "iM = @.\nThe crossed diagram is the same up to a sign.",
    "iM = @, which must be multiplied by a delta function in the S-matrix.",
    "iM = @。\n其中 k 是光子的动量。",
    "@\nk for the photon",
    "iM = @\n(minus from the propagator)",
    "iM = @\n- k is the momentum of the photon",
    "iM = @\n\\frac{-i g_{\\mu\\nu}}{(p_1 + p_2)^2} is the propagator.",
    "iM = @\nFactors:\n1/2: averaging\n-ie\\gamma^\\mu: vertex",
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
    "iM = @\niM' = -@",
    "@ \\text{ or its negative}",
    "\\text{minus } @",
    "@ \\text{ times } 2",
    "@ plus the crossed diagram",
    "@ (plus the crossed diagram)",
    "@ (or its negative)",
    "\\text{(symmetry factor)} \\times @",
    "@ + \\text{crossed}",
    "$$@$$\nplus the crossed diagram",
    "iM = @, times a colour factor",
    "iM = @.\nThis must be multiplied by a symmetry factor.",
    "iM = @ (with an extra factor of 1/2)",
    "iM = @ (or with a minus sign)",
    "i\\mathcal{M} \\propto @",
    "iM ∝ @",
    "iM \\sim @",
    "It is proportional to\n$$@$$",
    "Up to an overall sign, iM = @",
    "iM = @ \\quad \\text{(up to an overall sign)}",
]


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


@pytest.mark.parametrize(
    ("layout", "outcome"),
    [
        ("-1 for the loop\n@", "wrong"),
        ("-1 for the loop\n(i)^2 @", "pass"),
        ("k = p_1\n-1 for the loop\n(i)^2 @", "pass"),
        ("1/2 for the symmetry factor\n@", "wrong"),
        ("\\frac12 \\text{ symmetry factor} \\\\ -1 \\text{ from the loop} \\\\ (-2) @", "pass"),
        ("$-1$ because of the loop, $1/2$ by symmetry:\n$$(-2) @$$", "pass"),
        ("-1: fermion loop\n@", "wrong"),
        ("k = p_1\n-1 for the loop\n(-1) @", "wrong"),
        ("-1 for the loop\n\\times (-1) @", "pass"),
        ("3 vertices\n@", "pass"),
        ("1/2 times\n@", "unreadable"),
        ("iM = @1\n-1 for the loop\n@2", "wrong"),
        ("-1 for the loop\n(-1) (i)^2 @", "pass"),
        ("-1 for the loop\n(-1) @", "wrong"),
        ("-1 for the loop\n-@", "unreadable"),
        ("-1 for the loop\niM = @", "pass"),
        ("-1 is the sign of a loop\n@", "pass"),
        ("@\n1/2 for the symmetry factor", "unreadable"),
        ("iM = @ \\quad (-1) \\text{ for the loop}", "unreadable"),
        ("iM = -(i)^2 @\n-1 for the loop", "pass"),
        ("iM = \\frac{1}{2} 2 @ (with an extra factor of 1/2)", "pass"),
    ],
)
def test_a_lone_number_is_a_factor_unless_the_formula_shows_it(layout, outcome):
    assert MUONS.grade(filled(layout)).outcome == outcome


def test_an_unknown_symbol_is_placed_in_the_whole_text():
    result = MUONS.grade("$$\niM = 2 X\n$$")
    assert (result.outcome, result.reason) == ("unreadable", "unknown symbol X at line 2, column 8")
