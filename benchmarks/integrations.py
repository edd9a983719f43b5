"""CPU and peak memory of each integration, against an instant loopback server.

The frameworks' figures are those of their whole commands, in the environments that .ci/frameworks leaves.
Run: python -m benchmarks.integrations PHYBENCH_FILE [--only PART]
"""

import argparse
import json
import os
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from threading import Barrier
from urllib.request import Request, urlopen
from uuid import uuid4

import onshell
from benchmarks.peers import ROOT
from benchmarks.runner import Cost, measure
from onshell.integrations import trl, verl
from onshell.integrations.translation import right_reply
from onshell.messages import data_url
from tests.chat_server import ChatServer, error
from tests.chat_server import Request as ChatRequest
from tests.integrations.cases import ABSURD
from tests.integrations.frameworks import OFFLINE, serving

NAMES = ("phybench", "feynmanbench")
SAMPLES = 100
CLIENTS = 64
COMMANDS = {
    "verifiers-0.3.1": "vf-eval {name} -m stub -n {n} -r 1 -b {url} -k STUB_API_KEY -d --disable-env-server",
    "verifiers": "vf-eval {name} -m stub -n {n} --client.base-url {url} --client.api-key-var STUB_API_KEY "
    "--no-push --no-rich",
    "inspect": "inspect eval onshell/{name} --model openai-api/stub/stub -T limit={n} --display none",
}


def program(framework: str, name: str) -> str:
    return str(ROOT / ".ci" / "envs" / framework / "bin" / name)


def cost(command: list[str], **variables: str) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        return measure(command, Path(folder), variables | {"HOME": folder})


def right_replies(name: str) -> list[tuple[onshell.Task, str]]:
    return [(task, right_reply(name, task)) for task in onshell.load(name, limit=SAMPLES)]


def evaluations() -> None:
    known = {
        data_url(task.image) if task.image else task.prompt: reply
        for name in NAMES
        for task, reply in right_replies(name)
    }

    def answer(request: ChatRequest) -> object:
        return known.get(request.images[0] if request.images else request.parts[-1]["text"], unknown)

    unknown = error(400, "not one of the tasks")
    with ChatServer(answer, keep_requests=False) as server:
        for framework, line in COMMANDS.items():
            for name in NAMES:
                commands = (line.format(name=name, n=n, url=server.url).split() for n in (1, SAMPLES))
                one, many = (
                    cost([program(framework, first), *rest], STUB_BASE_URL=server.url)
                    for first, *rest in commands
                )
                each = 1000 * (many.seconds - one.seconds) / (SAMPLES - 1)
                print(
                    f"{framework} {name}: start-up {one.seconds:.1f} s, {each:.0f} ms a sample, "
                    f"{many.megabytes:.0f} MB"
                )


def rewards() -> None:
    ways: dict[str, Callable[[str, str, str], object]] = {
        "trl": lambda name, reply, reference: trl.reward(completions=[reply], reference=[reference])[0],
        "verl": lambda name, reply, reference: verl.compute_score(name, reply, reference)["score"],
    }
    for name in NAMES:
        rows = right_replies(name)
        # Each has tasks of its own, so that neither finds the other's verdicts in a cache.
        for start, (way, reward) in enumerate(ways.items()):
            (first, reply), *share = rows[start :: len(ways)]
            reward(name, reply, first.reference)
            before = time.process_time()
            assert all(reward(name, reply, task.reference) == 1 for task, reply in share)
            print(f"{way} {name}: {1000 * (time.process_time() - before) / len(share):.1f} ms a reply")


def exports() -> None:
    sets = ["phybench", "feynmanbench", "feynmanbench --split train -n 4000"]
    for tasks in sets:
        for form in ("trl", "verl", "sft"):
            before = time.monotonic()
            used = cost([sys.executable, "-m", "onshell", "export", *tasks.split(), "--format", form])
            print(
                f"export {tasks} --format {form}: {time.monotonic() - before:.1f} s, "
                f"{used.seconds:.1f} s of CPU, {used.megabytes:.0f} MB in its largest process"
            )


def post(url: str, body: object, session: str = "") -> str:
    headers = {"Content-Type": "application/json", "X-Session-ID": session}
    with urlopen(Request(url, json.dumps(body).encode(), headers)) as response:
        return str(response.read().decode())


def submit(url: str, together: Barrier, name: str, index: int, answer: str) -> tuple[float, float]:
    """The reward, and the seconds that it took to come."""
    session = uuid4().hex
    post(f"{url}/create", {"env_name": name, "split": "test", "index": index}, session)
    together.wait()
    before = time.monotonic()
    events = post(f"{url}/{name}/call", {"name": "submit_answer", "input": {"answer": answer}}, session)
    parts = [line.removeprefix("data: ") for line in events.splitlines() if line.startswith("data: ")]
    return json.loads("".join(parts[1:]))["output"]["reward"], time.monotonic() - before


def server() -> None:
    """In wall time, which is what a client waits."""
    fair = [(name, n, reply) for name in NAMES for n, (_, reply) in enumerate(right_replies(name))]
    before = time.monotonic()
    with serving(onshell=program("openreward", "onshell")) as url, ThreadPoolExecutor(2 * CLIENTS) as pool:
        print(f"serve: listens after {time.monotonic() - before:.1f} s")
        rounds = {"first round": [], "alone": [], "beside absurd answers": [(n, 0, a) for n, a in ABSURD]}
        for start, (title, absurd) in enumerate(rounds.items()):
            rows = absurd + fair[start :: len(rounds)][:CLIENTS]
            results = list(pool.map(partial(submit, url, Barrier(len(rows))), *zip(*rows, strict=True)))
            assert [reward for reward, _ in results] == [0] * len(absurd) + [1] * CLIENTS
            waits = [1000 * seconds for _, seconds in results[len(absurd) :]]
            print(f"{CLIENTS} clients, {title}: median {median(waits):.0f} ms, longest {max(waits):.0f} ms")
        before = time.monotonic()
        listed = json.loads(post(f"{url}/feynmanbench/tasks", {"split": "test"}))["tasks"]
        print(f"serve: lists {len(listed):,} tasks in {time.monotonic() - before:.1f} s")


def main() -> None:
    parts = {part.__name__: part for part in (rewards, server, evaluations, exports)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="PHYBench's problems")
    parser.add_argument("--only", choices=parts)
    args = parser.parse_args()
    os.environ.update(OFFLINE, PHYBENCH_DATA=str(args.data.resolve()))
    for part in [parts[args.only]] if args.only else parts.values():
        part()


if __name__ == "__main__":
    main()
