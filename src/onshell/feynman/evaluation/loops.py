"""The loop momenta of an amplitude, and their measures."""

from onshell.feynman.evaluation.grammar import TOP, Scope
from onshell.feynman.evaluation.terms import Wrong

LOOP_LETTERS = frozenset(("k", "l", "q", "ell", "r", "k'", "l'", "q'", "ell'"))
"""These are taken for loop momenta even before their measure."""


class Loops:
    """They are numbered as they are met.

    With `anew`, each measure brings a loop of its own, as where two integrals in a product both use q.
    Otherwise a name is one loop throughout, as where each term of a sum has its own integral.
    """

    def __init__(self, count: int, anew: bool) -> None:
        self.count = count
        self.anew = anew
        self.numbers: dict[str, int] = {}
        self.measured: set[int] = set()
        self.met = 0
        self.has_repeats = False

    def number(self, name: str, scope: Scope) -> int:
        if name not in self.numbers:
            self.numbers[name] = self._next()
        return scope.loops.get(name, self.numbers[name])

    def measure(self, name: str, scope: Scope) -> int:
        number = self.number(name, scope)
        if number in self.measured:
            self.has_repeats = True
            if self.anew:
                number = (self.numbers if scope is TOP else scope.loops)[name] = self._next()
        self.measured.add(number)
        return number

    def _next(self) -> int:
        if self.met == self.count:
            raise Wrong(f"it has more loop momenta than the diagram has loops ({self.count})")
        self.met += 1
        return self.met - 1

    @property
    def needs_second_reading(self) -> bool:
        return self.has_repeats and len(self.measured) < self.count

    def check(self) -> None:
        if len(self.measured) < self.count:
            raise Wrong(f"it has {len(self.measured)} of the {self.count} loop measures d^4q/(2 pi)^4")
