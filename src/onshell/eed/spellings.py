"""Plainer forms of a symbol's name."""

import re

_VARIANT = re.compile(r"var(?=epsilon|phi|theta|rho|kappa|sigma)|(?<![a-zA-Z])el(?=l(?![a-zA-Z]))")
_BASIS = re.compile(r"(?:vec|hat) [eu]_(\w+)")
_AXES = {"hat i": "hat x", "hat j": "hat y", "hat k": "hat z", "hat imath": "hat x", "hat jmath": "hat y"}
_SCRIPTS = re.compile(r"[_^'].*")


def usual_spelling(name: str) -> str:
    if name.startswith(("vec ", "hat ")):
        basis = _BASIS.fullmatch(name)
        name = "hat " + basis[1] if basis else _AXES.get(name, name)
    name = _VARIANT.sub("", name)
    return name[:-1] + "0" if name in ("epsilon_o", "mu_o") else name


def stem(name: str) -> str:
    """A name without its subscripts, labels and primes."""
    return _SCRIPTS.sub("", name)
