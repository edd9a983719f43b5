"""Rewriting an expression keeps 100, changing it loses 100, and no text makes a grader raise."""

import math
import random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from onshell import grade, grade_reply
from onshell.eed import fingerprint, reading
from onshell.latex.vocabulary import VOCABULARY
from tests.eed.written import written_pairs

SPELLINGS = {
    "m": ["m", "{m}"],
    "M": ["M"],
    "d": ["d"],
    "E": ["E"],
    "v_0": ["v_0", "v_{0}", "v₀"],
    "gamma": [r"\gamma", "γ"],
    "epsilon": [r"\epsilon_0", r"\varepsilon_{0}", "ε₀"],
    "x'": ["x'", r"{x^{\prime}}"],
}
# Every value is positive, so each identity holds everywhere.
FORMS = {
    "add": ["A + B", "B + A", "2A + B - A", r"A \left(1 + \frac{B}{A}\right)"],
    "mul": [r"A \cdot B", r"B \times A", r"A \,\frac{B}{1}", r"\frac{A}{B^{-1}}", r"\exp(\ln{A} + \ln{B})"],
    "div": [r"\frac{A}{B}", "A / B", r"A \cdot B^{-1}", r"{A \over B}", r"\dfrac{3A}{3B}"],
    "root": [
        r"\sqrt{A + B}",
        "(B + A)^{1/2}",
        r"\frac{A + B}{\sqrt{A + B}}",
        r"\sqrt[4]{A^2 + 2A \cdot B + B^2}",
    ],
    "log": [r"\ln\left(1 + \frac{A}{B}\right)", r"\ln(A + B) - \ln{B}", r"2\log\sqrt{1 + A / B}"],
    "wave": [r"A \cdot (2 + \cos^2{B})", r"A \cdot (3 - \sin^2{B})", r"\frac{A}{2} \bigl[5 + \cos(2B)\bigr]"],
}
VALUES = {
    "add": lambda a, b: a + b,
    "mul": lambda a, b: a * b,
    "div": lambda a, b: a / b,
    "root": lambda a, b: math.sqrt(a + b),
    "log": lambda a, b: math.log1p(a / b),
    "wave": lambda a, b: a * (2 + math.cos(b) ** 2),
}
POINT = {name: random.Random(name).uniform(0.5, 2) for name in SPELLINGS}
LEAVES = st.sampled_from([*SPELLINGS, 2, 3, 7])
TREES = st.recursive(
    LEAVES, lambda inner: st.tuples(st.sampled_from(list(FORMS)), inner, inner), max_leaves=6
)
SEEDS = st.integers(0, 10**6).map(random.Random)


def written(tree, chance):
    if not isinstance(tree, tuple):
        return chance.choice(SPELLINGS.get(tree, [str(tree)]))
    left, right = chance.choice([("(", ")"), (r"\left(", r"\right)"), (r"\Big[", r"\Big]")])
    parts = {name: left + written(part, chance) + right for name, part in zip("AB", tree[1:], strict=True)}
    return "".join(parts.get(character, character) for character in chance.choice(FORMS[tree[0]]))


def value(tree):
    return VALUES[tree[0]](*map(value, tree[1:])) if isinstance(tree, tuple) else POINT.get(tree, tree)


def with_leaf(tree, leaf, chance):
    if not isinstance(tree, tuple):
        return leaf
    side = chance.choice((1, 2))
    return (*tree[:side], with_leaf(tree[side], leaf, chance), *tree[side + 1 :])


@settings(max_examples=300)
@given(TREES, SEEDS, st.sampled_from(["", "F = ", r"T_{\max} = "]), st.sampled_from(["", "y = "]))
def test_rewriting_keeps_100(tree, chance, name, other_name):
    reference, answer = name + written(tree, chance), other_name + written(tree, chance)
    assert grade(reference, answer).score == 100
    assert grade_reply(reference, f"So $\\boxed{{{answer}}}$.").score == 100
    assert fingerprint(reference) == fingerprint(answer)


@settings(max_examples=300)
@given(TREES, LEAVES, SEEDS)
def test_changing_a_leaf_loses_100(tree, leaf, chance):
    changed = with_leaf(tree, leaf, chance)
    assume(not math.isclose(value(tree), value(changed)))
    verdict = grade(written(tree, chance), written(changed, chance))
    assert verdict.status == "wrong"
    assert 0 <= verdict.score < 60


@settings(max_examples=100)
@given(
    TREES,
    SEEDS,
    st.sampled_from(["-(A)", "2(A)", "(A)(1 + 10^{-30})", "A + e^{-200}", r"A \text{ or } 2(A)"]),
)
def test_changing_the_whole_loses_100(tree, chance, change):
    assert grade(written(tree, chance), change.replace("A", written(tree, chance))).status == "wrong"


def assert_sound(reference, answer):
    assert reading(answer)
    for verdict in (grade(reference, answer), grade(answer, reference), grade_reply(reference, answer)):
        assert verdict.reason
        assert verdict.score == 100 if verdict.status == "correct" else 0 <= verdict.score < 60


TOKENS = st.sampled_from(sorted(VOCABULARY)) | st.sampled_from(list("xd12.{}()^_=,+ "))


@settings(max_examples=150)
@given(st.text(max_size=30) | st.lists(TOKENS, max_size=15).map("".join))
def test_no_text_raises(text):
    assert_sound("v = x", text)


@pytest.mark.parametrize("seed", range(4))
def test_no_splice_of_two_answers_raises(seed):
    chance, pairs = random.Random(seed), list(written_pairs("pairs"))
    for _ in range(100):
        (reference, first, _), (_, second, _) = chance.sample(pairs, 2)
        assert_sound(
            reference, first[: chance.randint(0, len(first))] + second[chance.randint(0, len(second)) :]
        )
