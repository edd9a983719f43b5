import pytest

from onshell.runs.judging import ANALYSES
from tests.chat_server import error
from tests.runs.problems import asked, except_for, number


@pytest.fixture
def judged(bench, serve):
    serve(except_for({2: r"<think>private</think>\boxed{m}", 4: r"\boxed{g}", 5: "I cannot tell."}))
    bench()
    return lambda *models: bench.command("judge", bench.path, "-m", *models)


def test_wrong_solutions_are_classed_and_no_score_changes(bench, serve, judged):
    before = bench.summary["metrics"]
    server = serve(lambda request: f"MISTAKE: {'symbolic' if request.body['model'] == 'c' else 'perception'}")
    assert judged("a", "b") == 0
    assert judged("a", "b", "-m", "c") == 0
    assert asked(server) == [2, 2, 2, 4, 4, 4]
    assert all("Add the weights." in r.text and "private" not in r.text for r in server.requests)
    assert {s.task.id: s.vote for s in bench.samples if s.vote} == {
        n: {"mistake": "perception"} for n in "24"
    }
    assert bench.summary["metrics"] == before
    assert "model-labelled" in bench.out


@pytest.mark.parametrize("trouble", [error(500, "down"), "Hard to say."])
def test_only_what_brought_no_label_is_asked_again(serve, judged, trouble):
    serve(lambda request: trouble if number(request) == 4 else "MISTAKE: semantic")
    assert judged("a") == 1
    server = serve(lambda _: "MISTAKE: semantic")
    assert judged("a") == 0
    assert asked(server) == [4]


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("The first mistake: symbolic? No.\n\n**MISTAKE:** Semantic.", "semantic"),
        ("MISTAKE: <physical perception>", "perception"),
        ('{"mistake": "symbolic"}', "symbolic"),
        ("Mistake:\nRobust reasoning (semantic)", "semantic"),
        ("MISTAKE: semantic or symbolic", None),
        ("<think>MISTAKE: semantic", None),
        ("MISTAKE: <class>", None),
    ],
)
def test_reading_the_class_of_a_mistake(text, label):
    assert ANALYSES["phybench"].labels(text).get("mistake") == label


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("CP3: pass\nCP4: PASS\nCP5: fail", "pass pass fail"),
        ("CP3: pass, CP4: fail, CP5: fail", "pass fail fail"),
        ("- **CP3 (topology):** Passed\n| CP4 | fail |\nCP5 = pass", "pass fail pass"),
        ("CP3: pass\nCP4: pass", ""),
        ("CP3: pass/fail\nCP4: pass\nCP5: pass", ""),
        ("CP3: does not pass\nCP4: pass\nCP5: pass", ""),
    ],
)
def test_reading_votes(text, labels):
    assert list(ANALYSES["feynmanbench"].labels(text).values()) == labels.split()
