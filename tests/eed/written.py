"""The pairs of pairs.txt and replies.txt."""

from pathlib import Path


def written_pairs(name):
    reference = None
    for line in (Path(__file__).parent / f"{name}.txt").read_text(encoding="utf-8").splitlines():
        for arrow in ("==>", "=/>"):
            if arrow in line and not line.startswith("#"):
                left, answer = line.split(arrow)
                reference = left.strip() or reference
                yield reference, answer.strip().replace("⏎", "\n"), arrow == "==>"
