"""Numbers as they are written."""

from fractions import Fraction

from onshell.eed.expr import Expr
from onshell.errors import OverLimit

MAX_DIGITS = 600


def number(text: str) -> Expr:
    if len(text) > MAX_DIGITS:
        raise OverLimit(f"a number has more than {MAX_DIGITS} digits")
    if text.isdigit():
        return int(text)
    digits, _, exponent = text.lower().partition("e")
    if exponent:
        return ("mul", number(digits), ("pow", 10, int(exponent)))
    whole, _, decimals = digits.partition(".")
    return rounded(int(whole + decimals), 10 ** len(decimals))


def rounded(figures: int, scale: int = 1) -> Expr:
    """`figures / scale`, with the range of values that round to the same significant figures."""
    if not figures:
        return 0
    below = 5 if str(figures).rstrip("0") == "1" else 50
    value = Fraction(figures, scale) if figures % scale else figures // scale
    return (
        "rounded",
        value,
        Fraction(100 * figures - below, 100 * scale),
        Fraction(2 * figures + 1, 2 * scale),
    )
