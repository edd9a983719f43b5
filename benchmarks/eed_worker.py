"""Time one grader, in its own environment, on the pairs from standard input."""

import json
import sys
import time
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

Grader = Callable[[str, str], object]
# Made up, so that imports on first use are not counted against any pair.
WARM_UP = [
    (r"\frac{a+b}{c}", r"\frac{b}{c}+\sin a"),
    ("a+b", "b+a"),
    (r"2\,\mathrm{h}", r"120\,\mathrm{min}"),
]


def ours() -> Grader:
    import onshell

    return onshell.grade


def ours_cold() -> Grader:
    """As if no reference had been seen before."""
    from onshell.eed import grading, partial

    def grade(reference: str, answer: str) -> object:
        grading._remembered.cache_clear()
        partial._remembered.cache_clear()
        return grading.grade(reference, answer)

    return grade


def published() -> Grader:
    # The scorer's parent packages import far more than it needs, so they are left empty.
    path = Path(find_spec("opencompass").origin).parent.parent
    for name in ("opencompass", "opencompass.datasets", "opencompass.datasets.phybench"):
        sys.modules[name] = ModuleType(name)
        sys.modules[name].__path__ = [str(path.joinpath(*name.split(".")))]
    from opencompass.datasets.phybench.EED import EED

    return EED


def math_verify() -> Grader:
    from math_verify import parse, verify

    return lambda reference, answer: verify(parse(f"${reference}$"), parse(f"${answer}$"))


def main() -> None:
    graders = {
        "onshell": ours,
        "onshell, cold": ours_cold,
        "published": published,
        "math-verify": math_verify,
    }
    grade = graders[sys.argv[1]]()
    seconds = []
    for reference, answer in WARM_UP + json.load(sys.stdin):
        start = time.process_time()
        grade(reference, answer)
        seconds.append(time.process_time() - start)
    print(json.dumps(seconds[len(WARM_UP) :]))


if __name__ == "__main__":
    main()
