"""The metrics and groups of each benchmark, and what a report calls them."""

from typing import NamedTuple


class Metric(NamedTuple):
    title: str
    top: float
    """Its best value, as verdicts and summary.json have it. Tables show every metric out of 100."""
    meaning: str


METRICS = {
    "accuracy": Metric("Accuracy", 1, "equivalent to the reference"),
    "eed_score": Metric("EED", 100, "with partial credit"),
    "cp1": Metric("CP1", 1, "vertices"),
    "cp2": Metric("CP2", 1, "propagators"),
    "cp3": Metric("CP3", 1, "topology"),
    "cp4": Metric("CP4", 1, "momenta"),
    "cp5": Metric("CP5", 1, "amplitude"),
    "score": Metric("Score", 100, "mean of checkpoints"),
}

GROUPED_BY = {"phybench": ("domain",), "feynmanbench": ("topology", "sector")}
RANKED_BY = {"phybench": "eed_score", "feynmanbench": "score"}
BASELINE = "blind (baseline)"

CLASSES = {
    "A1": "tree",
    "A2": "1-loop reducible",
    "A3": "1-loop 1PI",
    "A4": "2-loop reducible",
    "A5": "2-loop 1PI",
    "A6": "3-loop reducible",
    "A7": "3-loop 1PI",
    "B1": "QED, electrons",
    "B2": "QED, other fermions",
    "B3": "electroweak, leptons",
    "B4": "electroweak, W or Z",
    "B5": "electroweak, Higgs",
    "B6": "QCD",
}

MISTAKES = {
    "perception": "Physical perception",
    "semantic": "Robust reasoning, semantic",
    "symbolic": "Robust reasoning, symbolic",
    "undecided": "No majority",
}

COUNTS = {
    "failed": "the request failed; left out of the means",
    "truncated": "cut off by the token limit; graded as they stand",
    "unscored": "the task has no reference; left out of the means",
    "bad_reference": "the grader cannot use the reference; left out of the means",
    "missing": "planned, but with no reply yet",
}
ALWAYS_COUNTED = ("graded", "failed", "truncated")
"""The counts that are shown even at zero."""


def failure_modes() -> dict[str, str]:
    """Each mode's description, from a grader that a PHYBench report need not load."""
    from onshell.feynman.grading import FAILURE_MODES

    return FAILURE_MODES
