"""Partial credit for a wrong answer, from the edit distance between the two normal forms."""

from functools import lru_cache

from onshell.budget import Budget
from onshell.eed.partial.distance import NODE, Subtrees, distance, lower_bound
from onshell.eed.partial.forms import Form
from onshell.eed.partial.normal import normal_form

CEILING = 60


_remembered = lru_cache(maxsize=1024)(normal_form)


def partial_score(reference: Form, answer: Form, budget: Budget) -> float:
    """The score, from 0 to under 60, of an answer that is known to differ from the reference."""
    trees = Subtrees()
    wanted, given = trees.add(_remembered(reference)), trees.add(normal_form(answer))
    size = NODE * len(trees.nodes[wanted])
    if 100 * lower_bound(trees, wanted, given) >= CEILING * size:
        return 0.0
    # Sides that differ are at least one edit apart.
    edits = max(distance(trees, wanted, given, budget), NODE)
    return max(0.0, CEILING - 100 * edits / size)
