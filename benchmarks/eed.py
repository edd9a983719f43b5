"""Time our grader, the published EED scorer and Math-Verify on the same pairs, each seen once.

    python -m benchmarks.eed PAIRS.jsonl [-n COUNT] [--alone]

onshell remembers how it read a reference; "cold" forgets that before every pair. Then come our grader's
times for each type of answer, for input over a limit, and for a new process.
"""

import argparse
import json
import random
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path

import onshell
from benchmarks.peers import ROOT, peer_python
from tests.eed.oversized import OVER

# K becomes a new number each time, so that no text is seen twice.
TYPES = {
    "expression": (r"\frac{K m g}{M + m}\sin\theta", r"K g\sin\theta / (1 + M/m)"),
    "wrong expression": (r"2mg + K m\frac{v_0^2}{l}", r"2mg + m v_0^2/l"),
    "chain": (r"T = K\sqrt{l/g}", r"T = \frac{K}{\omega} = K\sqrt{\frac{l}{g}}"),
    "equation": (r"m\ddot x + K k x = 0", r"\ddot x = -K\frac{k}{m}x"),
    "inequality": (r"v > \sqrt{K g R}", r"v^2 > K g R"),
    "interval": (r"[0, K R)", r"0 \le r < K R"),
    "named parts": (r"a = g/K, T = m g", r"T = g m, \quad a = \frac{g}{K}"),
    "plus-minus": (r"\omega \pm K b", r"\omega \mp b K"),
    "matrix": (r"\begin{pmatrix} K & a \\ 0 & K \end{pmatrix}", r"[[K, a], [0, K]]"),
    "cases": (r"\begin{cases} K r & r < R \\ K R & r \ge R \end{cases}", r"K \min(r, R)"),
    "vector": (r"K q \vec v \times \vec B", r"-K q \mathbf{B} \times \mathbf{v}"),
    "derivative": (r"2 a K x", r"\frac{d}{dx}(K a x^2)"),
    "finite sum": (r"\frac{K N (N + 1)}{2}", r"\sum_{n=1}^N K n"),
    "definite integral": (r"K \ln\frac{b}{a}", r"\int_a^b \frac{K\,dr}{r}"),
    "units, by prefix": (r"K\,\mathrm{km}", r"K000\,\mathrm{m}"),
    "units, by pint": (r"K\,\mathrm{h}", r"K \cdot 60\,\mathrm{min}"),
    "reply of 100,000 tokens": ("K m g", r"Then $F = \frac{a}{b}$, and so on. " * 10_000 + r"\boxed{K g m}"),
}
FIRST_VERDICTS = ("expression", "units, by prefix", "units, by pint")


def timed(python: Path, grader: str, pairs: list[tuple[str, str]]) -> list[float]:
    command = [python, "-m", "benchmarks.eed_worker", grader]
    done = subprocess.run(
        command, input=json.dumps(pairs), stdout=subprocess.PIPE, text=True, check=True, cwd=ROOT
    )
    return json.loads(done.stdout.splitlines()[-1])


def print_comparison(pairs: list[tuple[str, str]], alone: bool) -> None:
    pythons = dict.fromkeys(("onshell", "onshell, cold"), Path(sys.executable))
    if not alone:
        installs = ["math-verify==0.9.0", "numpy", "timeout_decorator"], ["--no-deps", "opencompass==0.5.4"]
        pythons |= dict.fromkeys(("published", "math-verify"), peer_python("eed", *installs))
    print(f"{len(pairs)} pairs; CPU milliseconds a pair")
    print(f"{'':14}{'mean':>10}{'median':>10}{'99%':>10}{'worst':>10}{'mean / ours':>13}")
    ours = None
    for grader, python in pythons.items():
        times = sorted(1000 * seconds for seconds in timed(python, grader, pairs))
        mean = statistics.fmean(times)
        ours = ours or mean
        figures = (mean, statistics.median(times), times[len(times) * 99 // 100], times[-1])
        print(f"{grader:14}{''.join(f'{figure:10.2f}' for figure in figures)}{mean / ours:13.1f}", flush=True)


def numbered(kind: str, number: int) -> tuple[str, ...]:
    return tuple(text.replace("K", str(number)) for text in TYPES[kind])


def milliseconds(reference: str, answer: str, status: str) -> float:
    start = time.process_time()
    verdict = (onshell.grade_reply if "boxed" in answer else onshell.grade)(reference, answer)
    spent = time.process_time() - start
    assert verdict.status == status, verdict
    return 1000 * spent


def print_types() -> None:
    print("\nmedian CPU milliseconds for each type")
    for kind in TYPES:
        status = "wrong" if kind.startswith("wrong") else "correct"
        times = [milliseconds(*numbered(kind, number), status) for number in range(2, 23)]
        print(f"{kind:34}{statistics.median(times):10.2f}")
    print("\nCPU milliseconds to refuse input over a limit")
    for kind, answer in OVER.items():
        print(f"{kind:34}{milliseconds('x', answer, 'over_limit'):10.2f}")


def start_up(kind: str) -> float:
    """The CPU seconds of a new process, the interpreter's own start included."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-c", f"import onshell; onshell.grade{numbered(kind, 2)}"], check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pairs", type=Path, help="JSON Lines with reference and answer")
    parser.add_argument("-n", type=int, help="time a seeded sample of this size")
    parser.add_argument("--alone", action="store_true", help="leave out the other graders")
    args = parser.parse_args()
    rows = map(json.loads, args.pairs.read_text(encoding="utf-8").splitlines())
    pairs = list(dict.fromkeys((row["reference"], row["answer"]) for row in rows))
    random.Random(0).shuffle(pairs)
    print_comparison(pairs[: args.n], args.alone)
    print_types()
    print("\nmedian CPU seconds for a new process, the import and a first verdict")
    for kind in FIRST_VERDICTS:
        print(f"{kind:34}{statistics.median(start_up(kind) for _ in range(7)):10.3f}")


if __name__ == "__main__":
    main()
