"""Words among the maths, and what they do to it."""

import re
from collections.abc import Sequence

from onshell.eed.read.functions import FUNCTIONS
from onshell.errors import Unreadable
from onshell.latex import Node, parse, spelling

SHORT_WORD = re.compile(
    r"or|and|for|if|at|is|are|be|not|no|the|of|to|so|up|an|by|on|as|but|let|per|i\.?e|its?|we|out|off|all|odd"
    r"|due|via|say",
    re.I,
)
LINKING_WORDS = frozenset(("or", "and", "for", "if", "not", "where", "with", "when", "otherwise"))
_WORD = re.compile(r"(?<![\\A-Za-z])[A-Za-z]+(?:\.e)?|[\u4e00-\u9fff]+")

HEDGE = re.compile(
    r"\b(?:or|either|maybe|perhaps|possibly|probably|alternatively|else|otherwise|could|might|versus|vs"
    r"|may (?:also|well)|actually|really|corrected|correction|should be|wait|I mean|also possible)\b"
    r"|或|^\W*to\W*$",
    re.I,
)
RESTATEMENT = re.compile(r"\W*(?:or\W+)?(?:equivalently|i\.e\.|that is|approximately|即)\W*$", re.I)
CONJUNCTION = re.compile(r"\W*(?:and|和|且)\W*$", re.I)
DENIAL = re.compile(
    r"\b(?:not|never|neither|cannot|except|wrong|incorrect|false|than)\b|n['’]t\b|不"
    r"|\b(?:square|root|half|twice|double|times|minus|inverse|reciprocal|negative) (?:of )?the answer",
    re.I,
)
CONCLUSION = re.compile(r"[,;.]\s*(?:and|so|hence|thus|therefore)\W*$", re.I)
RETRACTION = re.compile(
    r"\W*(?:(?:which|this|that|it|but)\s+)*(?:(?:is|was|would be|seems)\s+(?:not|wrong|incorrect|false)\b"
    r"|isn['’]t|does not hold|(?:cannot|can['’]t) be"
    r"|(?:wrong|incorrect|false|no|not (?:this|right|correct))\W*$)",
    re.I,
)
ARITHMETIC = re.compile(
    r"\W*(?:plus|minus|times|divided|multiplied|over(?! the)"
    r"|(?:up to|(?:to )?within|apart from|aside from|except for|modulo|ignoring|give or take)"
    r" (?:(?:an?|the|some|overall|numeric(?:al)?|constant|multiplicative|dimensionless|possible) )*"
    r"(?:(?:pre)?factors?|coefficients?|sign)|with (?:the )?opposite sign(?=\W*$)"
    r"|squared|cubed|doubled|halved|to the power|(?<![,(] )(?<![,(])(?:less|more)"
    r"|hundred|thousand|[mb]illion|at (?:least|most))\b",
    re.I,
)
LEAD_IN = re.compile(
    r"(?:\b(?:is|are|be|equals?|equal to|given by|answer|approximately|about|therefore|thus|so|hence|then"
    r"|contributes|becomes|gives|yields|an? (?:distance|height|speed|force|rate|period|angle|value) of"
    r"|get|obtain|have|find|either|yes)|[:：=为是]|^\W*\w\))[\s,:*]*$",
    re.I,
)
PLACE = re.compile(
    r"\b(?:at|from|to|along|of|in|the|about|by|than|not|on|near|towards?|above|below"
    r"|degeneracy|period|amplitude|frequency|wavelength|radius|probability|time constant)\W*$",
    re.I,
)
ELSEWHERE = re.compile(r"\W*(?:otherwise|elsewhere)\W*")
CONDITION = re.compile(r"\W*(?:for|when|if|at|as|in the limit)\W*$", re.I)
COPULA = re.compile(r"\s*(?:is|equals)\s*")
GLOSS = re.compile(r"\W*(?:is|are|being|denotes?|represents?|stands)\b", re.I)


def words_of(node: Node) -> str:
    """The text of a node that is prose, rather than a symbol, a unit or a function in an upright font."""
    if node.kind == "font":
        word = spelling(node.args).strip(",")
        return word if word in LINKING_WORDS else ""
    if node.kind != "text" or node.text.strip() in FUNCTIONS:
        return ""
    words = _WORD.findall(node.text)
    is_prose = any(len(word) > 3 or SHORT_WORD.fullmatch(word) or not word.isascii() for word in words)
    return node.text if is_prose else ""


def maths_in(text: Node) -> Sequence[Node]:
    """What a short `\\text` holds, read as maths."""
    try:
        items = parse(text.text).args if len(text.text) <= 60 else None
    except Unreadable as error:
        raise Unreadable(str(error), text.pos) from None
    if items is None or _has_text(items):
        raise Unreadable("words in the middle of a formula", text.pos)
    return items


def _has_text(items: Sequence[Node]) -> bool:
    return any(item.kind == "text" or _has_text(item.args) or _has_text(item.scripts) for item in items)
