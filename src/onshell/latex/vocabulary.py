"""What each token is: a kind of node or an instruction to the parser, and its one spelling."""

import unicodedata

Entry = tuple[str, str]

GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho varsigma sigma "
    "tau upsilon phi chi psi omega"
)
_LETTERS = {
    **{name: chr(0x3B1 + n) for n, name in enumerate(GREEK.split())},
    **{name.title(): chr(0x391 + n) for n, name in enumerate(GREEK.split()) if name != "varsigma"},
    "varepsilon": "ɛ",
    "vartheta": "ϑ",
    "varphi": "",
    "varrho": "ϱ",
    "varkappa": "ϰ",
    "varpi": "ϖ",
    "hbar": r"ħ ℏ \hslash",
    "ell": "ℓ",
    "AA": r"Å Å \angstrom",
    "imath": "ı",
    "jmath": "ȷ",
}
_OPERATORS = {
    "+": "+",
    "-": "- − – — ‐ ‑",
    "*": r"* \ast \star ∗ ⋆",
    "/": r"/ ⁄ ∕ \slash",
    "div": r"\div ÷",
    "cdot": r"\cdot \cdotp \centerdot \bullet · ⋅ ∙ •",
    "times": r"\times × ✕ ⨯ \wedge ∧",
    "pm": r"\pm ± +/-",
    "mp": r"\mp ∓",
    "=": r"= == \equiv ≡ := \coloneqq \triangleq \doteq",
    "approx": r"\approx \simeq \cong \approxeq \thickapprox ≈ ≃ ≅",
    "sim": r"\sim ∼",
    "propto": r"\propto \varpropto ∝",
    "!=": r"\neq \ne ≠ \not= !=",
    "<": r"< \lt",
    ">": r"> \gt",
    "<=": r"<= \le \leq \leqslant \leqq \lesssim ≤ ⩽ ≦ ≲",
    ">=": r">= \ge \geq \geqslant \geqq \gtrsim ≥ ⩾ ≧ ≳",
    "<<": r"\ll ≪",
    ">>": r"\gg ≫",
    "in": r"\in ∈",
    "cup": r"\cup ∪",
    "to": r"\to \rightarrow \longrightarrow → ->",
    "implies": r"\implies \Rightarrow \Longrightarrow \iff \Leftrightarrow \Longleftrightarrow \therefore"
    " ⇒ ⟹ ⇔ ∴ =>",
    ",": ", 、",
    ";": ";",
    ":": r": \colon",
    ".": "。",
    "!": "!",
    "%": r"% \%",
    "|": r"\mid",
    "quad": r"\quad \qquad",
    "newline": r"\\ \newline \cr \[ \] $$",
}
_COMMANDS = {
    "infty": "∞",
    "partial": "∂",
    "nabla": "∇",
    "int": "∫",
    "oint": "∮",
    "sum": "∑",
    "prod": "∏",
    "dagger": r"† \dag",
    "perp": r"⊥ ⟂ \bot",
    "parallel": "∥",
    "odot": "⊙ ☉",
    "oplus": "⊕",
    "circ": "∘",
    "degree": r"° º \textdegree \deg",
    "uparrow": "↑",
    "downarrow": "↓",
    "angle": "∠",
    "celsius": "℃",
    "dots": r"… ⋯ ... \ldots \cdots \dotsc \dotsb \dotso",
}
_ACCENTS = {
    "bar": r"\bar \overline",
    "hat": r"\hat \widehat \vu",
    "vec": r"\vec \overrightarrow \va",
    "tilde": r"\tilde \widetilde",
    "slashed": r"\slashed \not \cancel \fsl",
    **{name: "\\" + name for name in ("dot", "ddot", "dddot", "check", "breve", "underline", "mathring")},
}
_MARKS = {
    "bar": "\u0304 \u0305",
    "hat": "\u0302",
    "vec": "\u20d7 \u20d1",
    "tilde": "\u0303",
    "dot": "\u0307",
    "ddot": "\u0308",
    "slashed": "\u0338 \u0337",
}
_FONTS = {
    "rm": r"\mathrm \operatorname \operatorname* \mathsf \mathtt \mathup \si \unit",
    "bf": r"\mathbf \boldsymbol \bm \pmb \bold \vb \mathbfit \symbf",
    "it": r"\mathit \mathnormal",
    "cal": r"\mathcal \mathscr \mathfrak",
    "bb": r"\mathbb \mathds",
}
_SIZES = [f"\\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")]
_INSTRUCTIONS = {
    "skip": {
        "": r"\, \; \: \! \> \/ ~ $ \( \) \left \right \middle \left. \right. \displaystyle \textstyle"
        r" \scriptstyle \limits \nolimits \nonumber \notag \thinspace \medspace \thickspace \enspace \space"
        r" \negthinspace \hfill \hline \allowbreak \mathstrut \strut \large \Large \small \normalsize"
        r" \mathopen \mathclose \boldmath \it \checkmark ✓ \blacksquare \qed ∎"
        r" \square \LARGE \huge \Huge \qty " + " ".join(_SIZES) + " \u200b \u2061 \u2062 \ufeff"
    },
    "drop": {"": r"\label \tag \textcircled \color \hspace \hspace* \vspace \phantom \vphantom \hphantom"},
    "wrap": {"": r"\boxed \fbox \ensuremath \mathop \mathord \mathbin \mathrel \smash \num \substack"},
    "second": {"": r"\textcolor \colorbox \overset \underset \stackrel"},
    "arrow": {"to": r"\xrightarrow"},
    "brace": {"": r"\underbrace \overbrace"},
    "derivative": {"d": r"\dv \odv", "partial": r"\pdv"},
    "quantity": {"": r"\SI"},
    "enclose": {"||": r"\abs \norm", "|>": r"\ket", "<>": r"\braket \expval"},
    "tab": {"&": "&"},
    "group": {"": "{"},
    "end": {"}": "}"},
    "open": {
        "(": r"( \lparen",
        "[": r"[ \lbrack",
        "{": r"\{ \lbrace",
        "<": r"\langle ⟨ 〈 \left<",
        "⌊": r"\lfloor ⌊",
        "⌈": r"\lceil ⌈",
        "|": r"\lvert \lVert \left| \left\| \left\vert \left\Vert",
    },
    "close": {
        ")": r") \rparen",
        "]": r"] \rbrack",
        "}": r"\} \rbrace",
        ">": r"\rangle ⟩ 〉 \right>",
        "⌋": r"\rfloor ⌋",
        "⌉": r"\rceil ⌉",
    },
    "bar": {"|": r"| \| \vert \Vert ‖ ∣ \rvert \rVert \right| \right\| \right\vert \right\Vert"},
    "script": {"sup": "^ **", "sub": "_"},
    "prime": {"'": r"' ′ ’ \prime", "''": '″ "', "'''": "‴"},
    "digit": {"": "0 1 2 3 4 5 6 7 8 9 ."},
    "pair": {"frac": r"\frac \dfrac \tfrac \cfrac \nicefrac \sfrac", "binom": r"\binom \dbinom \tbinom"},
    "infix": {"frac": r"\over", "binom": r"\choose"},
    "root": {"": r"\sqrt sqrt √ \surd", "3": "∛", "4": "∜"},
    "words": {"": r"\text \textrm \textnormal \textit \textup \textsf \texttt \mbox \hbox \emph \textbf"},
    "switch": {"rm": r"\rm \sf", "bf": r"\bf", "cal": r"\cal"},
    "accent": _ACCENTS,
    "mark": _MARKS,
    "font": _FONTS,
    "op": _OPERATORS,
    "text": {" for all ": r"\forall ∀"},
    "command": _COMMANDS,
    "letter": {name: f"\\{name} \\up{name} {others}" for name, others in _LETTERS.items()},
}

