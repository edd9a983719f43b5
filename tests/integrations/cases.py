"""Replies with known rewards, which every integration is given."""

import json
from dataclasses import dataclass

import pytest

import onshell
from onshell.messages import data_url
from tests.chat_server import completion

REFERENCE = r"2mg + 4m\frac{v_0^2}{l}"
RIGHT = r"\boxed{\frac{4 m v_0^2}{l} + 2 g m}"
PROBLEMS = 20
ABSURD = [
    ("phybench", r"9^{9^{9^{9^{9}}}} + (10^{10})!"),
    ("phybench", "(a+b+c+d+m+g)^{9999}" * 300),
    ("phybench", "{" * 1_000_000),
    ("feynmanbench", "AMPLITUDE\n\\mathrm{Tr}[" + r"\slashed{p}_1 \gamma^\mu \gamma_\mu " * 1000 + "]"),
]


@dataclass
class Case:
    task: onshell.Task
    reply: str
    reward: float
    truncated: bool = False


def write_problems(path):
    """Beside those that count, one whose answer is withheld and one whose answer cannot be read."""
    answers = ["", r"\frac{m g}{", *[REFERENCE] * PROBLEMS]
    rows = [
        {
            "id": n,
            "tag": "MECHANICS",
            "content": f"Find the tension in rope number {n}.",
            "solution": r"Without motion it would be $\boxed{2mg}$.",
            "answer": answer,
        }
        for n, answer in enumerate(answers, -1)
    ]
    path.write_text(json.dumps(rows))
    return path


def cases(benchmark):
    """For the first six tasks that an integration gives out."""
    if benchmark == "phybench":
        tasks = onshell.load("phybench")[1:7]
        replies = [
            (f"<think>Perhaps \\boxed{{0}}.</think> It is {RIGHT}.", 1),
            (f"Without tags: {RIGHT}", 1),
            (r"\boxed{2mg + 2m\frac{v_0^2}{l}}", 7 / 15),
            (r"\boxed{\sqrt{}^}", 0),
            ("I do not know.", 0),
            (f"<think>It may be {RIGHT}, but", 0, True),
        ]
    else:
        tasks = onshell.load("feynmanbench", limit=6)
        keys = [task.reference for task in tasks]
        replies = [
            (f"<think>Let me look.</think>\n{keys[0]}", 1),
            (keys[1], 1),
            (keys[2].replace("AMPLITUDE\n", "AMPLITUDE\n(7) "), 0.8),
            ("<answer>\nAMPLITUDE\n1\n</answer>", 0),
            ("I do not know.", 0),
            (f"<think>It may be {keys[5]}, but", 0, True),
        ]
    return [Case(task, *reply) for task, reply in zip(tasks, replies, strict=True)]


def rewards(given):
    return pytest.approx({case.task.id: case.reward for case in given})


def model(given):
    """Knows a task only by its whole prompt and its picture. Its separate reasoning holds the answer."""

    def answer(request):
        [case] = (
            case
            for case in given
            if case.task.prompt in request.text
            and request.images == ([data_url(case.task.image)] if case.task.image else [])
        )
        reasoning = RIGHT + case.task.reference
        return completion(case.reply, "length" if case.truncated else "stop", reasoning_content=reasoning)

    return answer
