"""Words that name a part of a formula without ending it, and numbers that stand apart with such words."""

import re

from onshell.feynman.evaluation.markup import ARITHMETIC_WORD

_OPENING = 48
"""A formula shows its signs and symmetry factor within so many characters."""

_WORDS = r"[A-Za-z\d ,'+-]{0,80}"
_LINE_END = r"\r?\n|\Z|\\\\|\\q?quad"
_LEAD = r"(?:for|from|due to|symmetry factor|(?:closed )?(?:fermion|ghost) loop)\b|<--?|←|\\leftarrow"
_SENTENCE = re.compile(
    r"\b(?:is|are|was|has|have|we|(?:give|come|arise|appear|account|denote|mean)s?|included|already"
    rf"|where|with|or)\b|\b{ARITHMETIC_WORD}"
)

IN_BRACKETS = re.compile(rf"\((?!{ARITHMETIC_WORD})[A-Za-z]{_WORDS}\)")
_TEXT = r"(?:\\text\{ ?)?"
_CAPTION = rf"({_WORDS}?)(?:,? times)? ?\}}? {{0,20}}"
_AT_LINE_END = re.compile(rf"{_TEXT}(?:{_LEAD}) ?{_TEXT}{_CAPTION}(?={_LINE_END})")
_AFTER_FACTOR = re.compile(rf"{_TEXT}(?::|<--?|←)?(?= ?[A-Za-z]{{2}}){_CAPTION}(?=[.,;:]\s|{_LINE_END})")
_FACTOR = r" ?(?:\\left)?\(? ?(?:[-−]1|1/\d|\\[dt]?frac\{?1\}?\{?\d\}?|3|N_c) ?(?:\\right)?\)?"
_LONE_FACTOR = re.compile(_FACTOR)
_EXTRA_FACTOR = re.compile(
    rf"[\s(,]*{_TEXT}(?:with|and) an? (?:extra|additional|further) "
    r"(?![^.\n]{0,80}(?:included|absorbed))"
    rf"(?:minus sign|(?:symmetry )?factor(?: of)?[ }}]{{0,4}}({_FACTOR}))"
)
_SIGN = r"\(\s*[-−]\s*1\s*(?:\\right)?\)"


def caption_end(text: str, start: int, part: str) -> int | None:
    """Where words such as `for the loop` end, if they are no sentence. A 3 may also count vertices."""
    caption = (_AFTER_FACTOR if part != "3" and is_lone_factor(part) else _AT_LINE_END).match(text, start)
    return caption.end() if caption and not _SENTENCE.search(caption[1]) else None


def is_lone_factor(text: str) -> bool:
    """A loop's sign, a symmetry factor or the number of colours."""
    return _LONE_FACTOR.fullmatch(text) is not None


def extra_factor(text: str, start: int) -> str | None:
    """The factor in words such as `with an extra factor of 1/2`."""
    found = _EXTRA_FACTOR.match(text, start)
    return found and (found[1] or "-1")


def shows(formula: str, factor: str) -> bool:
    """Whether the formula repeats a lone factor. Past its opening, a fraction may be part of a coupling."""
    pattern = _as_shown(factor)
    return re.search(pattern, formula if pattern is _SIGN else formula[:_OPENING]) is not None


def may_show(formula: str, factor: str) -> bool:
    pattern = _as_shown(factor)
    return bool(re.search(pattern, formula)) or (pattern is _SIGN and formula.lstrip().startswith(("-", "−")))


def _as_shown(factor: str) -> str:
    if "-" in factor or "−" in factor:
        return _SIGN
    if len(digits := re.findall(r"\d", factor)) == 2:
        return rf"(?:1/|frac\{{?1\}}?\{{?){digits[1]}(?!\d)"
    return r"N_\{?c|(?<![\d_^{])3"
