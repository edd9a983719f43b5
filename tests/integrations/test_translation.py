from types import SimpleNamespace

import pytest

import onshell
from onshell.integrations.selection import select
from onshell.integrations.translation import grade_submission, reply_of, right_reply
from tests.integrations.cases import REFERENCE, RIGHT
from tests.shared import shared_path


def said(content, **fields):
    return {"role": "assistant", "content": content, **fields}


@pytest.mark.parametrize(
    ("completion", "reply"),
    [
        ("plain", "plain"),
        (None, ""),
        ([], ""),
        ([said(None, reasoning_content="private")], ""),
        (
            [
                said("first"),
                {"role": "user", "content": "again"},
                said("last"),
                {"role": "tool", "content": "x"},
            ],
            "last",
        ),
        (
            [
                said(
                    [
                        {"type": "reasoning", "text": "private"},
                        {"type": "text", "text": "a"},
                        {"type": "text", "text": "b"},
                    ]
                )
            ],
            "ab",
        ),
        ([SimpleNamespace(role="assistant", content=[SimpleNamespace(type="text", text="typed")])], "typed"),
    ],
)
def test_the_reply_is_what_the_assistant_said_last(completion, reply):
    assert reply_of(completion) == reply


BARE = r"2gm + 4 m v_0^2/l"


@pytest.mark.parametrize(
    ("answer", "score"),
    [
        (BARE, 100),
        (f"T = {BARE}", 100),
        (f"${BARE}$", 100),
        (f"\\[\n{BARE}\n\\]", 100),
        ("2gm\n+ 4 m v_0^2/l", 100),
        (RIGHT, 100),
        (f"At rest it is \\boxed{{2mg}}. In motion, {RIGHT}.", 100),
        (f"<think>\\boxed{{2mg}}?</think>{BARE}", 100),
        (f"<think>{BARE}", 0),
        (r"2mg + 2m v_0^2/l", 140 / 3),
        (f"{BARE}}} + x {{", 0),
        ("", 0),
    ],
)
def test_a_submission_to_phybench_needs_no_box(answer, score):
    assert grade_submission("phybench", REFERENCE, answer).score == pytest.approx(score)


@pytest.mark.parametrize(
    "form",
    ["{}", "<answer>{}</answer>", "My answer:\n{}", "<think>LEGS\n</think>{}", "```\n{}\n```", "{}</answer>"],
)
def test_a_submission_to_feynmanbench_needs_no_tags(form):
    [task] = onshell.load("feynmanbench", limit=1)
    block = right_reply("feynmanbench", task).removeprefix("<answer>").removesuffix("</answer>")
    assert grade_submission("feynmanbench", task.reference, form.format(block)).score == 100


@pytest.mark.parametrize("view", ["picture", "text"])
def test_a_right_reply_has_only_the_sections_that_the_prompt_asks_for(view):
    for task in onshell.load("feynmanbench", limit=5, view=view):
        reply = right_reply("feynmanbench", task)
        assert reply.startswith("<answer>\nLEGS\n")
        assert task.grade(reply).score == 100


def test_right_replies_to_the_public_problems_earn_everything():
    tasks = select("phybench", data=shared_path("phybench/PHYBench-fullques_v1.json"))
    assert len(tasks) == 100
    for task in tasks:
        reply = right_reply("phybench", task)
        assert task.grade(reply).score == 100, task.id
        assert reply.removeprefix(task.solution).count("\\boxed") == 1, task.id
