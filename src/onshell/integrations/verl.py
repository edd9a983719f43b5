"""A reward function for verl, which needs no part of verl."""

import logging

from onshell.integrations.translation import grade

_log = logging.getLogger("onshell")


def compute_score(
    data_source: str, solution_str: str, ground_truth: str, extra_info: object = None, **_: object
) -> dict[str, float]:
    """The keys are the same for every task, as verl requires of a batch.

    verl cannot mask a sample. A bad reference gives its whole group 0, hence no advantage, and is counted.
    """
    verdict = grade(data_source.rpartition("/")[2].lower(), ground_truth, solution_str)
    if verdict.status == "bad_reference":
        _log.warning("%s: %s", data_source, verdict.reason)
    return {
        "score": verdict.reward,
        "acc": float(verdict.status == "correct"),
        "no_answer": float(verdict.status == "no_answer"),
        "bad_reference": float(verdict.status == "bad_reference"),
    }
