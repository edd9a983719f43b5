import math
from fractions import Fraction
from functools import cache

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from onshell.budget import Budget
from onshell.eed.partial import forms, partial_score
from onshell.eed.partial.distance import Subtrees, distance, lower_bound
from onshell.eed.partial.normal import as_written, normal_form
from onshell.errors import OverLimit

HALF = Fraction(1, 2)


def over(a, b):
    return ("mul", a, ("pow", b, -1))


def minus(a, b):
    return ("add", a, ("mul", -1, b))


def test_the_papers_example():
    def tension(k):
        return as_written(("add", ("mul", 2, "m", "g"), over(("mul", k, "m", ("pow", "v_0", 2)), "l")))

    assert partial_score(tension(4), tension(2), Budget(1000)) == pytest.approx(46.67, abs=0.01)


@pytest.mark.parametrize(
    ("written", "simplest"),
    [
        (("pow", ("mul", 8, "g", "h"), HALF), ("mul", 2, *(("pow", x, HALF) for x in (2, "g", "h")))),
        (
            minus(over("q", "a"), over("q", ("add", "a", "t"))),
            over(("mul", "q", "t"), ("mul", "a", ("add", "a", "t"))),
        ),
        (over(minus(("pow", "a", 2), ("pow", "b", 2)), ("add", "a", "b")), minus("a", "b")),
        (("pow", minus("x", "R"), 2), ("pow", minus("R", "x"), 2)),
        (("mul", 2, ("sin", "x"), ("cos", "x")), ("sin", ("mul", 2, "x"))),
        (over(("sin", "x"), ("cos", "x")), ("tan", "x")),
        (minus(1, ("pow", ("cos", "x"), 2)), ("pow", ("sin", "x"), 2)),
        (minus(("log", "b"), ("log", "a")), ("log", over("b", "a"))),
    ],
)
def test_normal_form(written, simplest):
    assert normal_form(as_written(written)) == as_written(simplest)


POINT = {"a": 1.37, "b": 0.61, "c": 2.23, "pi": math.pi, "e": math.e}
FUNCTIONS = {"sin": math.sin, "cos": math.cos, "tan": math.tan, "exp": math.exp, "log": math.log, "Abs": abs}


def value(form):
    if forms.is_number(form):
        return form[1] / form[2]
    if form[0] < forms.POW:
        return POINT[form[1]]
    parts = [value(child) for child in forms.children(form)]
    if form[0] == forms.CALL:
        return FUNCTIONS[form[1]](*parts)
    return (
        math.pow(*parts) if form[0] == forms.POW else math.prod(parts) if form[0] == forms.MUL else sum(parts)
    )


EXPRESSIONS = st.recursive(
    st.sampled_from(["a", "b", "c", 1, 2, -1, -3, HALF, ("pi",)]),
    lambda inner: st.one_of(
        st.tuples(st.sampled_from(["add", "mul"]), inner, inner),
        st.tuples(st.sampled_from(["add", "mul"]), inner, inner, inner),
        st.tuples(st.just("pow"), inner, st.sampled_from([-1, 2, -2, 3, HALF, -HALF, "a"])),
        st.tuples(st.sampled_from(["sin", "cos", "exp", "log", "abs"]), inner),
    ),
    max_leaves=12,
)


@settings(max_examples=400)
@given(EXPRESSIONS)
def test_the_normal_form_keeps_the_value(expression):
    written = as_written(expression)
    simplest = normal_form(written)
    try:
        expected = value(written)
    except (ArithmeticError, KeyError, ValueError):
        assume(False)
    assert value(simplest) == pytest.approx(expected, rel=1e-6, abs=1e-9)


def whole(tree):
    return min(5 * forms.size(tree), 3 * forms.size(tree) + 10)


def label(tree):
    return tree if tree[0] < forms.POW else tree[1] if tree[0] == forms.CALL else tree[0]


@cache
def by_definition(left, right):
    if not left or not right:
        return sum(map(whole, left + right))
    a, b = left[-1], right[-1]
    inside = by_definition(forms.children(a), forms.children(b)) + 5 * (label(a) != label(b))
    return min(
        by_definition(left[:-1] + forms.children(a), right) + 5,
        by_definition(left, right[:-1] + forms.children(b)) + 5,
        by_definition(left[:-1], right) + whole(a),
        by_definition(left, right[:-1]) + whole(b),
        by_definition(left[:-1], right[:-1]) + inside,
    )


@settings(max_examples=200)
@given(EXPRESSIONS, EXPRESSIONS, EXPRESSIONS, st.sampled_from(["add", "mul", "pow"]))
def test_the_distance_is_the_one_defined(first, second, shared, head):
    for pair in ((first, second), ((head, shared, first), (head, shared, second))):
        left, right = map(as_written, pair)
        trees = Subtrees()
        a, b = trees.add(left), trees.add(right)
        expected = by_definition((left,), (right,))
        assert distance(trees, a, b, Budget(10**6)) == expected
        assert lower_bound(trees, a, b) <= expected


def test_a_vast_comparison_is_refused_before_it_starts():
    def long_sum(power):
        return as_written(("add", *(("mul", n + 2, ("pow", f"x_{n}", power)) for n in range(400))))

    with pytest.raises(OverLimit):
        partial_score(long_sum(2), long_sum(3), Budget(50_000))
