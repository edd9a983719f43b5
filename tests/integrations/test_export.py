import io
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from PIL import Image

import onshell
from onshell.cli import main
from onshell.integrations import export, trl, verl
from tests.integrations.cases import PROBLEMS
from tests.integrations.frameworks import need


def exported(*words):
    assert main(["export", *words, "--out", "rows.parquet"]) == 0
    return pq.read_table("rows.parquet").to_pylist()


@pytest.mark.parametrize("name", ["phybench", "feynmanbench"])
def test_sft_replies_earn_everything_from_the_columns_for_each_trainer(name):
    sft, for_trl, for_verl = (exported(name, "--format", form, "-n", "3") for form in ("sft", "trl", "verl"))
    assert [row["messages"][:1] for row in sft] == [row["prompt"] for row in for_trl]
    columns = {column: [row[column] for row in for_trl] for column in for_trl[0]}
    assert trl.reward(completions=[row["messages"][1:] for row in sft], **columns) == [1, 1, 1]
    for row, right in zip(for_verl, sft, strict=True):
        reply, reference = right["messages"][1]["content"], row["reward_model"]["ground_truth"]
        assert verl.compute_score(row["data_source"], reply, reference, row["extra_info"])["score"] == 1
        assert (
            row["prompt"][0]["content"].count("<image>")
            == len(row.get("images", ()))
            == (name == "feynmanbench")
        )


def test_task_options_reach_the_file():
    options = {"split": "train", "sector": "B1", "vertices": "2-4", "order": "easy-to-hard", "view": "sketch"}
    rows = exported("feynmanbench", "--format", "trl", "-n", "3", *(f"--{k}={v}" for k, v in options.items()))
    tasks = onshell.load("feynmanbench", limit=3, **options)
    assert [(row["id"], row["images"][0]["bytes"]) for row in rows] == [(t.id, t.image) for t in tasks]


def test_workers_and_a_generated_set_give_the_rows_of_one_process():
    options = "--split", "train", "-n", "3"
    assert main(["generate", "--out", "set", *options]) == 0
    ways = ("--workers", "1"), ("--workers", "2"), ("--data", "set")
    alone, spread, stored = (exported("feynmanbench", "--format", "verl", *options, *way) for way in ways)
    assert len(alone) == 3
    assert alone == spread == stored


def test_a_folder_gets_a_file_for_each_split(capsys):
    for split in ("train", "test"):
        assert (
            main(["export", "phybench", "--format", "verl", "--split", split, "--train-share", "0.75"]) == 0
        )
    sizes = {path.name: pq.read_metadata(path).num_rows for path in Path("phybench-verl").iterdir()}
    assert sizes == {"train.parquet": 15, "test.parquet": PROBLEMS - 15}
    assert f"15 tasks to {Path('phybench-verl/train.parquet')}" in capsys.readouterr().out


def test_a_stopped_export_leaves_the_old_file():
    def stopping():
        yield from ({"n": n} for n in range(1000))
        raise KeyboardInterrupt

    rows = [{"n": -n} for n in range(1000)]
    export.write_parquet(Path("rows.parquet"), rows)
    with pytest.raises(KeyboardInterrupt):
        export.write_parquet(Path("rows.parquet"), stopping())
    assert [pq.read_table(path).to_pylist() for path in Path().iterdir()] == [rows]


@pytest.mark.parametrize("form", ["trl", "verl", "sft"])
def test_datasets_opens_the_folder_with_its_pictures(form, tmp_path):
    need("verifiers-0.3.1")  # which brings datasets
    from datasets import load_dataset

    for split in ("train", "test"):
        assert (
            main(["export", "feynmanbench", "--format", form, "--split", split, "-n", "2", "--out", "set"])
            == 0
        )
    opened = load_dataset("set", cache_dir=tmp_path / "cache")
    assert opened.num_rows == {"train": 2, "test": 2}
    [picture] = opened["test"][1]["images"]
    assert picture.tobytes() == Image.open(io.BytesIO(onshell.load("feynmanbench")[1].image)).tobytes()


def test_the_data_set_for_trl_reaches_the_whole_train_split():
    need("verifiers-0.3.1")  # which brings datasets
    rows, tasks = trl.dataset("feynmanbench", split="train"), onshell.load("feynmanbench", split="train")
    assert len(rows) == len(tasks)
    row, task = rows[1_000_000], tasks[1_000_000]
    assert (row["prompt"][0]["content"], row["reference"]) == (task.prompt, task.reference)
    assert row["images"][0].size == Image.open(io.BytesIO(task.image)).size
