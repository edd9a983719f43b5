"""A table before it has a medium: the terminal, the page and Markdown all show these."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

from onshell.report.terms import METRICS


class Figure(NamedTuple):
    """A mean and its interval, out of 100."""

    mean: float
    low: float
    high: float
    signed: bool = False

    @classmethod
    def of(cls, estimate: Mapping[str, Any], top: float) -> Self:
        scaled = (estimate[end] * 100 / top for end in ("mean", "low", "high"))
        mean, low, high = scaled
        return cls(mean, low, high, signed="confidence" in estimate)

    def number(self, value: float) -> str:
        return f"{value:+z.1f}" if self.signed else f"{value:.1f}"

    @property
    def value(self) -> str:
        return self.number(self.mean)

    @property
    def interval(self) -> str:
        return f"[{self.number(self.low)}, {self.number(self.high)}]"

    def __str__(self) -> str:
        return f"{self.value} {self.interval}"


Cell = Figure | str


class Row(NamedTuple):
    label: str
    cells: Sequence[Cell]
    muted: bool = False
    """For what stands beside the model's figures, such as the baseline."""


class Table(NamedTuple):
    title: str
    columns: Sequence[str]
    """The heading of the labels, then of each cell."""
    rows: Sequence[Row]
    note: str = ""
    words: int = 0
    """How many of the first cells hold words, and so stand to the left."""


def figures(metrics: Mapping[str, Any]) -> list[Cell]:
    return [Figure.of(estimate, METRICS[name].top) for name, estimate in metrics.items()]


def titles(metrics: Mapping[str, Any]) -> list[str]:
    return [METRICS[name].title for name in metrics]


def confidence(chance: float) -> str:
    """A bootstrap cannot show certainty."""
    return ">99.9%" if chance > 0.999 else "<0.1%" if chance < 0.001 else f"{chance:.1%}"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def listed(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in counts.items())


def printable(text: str) -> str:
    """Shows line breaks, terminal escapes and other invisible characters as Python would write them."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
