"""Makes many train tasks and looks for repeats, test diagrams and growing memory.

    python -m checks.train [-n TASKS] [--seed S]

Half are the first tasks, which use up the smallest strata, and half are spread over the whole split.
checks.references and checks.pictures take --split train for the amplitudes and pictures. Exits with 1 on a
repeat or a test diagram.
"""

import argparse
import resource
import sys
import time

from onshell.benchmarks.feynmanbench.options import Options
from onshell.benchmarks.feynmanbench.tasks import Tasks
from onshell.feynman.diagrams import crossing_form, diagram_id


def peak_megabytes() -> float:
    return (
        resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("-n", "--limit", type=int, default=20_000, help="number of tasks (default: 20,000)")
    parser.add_argument("--seed", type=int, default=0, help="of the train split")
    args = parser.parse_args()
    test = Tasks(Options())
    held_out = {crossing_form(test.diagram(index)) for index in range(len(test))}
    train = Tasks(Options("train", args.seed))
    half = args.limit // 2
    indices = [*range(half), *range(half, len(train), max((len(train) - half) // half, 1))[:half]]

    ids, leaks, start = set(), 0, time.process_time()
    for done, index in enumerate(indices, 1):
        diagram = train.diagram(index)
        ids.add(diagram_id(diagram))
        leaks += crossing_form(diagram) in held_out
        if done % max(len(indices) // 5, 1) == 0:
            print(f"{done:,} tasks: peak memory {peak_megabytes():.0f} MB", flush=True)
    repeats = len(indices) - len(ids)
    print(
        f"{len(indices):,} of {len(train):,} tasks: {repeats} repeats, {leaks} test diagrams in any crossing"
    )
    print(f"{1000 * (time.process_time() - start) / len(indices):.1f} ms of CPU a diagram")
    return int(repeats + leaks > 0)


if __name__ == "__main__":
    sys.exit(main())
