"""Partial credit for a wrong answer, from the edit distance between the two normal forms."""

from typing import Any

from onshell.budget import Budget
from onshell.eed.partial.distance import NODE, Subtrees, distance, lower_bound
from onshell.eed.partial.normal import as_written, normal_form

CEILING = 60


def partial_score(reference: Any, answer: Any, budget: Budget) -> float:
    """The score, from 0 to under 60, of an answer that is known to differ from the reference."""
    trees = Subtrees()
    wanted, given = (trees.add(normal_form(as_written(side))) for side in (reference, answer))
    size = NODE * len(trees.nodes[wanted])
    if 100 * lower_bound(trees, wanted, given) >= CEILING * size:
        return 0.0
    # Sides that differ are at least one edit apart.
    edits = max(distance(trees, wanted, given, budget), NODE)
    return max(0.0, CEILING - 100 * edits / size)
