"""Plain text, home-made macros and FeynCalc's output, put into the LaTeX that the reader knows."""

import re
from bisect import bisect_right
from collections.abc import Callable
from functools import partial

from onshell.latex.vocabulary import GREEK

_GLUED = (
    "MW",
    "MZ",
    "MH",
    "mW",
    "mZ",
    "mH",
    "me",
    "sW",
    "cW",
    "sw",
    "cw",
    "PL",
    "PR",
    "gs",
    "Nc",
    "CF",
    "CA",
    "mt",
    "mb",
)
_INDICES = ("mu", "nu", "rho", "sigma", "alpha", "beta", "kappa", "lambda", "tau")
_SPELLINGS = {
    r"\slashed": r"slash slashed \slash \Slash \sla \bcancel \xcancel \centernot \fmslash",
    r"\bar{u}": r"ubar Ubar \ubar",
    r"\bar{v}": r"vbar Vbar \vbar",
    r"\epsilon": r"eps \eps",
    r"\gamma_5": "gamma5",
    r"\int": r"int Int integral Integral Integrate \intop",
    r"\mathrm{Tr}": "Sp Trace",
    r"i\epsilon": "ieps iepsilon",
    r"\theta_W": "thetaW thetaw",
    r" m_\mu": "mmu",
    r" m_\tau": "mtau",
    r"\bar": r"\widebar",
    " d": r"\dd \diff",
    " i": r"\imath \ii",
}
_WORDS = {
    **{word: latex for latex, words in _SPELLINGS.items() for word in words.split()},
    **{name: f"\\{name}" for name in (*GREEK.split(), "sin", "cos", "tan")},
    **{a + b: rf"{{\{a}\{b}}}" for a in _INDICES for b in _INDICES},
    **{name: f" {name[0]}_{name[1]} " for name in _GLUED},
    **{
        f"{name}{n}": latex.replace("#", str(n))
        for n in range(1, 10)
        for name, latex in {
            **{letter: f"{letter}_#" for letter in "pqkl"},
            **{index: rf"{{\{index}_#}}" for index in _INDICES},
            **dict.fromkeys(("eps", "epsilon"), r"\epsilon_#"),
            **{f"{letter}bar": rf"\bar{{{letter}}}_#" for letter in "uv"},
            "Lor": r"{\nu_{1#}}",
            "Col": "{i_#}",
            "Glu": "{a_#}",
        }.items()
    },
}
_WORD = re.compile(r"\\(?:text|mathrm)\{([A-Za-z]+\d*)\}|(\\[A-Za-z]+|[A-Za-z](?:[A-Za-z]+\d*|\d+))")
_LONG_NAME = re.compile(
    r"""(?: ^ | [,;$] | \\q?quad | \\\\ | where | with | and ) [ }]{0,8} (?:\\text\{)?
    (?!i)([A-Za-z](?:[A-Za-z]{1,12}\d{0,2}|\d\d?)) \}? (?:[_^]\{[^{}]{1,40}\}){0,2}
    (?:\([^()\n]{1,40}\))? [ ]{0,8} (?::?=|≡|\\equiv)""",
    re.MULTILINE | re.VERBOSE,
)


_CYCLIC = (
    r"\+[ \\,;]{0,6}(\()?(\\(?:text|mathrm)\{ ?)?(\()?"
    r"cyc(?:lic|l?\.?)(?:\\? ?perm(?:utation)?s?\.?)?(?(3)\))(?(2) ?\})(?(1)\))"
)


def _spelled_out(run: re.Match[str]) -> str:
    """The product `D_1 \\cdots D_5`."""
    return " ".join(f"{run[1]}_{n}" for n in range(int(run[2]), int(run[3]) + 1)) or run[0]


