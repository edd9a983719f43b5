"""Each rule of the check, on a scene made by hand that passes until one thing in it is moved."""

from dataclasses import replace

import numpy as np
import pytest

from onshell.feynman import Diagram, Line, Process
from onshell.feynman.drawing import faults
from onshell.feynman.drawing.curves import Track, even
from onshell.feynman.drawing.scene import STEP, Label, Scene, Stroke

# An exchange whose outgoing legs cross. Nodes 0 to 3 are the ends of the legs, and 4 and 5 the vertices.
DIAGRAM = Diagram(Process(("e-", "e-"), ("e-", "e-")), (0, 1, 1, 0), (Line(0, 1, "a"),))
PLACES = [150 + 100j, 150 + 600j, 760 + 150j, 760 + 550j, 400 + 150j, 400 + 550j]
ENDS = [(0, 4), (1, 5), (5, 2), (4, 3), (4, 5)]
CROSSING = 580 + 350j


def scene(moved=None, via=None, labels=None, arrows=None):
    """`moved` gives nodes new places, `via` gives lines corners, and the others place labels and arrows."""
    places = [(moved or {}).get(node, place) for node, place in enumerate(PLACES)]
    strokes = []
    for index, (a, b) in enumerate(ENDS):
        track = Track(even(np.array([places[a], *(via or {}).get(index, []), places[b]]), STEP))
        arrow = (arrows or {}).get(index, 0.25) * track.length
        strokes.append(Stroke(a, b, track, "straight", arrow) if index < 4 else Stroke(a, b, track, "wavy"))
    centres = [places[0] - 22, places[1] - 22, places[2] + 22, places[3] + 22, sum(places[4:]) / 2 - 24]
    texts = [Label("e", (labels or {}).get(index, centre)) for index, centre in enumerate(centres)]
    return Scene(tuple(strokes), tuple(texts), np.array(places[4:]), 1.0)


def test_a_clear_scene_passes():
    assert faults(DIAGRAM, scene()) == []


def rewired():
    *legs, photon = scene().strokes
    return replace(
        scene(), strokes=(*legs, replace(photon, start=5, track=Track(photon.track.curve[::-1]), end=0))
    )


BROKEN = [
    ("line 0 does not join its vertices", replace(scene(), dots=scene().dots + 5)),
    ("line 4 does not join its vertices", rewired()),
    ("line 0 is too short", scene({0: 350 + 140j})),
    ("the legs of one side are not in order from the top", scene({2: 760 + 550j, 3: 760 + 150j})),
    ("a leg does not end on its own side", scene({0: 420 + 40j})),
    ("the picture is clipped", scene({0: 30 + 100j})),
    ("the picture is clipped", scene(via={1: [280 + 703j]})),
    ("the type is too small", replace(scene(), zoom=0.5)),
    ("label 4 touches a line", scene(labels={4: 390 + 350j})),
    ("label 0 touches a line", scene(labels={0: 400 + 300j})),
    ("label 0 touches another label", scene(labels={4: 120 + 120j})),
    ("label 4 is not clearly nearest its own line", scene(labels={4: 340 + 350j})),
    ("label 4 is not clearly nearest its own line", scene(labels={4: 424 + 215j})),
    ("line 0 passes near vertex 1", scene(via={0: [378 + 535j, 250 + 200j]})),
    ("lines 0 and 4 run together", scene(via={0: [386 + 300j, 386 + 240j, 300 + 170j]})),
    ("lines 3 and 4 run together", scene(via={3: [420 + 250j]})),
    ("lines 1 and 1 run together", scene(via={1: [300 + 600j, 300 + 400j, 308 + 400j, 308 + 600j]})),
    ("the arrow of line 2 is on another line", scene(arrows={2: 0.47})),
    ("the arrow of line 3 is on another line", scene(arrows={3: 0.03})),
    ("there are 3 crossings where 1 would do", scene(via={0: [300 + 260j, 470 + 330j, 300 + 200j]})),
    ("the crossing of lines 2 and 3 is at 23 degrees", scene(via={2: [480 + 370j, 680 + 330j], 3: [480 + 330j, 680 + 370j]})),
    ("the crossing of lines 2 and 3 is near a vertex", scene(via={2: [450 + 300j, 420 + 130j, 500 + 60j]})),
    ("the crossing of lines 2 and 3 is near a label", scene(labels={4: CROSSING + 20})),
    ("the crossing of lines 0 and 4 is near another", scene(via={0: [300 + 320j, 470 + 305j, 300 + 290j]})),
]  # fmt: skip


@pytest.mark.parametrize(("fault", "broken"), BROKEN, ids=[fault for fault, _ in BROKEN])
def test_each_rule_finds_its_fault(fault, broken):
    assert fault in faults(DIAGRAM, broken)


def test_lines_may_fork_at_a_vertex():
    assert faults(DIAGRAM, scene({0: 200 + 420j}, labels={4: 424 + 350j})) == []
