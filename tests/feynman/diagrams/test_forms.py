import random

import pytest

from onshell import feynman
from onshell.feynman.diagram import Diagram, Line, Process
from onshell.feynman.diagrams import (
    Pool,
    canonical,
    crossing_form,
    diagram_id,
    loop_sign,
    parse_process,
    routing,
    skeleton_of,
    symmetry_factor,
    topology_class,
)
from onshell.feynman.particles import anti

DIAGRAMS = [
    *Pool("W+ W- > Z H", 2, "ew").sample(60),
    *Pool("g > g g", 3, "qcd_u").sample(60),
    *Pool("e- e+ > e- e+ a a", 1, "qed_e").sample(20),
    *Pool("u > u", 2, "qcd_u"),
    *Pool("H H > H H", 0, "ew"),
]


def made(process, legs, *lines):
    return Diagram(parse_process(process), legs, tuple(Line(*line) for line in lines))


def scrambled(diagram, rng):
    """Other vertex numbers, another order of lines, and some lines written backwards."""
    new = rng.sample(range(diagram.vertex_count), diagram.vertex_count)
    lines = [
        Line(new[a], new[b], field) if rng.random() < 0.5 else Line(new[b], new[a], anti(field))
        for a, b, field in rng.sample(diagram.lines, len(diagram.lines))
    ]
    return Diagram(diagram.process, tuple(new[vertex] for vertex in diagram.legs), tuple(lines))


def crossed(diagram, rng):
    legs = rng.sample(list(zip(diagram.legs, diagram.process.fields, strict=True)), len(diagram.legs))
    vertices, fields = zip(*legs, strict=True)
    return Diagram(Process(fields[:1], tuple(map(anti, fields[1:]))), vertices, diagram.lines)


@pytest.mark.parametrize(
    "function", [canonical, diagram_id, symmetry_factor, loop_sign, topology_class, skeleton_of]
)
def test_names_and_directions_change_nothing(function):
    rng = random.Random(0)
    for diagram in DIAGRAMS:
        assert function(scrambled(diagram, rng)) == function(diagram)


def test_crossing_keeps_the_crossing_form():
    rng = random.Random(1)
    for diagram in DIAGRAMS:
        assert crossing_form(crossed(scrambled(diagram, rng), rng)) == crossing_form(diagram)


def test_the_crossing_form_tells_the_rest_apart():
    assert len({crossing_form(diagram) for diagram in Pool("e- e+ > a a a", 0, "qed_e")}) == 1
    assert len({crossing_form(diagram) for diagram in Pool("e- > e- a", 2, "qed_e", "1pi")}) == 9


def test_the_direction_of_a_loop_tells_diagrams_apart():
    triangles = [made("a > a a", (0, 1, 2), (0, 1, f), (1, 2, f), (2, 0, f)) for f in ("e-", "e+")]
    assert diagram_id(triangles[0]) != diagram_id(triangles[1])


@pytest.mark.parametrize(
    ("diagram", "factor", "sign"),
    [
        (made("g > g", (0, 1), (0, 1, "g"), (0, 1, "g")), 2, 1),
        (made("g > g", (0, 1), (0, 1, "g"), (0, 1, "g"), (0, 1, "g")), 6, 1),
        (made("g > g", (0, 1), (0, 1, "ghG"), (1, 0, "ghG")), 1, -1),
        (made("H > H", (0, 0), (0, 0, "Z")), 2, 1),
        (made("H > H", (0, 0), (0, 0, "W+")), 1, 1),
        (made("H > H", (0, 0), (0, 1, "H"), (1, 1, "t")), 1, -1),
        (made("H > H", (0, 0), (0, 1, "H"), (1, 1, "t"), (0, 2, "H"), (2, 2, "t")), 2, 1),
        (made("e- > e-", (0, 1), (0, 1, "e-"), (0, 1, "a")), 1, 1),
    ],
)
def test_textbook_factors_and_signs(diagram, factor, sign):
    assert (symmetry_factor(diagram), loop_sign(diagram)) == (factor, sign)


def test_classes():
    assert {topology_class(diagram) for diagram in Pool("g g > g g")} == {"tree"}
    irreducible = set(Pool("g g > g g", 1, "qcd_u", "1pi"))
    for diagram in Pool("g g > g g", 1, "qcd_u"):
        assert topology_class(diagram) == ("1pi" if diagram in irreducible else "reducible")


def test_routings_conserve_momentum_and_give_each_loop_a_line():
    rng = random.Random(2)
    for diagram in (scrambled(diagram, rng) for diagram in DIAGRAMS):
        legs, loops, momenta = len(diagram.legs), diagram.loops, routing(diagram)
        total = [1] * len(diagram.process.incoming) + [-1] * len(diagram.process.outgoing) + [0] * loops
        for vertex in range(diagram.vertex_count):
            inflow = [total[k] * (k < legs and diagram.legs[k] == vertex) for k in range(legs + loops)]
            for (start, end, _), momentum in zip(diagram.lines, momenta, strict=True):
                sign = (end == vertex) - (start == vertex)
                inflow = [a + sign * b for a, b in zip(inflow, momentum, strict=True)]
            assert inflow == [inflow[0] * term for term in total]
        for loop in range(loops):
            assert tuple(int(k == legs + loop) for k in range(legs + loops)) in momenta
        assert all(2 * sum(map(abs, momentum[:legs])) <= legs for momentum in momenta)


def test_the_photon_of_the_vertex_correction_carries_the_loop_momentum():
    diagram = made("e- > e- a", (0, 1, 2), (0, 2, "e-"), (2, 1, "e-"), (0, 1, "a"))
    assert routing(diagram) == ((1, 0, 0, -1), (0, 1, 0, -1), (0, 0, 0, 1))


def test_every_public_name_is_there_and_a_diagram_shows_itself():
    assert all(getattr(feynman, name) for name in dir(feynman))
    [diagram] = feynman.Pool("e- e+ > mu- mu+", theory="qed")
    assert diagram._repr_svg_() == feynman.svg(diagram)
    assert feynman.skeleton_of(diagram).name == "ee1-ee"
