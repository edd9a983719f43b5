"""Generate train tasks and grade their references, with one worker and with more. Needs idle cores.

    python -m benchmarks.workers [-n TASKS] [--workers N]

Each figure is of the whole command, with its start. Exits with 1 if the outputs differ.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import onshell
from tests.dataset.folders import contents


def timed(*words: object) -> tuple[float, float, bytes]:
    """Seconds on the clock, seconds of CPU over all processes, and what the command prints."""
    before = os.times()
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-m", "onshell", *map(str, words)], capture_output=True, check=True
    )
    seconds, after = time.perf_counter() - start, os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return seconds, cpu, done.stdout


def compare(name: str, tasks: int, results: dict[int, tuple[float, float, object]]) -> bool:
    for workers, (seconds, cpu, output) in results.items():
        print(
            f"{name:9} --workers {workers}: {seconds:6.1f} s, {cpu:6.1f} s of CPU, "
            f"{tasks / seconds:4.0f} tasks/s, {results[1][0] / seconds:.2f}x, "
            f"{'same' if output == results[1][2] else 'OTHER'} output",
            flush=True,
        )
    return all(output == results[1][2] for *_, output in results.values())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("-n", "--limit", type=int, default=3_000, help="number of tasks (default: 3,000)")
    parser.add_argument("--workers", type=int, default=2, help="set against one (default: 2)")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        written = {}
        for workers in (1, args.workers):
            folder = Path(scratch, str(workers))
            *times, _ = timed(
                "generate", "--split", "train", "-n", args.limit, "-o", folder, "--workers", workers
            )
            written[workers] = (*times, contents(folder))
        same = compare("generate", args.limit, written)
        # A reply that is not the reference letter for letter, so that its amplitude is evaluated.
        pairs = Path(scratch, "pairs.jsonl")
        rows = (
            {"reference": task.reference, "reply": task.reference.replace("AMPLITUDE\n", "AMPLITUDE\n(1) ")}
            for task in onshell.load("feynmanbench", data=folder)
        )
        pairs.write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
        graded = {n: timed("grade", "--file", pairs, "--json", "--workers", n) for n in (1, args.workers)}
        return int(not (compare("grade", args.limit, graded) and same))


if __name__ == "__main__":
    sys.exit(main())
