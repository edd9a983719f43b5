"""`onshell grade`: one answer, or a file of them."""

import argparse
import json
import os
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import closing, redirect_stdout
from dataclasses import asdict
from itertools import tee
from typing import Any, TextIO

from onshell.benchmarks.pairs import Pair, grade_pair, read_pairs
from onshell.benchmarks.tables import SUFFIXES
from onshell.cli.options import legible, location
from onshell.cli.workers import add_worker_options, workers
from onshell.errors import OnshellError
from onshell.verdict import Verdict


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("reference", nargs="?", type=_formula, help="LaTeX, or a FeynmanBench answer block")
    parser.add_argument("answer", nargs="?", type=_formula, help="LaTeX; put both in single quotes")
    parser.add_argument("--reply", action="store_true", help="the answer is a whole reply, with a box in it")
    parser.add_argument(
        "--file",
        type=location,
        help="JSON, JSON Lines, CSV or Parquet with columns reference, and answer or reply",
    )
    parser.add_argument("--json", action="store_true", help="print each verdict as a line of JSON")
    add_worker_options(parser)
    _let_formulas_begin_with_minus(parser)


def _formula(text: str) -> str:
    if text.lower().endswith(SUFFIXES) and os.path.isfile(text):
        raise argparse.ArgumentTypeError(f"{text} is a file; to grade its rows, give it after --file")
    return legible(text).lstrip()


def _let_formulas_begin_with_minus(parser: argparse.ArgumentParser) -> None:
    """argparse would take "-x" for an option, but not " -x". Even "-h" is a formula as one of a pair."""
    parse = parser.parse_known_args

    def parse_formulas(args: Sequence[str], namespace: Any = None) -> Any:
        if "--file" not in args and ("-h" not in args or sum(word[:2] != "--" for word in args) == 2):
            args = [f" {word}" if word[:1] == "-" and word[:2] != "--" else word for word in args]
        # Before Python 3.12, a flag between the two sides would end them.
        return parse(sorted(args, key=lambda word: word not in ("--reply", "--json")), namespace)

    parser.parse_known_args = parse_formulas  # type: ignore[assignment,method-assign]


def run(args: argparse.Namespace) -> int:
    if args.file is not None and args.reference is None:
        pairs = (pair._replace(whole_reply=True) if args.reply else pair for pair in read_pairs(args.file))
        named, graded = tee(pairs)
        out = sys.stdout  # for verdicts alone: Ray prints its notice of a dead worker there
        with redirect_stdout(sys.stderr), closing(workers(args).map(grade_pair, graded)) as verdicts:
            _print_all(((next(named), verdict) for verdict in verdicts), args.json, out)
    elif args.file is None and args.answer is not None:
        _print_one(Pair("", args.reference, args.answer, args.reply), args.json)
    else:
        raise OnshellError("give either REFERENCE and ANSWER, or --file FILE")
    return 0


def _print_one(pair: Pair, as_json: bool) -> None:
    verdict = grade_pair(pair)
    readings = {} if pair.is_diagram else _readings(pair, verdict)
    if as_json:
        print(json.dumps(_record(verdict) | ({"read": readings} if readings else {})))
        return
    checks = {check.name: f"{check.outcome}: {check.reason}".removesuffix(": ") for check in verdict.checks}
    lines = readings | checks | {"score": f"{verdict.score:.4g} ({verdict.status})", "reason": verdict.reason}
    for name, text in lines.items():
        print(f"{name:<10} {_plain(text)}")


def _readings(pair: Pair, verdict: Verdict) -> dict[str, str]:
    from onshell.eed import reading

    found = verdict.answer if pair.whole_reply else pair.answer
    return {"reference": reading(pair.reference), "answer": "none found" if found is None else reading(found)}


def _print_all(results: Iterable[tuple[Pair, Verdict]], as_json: bool, out: TextIO) -> None:
    statuses: Counter[str] = Counter()
    total = 0.0
    for pair, verdict in results:
        statuses[verdict.status] += 1
        total += verdict.score
        if as_json:
            line = json.dumps({"id": pair.id} | _record(verdict))
        else:
            line = (
                f"{_plain(pair.id):<8} {verdict.score:6.2f}  {verdict.status:<13}  {_plain(verdict.reason)}"
            )
        print(line, file=out)
    if as_json:
        return
    print("\n" + ", ".join(f"{count} {status}" for status, count in statuses.most_common()), file=out)
    if scored := statuses.total() - statuses["bad_reference"]:
        print(f"mean score {total / scored:.2f} over {scored}", file=out)


def _record(verdict: Verdict) -> dict[str, Any]:
    return asdict(verdict) | {"reward": verdict.reward}


def _plain(text: str) -> str:
    return "".join(c if c.isprintable() else " " for c in text)
