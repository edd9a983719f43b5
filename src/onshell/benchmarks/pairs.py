"""References with an answer each, of either benchmark, outside any run."""

import re
from collections.abc import Iterator
from os import PathLike
from typing import NamedTuple

from onshell.benchmarks.tables import read_rows
from onshell.verdict import Verdict

REPLY = ("reply", "response", "completion", "output")
_REFERENCE = ("reference", "ground_truth", "gold", "target")
_ANSWER = ("answer", "prediction")
_ANSWER_BLOCK = re.compile(r"^\W*(PROCESS|VERTICES)\W*$", re.MULTILINE)


class Pair(NamedTuple):
    id: str
    reference: str
    answer: str
    whole_reply: bool = False

    @property
    def is_diagram(self) -> bool:
        return _ANSWER_BLOCK.search(self.reference) is not None


def grade_pair(pair: Pair) -> Verdict:
    if pair.is_diagram:
        from onshell.feynman.grading import grade_diagram

        return grade_diagram(pair.reference, pair.answer)
    from onshell.eed import grade, grade_reply

    return (grade_reply if pair.whole_reply else grade)(pair.reference, pair.answer)


def read_pairs(path: str | PathLike[str]) -> Iterator[Pair]:
    """Rows of reference, and answer or reply. Beside a reply alone, `answer` is the reference."""
    for number, row in enumerate(read_rows(path, _REFERENCE + _ANSWER[:1], REPLY + _ANSWER), 1):
        name = row.id("id") or str(number)
        if not row.has(*REPLY, *_ANSWER[1:]):
            row.need(*_REFERENCE)
        references, answers = (_REFERENCE, _ANSWER) if row.has(*_REFERENCE) else (_ANSWER[:1], _ANSWER[1:])
        reference, answer = row.formula(*references), row.text(*REPLY) or row.formula(*answers)
        whole = bool(row.text(*REPLY)) or row.text("whole_reply").lower() in ("true", "1")
        yield Pair(name, reference, answer, whole)
