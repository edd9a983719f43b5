"""What a handsome drawing of a frame looks like, as weighted wishes about its lengths, angles and places.

Lengths are in units of a plain line, and y points down. An arc's bend is the angle between its chord and its
tangents, positive if it bulges to the left of its direction, that is towards i times its chord.
"""

from collections.abc import Iterator
from enum import IntEnum
from itertools import pairwise, product
from math import log, pi, radians
from random import Random
from typing import Literal, NamedTuple

from onshell.feynman.drawing.embedding import Dart, darts
from onshell.feynman.drawing.frame import BOW, CIRCLE, LENS, Frame

FIRM = 14.0
"""The weight of a wish that must come true."""
SHARPEST, FULLEST = radians(48), radians(125)
"""The least angle between two lines at a vertex, and the greatest bend."""
STEEPEST = radians(60)
"""Of a leg at its outer end."""


class Of(IntEnum):
    """What can be wished for: two measures of a node and four of an arc."""

    X = 0
    Y = 1
    BEND = 2
    HEADING = 3
    LOG_LENGTH = 4
    CURVATURE = 5


Terms = list[tuple[Of, int, float]]


class Wish(NamedTuple):
    """That a sum of measures, each with a factor, be equal to `target`, or at least that."""

    terms: Terms
    target: float
    weight: float
    at_least: bool = False
    snap: float = 0.0
    """Once the drawing has settled, a wish that misses by less than this is made to come true."""
    period: Literal[0, 1, 4] = 0
    """For an angle, how many times in a full turn it is met."""


class Mood(NamedTuple):
    """How far one attempt at a layout strays from the plainest."""

    dice: Random
    whim: float
    """From 0 to 1: the scatter of lengths and directions."""
    supple: bool
    """Whether any line may bend, and none is short."""

    def scatter(self, size: float) -> float:
        return self.whim * size * (2 * self.dice.random() - 1)


def wishes(frame: Frame, mood: Mood) -> list[Wish]:
    return [
        *_lengths(frame, mood),
        *_bends(frame, mood),
        *_corners(frame),
        *_through_lines(frame),
        *_circles(frame),
        *_legs(frame, mood),
    ]


def bendable(frame: Frame, mood: Mood) -> list[int]:
    """The arcs that need not be straight."""
    owners = frame.embedding.owners
    return [
        arc
        for arc, dart in enumerate(frame.arcs)
        if arc in frame.round_arcs or frame.crossed(owners[dart]) or (mood.supple and frame.edge(dart).thin)
    ]


def _turn(frame: Frame, before: Dart, after: Dart, sign: float = 1) -> tuple[Terms, float]:
    """The angle by which a path turns left from one dart to the next, as terms and a constant."""
    first, second = frame.arc_of[before], frame.arc_of[after]
    senses = frame.sense(before), frame.sense(after)
    terms: Terms = [(Of.HEADING, second, sign), (Of.HEADING, first, -sign)]
    terms += [(Of.BEND, first, sign * senses[0]), (Of.BEND, second, sign * senses[1])]
    return terms, 0 if senses[0] == senses[1] else pi


def _smooth(frame: Frame, before: Dart, after: Dart, weight: float, snap: float = 0) -> Wish:
    terms, constant = _turn(frame, before, after)
    return Wish(terms, constant, weight, snap=snap, period=1)


def _lengths(frame: Frame, mood: Mood) -> Iterator[Wish]:
    shortest = 1.05 if mood.supple else 0.72
    for arc, dart in enumerate(frame.arcs):
        length, weight = _length(frame, dart)
        thin = frame.edge(dart).thin
        terms: Terms = [(Of.LOG_LENGTH, arc, 1)]
        yield Wish(terms, log(length) + mood.scatter(0.4 if thin else 0.2), weight)
        yield Wish(terms, log(shortest if thin else 0.85 * length), 5, at_least=True)
        if frame.hemmed_in(dart):
            yield Wish(terms, log(1.5), 3, at_least=True)
        if frame.crossed(frame.embedding.owners[dart]):
            yield Wish([(Of.LOG_LENGTH, arc, -1)], -log(2), 2.5, at_least=True)


