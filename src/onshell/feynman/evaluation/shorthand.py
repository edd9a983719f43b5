"""Which statements of an answer are the amplitude, and which define shorthand."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from onshell.errors import Unreadable
from onshell.feynman.evaluation.statements import SHORT, Source, Statement
from onshell.feynman.evaluation.symbols import Symbol, arguments, base_of, is_greek, is_latin
from onshell.latex import Node, parse

_AMPLITUDES = ("M", "cal(M)", "A", "cal(A)", "cal(T)")
_FIXED = ("gamma", "i", "pi", "d", "bar(u)", "bar(v)")
"""A definition of one of these only restates it."""


def _marks_within(items: Iterable[Node]) -> Iterator[str]:
    for item in items:
        if item.scripts:
            yield from Symbol("", item, {}).marks
        yield from _marks_within(item.args)


class Definition:
    """`coefficient symbol(parameters) = body`. The body is read only if the symbol is used."""

    def __init__(self, source: Source, name: Sequence[Node], body: tuple[int, int]) -> None:
        self.coefficient: complex = 1
        items = list(name)
        while len(items) > 1 and base_of(items[0]) in ("i", None) and items[0].text in ("-", "i", "rm"):
            self.coefficient *= -1 if items.pop(0).text == "-" else 1j
        base = base_of(items[0]) if items else None
        call = items[1] if len(items) == 2 and items[1].text == "()" else None
        if base is None or len(items) > (2 if call else 1):
            raise Unreadable("no name")
        self.symbol = Symbol(base, items[0], {})
        self.parameters = arguments(call) if call else []
        self._source, self._span = source, body

    @property
    def names_amplitude(self) -> bool:
        is_scalar = not any(map(is_greek, self.symbol.upper))
        return self.symbol.base in _AMPLITUDES and is_scalar and self.coefficient.imag != 0

    @property
    def is_remark(self) -> bool:
        symbol = self.symbol
        is_leg = symbol.base == "p" and symbol.marks and symbol.marks[0].isdigit()
        return bool(symbol.powers or is_leg) or symbol.base in _FIXED

    @cached_property
    def body(self) -> Sequence[Node]:
        return self._source.parse(*self._span).args

    @cached_property
    def formal(self) -> list[str]:
        """The marks that the body repeats. A use may put others in their place."""
        letters = [mark for mark in self.symbol.marks if is_greek(mark) or is_latin(mark)]
        repeated = set(_marks_within(self.body)) if letters else set()
        return [mark for mark in letters if mark in repeated]

    def actual_marks(self, use: Symbol) -> list[str] | None:
        """The marks of a use that are not this definition's labels, if it has all of those."""
        marks, formal = list(use.marks), self.formal
        for label in self.symbol.marks:
            if label not in formal:
                if label not in marks:
                    return None
                marks.remove(label)
        return marks if len(marks) >= len(formal) else None


class Formulas:
    """An answer's definitions by their letter, and each formula that it gives for the amplitude."""

    def __init__(self, text: str) -> None:
        self.source = Source(text)
        self.definitions: dict[str, list[Definition]] = {}
        names = [self._names(statement) for statement in self.source.statements]
        stated = [
            statement
            for statement, found in zip(self.source.statements, names, strict=True)
            if self._states_amplitude(statement, found)
        ]
        if all(statement.in_prose for statement in stated):
            stated += self._run_on()
        for statement in self.source.statements:
            for definition in self._names(statement) if statement not in stated else ():
                if not definition.is_remark:
                    self.definitions.setdefault(definition.symbol.base, []).insert(0, definition)
        self.amplitudes = [statement.members[-1] for statement in self._chosen(stated)]

    def _names(self, statement: Statement) -> list[Definition]:
        *names, body = statement.members
        found = []
        for start, end in names:
            name = self.source.text[start:end].strip()
            try:
                found += [Definition(self.source, parse(name).args, body)] if len(name) < 2 * SHORT else []
            except Unreadable:
                continue
        return found[: 1 if len(names) > 1 and not found else None]

    def _states_amplitude(self, statement: Statement, names: list[Definition]) -> bool:
        if names:
            return any(name.names_amplitude for name in names)
        start, end = statement.members[0]
        return not statement.equals or not 0 < len(self.source.text[start:end].strip()) < SHORT

    def _run_on(self) -> list[Statement]:
        """An amplitude with no name on the line after a definition, or one with a name of its own."""
        statements, text = self.source.statements, self.source.text
        for statement in reversed(statements):
            lines = [line for line in statement.lines if statement.equals and line > statement.equals[-1][1]]
            if lines and statement is statements[-1] and not self._is_named_amplitude(statement):
                start = next((line for line in lines if text.startswith("\\int", line)), lines[0])
                rest, statement.end = Statement(start, statement.end), start
                return [rest]
        equations = [statement for statement in statements if statement.equals]
        named = [statement for statement in equations if self._is_named_amplitude(statement)]
        return named or sorted(equations, key=lambda statement: statement.length)[-1:]

    def _is_named_amplitude(self, statement: Statement) -> bool:
        return any(name.symbol.base.startswith("cal(") for name in self._names(statement))

    @staticmethod
    def _chosen(stated: list[Statement]) -> list[Statement]:
        """A formula counts if it stands as the answer, or is long enough to be another one."""
        main = [s for s in stated if not s.in_prose and s.equals] or [s for s in stated if not s.in_prose]
        longest = max((statement.length for statement in main or stated), default=0)

        def counts(statement: Statement) -> bool:
            if not statement.in_prose and statement.equals:
                return True
            is_aside = main and statement.in_prose and not (statement.offered or statement.equals)
            return statement.length >= (max(0.8 * longest, SHORT) if is_aside else longest / 2)

        return list(filter(counts, stated))
