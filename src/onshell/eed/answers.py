"""The types of answer."""

from collections.abc import Callable
from typing import Literal, NamedTuple, TypeAlias

from onshell.eed.expr import Expr

Unit: TypeAlias = tuple[tuple[str, int], ...]
"""Names of units with their powers: (("m", 1), ("s", -2))."""


class Side(NamedTuple):
    """A member of a chain, and the relation ("=", "approx", "propto") that joins it to the one before."""

    value: Expr
    unit: Unit = ()
    link: str = "="


class Chain(NamedTuple):
    """`a`, `a = b`, `a = b = c` and so on. A first member that only names the quantity is held apart."""

    name: str | None
    sides: tuple[Side, ...]

    def map(self, change: Callable[[Expr], Expr]) -> "Chain":
        return Chain(self.name, tuple(Side(change(value), unit, link) for value, unit, link in self.sides))

    def values(self) -> list[Expr]:
        return [side.value for side in self.sides]


class Bound(NamedTuple):
    """`low < high`, where the relation is one of "<", "<=", "<<" and "!="."""

    low: Side
    relation: str
    high: Side


class Region(NamedTuple):
    """Inequalities that hold together. An interval bounds the symbol `ANY`."""

    bounds: tuple[Bound, ...]
    chains: tuple[Chain, ...] = ()
    """The `a = b` of `v > a = b`. The member that stands in the bound is last."""

    def map(self, change: Callable[[Expr], Expr]) -> "Region":
        return Region(
            tuple(
                Bound(Side(change(low.value), low.unit), relation, Side(change(high.value), high.unit))
                for low, relation, high in self.bounds
            ),
            tuple(chain.map(change) for chain in self.chains),
        )

    def values(self) -> list[Expr]:
        return [side.value for bound in self.bounds for side in (bound.low, bound.high)]


class Group(NamedTuple):
    """Several answers: `a, b` is a list, `(a, b)` a tuple, and `a or b`, `{a, b}` and `±a` are sets."""

    kind: Literal["list", "tuple", "set", "matrix"]
    parts: "tuple[Answer, ...]"
    columns: int = 1
    brackets: str = ""

    def map(self, change: Callable[[Expr], Expr]) -> "Group":
        return self._replace(parts=tuple(part.map(change) for part in self.parts))

    def values(self) -> list[Expr]:
        return [value for part in self.parts for value in part.values()]


Answer: TypeAlias = Chain | Region | Group

ANY = "·"


def single(value: Expr, name: str | None = None) -> Chain:
    return Chain(name, (Side(value),))
