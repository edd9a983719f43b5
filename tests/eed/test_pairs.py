from pathlib import Path

import pytest

from onshell import grade, grade_reply
from tests.eed.written import written_pairs
from tests.shared import read_jsonl

HERE = Path(__file__).parent


@pytest.mark.parametrize("case", read_jsonl(HERE / "cases.jsonl"), ids=lambda case: case["id"])
def test_hard_case(case):
    verdict = (grade_reply if case.get("whole_reply") else grade)(case["reference"], case["answer"])
    assert verdict.reason
    if case["expect"] == "equivalent":
        assert (verdict.status, verdict.score) == ("correct", 100)
    elif case["expect"] == "different":
        assert verdict.status != "bad_reference"
        assert verdict.score < 60
    else:
        assert verdict.status in ("unreadable", "over_limit", "no_answer")
        assert verdict.score == 0


@pytest.mark.parametrize(("reference", "answer", "is_right"), list(written_pairs("pairs")))
def test_written_pair(reference, answer, is_right):
    verdict = grade(reference, answer)
    assert verdict.status != "bad_reference", verdict.reason
    assert (verdict.score == 100) == is_right, verdict.reason
    assert verdict.score == 100 or 0 <= verdict.score < 60


@pytest.mark.parametrize(("reference", "reply", "is_right"), list(written_pairs("replies")))
def test_written_reply(reference, reply, is_right):
    verdict = grade_reply(reference, reply)
    assert (verdict.score == 100) == is_right, verdict.reason
