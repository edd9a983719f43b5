import asyncio
import base64
import json
import re
from pathlib import Path
from threading import Event
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

import onshell
from onshell.cli import main
from onshell.integrations.translation import right_reply
from tests.integrations.cases import ABSURD, PROBLEMS, RIGHT, cases
from tests.integrations.frameworks import OFFLINE, ROOT, need, openreward_client, run, serving


@pytest.fixture(scope="module")
def url(problems, tmp_path_factory):
    need("openreward")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("server"))
        for name, value in OFFLINE.items():
            patch.setenv(name, value)
        with serving("--data", problems) as address:
            yield address


@pytest.fixture
def environments(url):
    with openreward_client(url) as client:
        yield {name: client.environments.get(name, base_url=url) for name in ("phybench", "feynmanbench")}


def post(url, body):
    headers = {"Content-Type": "application/json", "X-Session-ID": "test"}
    with urlopen(Request(url, json.dumps(body).encode(), headers)) as response:
        return json.load(response)


def test_each_environment_has_its_splits_and_one_tool(environments):
    splits = {name: environment.list_splits() for name, environment in environments.items()}
    assert splits == {"phybench": ["test"], "feynmanbench": ["test", "train", "hard"]}
    for environment in environments.values():
        [tool] = environment.list_tools()
        assert (tool.name, list(tool.input_schema["properties"])) == ("submit_answer", ["answer"])


@pytest.mark.parametrize(
    "names", [("me/FeynmanBench", None), ("me/onshell", "feynmanbench"), ("phybench", "feynmanbench")]
)
def test_an_environment_is_chosen_by_variant_or_else_by_name(url, names):
    with openreward_client(url) as client:
        environment = client.environments.get(*names, base_url=url)
        with environment.session(split="test", index=0) as session:
            assert [block.type for block in session.get_prompt()] == ["image", "text"]


def test_specs_say_only_where_a_task_stands(environments):
    specs = [task.task_spec for task in environments["phybench"].list_tasks("test")]
    assert specs == [{"id": str(n + 1), "split": "test", "index": n} for n in range(PROBLEMS)]


@pytest.mark.parametrize(
    "change",
    [
        {"id": "99"},
        {"index": 1},
        {"index": PROBLEMS},
        {"index": "0"},
        {"split": "train"},
        {"split": []},
        {"answer": "1"},
    ],
)
def test_an_invented_spec_is_refused(url, change):
    spec = {"id": "1", "split": "test", "index": 0} | change
    with pytest.raises(HTTPError) as refusal:
        post(f"{url}/create", {"env_name": "phybench", "task_spec": spec})
    assert refusal.value.code == 400
    assert "no such task" in refusal.value.read().decode()


def test_a_second_submission_earns_nothing(environments):
    from openreward.api.errors import ToolCallError

    with environments["phybench"].session(split="test", index=0) as session:
        first = session.call_tool("submit_answer", {"answer": "x"})
        assert (first.reward, first.finished) == (0, True)
        with pytest.raises(ToolCallError, match="finished"):
            session.call_tool("submit_answer", {"answer": RIGHT})


def test_the_train_split_is_reached_by_index_and_never_listed(url, environments):
    tasks = onshell.load("feynmanbench", split="train")
    task, environment = tasks[1_000_000], environments["feynmanbench"]
    assert environment.num_tasks("train") == len(tasks)
    with environment.session(split="train", index=1_000_000) as session:
        picture, text = session.get_prompt()
        assert (base64.b64decode(picture.data), text.text[: len(task.prompt)]) == (task.image, task.prompt)
        bare = re.sub("</?answer>", "", right_reply("feynmanbench", task))
        assert session.call_tool("submit_answer", {"answer": bare}).reward == 1
    with pytest.raises(HTTPError) as refusal:
        post(f"{url}/feynmanbench/tasks", {"split": "train"})
    assert "ask by index" in refusal.value.read().decode()


def test_64_clients_at_once_get_their_own_rewards_beside_absurd_answers(url):
    fair = [
        (name, n, case.reply, case.reward)
        for name in ("phybench", "feynmanbench")
        for n, case in enumerate(cases(name))
    ]
    episodes = [(name, 0, answer, 0) for name, answer in ABSURD] + (fair * 6)[:64]

    async def episode(together, name, index, answer):
        async with openreward_client(url, "AsyncOpenReward").environments as client:
            environment = client.get(name, base_url=url)
            async with environment.session(split="test", index=index) as session:
                await session.get_prompt()
                await together.wait()
                return (await session.call_tool("submit_answer", {"answer": answer})).reward

    async def everyone():
        together = asyncio.Barrier(len(episodes))
        return await asyncio.gather(*(episode(together, *row[:3]) for row in episodes))

    assert asyncio.run(everyone()) == pytest.approx([row[3] for row in episodes])


