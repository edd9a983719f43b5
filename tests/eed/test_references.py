"""PHYBench's 100 public references, where they are at hand."""

import json

import pytest

from onshell import grade, grade_reply
from onshell.eed import is_zero
from tests.shared import shared_path


@pytest.fixture(scope="module")
def references():
    rows = json.loads(shared_path("phybench/PHYBench-fullques_v1.json").read_text(encoding="utf-8"))
    assert len(rows) == 100
    return {row["id"]: row["answer"] for row in rows}


def right_side(reference):
    formula = reference.strip().strip("$").removeprefix(r"\[").removesuffix(r"\]").strip()
    return (formula[7:-1] if formula.startswith(r"\boxed") else formula).rpartition("=")[2]


def test_each_is_right_as_it_stands_and_rewritten(references):
    for reference in references.values():
        assert grade(reference, reference + r"\,").score == 100, reference
        rewritten = rf"\frac{{3 \cdot ({right_side(reference)})}}{{1 + 2}}"
        assert grade_reply(reference, rf"So $\boxed{{{rewritten}}}$").score == 100, reference


def test_twice_each_is_wrong(references):
    passing = [n for n, text in references.items() if grade(text, f"2({right_side(text)})").status != "wrong"]
    assert passing == [n for n, text in references.items() if is_zero(text)] == [121]
