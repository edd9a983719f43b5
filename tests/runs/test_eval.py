import json
from pathlib import Path

import pytest

from tests.chat_server import completion, error
from tests.runs.problems import asked, except_for, write_problems
from tests.shared import shared_path


def test_a_run_asks_grades_and_reports(bench, serve):
    server = serve(except_for({2: r"\boxed{5 m g}", 3: "I cannot tell."}))
    assert bench() == 0
    assert asked(server) == [1, 2, 3, 4, 5, 6]
    assert [s.verdict.status for s in bench.samples] == ["correct", "wrong", "no_answer"] + ["correct"] * 3
    assert bench.counts == (6, 0, 0)
    assert bench.mean("accuracy") == pytest.approx(4 / 6)
    assert "mechanics" in bench.out.lower()
    assert (bench.path / "report.html").is_file()


def test_all_public_problems_against_a_replaying_server(bench, serve):
    data = shared_path("phybench/PHYBench-questions_v1.json")
    rows = [row for row in json.loads(data.read_bytes()) if row["answer"]]
    wrong = {row["id"] for row in rows[::4]}

    def replay(request):
        [row] = [row for row in rows if row["content"].strip() in request.text]
        answer = row["answer"].strip().strip("$").removeprefix(r"\[").removesuffix(r"\]")
        return rf"{row['solution']} So \boxed{{{'17 z_9' if row['id'] in wrong else answer}}}"

    serve(replay)
    assert bench("--data", data) == 0
    assert bench.counts == (100, 0, 0)
    assert {int(s.task.id) for s in bench.samples if s.verdict.status != "correct"} == wrong


def test_split_all_saves_the_rest_unscored(bench, serve):
    with bench.data.open("a") as file:
        file.write('{"id": 7, "content": "Problem 7", "answer": ""}\n')
    serve()
    assert bench("--split", "all") == 0
    assert "1 of them have no reference" in bench.err
    assert (bench.samples[-1].verdict, bench.samples[-1].reply.text) == (None, r"They weigh \boxed{8 g m}.")
    assert bench.counts == (6, 0, 0)
    assert bench.mean("eed_score") == 100


def test_only_the_given_sampling_settings_are_sent(bench, serve):
    server = serve()
    bench("-n", 1)
    bench("-n", 1, "--out", "other", "-T", 0, "-t", 9, "--extra-body", '{"top_k": 20}')
    plain, tuned = ({k: v for k, v in r.body.items() if k != "messages"} for r in server.requests)
    assert plain == {"model": "stub"}
    assert tuned == {"model": "stub", "temperature": 0, "max_tokens": 9, "top_k": 20}


def test_a_template_keeps_its_braces(bench, serve):
    server = serve()
    Path("prompt.txt").write_text("\ufeff{question} Use \\boxed{}, {x}.\n", encoding="utf-8")
    bench("-n", 1, "--prompt", "prompt.txt")
    assert server.requests[0].text.startswith("Problem 1")
    assert server.requests[0].text.endswith("$g$? Use \\boxed{}, {x}.")


def test_a_truncated_reply_is_graded_as_it_stands(bench, serve):
    serve(except_for({1: completion(r"\boxed{2mg} but", "length"), 2: completion(r"\boxed{3mg", "length")}))
    assert bench() == 0
    assert bench.counts == (6, 0, 2)
    assert [sample.verdict.score for sample in bench.samples[:2]] == [100, 0]


@pytest.mark.parametrize("usage", [{"prompt_tokens": 40, "completion_tokens": 25}, None])
def test_a_token_budget_ends_the_whole_run(bench, serve, usage):
    server = serve(lambda _: completion(r"\boxed{m}", usage=usage))
    for _ in range(2):
        assert bench("-c", 1, "--max-total-tokens", 100) == 0
        assert asked(server) == [1, 2]
        assert "--max-total-tokens" in bench.err
    assert bench.counts == (2, 0, 0)
    assert bench() == 0
    assert asked(server) == [1, 2, 3, 4, 5, 6]


def test_a_retry_that_the_budget_cuts_short_is_missing_and_not_failed(bench, serve):
    serve(except_for({1: error(429, "wait", headers={"Retry-After": "600"})}))
    assert bench("-n", 2, "--max-total-tokens", 1) == 0
    assert (bench.counts, bench.summary["counts"]["missing"]) == ((1, 0, 0), 1)


def test_tokens_and_cost_are_reported(bench, serve):
    serve()
    bench("-n", 2)
    assert "Spent: 20 tokens read, 10 written\n" in bench.out
    bench("--price", 1000, 4000)
    assert bench.summary["cost"] == {"total": 0.12, "replies": 4}
    assert "60 tokens read, 30 written, at a cost of 0.1200 for the 4 replies with a price" in bench.out


def test_the_causes_of_failures_are_reported(bench, serve):
    serve(except_for({2: error(400, "flagged"), 3: error(400, "flagged"), 4: error(400, "prompt too long")}))
    assert bench() == 1
    assert bench.summary["errors"] == {"HTTP 400, flagged": 2, "HTTP 400, prompt too long": 1}
    assert "HTTP 400, flagged" in bench.out


def test_default_folders_resume_and_do_not_collide(bench, serve, tmp_path):
    server = serve()
    words = bench.words[:-2]
    other_data = write_problems(tmp_path / "other.jsonl", 1)
    for more in ([], [], ["-m", "org/stub"], ["-T", 1], ["--data", other_data]):
        assert bench.command(*words, "-n", 1, *more) == 0
    assert len(server.requests) == len(list(Path("runs").iterdir())) == 4


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (["--extra-body", "{top_k"], "--extra-body is not JSON"),
        (["--extra-body", '{"stream": true}'], "cannot set 'stream'"),
        (["--base-url", "127.0.0.1:8000"], "must look like"),
        (["--view", "sketch"], "no option 'view'"),
        (["--split", "train"], "no split 'train'"),
        (["--prompt", "problems.jsonl"], "has no {question}"),
        (["-m", ""], "name a model"),
    ],
)
def test_bad_arguments_name_their_cause_and_leave_no_folder(bench, more, cause):
    assert bench(*more) == 2
    assert cause in bench.err
    assert not bench.path.exists()
