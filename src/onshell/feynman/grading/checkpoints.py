"""From a reference and a reply to a verdict."""

from collections.abc import Callable, Sequence

from onshell.errors import OnshellError, OverLimit, Unreadable, as_text
from onshell.feynman.block import CHECKPOINTS, Reference, read_reference
from onshell.feynman.block.sections import Block, find_block, find_untagged
from onshell.feynman.evaluation import check_reference, compare
from onshell.feynman.grading.answer import Answer
from onshell.feynman.grading.inventory import Finding, check_propagators, check_vertices
from onshell.feynman.grading.modes import failure_modes
from onshell.feynman.grading.momenta import check_momenta
from onshell.feynman.grading.topology import check_topology
from onshell.verdict import Check, Status, Verdict

VERSION = 1
"""Of the rules of grading. Every run records it."""


def grade_diagram(reference: str, reply: str | None) -> Verdict:
    """Grade the last answer block of a reply against a task's reference."""
    reference, reply = as_text("the reference", reference), as_text("the reply", reply)
    try:
        key = read_reference(reference)
        check_reference(key.diagram, key.amplitude)
    except OnshellError as error:
        return _nothing("bad_reference", f"the reference cannot be used: {error}", CHECKPOINTS)
    try:
        block = find_block(reply) or find_untagged(reply)
    except OverLimit as error:
        return _nothing("over_limit", str(error), key.scored)
    if block is None:
        return _nothing(
            "no_answer", "the reply has neither an <answer> block nor its four sections", key.scored
        )
    return _graded(key, block)


def _nothing(status: Status, reason: str, scored: Sequence[str]) -> Verdict:
    return Verdict(0.0, status, reason, dict.fromkeys(scored, 0))


def _found(check: Callable[[], Finding]) -> Finding:
    try:
        return check()
    except Unreadable as error:
        return "unreadable", str(error)
    except OverLimit as error:
        return "over_limit", str(error)


def _graded(key: Reference, block: Block) -> Verdict:
    diagram, answer = key.diagram, Answer(block, len(key.diagram.legs))
    slips = []

    def amplitude() -> Finding:
        comparison = compare(diagram, key.amplitude, block.section("AMPLITUDE"))
        slips.append(comparison.slip)
        return comparison.outcome, comparison.reason

    topology = _found(lambda: check_topology(diagram, answer.graph))

    def momenta() -> Finding:
        outcome, reason = topology
        if outcome == "pass":
            return check_momenta(diagram, answer.graph, answer.flows)
        return outcome, "it needs the right graph" + ("" if "cp3" in key.scored else f": {reason}")

    checkpoints: dict[str, Callable[[], Finding]] = {
        "cp1": lambda: check_vertices(diagram, answer.vertices),
        "cp2": lambda: check_propagators(diagram, answer.particles),
        "cp3": lambda: topology,
        "cp4": momenta,
        "cp5": amplitude,
    }
    checks = tuple(Check(name, *_found(check)) for name, check in checkpoints.items() if name in key.scored)
    metrics: dict[str, float] = {check.name: int(check.outcome == "pass") for check in checks}
    failed = [check for check in checks if check.outcome != "pass"]
    return Verdict(
        score=100 * sum(metrics.values()) / len(metrics),
        status=_status(failed),
        reason="; ".join(f"{c.name.upper()}: {c.reason}" for c in failed) or "every checkpoint passes",
        metrics=metrics,
        answer=block.text,
        checks=checks,
        failure_modes=failure_modes(diagram, answer, amplitude_slipped=any(slips)) if failed else (),
    )


def _status(failed: list[Check]) -> Status:
    outcomes = {check.outcome for check in failed}
    if "over_limit" in outcomes:
        return "over_limit"
    return "correct" if not outcomes else "unreadable" if outcomes == {"unreadable"} else "wrong"