def _length(frame: Frame, dart: Dart) -> tuple[float, float]:
    """The best length of an arc's chord, and how much that matters."""
    index, edge = frame.embedding.owners[dart], frame.edge(dart)
    if edge.loop:
        return 0.9, 4
    if edge.lines > 2:
        return 1.5, 3
    if edge.lines > 1 and CIRCLE in (frame.flares[dart], frame.flares[dart[::-1]]):
        return 0.9 if index in frame.in_loop and not edge.carrier else 1.1, 3
    if edge.lines > 1:
        return 1.25 if BOW in (frame.flares[dart], frame.flares[dart[::-1]]) else 1.35, 3
    if frame.crossed(index):
        return 0.95, 1.2
    if index < frame.skeleton.legs:
        return 1, 1
    if frame.arc_of[dart] in frame.round_arcs:
        return 1.15, 0.7
    if any(len(frame.around[node]) == 2 for node in dart):
        return 0.8, 1.6
    return 1.2 if index in frame.in_loop else 1, 1.6


def _bends(frame: Frame, mood: Mood) -> Iterator[Wish]:
    for arc in bendable(frame, mood):
        if arc in frame.round_arcs:
            yield Wish([(Of.BEND, arc, 1)], 0, 0.05)
            for dart in (frame.arcs[arc], frame.arcs[arc][::-1]):
                bulge: Terms = [(Of.BEND, arc, -frame.sense(dart))]
                yield Wish(bulge, frame.flares[dart] - FULLEST, 6, at_least=True)
        else:
            yield Wish([(Of.BEND, arc, 1)], 0, 1.2 if mood.supple else 2.4, snap=radians(10))
    for arc, dart in enumerate(frame.arcs):
        if arc not in frame.round_arcs and not mood.whim:
            snap = radians(9 if frame.edge(dart).open_line is None else 13)
            yield Wish([(Of.HEADING, arc, 1)], 0, 0, snap=snap, period=4)


def _corners(frame: Frame) -> Iterator[Wish]:
    """The lines at a node share the full turn evenly, and no two leave it close together."""
    flares = frame.flares
    for face in frame.embedding.faces:
        for before, after in pairwise([*darts(face), face[:2]]):
            node = after[0]
            if node >= frame.nodes or len(frame.around[node]) == 1:
                continue
            before, after = (before[0], node), (node, after[1])
            taken = sum(flares[node, other] + flares[other, node] for other in frame.around[node])
            share = (2 * pi - taken) / len(frame.around[node])
            terms, constant = _turn(frame, before, after, -1)
            closed = constant - pi + flares[before] + flares[after]
            crossing = node >= frame.skeleton.nodes
            yield Wish(terms, closed + share, 0.7 if crossing else 0.55, period=1)
            least = radians(65) if crossing else min(SHARPEST, 0.85 * share)
            yield Wish(terms, closed + least, 6, at_least=True, period=1)


def _through_lines(frame: Frame) -> Iterator[Wish]:
    """Lines run smoothly through crossings and insertions, and fermions through vertices where they can."""
    for route in frame.routes:
        for before, after in pairwise(pairwise(route)):
            yield _smooth(frame, before, after, FIRM)
    inserted = {index for block in frame.insertions for index in block}
    for node in range(frame.skeleton.legs, frame.skeleton.nodes):
        leaving = [(node, other) for other in frame.around[node] if not frame.edge((node, other)).loop]
        fermion = [dart for dart in leaving if frame.edge(dart).open_line is not None]
        if frame.round_arcs.issuperset(frame.arc_of[dart] for dart in leaving):
            continue
        if len(leaving) == 2:
            plain = sum(frame.edge(dart).lines for dart in leaving) <= 3
            weight = FIRM if plain and frame.embedding.owners[leaving[0]] not in frame.in_loop else 2.5
            yield _smooth(frame, leaving[0][::-1], leaving[1], weight if plain else 0, radians(25))
        elif len(fermion) == 2:
            (boson,) = (frame.embedding.owners[dart] for dart in leaving if dart not in fermion)
            weight = 1.2 if boson in frame.in_loop and _passes(frame, fermion[0]) else 0
            yield _smooth(
                frame, fermion[0][::-1], fermion[1], FIRM if boson in inserted else weight, radians(24)
            )


