"""The folders under version1/ stay as they are: every later onshell must open them."""

import shutil
from pathlib import Path

import pytest

from onshell import OnshellError
from onshell.runs import Reply, Run

VERSION_1 = Path(__file__).parent / "version1"


def test_a_phybench_folder_of_version_1():
    run = Run.open(VERSION_1 / "phybench")
    right, wrong, truncated, failed, unscored = run.samples()
    assert (run.label, run.settings["temperature"]) == ("stub", 0.6)
    assert (right.task.tags, right.verdict.score) == ({"domain": "MECHANICS"}, 100)
    assert wrong.reply == Reply(r"\boxed{4 m g}", "Count them.", "stop", 10, 5)
    assert (wrong.verdict.status, wrong.vote) == ("wrong", {"mistake": "symbolic"})
    assert (truncated.reply.truncated, truncated.verdict.score) == (True, 0)
    assert (failed.failed, failed.verdict) == (True, None)
    assert (unscored.failed, unscored.verdict) == (False, None)


def test_a_feynmanbench_folder_of_version_1():
    run = Run.open(VERSION_1 / "feynmanbench")
    right, silent = run.saved_samples()
    assert [check.outcome for check in right.verdict.checks] == ["pass"] * 5
    assert (silent.repeat, silent.verdict.score) == (1, 0)
    assert right.vote == {"cp3": "pass", "cp4": "pass", "cp5": "fail"}
    assert right.task.baseline.metrics["cp1"] == 0
    assert run.picture(right.task).startswith(b"\x89PNG")


@pytest.mark.parametrize(("benchmark", "graded"), [("phybench", 3), ("feynmanbench", 2)])
def test_folders_of_version_1_are_regraded_and_reported(bench, benchmark, graded):
    shutil.copytree(VERSION_1 / benchmark, bench.path)
    bench.command("report", bench.path, "--regrade")
    assert bench.counts[0] == graded


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("run.json", '{"format_version": 2}', "has format version 2"),
        ("run.json", "{", "run.json is damaged"),
        ("replies.jsonl", '{"id": 1, "reply": "x"}\n', "a record that onshell did not write"),
        ("tasks.jsonl", '{"id": "1"}\n', "a record that onshell did not write"),
    ],
)
def test_what_is_no_run_of_ours_is_named(tmp_path, name, text, cause):
    folder = shutil.copytree(VERSION_1 / "phybench", tmp_path / "copy")
    (folder / name).write_text(text)
    with pytest.raises(OnshellError, match=cause):
        list(Run.open(folder).samples())
