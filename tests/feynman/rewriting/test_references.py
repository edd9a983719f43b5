"""A seeded sample of what `python -m checks.references` runs on the whole set."""

import pytest

import onshell
from onshell.feynman.amplitudes import amplitude
from onshell.feynman.diagram import Diagram, Line
from onshell.feynman.diagrams import parse_process
from tests.feynman.rewriting.faults import FAULTS
from tests.feynman.rewriting.oracle import Oracle, same_graph
from tests.feynman.rewriting.trials import trials


@pytest.fixture(scope="module")
def sample():
    tasks = onshell.load("feynmanbench", limit=30)
    return [trial for task in tasks for trial in trials(task.reference)]


@pytest.mark.parametrize("kind", ["reference", "rewritten"])
def test_right_answers_pass_five_of_five(sample, kind):
    chosen = [trial for trial in sample if trial.kind == kind]
    assert len(chosen) == 30
    assert [trial for trial in chosen if trial.failed] == []


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_fails_its_checkpoints_and_no_other(sample, fault):
    chosen = [trial for trial in sample if trial.kind == fault.__name__]
    assert any(trial.failed == FAULTS[fault] for trial in chosen)
    assert [trial for trial in chosen if trial.misgraded] == []


def test_the_oracle_knows_which_changes_are_harmless():
    bubble = Diagram(parse_process("a > a"), (0, 1), (Line(0, 1, "e-"), Line(1, 0, "e-")))
    latex = amplitude(bubble)
    oracle = Oracle(bubble, latex)
    mirrored = latex.replace(r"\epsilon_\mu", r"\epsilon_\nu").replace(r"\epsilon^*_\nu", r"\epsilon^*_\mu")
    assert mirrored != latex and oracle.accepts(mirrored)
    assert not oracle.accepts(f"(-1) {latex}")
    assert same_graph(bubble, [1, 0])
