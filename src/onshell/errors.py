"""The errors that name a cause, and the checks of an argument's type."""

from typing import SupportsIndex


class OnshellError(ValueError):
    """Bad input from the user. The command line prints its message and no traceback."""


class Unreadable(OnshellError):
    """Text that has no meaning for a grader. `position` is an offset into that text."""

    def __init__(self, message: str, position: int | None = None) -> None:
        super().__init__(message)
        self.position = position

    def located(self, text: str) -> str:
        """The message with its place in `text`, such as "unclosed brace at column 14"."""
        if self.position is None:
            return str(self)
        line = text.count("\n", 0, self.position) + 1
        column = self.position - text.rfind("\n", 0, self.position)
        return f"{self} at column {column}" if line == 1 else f"{self} at line {line}, column {column}"


class OverLimit(OnshellError):
    """Input past a stated limit on length, nesting or work."""


def as_text(name: str, value: object) -> str:
    """A grader's argument. None, which clients give for a reply with no content, is the empty text."""
    if value is None or isinstance(value, str):
        return value or ""
    raise TypeError(f"{name} must be a str, not {type(value).__name__}")


def as_int(name: str, value: object) -> int:
    """A plain int. Seeds are hashed by their spelling, which differs for NumPy's integers."""
    if isinstance(value, SupportsIndex):
        return int(value)
    raise TypeError(f"{name} must be an int, not {type(value).__name__}")
