from pathlib import Path

import pytest

from tests.chat_server import error
from tests.runs.problems import except_for
from tests.table_files import FORMATS, write_table


def grade(bench, file, *more):
    return bench.command(
        "eval", "phybench", "--data", bench.data, "--replies", file, "--out", bench.path, *more
    )


@pytest.mark.parametrize("suffix", FORMATS)
def test_replies_made_elsewhere_are_graded_once(bench, suffix):
    rows = [(2, r"\boxed{3mg}"), (1, r"\boxed{mg}"), (2, "")]
    file = write_table(Path(f"theirs{suffix}"), [{"task_id": n, "reply": text} for n, text in rows])
    for _ in range(2):
        assert grade(bench, file) == 0
        found = [(s.task.id, s.repeat, s.verdict.status) for s in bench.samples]
        assert found == [("1", 0, "wrong"), ("2", 0, "correct"), ("2", 1, "no_answer")]
    assert "theirs" in bench.out


def test_failures_and_truncation_carry_over(bench):
    rows = [{"id": 1, "response": None}, {"id": 2, "response": "so", "finish_reason": "MAX_TOKENS"}]
    assert grade(bench, write_table(Path("theirs.jsonl"), rows)) == 1
    assert bench.counts == (1, 1, 1)


def test_a_resumed_runs_replies_come_without_the_failures_that_it_mended(bench, serve):
    serve(except_for({2: error(400, "flagged"), 3: error(400, "flagged")}))
    bench("-r", 2, "--out", "first")
    serve(except_for({3: error(400, "flagged")}))
    bench("-r", 2, "--out", "first")
    assert grade(bench, "first/replies.jsonl") == 1
    assert bench.counts == (10, 2, 0)


def test_an_unknown_task_is_named(bench):
    assert grade(bench, write_table(Path("theirs.csv"), [{"id": 99, "reply": "x"}])) == 2
    assert "'99'" in bench.err


def test_other_replies_in_the_same_folder_are_refused(bench):
    for text, status in [("x", 0), ("y", 2)]:
        assert grade(bench, write_table(Path("theirs.csv"), [{"id": 1, "reply": text}])) == status
    assert "replies is" in bench.err


def test_a_row_may_have_an_error_in_place_of_a_reply(bench):
    rows = [{"id": 1, "error": "timeout"}, {"id": 2, "reply": "x"}]
    assert grade(bench, write_table(Path("theirs.jsonl"), rows)) == 1
    assert bench.counts == (1, 1, 0)
    assert grade(bench, write_table(Path("other.csv"), [{"id": 1, "said": "x", "error": ""}])) == 2
    assert "no column 'reply'" in bench.err
