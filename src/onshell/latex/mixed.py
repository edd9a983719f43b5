"""Sentences with maths in them, rewritten as maths with `\\text` in it."""

import re

from onshell.latex.parser import MAX_LENGTH

MATHS = re.compile(r"\$\$(.+?)\$\$|\$([^$]+)\$|\\\[(.+?)\\\]|\\\((.+?)\\\)", re.DOTALL)
_SIGN_OF_PROSE = re.compile(r"(?<![\\\w{])(?:or|and|not|is|if|for|with|where|[Aa]nswer)\b(?![_^{}'])")
_BRACES_OR_WORDS = re.compile(
    r"\\.|[{}]|(?<![^\s(,])(?:(?:[A-Za-z]{3,20}\s){0,6}(?:is|[Aa]nswer:?)(?:\s+(?:the|an?)(?:\s+[a-z]{2,})+)?"
    r"|or|and|not|if|for|with|where)(?![^\s,:.)])",
    re.DOTALL,
)
_INITIALS = re.compile(r"^\s*([A-Z])\.([A-Z])\.?(?=\s*=)")  # K.E.
_MEAN = re.compile(r"^<([^<>=]{1,20})>(?=\s*=)")
_ESCAPED = re.compile(r"\\\\(?:d?frac|sqrt|left|cdot|times|pi|sin|cos)(?![a-z])")  # as inside a JSON string


def as_maths(text: str) -> str:
    """Text that is all maths comes back unchanged, so that positions in it hold."""
    if len(text) > MAX_LENGTH:
        return text
    if text.startswith("**") and text.endswith("**"):
        text = "  " + text[2:-2]
    text = _INITIALS.sub(r"\\text{\1\2}", text.strip("`")) if "." in text or "`" in text else text
    text = _MEAN.sub(r"\\langle \1\\rangle ", text) if text.startswith("<") else text
    if "\\\\" in text and _ESCAPED.search(text) and "\\" not in text.replace("\\\\", ""):
        text = text.replace("\\\\", "\\")
    if ("$" in text or "\\(" in text or "\\[" in text) and text.count("\\") < 2000:
        pieces = MATHS.split(text)
        outside = pieces[::5]
        if re.search(r"[^\W\d_]{2}", "".join(outside)) and not re.search(r"[\\{}]", "".join(outside)):
            return "".join(_words(piece) if n % 5 == 0 else piece for n, piece in enumerate(pieces) if piece)
    return _with_bare_words(text) if _SIGN_OF_PROSE.search(text) else text


def _words(text: str) -> str:
    text = text.replace("*", "")
    return f" \\text{{{text}}} " if text.strip() else " \\\\ "


def _with_bare_words(text: str) -> str:
    depth = 0

    def wrapped(match: re.Match[str]) -> str:
        nonlocal depth
        depth += (match[0] == "{") - (match[0] == "}")
        return f"\\text{{ {match[0]} }}" if match[0][0].isalpha() and not depth else match[0]

    return _BRACES_OR_WORDS.sub(wrapped, text)
