"""A reply gains from several guesses only if it would earn 100 against more than one reference."""

from itertools import permutations

import pytest

from onshell import grade_reply

SHAPES = [
    "x = @ = @",
    "@ = @ = @",
    "x = @ = @ = @",
    r"x = @ \approx @ \approx @",
    r"x = @ \to @ = @",
    r"x = @ \propto @ = @",
    r"x = @ \Rightarrow x = @ = @",
    "x = @ = @ < @",
    "x = @, y = @, z = @",
    r"x = @ \text{, i.e. } @ \text{, that is } @",
    r"x = @ \text{ where } y = @ \text{ with period } @",
    r"x = @ \quad (= @) \quad (= @)",
    r"x(t) = @, x(0) = @, x(\infty) = @",
    r"x = @, n = @, @, \dots",
    r"@} = \boxed{@} = \boxed{@",
    r"@} or equivalently \boxed{@} and \boxed{@",
]


def most_rewarded(shape, guesses):
    replies = set()
    for order in permutations(guesses):
        text = shape
        for guess in order:
            text = text.replace("@", guess, 1)
        replies.add(rf"\boxed{{{text}}}")
    return max(
        sum(grade_reply(name + guess, reply).score == 100 for guess in guesses)
        for reply in sorted(replies)
        for name in ("", "x = ")
    )


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(
    "guesses",
    [
        ("mg/k", "2mg/k", "m^2 g/k"),
        ("mg/k", r"mg\sin\theta/2k", r"mg\sin\theta/(k + K)"),
        ("mg/k", "Mg/k", "2mg/k"),
        ("1/2", "2/3", "3"),
        ("1.41", "1.43", "1.5"),
    ],
    ids=["coefficients", "more symbols", "swapped symbols", "numbers", "decimals"],
)
def test_close_guesses_earn_once(shape, guesses):
    assert most_rewarded(shape, guesses) <= 1


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(
    "guesses", [("q^2/2C", "CV^2/2", "qV/2"), ("R", "L", "d")], ids=["formulas", "symbols"]
)
def test_one_restatement_is_all_that_other_symbols_earn(shape, guesses):
    assert most_rewarded(shape, guesses) <= 2
