import random
import re
from collections import Counter

import pytest

from onshell.errors import OnshellError
from onshell.feynman.amplitudes import amplitude, fermion_sign
from onshell.feynman.diagram import Diagram, Line
from onshell.feynman.diagrams import Pool, loop_sign, parse_process, symmetry_factor
from onshell.feynman.evaluation import compare
from onshell.feynman.particles import anti
from onshell.feynman.theory import THEORIES, symbols
from tests.feynman.rewriting.dialect import LORENTZ, MEASURE

POOLS = [
    ("e- e+ > mu- mu+", 2, "qed"),
    ("e- > e- a", 3, "qed_e"),
    ("g g > g g g g", 1, "qcd_u"),
    ("u g > u g g", 2, "qcd_6"),
    ("g > g", 3, "qcd_u"),
    ("W+ W- > Z H", 2, "ew"),
    ("mu- mu+ > W+ W- Z a", 0, "ew"),
    ("t > b W+", 2, "sm"),
    ("G+ c_Z > c_W+", 1, "ew"),
]


def diagram(process, legs, *lines):
    return Diagram(parse_process(process), legs, tuple(Line(*line) for line in lines))


@pytest.mark.parametrize(
    ("drawn", "latex"),
    [
        (
            diagram("e- e+ > a a", (0, 1, 0, 1), (0, 1, "e-")),
            r"\bar{v}(p_2) (-i e \gamma^\mu) \frac{i(\slashed{p}_1 - \slashed{p}_3 + m_e)}"
            r"{(p_1 - p_3)^2 - m_e^2} (-i e \gamma^\nu) u(p_1) \epsilon^*_\nu(p_3) \epsilon^*_\mu(p_4)",
        ),
        (
            diagram("u d~ > u d~", (0, 1, 0, 1), (0, 1, "g")),
            r"T^{b_1}_{i_2 i_4} T^{b_1}_{i_3 i_1} \bar{u}(p_3) (i g_s \gamma^\mu) u(p_1) "
            r"\frac{-i g_{\mu\nu}}{(p_1 - p_3)^2} \bar{v}(p_2) (i g_s \gamma^\nu) v(p_4)",
        ),
        (
            diagram("H > H", (0, 0), (0, 0, "Z")),
            r"\frac{1}{2} \int \frac{d^4 q_1}{(2\pi)^4} \left(\frac{i g^2}{2 c_W^2} g^{\mu\nu}\right) "
            r"\frac{-i g_{\mu\nu}}{q_1^2 - M_Z^2}",
        ),
        (
            diagram("H > H", (0, 0), (0, 1, "H"), (1, 1, "t")),
            r"(-1) N_c \int \frac{d^4 q_1}{(2\pi)^4} \left(-\frac{3 i M_H^2}{v}\right) \frac{i}{-M_H^2} "
            r"\mathrm{Tr}\left[\left(-\frac{i m_t}{v}\right) "
            r"\frac{i(\slashed{q}_1 + m_t)}{q_1^2 - m_t^2}\right]",
        ),
    ],
)
def test_reads_like_a_textbook(drawn, latex):
    assert amplitude(drawn) == latex


@pytest.mark.parametrize(("process", "loops", "theory"), POOLS)
def test_indices_symbols_and_weights(process, loops, theory):
    for drawn in Pool(process, loops, theory, "all").sample(40, 0):
        latex = amplitude(drawn)
        one_term_each = re.sub(
            r"(\\left\[-?(?:2 )?g\^.*?|\\left\[f\^.*?\)) [+-] [gf]\^.*?\\right\]", r"\1", latex
        )
        one_term_each = re.sub(r" - g\^\S+ g\^\S+\)", "", one_term_each)
        indices = Counter(re.findall(rf"(?<!m_){LORENTZ}|\bb_(?:\d|\{{\d+\}})", one_term_each))
        assert set(indices.values()) <= {2}, latex
        assert not (r"m_\mu" in latex and r"\mu" in indices)
        assert set(re.findall(r"\b(?:[mM]_\\?[a-zA-Z]+|[sc]_W|g_s|N_c|e\b)", latex)) <= {
            *symbols(THEORIES[theory])
        }
        assert not re.search(r"[<>]|  |\+ -|- -|--", latex)
        assert len(re.findall(MEASURE, latex)) == loops
        minus, power, symmetry = re.match(r"(\(-1\)(?:\^(\d))? )?(?:\\frac\{1\}\{(\d+)\})?", latex).groups()
        assert (-1) ** int(power or bool(minus)) == loop_sign(drawn)
        assert int(symmetry or 1) == symmetry_factor(drawn)


@pytest.mark.parametrize(("process", "loops", "theory"), [pool for pool in POOLS if pool[1] == 2])
def test_numbering_and_direction_of_lines_change_nothing(process, loops, theory):
    rng = random.Random(0)
    for drawn in Pool(process, loops, theory, "1pi").sample(8, 0):
        image = rng.sample(range(drawn.vertex_count), drawn.vertex_count)
        lines = [
            rng.choice([Line(image[start], image[end], field), Line(image[end], image[start], anti(field))])
            for start, end, field in rng.sample(drawn.lines, len(drawn.lines))
        ]
        other = Diagram(drawn.process, tuple(image[vertex] for vertex in drawn.legs), tuple(lines))
        assert compare(drawn, amplitude(drawn), amplitude(other)).outcome == "pass"


@pytest.mark.parametrize(
    ("process", "legs", "sign"),
    [
        ("e- e- > e- e-", (0, 1, 0, 1), 1),
        ("e- e- > e- e-", (0, 1, 1, 0), -1),
        ("e- e+ > e- e+", (0, 1, 0, 1), -1),
        ("e- e+ > e- e+", (0, 0, 1, 1), 1),
    ],
)
def test_like_charges_repel_and_exchange_changes_the_sign(process, legs, sign):
    assert fermion_sign(diagram(process, legs, (0, 1, "a"))) == sign


def test_a_vertex_outside_the_standard_model_is_named():
    with pytest.raises(OnshellError, match="no vertex at which H gamma gamma enter"):
        amplitude(diagram("H > a a", (0, 0, 0)))
