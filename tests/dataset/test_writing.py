import os
import signal
import subprocess
import sys
import time
from functools import partial

import pyarrow.parquet as pq
import pytest

import onshell
from onshell import OnshellError, feynman
from onshell.benchmarks.feynmanbench.dataset import writing
from onshell.files import locked
from tests.dataset.folders import contents, finished_shards, generate

SMALL = ["--view", "text", "-n", 7, "--shard-size", 2]


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    assert generate(folder, *SMALL) == 0
    return contents(folder)


@pytest.fixture
def stopped(tmp_path, monkeypatch):
    """A folder in which Ctrl-C came during the third shard."""
    make_row, made = writing.make_row, []

    def until_stopped(*arguments):
        made.append(arguments)
        if len(made) == 6:
            raise KeyboardInterrupt
        return make_row(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(writing, "make_row", until_stopped)
        assert generate(tmp_path, *SMALL) == 130
    return tmp_path


def test_a_row_holds_the_whole_diagram(tmp_path):
    assert generate(tmp_path, "-n", 8) == 0
    rows = pq.read_table(tmp_path / "data" / "test-00000-of-00001.parquet").to_pylist()
    for row, task in zip(rows, onshell.load("feynmanbench", limit=8), strict=True):
        assert (row["id"], row["prompt"], row["image"]["bytes"]) == (task.id, task.prompt, task.image)
        assert task.tags.items() <= row.items()
        sides = (
            [leg["particle"] for leg in row["legs"] if leg["incoming"] == side] for side in (True, False)
        )
        assert " > ".join(map(" ".join, sides)) == row["process"]
        reply = [
            "<answer>\nLEGS",
            *("{momentum}: {vertex}".format(**leg) for leg in row["legs"]),
            "VERTICES",
            *(f"{vertex['name']}: {' '.join(vertex['fields'])}" for vertex in row["vertices"]),
            "LINES",
            *("{start} -> {end}: {particle}, {momentum}".format(**line) for line in row["propagators"]),
            f"AMPLITUDE\n{row['amplitude']}\n</answer>",
        ]
        assert task.grade("\n".join(reply)).reward == 1
        assert row["loops"] == len(row["propagators"]) - row["vertex_count"] + 1
        assert row["symmetry_factor"] == feynman.symmetry_factor(
            feynman.read_reference(row["reference"]).diagram
        )


def test_equal_topologies_are_those_that_pass_cp3_for_each_other(tmp_path):
    assert generate(tmp_path, "--sector", "B1", "--topology", "A1", "--view", "text") == 0
    rows = pq.read_table(tmp_path / "data").to_pylist()
    references = [task.reference for task in onshell.load("feynmanbench", sector="B1", topology="A1")]
    for first, reference in zip(rows, references, strict=True):
        for second in rows:
            same = first["canonical_topology"] == second["canonical_topology"]
            assert onshell.grade_diagram(reference, second["reference"]).metrics["cp3"] == same
    assert 1 < len({row["canonical_topology"] for row in rows}) < len(rows)


@pytest.mark.parametrize("split", ["test", "train"])
def test_workers_write_the_same_bytes(tmp_path, split):
    words = "--split", split, "-n", 20, "--shard-size", 15, "--sector", "B2"
    assert generate(tmp_path / "one", *words) == generate(tmp_path / "two", *words, "--workers", 2) == 0
    assert contents(tmp_path / "one") == contents(tmp_path / "two")


def test_a_stopped_job_shows_no_set(stopped):
    assert [path.name for path in stopped.iterdir() if not path.name.startswith(".")] == []
    with pytest.raises(OnshellError, match="is unfinished"):
        onshell.load("feynmanbench", data=stopped)


def test_a_stopped_job_goes_on_from_its_finished_shards(stopped, small, capsys):
    (stopped / ".unfinished" / "test" / ".test-00000-of-00001.parquet.partial").write_text("of a killed job")
    assert generate(stopped, *SMALL) == 0
    assert "(4 were there already)" in capsys.readouterr().out
    assert contents(stopped) == small


@pytest.mark.skipif(os.name != "posix", reason="signals")
@pytest.mark.parametrize("name", ["SIGKILL", "SIGINT"])
def test_a_killed_job_leaves_no_worker_and_goes_on(tmp_path, name):
    words = ["--view", "text", "-n", "400", "--shard-size", "20"]
    command = [sys.executable, "-m", "onshell", "generate", "--out", tmp_path / "killed", "--workers", "2"]
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background shell ignores it
    job = subprocess.Popen([*command, *words], stderr=subprocess.PIPE, text=True, preexec_fn=heed_ctrl_c)
    while job.poll() is None and not finished_shards(tmp_path / "killed"):
        time.sleep(0.01)
    job.send_signal(getattr(signal, name))
    said = job.communicate(timeout=120)[1]  # the pipe closes with the last process that holds it
    assert job.returncode and not (tmp_path / "killed" / "data").exists()
    assert name == "SIGKILL" or "same command goes on" in said
    assert generate(tmp_path / "killed", *words) == generate(tmp_path / "whole", *words) == 0
    assert contents(tmp_path / "killed") == contents(tmp_path / "whole")


@pytest.mark.parametrize("finish", [False, True])
def test_other_settings_are_refused_by_name(stopped, finish, capsys):
    if finish:
        generate(stopped, *SMALL)
    before = contents(stopped)
    assert generate(stopped, *SMALL, "--seed", 1, "--sector", "B2", "-n", 9) == 2
    said = capsys.readouterr().err
    for change in ("--seed is 0 there and 1 here", "--sector is not set there and B2 here", "-n is 7 there"):
        assert change in said
    assert contents(stopped) == before


def test_another_version_does_not_finish_a_set(stopped, monkeypatch, capsys):
    monkeypatch.setattr(writing, "__version__", "99.0")
    assert generate(stopped, *SMALL) == 2
    assert f"begun with onshell {onshell.__version__}" in capsys.readouterr().err


def test_a_lost_shard_is_named_and_written_again(tmp_path, small):
    generate(tmp_path, *SMALL)
    (tmp_path / "data" / "test-00000-of-00004.parquet").unlink()
    with pytest.raises(OnshellError, match="lacks test-00000"):
        onshell.load("feynmanbench", data=tmp_path)
    assert generate(tmp_path, *SMALL) == 0
    assert contents(tmp_path) == small


def test_a_second_split_joins_the_card_and_keeps_its_owners_words(tmp_path):
    card = tmp_path / "README.md"
    generate(tmp_path, *SMALL)
    card.write_text(f"{card.read_text()}Für our lab.\n", encoding="utf-8-sig", newline="\r\n")
    assert generate(tmp_path, *SMALL, "--split", "train") == 0
    text = card.read_text(encoding="utf-8-sig")
    assert text.endswith("Für our lab.\n")
    for split in ("test", "train"):
        assert f"path: data/{split}-*.parquet" in text
        assert f"| {split} | 7 |" in text


def test_the_card_gives_the_command_and_names_every_column(tmp_path):
    generate(tmp_path / "first", *SMALL, "--vertices", "4-5", "--sector", "b6,B1", "--seed", -2)
    card = (tmp_path / "first" / "README.md").read_text()
    [words] = [line.split("`")[1].split() for line in card.splitlines() if line.startswith("| test")]
    assert generate(tmp_path / "again", *words) == 0
    assert contents(tmp_path / "again") == contents(tmp_path / "first")
    assert all(f"`{name}`" in card for name in pq.read_table(tmp_path / "first" / "data").column_names)


@pytest.mark.parametrize(
    ("name", "message"),
    [("README.md", "did not write"), ("data/test-00000-of-00001.parquet", "cannot be read as Parquet")],
)
def test_other_peoples_files_are_left_alone(tmp_path, capsys, name, message):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    before = contents(tmp_path)
    assert generate(tmp_path, *SMALL) == 2
    assert message in capsys.readouterr().err
    assert contents(tmp_path) == before


def test_one_job_at_a_time(tmp_path, capsys):
    with locked(tmp_path):
        assert generate(tmp_path, *SMALL) == 2
    assert "another process" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--split", "dev"], "no split 'dev'"),
        (["--data", "x"], "--out"),
        (["--split", "train", "--vertices", 40], "no task"),
    ],
)
def test_bad_options_make_no_folder(tmp_path, capsys, words, message):
    assert generate(tmp_path / "new", *words) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "new").exists()