def test_an_answer_that_is_being_graded_holds_up_no_other(monkeypatch):
    """The grader of one answer waits here until the other has its reward."""
    need("openreward")
    from onshell.integrations import openreward

    started, released, real = Event(), Event(), openreward.grade_submission

    def grade(benchmark, reference, answer):
        if answer == "absurd":
            started.set()
            assert released.wait(60)
        return real(benchmark, reference, answer)

    async def both():
        served = openreward.environment("phybench", {"test": onshell.load("phybench")})
        one, other = (served(served.get_task("test", 1)) for _ in range(2))
        slow = asyncio.create_task(one._call_tool("submit_answer", {"answer": "absurd"}))
        await asyncio.to_thread(started.wait)
        quick = await other._call_tool("submit_answer", {"answer": RIGHT})
        released.set()
        return [result.root.output.reward for result in (quick, await slow)]

    monkeypatch.setattr(openreward, "grade_submission", grade)
    assert asyncio.run(both()) == [1, 0]


def test_a_bad_reference_gives_no_reward():
    need("openreward")
    from onshell.integrations.openreward import Submission, environment

    served = environment("phybench", {"test": onshell.load("phybench")})
    result = served(served.get_task("test", 0)).submit_answer(Submission(answer=RIGHT))
    assert (result.reward, result.finished) == (None, True)


def test_the_example_plays_an_episode(url):
    assert 0 <= float(run("python", ROOT / "examples/openreward_episode.py", url).split()[0]) <= 1


@pytest.fixture
def served(monkeypatch):
    """Runs the command up to where it would listen."""
    need("openreward")
    calls = []
    monkeypatch.setattr("onshell.integrations.openreward.serve", lambda *given: calls.append(given))

    def command(*words):
        assert main(["serve", *words]) == 0
        return calls.pop()

    return command


def test_options_go_to_the_benchmark_that_has_them(served):
    benchmarks, host, port = served("--train-share", "0.75", "--view", "text", "--topology", "A1")
    assert (host, port) == ("127.0.0.1", 8080)
    assert {split: len(tasks) for split, tasks in benchmarks["phybench"].items()} == {"test": 5, "train": 15}
    firsts = {split: tasks[0] for split, tasks in benchmarks["feynmanbench"].items()}
    assert {s: (t.tags["topology"], t.image) for s, t in firsts.items()} == {
        "test": ("A1", None),
        "train": ("A1", None),
    }


def test_a_generated_set_is_served_with_the_splits_that_it_has(served):
    assert main(["generate", "--out", "set", "--split", "train", "-n", "2", "--view", "text"]) == 0
    benchmarks, _, _ = served("--data", "set")
    sizes = {
        name: {split: len(tasks) for split, tasks in splits.items()} for name, splits in benchmarks.items()
    }
    assert sizes == {"phybench": {"test": PROBLEMS}, "feynmanbench": {"train": 2}}


def test_feynmanbench_is_served_where_phybench_cannot_be_fetched(served, monkeypatch, capsys):
    def offline(*_, **__):
        raise OSError("no network")

    monkeypatch.delenv("PHYBENCH_DATA")
    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", lambda *_, **__: None)
    monkeypatch.setattr("huggingface_hub.get_hf_file_metadata", offline)
    assert list(served()[0]) == ["feynmanbench"]
    assert "no network" in capsys.readouterr().err
    assert main(["serve", "--data", "missing.json"]) == main(["serve", "--sector", "B9"]) == 2


def test_the_dockerfile_copies_what_exists_and_listens_on_its_port(served):
    steps = [line.split(maxsplit=1) for line in (ROOT / "Dockerfile").read_text().splitlines() if line]
    assert all(
        Path(ROOT, name).exists() for step, rest in steps if step == "COPY" for name in rest.split()[:-1]
    )
    benchmarks, host, port = served(*json.loads(dict(steps)["CMD"])[2:])
    assert (list(benchmarks), host, str(port)) == (
        ["phybench", "feynmanbench"],
        "0.0.0.0",
        dict(steps)["EXPOSE"],
    )
