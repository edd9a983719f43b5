"""One record of a data file, and what its cells mean."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from onshell.errors import OnshellError

# What JSON makes of \frac, \beta, \theta or \rho where the backslash was not doubled.
_LOST_BACKSLASH = re.compile(r"[\b\f](?=[a-z])|\t(?=heta|imes|ext|frac|ilde|an[^a-z]|au)|\r(?=ho|ight)")
_DECIMAL_COMMA = re.compile(r"[-+−]?(\d+|[1-9]\d{0,2}([. \xa0\u202f]\d{3})+),\d+([eE][-+]?\d+)?")
_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}([,. \xa0\u202f]\d{3})+")
_PLACE_IN_FRAME = re.compile(r"|unnamed:_\d+|__index_level_\d+__")


class Unusable(NamedTuple):
    """A cell that is an error only if its column is read."""

    why: str


@dataclass(frozen=True)
class Row:
    """One record, under lower-case column names. `place` names it in messages."""

    place: str
    values: dict[str, object]
    decimal_comma: bool = False
    """Spreadsheets that save with semicolons write 9.81 as 9,81."""

    @property
    def is_blank(self) -> bool:
        """The index that a data frame writes beside an empty row does not count."""
        filled = (name for name, value in self.values.items() if not _is_null(value) and str(value).strip())
        return all(map(_PLACE_IN_FRAME.fullmatch, filled))

    def has(self, *names: str) -> bool:
        return any(name in self.values for name in names)

    def need(self, *names: str) -> None:
        if not self.has(*names):
            raise OnshellError(f"{self.place}: no column {either(names)} among {list(self.values)}")

    def optional(self, *names: str) -> str | None:
        """The text in the first of these columns that is there and not null."""
        for name in names:
            value = self.values.get(name)
            if isinstance(value, Unusable):
                raise OnshellError(f"{self.place}: {name!r} {value.why}")
            if isinstance(value, list | dict | bytes):
                raise OnshellError(f"{self.place}: {name!r} holds a {type(value).__name__}, not text")
            if not _is_null(value):
                return str(value).encode(errors="replace").decode()  # JSON can hold half an emoji
        return None

    def text(self, *names: str) -> str:
        return (self.optional(*names) or "").strip()

    def formula(self, *names: str) -> str:
        """Text that is meant as LaTeX."""
        if lost := _LOST_BACKSLASH.search(self.optional(*names) or ""):
            escape = json.dumps(lost[0]).strip('"')
            raise OnshellError(
                f"{self.place}: the control character {escape} stands where a LaTeX command should; "
                "in JSON, double each backslash"
            )
        text = self.text(*names)
        if not (self.decimal_comma and _DECIMAL_COMMA.fullmatch(text)):
            return text
        plain = re.sub(r"[.\s]", "", text)
        decimal = plain.replace(",", ".")
        if _THOUSANDS.fullmatch(plain):
            raise OnshellError(f"{self.place}: {text} may be {decimal} or {text.replace(',', '')}; write one")
        return decimal

    def count(self, *names: str) -> int | None:
        """None for a cell that holds no whole number."""
        text = self.text(*names)
        try:
            return int(float(re.sub(r"\D", "", text) if _THOUSANDS.fullmatch(text) else text))
        except (ValueError, OverflowError):
            return None

    def id(self, *names: str) -> str:
        """Data frames turn the id 12 into 12.0."""
        return re.sub(r"^(\d+)\.0$", r"\1", self.text(*names))


def named(names: Iterable[str], cells: Iterable[object]) -> dict[str, object]:
    """A row's values. A line of CSV may end early."""
    values: dict[str, object] = {}
    for name, cell in zip(map(column_name, names), cells, strict=False):
        twice = name in values and values[name] != cell
        values[name] = Unusable(f"is ambiguous: there are two columns called {name!r}") if twice else cell
    return values


@lru_cache(maxsize=256)
def column_name(name: str) -> str:
    return "_".join(name.lower().replace("-", " ").split())


def either(names: Iterable[str]) -> str:
    return " or ".join(map(repr, names))


def _is_null(value: object) -> bool:
    return value is None or value != value  # NaN is how data frames write null
