import json

import pytest

import onshell
from onshell.cli import main
from tests.table_files import FORMATS, write_table


@pytest.fixture
def grade(capsys):
    def run(*words):
        assert main(["grade", *map(str, words)]) == 0
        out = capsys.readouterr().out
        return [json.loads(line) for line in out.splitlines()] if "--json" in words else out

    return run


def test_one_pair_shows_how_each_side_was_read(grade):
    out = grade(r"2mg + 4m\frac{v_0^2}{l}", r"2mg + 2m v_0^2/l")
    assert [line.split()[0] for line in out.splitlines()] == ["reference", "answer", "score", "reason"]
    assert "46.67 (wrong)" in out


@pytest.mark.parametrize("formula", ["-x", "-h", "-h + R", r"-\frac{1}{2}", "-v"])
def test_formulas_may_begin_with_a_minus_sign(grade, formula):
    assert grade(formula, formula, "--json")[0]["score"] == 100
    assert grade("--json", formula, formula[1:])[0]["status"] == "wrong"


def test_help_is_still_there(capsys):
    with pytest.raises(SystemExit):
        main(["grade", "-h"])
    assert "--file" in capsys.readouterr().out


def test_one_whole_reply(grade):
    assert grade("x", r"Not y but \boxed{x}.", "--reply", "--json")[0]["reward"] == 1
    assert "none found" in grade("x", "", "--reply")


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize(
    ("columns", "form"),
    [
        (("reference", "answer"), "%s"),
        (("reference", "reply"), r"So \boxed{%s}."),
        (("answer", "response"), r"\boxed{%s}"),
    ],
)
def test_a_file(grade, tmp_path, suffix, columns, form):
    pairs = [("a+b", "b+a"), ("a+b", "a"), (r"\frac{", "a")]
    rows = [dict(zip(columns, (reference, form % answer), strict=True)) for reference, answer in pairs]
    verdicts = grade("--file", write_table(tmp_path / f"pairs{suffix}", rows), "--json")
    assert [(v["id"], v["status"]) for v in verdicts] == [
        ("1", "correct"),
        ("2", "wrong"),
        ("3", "bad_reference"),
    ]


def test_a_bad_reference_is_left_out_of_the_mean(grade, tmp_path):
    rows = [{"id": "\x1b[2J", "reference": "a", "answer": "a"}, {"id": "b", "reference": "", "answer": "a"}]
    out = grade("--file", write_table(tmp_path / "pairs.jsonl", rows))
    assert "mean score 100.00 over 1" in out
    assert "\x1b" not in out


def test_a_diagram_is_known_by_its_answer_block(grade, tmp_path):
    reference = onshell.load("feynmanbench", limit=1)[0].reference
    rows = [{"reference": reference, "reply": reference}, {"reference": "x", "reply": r"\boxed{x}"}]
    diagram, formula = grade("--file", write_table(tmp_path / "mixed.csv", rows), "--json")
    assert (diagram["metrics"]["cp5"], formula["metrics"]["accuracy"]) == (1, 1)
    assert "cp3        pass" in grade(reference, reference).lower()


@pytest.mark.parametrize("words", [[], ["x"], ["x", "y", "--file", "f.csv"]])
def test_a_pair_or_a_file_is_needed(capsys, words):
    assert main(["grade", *words]) == 2
    assert "REFERENCE and ANSWER" in capsys.readouterr().err


def test_a_flag_may_stand_between_the_two_sides(grade):
    assert grade("x", "--reply", r"Not y but \boxed{x}.", "--json")[0]["reward"] == 1
