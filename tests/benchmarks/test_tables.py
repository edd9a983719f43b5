import pytest

from onshell import OnshellError
from onshell.benchmarks.row import Row
from onshell.benchmarks.tables import read_rows
from tests.table_files import FORMATS, write_table


def read(path):
    rows = read_rows(path, ("question", "problem"))
    return [(row.id("id"), row.text("question", "problem"), row.formula("answer")) for row in rows]


@pytest.mark.parametrize("suffix", FORMATS)
def test_every_format_gives_the_same_rows(tmp_path, suffix):
    long = 'Say "θ", then;\nstop. ' * 10_000 + "Go."
    rows = [
        {"ID": 1.0, "Question": long, "Answer": r"\frac{a}{b}"},
        {"ID": 2.0, "Question": "q", "Answer": None},
    ]
    assert read(write_table(tmp_path / f"t{suffix}", rows)) == [("1", long, r"\frac{a}{b}"), ("2", "q", "")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.csv", '\ufeffID, Problem ,ANSWER\r\n\r\n7,"a,\r\nb",2.50\r\n,,\r\n'),
        ("t.csv", 'sep=;\nMy problems;;\nid;question;answer\n7;"a,\nb";2.50'),
        ("t.CSV", '"id","question","answer",\n7, "a,\nb",2.50,\nid,question,answer,\n'),
        ("t.csv", 'id;question;answer\n7;"a,\nb";2,50'),
        ("t.csv", ',Unnamed: 0,id,question,answer,T,t\n0,0,7,"a,\nb",2.50,1,2\n1,1,,,,,'),
        ("t.json", '[{"id": 7, "question": "a,\\nb", "answer": 2.50, "T": 1, "t": 2}, {"id": NaN}]'),
        ("t.tsv", 'id\tquestion\tanswer\n7\t"a,\nb"\t2.50\n'),
        ("t.jsonl", '\ufeff\r\n{"id": 7, "question": "a,\\nb", "answer": 2.50}\r\n\r\n'),
        ("t.json", '{"id": 7, "question": "a,\\nb", "answer": 2.50}\n{}\n'),
        ("t.jsonl", '[\n{"id": 7.0, "question": "a,\\nb", "answer": "2.50 "}]'),
    ],
)
def test_files_as_people_save_them(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    assert read(tmp_path / name) == [("7", "a,\nb", "2.50")]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("t.csv", b"", "has no rows"),
        ("t.csv", b"id,text\n1,a\n", "column 'question' or 'problem'"),
        ("t.csv", b"question,answer\na,b\nc, d,e\n", "line 3: 3 cells under 2 columns"),
        ("t.csv", b'question,answer\n"a,b\nc,d\n', "line 2: a quote"),
        ("t.csv", b"question,answer,Answer\na,b,c\n", "two columns called 'answer'"),
        ("t.csv", b"question;answer\na;1,250\n", "line 2: 1,250 may be 1.250 or 1250"),
        ("t.csv", "question\né\n".encode("cp1252"), "save it as UTF-8"),
        ("t.jsonl", b'{"question": "a"}\n{"question": \n', "line 2, column 13"),
        ("t.jsonl", b'{"question": "a"}\n{"text": "a"}\n', "line 2: no column"),
        ("t.jsonl", rb'{"question": "a", "answer": "\frac{1}{2}"}', "double each backslash"),
        ("t.jsonl", b'{"question": "a", "answer": ["x"]}', "'answer' holds a list"),
        ("t.jsonl", b'{"question": "a", "answer": "b", "Answer": "c"}', "two columns called 'answer'"),
        ("t.json", b'{"question": {"0": "a"}, "answer": {"0": "b"}}', "orient='records'"),
        ("t.json", b"[1]", "row 1: expected an object"),
        pytest.param("t.json", b"[" * 100_000, "JSON", id="deep"),
        ("t.parquet", b"question", "cannot be read as Parquet"),
        ("t.xlsx", b"", "not a .json"),
    ],
)
def test_a_bad_file_names_its_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(OnshellError, match=cause):
        read(tmp_path / name)


def test_counts_as_spreadsheets_write_them():
    cells = [1200, "1200.0", "1,200", "1.200", "1 200", "1.2E+03", "n/a", "inf", "", None]
    assert [Row("", {"n": cell}).count("n") for cell in cells] == [1200] * 6 + [None] * 4


def test_a_decimal_comma_after_grouped_thousands():
    cells = ["1250,5", "1.250,5", "1 250,5", "1\xa0250,5"]
    assert {Row("", {"x": cell}, decimal_comma=True).formula("x") for cell in cells} == {"1250.5"}
