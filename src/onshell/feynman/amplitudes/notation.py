"""How momenta, sums and brackets are written."""

from collections.abc import Iterable
from functools import lru_cache

from onshell.feynman.diagram import Momentum


def negated(product: str) -> str:
    return product[1:] if product.startswith("-") else f"-{product}"


def total(terms: Iterable[str]) -> str:
    return " + ".join(terms).replace("+ -", "- ")


def bracketed(text: str) -> str:
    return rf"\left({text}\right)" if r"\frac" in text or "(" in text else f"({text})"


def script(text: str | int) -> str:
    """A subscript or superscript, braced unless it is one token."""
    text = str(text)
    return text if len(text) == 1 or (text[0] == "\\" and text[1:].isalpha()) else f"{{{text}}}"


def reversed_momentum(momentum: Momentum) -> Momentum:
    return tuple(-weight for weight in momentum)


@lru_cache(maxsize=4096)
def terms(momentum: Momentum, legs: int, slashed: bool = False) -> tuple[str, ...]:
    """The terms of a momentum: positive ones first, and loop momenta before those of legs."""
    p, q = (r"\slashed{p}", r"\slashed{q}") if slashed else ("p", "q")
    named = [(weight, f"{q}_{n}") for n, weight in enumerate(momentum[legs:], 1) if weight]
    named += [(weight, f"{p}_{n}") for n, weight in enumerate(momentum[:legs], 1) if weight]
    named.sort(key=lambda term: term[0] < 0)
    return tuple({1: "", -1: "-"}.get(weight, f"{weight} ") + name for weight, name in named)


@lru_cache(maxsize=4096)
def signed_vector(momentum: Momentum, legs: int) -> tuple[bool, str]:
    """Whether a minus is taken out, and the rest, ready for an index or a square."""
    minus = sum(weight < 0 for weight in momentum) > sum(weight > 0 for weight in momentum)
    parts = terms(reversed_momentum(momentum) if minus else momentum, legs)
    if not parts:
        return False, "0"
    return minus, parts[0] if len(parts) == 1 and parts[0][0] in "pq" else f"({total(parts)})"


@lru_cache(maxsize=4096)
def shortest(momentum: Momentum, incoming: int, legs: int) -> Momentum:
    """The same momentum in the fewest terms that overall conservation allows."""
    balance = [1] * incoming + [-1] * (legs - incoming)
    shifts = {0} | {-weight * sign for weight, sign in zip(momentum[:legs], balance, strict=True)}
    forms = [
        tuple(weight + shift * sign for weight, sign in zip(momentum[:legs], balance, strict=True))
        for shift in shifts
    ]
    best = min(forms, key=lambda form: (-form.count(0), sum(map(abs, form)), [*map(abs, form[::-1])]))
    return best + momentum[legs:]