# Text without which the pattern cannot match, the pattern, and what it becomes.
_PHRASES = [
    (cue, re.compile(pattern), latex)
    for cue, pattern, latex in (
        ("slash", r"eps(?<![\\\w]eps)(?:ilon)?(\d?)[-_]?slash(?:ed)?", r"\\slashed eps\1 "),
        ("slash", r"slash(?<=[pqkl]slash)(\d)", r"\1slash"),
        (")slash", r"\)slash\b(?!\s?[({])", ")_slash"),
        ("-slash", r"(?<=[pqkl\d])-slash\b(?!\s?[({])", "slash"),
        ("slash", r"slash(?<=[pqkl\d_]slash)(?:ed)?", r"\\!\\!\\!/"),
        (r"\!/", r"(?:\\([pqkl])|_)(\\!\\!\\!/)", r"\1\2"),
        (r"\rlap", r"\\rlap\s?(?:\{/\}|/)", r"\\slashed "),
        (r"/\!", r"/(?<!\\!/)(?:\\!){2,}", r"\\slashed "),
        ("/", r"\\(?:hspace\{-[^{}]{1,9}\}|m?kern ?-[\d.]{1,5}[a-z]{2}) ?/", r"\\!\\!\\!/"),
        ("\u0338", "\u0338(\\d)", "\u0338_\\1"),
        ("_bar", r"([uv])_bar", r"\\bar{\1}"),
        ("-bar", r"([uv])-bar", r"\\bar{\1}"),
        ("bar", r"bar(?<![\\\w]bar)[({]([uv])[)}]", r"\\bar{\1}"),
        ("/", r"([({+-] ?)/(?=[pqkl](?![a-z]))", r"\1\\slashed "),
        (r"{\not}", r"\{\\not\}", r"\\not "),
        ("T^a", r"T\^a(\d)\b", r"T^{a_\1}"),
        ("θW", "θW", "θ_W"),
        ("d4", r"\bd4 ?(?=[qkl])", "d^4 "),
        (" x ", r"(?<=[)\]]) +x +(?=[(\[\\])", r" \\times "),
        ("|_", r"(?:\\[bB]igg?r?)?\|_\{([^{}=]{1,12}=(?:[^{}]|\{[^{}]*\})*)\}", r", \1"),
        ("↔", "↔", r"\\leftrightarrow "),
        ("<->", "<->", r"\\leftrightarrow "),
        ("cyc", _CYCLIC, r"+ \\cyclic "),
        (r"\dagger", r"([uv])\^\{?\\dagger\}?\s?(\([^()]{1,20}\))\s?\\gamma[_^]\{?0\}?", r"\\bar{\1}\2"),
        (r"\gamma5", r"\\gamma5", r"\\gamma_5"),
        ("egamma", "egamma", "e gamma"),
        ("γ5", "γ5", "γ_5"),
        (r"\dd[", r"\\dd\[(\w)\]", r" d^\1 "),
        (r"_\text", r"_(\\text\{[^{}]*\})", r"_{\1}"),
        ("f^", r"f\^([a-h]{3})\b", r"f^{\1}"),
        ("delta", r"delta([_^])([a-k]{2}|i\di\d|a\da\d)\b", r"delta\1{\2}"),
        ("dots", r"([A-Za-z])_(\d)[\\, ]{0,4}\\[cl]?dots[\\, ]{0,4}\1_(\d)", _spelled_out),
        ("(-)", r"\(-\)", "(-1)"),
        ("C_2(", r"C_2\((?:G|A|\\text\{adj\})\)", "C_A "),
        ("C_2(", r"C_2\([FRrN]\)", "C_F "),
        ("T(", r"T\([FR]\)", "T_F "),
        ("C(", r"C\(r\)", "T_F "),
        ("$AL", r"\\text\{\\\$AL\\\$(\d+)\}", r"{b_{\1}}"),
        (
            "{",
            r"\{(?<=[_^]\{)(?:[a-n] )?(?:[a-dij]\d[ ,]?){1,3}[a-n]?\}",
            lambda found: re.sub(r"\d", r"_\g<0>", found[0]),
        ),
    )
]


class Respelled:
    """A text after respelling, and the way back to the places in the original."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._shifts: list[list[tuple[int, int]]] = []
        for cue, pattern, latex in _PHRASES:
            if cue in self.text and pattern.search(self.text):
                self._replace(pattern, latex if callable(latex) else partial(re.Match.expand, template=latex))
        found = [wrapped or bare for wrapped, bare in _WORD.findall(self.text)]
        words = {word: _WORDS[word] for word in _WORDS.keys() & found}
        if "=" in text or "≡" in text or "equiv" in text:
            names = set(_LONG_NAME.findall(self.text)[:100]) - _WORDS.keys()
            words |= {name: _as_symbol(name) for name in names if found.count(name) > 1}
        if words:
            self._replace(_WORD, lambda word: _respelled_word(word, words))

    def _replace(self, pattern: re.Pattern[str], replacement: Callable[[re.Match[str]], str]) -> None:
        shifts = [(0, 0)]

        def noted(found: re.Match[str]) -> str:
            new = replacement(found)
            growth = shifts[-1][1] + len(new) - len(found[0])
            shifts.append((found.end() + growth, growth))
            return new

        self.text = pattern.sub(noted, self.text)
        self._shifts.append(shifts)

    def origin(self, place: int) -> int:
        for shifts in reversed(self._shifts):
            place -= shifts[bisect_right(shifts, place, key=lambda shift: shift[0]) - 1][1]
        return place


def _as_symbol(name: str) -> str:
    """Shorthand whose name is more than one letter: `D1`, `Num`."""
    return f"{name[0]}_{{{name[1:]}}}" if name[1:].isdigit() else rf"\mathit{{{name}}}"


def _respelled_word(found: re.Match[str], words: dict[str, str]) -> str:
    text, start, end = found.string, *found.span()
    if found[0] == "mu" and text.startswith("(p", end) and text[start - 1] not in "_^":
        return found[0]  # A mass and a spinor.
    latex = words.get(found[1] or found[2], found[0])
    return f"{latex} " if found[1] and latex[-1].isalpha() else latex
