"""Replies with the checkpoints that each must pass: model-written and model-labelled."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from onshell import grade_diagram
from tests.shared import read_jsonl

ROWS = read_jsonl(Path(__file__).with_name("answers.jsonl"))
# By a vision model that saw the picture and the prompt. For "sketch" and "styles" it was told to vary its notation.
VISION_REPLIES = read_jsonl(Path(__file__).with_name("vision_replies.jsonl"))


@pytest.mark.parametrize("row", ROWS + VISION_REPLIES, ids=lambda row: row["id"])
def test_row(row):
    verdict = grade_diagram(row["reference"], row["reply"])
    assert list(verdict.metrics.values()) == row["expect"], verdict.reason
    assert verdict.reward == pytest.approx(sum(row["expect"]) / 5)
    assert (verdict.status == "correct") == all(row["expect"])
    assert all(check.reason for check in verdict.checks if check.outcome != "pass")


def test_every_reference_passes_itself():
    for reference in {row["reference"] for row in ROWS}:
        assert grade_diagram(reference, reference).score == 100


def test_threads_agree():
    def grade(row):
        return grade_diagram(row["reference"], row["reply"])

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(grade, ROWS)) == list(map(grade, ROWS))
