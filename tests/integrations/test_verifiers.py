import asyncio
from itertools import islice
from types import SimpleNamespace

import pytest

import feynmanbench
import onshell
import phybench
from tests.chat_server import ChatServer, error
from tests.integrations.cases import RIGHT
from tests.integrations.frameworks import need, taskset_eval


@pytest.fixture(autouse=True)
def installed():
    need("verifiers")


def test_the_default_is_plain_local_chat_that_tries_again():
    def answer(request):
        if "number 2." in request.text:
            return error(400, "refused")
        seen = sum(other.text == request.text for other in server.requests)
        return error(429, "slow down", headers={"Retry-After": "0"}) if seen == 1 else RIGHT

    words = "-n", 2, "--sampling.temperature", 0.7, "--env.taskset.use-think", "false"
    with ChatServer(answer) as server:
        traces = {trace["task"]["key"]: trace for trace in taskset_eval("phybench", server.url, *words)}
    assert traces["1"]["rewards"] == {"reward": {"score": 1, "weight": 1}}
    assert traces["1"]["agent"]["runtime"]["type"] == "subprocess"
    assert not traces["2"].get("rewards")
    assert "refused" in str(traces["2"]["errors"])
    for request in server.requests:
        assert [message["role"] for message in request.body["messages"]] == ["user"]
        assert (request.body.get("tools"), request.body["temperature"]) == (None, 0.7)


def test_options_reach_the_train_split():
    options = {"split": "train", "sector": "B1,B2", "vertices": "4", "view": "text", "order": "easy-to-hard"}
    tasks = onshell.load("feynmanbench", **options)[:2]
    words = [word for name, value in options.items() for word in (f"--env.taskset.{name}", value)]
    with ChatServer(lambda request: next(t.reference for t in tasks if t.prompt in request.text)) as server:
        traces = taskset_eval("feynmanbench", server.url, "-n", 2, *words)
    assert {t["task"]["key"]: t["metrics"] for t in traces} == {
        t.id: {"cp4": 1, "cp5": 1, "truncated": 0} for t in tasks
    }


def test_the_whole_train_split_is_never_listed():
    from onshell.integrations.verifiers.v1 import FeynmanbenchConfig

    whole, part = (
        feynmanbench.FeynmanbenchTaskset(FeynmanbenchConfig(split="train", limit=n)) for n in (None, 2)
    )
    with pytest.raises(ValueError, match="infinite"):
        whole.shuffle()
    assert part.bounded
    assert [task.key for task in islice(whole, 2)] == [task.key for task in part]


def test_a_bad_reference_leaves_no_reward():
    from onshell.integrations.verifiers.v1 import PhybenchConfig

    task = next(iter(phybench.PhybenchTaskset(PhybenchConfig()))).with_data(answer=r"\frac{m}{")
    with pytest.raises(onshell.OnshellError, match="reference"):
        asyncio.run(task.reward(SimpleNamespace(last_reply=RIGHT)))


def test_load_environment_says_what_to_do_instead():
    with pytest.raises(onshell.OnshellError, match="vf-eval phybench"):
        phybench.load_environment()
