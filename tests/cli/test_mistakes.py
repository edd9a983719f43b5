"""What people get wrong at the command line ends in one message that names the cause."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from onshell.cli import COMMANDS, main
from tests.chat_server import ChatServer
from tests.table_files import write_table

ASK = "eval phybench -m stub --data problems.csv"


@pytest.fixture(autouse=True)
def server(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("problems.csv").write_text("id,question,answer\n1,Find x.,x\n")
    with ChatServer(lambda _: r"\boxed{y}") as chat:
        monkeypatch.setenv("OPENAI_BASE_URL", chat.url)
        monkeypatch.setenv("HF_HUB_OFFLINE", "1")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.delenv("OPENAI_API_KEY", raising=False)
        yield chat


def onshell(line):
    return main(shlex.split(line))


@pytest.fixture
def refusal(capsys):
    def run(line):
        capsys.readouterr()
        assert onshell(line) == 2
        return capsys.readouterr().err

    return run


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("eval feynmanbench --modle x", "there is no option --modle; did you mean --model?"),
        (f"{ASK} --base_url=secret", "there is no option --base_url; did you mean --base-url?"),
        ("eval feynmanbench -z", "there is no option -z\nusage: onshell eval BENCHMARK"),
        ("diagrams e- e+", 'too many arguments: e+\nusage: onshell diagrams "IN > OUT"'),
        ("judge -m a run", "usage: onshell judge RUN -m MODEL"),
        ("--json report", "the command comes first"),
        (f"eval feynmanbench -n {10**20}", "is too large"),
        ("generate -o set --data x", "there is no option --data"),
        ("grade -f problems.csv", "give it after --file"),
        ("grade --file -x.csv", "--file: expected one argument"),
        (f"{ASK} --timeout 1e30", "at most 1,000,000"),
        (f"{ASK} --timeout 0", "more than 0"),
        (f"""{ASK} --extra-body '{{"a": NaN}}'""", "holds NaN"),
        (f"""{ASK} --extra-body '{{"a": 1e999}}'""", "a number too large"),
        (f"{ASK} --api-key x", "the key is read from OPENAI_API_KEY"),
        (f"{ASK} -m caf\udce9", "not in this locale's encoding"),
        ("eval feynmanbench -T 0", "--temperature needs a model"),
        ("eval phybench --replies r.csv --price 1 2", "takes no --price"),
        ("eval phybench --replies r.csv -r 2", "takes no --repeats"),
        ("eval phybench -m stub --data ''", "--data: the path is empty"),
        ("eval phybench -m stub --data .", ". is a folder, not a file"),
        ("eval feynmanbench --data nowhere", "there is no folder nowhere"),
        ("report nowhere", "there is no folder nowhere"),
        ("grade --file ~no-such-user/pairs.csv", "there is no file ~no-such-user"),
        ("export phybench --data problems.csv --format trl -o rows.jsonl", "writes Parquet, not .jsonl"),
    ],
)
def test_a_mistake_is_named_in_a_few_lines(refusal, line, cause):
    message = refusal(line)
    assert cause in message
    assert message.count("\n") <= 3
    assert os.listdir() == ["problems.csv"]


@pytest.mark.parametrize(
    "line", [f"{ASK} OPENAI_API_KEY=%s", f"{ASK} --extra-body {{api_key: %s}}", "eval --key %s phybench"]
)
@pytest.mark.parametrize("key", ["sk-abc123def", "0123456789abcdef0123456789abcdef"])
def test_a_key_in_the_wrong_place_is_not_repeated(refusal, line, key):
    assert key not in refusal(line % key)


def test_an_export_does_not_replace_its_own_data(refusal):
    problems = write_table(Path("test.parquet"), [{"question": "Find x.", "answer": "x"}]).read_bytes()
    assert "choose another --out" in refusal("export phybench --data test.parquet --format trl -o .")
    assert Path("test.parquet").read_bytes() == problems


WRITERS = [
    f"{ASK} -o",
    "generate -n 1 -o",
    "export PHYBench --data problems.csv --format trl -o",
    "report run -o",
    "diagrams 'e- e+ > mu- mu+' --sample 1 --draw",
]


@pytest.mark.parametrize("line", WRITERS)
def test_every_command_takes_its_output_folder_alike(refusal, monkeypatch, tmp_path, line):
    assert onshell(f"{ASK} -o run") == 0
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    assert onshell(f"{line} ~/out") == 0
    assert os.listdir("home/out")
    assert "the path is empty" in refusal(f"{line} ''")
    assert "problems.csv is a file, not a folder" in refusal(f"{line} problems.csv/out")
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may write anywhere
    assert "the folder home is read-only" in refusal(f"{line} home/new")


@pytest.mark.parametrize("line", ["report run --regrade", "report run run --regrade", "judge run -m stub"])
def test_a_read_only_run(refusal, monkeypatch, line):
    assert onshell(f"{ASK} -o run") == 0
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert "the folder run is read-only" in refusal(line)


@pytest.mark.parametrize("flag", ["", "--json"])
def test_a_read_only_run_is_summarised_and_left_as_it_is(monkeypatch, capsys, flag):
    assert onshell(f"{ASK} -o run") == 0
    capsys.readouterr()
    assert onshell(f"report run {flag}") == 0
    figures = capsys.readouterr().out.partition("\nReport: ")[0]
    for name in ("report.html", "summary.json"):
        Path("run", name).unlink()
    files = sorted(os.listdir("run"))
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert onshell(f"report run {flag}") == 0
    printed = capsys.readouterr()
    assert (printed.out, sorted(os.listdir("run"))) == (figures, files)
    assert "run is read-only" in printed.err


@pytest.mark.parametrize(
    ("name", "value"), [("all_proxy", "ftp://user:secret@127.0.0.1"), ("SSL_CERT_FILE", "absent.pem")]
)
def test_a_network_variable_that_cannot_be_used(refusal, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    message = refusal(ASK)
    assert name.upper() in message
    assert "secret" not in message


def test_a_file_of_a_run_in_place_of_its_folder(refusal):
    assert onshell(f"{ASK} -o run") == 0
    assert "name its folder, run" in refusal("report run/report.html")


@pytest.mark.parametrize("settings", [None, {}, {"benchmark": "other"}, {"benchmark": "phybench"}])
def test_a_damaged_header(refusal, settings):
    header = {"format_version": 1, "settings": settings, "grader_version": "1", "planned": 1}
    Path("run.json").write_text(json.dumps(header))
    assert "run.json is damaged" in refusal("report .")


@pytest.mark.parametrize("line", ["", "help", "help eval", "grade x y -h", "grade --file pairs.csv -h"])
def test_ways_to_ask_for_help(capsys, line):
    with pytest.raises(SystemExit, match="0"):
        onshell(line)
    command = next((word for word in line.split() if word in COMMANDS), "[-h]")
    assert capsys.readouterr().out.startswith(f"usage: onshell {command}")


def test_half_an_emoji_in_a_problem_or_a_reply(server):
    Path("cut.jsonl").write_text(json.dumps({"question": "Find \ud83d.", "answer": "x", "solution": "x"}))
    server.answer = lambda _: "\\boxed{y} \ud83d"
    assert onshell("export phybench --data cut.jsonl --format trl") == 0
    assert onshell("eval phybench --data cut.jsonl -m stub -o run") == 0
    assert onshell("judge run -m stub") == 1
    assert "Find ?." in server.requests[0].text
    assert r"\boxed{y} ?" in server.requests[-1].text


@pytest.mark.skipif(sys.platform != "linux", reason="other systems take only Unicode names")
def test_a_folder_whose_name_is_not_utf8():
    assert onshell("generate -n 1 --view text -o caf\udce9") == 0
    assert onshell("eval feynmanbench --data caf\udce9") == 0


def test_a_closed_pipe_is_not_a_failed_request():
    assert onshell(f"{ASK} -o run") == 0
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        command = [sys.executable, "-m", "onshell", "report", "run"]
        done = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (141, b"")


def test_no_standard_output(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    assert onshell(f"{ASK} -o run") == 0


def test_a_filter_spelled_in_another_way_resumes():
    assert onshell("eval feynmanbench -n 1 --view text --sector B2,B1 --vertices 2-3") == 0
    assert onshell("eval feynmanbench -n 1 --view text --sector b1,b2 --vertices 3,2 --topology ''") == 0
    assert len(os.listdir("runs")) == 1
