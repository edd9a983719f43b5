"""Lays out every task of a split and runs the geometric check on the result.

    python -m checks.pictures [--split SPLIT] [--view VIEW] [--layout L] [--seed S] [-n TASKS]

The split `any` samples all that `onshell diagrams --draw` can ask for: 2 to 6 legs, 0 to 3 loops, tadpoles.
Exits with 1 if a diagram has no clear picture.
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from statistics import mean

from onshell.benchmarks.feynmanbench.options import SPLITS, Options
from onshell.benchmarks.feynmanbench.tasks import Tasks
from onshell.errors import OnshellError
from onshell.feynman.diagram import Diagram
from onshell.feynman.drawing import VIEWS, faults, lay_out
from onshell.feynman.drawing.embedding import fewest_crossings
from onshell.feynman.drawing.scene import EM
from onshell.feynman.drawing.skeleton import reduce
from tests.feynman.drawing.samples import of_any_kind


def diagrams(split: str, seed: int, limit: int | None) -> Iterator[Diagram]:
    if split == "any":
        return islice(of_any_kind(seed), limit or 2000)
    tasks = Tasks(Options(split, seed, limit))
    return map(tasks.diagram, range(len(tasks)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--split", choices=[*SPLITS, "any"], default="test")
    parser.add_argument("--view", choices=VIEWS, default="picture")
    parser.add_argument("--layout", type=int, default=0, help="seed of the layouts")
    parser.add_argument("--seed", type=int, default=0, help="of the tasks")
    parser.add_argument("-n", "--limit", type=int, help="number of tasks (default: all, or 2,000 of any)")
    args = parser.parse_args()
    seconds, sizes, total, failed = [], [], 0, 0
    crossings: Counter[int] = Counter()
    for diagram in diagrams(args.split, args.seed, args.limit):
        total += 1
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
            print(f"{diagram}: {'; '.join(found)}", flush=True)
    print(f"{total - failed:,} of {total:,} pictures pass")
    print("crossings:", ", ".join(f"{number} in {count:,}" for number, count in sorted(crossings.items())))
    print(f"type: {mean(sizes):.1f} px on average, {min(sizes):.1f} px at least")
    print(f"layout and check: {1000 * mean(seconds):.1f} ms on average, {1000 * max(seconds):.0f} ms at most")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
