"""Seeded changes to an answer that leave it right."""

import re
from dataclasses import replace

import numpy as np

from onshell.feynman.particles import anti
from tests.feynman.rewriting.answer import combination, factors
from tests.feynman.rewriting.dialect import LORENTZ, MEASURE

_TERM = r"(?:\d )?(?:\\slashed\{[pq]\}|[pq])_\d"
_MOMENTUM = re.compile(rf"(?<=\()-?{_TERM}(?: [+-] {_TERM})*|(?P<bare>\\slashed\{{q\}}_\d|\bq_\d)")
_GREEK = "mu nu rho sigma alpha beta kappa lambda xi chi zeta omega tau delta eta theta phi psi"
_SPELLINGS = [
    (r"(?<![\w\\])g(?![\w]|\^\{)", [r"\left(\frac{e}{s_W}\right)", r"\left(\frac{2 M_W}{v}\right)"]),
    (r"(?<![\w\\])e\b", [r"\sqrt{4\pi\alpha}"]),
    (r"(?<=\}\{)v\b", [r"\left(\frac{2 M_W}{g}\right)", "(2 M_W s_W/e)"]),
    (r"M_Z", [r"\left(\frac{M_W}{c_W}\right)", "m_Z"]),
    (r"M_H", ["m_H", "m_h"]),
    (r"c_W\^2 - s_W\^2", ["1 - 2 s_W^2", r"\cos 2\theta_W"]),
    (r"s_W\^2", [r"\sin^2\theta_W", "(1 - c_W^2)"]),
    (r"c_W(?!\^)", [r"\cos\theta_W"]),
    (r"P_L", [r"\frac{1 - \gamma_5}{2}", r"\frac{1}{2}(1 - \gamma^5)", "(1 - P_R)"]),
    (r"P_R", [r"\frac{1 + \gamma_5}{2}"]),
    (r"N_c", ["(3)"]),
    (r"\bg(?=[_^]\{)", [r"\eta"]),
    (r"\\slashed", [r"\not"]),
    (r"\\epsilon", [r"\varepsilon"]),
]


def rename_vertices(answer, rng):
    pool = rng.choice([[f"v{n}" for n in range(1, 20)], [*"ABCDEFGHJKLM"], [f"x{n}" for n in range(12)]])
    return replace(answer, names=rng.sample(pool, len(answer.names)))


def reverse_lines(answer, rng):
    lines = [
        rng.choice([(start, end, field, momentum), (end, start, anti(field), tuple(-w for w in momentum))])
        for start, end, field, momentum in answer.lines
    ]
    return replace(answer, lines=rng.sample(lines, len(lines)))


def _change_of_loop_momenta(legs, size, rng):
    """Row n is what momentum n becomes. Each step has determinant 1 or -1."""
    change = np.eye(size, dtype=int)
    loops = range(legs, size)
    for row in rng.choices(loops, k=2 * len(loops)):
        other = rng.choice([n for n in range(size) if n != row])
        change[row] = rng.choice([1, -1]) * change[row] + rng.choice([1, -1]) * change[other]
    change[legs:] = change[rng.sample(loops, len(loops))]
    return change


def mix_loop_momenta(answer, rng):
    legs = len(answer.legs)
    change = _change_of_loop_momenta(legs, len(answer.letters), rng)

    def moved(found):
        if "q" not in found[0]:
            return found[0]
        weights = np.zeros(len(change), dtype=int)
        for minus, size, letter, n in re.findall(r"(-?) ?(\d?) ?(?:\\slashed\{)?([pq])\}?_(\d)", found[0]):
            weights[answer.letters.index(letter + n)] = int(minus + (size or "1"))
        form = r"\slashed{%s}_%s" if "slashed" in found[0] else "%s_%s"
        text = combination((weights @ change).tolist(), [form % tuple(name) for name in answer.letters])
        return f"({text})" if found["bare"] else text

    parts = re.split(f"({MEASURE})", answer.amplitude)
    parts[::2] = [_MOMENTUM.sub(moved, part) for part in parts[::2]]
    lines = [(*line[:3], tuple((line[3] @ change).tolist())) for line in answer.lines]
    return replace(answer, lines=lines, amplitude="".join(parts))


def _renamed(text, pattern, pool, rng):
    old = sorted(set(re.findall(pattern, text)))
    new = dict(zip(old, rng.sample(pool, len(old)), strict=True))
    return re.sub(pattern, lambda found: new[found[0]], text)


def rename_indices(answer, rng):
    text = re.sub(rf"(?<!m)([_^])({LORENTZ})", r"\1{\2}", answer.amplitude)
    lorentz = rf"(?<!m_)(?<!4\\pi){LORENTZ}"
    letters = [f"\\{name}" for name in _GREEK.split()]
    numbered = [rf"\{name}_{n}" for name in ("mu", "rho", "alpha", "nu") for n in range(1, 10)]
    plain = rng.random() < 0.7 and len(set(re.findall(lorentz, text))) <= len(letters)
    text = _renamed(text, lorentz, letters if plain else numbered, rng)
    colours = [*"abcdehklmn", *(f"c_{n}" for n in range(1, 9))]
    return replace(answer, amplitude=_renamed(text, r"\bb_(?:\d|\{\d+\})", colours, rng))


def reorder_factors(answer, rng):
    measures = re.findall(MEASURE, answer.amplitude)
    groups, in_chain = [], False
    for factor in factors(re.sub(MEASURE, "", answer.amplitude)):
        groups.append(f"{groups.pop()} {factor}" if in_chain else factor)
        in_chain = factor.startswith(r"\bar") or (in_chain and not re.match(r"[uv]\(p", factor))
    rng.shuffle(groups)
    return replace(answer, amplitude=" ".join(measures + groups))


def respell(answer, rng):
    text = answer.amplitude
    for pattern, spellings in _SPELLINGS:
        if rng.random() < 0.5:
            text = re.sub(pattern, rng.choice(spellings).replace("\\", r"\\"), text)
    return replace(answer, amplitude=text)


REWRITES = (rename_vertices, reverse_lines, mix_loop_momenta, reorder_factors, respell, rename_indices)


def rewrite(answer, rng):
    for step in REWRITES:
        answer = step(answer, rng)
    return answer
