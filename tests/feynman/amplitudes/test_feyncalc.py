"""Our amplitudes against those of FeynCalc's examples, which are in FeynArts' conventions."""

import re

import pytest

from onshell.feynman.amplitudes import amplitude, fermion_sign
from onshell.feynman.diagrams import Pool, parse_process
from onshell.feynman.evaluation import compare
from tests.shared import read_jsonl, shared_path

_NAMES = [
    (r"m_l", "m_e"),
    (r"m_q", "m_u"),
    (r"\\xi _(?:g|\{\\text\{G\}\})", r"\\xi"),
]


def translated(row, process):
    """With our names for momenta, and the wave functions and the measure that the example leaves out."""
    legs = len(process.particles)
    names = row["incoming_momenta"] + row["outgoing_momenta"]
    momenta = {name: f"p_{n}" for n, name in enumerate(names, 1)}
    latex = re.sub(
        r"\\text\{([pk])(\d)\}|(?<![\w\\])([pk])_?(\d?)\b",
        lambda found: momenta["".join(filter(None, found.groups()))],
        row["latex"],
    )
    for old, new in _NAMES:
        latex = re.sub(old, new, latex)
    latex = f"({latex})"
    if not row["external_wavefunctions"] and process.particles[0] in ("e-", "u"):
        latex = rf"\bar{{u}}(p_2) {latex} u(p_1)"
    elif not row["external_wavefunctions"] and process.particles[0] in ("a", "g"):
        latex += "".join(rf" \epsilon_\{mu}(p_{n + 1})" for n, mu in enumerate(["mu", "nu", "rho"][:legs]))
    return (
        rf"\int \frac{{d^4 {row['loop_momenta'][0]}}}{{(2\pi)^4}} {latex}" if row["loops"] else f"i {latex}"
    )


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
