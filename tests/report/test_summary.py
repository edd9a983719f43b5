import json
import tracemalloc

import pytest

from onshell.report import write_report
from onshell.runs import Reply
from tests.report.folders import FAILED, diagram, passing, problem, scored, write_run


@pytest.fixture
def summarise(tmp_path):
    return lambda tasks, name="run", **settings: write_report(write_run(tmp_path / name, tasks, **settings))


def means(group, who="metrics"):
    return {name: found["mean"] for name, found in group[who].items()}


def test_what_is_not_graded_is_counted_and_kept_out_of_the_means(summarise, tmp_path):
    summary = summarise(
        [
            (problem(1), scored(100)),
            (problem(2), (Reply("cut", finish_reason="length"), scored(0, status="no_answer"))),
            (problem(3), FAILED),
            (problem(4, reference=""), Reply("no reference")),
            (problem(5, reference="{"), scored(0, status="bad_reference")),
        ],
        planned=7,
    )
    assert summary == json.loads((tmp_path / "run/summary.json").read_text())
    assert means(summary) == {"accuracy": 0.5, "eed_score": 50}
    assert summary["counts"] == {
        "graded": 2,
        "failed": 1,
        "truncated": 1,
        "unscored": 1,
        "bad_reference": 1,
        "missing": 2,
    }


@pytest.mark.parametrize("tasks", [[], [(problem(1), FAILED)], [(diagram(1), FAILED)]])
def test_a_run_with_nothing_graded_has_no_score_rather_than_zero(summarise, tmp_path, tasks):
    assert summarise(tasks)["metrics"] == {}
    assert "No reply was graded" in (tmp_path / "run/report.html").read_text(encoding="utf-8")


def test_repeats_do_not_narrow_an_interval(summarise):
    once = summarise([(problem(n), scored(100 * (n % 2))) for n in range(10)])
    often = summarise([(problem(n), *[scored(100 * (n % 2))] * 8) for n in range(10)], "often")
    assert often["metrics"] == once["metrics"]


def test_every_task_weighs_the_same_however_many_of_its_repeats_failed(summarise):
    summary = summarise([(problem(1), *[scored(100)] * 3), (problem(2), scored(0), FAILED, FAILED)])
    assert means(summary)["accuracy"] == 0.5
    assert [summary["pass_at_k"][k]["tasks"] for k in "123"] == [2, 1, 1]


def test_domains_and_the_spread_of_scores(summarise):
    scores = {"OPTICS": [100, 0], "MODERN": [46.67, 40, 5]}
    summary = summarise([(problem(f"{d}{s}", d), scored(s)) for d in scores for s in scores[d]])
    assert means(summary["groups"]["domain"]["OPTICS"]) == {"accuracy": 0.5, "eed_score": 50}
    assert summary["groups"]["domain"]["MODERN"]["tasks"] == 3
    assert {band: n for band, n in summary["spread"].items() if n} == {
        "0": 1,
        "0-10": 1,
        "40-50": 2,
        "100": 1,
    }


def test_pass_at_k(summarise):
    summary = summarise([(problem(1), scored(100), scored(40), scored(0), scored(0))])
    assert means(summary["pass_at_k"]["1"]) == means(summary)
    assert means(summary["pass_at_k"]["2"]) == pytest.approx({"accuracy": 0.5, "eed_score": 380 / 6})
    assert means(summary["pass_at_k"]["4"]) == {"accuracy": 1, "eed_score": 100}


def test_feynmanbench_has_its_floor_on_the_same_tasks(summarise):
    summary = summarise(
        [
            (diagram(1, "B1", "A1", baseline="11000"), passing("11111")),
            (diagram(2, "B1", "A2", baseline="00000"), passing("11100", ["counting"])),
            (diagram(3, "B6", "A2", baseline="11111"), FAILED),
        ]
    )
    assert means(summary) == {"cp1": 1, "cp2": 1, "cp3": 1, "cp4": 0.5, "cp5": 0.5, "score": 80}
    assert means(summary, "baseline") == {"cp1": 0.5, "cp2": 0.5, "cp3": 0, "cp4": 0, "cp5": 0, "score": 20}
    assert summary["lead_over_baseline"]["mean"] == 60
    assert {name: means(group)["cp4"] for name, group in summary["groups"]["topology"].items()} == {
        "A1": 1,
        "A2": 0,
    }
    assert list(summary["groups"]["sector"]) == ["B1"]
    assert summary["cells"]["B1"]["A2"]["means"]["score"] == 60
    assert {mode: n for mode, n in summary["failure_modes"].items() if n} == {"counting": 1}


def test_the_text_view_has_two_checkpoints(summarise):
    summary = summarise([(diagram(1, baseline="00"), passing("10"))], view="text")
    assert means(summary) == {"cp4": 1, "cp5": 0, "score": 50}


def test_first_mistakes_go_by_majority_and_change_no_score(summarise):
    panels = [
        ["perception"] * 3,
        ["symbolic", "symbolic", "semantic"],
        ["perception", "semantic", "symbolic"],
    ]
    summary = summarise(
        [(problem(n), (Reply("x"), scored(20), *({"mistake": m} for m in p))) for n, p in enumerate(panels)]
    )
    judged = summary["judged"]
    assert judged["mistakes"] == {"perception": 1, "semantic": 0, "symbolic": 1, "undecided": 1}
    assert (judged["labels"], judged["unanimous"], judged["panels"]) == ("model-labelled", 1, 3)
    assert means(summary)["eed_score"] == 20


def test_agreement_of_judges_with_the_exact_verdict(summarise):
    votes = [
        {"cp3": "pass", "cp4": "pass", "cp5": "pass"},
        {"cp3": "fail", "cp4": "pass", "cp5": "fail"},
    ]
    tasks = [(diagram(n), (Reply("x"), passing("11110"), vote)) for n, vote in enumerate(votes)]
    tasks.append((diagram(2), (Reply("x"), passing("11110"), *votes)))
    found = summarise(tasks)["judged"]["checkpoints"]
    assert [found[name]["agreement"]["mean"] for name in found] == [0.5, 1, 0.5]
    assert (found["cp3"]["only_exact_passes"], found["cp3"]["undecided"]) == (1, 1)
    assert (found["cp5"]["only_judges_pass"], found["cp5"]["both_fail"]) == (1, 1)


def test_replies_are_never_held_in_memory_together(tmp_path):
    def peak(repeats):
        long = (Reply("a long reply " * 8000), scored(100))
        run = write_run(tmp_path / str(repeats), [(problem(n), *[long] * repeats) for n in range(2)])
        write_report(run)
        tracemalloc.start()
        write_report(run)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(150) - peak(5) < 2_000_000  # of 30 MB of replies
