"""Time all five checkpoints over the FeynmanBench test set, through `onshell.grade_diagram`.

python -m benchmarks.checkpoints [--split test|train] [-n TASKS]

Each reply is its reference rewritten: other names, another routing, factors in another order. A wrong one
also has one fault in its amplitude. "Cold" sees its reference for the first time, though the random point of
its process may be known; "warm" is a further reply to the same reference, as in training.
"""

import argparse
import random
import statistics
import time
from collections import defaultdict

import onshell
from onshell.feynman.block import read_reference
from onshell.feynman.evaluation import clear_caches
from tests.feynman.rewriting.answer import Answer
from tests.feynman.rewriting.faults import FAULTS
from tests.feynman.rewriting.rewrites import rewrite

AMPLITUDE_FAULTS = [fault for fault, checkpoints in FAULTS.items() if checkpoints == {"cp5"}]


def replies(reference: str, rng: random.Random) -> dict[str, str]:
    key = read_reference(reference)
    answer = Answer.of(key.diagram, key.amplitude.strip())
    faults = rng.sample(AMPLITUDE_FAULTS, len(AMPLITUDE_FAULTS))
    faulty = next(filter(None, (fault(answer, rng) for fault in faults)))
    return {"right": str(rewrite(answer, rng)), "wrong": str(rewrite(faulty, rng))}


def milliseconds(reference: str, reply: str) -> float:
    start = time.process_time()
    onshell.grade_diagram(reference, reply)
    return 1000 * (time.process_time() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--split", choices=("test", "train"), default="test")
    parser.add_argument("-n", type=int, help="number of tasks (default: all)")
    args = parser.parse_args()
    tasks = list(onshell.load("feynmanbench", split=args.split, limit=args.n))
    rng = random.Random(0)
    times: dict[tuple[str, str], list[float]] = defaultdict(list)
    for task in tasks:
        loops = read_reference(task.reference).diagram.loops
        groups = ["all", f"{loops} loops", *([f"{loops} loops, QCD"] * (task.tags["sector"] == "B6"))]
        for kind, reply in replies(task.reference, rng).items():
            read_reference.cache_clear()
            clear_caches()
            for cache in ("cold", "warm"):
                spent = milliseconds(task.reference, reply)
                for group in groups:
                    times[f"{kind}, {cache}", group].append(spent)
    print(f"{len(tasks):,} tasks; CPU milliseconds for five checkpoints")
    print(f"{'reply':14}{'diagrams':16}{'count':>7}{'mean':>9}{'median':>9}{'worst':>9}")
    for (kind, group), spent in sorted(times.items()):
        figures = (statistics.fmean(spent), statistics.median(spent), max(spent))
        print(f"{kind:14}{group:16}{len(spent):>7}", *(f"{figure:8.2f}" for figure in figures))


if __name__ == "__main__":
    main()
