"""A general check for PHYBench references that look faulty. It flags, and changes no score."""

import re

from onshell.errors import OnshellError
from onshell.runs import Run, SavedTask

# What a question may take for granted: the constants of nature, and time.
_CUSTOMARY = set("c e g G h hbar k k_B K_B R N_A m_e m_p epsilon_0 mu_0 t".split())  # noqa: SIM905
_MARKS_MATHS = re.compile(r"\$|\\\(")
_ARTICLE = re.compile(r"(?<![\w\\])[aA](?= [a-z]{2})")


def doubt_about(run: Run, task: SavedTask) -> str | None:
    return doubt(task.question, task.reference) if run.benchmark == "phybench" and task.reference else None


def doubt(question: str, reference: str) -> str | None:
    """What looks wrong with a reference, if anything."""
    from onshell import eed

    try:
        if eed.is_zero(reference):
            return "it is identically zero"
        used = {name.removeprefix("vec ") for name in eed.symbols(reference)} - _CUSTOMARY
    except OnshellError as error:
        return f"the grader cannot use it: {error}"
    if not used or not question:
        return None
    # Where a question marks its maths, a bare "a" is a word.
    given = eed.symbols_in_prose(_ARTICLE.sub("", question) if _MARKS_MATHS.search(question) else question)
    return _strangers(used - given, given)


def _strangers(names: set[str], given: set[str]) -> str | None:
    if not names:
        return None
    letters = {name.partition("_")[0] for name in names}
    alike = sorted(name for name in given if name.partition("_")[0] in letters)
    hint = f" (it has {', '.join(alike)})" if alike else ""
    return f"it uses {', '.join(sorted(names))}, which the question never has{hint}"
