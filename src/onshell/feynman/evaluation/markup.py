"""What surrounds the mathematics of an answer: Markdown, delimiters, punctuation and words."""

import re

from onshell.latex.vocabulary import GREEK

_LIST_ITEM = r"(?=[ \t]+(?:[$`]|\\\(|\*\*|[^\n=]{1,40}=(?![^\n{}]*\})))"
_LINE_START = re.compile(rf"^[ \t]*(?:-{{3,}}|[•>]|#+|[-+*]{_LIST_ITEM}|\d\d?[.)]{_LIST_ITEM})", re.MULTILINE)
_ASIDE = r"(?![^{}]*\bor\b)(?=[^{}()=]*[a-z]{4})[^{}()=]*"
_DECORATION = re.compile(
    rf"""\\[\\%$] (?P<kept>) | \$\$ (?P<display>) | ``` (?P<fence>)
    | \$ | ` | & | " | \*\*(?!\d) | %[^\n]* | //[ ][^\n]* | \#[ ][^\n]*
    | \([ijkn][ ]?=[ ]?\d[\d ,.\\a-z]{{0,30}}\)
    | \*(?<!\S\*)(?=[A-Za-z]{{3}}[a-z :]) | \*(?<=[a-z]{{2}}[:.]\*)
    | \\(?: [()] | nonumber | notag | square | blacksquare | qed | displaystyle | (?:tag|label)\{{[^{{}}]*\}}
          | text\{{\s*\({_ASIDE}\)\s*\}} )
    | \(\\text\{{{_ASIDE}\}}\) | \[\\text\{{{_ASIDE}\}}\]""",
    re.VERBOSE,
)
_BRACE = re.compile(r"\\boxed\s*\{|[{}]")

PUNCTUATION = re.compile(
    r"""(?=[$`\n=:,;.<>≡≈→]|\\(?![fg]|sl|mu|nu|ep|pi)|(?<![\\A-Za-z_^])[A-Za-z]{2})(?:
      (?P<line>\\\\(?:\[[-\d.]+\s*[a-z]{2}\])?|\\q?quad(?![a-z])|\\newline)
    | (?P<display>\$\$|\\[][]|```[a-z]*|\n[ \t\r]*(?=\n)|\\(?:begin|end)\{[a-zA-Z]+\*?\}(?:\{[lcr\d]+\})?)
    | (?P<newline>\n)
    | (?P<equals>:?=|≡|\\(?:equiv|coloneqq|triangleq|doteq)(?![a-z])|\\(?:stackrel|overset)\S{1,16}\{=\})
    | (?P<text>(?<![_^])\\(?:text(?:rm|it|bf)?|mbox)\s*\{[^{}]*\})
    | \\(?:(?:left|right|[bB]igg?[lr]?)\s*\.|[,;:>])
    | (?<=[ ])\.[ ](?=[(\[](?![A-Za-z]{3})|\\(?:int|frac|bar|left))
    | (?P<stop>[,;]|\.(?=[\s$`*]|\\[][)\\eq]|\Z))
    | (?P<word>[A-Za-z]{2,}(?![A-Za-z_^]))
    | (?P<remark>[:<>≈→]|\\(?:approx|simeq|sim|to|in|rightarrow|Rightarrow|implies|propto)(?![a-zA-Z])))""",
    re.VERBOSE,
)
_WORD = re.compile(
    rf"(?<![\\a-z])(?!(?-i:i[A-Z]\b)|(?:(?:var)?(?:{'|'.join(GREEK.split())})|sqrt|trace|[iegmvq]+)\b)"
    r"(?:[a-z]{4,}|a[nst]|b[ey]|i[fnst]|o[fnr]|[nst]o|we|all|an[dy]|are|but|can|for|[hw]as|its|let|may|not"
    r"|one|per|see|sum|the|two|use|via|gev)\b",
    re.IGNORECASE,
)
ARITHMETIC_WORD = r"(?:times|plus|minus|divided|multiplied|or (?:its |the )?(?:minus|negative))\b(?! sign)"


def has_words(text: str) -> bool:
    """Whether there is more than products of letters, such as `ig`, and names, such as `Tr`."""
    return _WORD.search(text) is not None


def without_markup(text: str) -> str:
    """The text with blanks for what neither is mathematics nor ends a formula. Every offset stays."""
    text = _DECORATION.sub(_blanks, _LINE_START.sub(_blanks, text))
    return _unboxed(text) if "\\boxed" in text else text


def _blanks(match: re.Match[str]) -> str:
    return match[0] if match.lastgroup else " " * len(match[0])


def _unboxed(text: str) -> str:
    """A box may hold whole equations."""
    characters, opened = list(text), []
    for brace in _BRACE.finditer(text):
        if brace[0] != "}":
            opened.append(brace)
        elif opened and (opener := opened.pop())[0] != "{":
            characters[opener.start() : opener.end()] = " " * len(opener[0])
            characters[brace.start()] = " "
    return "".join(characters)
