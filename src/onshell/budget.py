"""Work is bounded by counting it, so that no clock decides a verdict."""

from onshell.errors import OverLimit


class Budget:
    """A number of steps that one grading call may spend."""

    __slots__ = ("left", "limit")

    def __init__(self, limit: int) -> None:
        self.limit = self.left = limit

    def spend(self, steps: int = 1) -> None:
        self.left -= steps
        if self.left < 0:
            raise OverLimit(f"it takes more than the limit of {self.limit:,} steps of work")
