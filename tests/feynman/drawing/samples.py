"""Diagrams to draw."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from random import Random

from onshell.benchmarks.feynmanbench.options import Options
from onshell.benchmarks.feynmanbench.tasks import Tasks
from onshell.feynman import Diagram, Pool
from onshell.feynman.diagrams import FILTERS
from onshell.feynman.diagrams.pool import MAX_LEGS_AT_THREE_LOOPS, MAX_LOOPS

# Every split of 2 to 6 legs into two sides, with the widest labels and strokes.
PROCESSES = [
    "H > H",
    "g > g",
    "e- > e-",
    "W+ > W+",
    "H > W+ W-",
    "g g > g",
    "Z > ve ve~",
    "W+ W- > Z H",
    "g g > g g",
    "e- e+ > mu- mu+",
    "mu- > e- ve~ vm",
    "u u~ g > g",
    "g g > g g g",
    "e- e+ > W+ W- Z",
    "H > W+ W- b b~",
    "W+ W- a > t t~",
    "ve ve~ Z H > H",
    "g g > g g g g",
    "W+ W- > W+ W- H H",
    "e- e+ > mu- mu+ ta- ta+",
    "H > W+ W- Z ve ve~",
    "u u~ g > t t~ g",
    "W+ W- ve ve~ > W+ W-",
    "ve ve~ W+ W- H > Z",
]


@cache
def one_of_each_cell(split: str = "test") -> dict[tuple[str, str], Diagram]:
    """By sector and topology. The first tasks of a split go round its cells."""
    tasks = Tasks(Options(split, limit=30 if split == "test" else 12))
    return {(task.tags["sector"], task.tags["topology"]): tasks.diagram(i) for i, task in enumerate(tasks)}


def of_any_kind(seed: int, processes: list[str] = PROCESSES) -> Iterator[Diagram]:
    """Without end, over all that a pool can hold: every filter, and so tadpoles, and every skeleton alike."""
    dice = Random(seed)
    pools = [
        Pool(process, loops, "qcd" if "g" in process else "sm", filter)
        for process, loops, filter in product(processes, range(MAX_LOOPS + 1), FILTERS)
        if loops < MAX_LOOPS or len(process.split()) - 1 <= MAX_LEGS_AT_THREE_LOOPS
    ]
    weights = [len(pool.skeletons) ** 0.5 for pool in pools]
    while True:
        (pool,) = dice.choices(pools, weights)
        if diagram := next(pool.on(dice.choice(pool.skeletons)).draws(dice.getrandbits(32)), None):
            yield diagram
