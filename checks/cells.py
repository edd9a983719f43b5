"""Fills every cell of the splits "test" and "hard", and counts the pools that they are drawn from.

    python -m checks.cells [SEED ...]

Exits with 1 if a cell falls short, a diagram comes twice, or a set has fewer skeletons than the paper's 102.
"""

import argparse
import sys
from collections import Counter

from onshell.benchmarks.feynmanbench import generated
from onshell.benchmarks.feynmanbench.taxonomy import HARD, PAPER, SECTORS, Sector, Topology, shapes
from onshell.feynman.diagrams import Family


def pool_size(sector: Sector, topology: Topology) -> int:
    theory = sector.theory
    return sum(
        Family(process, theory, shapes(theory, topology, len(process.particles))).count
        for process in sector.processes
    )


def is_whole(split: str, topologies: tuple[Topology, ...], seed: int) -> bool:
    tasks = list(generated(split=split, seed=seed))
    cells = Counter((task.tags["sector"], task.tags["topology"]) for task in tasks)
    filled = cells == {(s.name, t.name): s.size(t) for s in SECTORS.values() for t in topologies}
    different, skeletons = len({task.id for task in tasks}), len({task.tags["skeleton"] for task in tasks})
    print(
        f"{split}, seed {seed}: cells {'as planned' if filled else 'wrong'}, "
        f"{different:,} different diagrams in {len(tasks):,} tasks, {skeletons} skeletons",
        flush=True,
    )
    return filled and different == len(tasks) and skeletons >= 102


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("seeds", nargs="*", type=int, default=[0, 1], help="default: 0 1")
    seeds = parser.parse_args().seeds
    sizes = {name: [pool_size(sector, topology) for topology in PAPER] for name, sector in SECTORS.items()}
    print("pool", *(f"{topology.name:>12}" for topology in PAPER))
    for name, row in sizes.items():
        print(f"{name:4}", *(f"{size:12,}" for size in row))
    print(f"{sum(map(sum, sizes.values())):,} in all, before those that cannot be graded are left out")
    results = [is_whole(*split, seed) for split in (("test", PAPER), ("hard", HARD)) for seed in seeds]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