def _passes(frame: Frame, dart: Dart) -> bool:
    """Whether the open fermion line of a dart runs from one side of the picture to the other."""
    skeleton, line = frame.skeleton, frame.edge(dart).open_line
    return all(any(skeleton.edges[leg].open_line == line for leg in side) for side in skeleton.sides)


def _circles(frame: Frame) -> Iterator[Wish]:
    """An outline is one circle, or a drop whose sides straighten towards a vertex where it is pinched."""
    for outline in frame.outlines:
        for before, after in pairwise(outline + outline[:1]):
            arcs = frame.arc_of[before], frame.arc_of[after]
            if frame.round_arcs.issuperset(arcs):
                kink = 2 * (CIRCLE - LENS) if frame.pinched(after[0]) else 0
                side = frame.pinched(before[0]) or frame.pinched(after[1])
                bundled = not (frame.edge(before).thin and frame.edge(after).thin)
                smooth = _smooth(frame, before, after, 0.5 if side and bundled else FIRM / 2)
                yield smooth._replace(target=smooth.target - kink)
                terms: Terms = [
                    (Of.CURVATURE, arcs[0], frame.sense(before)),
                    (Of.CURVATURE, arcs[1], -frame.sense(after)),
                ]
                yield Wish(terms, 0, 0.5 if side else FIRM / 3)


def _legs(frame: Frame, mood: Mood) -> Iterator[Wish]:
    """Each side's legs fan out and end on one upright, in order, beyond everything else."""
    skeleton = frame.skeleton
    for side, outwards in zip(skeleton.sides, (-1, 1), strict=True):
        fan = radians(min(32 * (len(side) - 1), 48) + mood.scatter(16) * (len(side) > 1))
        for place, leg in enumerate(side):
            slope = fan * (2 * place + 1 - len(side)) / max(len(side) - 1, 1) + mood.scatter(0.3)
            arc = frame.arc_of[leg, frame.routes[leg][1]]
            terms: Terms = [(Of.HEADING, arc, 1), (Of.BEND, arc, 1)]
            inwards = -slope if outwards < 0 else pi + slope
            yield Wish(terms, inwards, 1.6 if len(side) == 1 else 0.8, snap=0.3 * (len(side) == 1), period=1)
            for sign in (1, -1):
                level = sign * pi * (outwards > 0) - STEEPEST
                yield Wish([(of, i, sign) for of, i, _ in terms], level, 6, at_least=True, period=1)
        for upper, lower in pairwise(side):
            yield Wish([(Of.X, upper, 1), (Of.X, lower, -1)], 0, 0.8 if mood.supple else 4, snap=0.3)
            yield Wish([(Of.Y, lower, 1), (Of.Y, upper, -1)], 0.85, 4, at_least=True)
        for leg, node in product(side if mood.supple else side[:1], range(skeleton.legs, frame.nodes)):
            yield Wish([(Of.X, leg, outwards), (Of.X, node, -outwards)], 0.6, 4, at_least=True)
    left, right = skeleton.sides
    if left and right:
        offset: Terms = [(Of.Y, left[0], 1), (Of.Y, left[-1], 1), (Of.Y, right[0], -1), (Of.Y, right[-1], -1)]
        yield Wish(offset, mood.scatter(1), 0.3)
        yield from _landscape(frame)


def _landscape(frame: Frame) -> Iterator[Wish]:
    """The drawing is about as wide as the page for its height, and legs do not make it higher for nothing."""
    left, right = frame.skeleton.sides
    width: Terms = [(Of.X, right[0], 1), (Of.X, left[0], -1)]
    for top, bottom in product((left[0], right[0]), (left[-1], right[-1])):
        less_height: Terms = [(Of.Y, top, 1), (Of.Y, bottom, -1)]
        yield Wish(width + less_height, 0, 0.5, at_least=True)
        yield Wish(less_height, -3.6, 0.5, at_least=True)
    if len(left) == len(right) > 1:
        for first, second in ((left[0], right[0]), (left[-1], right[-1])):
            yield Wish([(Of.Y, first, 1), (Of.Y, second, -1)], 0, 0.25, snap=0.2)
