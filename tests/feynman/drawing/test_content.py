"""The picture shows the diagram's own particles and arrows, in the scene and in the pixels."""

import io
from collections import Counter

import numpy as np
import pytest
from PIL import Image

from onshell.feynman import Pool, png
from onshell.feynman.drawing import VIEWS, lay_out
from onshell.feynman.drawing.ink import ink
from onshell.feynman.drawing.raster import lettering
from onshell.feynman.drawing.scene import ARROW_LENGTH, EM, Cloud
from onshell.feynman.particles import PARTICLES, anti
from tests.feynman.drawing.samples import one_of_each_cell

NAMES = {particle.latex: name for name, particle in PARTICLES.items()}


def read(scene, legs):
    """What enters each dot, by the prompt's rules and from places alone, and the dot of each leg."""
    entering, homes = [[] for _ in scene.dots], []
    for index, (stroke, label) in enumerate(zip(scene.strokes, scene.labels, strict=True)):
        ends = stroke.track.curve[[0, -1]]
        tail, head = (next(iter(np.flatnonzero(np.abs(scene.dots - end) < 1)), None) for end in ends)
        name = NAMES[label.latex.removesuffix(f" (p_{index + 1})")]
        assert (stroke.arrow is None) == (name == anti(name))
        if index >= legs:
            entering[head].append(name)
            entering[tail].append(anti(name))
            continue
        home = head if tail is None else tail
        incoming = label.centre.real < scene.dots.real.min()
        if stroke.arrow is not None:
            assert (tail is None) == (incoming != PARTICLES[name].is_anti)
        entering[home].append(name if incoming else anti(name))
        homes.append(home)
    return [Counter(fields) for fields in entering], tuple(homes)


@pytest.mark.parametrize("by_hand", [False, True])
def test_reading_a_scene_gives_the_diagram_back(by_hand):
    ghosts = Pool("W+ > W+", 1, "sm", "1pi")
    for diagram in [*one_of_each_cell().values(), *one_of_each_cell("hard").values(), *ghosts]:
        expected = [Counter(fields) for fields in diagram.vertices], diagram.legs
        assert read(lay_out(diagram, 0, by_hand), len(diagram.legs)) == expected


def test_each_kind_of_particle_has_its_stroke():
    styles = {
        label.latex: stroke.style
        for diagram in [*Pool("Z > Z", 1, "sm", "1pi"), *Pool("g > g", 1, "qcd", "1pi")]
        for scene in [lay_out(diagram)]
        for stroke, label in zip(scene.strokes, scene.labels, strict=True)
    }
    expected = {"e^-": "straight", "t": "straight", "W^+": "wavy", "Z": "wavy", "g": "curly"}
    expected |= {"H": "dashed", "G^+": "dashed", "c_g": "dotted", "c_{W^-}": "dotted"}
    assert {latex: styles[latex] for latex in expected} == expected


def test_the_positron_leg_points_out_of_the_diagram():
    (diagram,) = Pool("e- e+ > mu- mu+", theory="qed")
    rightwards = [stroke.track.tangents[0].real > 0 for stroke in lay_out(diagram).strokes[:4]]
    assert rightwards == [True, False, True, False]


@pytest.mark.parametrize("process", ["e- e- > e- e-", "e- e+ > a a", "e- a > e- a", "u u~ > g g"])
def test_one_line_of_a_crossing_breaks_off(process):
    scenes = [lay_out(diagram) for diagram in Pool(process, theory="qcd" if "g" in process else "qed")]
    (scene,) = (scene for scene in scenes if any(stroke.breaks for stroke in scene.strokes))
    (under,) = (stroke for stroke in scene.strokes if stroke.breaks)
    crossing = under.track.at(np.mean(under.breaks))
    through = [line for line in ink(scene).lines if np.abs(line - crossing).min() < 9]
    assert len(through) == 1


def test_no_two_particles_look_alike():
    tiles = [lettering(particle.latex, 19) for particle in PARTICLES.values()]
    assert all(tile.getbbox() for tile in tiles)
    assert len({tile.tobytes() for tile in tiles}) == len(PARTICLES)


@pytest.mark.parametrize("view", VIEWS)
def test_the_pixels_hold_every_dot_arrow_and_label(view):
    for diagram in one_of_each_cell().values():
        scene = lay_out(diagram, 0, view == "sketch")
        dark = np.asarray(Image.open(io.BytesIO(png(diagram, view))).convert("L")) < 135
        rows, columns = dark.nonzero()
        inked = (columns + 0.5 + 1j * (rows + 0.5)) / scene.zoom
        for dot in scene.dots:
            assert (np.abs(inked - dot) < 5).sum() > 70 * scene.zoom**2
        for stroke, label in zip(scene.strokes, scene.labels, strict=True):
            assert within(inked - label.centre, label.half) > 30
            if stroke.arrow is not None:
                at = np.array(stroke.arrow)
                around = (inked - stroke.track.at(at)) / stroke.track.heading(at)
                behind, ahead = (within(around + way * ARROW_LENGTH / 4, 5 + 10j) for way in (1, -1))
                assert behind > 1.3 * ahead > 0


def test_the_ink_of_a_label_is_nearest_its_own_line():
    for diagram in [*one_of_each_cell().values(), *one_of_each_cell("hard").values()]:
        scene = lay_out(diagram)
        cloud = Cloud(scene.strokes)
        for index, label in enumerate(scene.labels):
            tile = np.asarray(lettering(label.latex, round(EM)))
            rows, columns = (tile > 127).nonzero()
            inked = label.centre + (columns + 1j * rows)[::3] - complex(*tile.shape[::-1]) / 2
            apart = np.abs(cloud.points - inked[:, None]).min(axis=0) - cloud.reach
            own = apart[cloud.owners == index].min()
            assert 3 < own < 22
            assert apart[cloud.owners != index].min() > 1.7 * own


def within(points, half):
    return ((np.abs(points.real) < half.real) & (np.abs(points.imag) < half.imag)).sum()
