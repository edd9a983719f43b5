"""From two texts to a verdict."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import TypeVar

from onshell.budget import Budget
from onshell.eed.answers import Answer, Chain, Group
from onshell.eed.comparison import compare
from onshell.eed.conventions import Conventions
from onshell.eed.expr import exact, symbols
from onshell.eed.numeric.equivalence import NoValue
from onshell.eed.partial import CEILING, partial_score
from onshell.eed.partial.normal import as_written
from onshell.eed.read.clauses import Evasion
from onshell.eed.read.whole import Reading, expanded, read, read_again
from onshell.eed.reasons import explain
from onshell.eed.sides import Difference
from onshell.errors import OnshellError, OverLimit, Unreadable, as_text
from onshell.latex.finding import Found, find_answer
from onshell.verdict import Status, Verdict

VERSION = "1"
"""Changes whenever some pair's score would."""
STEPS = 150_000
PARTIAL_STEPS = 50_000
_LONGEST_REASON = 300

T = TypeVar("T")


def grade(reference: str, answer: str) -> Verdict:
    """Score an answer against the reference. Both are LaTeX."""
    reference, answer = as_text("the reference", reference), as_text("the answer", answer)
    return with_fresh_stack(lambda: _grade(reference, lambda: Found(answer) if answer.strip() else None))


def grade_reply(reference: str, reply: str) -> Verdict:
    """Score the final answer of a model's whole reply."""
    reference, reply = as_text("the reference", reference), as_text("the reply", reply)
    return with_fresh_stack(lambda: _grade(reference, lambda: find_answer(reply)))


def with_fresh_stack(work: Callable[[], T]) -> T:
    """A caller that is deep in its own recursion gets the same result as any other."""
    try:
        return work()
    except RecursionError:
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(1) as pool:
            return pool.submit(work).result()


def _verdict(status: Status, reason: str, answer: str | None, score: float = 0.0) -> Verdict:
    reason = reason if len(reason) <= _LONGEST_REASON else reason[: _LONGEST_REASON - 3] + "..."
    return Verdict(score, status, reason, {"eed_score": score, "accuracy": int(status == "correct")}, answer)


def _grade(reference: str, find: Callable[[], Found | None]) -> Verdict:
    try:
        wanted = (_remembered if len(reference) < 2000 else _read_reference)(reference)
    except OnshellError as error:
        return _verdict("bad_reference", f"the reference cannot be read: {error}", None)
    text = None
    try:
        found = find()
        if found is None:
            return _verdict("no_answer", "there is no final answer, such as one in \\boxed{...}", None)
        text = found.text
        wanted, given = _read_answer(wanted, found, Budget(STEPS))
        difference, conventions = _compare(wanted, given)
    except NoValue as error:
        return _verdict("bad_reference", f"the reference has no value: {error}", text)
    except Evasion as error:
        return _verdict("wrong", f"the answer {error}", text)
    except Unreadable as error:
        return _verdict("unreadable", f"the answer cannot be read: {error}", text)
    except OverLimit as error:
        return _verdict("over_limit", f"the answer is over a limit: {error}", text)
    if difference is None or text.strip() == reference.strip():
        return _verdict("correct", "the answer is equivalent to the reference", text, 100.0)
    score, reason = _judged(difference, conventions, Budget(PARTIAL_STEPS))
    return _verdict("wrong", f"the answer {reason}", text, score)


def _read_reference(reference: str) -> Reading:
    return read(reference, Budget(STEPS))


# Training and repeated sampling grade many answers against each reference.
_remembered = lru_cache(maxsize=1024)(_read_reference)


def _read_answer(wanted: Reading, found: Found, budget: Budget) -> tuple[Reading, Reading]:
    ours = wanted.context
    if (
        found.last_box
        and not isinstance(wanted.answer, Group)
        and _are_other_quantities(found.text, wanted, budget)
    ):
        return _read_answer(wanted, Found(found.last_box), budget)
    given = read(found.text, budget, ours)
    if found.unit and "unit" in ours.marks - given.context.marks:
        with suppress(Unreadable):
            given = read(f"{found.text}\\,{found.unit}", budget, ours)
    theirs = given.context
    varied = {name[6:] for name in ours.symbols if name.startswith("delta ")}
    if "delta" in theirs.symbols and "delta" in ours.doubted and varied <= theirs.symbols:
        theirs.factors.add("delta")
        given = read_again(given, theirs)
    if ours.doubted and not ours.doubted.isdisjoint(theirs.functions | theirs.factors):
        wanted = read_again(wanted, theirs)
    return wanted, given


def _are_other_quantities(boxes: str, wanted: Reading, budget: Budget) -> bool:
    """Whether the boxes before the last hold named steps on the way, and not rival answers."""
    try:
        listed = read(boxes, budget, wanted.context).answer
    except Unreadable:
        return True
    if not isinstance(listed, Group) or listed.kind != "list":
        return False
    names = [part.name for part in listed.parts[:-1] if isinstance(part, Chain)]
    return all(names) and not (isinstance(wanted.answer, Chain) and wanted.answer.name in names)


def _compare(wanted: Reading, given: Reading) -> tuple[Difference | None, Conventions]:
    ours: Answer = wanted.answer
    theirs: Answer = given.answer
    if wanted.definitions or given.definitions:
        budget = given.context.budget
        shorthand = {name: value for name, value in wanted.definitions.items() if symbols(value)}
        ours = expanded(ours, shorthand, budget)
        known = symbols(*ours.values())
        own = {name: value for name, value in given.definitions.items() if name not in known}
        theirs = expanded(theirs, shorthand | own, budget)
    conventions = Conventions(wanted.context, given.context, ours, theirs)
    return compare(conventions.applied(ours), conventions.applied(theirs), conventions), conventions


def _judged(difference: Difference | None, conventions: Conventions, budget: Budget) -> tuple[float, str]:
    """The credit and the reason. Parts share the credit equally, and a right one counts as 60."""
    if difference is None:
        return float(CEILING), ""
    if difference.parts:
        scores, reasons = zip(*[_judged(part, conventions, budget) for part in difference.parts], strict=True)
        wrong = next(n for n, reason in enumerate(reasons) if reason)
        return sum(scores) / len(scores), f"is wrong in part {wrong + 1}, which {reasons[wrong]}"
    if difference.pair is None:
        return 0.0, difference.reason
    has_decimals = not conventions.marks.isdisjoint(("decimal", "unit"))
    reason = difference.reason
    try:
        wanted, given = map(as_written, map(exact, difference.pair) if has_decimals else difference.pair)
        ours, theirs = map(conventions.with_one_planck, difference.pair)
        reason = reason or explain(ours, theirs, (wanted, given))
        return partial_score(wanted, given, budget), reason
    except OverLimit:
        return 0.0, reason or "is not equal to the reference"
