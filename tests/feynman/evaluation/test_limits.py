"""No answer makes the comparison raise, warn or run long."""

import random
import re
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from onshell.feynman.evaluation import BadReference, check_reference, clear_caches, compare
from onshell.feynman.evaluation.statements import Source
from tests.feynman.evaluation.cases import GLUON_TRIANGLE, MUONS, NESTED, QUARK_GLUON, VERTEX
from tests.feynman.evaluation.test_shorthand import SHORTHAND

GAMMAS = " ".join(rf"\gamma^{{\mu_{{{n}}}}}" for n in range(40))
DOUBLING = "\n".join(f"A_{{{n}}} = A_{{{n + 1}}} + A_{{{n + 1}}}" for n in range(40))
FONTS = "\n".join(f"A_{n} = " + r"\mathrm{" * 55 + f"A_{n + 1}" + "}" * 55 for n in range(9))

TOO_MUCH = {
    "open indices": GAMMAS,
    "open indices in a sum": f"({GAMMAS} + {GAMMAS})",
    "crossed contractions": rf"\mathrm{{Tr}}[({GAMMAS} + 2 {GAMMAS}) {GAMMAS}]",
    "length": "e " * 20_000,
    "nesting": "(" * 200 + "e" + ")" * 200,
    "traces": r"\mathrm{Tr} " * 200 + "e",
    "slashes": r"\slashed " * 200 + "p_1",
    "lines": "e\n" * 1000,
    "factors": r"(p_1 \cdot p_2)" * 1000,
    "doubling shorthand": f"iM = A_0\n{DOUBLING}\nA_{{40}} = e",
    "long scripts, used often": "iM = " + "A " * 2000 + "\nA = \\int_{" + "s " * 2000 + "}",
    "fonts within shorthand": f"iM = A_0\n{FONTS}",
    "a long chain of names": "X_a = " * 1000 + "k_a\niM = X_b",
    "many marks on many definitions": "X_a = k_a\n" * 100 + "iM = X_{" + "a " * 2000 + "}",
    "nested sums": r"\sum_{n=1}^9 " * 20 + "e",
    "nested commutators": "[" * 40 + "e" + ", e]" * 40,
    "exponent": "2^{10^{10}}",
    "powers of powers": "(((p_1^2)^{64})^{64})^{64}",
    "powers of matrices": r"\mathrm{Tr}[((((\slashed{p}_1 + 1)^{60})^{60})^{60})^{60}]",
}
NOTHING = [
    *(
        "",
        " \n",
        "$$ $$",
        "0",
        "iM = 0",
        "iM =",
        "=",
        "I cannot read the picture.",
        "{}",
        r"\frac{}{}",
        "\x00",
    ),
    *("1/0", "0^{-1}", "1000!", "9" * 400, r"\sin(" + "9" * 400 + ")", "2^{" + "9" * 400 + "}"),
    *(
        r"\frac{1}{P_L}",
        r"\sqrt{p_1^2}",
        r"\slashed{}",
        r"\mathrm{}",
        "X = X\niM = X",
        "f(x) = f(f(x))\niM = f(e)",
    ),
    r"\bar{v}(p_2) \frac{1}{P_L} u(p_1) \bar{u}(p_3) v(p_4)",
    f"0 {MUONS.reference}",
    MUONS.edited(r"\gamma^\mu", r"\gamma^\mu (P_L + 0 / \mathrm{Tr}[1 / P_L])"),
    f"{MUONS.reference} - {MUONS.reference}",
]


@pytest.mark.parametrize("name", TOO_MUCH)
def test_too_much_is_refused(name):
    assert MUONS.grade(TOO_MUCH[name]).outcome == "over_limit"


@pytest.mark.parametrize("answer", NOTHING, ids=lambda answer: repr(answer[:30]))
def test_nothing_earns_nothing(answer):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        result = MUONS.grade(answer)
    assert result.outcome != "pass"
    assert result.reason


def damaged(text, rng):
    tokens = re.findall(r"\\[a-zA-Z]+|.", text, re.DOTALL)
    for _ in range(rng.choice((1, 1, 2, 4))):
        place, length = rng.randrange(len(tokens)), rng.choice((0, 1, 1, 3))
        start = rng.randrange(len(tokens))
        extra = [
            rng.choice(["0", "^", "_", "=", "'", "{}", "()", "!", "/", "*", ",", r"\bar", r"\not", "^{-1}"])
        ]
        tokens[place : place + length] = rng.choice(([], tokens[start : start + rng.choice((1, 4))], extra))
    return "".join(tokens)


def test_damaged_answers_get_a_verdict():
    rng = random.Random(0)
    answers = [
        *SHORTHAND,
        *((case, case.reference) for case in (VERTEX, NESTED, QUARK_GLUON, GLUON_TRIANGLE)),
    ]
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        outcomes = {case.grade(damaged(text, rng)).outcome for case, text in answers * 60}
    assert outcomes >= {"wrong", "unreadable"}


@pytest.mark.parametrize("rest", ["\ne = (", " X Y\nX = Y = 1"])
def test_a_definition_is_parsed_once(monkeypatch, rest):
    spans, parse = [], Source.parse
    monkeypatch.setattr(Source, "parse", lambda self, *span: spans.append(span) or parse(self, *span))
    assert MUONS.grade(f"iM = {MUONS.reference}{rest}").outcome == "pass"
    assert len(spans) == len(set(spans))


def test_no_setting_of_the_process_changes():
    before = np.geterr(), sys.getrecursionlimit(), random.getstate(), [*warnings.filters]
    with np.errstate(all="raise"):
        assert [
            MUONS.grade(answer).outcome for answer in (MUONS.edited("+ p_2", "- p_1"), MUONS.reference)
        ] == ["wrong", "pass"]
        assert set(np.geterr().values()) == {"raise"}
    assert (np.geterr(), sys.getrecursionlimit(), random.getstate(), warnings.filters) == before


def test_threads_agree():
    jobs = [(case, sign + case.reference) for case in (VERTEX, NESTED, GLUON_TRIANGLE) for sign in "+-"] * 8
    alone = [case.grade(text) for case, text in jobs]
    clear_caches()
    with ThreadPoolExecutor(6) as threads:
        assert list(threads.map(lambda job: job[0].grade(job[1]), jobs)) == alone


@pytest.mark.parametrize(
    ("reference", "cause"),
    [
        ("X", "unknown symbol X at column 1"),
        ("0", "zero"),
        (MUONS.edited("u(p_1)", "P_L P_R u(p_1)"), "zero"),
    ],
)
def test_a_bad_reference_is_told_from_a_wrong_answer(reference, cause):
    with pytest.raises(BadReference, match=cause):
        check_reference(MUONS.diagram, reference)
    with pytest.raises(BadReference, match=cause):
        compare(MUONS.diagram, reference, reference)
