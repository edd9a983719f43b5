import pytest

import onshell
from onshell import eed
from onshell.report.repeats import majority


def vote(*answers, reference="m g h"):
    return majority([onshell.grade_reply(reference, answer and rf"\boxed{{{answer}}}") for answer in answers])


def test_equivalent_wrong_answers_outvote_a_repeated_right_one():
    scores = vote("mgh", "mgh", "2mgh", "2 h g m", r"\frac{4 m g h}{2}")
    assert scores == {"accuracy": 0, "eed_score": onshell.grade("m g h", "2mgh").score}


def test_equivalent_right_answers_outvote_a_repeated_wrong_one():
    assert vote("mgh", "E = hgm", "(mg) h", "2mgh", "2mgh", "3mgh", "x")["accuracy"] == 1


def test_a_tie_is_shared():
    assert vote("mgh", "hgm", "x", "x", "y")["accuracy"] == 0.5


def test_replies_without_an_answer_abstain():
    assert vote("", "", "", "mgh")["accuracy"] == 1
    assert vote("", "") == {"accuracy": 0, "eed_score": 0}


@pytest.mark.parametrize("distinct", [20, 200])
def test_each_distinct_answer_is_evaluated_once(monkeypatch, distinct):
    evaluated, fingerprint = [], eed.fingerprint
    monkeypatch.setattr(eed, "fingerprint", lambda text: evaluated.append(text) or fingerprint(text))
    assert vote(*[f"{n + 2} m" for n in range(distinct)] * 2, *["mgh"] * 3)["accuracy"] == 1
    assert len(evaluated) == distinct
