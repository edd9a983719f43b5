import pytest

from onshell.errors import OverLimit, Unreadable
from onshell.latex import parse, spelling, without_thinking


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        (r"\frac12x", "frac[row[number:1] row[number:2]] letter:x"),
        ("v_0'^2", "letter:v.sub[number:0].prime.sup[number:2]"),
        (r"\left(a\right]", "bracket:(][letter:a]"),
        ("||a|-b|", "bracket:||[bracket:||[letter:a] op:- letter:b]"),
        (r"\sqrt[3]x", "sqrt[row[letter:x] row[number:3]]"),
        (r"1{,}000.5\le\text{a b}", "number:1000.5 op:<= text:a b"),
        (r"\begin{cases}a&b\end{cases}", "table:cases[row[row[letter:a] row[letter:b]]]"),
    ],
)
def test_tree(text, tree):
    assert repr(parse(text)) == f"row[{tree}]"


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("ω₀²", r"\omega_0^2"),
        ("½ẋ", r"\frac12\dot x"),
        (r"{a\over b}", r"\dfrac ab"),
        (r"\bigl(\,a\bigr)", "(a)"),
    ],
)
def test_spellings_of_one_thing(text, other):
    assert spelling([parse(text)]) == spelling([parse(other)])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a{b", "unclosed brace at column 2"),
        ("a\nb)", "unmatched ) at line 2, column 2"),
        ("x^", "missing argument at column 3"),
        ("a # b", "unexpected character '#' at column 3"),
    ],
)
def test_errors_say_where(text, message):
    with pytest.raises(Unreadable) as caught:
        parse(text)
    assert caught.value.located(text) == message


@pytest.mark.parametrize("text", ["x" * 20_001, "{" * 65, r"\sqrt" * 200 + " x", r"a\over " * 200])
def test_limits(text):
    with pytest.raises(OverLimit):
        parse(text)


@pytest.mark.parametrize(
    ("reply", "kept"),
    [
        ("a", "a"),
        ("a<think>b</think>c", "ac"),
        ("b</think>c", "c"),
        ("a<think>b", "a"),
        ("[THINK]b[/THINK]c", "c"),
    ],
)
def test_thinking_is_left_out(reply, kept):
    assert without_thinking(reply) == kept
