import json

import pytest

from onshell.report import write_report
from onshell.report.references import doubt
from tests.report.folders import problem, scored, write_run
from tests.shared import read_jsonl, shared_path

QUESTION = r"A ball of mass $m$ and charge $Q_0$ rolls down a slope of angle \(\alpha\) and length $L$."


@pytest.mark.parametrize(
    ("reference", "words"),
    [
        (r"\frac{m}{", "cannot use it: unclosed brace"),
        (r"m \frac{\sqrt{L^2 + m} - \sqrt{m + L^2}}{Q_0}", "identically zero"),
        (r"\frac{Q}{m}", "uses Q, which the question never has (it has Q_0)"),
        (r"m g L \sin a", "uses a,"),
    ],
)
def test_flags(reference, words):
    assert words in doubt(QUESTION, reference)


@pytest.mark.parametrize(
    "reference", ["0", r"v = \sqrt{2 g L \sin\alpha}", r"\frac{Q_0}{4\pi\varepsilon_0 L}", r"3\ \mathrm{kg}"]
)
def test_spares_plain_zero_left_sides_constants_and_units(reference):
    assert doubt(QUESTION, reference) is None


def test_a_question_in_plain_words_has_symbols_too():
    assert doubt("A ring of radius a and mass M turns at the rate ω.", r"M a^2 \omega") is None


def test_a_flagged_reference_is_listed_and_still_scored(tmp_path):
    tasks = [(problem(1), scored(100)), (problem(2, reference="M g"), scored(0))]
    summary = write_report(write_run(tmp_path / "run", tasks))
    assert [found["task"] for found in summary["suspect_references"]] == ["2"]
    assert summary["metrics"]["accuracy"]["mean"] == 0.5


def test_on_the_public_references():
    rows = json.loads(shared_path("phybench/PHYBench-fullques_v1.json").read_bytes())
    suspects = {row["id"] for row in read_jsonl(shared_path("phybench/suspect_references.jsonl"))}
    flagged = {row["id"] for row in rows if doubt(row["content"], row["answer"])}
    assert flagged >= {89, 121, 204, 221, 649, 653, 654}  # the other suspects need physics to see
    assert len(flagged - suspects) <= 6
