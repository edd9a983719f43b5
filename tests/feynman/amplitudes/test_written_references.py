"""Our amplitudes against references that were written without this code."""

from pathlib import Path

import pytest

from onshell.feynman.amplitudes import amplitude
from onshell.feynman.block import read_reference
from onshell.feynman.evaluation import compare
from tests.shared import read_jsonl

ROWS = read_jsonl(Path(__file__).parents[1] / "grading" / "answers.jsonl")
REFERENCES = {row["diagram"]: row["reference"] for row in ROWS}


@pytest.mark.parametrize("name", REFERENCES)
def test_same_integrand(name):
    diagram = read_reference(REFERENCES[name]).diagram
    written = REFERENCES[name].partition("AMPLITUDE")[2].partition("</answer>")[0]
    assert compare(diagram, written, amplitude(diagram)).outcome == "pass"
    assert compare(diagram, written, f"(-1) {amplitude(diagram)}").slip == "sign"
