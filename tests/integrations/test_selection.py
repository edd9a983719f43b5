import json

import pytest

from onshell import OnshellError
from onshell.integrations.selection import TRAIN_SIZE, select, select_bounded
from tests.integrations.cases import PROBLEMS


def questions(**options):
    return [task.question for task in select("phybench", **options)]


def test_phybench_evaluates_every_problem_that_can_be_scored(caplog):
    assert [task.id for task in select("phybench")] == [str(n) for n in range(1, PROBLEMS + 1)]
    assert "problem '0' is left out" in caplog.text


def test_a_share_moves_from_test_to_train_whatever_the_seed_and_limit():
    train, test = (
        questions(split=split, train_share=0.8, seed=seed) for seed, split in enumerate(["train", "test"])
    )
    assert (len(train), len(test)) == (16, 4)
    assert sorted(train + test) == sorted(questions())
    assert questions(split="train", train_share=0.8, seed=0, limit=5) == train[:5]


def test_copies_of_a_problem_stay_on_one_side(tmp_path):
    rows = [{"question": f"Rope{gap}{n}?", "answer": "m g"} for gap in (" ", "\n ") for n in range(10)]
    (tmp_path / "twice.json").write_text(json.dumps(rows))
    train, test = (
        {question.split()[1] for question in questions(split=split, train_share=0.5, data="twice.json")}
        for split in ("train", "test")
    )
    assert len(train) == len(test) == 5
    assert not train & test


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("phybench", {"split": "train"}, "only if train_share"),
        ("phybench", {"split": "all"}, "no split 'all' with rewards"),
        ("phybench", {"train_share": 80}, "from 0 to 1"),
        ("phybench", {"train_share": "most"}, "from 0 to 1"),
        ("phybench", {"train_share": 1}, "no task"),
        ("phybench", {"limit": -1}, "whole number"),
        ("phybench", {"view": "text"}, "no option 'view'"),
        ("feynmanbench", {"train_share": 0.5}, "no option 'train_share'"),
        ("gsm8k", {}, "no benchmark"),
    ],
)
def test_bad_options_name_their_cause(name, options, cause):
    with pytest.raises(OnshellError, match=cause):
        select(name, **options)


def test_only_a_train_split_without_a_limit_is_bounded():
    assert len(select("feynmanbench", split="train")) > 1_000_000
    assert len(select_bounded("feynmanbench", split="train", limit=None)) == TRAIN_SIZE
    assert len(select_bounded("feynmanbench", split="train", limit=TRAIN_SIZE + 1)) == TRAIN_SIZE + 1
    assert len(select_bounded("feynmanbench", 5)) == len(select("feynmanbench"))
