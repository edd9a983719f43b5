"""What surrounds the mathematics of an answer: Markdown, delimiters, punctuation and words."""

import re

from onshell.latex.vocabulary import GREEK

_LIST_ITEM = r"(?=[ \t]+(?:[$`]|\\\(|\*\*|[^\n=]{1,40}=(?![^\n{}]*\})))"
_LINE_START = re.compile(rf"^[ \t]*(?:-{{3,}}|[•>]|#+|[-+*]{_LIST_ITEM}|\d\d?[.)]{_LIST_ITEM})", re.MULTILINE)
UP_TO = (
    r"(?:[Uu]p to|modulo) (?:\w+ ){0,3}(?:sign|factor|phase|constant|normali)"
    r"(?![^.\n]{0,60}(?:external|order))"
)
"""The order of external fermions has no sign, and a reply may say so."""
_ORDER_TO_MULTIPLY = (
    r"(?:[Mm]ultiply (?:this|it|the result)\b"
    r"|(?:[Tt]his|which|[Ii]t) (?:must|should|has to|needs to) be multiplied)"
    r"(?![^.\n]{0,60}(?:delta|δ))"
)
ARITHMETIC_WORD = (
    r"(?:(?:times|plus(?!,)|minus|divided|multiplied|or (?:its |the )?(?:minus|negative))\b"
    r"(?! (?:sign|from|for|due|comes|is)\b| signs)"
    rf"|x ?\d|(?:or|and) the same with|or with (?:a minus|the opposite)|{_ORDER_TO_MULTIPLY}|{UP_TO})"
)
"""Words that change the value of the formula before them, or leave it open."""
_ASIDE = rf"(?![^{{}}]*\bor\b|cyc|{ARITHMETIC_WORD})(?=[^{{}}()=]*[a-z]{{4}})[^{{}}()=]*"
_DECORATION = re.compile(
    rf"""\\[\\%$] (?P<kept>) | \$\$ (?P<display>) | ``` (?P<fence>)
    | \$ | ` | & | " | \*\*(?!\d) | %[^\n]* | //[ ][^\n]* | \#[ ][^\n]*
    | \([ijkn][ ]?=[ ]?\d[\d ,.\\a-z]{{0,30}}\)
    | \*(?<!\S\*)(?=[A-Za-z]{{3}}[a-z :]) | \*(?<=[a-z]{{2}}[:.]\*)
    | \\(?: [()] | nonumber | notag | square | blacksquare | qed | displaystyle | (?:tag|label)\{{[^{{}}]*\}}
          | text\{{\s*\((?-x:{_ASIDE})\)\s*\}} )
    | \(\\text\{{(?-x:{_ASIDE})\}}\) | \[\\text\{{(?-x:{_ASIDE})\}}\]
    | \[[A-Za-z]{{1,12}}[ ](?:line|vertex|propagator|loop|current|gauge)\]""",
    re.VERBOSE,
)
_BRACE = re.compile(r"\\boxed\s*\{|[{}]")

PUNCTUATION = re.compile(
    r"""(?=[$`\n=:,;.<>≡≈→←∝∼。，\u4e00-\u9fff]|\\(?![fg]|sl|mu|nu|ep|pi)|(?<![\\A-Za-z_^])[A-Za-z]{2})(?:
      (?P<line>\\\\(?:\[[-\d.]+\s*[a-z]{2}\])?|\\q?quad(?![a-z])|\\newline)
    | (?P<display>\$\$|\\[][]|```[a-z]*|\n[ \t\r]*(?=\n)|\\(?:begin|end)\{[a-zA-Z]+\*?\}(?:\{[lcr\d]+\})?)
    | (?P<newline>\n)
    | (?P<equals>:?=|≡|\\(?:equiv|coloneqq|triangleq|doteq)(?![a-z])|\\(?:stackrel|overset)\S{1,16}\{=\})
    | (?P<text>(?<![_^])\\(?:text(?:rm|it|bf)?|mbox)\s*\{[^{}]*\})
    | \\(?:(?:left|right|[bB]igg?[lr]?)\s*\.|[,;:>])
    | (?<=[ ])\.[ ](?=[(\[](?![A-Za-z]{3})|\\(?:int|frac|bar|left))
    | (?P<stop>[,;。，]|\.(?=[\s$`*]|\\(?:[][)\\]|end|q)|\Z))
    | (?P<word>[A-Za-z]{2,}(?![A-Za-z_^])|[\u4e00-\u9fff]+)
    | (?P<remark>[:<>≈→←∝∼]
        | \\(?:approx|simeq|sim|to|in|leftarrow|rightarrow|Rightarrow|implies|propto)(?![a-zA-Z])))""",
    re.VERBOSE,
)
_WORD = re.compile(
    rf"(?<![\\a-z])(?!(?-i:i[A-Z]\b)|(?:(?:var)?(?:{'|'.join(GREEK.split())})|sqrt|trace|[iegmvq]+)\b)"
    r"(?:[a-z]{4,}|a[nst]|b[ey]|i[fnst]|o[fnr]|[nst]o|we|all|an[dy]|are|but|can|for|[hw]as|its|let|may|not"
    r"|one|per|see|sum|the|two|use|via|gev)\b|[\u4e00-\u9fff]",
    re.IGNORECASE,
)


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
