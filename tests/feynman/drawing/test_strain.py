from random import Random

import numpy as np

from onshell.feynman.drawing.embedding import embeddings
from onshell.feynman.drawing.frame import Frame
from onshell.feynman.drawing.relax import Draft
from onshell.feynman.drawing.skeleton import reduce
from onshell.feynman.drawing.wishes import Mood
from tests.feynman.drawing.samples import one_of_each_cell


def test_slopes_agree_with_differences():
    dice, crowded = np.random.default_rng(0), 0
    for diagram in one_of_each_cell("hard").values():
        skeleton = reduce(diagram)[0]
        draft = Draft(Frame(skeleton, embeddings(skeleton)[0], True), Mood(Random(0), 0, supple=True))
        gauge = draft.gauge
        state = 0.7 * draft.settled.state + dice.normal(0, 0.05, gauge.size)
        step = dice.normal(0, 1e-7, gauge.size)
        misses, slopes = gauge.linearise(gauge.read(state), gauge.weights)
        moved, _ = gauge.linearise(gauge.read(state + step), gauge.weights)
        np.testing.assert_allclose(moved - misses, slopes @ step, rtol=1e-3, atol=1e-10)
        crowded += len(misses) - len(gauge.weights)
    assert crowded > 50
