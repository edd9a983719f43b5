import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onshell import grade_diagram
from onshell.feynman.block import read_reference, write_block

LEGS = "p1: v1\np2: v2\np3: v3"
VERTICES = "v1: H t t~\nv2: t t~ Z\nv3: t t~ Z"
LINES = "v1 -> v2: t, q1\nv3 -> v1: t, q1 - p1\nv2 -> v3: Z, q1 - p2"


def block(legs=LEGS, vertices=VERTICES, lines=LINES, amplitude="0", head=""):
    return f"<answer>\n{head}LEGS\n{legs}\nVERTICES\n{vertices}\nLINES\n{lines}\nAMPLITUDE\n{amplitude}\n</answer>"


DIAGRAM = read_reference(block(head="PROCESS\nH > t t~\n")).diagram
REFERENCE = write_block(DIAGRAM)
AMPLITUDE = read_reference(REFERENCE).amplitude


def grade(**parts):
    return grade_diagram(REFERENCE, block(**{"amplitude": AMPLITUDE} | parts))


def last_line(row):
    return {"lines": LINES.rpartition("\n")[0] + "\n" + row}


def last_vertex(row):
    return {"vertices": VERTICES.rpartition("\n")[0] + "\n" + row}


@pytest.mark.parametrize(
    "parts",
    [
        {},
        {"legs": "p1: v1, p2: v2, p3: v3"},
        {"legs": "p1: v1; p2: v2; p3: v3"},
        {"legs": "1. p_1 (H, incoming): v1\n2. $p_{2}$ → v_2\n3. **p3**: `v3` (outgoing antitop)"},
        {"legs": "P1 = v1\nleg 2: vertex v2\np3 (t~): v3."},
        {"legs": "| leg | vertex |\n|---|---|\n| p1 | v1 |\n| p2 | v2 |\n| p3 | v3 |"},
        {"legs": f"Each leg ends on a different vertex:\n{LEGS}\n\n---"},
        last_vertex(r"v3: $t\,\bar{t}\,Z^0$"),
        last_vertex(r"v3: \bar t t Z"),
        last_vertex(r"v3: $t\bar{t}Z$"),
        last_vertex("v3: top quark, anti-top quark, Z boson"),
        last_vertex("v3: top antitop Z boson"),
        last_vertex("v3: (t, t̄, Z)  # the lower vertex"),
        last_vertex("v3 (bottom right): t tbar Z (neutral current)"),
        last_vertex("v3: t + t~ + Z"),
        {"legs": "p1 -> v1\nv2 -> p2\nv3 -> p3"},
        {"legs": "H(p1): V1\np2: t, v2\np3 ends on v3<br>"},
        last_vertex("v3: t t~ Z — the lower one"),
        last_vertex("v3 - t(q1) t~(p3) -> Z"),
        last_vertex("v3: t-t-Z"),
        last_vertex("top antitop Z"),
        last_vertex("v3: t t~ Z\nThe last two are both t t~ Z\n(t t~ Z)"),
        {"legs": "p1: v1<br>p2: v2<br/>p3: v3", "vertices": VERTICES.replace("\n", "</li><li>")},
        last_vertex("v3: two tops, 1 internal Z"),
        last_vertex(r"v3: t \bar t Z_\mu"),
        last_line("from v2 to v3: virtual Z propagator, q1 - P2, wavy"),
        last_line("(v2, v3): Z(q1 - p2)"),
        last_line("v2-v3: q1 - p2, Z"),
        last_line("v2 -> v3 Z q1 - p2"),
        last_line("v2 -> v3: Z, q1 - p2 ≡ k"),
        last_line("v2 -> v3: Z, k (k = q1 - p2)"),
        last_line("v2 -> v3: Z, k\nwhere k = r - p2, r = q1\nLoop momentum: q1"),
        last_line("v2 -> v3: Z, k = q1 - p2\nq1 = k + p2\np1 = p2 + p3"),
        last_line("v3 <- v2: Z, q1 - p2"),
        last_line(r"$v_2 \to v_3$: $Z$, $q_1 - p_2$"),
        last_line("v2->v3: Z,q1-p2"),
        last_line("Z: v2 -> v3, q1 - p2"),
        last_line("L3: v2 -> v3, Z, q1 - p2"),
        last_line("v2 -> v3 (Z): q1 - p2"),
        last_line("v2 -> v3: (Z, q1 - p2)"),
        last_line("v2 -> v3 | Z | q1 - p2"),
        last_line("v2 -> v3: particle = Z, momentum = q1 - p2"),
        last_line("v2 -> v3: Z boson carrying momentum q1 - p2"),
        {"lines": LINES.replace("t, q1\n", "q1, t\n")},
        {"legs": 'p1 enters at v1\np2 leaves from v2\n"p3": "v3",'},
        last_vertex("v3: t(ext) t_in Z vertex"),
        last_line("v3 --> v2: Z boson, -(q1 - p2) (wavy line)"),
        last_line("L3: v2 -> v3: Z, momentum q1 - p2"),
        last_line("v2 -> v3: Z, k = q1 - p2"),
        last_line("v2 -> v3: Z, q1 - p2 = q1 - p1 + p3"),
        last_line("v2 -> v3: Z, q1 - p2 (= q1 - p1 + p3)"),
        last_line("v2 -> v3: Z (wavy, vertical), q1 + (-p2)"),
        last_line("v2 - v3: Z q1 - p2"),
        last_line("| v2 -> v3 | Z | q1 - p2 |"),
        last_line("v2 -> v3: Z, q1 - p2\n(The Z has no arrow, so v2 -> v3 is a choice.)"),
        last_line("v2 -> v3: Z, q1 - p2\nNote: p1 = p2 + p3."),
        {
            "lines": "v1 -> v2: t, \\ell + p1/2\nv3 -> v1: t, l - \\frac{1}{2} p_1\nv2 -> v3: Z, ℓ + 0.5*(p3 - p2)"
        },
        {"lines": "v1 -> v2: t, k = p2 - q'\nv1 -> v3: t~, p1 - k\nv3 -> v2: Z, q'"},
    ],
)
def test_ways_of_writing_the_same(parts):
    verdict = grade(**parts)
    assert verdict.status == "correct", verdict.reason


