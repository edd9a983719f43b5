"""Text to tokens, with their offsets."""

import re
from itertools import accumulate

from onshell.latex.vocabulary import SUBSCRIPTS, SUPERSCRIPTS, VOCABULARY, respelled

# Words that people leave without a backslash. `mu`, `nu` and `ln` alone are products of two letters.
_BARE_FUNCTIONS = r"(?:arc)?(?:sin|cos|tan)h?|sqrt|exp|log|(?:ln|cot|sec|csc|abs)(?=\s*[(\\|\d])"
_BARE_LETTERS = (
    "pi|alpha|beta|[gG]amma|[dD]elta|epsilon|zeta|eta|theta|kappa|lambda|rho|sigma|tau|[pP]hi|chi|psi"
    "|[oO]mega|hbar"
)
_BARE_LABELS = "max|min|eff|total|tot|net|ext|rms|avg|crit"

_TOKEN = re.compile(
    rf"""(
      [{{}}()^0-9]
    | \\(?: (?:left|right)\s*(?:[.|<>]|\\\||\\[vV]ert(?![a-zA-Z]))
          | (?:begin|end)\s*\{{[a-zA-Z]+\*?\}}
          | not\s*= | operatorname\* | hspace\*
          | [a-zA-Z]+
          | \\(?:\[\s*-?[\d.]+\s*[a-z]{{2}}\s*\])?
          | !(?:\s*\\!){{1,5}}\s*/
          | . )
    | (?=[a-zA-Z]{{2}})(?: {_BARE_FUNCTIONS} | (?<![a-zA-Z_^])(?:{_BARE_LETTERS})(?![a-zA-Z]) )
    | _(?:{_BARE_LABELS})(?![a-zA-Z])
    | [<>:=]= | (?<=\s)!= | [-=]> | \*\* | \$\$ | \+/- | \.\.\.
    | [{SUPERSCRIPTS}]+ | [{SUBSCRIPTS}]+ | [\u4e00-\u9fff]+
    | \S )""",
    re.VERBOSE | re.DOTALL,
)

NUMBER = re.compile(
    r"(?:[1-9][0-9]{0,2}(?:(?:\{,\}|\\,|,\\!)[0-9]{3})+(?![0-9])(?:\.[0-9]+)?"
    r"|[0-9]*\.[0-9]+|[0-9]+(?:\{,\}[0-9]+)?)"
    r"(?:[eE][-+]?[0-9]+(?![0-9.^_a-zA-Z]))?"
)


def tokenize(text: str) -> tuple[list[str], list[int]]:
    """The tokens and where each starts. Digits come one by one, as in TeX; an empty token ends the list."""
    parts = _TOKEN.split(text)
    tokens = parts[1::2]
    tokens.append("")
    offsets = list(accumulate(map(len, parts)))[::2]
    return (tokens, offsets) if text.isascii() else _in_latex(tokens, offsets)


def _in_latex(tokens: list[str], offsets: list[int]) -> tuple[list[str], list[int]]:
    plain: list[str] = []
    places: list[int] = []
    for token, offset in zip(tokens, offsets, strict=True):
        known = token.isascii() or token in VOCABULARY
        parts = [token] if known else _TOKEN.findall(respelled(token))
        plain += parts
        places += [offset] * len(parts)
    return plain, places
