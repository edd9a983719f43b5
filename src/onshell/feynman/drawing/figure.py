"""The curves of a skeleton's lines, before particles, labels and a page come into it."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from random import Random
from typing import NamedTuple

import numpy as np

from onshell.feynman.drawing.curves import Points, arc, drop
from onshell.feynman.drawing.embedding import Embedding, embeddings
from onshell.feynman.drawing.frame import Frame, awkwardness
from onshell.feynman.drawing.relax import Draft
from onshell.feynman.drawing.skeleton import Skeleton
from onshell.feynman.drawing.strain import Reading
from onshell.feynman.drawing.wishes import Mood

MOST_FIGURES = 200
RIVALS, EASY, LEAST_STRAIN = 4, 5.5, 3.0
"""So many embeddings compete, unless one is of easy strain or the next would lose even at the least."""


class Figure(NamedTuple):
    bundles: list[list[Points]]
    """For each edge its lines from `a` to `b`, first the one for a carrier."""
    crossings: Points


def figures(skeleton: Skeleton, seed: int) -> Iterator[Figure]:
    """Figures to try, the best first."""
    rivals = _rivals(skeleton, seed)
    for attempt in (*rivals, *range(len(rivals), MOST_FIGURES)):
        yield _figure(skeleton, seed, attempt)


@lru_cache(maxsize=1024)
def _rivals(skeleton: Skeleton, seed: int) -> tuple[int, ...]:
    """The first attempts, in order of merit."""
    rivals: list[tuple[float, int]] = []
    for attempt, (handicap, _) in enumerate(_ranked(skeleton, seed)[:RIVALS]):
        if rivals and handicap + LEAST_STRAIN > min(rivals)[0]:
            break
        strain = _draft(skeleton, seed, attempt).strain
        rivals.append((round(handicap + strain, 2), attempt))
        if strain <= EASY:
            break
    return tuple(attempt for _, attempt in sorted(rivals))


@lru_cache(maxsize=16)
def _ranked(skeleton: Skeleton, seed: int) -> list[tuple[float, Embedding]]:
    """The embeddings with their handicaps in units of strain. A seed shuffles those about as good."""
    dice = Random(f"embedding {seed}")
    luck = 3 if seed else 0
    scored = [(0.7 * awkwardness(skeleton, one) + luck * dice.random(), one) for one in embeddings(skeleton)]
    return sorted(scored, key=lambda pair: pair[0])


@lru_cache(maxsize=RIVALS)
def _draft(skeleton: Skeleton, seed: int, attempt: int) -> Draft:
    """Early attempts take the best embeddings as they are. Later ones bend lines and scatter lengths."""
    ranked = _ranked(skeleton, seed)
    turn, choice = divmod(attempt, min(RIVALS, len(ranked)))
    whim = 1 if seed else min(turn // 2 / 2, 1)
    mood = Mood(Random(f"{skeleton.edges} {seed} {attempt}"), whim, supple=turn % 2 == 1)
    frame = Frame(skeleton, ranked[choice if turn < 2 else attempt % len(ranked)][1], rounded=turn % 4 < 2)
    return Draft(frame, mood)


@lru_cache(maxsize=1024)
def _figure(skeleton: Skeleton, seed: int, attempt: int) -> Figure:
    draft = _draft(skeleton, seed, attempt)
    shape = draft.finish()
    bundles = [_bundle(draft.frame, shape, index) for index in range(len(skeleton.edges))]
    return Figure(bundles, shape.places[skeleton.nodes :])


def _bundle(frame: Frame, shape: Reading, index: int) -> list[Points]:
    edge, places = frame.skeleton.edges[index], shape.places
    if edge.thin:
        pieces = [
            arc(places[a], places[b], shape.bends[frame.arc_of[a, b]])
            for a, b in pairwise(frame.routes[index])
        ]
        return [np.concatenate([pieces[0], *(piece[1:] for piece in pieces[1:])])]
    left, right = frame.flares[edge.a, edge.b], frame.flares[edge.b, edge.a]
    if edge.loop:
        return [drop(places[edge.a], places[edge.b], left)]
    flares = sorted([left, -right, (left - right) / 2][: edge.lines], key=abs)
    return [
        arc(places[edge.a], places[edge.b], shape.bends[frame.arc_of[edge.a, edge.b]] + f) for f in flares
    ]
