"""Makes many train tasks whole, and looks for any fault in them and for growing memory.

    python -m checks.train [-n TASKS] [--seed S]

Half are the first tasks, which use up the smallest strata, and half are spread over the whole split.
Exits with 1 on a repeat, a test diagram in any crossing, a reference short of five of five, a picture that
fails the geometric check, or memory that grows by more than a quarter over the second half.
"""

import argparse
import resource
import sys
import time
from collections import Counter

from onshell.benchmarks.feynmanbench import generated
from onshell.errors import OnshellError
from onshell.feynman.block import read_reference
from onshell.feynman.diagram import Diagram
from onshell.feynman.diagrams import crossing_form
from onshell.feynman.drawing import faults, lay_out

REPORTS = 10


def peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def is_unclear(diagram: Diagram) -> bool:
    try:
        return bool(faults(diagram, lay_out(diagram)))
    except OnshellError:
        return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("-n", "--limit", type=int, default=20_000, help="number of tasks (default: 20,000)")
    parser.add_argument("--seed", type=int, default=0, help="of the train split")
    args = parser.parse_args()
    test, train = generated(), generated(split="train", seed=args.seed)
    held_out = {crossing_form(test.diagram(index)) for index in range(len(test))}
    half = args.limit // 2
    spread = range(half, len(train), max((len(train) - half) // (args.limit - half), 1))
    indices = [*range(half), *spread[: args.limit - half]]

    ids, peaks, start = set(), [], time.process_time()
    totals: Counter[str] = Counter()
    for done, index in enumerate(indices, 1):
        task = train[index]
        diagram = read_reference(task.reference).diagram
        found = {
            "repeats": task.id in ids,
            "test diagrams": crossing_form(diagram) in held_out,
            "references short of five of five": task.grade(task.reference).reward != 1,
            "unclear pictures": is_unclear(diagram),
        }
        ids.add(task.id)
        for fault, present in found.items():
            totals[fault] += present
            if present:
                print(f"task {index}, {task.id}: {fault}", flush=True)
        if done % max(len(indices) // REPORTS, 1) == 0:
            peaks.append(peak_megabytes())
            print(f"{done:,} tasks: peak memory {peaks[-1]:.0f} MB", flush=True)
    print(
        f"{len(indices):,} of {len(train):,} tasks:", ", ".join(f"{n} {fault}" for fault, n in totals.items())
    )
    print(f"{1000 * (time.process_time() - start) / len(indices):.1f} ms of CPU a task, with these checks")
    return int(totals.total() > 0 or peaks[-1] > 1.25 * peaks[(len(peaks) - 1) // 2])


if __name__ == "__main__":
    sys.exit(main())
