"""Particle names as people and models spell them."""

import re
import unicodedata
from functools import lru_cache

from onshell.errors import Unreadable
from onshell.feynman.particles import PARTICLES, anti

_LONGEST = 80
_GREEK = {
    "γ": "gamma",
    "μ": "mu",
    "τ": "tau",
    "ν": "nu",
    "φ": "phi",
    "π": "pi",
    "χ": "chi",
    "η": "eta",
    "ω": "omega",
}
_MARKS = {"−": "-", "–": "-", "±": "+-", "∓": "-+", "\u0304": "~", "\u0305": "~", "¯": "~", "ʼ": "", "°": "0"}
_PLAIN = str.maketrans(_GREEK | _MARKS)
_FONT = re.compile(r"\\(?:math[a-z]+|text[a-z]*|rm|bf|it|operatorname|boldsymbol|var(?=phi))|\\[,;:! ]")
_BAR = re.compile(r"\\?(?:bar|overline)(?![a-z])|\\(?:bar|overline)|^anti|~")
_NOISE = re.compile(
    r"[\s\\{}^_$*`()'\"]|(?<=[a-z]{2})-(?=[a-zA-Z])|(?<=[A-Za-z])-(?=[a-z]{4})|bosons?"
    r"|(?<!\bs)(?:quarks?|leptons?)"
)
ROLE = re.compile(
    r"\b(?:incoming|outgoing|internal|external|virtual|particle|propagator|line)\b", re.IGNORECASE
)
_LORENTZ_INDEX = re.compile(r"(?<![a-z_])([AWZ]\S{0,5}?)[_^]\{?\\?(?:mu|nu|rho|sigma|alpha|beta)\}?")


def _squeezed(text: str) -> tuple[str, bool]:
    """The bare letters and signs of a name, and whether it is barred."""
    text = _FONT.sub("", unicodedata.normalize("NFKD", text).translate(_PLAIN))
    text = _LORENTZ_INDEX.sub(r"\1", ROLE.sub("", text))
    text = text.replace(r"\pm", "+-").replace(r"\mp", "-+").replace("+/-", "+-").replace("-+", "+-")
    text = re.sub(r"[A-Za-z]{3,}", lambda word: word[0].lower() if word[0][1:].islower() else word[0], text)
    text, bars = _BAR.subn("", re.sub(r"anti[-\s]?", "~", text))
    return _NOISE.sub("", text).replace("plus", "+").replace("minus", "-"), bars > 0


def _spellings() -> dict[str, str]:
    others = {
        "e-": "e electron e+-",
        "e+": "positron",
        "mu-": "mu muon muon- mu+-",
        "mu+": "muon+",
        "ta-": "ta tau tauon tau+-",
        "ve": "ne electronneutrino eneutrino neutrinoe",
        "vm": "vmu num muonneutrino muneutrino neutrinomu",
        "vt": "vtau nut tauneutrino neutrinotau",
        "u": "up",
        "d": "down",
        "c": "charm",
        "s": "strange",
        "t": "top",
        "b": "bottom",
        "a": "A photon gam",
        "Z": "z Z0 z0",
        "W+": "W w w+ Wp W+-",
        "W-": "w- Wm",
        "g": "gluon",
        "H": "h H0 h0 higgs",
        "G0": "g0 pi0 phi0 chi chi0 GZ phiZ goldstone0 neutralgoldstone goldstoneG0 G0goldstone",
        "G+": "GW Gp G+- pi+ phi+ phi+- goldstone+ chargedgoldstone goldstoneG+ G+goldstone",
        "G-": "Gm pi- phi- goldstone- goldstoneG- G-goldstone",
    }
    table = {word: name for name, words in others.items() for word in words.split()}
    owners = {
        "ghA": "gamma A a photon",
        "ghZ": "Z z",
        "ghWp": "W+ + Wp",
        "ghWm": "W- - Wm",
        "ghG": "g G gluon",
    }
    for name, words in owners.items():
        for owner in words.split():
            table |= {f"{letter}{owner}": name for letter in ("c", "u", "eta", "omega", "gh", "ghost")}
            table[f"{owner}ghost"] = name
    table |= {"ghost": "ghG", "gh": "ghG"}
    for name, particle in PARTICLES.items():
        if not name.endswith("~"):
            table |= {name: name, _squeezed(particle.word)[0]: name}
    return table


_SPELLINGS = _spellings()


@lru_cache(maxsize=1024)
def _find(text: str) -> str | None:
    letters, barred = _squeezed(text)
    name = _SPELLINGS.get(letters) or (_SPELLINGS.get(letters.lower()) if len(letters) > 2 else None)
    return anti(name) if name and barred else name


def find_particle(text: str) -> str | None:
    """The name of the particle that `text` spells, if it spells one."""
    return _find(text) if len(text) <= _LONGEST else None


def read_particle(text: str) -> str:
    name = find_particle(text)
    if name is None:
        raise Unreadable(f"unknown particle {text.strip()[:40]!r}")
    return name
