"""A reference against itself, its rewritings and its faults."""

import random
from typing import NamedTuple

import onshell
from onshell.feynman.block import read_reference
from tests.feynman.rewriting.answer import Answer
from tests.feynman.rewriting.faults import FAULTS
from tests.feynman.rewriting.oracle import Oracle, same_graph
from tests.feynman.rewriting.rewrites import rewrite


class Trial(NamedTuple):
    kind: str
    reply: str
    should_fail: set[str]
    failed: set[str]
    reason: str

    @property
    def misgraded(self):
        return self.failed != self.should_fail


def trials(reference, seed=0):
    """Every faulty answer is rewritten too, after the oracle has seen it."""

    def trial(kind, reply, should_fail):
        verdict = onshell.grade_diagram(reference, reply)
        failed = {f"cp{n}" for n in range(1, 6) if not verdict.metrics[f"cp{n}"]}
        return Trial(kind, reply, should_fail, failed, verdict.reason)

    rng = random.Random(f"{seed} {reference}")
    diagram = read_reference(reference).diagram
    answer = Answer.of(diagram, reference.partition("AMPLITUDE")[2].partition("</answer>")[0].strip())
    oracle = Oracle(diagram, answer.amplitude)
    yield trial("reference", reference, set())
    yield trial("rewritten", str(rewrite(answer, rng)), set())
    for fault, should_fail in FAULTS.items():
        if faulty := fault(answer, rng):
            if "cp5" in should_fail and oracle.accepts(faulty.amplitude):
                should_fail = set()
            if "cp3" in should_fail and same_graph(diagram, faulty.legs):
                should_fail = {"cp4"}
            yield trial(fault.__name__, str(rewrite(faulty, rng)), should_fail)
