"""Lays out every task of a split and runs the geometric check on the result.

    python -m checks.pictures [--split SPLIT] [--view VIEW] [--layout L] [--seed S] [-n TASKS]

Exits with 1 if a diagram has no clear picture.
"""

import argparse
import sys
import time
from collections import Counter
from statistics import mean

from onshell.benchmarks.feynmanbench.options import SPLITS, Options
from onshell.benchmarks.feynmanbench.tasks import Tasks
from onshell.errors import OnshellError
from onshell.feynman.diagrams import diagram_id
from onshell.feynman.drawing import VIEWS, faults, lay_out
from onshell.feynman.drawing.embedding import fewest_crossings
from onshell.feynman.drawing.scene import EM
from onshell.feynman.drawing.skeleton import reduce


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--split", choices=SPLITS, default="test")
    parser.add_argument("--view", choices=VIEWS, default="picture")
    parser.add_argument("--layout", type=int, default=0, help="seed of the layouts")
    parser.add_argument("--seed", type=int, default=0, help="of the tasks")
    parser.add_argument("-n", "--limit", type=int, help="number of tasks (default: all)")
    args = parser.parse_args()
    tasks = Tasks(Options(args.split, args.seed, args.limit))
    seconds, sizes, failed = [], [], 0
    crossings: Counter[int] = Counter()
    for diagram in map(tasks.diagram, range(len(tasks))):
        start = time.process_time()
        try:
            scene = lay_out(diagram, args.layout, by_hand=args.view == "sketch")
        except OnshellError as error:
            found = [str(error)]
        else:
            seconds.append(time.process_time() - start)
            sizes.append(EM * scene.zoom)
            crossings[fewest_crossings(reduce(diagram)[0])] += 1
            found = faults(diagram, scene)
        if found:
            failed += 1
            print(f"{diagram_id(diagram)}: {'; '.join(found)}", flush=True)
    print(f"{len(tasks) - failed:,} of {len(tasks):,} pictures pass")
    print("crossings:", ", ".join(f"{number} in {count:,}" for number, count in sorted(crossings.items())))
    print(f"type: {mean(sizes):.1f} px on average, {min(sizes):.1f} px at least")
    print(f"layout and check: {1000 * mean(seconds):.1f} ms on average, {1000 * max(seconds):.0f} ms at most")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
