"""Questions about one text, for reports and for checking references."""

import re
from collections.abc import Hashable
from functools import lru_cache

from onshell.budget import Budget
from onshell.eed import expr
from onshell.eed.answers import ANY, Answer, Chain, Group, single
from onshell.eed.chains import is_equation, result
from onshell.eed.conventions import HBAR, Conventions
from onshell.eed.display import shown
from onshell.eed.grading import STEPS, with_fresh_stack
from onshell.eed.numeric.equivalence import equivalent, values
from onshell.eed.read.names import decorated, symbol
from onshell.eed.read.whole import expanded, read
from onshell.eed.spellings import usual_spelling
from onshell.errors import OnshellError
from onshell.latex import Node, parse
from onshell.latex.mixed import MATHS

_LOOSE_SYMBOL = re.compile(
    r"(?:\\[a-zA-Z]+|(?<![a-zA-Z'])[a-zA-Z](?![a-zA-Z])|[α-ωΑ-Ω])(?:_\{[^{}]*\}|_\w|[₀-₉]+)?'*"
)


def reading(text: str) -> str:
    """How a reference or an answer is read, or why it cannot be."""
    try:
        found = with_fresh_stack(lambda: read(text, Budget(STEPS)))
    except OnshellError as error:
        return f"not read: {error}"
    return shown(found.answer) + "".join(
        f", where {shown(single(value, name))}" for name, value in found.definitions.items()
    )


@lru_cache(maxsize=16)
def _results(text: str) -> list[expr.Expr]:
    """The values that a text gives, in their usual spelling and without left sides."""
    found = read(text, Budget(STEPS))
    shorthand = {name: value for name, value in found.definitions.items() if expr.symbols(value)}
    answer = expanded(found.answer, shorthand, found.context.budget)
    return _right_sides(Conventions(found.context, found.context, answer, answer).applied(answer))


def _right_sides(answer: Answer) -> list[expr.Expr]:
    if isinstance(answer, Group):
        return [value for part in answer.parts for value in _right_sides(part)]
    if isinstance(answer, Chain):
        return answer.values() if is_equation(answer) else [result(answer).value]
    return answer.values()


def symbols(reference: str) -> set[str]:
    """The symbols that a right answer has to use. Raises `OnshellError` if the reference cannot be read."""
    return expr.symbols(*_results(reference)) - {ANY}


def is_zero(reference: str) -> bool:
    """Whether a reference that is written with symbols is zero whatever they are."""
    results = _results(reference)
    return bool(expr.symbols(*results)) and all(equivalent(value, 0, Budget(STEPS)) for value in results)


def fingerprint(text: str) -> Hashable | None:
    """A key that equivalent answers nearly always share, and different ones seldom do. None if unreadable."""
    try:
        budget = Budget(STEPS)
        results = [expr.substitute(value, {"hbar": HBAR}) for value in _results(text)]
        numbers = [complex(number) for value in results for number in values(value, 1, budget)]
    except OnshellError:
        return None
    return tuple(sorted(f"{number.real + 0:.8e} {number.imag + 0:.8e}" for number in numbers))


def symbols_in_prose(question: str) -> set[str]:
    """Every symbol that a question mentions, named as `symbols` names them."""
    formulas = [formula for match in MATHS.findall(question) for formula in match if formula]
    formulas += _LOOSE_SYMBOL.findall(MATHS.sub(" ", question))
    return {name for formula in set(formulas) for name in _mentioned(formula)}


@lru_cache(maxsize=4096)
def _mentioned(formula: str) -> frozenset[str]:
    names: set[str] = set()
    try:
        _collect(parse(formula), names)
    except OnshellError:
        pieces = [piece for piece in _LOOSE_SYMBOL.findall(formula) if piece != formula]
        return frozenset(name for piece in pieces for name in _mentioned(piece))
    plain = {usual_spelling(name) for name in names}
    return frozenset(names | plain | {name.removeprefix("vec ") for name in plain})


def _collect(node: Node, names: set[str]) -> None:
    previous = ""
    for item in (*node.args, *(script for script in node.scripts if script.kind == "sup")):
        found = symbol(item)
        if found:
            names.add(found[0])
            if previous in ("Delta", "delta"):
                names.add(decorated(found[0], previous))
        previous = found[0] if found else ""
        _collect(item, names)