@pytest.mark.parametrize(
    "dress",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("LINES", "Edges：").replace("LEGS", r"\section*{Legs}"),
        lambda text: text.replace("<answer>", "Legs: three.\nSo:").replace("</answer>", ""),
        lambda text: text.replace("answer>", "final_answer>"),
        lambda text: text.replace("<answer>", "<ANSWER>").replace("LINES", "**Internal lines:**"),
        lambda text: text.replace("AMPLITUDE\n", "Amplitude: ").replace("LEGS", "## 1. Legs"),
        lambda text: text.replace("\n", "\n    "),
        lambda text: f"{block(lines='')}\nOn second thoughts:\n{text}\nThat is my <answer> block.",
        lambda text: f"<think>I will write <answer>\nLEGS\n</think>{text}",
        lambda text: f"I end with an <answer> block.\n{text}",
        lambda text: text.replace("<answer>", r"\<answer\>").replace("LINES", "=== PROPAGATORS ==="),
        lambda text: text.replace("LEGS", "<b>LEGS</b>"),
        lambda text: text.removesuffix("</answer>"),
        lambda text: "words " * 100_000 + text,
    ],
)
def test_what_stands_around_the_sections(dress):
    assert grade_diagram(REFERENCE, dress(REFERENCE)).score == 100


