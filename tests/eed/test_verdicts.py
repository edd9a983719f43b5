import pytest

from onshell import grade, grade_reply
from onshell.eed import is_zero, reading, symbols, symbols_in_prose


def test_the_papers_example():
    verdict = grade(r"2mg + 4m\frac{v_0^2}{l}", r"2mg + 2m v_0^2/l")
    assert verdict.metrics == {"eed_score": pytest.approx(46.67, abs=0.01), "accuracy": 0}
    assert verdict.reward == verdict.score / 100
    assert verdict.reason == "the answer has 2*m*v_0^2/l where the reference has 4*m*v_0^2/l"


@pytest.mark.parametrize(
    ("reference", "answer", "status", "words"),
    [
        ("mg", "2mg", "wrong", "differs by a factor 2"),
        ("mg", r"mg/\sqrt2", "wrong", "differs by a factor sqrt(1/2)"),
        (r"\hbar\omega", r"h\omega", "wrong", "differs by a factor 2 pi"),
        ("mg", "-mg", "wrong", "has the wrong sign"),
        ("Q/C", "Q_0/C", "wrong", "uses Q_0, which the reference lacks"),
        ("mg + kx", "mg", "wrong", "does not use k, x"),
        ("a + b + ab", "a + b", "wrong", "lacks the term a*b"),
        ("a + b^2", "a + b^3", "wrong", "has b^3 where the reference has b^2"),
        (r"\sqrt{a + 2b}", r"\sqrt{a - 2b}", "wrong", "has -2*b where the reference has 2*b"),
        ("(a, b)", "(a, 2b)", "wrong", "part 2, which differs by a factor 2"),
        ("x < a", r"x \le a", "wrong", "has <= where the reference has <"),
        (r"2\,\mathrm{kg}", r"2\,\mathrm{s}", "wrong", "is in s, which does not convert to kg"),
        ("mg", r"mg \text{ or } 2mg", "wrong", "several different answers"),
        ("mg", r"\text{not } mg", "wrong", "says what the value is not"),
        ("mg", r"\frac{m v^2}{2", "unreadable", "unclosed brace at column 13"),
        ("mg", r"m\foo", "unreadable", r"unknown command \foo at column 2"),
        ("mg", "  ", "no_answer", "no final answer"),
        (r"\frac{1}{", "mg", "bad_reference", "unclosed brace"),
        ("", "mg", "bad_reference", "no formula"),
        (r"\frac{x}{0}", "mg", "bad_reference", "undefined everywhere"),
    ],
)
def test_status_and_reason(reference, answer, status, words):
    verdict = grade(reference, answer)
    assert verdict.status == status
    assert words in verdict.reason


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "I do not know.",
        "Sorry",
        "No idea",
        "Hm, ok.",
        "I am at a loss",
        "The weight is mg, I think",
        "Let me think. $F = mg$, and then",
        "I cannot find the answer.",
        "The answer is unknown.",
        "Final answer:",
        "我不知道",
        r"<think>\boxed{mg}",
    ],
)
def test_prose_is_no_answer(reply):
    assert grade_reply("mg", reply).status == "no_answer"


def test_a_cut_off_box_is_unreadable():
    verdict = grade_reply("mg", r"\boxed{mg}, no: \boxed{mg + \frac{")
    assert verdict.status == "unreadable"
    assert "cut off" in verdict.reason


def test_a_reference_that_is_real_only_for_negative_symbols():
    reference = r"\sqrt{\sin^2\theta - (1 + x)^2}"
    assert grade(reference, r"\sqrt{-\cos^2\theta - 2x - x^2}").score == 100
    assert grade(reference, r"\sqrt{\sin^2\theta - (1 + 2x)^2}").status == "wrong"


@pytest.mark.parametrize(
    ("text", "read"),
    [
        (r"v_0' = g(h+R)/2m", "v_0' = g*(h + R)/(2*m)"),
        (r"9.8\,\mathrm{m/s^2}", "9.8 [m s^-2]"),
        (r"\pm\Delta x", "Delta(x) or -Delta(x)"),
        ("(a", "not read: unclosed bracket at column 1"),
    ],
)
def test_reading(text, read):
    assert reading(text) == read


def test_questions_about_a_reference():
    assert symbols(r"T = 2\pi\sqrt{\ell/g}") == {"l", "g"}
    assert is_zero(r"\sqrt{x^2} - x")
    assert not is_zero("x - y")
    assert {"l", "g", "Delta x"} <= symbols_in_prose(r"A rod of length $\ell$ moves by $\Delta x$ under g.")


@pytest.mark.parametrize("grader", [grade, grade_reply])
def test_what_is_not_text(grader):
    assert grader("mg", None).status == "no_answer"
    assert grader(None, "mg").status == "bad_reference"
    with pytest.raises(TypeError, match="must be a str, not list"):
        grader("mg", ["mg"])


def test_a_broken_pint_is_no_verdict(monkeypatch):
    def broken():
        raise TypeError("pint does not load")

    monkeypatch.setattr("onshell.eed.units._registry", broken)
    with pytest.raises(TypeError, match="pint does not load"):
        grade(r"20\,\mathrm{m/s}", r"72\,\mathrm{km/h}")
