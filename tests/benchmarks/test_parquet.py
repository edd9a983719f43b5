"""Parquet as data frames and databases save it."""

import json
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import onshell


@pytest.fixture
def save(tmp_path):
    def write(name="problems.parquet", metadata=None, **columns):
        rows = len(next(iter(columns.values())))
        table = pa.table({"question": ["q"] * rows, "answer": ["x"] * rows} | columns, metadata=metadata)
        pq.write_table(table, tmp_path / name)
        return tmp_path / name

    return write


def load(path):
    return onshell.load("phybench", data=path, split="all")


def ids(path):
    return [task.id for task in load(path)]


@pytest.mark.parametrize(
    "answers",
    [
        pa.array([9.81, 200, 6.67e-11, None]),
        pa.array([9.81, 200, 6.67e-11, float("nan")], pa.float32()),
        pa.array([Decimal("9.81"), Decimal(200), Decimal("6.67e-11"), None], pa.decimal128(38, 18)),
    ],
    ids=lambda answers: str(answers.type),
)
def test_a_number_gains_no_figures_from_its_type(save, answers):
    g, whole, small, missing = load(save(answer=answers))
    assert g.grade(r"\boxed{9.81}").status == "correct"
    assert small.grade(r"\boxed{6.674 \times 10^{-11}}").status == "correct"
    assert (whole.reference, missing.reference) == ("200", "")


@pytest.mark.parametrize(
    "texts",
    [
        pa.array(["θ", None], pa.large_string()),
        pa.array(["θ", None]).dictionary_encode(),
        pa.array(["θ".encode(), None]),
        pa.array(["θ".encode(), None], pa.large_binary()).dictionary_encode(),
    ],
    ids=lambda texts: str(texts.type),
)
def test_text_in_each_of_its_types(save, texts):
    assert [task.reference for task in load(save(answer=texts))] == ["θ", ""]


@pytest.mark.parametrize(
    "other",
    [
        pa.array([1_700_000_000_123_456_789], pa.timestamp("ns")),
        pa.array([[123]], pa.list_(pa.duration("ns"))),
        pa.array([b"\x89PNG"]),
    ],
    ids=lambda other: str(other.type),
)
def test_a_column_that_is_no_text_matters_only_if_it_is_read(save, other):
    assert ids(save(other=other)) == ["1"]
    with pytest.raises(onshell.OnshellError, match=r"row 1: 'answer' holds .*, not text"):
        load(save(answer=other))


def test_an_index_that_pandas_keeps_in_the_metadata(save):
    index = {"kind": "range", "name": "ID", "start": 0, "stop": 6, "step": 2}
    metadata = {"pandas": json.dumps({"index_columns": [index]})}
    assert ids(save(metadata=metadata, tag=["a"] * 3)) == ["0", "2", "4"]
    assert ids(save(metadata=metadata, id=[7, 8, 9])) == ["7", "8", "9"]
    assert ids(save(metadata=metadata, tag=["rows were dropped since"])) == ["1"]


def test_a_row_with_only_its_place_in_the_frame_is_blank(save):
    path = save(id=[7, float("nan")], question=["q", None], answer=["x", None], __index_level_0__=[4, 5])
    assert ids(path) == ["7"]


def test_a_folder_of_shards_is_one_table(save, tmp_path):
    for number in (10, 2, 1):
        save(f"part.{number}.parquet", id=[number])
    for other in ("_SUCCESS", "._part.1.parquet", "README.md"):
        (tmp_path / other).touch()
    assert ids(tmp_path) == ["1", "2", "10"]


def test_a_folder_of_several_tables_is_refused(save, tmp_path):
    for split in ("test", "train"):
        save(f"{split}-00000-of-00001.parquet", id=[split])
    with pytest.raises(onshell.OnshellError, match=r"test-00000-of-00001\.parquet and train-.*name one"):
        load(tmp_path)