@pytest.mark.parametrize(
    ("parts", "outcomes", "reason", "modes"),
    [
        (last_vertex("v3: t t~ G0"), {"cp1": "partial"}, "v3 has G0 where the diagram has Z", ()),
        (last_vertex("v3: t t~ W+"), {"cp1": "partial"}, "v3 has W+ where", ("conservation",)),
        (last_vertex("v3: t c Z"), {"cp1": "partial"}, "v3 has c where", ("conservation",)),
        (last_vertex(""), {"cp1": "wrong"}, "2 vertices where the diagram has 3", ("counting",)),
        (
            last_vertex("v3: t t~ Z\nv4: t t t t"),
            {"cp1": "wrong"},
            "4 vertices",
            ("extra_vertex", "counting"),
        ),
        (last_vertex("v3: t t~ Q"), {"cp1": "unreadable"}, "unknown particle 'Q' in row 3 of VERTICES", ()),
        (last_vertex("v3: t t~ Z (or gamma)"), {"cp1": "unreadable"}, "more than one guess", ()),
        (last_vertex("v3: t t~ Z — or maybe not"), {"cp1": "unreadable"}, "more than one guess", ()),
        (last_vertex("v3: t t~ Z, photon"), {"cp1": "partial"}, "v3 has gamma too many", ("counting",)),
        (last_line("v2 -> v3: Z, k\nk = q1 + p2"), {"cp4": "wrong"}, "not conserved at v2", ()),
        (last_line("v2 -> v3: Z, 9999 q1"), {"cp4": "over_limit"}, "above 1,000", ()),
        (
            last_line("v2 -> v3: Z, " + "+".join(f"k{n}" for n in range(40))),
            {"cp4": "over_limit"},
            "32 names",
            (),
        ),
        (last_vertex("v3: t t~ Z/gamma"), {"cp1": "unreadable"}, "unknown particle", ()),
        (last_vertex("v3: t t~ H\nv3: t t~ Z"), {"cp1": "unreadable"}, "a second vertex named v3", ()),
        (last_vertex(f"v3: t t~ Z\nVERTICES\n{VERTICES}"), {"cp1": "unreadable"}, "VERTICES is repeated", ()),
        (last_line("v2 -> v3: gamma, q1 - p2"), {"cp2": "partial"}, "has gamma where the diagram has Z", ()),
        (last_line("v2 -> v3: G+, q1 - p2"), {"cp2": "partial"}, "has G+", ("conservation",)),
        (last_line("v2 -> v3: Z or H, q1 - p2"), {"cp2": "unreadable"}, "more than one guess", ()),
        (last_line("v2 -> v3: Z (gamma), q1 - p2"), {"cp2": "unreadable"}, "more than one guess", ()),
        (last_line("v2 -> v3: Z, q1 + p2"), {"cp4": "wrong"}, "momentum is not conserved at v2", ()),
        (last_line("v2 -> v3: Z, q2"), {"cp4": "wrong"}, "not conserved", ("counting",)),
        (last_line("v2 -> v3: Z"), {"cp4": "unreadable"}, "a missing momentum in row 3 of LINES", ()),
        (last_line("v2 -> v3: Z, q1 * p2"), {"cp4": "unreadable"}, "only be multiplied", ()),
        (last_line("v2 -> v3: Z, q1/0"), {"cp4": "unreadable"}, "only be multiplied", ()),
        (last_line("v2 -> v3: Z, q1 ± p2"), {"cp4": "unreadable"}, "no sum of momenta", ()),
        ({"lines": LINES.replace("q1", "2q1")}, {"cp4": "wrong"}, "determinant is 2", ()),
        ({"lines": LINES.replace("q1", "q1 + q2")}, {"cp4": "wrong"}, "2 loop momenta", ("counting",)),
        (last_vertex("v3: t t~ Z " + "\ufdfa" * 30), {"cp1": "over_limit"}, "longer than 400", ()),
        ({"legs": "p1: v1\np2: v2"}, {"cp3": "wrong", "cp4": "wrong"}, "LEGS lacks p3", None),
        (
            {"legs": f"{LEGS}\np3: v2"},
            {"cp3": "unreadable", "cp4": "unreadable"},
            "a second place for p3",
            (),
        ),
        (last_line("v2 -> v1: Z, q1 - p2"), {"cp3": "wrong", "cp4": "wrong"}, "v1 joins 4 lines", None),
        ({"amplitude": f"-{AMPLITUDE}"}, {"cp5": "wrong"}, "factor -1", ("symmetry_or_chirality",)),
        (
            {"vertices": "\n".join(f"v{n}: t t Z" for n in range(500))},
            {"cp1": "over_limit"},
            "more than 64",
            (),
        ),
    ],
)
def test_a_fault_costs_its_own_checkpoints(parts, outcomes, reason, modes):
    verdict = grade(**parts)
    assert {check.name: check.outcome for check in verdict.checks if check.outcome != "pass"} == outcomes
    assert reason in verdict.reason
    assert verdict.score == 100 - 20 * len(outcomes)
    assert modes is None or verdict.failure_modes == modes


