"""What is known, and what is learnt, while one text is read."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from onshell.budget import Budget
from onshell.eed.expr import Expr, symbols
from onshell.errors import OverLimit
from onshell.latex import MAX_DEPTH, Node, gap_before

Items = Sequence[Node]
T = TypeVar("T")


class Context:
    """Notation that can mean two things is read one way on both sides, and the reference settles which."""

    def __init__(self, source: str, budget: Budget, reference: "Context | None" = None) -> None:
        self.source = source
        self.budget = budget
        self.reference = reference
        self.functions: set[str] = set(reference.functions) if reference else set()
        """Names for which `f(...)` is a call, not a product."""
        self.factors: set[str] = set(reference.factors) if reference else set()
        """Those of `Delta` and `delta` that are quantities, not the first half of a name."""
        self.doubted: set[str] = set()
        """Names that were read the other way, as a product or as half of a name, for want of a sign."""
        self.symbols: set[str] = set()
        self.ranges: dict[str, Expr] = {}
        """Symbols that are whole or may be negative, as functions of a positive real."""
        self.marks: set[str] = set()
        """Notation that was met: "vector", "matrix", "decimal", "sign", "unit", "upright i" and so on."""
        self.crossed: set[tuple[str, str]] = set()
        """Symbols without arrows that `\\times` joins, which may be vectors all the same."""
        self.bound = self.depth = 0

    def deeper(self, read: Callable[[Items, int], T], items: Items, at: int) -> T:
        """Operators nest without brackets too, as in `\\sin\\sin x`."""
        if self.depth > MAX_DEPTH:
            raise OverLimit(f"it is nested more than {MAX_DEPTH} deep")
        self.depth += 1
        try:
            return read(items, at)
        finally:
            self.depth -= 1

    def make_whole(self, expr: Expr) -> None:
        self.ranges |= {name: ("add", 1, ("whole", name, 12)) for name in symbols(expr) if name[0] != "#"}

    def gap(self, node: Node) -> str:
        return gap_before(self.source, node)

    def is_set_apart(self, node: Node) -> bool:
        """Whether a spacing command stands before the node."""
        return bool(self.gap(node).strip())
