"""Fuzzes a reader or a grader with atheris, starting from the tests' own texts.

    pip install atheris
    python -m checks.fuzz {latex,eed,block,diagram} [--seconds N] [--out FOLDER]

A finding is an exception, a slow input, or a text that earns full marks against two references that exclude
each other. The first of each kind is printed and saved. Exits with 1 if there is any.
"""

import argparse
import hashlib
import multiprocessing
import re
import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["onshell"]):
    from onshell import OnshellError, Verdict
    from onshell.eed import grade, grade_reply, reading
    from onshell.feynman.block import entries, read_reference
    from onshell.feynman.block.sections import find_block
    from onshell.feynman.grading import grade_diagram
    from onshell.latex import parse, spelling

from tests.eed.written import written_pairs
from tests.shared import read_jsonl

TESTS = Path(__file__).resolve().parents[1] / "tests"
SLOW = 0.25 * 8  # seconds of CPU; tracing makes the code about eight times slower
BETWEEN = "\0"
RIVALS = (
    (r"\frac{mg}{k}", r"\frac{mg}{2k}"),
    (r"\frac{g}{3}", r"\frac{g}{2}"),
    (r"\sqrt{2gh}", r"\sqrt{gh}"),
    (r"x = \frac{mg}{k}", r"x = \frac{2mg}{k}"),
    (r"5\,\mathrm{N}", r"6\,\mathrm{N}"),
    (r"v > \sqrt{gR}", r"v < \sqrt{gR}"),
)
DIAGRAMS = read_jsonl(TESTS / "feynman" / "grading" / "answers.jsonl")
REFERENCES = sorted({row["reference"] for row in DIAGRAMS})


class FalseFullScore(Exception):
    pass


def is_full(verdict: Verdict) -> bool:
    assert 0 <= verdict.score <= 100 and verdict.reason
    assert (verdict.score == 100) == (verdict.status == "correct")
    return verdict.score == 100


def latex(text: str) -> None:
    with suppress(OnshellError):
        spelling([parse(text)])


def eed(text: str) -> None:
    reference, _, answer = text.rpartition(BETWEEN)
    grader = grade_reply if "boxed" in answer or "nswer" in answer else grade
    reading(answer)
    is_full(grader(reference, answer))
    for first, second in RIVALS:
        if is_full(grader(first, answer)) and is_full(grader(second, answer)):
            raise FalseFullScore(f"against both {first} and {second}")


def block(text: str) -> None:
    with suppress(OnshellError):
        read_reference(text)
    with suppress(OnshellError):
        found = find_block(text)
        for read in (entries.read_legs, entries.read_vertices, read_lines) if found else ():
            with suppress(OnshellError):
                read(found)


def read_lines(found: entries.Block) -> None:
    links = entries.read_links(found)
    entries.read_flows(found, links, 4)
    for link in links:
        entries.ends_of(link)
        entries.particle_of(link)


def diagram(text: str) -> None:
    """The first character chooses the reference."""
    chosen = REFERENCES[ord(text[:1] or "\0") % len(REFERENCES)]
    if is_full(grade_diagram(chosen, text[1:])):
        for other in REFERENCES:
            if other != chosen and is_full(grade_diagram(other, text[1:])):
                raise FalseFullScore(f"against both\n{chosen}\nand\n{other}")


def seeds(target: str) -> list[str]:
    if target == "block":
        return REFERENCES + [row["reply"] for row in DIAGRAMS]
    if target == "diagram":
        return [chr(REFERENCES.index(row["reference"])) + row["reply"] for row in DIAGRAMS]
    pairs = [(row["reference"], row["answer"]) for row in read_jsonl(TESTS / "eed" / "cases.jsonl")]
    pairs += [pair[:2] for name in ("pairs", "replies") for pair in written_pairs(name)]
    pairs = [pair for pair in pairs if len(pair[1]) < 500]
    return [answer if target == "latex" else reference + BETWEEN + answer for reference, answer in pairs]


def watched(target: Callable[[str], None], out: Path) -> Callable[[bytes], None]:
    """The target, saving what it finds instead of stopping."""

    def report(kind: str, detail: str, text: str) -> None:
        path = out / f"{target.__name__}-{hashlib.sha256(kind.encode()).hexdigest()[:8]}.txt"
        if not path.exists():
            path.write_text(text, encoding="utf-8")
            print(f"FINDING {path.name}: {detail}\n{text!r}", flush=True)

    def run(data: bytes) -> None:
        text, start = data.decode(errors="ignore"), time.process_time()
        try:
            target(text)
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            kind = f"{type(error).__name__} at {place.filename}:{place.lineno}"
            report(kind + str(error) * isinstance(error, FalseFullScore), f"{kind}: {error}", text)
        if (seconds := time.process_time() - start) > SLOW:
            report(text, f"{seconds:.1f} s", text)

    return run


def fuzz(target: Callable[[str], None], seconds: int, out: Path, work: Path) -> None:
    texts = seeds(target.__name__)
    (corpus := work / "corpus").mkdir()
    for n, text in enumerate(texts):
        (corpus / str(n)).write_text(text, encoding="utf-8")
    words = sorted(
        {word for text in texts for word in re.findall(r"\\[a-zA-Z]+\{?|[a-zA-Z]{2,12} |[^ -~]", text)}
    )
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in words)
    (work / "words").write_text("".join(f'"{word}"\n' for word in escaped))
    grade(r"1\,\text{h}", r"60\,\text{min}")  # loading pint is not any input's fault
    options = [f"-max_total_time={seconds}", f"-dict={work / 'words'}", f"-artifact_prefix={out}/"]
    options += ["-max_len=3000", "-timeout=60", "-verbosity=0", "-print_final_stats=1"]
    atheris.Setup([sys.argv[0], str(corpus), *options], watched(target, out))
    atheris.Fuzz()


def main() -> int:
    targets = {target.__name__: target for target in (latex, eed, block, diagram)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("target", choices=targets)
    parser.add_argument("--seconds", type=int, default=600)
    parser.add_argument("--out", type=Path, default=Path("outputs/fuzz"), help="for the findings")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    out = Path(tempfile.mkdtemp(prefix=args.target + "-", dir=args.out))
    with tempfile.TemporaryDirectory() as work:
        # libFuzzer ends the process that it runs in.
        child = multiprocessing.get_context("fork").Process(
            target=fuzz, args=(targets[args.target], args.seconds, out, Path(work))
        )
        child.start()
        child.join()
    findings = len(list(out.iterdir()))
    print(f"{findings} findings in {out}")
    return 1 if findings or child.exitcode else 0


if __name__ == "__main__":
    sys.exit(main())
