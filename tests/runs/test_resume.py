import json
import os
import signal
import subprocess
import sys
import threading
from itertools import count

import pytest

from onshell import eed
from onshell.runs import Run
from onshell.runs.grading import regrade
from tests.chat_server import error
from tests.runs.problems import asked, except_for, number, right
from tests.shared import read_jsonl

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


def start(bench, *more, **options):
    command = [sys.executable, "-m", "onshell", *bench.words, *more]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, **options)


def assert_each_saved_once(bench):
    assert sorted(row["task"] for row in read_jsonl(bench.path / "replies.jsonl")) == list("123456")
    assert bench.counts == (6, 0, 0)
    assert bench.mean("eed_score") == 100


def test_more_tasks_and_repeats_extend_a_run(bench, serve):
    server = serve()
    for more in (["-n", 2], ["-n", 2], ["-n", 3, "-r", 2], ["-n", 1]):
        assert bench(*more) == 0
    assert asked(server) == [1, 1, 2, 2, 3, 3]
    assert [(s.task.id, s.repeat) for s in bench.samples] == [(n, r) for n in "123" for r in (0, 1)]


def test_a_failed_request_is_no_zero_and_is_asked_again(bench, serve):
    serve(except_for({4: error(500, "overloaded")}))
    assert bench() == 1
    assert (bench.counts, bench.mean("eed_score")) == ((5, 1, 0), 100)
    server = serve()
    assert bench() == 0
    assert (asked(server), bench.counts) == ([4], (6, 0, 0))


@posix
@pytest.mark.parametrize(("kill", "status"), [("SIGKILL", -9), ("SIGINT", 130)])
def test_a_kill_loses_nothing_and_a_second_process_is_refused(bench, serve, kill, status):
    arrivals, stuck, released = count(1), threading.Event(), threading.Event()

    def hang_after_three(request):
        if (arrival := next(arrivals)) == 5:
            stuck.set()
        if arrival > 3:
            released.wait(60)
        return right(request)

    first = serve(hang_after_three)
    with start(bench, "-c", "2", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
        assert stuck.wait(60)
        assert bench() == 2
        assert "another process" in bench.err
        process.send_signal(getattr(signal, kill))
        assert "Traceback" not in process.communicate(timeout=30)[1]
    released.set()
    assert process.returncode == status
    paid = [int(sample.task.id) for sample in bench.samples]
    assert (len(paid), len(first.requests)) == (3, 5)
    second = serve()
    assert bench() == 0
    assert sorted(paid + asked(second)) == [1, 2, 3, 4, 5, 6]
    assert_each_saved_once(bench)


@posix
def test_a_full_disk_stops_the_spending(bench, serve):
    import resource

    server = serve(lambda request: "Let me think. " * 200 + right(request))
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (8000, 8000))  # noqa: E731
    with start(bench, "-c", "1", preexec_fn=limit, env=environment) as process:
        message = process.communicate(timeout=60)[1]
    assert process.returncode == 2
    assert "cannot write" in message
    assert asked(server) == [1, 2, 3]
    assert bench() == 0
    assert asked(server) == [1, 2, 3, 3, 4, 5, 6]
    assert_each_saved_once(bench)


@pytest.mark.parametrize(
    ("name", "cut", "again"),
    [("replies", 20, [6]), ("replies", 1, []), ("verdicts", 20, []), ("tasks", 20, [])],
)
def test_a_torn_last_line_costs_at_most_its_own_reply(bench, serve, name, cut, again):
    serve()
    bench("-c", 1)
    file = bench.path / f"{name}.jsonl"
    file.write_bytes(file.read_bytes()[:-cut])
    server = serve()
    assert bench() == 0
    assert asked(server) == again
    assert len(read_jsonl(file)) == 6
    assert_each_saved_once(bench)


def test_a_verdict_never_outlives_its_reply(bench, serve):
    serve()
    bench("-n", 1)
    (bench.path / "replies.jsonl").write_text(
        (bench.path / "replies.jsonl").read_text().replace("2 g m", "7 g m")
    )
    assert bench.samples[0].verdict.status == "wrong"


@pytest.mark.parametrize(
    ("more", "named"),
    [
        (["-m", "other"], "model is 'stub' there and 'other' here"),
        (["--seed", 3], "seed is not set there and 3 here"),
        (["-T", 0.5], "temperature"),
        (["-t", 5], "max_tokens"),
        (["--extra-body", '{"top_k": 1}'], "extra_body"),
        (["--prompt", "prompt.txt"], "prompt"),
    ],
)
def test_other_settings_are_refused_by_name(bench, serve, tmp_path, more, named):
    server = serve()
    bench("-n", 1)
    (tmp_path / "prompt.txt").write_text("{question}")
    before = {file: file.read_bytes() for file in bench.path.glob("*.*")}
    assert bench(*more) == 2
    assert named in bench.err
    assert len(server.requests) == 1
    assert before == {file: file.read_bytes() for file in bench.path.glob("*.*")}


def test_a_mistyped_model_can_be_put_right(bench, serve):
    serve(lambda request: right(request) if request.body["model"] == "stub" else error(404, "no model"))
    assert bench("-m", "stbu") == 2
    assert bench() == 0


def test_a_changed_question_is_refused_and_a_corrected_reference_is_free(bench, serve):
    server = serve()
    bench()
    bench.data.write_text(bench.data.read_text().replace('"2 m g"', '"9 m g"'))
    assert bench() == 0
    assert bench.samples[0].verdict.status == "wrong"
    bench.data.write_text(bench.data.read_text().replace("blocks", "bricks"))
    assert bench() == 2
    assert "task 1 has another prompt" in bench.err
    assert len(server.requests) == 6


def test_a_folder_of_other_files_is_left_alone(bench):
    bench.path.mkdir()
    (bench.path / "replies.jsonl").write_text("mine")
    assert bench() == 2
    assert (bench.path / "replies.jsonl").read_text() == "mine"


@pytest.mark.parametrize("by_resuming", [False, True])
def test_verdicts_of_an_older_grader_are_made_again(bench, serve, by_resuming):
    server = serve()
    bench()
    verdicts, header = bench.path / "verdicts.jsonl", bench.path / "run.json"
    verdicts.write_text(verdicts.read_text().replace('"correct"', '"wrong"'))
    header.write_text(json.dumps(json.loads(header.read_text()) | {"grader_version": "old"}))
    assert {sample.verdict.status for sample in bench.samples} == {"wrong"}
    bench() if by_resuming else regrade(Run.open(bench.path))
    assert {sample.verdict.status for sample in bench.samples} == {"correct"}
    assert Run.open(bench.path).grader_version == str(eed.VERSION)
    assert len(server.requests) == 6


def test_slow_grading_holds_up_no_request(bench, serve, monkeypatch):
    all_asked = threading.Event()
    waited = []
    grade = Run.grade

    def answer(request):
        if number(request) == 6:
            all_asked.set()
        return right(request)

    serve(answer)
    monkeypatch.setattr(Run, "grade", lambda *args: waited.append(all_asked.wait(10)) or grade(*args))
    assert bench("-c", 1) == 0
    assert waited == [True] * 6
