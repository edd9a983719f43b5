"""Our amplitudes against those of FeynCalc's examples, which are in FeynArts' conventions."""

import re

import pytest

from onshell.feynman.amplitudes import amplitude, fermion_sign
from onshell.feynman.diagrams import Pool, parse_process
from onshell.feynman.evaluation import compare
from tests.shared import read_jsonl, shared_path

_SPINOR = r"\(\\varphi ?\((-?)(p_\d)(?:,[^)]*)?\)\)"
_NOTATION = [
    (r"\\left\.?|\\right|\{\}", ""),
    (r"\\;", " "),
    (r"\\bar\{(\\gamma|\\varepsilon) \}", r"\1"),
    (r"\\gamma\^7", "P_L"),
    (r"\\text\{e\}", "e"),
    (r"\\text\{tr\}", r"\\mathrm{Tr}"),
    (r"\\text\{me\}|m_l", "m_e"),
    (r"m_q", "m_u"),
    (r"V_\{\\text\{tb\}\}\^\*", ""),
    (r"2\^\{3/4\}(.*)\\sqrt\{G_F[^}]*\}", r"\1 \\frac{e}{\\sqrt{2}}"),
    (r"\\(s|c)(?:in|os) \(\\theta _W\)", r"\1_W"),
    (r"\\text\{Lor(\d)\}", r"\\lambda_\1"),
    (r"\\text\{\\\$AL\\\$\d+\}", "b_9"),
    (r"\\varepsilon \^\{\*\\mu \}\(p_1-p_3\)", r"\\epsilon_\\mu(p_2)"),
    (rf"{_SPINOR}\.", lambda found: rf"\bar{{{'v' if found[1] else 'u'}}}({found[2]}) "),
    (rf"\.{_SPINOR}", lambda found: f" {'v' if found[1] else 'u'}({found[2]}) "),
    (r"\.", " "),
    (r"\\xi _(?:A|g|\{\\text\{G\}\})", "1"),
    (r"(\([^()]*\))\^4", r"(\1^2)^2"),
]


def translated(row, process):
    """In our notation, with the wave functions and the measure that the example leaves out."""
    legs = len(process.particles)
    latex = re.sub(r"\\overline\{(?:\\text\{(\w+)\}|(\w+))\}|\\text\{(k\d)\}", r"\1\2\3", row["latex"])
    names = row["incoming_momenta"] + row["outgoing_momenta"]
    momenta = {name: f"p_{names.index(name) + 1}" for name in names} | dict.fromkeys(
        row["loop_momenta"], "q_1"
    )
    latex = re.sub(
        r"(?<![\w\\])([pkql])_?(\d?)\b", lambda found: momenta.get(found[1] + found[2], found[0]), latex
    )
    latex = re.sub(r"\\text\{Glu(\d)\}", lambda found: f"{'ab'[int(found[1]) > legs]}_{found[1]}", latex)
    latex = re.sub(r"\\text\{Col(\d)\}", lambda found: f"{'ij'[int(found[1]) > legs]}_{found[1]}", latex)
    for old, new in _NOTATION:
        latex = re.sub(old, new, latex)
    latex = f"({latex})"
    if not row["external_wavefunctions"] and process.particles[0] in ("e-", "u"):
        latex = rf"\bar{{u}}(p_2) {latex} u(p_1)"
    elif not row["external_wavefunctions"] and process.particles[0] in ("a", "g"):
        latex += "".join(rf" \epsilon_\{mu}(p_{n + 1})" for n, mu in enumerate(["mu", "nu", "rho"][:legs]))
    return rf"\int \frac{{d^4 q_1}}{{(2\pi)^4}} {latex}" if row["loops"] else f"i {latex}"


def matches(row):
    """The diagrams whose amplitude is the row's, each with the sign between the two."""
    process = parse_process(row["process"].replace("l- l+", "e- e+"))
    theirs = translated(row, process)
    return [
        (diagram, sign)
        for diagram in Pool(process, row["loops"], "sm", "1pi" if row["loops"] else "all")
        for sign in (1, -1)
        if compare(diagram, amplitude(diagram), f"({sign}) {theirs}").outcome == "pass"
    ]


@pytest.fixture(scope="module")
def rows():
    return read_jsonl(shared_path("feynman/feyncalc_amplitudes.jsonl"))


def test_trees_agree_up_to_one_sign_for_each_process(rows):
    signs = {}
    for row in (row for row in rows if not row["loops"]):
        [(diagram, sign)] = matches(row)
        signs.setdefault(diagram.process, set()).add(sign * fermion_sign(diagram))
    assert all(len(found) == 1 for found in signs.values())
    assert signs[parse_process("H > W+ W-")] == signs[parse_process("H > Z Z")] == {1}


def test_loops_agree_with_their_signs(rows):
    for row in (row for row in rows if row["loops"]):
        signs = sorted(sign for _, sign in matches(row))
        # A triangle is minus its mirror image, and on shell the ghost's self-energy is odd under q -> p - q.
        assert signs == ([-1, 1] if row["process"] in ("a -> a a", "ghG -> ghG") else [1]), row["diagram"]
