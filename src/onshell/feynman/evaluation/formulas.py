"""Which statements of an answer are the amplitude, and which define shorthand."""

import re
from collections.abc import Sequence
from contextlib import suppress

from onshell.errors import Unreadable
from onshell.feynman.evaluation import captions
from onshell.feynman.evaluation.definitions import Body, Definition
from onshell.feynman.evaluation.markup import ARITHMETIC_WORD, UP_TO
from onshell.feynman.evaluation.statements import SHORT, Source, Statement
from onshell.latex import Node, parse

_PROPAGATORS = ("S", "D", "G", "Delta")
_GOES_ON = re.compile(r"[+*/×·]|\\times|\\cdot")
_WORDS_BEFORE = re.compile(r"(?<![\\a-z])([Mm]inus|twice|times\s*|half|negative of)[ }]*\Z")
_PROPORTION = re.compile(rf"(?:\\propto|\\sim|[∝∼]|proportional to|{UP_TO}\w*)[\s:,{{}}]*\Z")
_WORDS_AFTER = re.compile(rf"[\s(,.]*(?:\\text\{{[ (]*)?({ARITHMETIC_WORD})")


class Formulas:
    """An answer's definitions by their letter, the last first, and each formula given for the amplitude."""

    def __init__(self, text: str) -> None:
        self.source = Source(text)
        statements = self.source.statements
        self._names = {statement: self._names_in(statement) for statement in statements}
        stated = dict.fromkeys(filter(self._states_amplitude, statements))
        if all(statement.in_prose for statement in stated):
            stated |= dict.fromkeys(self._unnamed())
        is_settled = any(statement.equals and not statement.in_prose for statement in stated)
        self.amplitudes = _chosen(
            [s for s in stated if not (is_settled and s.in_prose and self._is_proportion(s))]
        )
        self.definitions: dict[str, list[Definition]] = {}
        for statement in reversed(statements):
            for definition in () if statement in stated else self._names[statement]:
                if not definition.is_remark:
                    self.definitions.setdefault(definition.symbol.base, []).append(definition)

    def parse(self, which: int) -> Sequence[Node]:
        """The items of one formula for the amplitude."""
        if not self.amplitudes:
            raise Unreadable("there is no formula")
        statement = self.amplitudes[which]
        text, (start, end) = self.source.text, self._formula(statement)
        if self._is_proportion(statement):
            raise Unreadable("the sign and factor are left open", statement.start)
        if statement.doubt is not None:
            raise Unreadable("it is not clear whether this number is a factor", statement.doubt)
        if word := _WORDS_BEFORE.search(text, max(0, start - 16), start) or _WORDS_AFTER.match(text, end):
            raise Unreadable(f"{word[1].strip()!r} stands for part of the formula", word.start(1))
        if (extra := captions.extra_factor(text, end)) and not captions.may_show(text[start:end], extra):
            raise Unreadable("a factor is given in words", end)
        items = self.source.parse(start, end).args
        if items and items[0].text in ("times", "cdot"):
            raise Unreadable("a factor is missing", items[0].pos)
        return items

    def _is_proportion(self, statement: Statement) -> bool:
        return bool(_PROPORTION.search(self.source.text, max(0, statement.start - SHORT), statement.start))

    def _formula(self, statement: Statement) -> tuple[int, int]:
        """The last of a chain, unless that is only its name."""
        last = statement.members[-1]
        is_named = statement.equals and any(name.names_amplitude for name in self._named([last], last))
        return statement.members[-2] if is_named else last

    def _names_in(self, statement: Statement) -> list[Definition]:
        """A name stands before its meaning, or else after it, as in `p_1 + p_2 = k`."""
        *names, last = statement.members
        found = self._named(names, last)
        return found or self._named([last], names[-1]) if names else []

    def _named(self, names: list[tuple[int, int]], span: tuple[int, int]) -> list[Definition]:
        found, body = [], Body(self.source, span)
        for start, end in names:
            name = self.source.text[start:end].strip()
            if len(name) < 2 * SHORT:
                with suppress(Unreadable):
                    found.append(Definition(parse(name).args, body))
        return found

    def _states_amplitude(self, statement: Statement) -> bool:
        """Not a definition, nor a short relation such as `p_1 + p_2 = p_3`."""
        if names := self._names[statement]:
            return any(name.names_amplitude for name in names)
        start, end = statement.members[0]
        return not statement.equals or not 0 < len(self.source.text[start:end].strip()) < SHORT

    def _unnamed(self) -> list[Statement]:
        """An amplitude that is not called iM: under another name, or on the line after a definition."""
        equations = [statement for statement in self.source.statements if statement.equals]
        named = [s for s in equations if any(name.names_matrix_element for name in self._names[s])]
        if named or not equations:
            return named
        longest = max(equations, key=lambda statement: statement.length)
        cuts = [(cut, s) for s in equations if not self._is_new_name(s) and (cut := self._own_line(s))]
        if not cuts or self._is_new_name(longest):
            return [longest]
        start, host = max(cuts, key=lambda cut: (self.source.text[cut[0]] != "-", cut[1].end - cut[0]))
        rest, host.end = Statement(start, host.end, doubt=host.doubt), start
        self._names[host] = self._names_in(host)
        return [rest]

    def _own_line(self, statement: Statement) -> int | None:
        """Where a formula may begin that was taken for the rest of a definition."""
        text, body = self.source.text, statement.equals[-1][1]
        lines = [line for line in statement.lines if line > body and not _GOES_ON.match(text, line)]
        if not lines or lines[0] - body < SHORT // 2:
            return lines[0] if lines else None
        return min(lines, key=lambda line: (not text.startswith("\\int", line), text[line] == "-"))

    def _is_new_name(self, statement: Statement) -> bool:
        """Such as `-i\\Sigma(p)`: of shorthand, only propagators and tensors tend to have a factor i."""
        names = [name for name in self._names[statement] if name.symbol.base not in _PROPAGATORS]
        return any(name.coefficient.imag and name.is_scalar for name in names)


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
