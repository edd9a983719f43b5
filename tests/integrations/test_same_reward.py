"""Every integration awards the same reward for the same reply."""

import pytest

from onshell.integrations import trl, verl
from tests.chat_server import ChatServer
from tests.integrations.cases import cases, model, rewards
from tests.integrations.frameworks import (
    inspect_eval,
    legacy_eval,
    need,
    openreward_client,
    serving,
    taskset_eval,
)

# Each gives, by task, the reward and the metrics that the framework shows.


def in_legacy_verifiers(benchmark, given, url):
    need("verifiers-0.3.1")
    rollouts = legacy_eval(benchmark, url, "-m", "stub", "-n", 6, "-r", 1)
    return {r["info"]["id"]: (r["reward"], r["metrics"]) for r in rollouts}


def in_first_tasksets(benchmark, given, url):
    need("verifiers-0.3.1")
    return _of_traces(taskset_eval(benchmark, url, "-n", 6, command="eval"))


def in_verifiers(benchmark, given, url):
    need("verifiers")
    return _of_traces(taskset_eval(benchmark, url, "-n", 6))


def _of_traces(traces):
    return {
        t["task"]["key"]: (sum(r["score"] * r["weight"] for r in t["rewards"].values()), t["metrics"])
        for t in traces
    }


def in_inspect(benchmark, given, url):
    need("inspect")
    scores = {s.id: s.scores["verdict"] for s in inspect_eval(benchmark, url, "-T", "limit=6").samples}
    assert all(scores[c.task.id].explanation == c.task.grade(c.reply).reason for c in given)
    return {name: (score.value["reward"], score.value) for name, score in scores.items()}


def in_openreward(benchmark, given, url):
    need("openreward")
    found = {}
    with serving("-n", 6) as address, openreward_client(address) as client:
        environment = client.environments.get(benchmark, base_url=address)
        for task, case in zip(environment.list_tasks("test"), given, strict=True):
            with environment.session(task=task) as session:
                result = session.call_tool("submit_answer", {"answer": case.reply})
            found[task.task_spec["id"]] = result.reward, result.metadata
    return found


def in_trl(benchmark, given, url):
    found = trl.reward(
        prompts=[c.task.prompt for c in given],
        completions=[[{"role": "assistant", "content": c.reply}] for c in given],
        reference=[c.task.reference for c in given],
    )
    return {c.task.id: (reward, None) for c, reward in zip(given, found, strict=True)}


def in_verl(benchmark, given, url):
    source = f"onshell/{benchmark}"
    return {c.task.id: (verl.compute_score(source, c.reply, c.task.reference)["score"], None) for c in given}


ASKERS = [in_legacy_verifiers, in_first_tasksets, in_verifiers, in_inspect]


@pytest.mark.parametrize("name", ["phybench", "feynmanbench"])
@pytest.mark.parametrize("drive", [*ASKERS, in_openreward, in_trl, in_verl])
def test_the_same_replies_earn_the_same_rewards(drive, name):
    given = cases(name)
    with ChatServer(model(given)) as server:
        found = drive(name, given, server.url)
    assert {task: reward for task, (reward, _) in found.items()} == rewards(given)
    for case in given:
        if (shown := found[case.task.id][1]) is not None:
            metrics = case.task.grade(case.reply).metrics
            metrics = metrics | ({"truncated": case.truncated} if drive in ASKERS else {})
            assert {key: shown[key] for key in metrics} == metrics
