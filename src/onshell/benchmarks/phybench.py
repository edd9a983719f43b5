"""PHYBench (Qiu et al., arXiv:2504.16074): text problems, each with one symbolic answer."""

import os
import random
from collections.abc import Iterator, Sequence
from contextlib import suppress

from onshell.benchmarks.shelf import Shelf
from onshell.benchmarks.tables import read_rows
from onshell.eed import grade_reply
from onshell.errors import OnshellError
from onshell.task import Task

REPOSITORY = "Eureka-Lab/PHYBench"
REVISION = "d6d91c787b7abb865eb2490a328bf85a9f5095f0"
FILE = "PHYBench-questions_v1.json"

INSTRUCTIONS = (
    "You are an expert in physics. Solve the problem below step by step. End with the final answer as one "
    "LaTeX formula in \\boxed{}, using the symbols that the problem gives."
)

_QUESTION = ("content", "question", "problem")
_ANSWER = ("answer", "reference")


def load(
    *,
    split: str = "test",
    seed: int | None = None,
    limit: int | None = None,
    data: str | os.PathLike[str] | None = None,
) -> Sequence[Task]:
    """Split "test" is the problems with a reference. They keep the file's order unless a seed shuffles it."""
    path = data or os.environ.get("PHYBENCH_DATA") or _download()
    tasks = Shelf(task for task in _read(path) if task.reference or split == "all")
    if not tasks:
        raise OnshellError(f"no problem in {path} has an 'answer'; split 'all' asks them unscored")
    if seed is not None:
        tasks.shuffle(random.Random(f"phybench {seed}"))
    return tasks[:limit]


def _read(path: str | os.PathLike[str]) -> Iterator[Task]:
    seen = set()
    spellings: dict[str, str] = {}
    for number, row in enumerate(read_rows(path, _QUESTION), 1):
        name = row.id("id") or str(number)
        if name in seen:
            raise OnshellError(f"{row.place}: the id {name!r} is used twice")
        seen.add(name)
        question, reference = row.text(*_QUESTION), row.formula(*_ANSWER)
        if reference and not question:  # the public file has a problem with neither
            raise OnshellError(f"{row.place}: the question is empty")
        domain = row.text("tag", "domain")
        yield Task(
            id=name,
            prompt=f"{INSTRUCTIONS}\n\n{question}",
            reference=reference,
            tags={"domain": spellings.setdefault(domain.casefold(), domain)} if domain else {},
            grader=grade_reply,
            question=question,
            solution=row.text("solution"),
        )


def _download() -> str:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url, try_to_load_from_cache
    from huggingface_hub.errors import HfHubHTTPError

    cached = try_to_load_from_cache(REPOSITORY, FILE, repo_type="dataset", revision=REVISION)
    if isinstance(cached, str):
        return cached
    try:
        # The download's retries suit a Hub that answers. With no connection they only delay the message.
        with suppress(HfHubHTTPError):
            get_hf_file_metadata(hf_hub_url(REPOSITORY, FILE, repo_type="dataset", revision=REVISION))
        return hf_hub_download(REPOSITORY, FILE, repo_type="dataset", revision=REVISION)
    except Exception as error:  # whichever HTTP library the Hub's client is built on raises its own
        cause = str(error).strip().partition("\n")[0]
        raise OnshellError(
            f"cannot get {FILE} of {REPOSITORY} from the Hugging Face Hub: {cause}\n"
            "To use a local copy, name it with --data FILE, data=FILE or the variable PHYBENCH_DATA."
        ) from error