VOCABULARY: dict[str, Entry] = {
    token: (kind, text)
    for kind, texts in _INSTRUCTIONS.items()
    for text, tokens in texts.items()
    for token in tokens.split()
}
VOCABULARY |= {c: ("letter", c) for c in "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"}
VOCABULARY |= {f"\\var{name}": ("letter", name) for name in GREEK.title().split()}
VOCABULARY |= dict.fromkeys(("∆", "△", "\\triangle"), ("letter", "Delta"))
VOCABULARY |= dict.fromkeys(("\\dd", "\\diff"), ("letter", "d"))
VOCABULARY |= {"\\ ": ("skip", ""), "\\\n": ("skip", ""), "": ("end", "")}

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵃᵇᶜᵈᵉᶠᵍʰʲᵏˡᵐᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀᵝᵞᵟᶿᵠᵡᵅ"
SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉₊₋₍₎ₐₑₒₓₕₖₗₘₙₚₛₜᵢⱼᵣᵤᵥᵦᵧᵨᵩᵪ"


def classify(token: str) -> Entry:
    """The entry of a token that `VOCABULARY` lacks."""
    if token[0] == "\\":
        return _classify_command(token)
    if token.isascii():
        if token.isalpha():
            return VOCABULARY.get("\\" + token, ("command", token))
        return ("named", token[1:]) if len(token) > 1 else ("stray", token)
    return ("text", token) if token.isalpha() else ("stray", token)


def _classify_command(token: str) -> Entry:
    if token.endswith("}"):
        command, name = token[1:-1].split("{")
        return ("begin", name.rstrip("*")) if command.startswith("begin") else ("end", name.rstrip("*"))
    if token.startswith("\\\\"):
        return "op", "newline"
    if token.endswith("/"):
        return "mark", "slashed"
    if token[1:].isalpha():
        return "command", token[1:]
    return VOCABULARY.get("".join(token.split()), ("stray", token))


def respelled(token: str) -> str:
    """The LaTeX for a Unicode token that is a form of plainer ones, such as `²`, `½` or `ẋ`."""
    plain = unicodedata.normalize("NFKD", token).replace("ɑ", "α")
    if token[0] in SUPERSCRIPTS or token[0] in SUBSCRIPTS:
        return ("^{" if token[0] in SUPERSCRIPTS else "_{") + plain + "}"
    if "⁄" in plain:
        return "\\frac{" + plain.replace("⁄", "}{") + "}"
    return f"\\mathbf{{{plain}}}" if "BOLD" in unicodedata.name(token[0], "") else plain
