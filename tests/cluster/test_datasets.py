"""The `datasets` library opens what we write, and nothing that is unfinished."""

import io

import pytest
from PIL import Image

import onshell
from tests.cluster.installed import need
from tests.dataset.folders import VERSION_1, generate


@pytest.fixture
def load_dataset(monkeypatch, tmp_path):
    need("datasets")
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "home"))
    import datasets

    return lambda folder, **options: datasets.load_dataset(
        str(folder), cache_dir=tmp_path / "cache", **options
    )


@pytest.mark.parametrize("streaming", [False, True])
def test_every_split_opens_with_its_pictures(load_dataset, tmp_path, streaming):
    views = {"test": "picture", "train": "sketch", "hard": "text"}
    for split, view in views.items():
        assert generate(tmp_path / "set", "--split", split, "--view", view, "-n", 3, "--shard-size", 2) == 0
    splits = load_dataset(tmp_path / "set", streaming=streaming)
    assert set(splits) == set(views)
    for split, view in views.items():
        for row, task in zip(
            splits[split], onshell.load("feynmanbench", split=split, view=view, limit=3), strict=True
        ):
            assert (row["id"], row["prompt"], row["reference"]) == (task.id, task.prompt, task.reference)
            if view == "text":
                assert row["image"] is None
            else:
                assert row["image"].tobytes() == Image.open(io.BytesIO(task.image)).tobytes()


def test_format_version_1_still_opens(load_dataset):
    assert load_dataset(VERSION_1, split="test")[1]["image"].size == (960, 704)


def test_an_unfinished_set_does_not_open(load_dataset, tmp_path):
    folder = tmp_path / "set"
    generate(folder, "-n", 2, "--shard-size", 1)
    (folder / "README.md").unlink()
    (folder / ".unfinished").mkdir()
    (folder / "data").rename(folder / ".unfinished" / "test")
    with pytest.raises(FileNotFoundError):
        load_dataset(folder)
