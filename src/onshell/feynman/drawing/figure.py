"""The curves of a skeleton's lines, before particles, labels and a page come into it."""

from functools import lru_cache
from itertools import pairwise
from random import Random
from typing import NamedTuple

import numpy as np

from onshell.feynman.drawing.curves import Points, arc, drop
from onshell.feynman.drawing.embedding import embeddings
from onshell.feynman.drawing.frame import Frame, awkwardness
from onshell.feynman.drawing.relax import Shape, relax
from onshell.feynman.drawing.skeleton import Skeleton
from onshell.feynman.drawing.wishes import Mood

PLAIN_ATTEMPTS = 3


class Figure(NamedTuple):
    bundles: list[list[Points]]
    """For each edge its lines from `a` to `b`, first the one for a carrier."""
    crossings: Points
    strain: float


@lru_cache(maxsize=2048)
def figure(skeleton: Skeleton, seed: int, attempt: int) -> Figure:
    """Early attempts try the best embeddings as they are. Later ones scatter the lengths and let lines bend."""
    dice = Random(f"figure {seed} {attempt}")
    choices = embeddings(skeleton)
    ranked = sorted(
        choices, key=lambda choice: awkwardness(skeleton, choice) + 4 * bool(seed) * dice.random()
    )
    plain = min(PLAIN_ATTEMPTS, len(ranked))
    whim = 1 if seed else min(attempt // (2 * plain) / 3, 1)
    mood = Mood(dice, whim, supple=attempt // plain % 2 == 1)
    frame = Frame(skeleton, ranked[attempt % plain if attempt < 2 * plain else attempt % len(ranked)])
    shape = relax(frame, mood)
    bundles = [_bundle(frame, shape, index) for index in range(len(skeleton.edges))]
    return Figure(bundles, shape.places[skeleton.nodes :], shape.strain)


def _bundle(frame: Frame, shape: Shape, index: int) -> list[Points]:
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
