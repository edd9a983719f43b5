"""Time our grader, the published EED scorer and Math-Verify on the same pairs, each seen once.

python -m benchmarks.eed PAIRS.jsonl [-n COUNT]
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.peers import ROOT, peer_python

FIRST_VERDICTS = {
    "an expression": r"import onshell; onshell.grade(r'2mg + 4m\frac{v_0^2}{l}', r'2mg + 2m v_0^2/l')",
    "a number with units": r"import onshell; onshell.grade(r'1.5\,\mathrm{km}', r'1500\,\mathrm{m}')",
}


def timed(python: Path, grader: str, pairs: list[tuple[str, str]]) -> list[float]:
    command = [python, "-m", "benchmarks.eed_worker", grader]
    done = subprocess.run(
        command, input=json.dumps(pairs), stdout=subprocess.PIPE, text=True, check=True, cwd=ROOT
    )
    return json.loads(done.stdout.splitlines()[-1])


def start_up(program: str) -> float:
    """The median wall time of a new process, the interpreter's own start included."""
    seconds = []
    for _ in range(7):
        start = time.perf_counter()
        subprocess.run([sys.executable, "-c", program], check=True)
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path, help="JSON Lines with reference and answer")
    parser.add_argument("-n", type=int, help="time a seeded sample of this size")
    args = parser.parse_args()
    rows = map(json.loads, args.pairs.read_text(encoding="utf-8").splitlines())
    pairs = list(dict.fromkeys((row["reference"], row["answer"]) for row in rows))
    random.Random(0).shuffle(pairs)
    pairs = pairs[: args.n]

    peers = peer_python(
        "eed", ["math-verify==0.9.0", "numpy", "timeout_decorator"], ["--no-deps", "opencompass==0.5.4"]
    )
    print(f"{len(pairs)} pairs; CPU milliseconds a pair")
    print(f"{'':12}{'mean':>10}{'median':>10}{'99%':>10}{'worst':>10}{'mean / ours':>13}")
    ours = None
    for grader, python in (("onshell", Path(sys.executable)), ("published", peers), ("math-verify", peers)):
        times = sorted(1000 * seconds for seconds in timed(python, grader, pairs))
        mean = statistics.fmean(times)
        ours = ours or mean
        figures = (mean, statistics.median(times), times[len(times) * 99 // 100], times[-1])
        print(f"{grader:12}{''.join(f'{figure:10.2f}' for figure in figures)}{mean / ours:13.0f}", flush=True)
    for kind, program in FIRST_VERDICTS.items():
        print(f"new process, import and first verdict on {kind}: {start_up(program):.3f} s")


if __name__ == "__main__":
    main()
