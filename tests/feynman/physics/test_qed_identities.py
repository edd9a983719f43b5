"""Furry's theorem and the Ward-Takahashi identity, point by point in the loop momenta."""

from dataclasses import replace

import numpy as np
import pytest

from onshell.feynman.amplitudes.flow import Flow
from onshell.feynman.diagram import Diagram, Line
from onshell.feynman.diagrams import Pool, parse_process
from onshell.feynman.particles import anti
from tests.feynman.physics import lab


def fermion_lines(diagram, chain):
    return [n for n, line in enumerate(diagram.lines) if line.field != "a" and line.start in chain.vertices]


@pytest.mark.parametrize(
    ("process", "loops"),
    [("a > a a", 1), ("a a > a a", 1), ("a > a a", 2), ("e- > e- a", 2), ("e- a > e- a", 2)],
)
def test_furry(process, loops, rng):
    pool = Pool(process, loops, "qed_e", "1pi")
    cases = [(diagram, chain) for diagram in pool for chain in Flow(diagram).chains() if chain.legs is None]
    assert cases
    for diagram, chain in cases:
        momenta, states = lab.off_shell(diagram.process, rng), lab.any_states(diagram.process, rng)
        q = rng.normal(size=(loops, 4))
        turned = fermion_lines(diagram, chain)
        lines = [Line(a, b, anti(f) if n in turned else f) for n, (a, b, f) in enumerate(diagram.lines)]
        mirror = replace(diagram, lines=tuple(lines))
        same_flow = lab.loops_for(mirror, momenta, dict(enumerate(lab.line_momenta(diagram, momenta, q))))
        expected = (-1) ** len(chain.vertices) * lab.value(diagram, momenta, states, loops=q)
        assert lab.value(mirror, momenta, states, loops=same_flow) == pytest.approx(expected, rel=1e-9)


def with_photon(self_energy, place):
    """The vertex diagram that has an incoming photon on one line of an electron's self-energy."""
    new, lines = self_energy.vertex_count, [*self_energy.lines]
    start, end, field = lines[place]
    lines[place] = Line(start, new, field)
    first, last = self_energy.legs
    return Diagram(parse_process("e- a > e-"), (first, new, last), (*lines, Line(new, end, field)))


@pytest.mark.parametrize(("loops", "count"), [(1, 1), (2, 3), (3, 20)])
def test_ward_takahashi(loops, count, rng):
    self_energies = list(Pool("e- > e-", loops, "qed_e", "1pi"))
    assert len(self_energies) == count
    for diagram in self_energies:
        (p, k), (right, left) = rng.normal(size=(2, 4)), lab.noise(rng, 2, 4)
        open_line = fermion_lines(diagram, Flow(diagram).chains()[0])
        flows = lab.line_momenta(diagram, np.array([p, p]), rng.normal(size=(loops, 4)))
        fixed = {n: flow for n, flow in enumerate(flows) if n not in open_line}

        def at(diagram, momenta, states, fixed=fixed):
            momenta = np.array(momenta)
            return lab.value(diagram, momenta, states, loops=lab.loops_for(diagram, momenta, fixed))

        divergence = sum(at(with_photon(diagram, n), [p, k, p + k], [right, k, left]) for n in open_line)
        difference = at(diagram, [p + k] * 2, [right, left]) - at(diagram, [p] * 2, [right, left])
        assert divergence == pytest.approx(-lab.E * difference, rel=1e-8)
