import json
import re
import subprocess
import sys

import pytest

from onshell.cli import main
from onshell.runs import Reply
from tests.report.folders import FAILED, diagram, passing, problem, scored, write_run

TRICKS = "[bold red]a[/] [/x] :smile: \x1b[2J\x1b]0;title\x07\x9b\u202e\ud800"


@pytest.fixture
def report(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def printed(*words):
        assert main(["report", *words]) == 0
        return capsys.readouterr().out

    return printed


def rows(output):
    return [" ".join(line.split()) for line in output.splitlines()]


def test_phybench_tables(report, tmp_path):
    tasks = [(problem(1), scored(100)), (problem(2, "OPTICS"), scored(40)), (problem(3), FAILED)]
    write_run(tmp_path / "run", tasks)
    lines = rows(report("run"))
    assert "Replies: 2 graded, 1 failed, 0 truncated" in lines
    assert any(re.fullmatch(r"tiny 2 50\.0 \[.+\] 70\.0 \[.+\]", line) for line in lines)
    assert "OPTICS 1 0.0 [0.0, 100.0] 40.0 [0.0, 100.0]" in lines


def test_feynmanbench_tables_show_the_baseline_in_each(report, tmp_path):
    tasks = [(diagram(1), passing("11110")), (diagram(2, "B6", "A5"), passing("10000"))]
    write_run(tmp_path / "run", tasks)
    lines = rows(report("run"))
    assert "tiny 2 100.0 50.0 50.0 50.0 0.0 50.0" in lines
    assert "blind (baseline) 2 100.0 0.0 0.0 0.0 0.0 20.0" in lines
    assert {"Model A1 A5 Overall", "Model B1 B6 Overall"} <= set(lines)
    assert sum(line.startswith("blind (baseline)") for line in lines) == 3


def test_a_narrow_terminal_keeps_every_figure_whole(report, tmp_path, monkeypatch):
    tasks = [(diagram(n, f"B{n % 6 + 1}"), passing("11110")) for n in range(120)]
    write_run(tmp_path / "run", tasks, "an-organisation/a-model-with-a-long-name")
    wide = report("run")
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("COLUMNS", "80")
    narrow = re.sub(r"\x1b\[[\d;]*m", "", report("run"))
    assert max(map(len, narrow.splitlines())) <= 80
    numbers = [re.findall(r"\d+(?:\.\d)?", text) for text in (wide, narrow)]
    assert sorted(map(float, numbers[0])) == sorted(map(float, numbers[1]))


@pytest.mark.parametrize("runs", [["a"], ["a", "b"]])
def test_names_stay_text_in_the_terminal(report, tmp_path, runs):
    for name in runs:
        write_run(tmp_path / name, [(problem(1, TRICKS), scored(0))], TRICKS)
    output = report(*runs)
    assert r"[bold red]a[/] [/x] :smile: \x1b[2J" in output
    assert output.replace("\n", "").isprintable()


def test_regrade_replaces_stale_verdicts(report, tmp_path):
    write_run(tmp_path / "run", [(problem(1), (Reply(r"\boxed{g m}"), scored(0)))])
    assert json.loads(report("run", "--json"))["metrics"]["accuracy"]["mean"] == 0
    assert json.loads(report("run", "--json", "--regrade"))["metrics"]["accuracy"]["mean"] == 1


def test_several_runs_make_a_leaderboard_and_regrading_renews_each_summary(report, tmp_path):
    write_run(tmp_path / "a", [(problem(1), scored(100, "2 m"))], "first")
    write_run(tmp_path / "b", [(problem(1), scored(0, "g m"))], "second")
    assert "1. first" in report("a", "b", "./a")
    assert sorted(path.name for path in (tmp_path / "comparison").iterdir()) == [
        "leaderboard.csv",
        "leaderboard.html",
        "leaderboard.md",
        "pairs.csv",
    ]
    assert "1. second" in report("a", "b", "--regrade", "--out", "new/place")
    assert json.loads((tmp_path / "b/summary.json").read_text())["metrics"]["accuracy"]["mean"] == 1


def test_regrading_says_how_many_scores_changed(tmp_path, capsys):
    write_run(tmp_path / "run", [(problem(1), scored(0, "g m"), scored(100, "m g"), FAILED)])
    assert main(["report", str(tmp_path / "run"), "--regrade", "--workers", "2"]) == 0
    assert "1 of 2 scores changed" in capsys.readouterr().err


def test_verdicts_of_another_grader_are_pointed_out(report, tmp_path):
    header = write_run(tmp_path / "run", [(problem(1), scored(0))]).path / "run.json"
    assert "--regrade" not in report("run")
    header.write_text(json.dumps(json.loads(header.read_text()) | {"grader_version": "old"}))
    assert "another version of the grader" in report("run")


def test_a_long_list_of_faulty_references_is_cut_short(report, tmp_path):
    write_run(tmp_path / "run", [(problem(n, reference="Q"), scored(0)) for n in range(45)])
    output = report("run")
    assert output.count("it uses Q") == 40
    assert "summary.json lists all 45" in output


def test_a_folder_of_runs_stands_for_them_all(report, tmp_path):
    for name in "ab":
        write_run(tmp_path / "runs" / name, [(problem(1), scored(0))], name)
    assert report("runs") == report("runs/a", "runs/b")


def test_a_file_of_replies_is_sent_to_eval(tmp_path, capsys):
    (tmp_path / "replies.csv").touch()
    assert main(["report", str(tmp_path / "replies.csv")]) == 2
    assert "--replies" in capsys.readouterr().err


def test_a_folder_that_is_no_run_is_named(tmp_path, capsys):
    assert main(["report", str(tmp_path)]) == 2
    assert "is not a run folder" in capsys.readouterr().err


def test_help_loads_nothing_heavy():
    code = "import sys, onshell.cli.report; print(sorted({'numpy', 'jinja2', 'rich'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
