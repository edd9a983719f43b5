from collections import Counter
from itertools import combinations
from math import comb, sqrt
from statistics import NormalDist, fmean, pstdev

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onshell.report.statistics import best_of, difference, estimate, sample_efficiency

SCORES = st.lists(st.sampled_from([0, 12.5, 46.67, 100]), min_size=1, max_size=7)


def marks(right, wrong):
    return +Counter({1: right, 0: wrong})


def test_a_large_sample_has_the_normal_interval():
    found, half = estimate(marks(400, 600), 1), 1.96 * sqrt(0.4 * 0.6 / 1000)
    assert found == pytest.approx({"mean": 0.4, "low": 0.4 - half, "high": 0.4 + half}, abs=0.002)


def test_all_right_and_all_wrong_follow_the_rule_of_three():
    assert estimate(marks(100, 0), 1) == pytest.approx({"mean": 1, "low": 0.97, "high": 1}, abs=0.001)
    assert estimate({0: 100}, 100) == pytest.approx({"mean": 0, "low": 0, "high": 3}, abs=0.1)


@pytest.mark.parametrize("score", [0, 46.67, 100])
def test_one_task_says_nothing(score):
    assert estimate({score: 1}, 100) == {"mean": score, "low": 0, "high": 100}


@pytest.mark.parametrize("tasks", [3, 20, 60])
def test_intervals_cover_the_truth_even_near_the_edges(tasks):
    intervals = [estimate(marks(right, tasks - right), 1) for right in range(tasks + 1)]
    coverage = [
        sum(
            comb(tasks, right) * rate**right * (1 - rate) ** (tasks - right)
            for right, found in enumerate(intervals)
            if found["low"] <= rate <= found["high"]
        )
        for rate in (step / 200 for step in range(1, 200))
    ]
    assert min(coverage) > 0.9
    assert fmean(coverage) > 0.945


@settings(max_examples=30)
@given(SCORES)
def test_an_interval_holds_its_mean_stays_on_the_scale_and_ignores_order(scores):
    found = estimate(Counter(scores), 100)
    assert 0 <= found["low"] <= found["mean"] <= found["high"] <= 100
    assert found == estimate(Counter(reversed(scores)), 100)


def test_equal_runs_are_a_toss_up_with_an_interval():
    found = difference({0: 50}, 1)
    assert found["confidence"] == 0.5
    assert found["low"] < 0 < found["high"]


def test_paired_confidence_is_the_normal_one_for_many_tasks():
    gaps = Counter({1: 110, -1: 90, 0: 800})
    expected = NormalDist().cdf(0.02 / (pstdev(gaps.elements()) / sqrt(1000)))
    assert difference(gaps, 1)["confidence"] == pytest.approx(expected, abs=0.015)


def test_a_small_steady_lead_is_sure_and_one_win_is_not():
    assert difference({3: 100}, 100)["confidence"] > 0.999
    assert difference({100: 1}, 100)["confidence"] < 0.8


@given(SCORES, st.data())
def test_best_of_is_the_mean_over_every_choice_of_k(scores, data):
    k = data.draw(st.integers(1, len(scores)))
    assert best_of(scores, k) == pytest.approx(fmean(map(max, combinations(scores, k))))


def test_pass_at_k_holds_for_thousands_of_repeats():
    assert best_of([1] * 3 + [0] * 2045, 1024) == pytest.approx(1 - comb(2045, 1024) / comb(2048, 1024))


def test_sample_efficiency_is_the_squared_ratio_of_relative_errors():
    accuracy, eed = [1, 0, 0, 0], [100, 50, 20, 0]
    expected = (pstdev(accuracy) / fmean(accuracy) / (pstdev(eed) / fmean(eed))) ** 2
    assert sample_efficiency(Counter(accuracy), Counter(eed)) == pytest.approx(expected)
    assert sample_efficiency({0: 4}, Counter(eed)) is None
