import tracemalloc

import pytest

from onshell import grade, grade_reply
from onshell.latex import MAX_DEPTH, MAX_LENGTH
from tests.eed.oversized import OVER


@pytest.mark.parametrize("answer", OVER.values(), ids=OVER)
def test_an_answer_over_a_limit(answer):
    verdict = grade("x", answer)
    assert (verdict.status, verdict.score) == ("over_limit", 0)


@pytest.mark.parametrize("name", ["tower", "factorial", "a megabyte of brackets", "exponent", "long sum"])
def test_refusing_takes_little_memory(name):
    tracemalloc.start()
    try:
        grade("x", OVER[name])
        assert tracemalloc.get_traced_memory()[1] < 2_000_000
    finally:
        tracemalloc.stop()


def test_a_reference_over_a_limit_is_bad():
    assert grade("(" * 10**6, "x").status == "bad_reference"


def test_just_within_the_limits():
    assert grade("x", "(" * (MAX_DEPTH - 1) + "x" + ")" * (MAX_DEPTH - 1)).score == 100
    assert grade(f"{MAX_LENGTH // 2}x", "+".join("x" * (MAX_LENGTH // 2))).score == 100


def test_a_vast_coefficient_is_only_wrong():
    assert grade("x+1", "2^{999}" * 80 + "x").status == "wrong"


@pytest.mark.parametrize(
    "filler", [r"Then $\frac{a}{b} = \boxed{c}$, so we go on. ", "{", "(", "\\", "wait "]
)
def test_a_reply_of_100_000_tokens_is_ordinary(filler):
    reasoning = filler * (500_000 // len(filler))
    for reply in (f"<think>{reasoning}</think>", reasoning):
        assert grade_reply("mg", reply + "\n\nThe weight is $\\boxed{gm}$.").score == 100


def test_a_member_with_no_value_is_not_searched_again_for_each_symbol():
    terms = " + ".join(f"a_{{{n}}}" for n in range(40))
    assert grade("g/3", rf"|r|^2 = \frac{{{terms}}}{{n - n}}").status == "wrong"
