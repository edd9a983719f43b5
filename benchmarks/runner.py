"""CPU per sample of `onshell eval` and of Inspect against an instant loopback server, and our peak memory.

Our figure includes grading and the report. Inspect only looks for the reference in the reply.
No two replies have the same answer, so no cache helps. Run: python -m benchmarks.runner
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from itertools import count
from pathlib import Path
from typing import NamedTuple

from benchmarks.peers import peer_python
from onshell.runs import Run
from tests.chat_server import ChatServer, Request

CONCURRENCY = "64"
QUESTION = r"A bead of mass $m$ is at $\theta$ on a hoop of mass $M$, radius $R$ and rate $\omega$. " * 15
WORKING = "Energy is conserved, so $\\frac{1}{2} m v^2 = m g R (1 - \\cos\\theta)$ further down. " * 35
INSPECT_TASK = """
from inspect_ai import Task, task
from inspect_ai.dataset import FieldSpec, json_dataset
from inspect_ai.scorer import includes

@task
def problems():
    fields = FieldSpec(input="content", target="answer")
    return Task(json_dataset("problems.jsonl", fields), scorer=includes())
"""
INSPECT_COUNT = """
from inspect_ai.log import list_eval_logs, read_eval_log
print(read_eval_log(list_eval_logs("logs")[0], header_only=True).results.completed_samples)
"""
_serial = count(1)


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def answer(request: Request) -> str:
    """One reply in three is right; the others take the whole way through partial credit."""
    n, k = int(re.findall(r"Problem (\d+)", request.text)[0]), next(_serial)
    factor = n * k + (k % 3 > 0)
    return rf"{WORKING}\boxed{{\sqrt{{\frac{{{factor} g R}}{{{k}(M + m)}}}} + R^2 \omega \sin\theta}}"


def write_problems(folder: Path, tasks: int) -> None:
    with (folder / "problems.jsonl").open("w") as file:
        for n in range(1, tasks + 1):
            reference = rf"\omega R^2 \sin\theta + \sqrt{{\frac{{{n} g R}}{{m + M}}}}"
            row = {"id": n, "tag": f"D{n % 6}", "content": f"Problem {n}. {QUESTION}", "answer": reference}
            print(json.dumps(row), file=file)


def measure(command: list[str], folder: Path, variables: dict[str, str]) -> Cost:
    environment = os.environ | variables | {"NO_PROXY": "127.0.0.1"}
    with (folder / "log").open("w+") as log:
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit((folder / "log").read_text())
    return Cost(
        usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    )


def evaluation(url: str, repeats: int) -> list[str]:
    endpoint = ["-m", "stub", "--base-url", url, "-c", CONCURRENCY]
    return ["eval", "phybench", *endpoint, "--data", "problems.jsonl", "--out", "run", "-r", str(repeats)]


def onshell(words: list[str], folder: Path) -> Cost:
    return measure([sys.executable, "-m", "onshell", *words], folder, {"OPENAI_API_KEY": "none"})


def ours(url: str, tasks: int, repeats: int = 1) -> Cost:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_problems(folder, tasks)
        cost = onshell(evaluation(url, repeats), folder)
        assert json.loads((folder / "run/summary.json").read_text())["counts"]["graded"] == tasks * repeats
        return cost


def inspect(url: str, tasks: int) -> Cost:
    python = str(peer_python("inspect", ["inspect-ai==0.3.299", "openai>=3.4"]))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_problems(folder, tasks)
        (folder / "problems.py").write_text(INSPECT_TASK)
        command = [python, "-m", "inspect_ai._cli.main", "eval", "problems.py", "--display", "none"]
        options = ["--model", "openai-api/stub/stub", "--max-connections", CONCURRENCY]
        cost = measure(command + options, folder, {"STUB_BASE_URL": url, "STUB_API_KEY": "none"})
        assert int(subprocess.check_output([python, "-c", INSPECT_COUNT], cwd=folder)) == tasks
        return cost


def compare_cpu(url: str, samples: int) -> None:
    print(f"{samples:,} samples    start-up   CPU per sample   without start-up")
    whole = {}
    for name, run in (("onshell", ours), ("Inspect", inspect)):
        run(url, 1)  # leaves bytecode behind
        start, whole[name] = run(url, 1).seconds, run(url, samples).seconds
        each, further = 1000 * whole[name] / samples, 1000 * (whole[name] - start) / (samples - 1)
        print(f"{name:<16} {start:6.2f} s {each:13.2f} ms {further:15.2f} ms", flush=True)
    print(f"Inspect takes {whole['Inspect'] / whole['onshell']:.1f} times our CPU")


def compare_memory(url: str) -> None:
    for tasks, repeats in ((100, 20), (100, 200), (2_000, 1), (20_000, 1)):
        peak = ours(url, tasks, repeats).megabytes
        print(f"{tasks * repeats:>6,} samples of {tasks:>6,} tasks: peak {peak:.0f} MB", flush=True)


def time_commands(url: str) -> None:
    commands = {
        "--help": ["--help"],
        "grade one pair": ["grade", r"2mg + 4m\frac{v_0^2}{l}", "2mg + 2m v_0^2/l"],
        "eval feynmanbench -n 60": ["eval", "feynmanbench", "-n", "60"],
        "eval, 100 tasks 100 times": evaluation(url, 100),
        "the same, finished": evaluation(url, 100),
        "report": ["report", "run"],
        "report --regrade": ["report", "run", "--regrade", "--workers", "1"],
        "grade --file, those replies": ["grade", "--file", "pairs.jsonl", "--workers", "1"],
    }
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_problems(folder, 100)
        for title, words in commands.items():
            if "pairs.jsonl" in words:
                write_pairs(folder)
            cost = onshell(words, folder)
            print(f"{title:<28} {cost.seconds:6.2f} s of CPU, peak {cost.megabytes:.0f} MB", flush=True)


def write_pairs(folder: Path) -> None:
    with (folder / "pairs.jsonl").open("w") as file:
        for sample in Run.open(folder / "run").samples():
            print(json.dumps({"reference": sample.task.reference, "reply": sample.reply.text}), file=file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=2000, help="for the comparison of CPU")
    parser.add_argument("--only", choices=("cpu", "memory", "commands"))
    args = parser.parse_args()
    with ChatServer(answer, keep_requests=False) as server:
        if args.only in (None, "cpu"):
            compare_cpu(server.url, args.samples)
        if args.only in (None, "memory"):
            compare_memory(server.url)
        if args.only in (None, "commands"):
            time_commands(server.url)


if __name__ == "__main__":
    main()
