import io
import json
import pickle
import shutil

import pytest
from PIL import Image

import onshell
from onshell import OnshellError
from onshell.benchmarks.feynmanbench.dataset import shards
from onshell.cli import main
from tests.dataset.folders import VERSION_1, generate

WRITTEN = {"split": "train", "seed": 3, "view": "text"}


def load(**options):
    return onshell.load("feynmanbench", **options)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Two shards, the first of two row groups."""
    path = tmp_path_factory.mktemp("sets") / "my [first] set"
    assert (
        generate(path, "--split", "train", "--seed", 3, "--view", "text", "-n", 70, "--shard-size", 60) == 0
    )
    return path


def test_the_tasks_are_those_that_were_written(folder):
    tasks = load(data=folder)
    assert list(tasks) == list(load(**WRITTEN, limit=70))
    assert tasks[-1].image is None
    assert list(pickle.loads(pickle.dumps(tasks[65:5:-20]))) == [tasks[65], tasks[45], tasks[25]]
    with pytest.raises(IndexError):
        tasks[70]


def test_filters_then_limit_then_order(folder):
    everything = list(load(data=folder))
    kept = [task for task in everything if task.tags["sector"] in ("B2", "B6")]
    assert list(load(data=folder, sector="B2,B6", limit=9)) == kept[:9]

    def size(task):
        diagram = onshell.feynman.read_reference(task.reference).diagram
        return diagram.loops, diagram.vertex_count

    assert list(load(data=folder, limit=40, order="easy-to-hard")) == sorted(everything[:40], key=size)
    assert list(load(data=folder, topology="A3", vertices=4)) == [
        task for task in everything if task.tags["topology"] == "A3" and size(task)[1] == 4
    ]


def test_only_what_is_asked_for_is_read_and_damage_is_named(folder, tmp_path):
    shutil.copytree(folder, tmp_path / "copy")
    shard = tmp_path / "copy" / "data" / "train-00001-of-00002.parquet"
    data = bytearray(shard.read_bytes())
    data[100] ^= 1
    shard.write_bytes(data)
    tasks = load(data=tmp_path / "copy")
    assert tasks[59] == load(data=folder)[59]
    with pytest.raises(OnshellError, match=r"train-00001-of-00002\.parquet cannot be read"):
        tasks[60]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"split": "test"}, "no split test; it has train"),
        ({"view": "sketch"}, "the view text, not sketch"),
        ({"seed": 0}, "the seed 3, not 0"),
        ({"sector": "B9"}, "no sector 'B9'"),
        ({"vertices": 40}, "no task"),
    ],
)
def test_options_that_the_set_cannot_meet(folder, options, message):
    with pytest.raises(OnshellError, match=message):
        load(data=folder, **options)


def test_paths_that_hold_no_set(folder, tmp_path):
    for path in (tmp_path, folder / "README.md"):
        with pytest.raises(OnshellError, match="not a folder that onshell generate wrote"):
            load(data=path)
    with pytest.raises(OnshellError, match="there is no folder"):
        load(data=tmp_path / "absent")


def test_a_later_format_asks_for_an_upgrade(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(shards, "FORMAT_VERSION", 99)
        generate(tmp_path, "-n", 1, "--view", "text")
    with pytest.raises(OnshellError, match="format version 99"):
        load(data=tmp_path)


def test_a_run_records_what_the_set_was_written_with(folder, tmp_path):
    assert main(["eval", "feynmanbench", "--data", str(folder), "-n", "2", "--out", str(tmp_path)]) == 0
    assert WRITTEN.items() <= json.loads((tmp_path / "run.json").read_text())["settings"].items()


def test_format_version_1_still_opens():
    """The folder is never written again: a new format gets one of its own."""
    tasks = load(data=VERSION_1)
    assert [(task.tags["sector"], task.tags["topology"]) for task in tasks] == [("B1", "A1"), ("B2", "A2")]
    for task in tasks:
        assert task.grade(task.reference).reward == 1
        assert Image.open(io.BytesIO(task.image)).size == (960, 704)
    assert [task.image for task in load(data=VERSION_1, split="train")] == [None]
