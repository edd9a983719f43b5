"""Measures the EED grader on real models' answers and whole replies.

    python -m checks.eed [FOLDER]

The folder holds real_pairs.jsonl and real_replies.jsonl. Exits with 1 if a target is missed.
"""

import argparse
import statistics
import sys
from collections import Counter
from pathlib import Path
from typing import Any

import onshell
from tests.shared import SHARED, read_jsonl

Row = dict[str, Any]


def labels_met(rows: list[Row]) -> bool:
    """No wrong answer at 100, and 99% of the right ones."""
    full, total = Counter[str](), Counter[str]()
    for row in rows:
        if row["label"] is None:
            continue
        verdict = onshell.grade(row["reference"], row["answer"])
        total[row["label"]] += 1
        full[row["label"]] += verdict.score == 100
        if (verdict.score == 100) != (row["label"] == "equivalent"):
            print(f"{row['id']} is labelled {row['label']}, but {verdict.reason}")
    for label in ("equivalent", "different"):
        print(f"labelled {label}: {full[label]} of {total[label]} score 100")
    return not full["different"] and full["equivalent"] >= 0.99 * total["equivalent"]


def yardstick_met(rows: list[Row]) -> bool:
    """90% the same score as the published scorer, a mean difference of 1 point, a bias of 0.5."""
    gaps = [
        onshell.grade(row["reference"], row["answer"]).score - row["official_without_left"]
        for row in rows
        if row["comparable"]
    ]
    same = statistics.fmean(abs(gap) < 0.01 for gap in gaps)
    difference, bias = statistics.fmean(map(abs, gaps)), statistics.fmean(gaps)
    print(f"{len(gaps)} comparable: {same:.1%} the same, mean difference {difference:.2f}, bias {bias:+.2f}")
    return same >= 0.9 and difference <= 1 and abs(bias) <= 0.5


def print_published(rows: list[Row]) -> None:
    for column in ("official", "official_without_left"):
        full = Counter(row["label"] for row in rows if row[column] == 100)
        print(f"{column}: {full['equivalent']} equivalent and {full['different']} different score 100")


def print_statuses(title: str, verdicts: list[onshell.Verdict]) -> None:
    counts = Counter(verdict.status for verdict in verdicts).most_common()
    print(f"{len(verdicts)} {title}:", ", ".join(f"{count} {status}" for status, count in counts))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, nargs="?", default=SHARED / "grading")
    folder = parser.parse_args().folder
    if not (folder / "real_pairs.jsonl").exists():
        parser.error(f"{folder} does not hold real_pairs.jsonl")
    pairs, replies = (read_jsonl(folder / f"real_{name}.jsonl") for name in ("pairs", "replies"))
    met = [labels_met(pairs), yardstick_met(pairs)]
    print_published(pairs)
    print_statuses("pairs", [onshell.grade(row["reference"], row["answer"]) for row in pairs])
    print_statuses("replies", [onshell.grade_reply(row["reference"], row["reply"]) for row in replies])
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
