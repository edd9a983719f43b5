"""Answers that are each over some limit."""

OVER = {
    "tower": "9^{9^{9^9}}",
    "factorial": "(10^9)!",
    "a megabyte of brackets": "(" * 10**6,
    "nesting": "(" * 100 + "x" + ")" * 100,
    "digits": "9" * 1000,
    "exponent": "1e999999999",
    "long sum": r"\sum_{n=1}^{10^9} n",
    "nested sums": r"\sum_{n=1}^{99}" * 9 + " x",
    "triple integral": r"\int_0^1\int_0^1\int_0^1 xyz\,dx\,dy\,dz",
    "functions without brackets": r"\sin " * 1000 + "x",
    "sums without brackets": r"\sum_{n=1}^{2}" * 1000 + " x",
    "derivatives without brackets": r"\frac{d}{dx}" * 1000 + " x",
    "parts": "x," * 1000,
    "chain": "x=" * 1000 + "x",
    "ratio": "x:" * 5000 + "x",
    "doubling definitions": r"a \text{ where } "
    + ",".join(f"{a}={b}{b}" for a, b in zip("abcfghklmnopqrstuvw", "bcfghklmnopqrstuvwy", strict=True)),
    "kinks": r"\int_0^1" + "|x-0.3|" * 500 + "dx",
    "pieces that meet out of reach": r"\min(x, 10^{300})",
}
