"""Completions as replies, replies as verdicts, and references as right replies."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import onshell
from onshell.benchmarks import BENCHMARKS
from onshell.errors import OnshellError
from onshell.latex import without_thinking
from onshell.task import Task
from onshell.verdict import Verdict

Json = dict[str, Any]
Completion = str | Sequence[Any] | None
"""Text, or messages as dictionaries or objects."""

_BOX = re.compile(r"\\boxed(?![a-zA-Z])")
_MATH_DELIMITERS = re.compile(r"\$|(?<!\\)\\[\[\]()]")


def reply_of(completion: Completion) -> str:
    """What the assistant said last. Reasoning in a field or a part of its own is no part of that."""
    if isinstance(completion, str):
        return completion
    said = [message for message in completion or () if _field(message, "role") == "assistant"]
    content = _field(said[-1], "content") if said else None
    if isinstance(content, str):
        return content
    return "".join(_field(part, "text") for part in content or () if _field(part, "type") == "text")


def _field(record: Any, name: str) -> Any:
    return record.get(name) if isinstance(record, Mapping) else getattr(record, name, None)


def grade(benchmark: str, reference: str | None, completion: Completion) -> Verdict:
    if benchmark not in BENCHMARKS:
        raise OnshellError(f"there is no benchmark {benchmark!r}; there are {' and '.join(BENCHMARKS)}")
    return BENCHMARKS[benchmark].grader()(reference or "", reply_of(completion))


def grade_submission(benchmark: str, reference: str, answer: str) -> Verdict:
    """Grade a whole reply, or an answer without the box or the tags that would mark it in one."""
    verdict = grade(benchmark, reference, answer)
    if verdict.status != "no_answer":
        return verdict
    if benchmark == "phybench":
        return onshell.grade(reference, without_thinking(answer))
    return onshell.grade_diagram(reference, f"<answer>\n{without_thinking(answer)}")


def reward_of(verdict: Verdict) -> float | None:
    """None where the reference is at fault, and not the model."""
    return None if verdict.status == "bad_reference" else verdict.reward


def right_reply(benchmark: str, task: Task) -> str:
    """A reply that earns the full reward, with the worked solution if there is one."""
    if benchmark == "feynmanbench":
        # The sections before LEGS are for the grader.
        return "<answer>" + task.reference[task.reference.index("\nLEGS") :]
    # Any other box would be a rival answer.
    solution = _BOX.sub("", task.solution)
    formula = _MATH_DELIMITERS.sub("", _BOX.sub("", task.reference)).strip()
    return f"{solution}\n\nThe final answer is $\\boxed{{{formula}}}$".lstrip()
