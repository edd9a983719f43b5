import csv

import pytest
from markdown_it import MarkdownIt

from onshell.errors import OnshellError
from onshell.report import write_comparison
from tests.report.folders import FAILED, diagram, passing, problem, scored, write_run


@pytest.fixture
def compare(tmp_path):
    def compared(*runs):
        folders = [write_run(tmp_path / f"run{n}", tasks, **given) for n, (tasks, given) in enumerate(runs)]
        return write_comparison(folders, tmp_path / "out")

    return compared


def solving(model, scores):
    return [(problem(n), scored(score)) for n, score in enumerate(scores)], {"model": model}


def viewing(view, patterns, model="eye"):
    tasks = [(diagram(n, baseline="0" * len(p)), passing(p)) for n, p in enumerate(patterns)]
    return tasks, {"model": model, "view": view}


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_pairing_sees_a_lead_that_overlapping_intervals_hide(compare):
    weak, strong = solving("weak", [100] * 45 + [0] * 55), solving("strong", [100] * 53 + [0] * 47)
    (board,) = compare(weak, strong)["leaderboards"]
    first, second = (run["metrics"]["eed_score"] for run in board["runs"])
    assert [run["name"] for run in board["runs"]] == ["strong", "weak"]
    assert first["low"] < second["mean"]
    assert board["pairs"][0]["differences"]["eed_score"]["confidence"] > 0.99


def test_pairs_use_only_the_tasks_that_both_have_graded(compare, tmp_path):
    tasks, settings = solving("short", [100, 100])
    comparison = compare(solving("long", [100, 100, 0, 0]), ([*tasks, (problem(2), FAILED)], settings))
    (pair,) = comparison["leaderboards"][0]["pairs"]
    assert (pair["tasks"], pair["differences"]["accuracy"]["mean"]) == (2, 0)
    assert "do not all have the same tasks" in (tmp_path / "out/leaderboard.md").read_text()


def test_other_problems_under_the_same_ids_are_not_paired(compare):
    other = [(problem(0, question="Another problem."), scored(0))], {"model": "b"}
    assert compare(solving("a", [100]), other)["leaderboards"][0]["pairs"] == []


def test_views_are_paired_on_the_checkpoints_that_both_have(compare):
    comparison = compare(viewing("picture", ["11110", "11000", "11111"]), viewing("text", ["11", "10"]))
    (views,) = comparison["views"]
    assert (views["first"], views["second"], views["tasks"]) == ("eye, picture", "eye, text", 2)
    assert {name: d["mean"] for name, d in views["differences"].items()} == {
        "cp4": -0.5,
        "cp5": -0.5,
        "score": -50,
    }
    assert [side["score"]["mean"] for side in views["sides"]] == [25, 75]
    assert len(comparison["leaderboards"]) == 2


def test_the_baseline_is_on_every_feynmanbench_leaderboard_once(compare):
    tasks, _ = viewing("picture", ["00000"])
    blind = tasks, {"model": "blind", "source": "baseline"}
    boards = compare(viewing("picture", ["11111"]), blind, viewing("text", ["11"]))["leaderboards"]
    assert [[run["name"] for run in board["runs"]] for board in boards] == [
        ["eye, picture", "blind (baseline), picture"],
        ["eye, text", "blind (baseline)"],
    ]


def test_runs_of_one_model_are_told_apart_by_folder(compare):
    (board,) = compare(solving("m", [100]), solving("m", [0]))["leaderboards"]
    assert [run["name"] for run in board["runs"]] == ["m in run0", "m in run1"]


def test_a_run_with_nothing_graded_is_named_and_not_ranked(compare):
    comparison = compare(solving("a", [0]), ([(problem(0), FAILED)], {"model": "down"}))
    assert comparison["ungraded"] == ["down"]
    assert len(comparison["leaderboards"][0]["runs"]) == 1


def test_nothing_graded_at_all_is_refused(compare):
    with pytest.raises(OnshellError, match="none of these runs has a graded reply"):
        compare(solving("a", []), solving("b", []))


def test_csv_holds_the_figures(compare, tmp_path):
    compare(solving("b", [0, 40]), solving("a", [100, 40]))
    rows = rows_of(tmp_path / "out/leaderboard.csv")
    assert [(row["rank"], row["model"], float(row["eed_score"])) for row in rows] == [
        ("1", "a", 70),
        ("2", "b", 20),
    ]
    assert [float(row["mean"]) for row in rows_of(tmp_path / "out/pairs.csv")] == [0.5, 50]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "\r=1"])
def test_a_name_is_no_formula_in_csv(compare, tmp_path, name):
    compare(solving(name, [100]), solving('a,"b"', [0]))
    first, second = (row["model"] for row in rows_of(tmp_path / "out/leaderboard.csv"))
    assert first[0] in "'\\" and first.endswith(name.strip())
    assert second == 'a,"b"'
    assert rows_of(tmp_path / "out/pairs.csv")[0]["first"] == first


@pytest.mark.parametrize(
    "name", ["a|b", "<script>x</script>", "[a](b) ![c](d)", "**a** _b_ `c` ~~d~~", "&lt; \\| $x$", "<b>"]
)
def test_a_name_is_no_markup_in_markdown_or_the_page(compare, tmp_path, name):
    compare(solving(name, [100]), solving("b", [0]))
    reader = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    tokens = reader.parse((tmp_path / "out/leaderboard.md").read_text())
    inline = [child for token in tokens for child in token.children or ()]
    assert {child.type for child in inline} == {"text"}
    assert {name, f"1. {name}"} <= {child.content for child in inline}
    assert "<script" not in (tmp_path / "out/leaderboard.html").read_text(encoding="utf-8")
