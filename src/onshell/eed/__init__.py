"""The EED score: 100 for an answer equivalent to the reference, and up to 60 for one that is close."""

from onshell.eed.grading import VERSION, grade, grade_reply
from onshell.eed.inspection import fingerprint, is_zero, reading, symbols, symbols_in_prose

__all__ = [
    "VERSION",
    "fingerprint",
    "grade",
    "grade_reply",
    "is_zero",
    "reading",
    "symbols",
    "symbols_in_prose",
]