def test_statuses():
    assert grade(amplitude=r"\frac{1").status == "unreadable"
    assert grade(amplitude=r"\frac{1", legs="p1: v1").status == "wrong"
    assert grade(amplitude="x" * 10**6).status == "over_limit"


@pytest.mark.parametrize(
    "reply", [None, "", "<answer></answer>", f"<think>{REFERENCE}</think>No idea.", f"<think>{REFERENCE}"]
)
def test_no_answer(reply):
    verdict = grade_diagram(REFERENCE, reply)
    assert (verdict.status, verdict.metrics) == ("no_answer", {f"cp{n}": 0 for n in range(1, 6)})


def test_without_tags_the_last_four_sections_count():
    right, wrong = (block(amplitude=a).replace("<answer>", "") for a in (AMPLITUDE, f"-{AMPLITUDE}"))
    assert [grade_diagram(REFERENCE, reply).score for reply in (wrong + right, right + wrong)] == [100, 80]
    assert grade_diagram(REFERENCE, f"<answer>{wrong}{right}").score == 80
    assert grade_diagram(REFERENCE, right.replace("LEGS", "")).status == "no_answer"


@pytest.mark.parametrize(
    ("reference", "cause"),
    [
        ("x^2", "no <answer> block"),
        (block(amplitude=AMPLITUDE), "PROCESS is missing"),
        (REFERENCE.replace("p3: v3", "p3: v9"), "other vertices"),
        (REFERENCE.replace(": Z,", ": H,"), "not those of its legs and lines"),
        (REFERENCE.replace(AMPLITUDE, r"\frac{"), "unclosed"),
    ],
)
def test_a_bad_reference_is_never_a_silent_zero(reference, cause):
    verdict = grade_diagram(reference, REFERENCE)
    assert verdict.status == "bad_reference"
    assert cause in verdict.reason


def test_an_argument_that_is_no_text_is_named():
    with pytest.raises(TypeError, match="the reply must be a str, not list"):
        grade_diagram(REFERENCE, [{"role": "assistant", "content": REFERENCE}])


@pytest.mark.parametrize("lines", ["", "none", "(none)", "No lines", "no propagators."])
def test_a_lone_vertex_has_no_lines(lines):
    parts = {
        "legs": "p1, p2, p3, p4: v1",
        "vertices": "v1 = Higgs Higgs Higgs Higgs",
        "amplitude": "-3 i M_H^2 / v^2",
    }
    reference = block(lines="", head="PROCESS\nH H > H H\n", **parts)
    assert grade_diagram(reference, block(lines=lines, **parts)).score == 100


def test_only_the_reference_says_what_counts():
    reference = write_block(DIAGRAM, scored=("cp4", "cp5"))
    assert grade_diagram(reference, block(head="SCORED\ncp1\n")).metrics == {"cp4": 1, "cp5": 0}
    assert grade_diagram(reference, block(legs="p1: v1", amplitude=AMPLITUDE)).score == 50


@settings(max_examples=300)
@given(st.integers(0, 150), st.integers(0, 6), st.text("pqv123:,;->=()[]{}\\/*+~$|_^ tZH\n", max_size=8))
def test_no_edit_makes_the_grader_raise(place, cut, text):
    verdict = grade_diagram(REFERENCE, REFERENCE[:place] + text + REFERENCE[place + cut :])
    assert verdict.score == 20 * sum(verdict.metrics.values())
