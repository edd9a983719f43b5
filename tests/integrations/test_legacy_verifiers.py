import asyncio
import json
import shlex
from collections import Counter
from pathlib import Path

import pytest

import feynmanbench
import onshell
import phybench
from onshell.integrations.selection import TRAIN_SIZE
from onshell.integrations.verifiers import THINK
from onshell.messages import data_url
from tests.chat_server import ChatServer
from tests.integrations.cases import PROBLEMS, RIGHT
from tests.integrations.frameworks import legacy_eval, need, run


@pytest.fixture(autouse=True)
def installed():
    need("verifiers-0.3.1")


def test_the_command_that_people_run_today():
    """To the letter: the registry in the working folder sends that model's requests to loopback."""
    command = """vf-eval phybench -m gpt-4.1-mini -n 20 -r 3 -t 1024 -T 0.7 -a '{"use_think": "true"}'"""
    with ChatServer(lambda request: "No idea." if "number 1" in request.text else RIGHT) as server:
        entry = {
            "endpoint_id": "gpt-4.1-mini",
            "model": "gpt-4.1-mini",
            "url": server.url,
            "key": "STUB_API_KEY",
        }
        Path("configs").mkdir()
        lines = (f'{name} = "{value}"\n' for name, value in entry.items())
        Path("configs/endpoints.toml").write_text("".join(["[[endpoint]]\n", *lines]))
        shown = run(*shlex.split(command))
    assert "reward: avg - 0.450" in shown
    assert Counter(Counter(request.text for request in server.requests).values()) == {3: 20}
    sent = [request.body for request in server.requests]
    assert {(b["messages"][0]["content"], b["max_completion_tokens"], b["temperature"]) for b in sent} == {
        (THINK, 1024, 0.7)
    }


def test_options_reach_the_train_split():
    options = {"split": "train", "sector": "B1", "vertices": 4, "view": "sketch", "order": "easy-to-hard"}
    with ChatServer(lambda request: "No idea.") as server:
        words = "-m", "stub", "-n", 2, "-r", 1, "-a", json.dumps(options), "--disable-env-server"
        legacy_eval("feynmanbench", server.url, *words)
    tasks = onshell.load("feynmanbench", limit=TRAIN_SIZE, **options)[:2]
    assert sorted(r.images for r in server.requests) == sorted([data_url(task.image)] for task in tasks)


@pytest.mark.parametrize(
    ("given", "thinks"), [(True, True), ("True", True), (False, False), ("false", False)]
)
def test_use_think_is_a_boolean_or_its_spelling(given, thinks):
    prompt = phybench.load_environment(use_think=given).get_eval_dataset()[0]["prompt"]
    assert [message["content"] for message in prompt[:-1]] == [THINK] * thinks


def test_another_spelling_is_refused():
    with pytest.raises(onshell.OnshellError, match="use_think must be true or false"):
        phybench.load_environment(use_think="perhaps")


def test_phybench_trains_only_on_what_is_set_aside():
    whole, shared = phybench.load_environment(), phybench.load_environment(train_share=0.8)
    assert (whole.build_dataset(), len(whole.get_eval_dataset())) == (None, PROBLEMS)
    train, test = (
        {row["info"]["id"] for row in rows} for rows in (shared.get_dataset(), shared.get_eval_dataset())
    )
    assert (len(train), len(test), train & test) == (16, 4, set())


def test_feynmanbench_trains_on_its_train_split():
    rows = feynmanbench.load_environment(limit=3, view="text").get_dataset()
    tasks = onshell.load("feynmanbench", split="train", limit=3, view="text")
    assert list(rows["answer"]) == [task.reference for task in tasks]


@pytest.mark.parametrize("arguments", [(), (5, 2), (50, 1, True), (5, 3, True, 7)])
def test_the_short_way_to_the_inputs_gives_what_verifiers_would(arguments):
    environment = phybench.load_environment()
    short = environment._get_eval_inputs(*arguments)
    environment.build_eval_dataset()
    assert short == environment._get_eval_inputs(*arguments)


def test_a_bad_reference_is_an_error_of_the_rollout():
    state = {}
    asyncio.run(phybench.load_environment().reward(RIGHT, r"\frac{m}{", state))
    assert "reference" in str(state["error"])
