"""Grades every FeynmanBench reference as it stands, rewritten, and with each single fault.

    python -m checks.references [--split test|train|hard] [--seed S] [-n TASKS] [--workers N]

A separate evaluator decides whether a fault changes the integrand. Exits with 1 on any misgrade.
"""

import argparse
import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import onshell
from tests.feynman.rewriting.trials import Trial, trials

COLUMNS = ("answers", "should pass", "misgraded")


def run(reference: str, seed: int) -> list[Trial]:
    return list(trials(reference, seed))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--split", default="test")
    parser.add_argument("--seed", type=int, default=0, help="of the tasks and of the changes made to them")
    parser.add_argument("-n", "--limit", type=int, help="number of tasks (default: all)")
    parser.add_argument("--workers", type=int, help="number of processes (default: one a core)")
    args = parser.parse_args()
    tasks = list(onshell.load("feynmanbench", split=args.split, seed=args.seed, limit=args.limit))
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    with ProcessPoolExecutor(args.workers) as workers:
        results = workers.map(partial(run, seed=args.seed), [task.reference for task in tasks], chunksize=8)
        for task, result in zip(tasks, results, strict=True):
            for trial in result:
                row = (1, not trial.should_fail, trial.misgraded)
                counts[trial.kind].update(dict(zip(COLUMNS, map(int, row), strict=True)))
                if trial.misgraded:
                    print(f"{task.id}, {trial.kind}: should fail {sorted(trial.should_fail)}", end=", ")
                    print(f"fails {sorted(trial.failed)}: {trial.reason}\n{trial.reply}\n", flush=True)
    counts["all"] = sum(counts.values(), Counter())
    print(f"{len(tasks):,} tasks".ljust(24), *(f"{column:>12}" for column in COLUMNS))
    for kind, count in counts.items():
        print(kind.replace("_", " ").ljust(24), *(f"{count[column]:>12,}" for column in COLUMNS))
    return 1 if counts["all"]["misgraded"] else 0


if __name__ == "__main__":
    sys.exit(main())
