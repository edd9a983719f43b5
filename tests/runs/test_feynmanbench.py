import base64
import subprocess
import sys

import pytest

import onshell
from onshell.runs import Run
from onshell.runs.grading import regrade
from tests.chat_server import completion, error


@pytest.fixture
def feynman(bench):
    return lambda *more: bench.command("eval", "feynmanbench", "-n", 3, "--out", bench.path, *more)


def oracle(**options):
    """Knows each task by its picture, or by its prompt if it has none."""
    known = {
        task.image or task.prompt: task.reference for task in onshell.load("feynmanbench", limit=3, **options)
    }

    def answer(request):
        pictures = [base64.b64decode(url.removeprefix("data:image/png;base64,")) for url in request.images]
        return known[pictures[0] if pictures else request.text]

    return answer


def test_picture_and_prompt_are_sent_and_kept_with_the_floor(bench, serve, feynman):
    serve(oracle())
    assert feynman("-m", "stub") == 0
    run = regrade(Run.open(bench.path))
    for sample, task in zip(run.samples(), onshell.load("feynmanbench", limit=3), strict=True):
        assert sample.verdict.score == 100
        assert run.picture(sample.task) == task.image
        assert sample.task.baseline == task.grade(sample.task.baseline_reply)
    assert "baseline" in bench.out


def test_the_text_view_sends_no_picture_and_counts_two_checkpoints(bench, serve, feynman):
    server = serve(oracle(view="text"))
    assert feynman("-m", "stub", "--view", "text") == 0
    assert not any(request.images for request in server.requests)
    assert [s.verdict.metrics for s in regrade(Run.open(bench.path)).samples()] == [{"cp4": 1, "cp5": 1}] * 3


@pytest.mark.parametrize(
    "refusal", [error(400, "stub is not a multimodal model"), error(500, "image input is not supported")]
)
def test_a_text_only_model_stops_the_run_at_once(bench, serve, feynman, refusal):
    server = serve(lambda _: refusal)
    assert feynman("-m", "stub", "-c", 1) == 2
    assert "does not take pictures" in bench.err
    assert len(server.requests) == 1


@pytest.mark.parametrize(("picture_tokens", "status", "saved"), [(0, 2, 0), (64, 0, 3)])
def test_a_server_that_silently_drops_the_picture_is_found_out(
    bench, serve, feynman, picture_tokens, status, saved
):
    def answer(request):
        return completion(
            "?", usage={"prompt_tokens": 9 + len(request.text) // 3 + picture_tokens * len(request.images)}
        )

    serve(answer)
    assert feynman("-m", "stub") == status
    assert len(bench.samples) == saved
    assert ("does not take pictures" in bench.err) == bool(status)


def test_the_baseline_needs_no_client(bench):
    script = (
        "import sys; from onshell.cli import main\n"
        "assert main(['eval', 'feynmanbench', '-n', '3', '--out', 'run']) == 0\n"
        "assert not {'openai', 'huggingface_hub'} & sys.modules.keys()"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8", check=True)
    assert "blind (baseline)" in done.stdout
    assert [sample.verdict == sample.task.baseline for sample in bench.samples] == [True] * 3


def test_a_default_spelled_out_resumes_and_another_view_does_not(bench, feynman):
    assert feynman() == feynman("--view", "picture", "--seed", 0, "--split", "test") == 0
    assert feynman("--view", "sketch") == 2
    assert "view is not set there and 'sketch' here" in bench.err


def test_judges_vote_on_three_checkpoints(bench, serve, feynman):
    serve(oracle())
    feynman("-m", "stub")
    votes = {"a": "pass pass fail", "b": "pass fail fail", "c": "fail pass pass"}
    serve(lambda request: "CP3: {}\nCP4: {}\nCP5: {}".format(*votes[request.body["model"]].split()))
    assert bench.command("judge", bench.path, "-m", *votes) == 0
    assert [sample.vote for sample in bench.samples] == [{"cp3": "pass", "cp4": "pass", "cp5": "fail"}] * 3
    agreement = {
        name: row["agreement"]["mean"] for name, row in bench.summary["judged"]["checkpoints"].items()
    }
    assert agreement == {"cp3": 1, "cp4": 1, "cp5": 0}
    assert bench.mean("cp5") == 1
