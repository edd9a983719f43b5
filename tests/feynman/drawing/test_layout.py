from itertools import islice

import numpy as np
import pytest

from onshell.errors import OnshellError
from onshell.feynman import Diagram, Line, Pool, Process
from onshell.feynman.drawing import faults, lay_out, layout
from onshell.feynman.drawing.embedding import fewest_crossings
from onshell.feynman.drawing.skeleton import reduce
from tests.feynman.drawing.samples import of_any_kind, one_of_each_cell


@pytest.mark.parametrize("by_hand", [False, True])
@pytest.mark.parametrize("seed", [0, 1, -7])
@pytest.mark.parametrize(("split", "cells"), [("test", 30), ("hard", 12)])
def test_every_cell_passes_the_check(split, cells, seed, by_hand):
    diagrams = one_of_each_cell(split)
    assert len(diagrams) == cells
    for cell, diagram in diagrams.items():
        assert faults(diagram, lay_out(diagram, seed, by_hand)) == [], cell


def test_tadpoles_and_six_legs_pass_the_check():
    processes = ["H > H", "g g > g", "mu- > e- ve~ vm", "u u~ g > t t~ g", "ve ve~ W+ W- H > Z"]
    for diagram in islice(of_any_kind(0, processes), 80):
        assert faults(diagram, lay_out(diagram)) == [], diagram


def test_a_lone_vertex_is_drawn():
    (diagram,) = Pool("H > W+ W-")
    assert len(lay_out(diagram).dots) == 1


def test_another_seed_moves_the_vertices():
    for diagram in list(one_of_each_cell().values())[:10]:
        first, second = (lay_out(diagram, seed).dots for seed in (1, 2))
        assert np.abs(first - second).max() > 3


def scalars(incoming, legs, lines):
    process = Process(("H",) * incoming, ("H",) * (len(legs) - incoming))
    return Diagram(process, legs, tuple(Line(int(a), int(b), "H") for a, b in lines.split()))


@pytest.mark.parametrize(
    ("name", "diagram", "crossings"),
    [
        ("t channel", scalars(2, (0, 1, 0, 1), "01"), 0),
        ("u channel", scalars(2, (0, 1, 1, 0), "01"), 1),
        ("box", scalars(2, (0, 1, 3, 2), "01 12 23 30"), 0),
        ("crossed box", scalars(2, (0, 1, 2, 3), "01 12 23 30"), 1),
        ("crossed rungs on a vertex", scalars(1, (0, 3, 4), "01 02 13 24 14 23"), 1),
        ("crossed rungs on a propagator, which can pass on either side", scalars(1, (0, 3), "01 12 23 02 13"), 0),
        ("three vertices with opposite legs", scalars(3, (0, 1, 2, 2, 1, 0), "01 12"), 3),
    ],
)  # fmt: skip
def test_crossings_are_as_few_as_known(name, diagram, crossings):
    assert fewest_crossings(reduce(diagram)[0]) == crossings
    assert faults(diagram, lay_out(diagram)) == []


def test_a_pinched_loop_does_not_swell():
    diagram = scalars(1, (0, 1), "01 02 12 23 24 34 34")
    assert lay_out(diagram).zoom == 1


def test_a_scene_with_a_fault_is_laid_out_again(monkeypatch):
    diagram = one_of_each_cell()["B1", "A5"]
    first = lay_out(diagram)
    monkeypatch.setattr(layout, "faults", lambda _, scene: ["same"] * np.array_equal(scene.dots, first.dots))
    assert not np.array_equal(lay_out(diagram).dots, first.dots)


def test_a_scene_with_a_fault_is_never_returned(monkeypatch):
    monkeypatch.setattr(layout, "faults", lambda *_: ["it is smudged"])
    with pytest.raises(OnshellError, match=r"no clear picture.*it is smudged"):
        lay_out(one_of_each_cell()["B1", "A1"])
