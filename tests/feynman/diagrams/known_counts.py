"""Counts on which FORM 5 and a second counter agree, and how ours are held against them."""

import json
from collections import Counter
from fractions import Fraction
from pathlib import Path

from onshell.feynman.diagram import Process
from onshell.feynman.diagrams import FILTERS, Pool, loop_sign, symmetry_factor

ROWS = json.loads(Path(__file__).with_name("diagram_counts.json").read_text(encoding="utf-8"))["rows"]


def title(row):
    return f"{row['model']}: {' '.join(row['incoming'])} > {' '.join(row['outgoing'])}, {row['loops']} loops"


def pools(row):
    process = Process(tuple(row["incoming"]), tuple(row["outgoing"]))
    return {name: Pool(process, row["loops"], row["model"], name) for name in FILTERS}


def expected(row, keys):
    return {name: {key: Fraction(row[name][key]) for key in keys if key in row[name]} for name in FILTERS}


def counted(row):
    """What counting gives and what it should, by filter."""
    found = {name: {"count": p.count, "sum_inv_sym": p.sum_inv_sym} for name, p in pools(row).items()}
    return found, expected(row, ("count", "sum_inv_sym"))


def listed(row):
    """The same from listing every diagram, with the signed sum where the row has one."""
    by_filter = pools(row)
    whole = by_filter["all"]
    sums = {skeleton: _sums(whole.on(skeleton)) for skeleton in whole.skeletons}
    wanted = expected(row, ("count", "sum_inv_sym", "signed_sum"))
    found = {
        name: {key: sum(sums[skeleton][key] for skeleton in pool.skeletons) for key in wanted[name]}
        for name, pool in by_filter.items()
    }
    return found, wanted


def _sums(diagrams):
    factors = Counter(loop_sign(diagram) * symmetry_factor(diagram) for diagram in diagrams)
    return {
        "count": factors.total(),
        "sum_inv_sym": sum(Fraction(number, abs(factor)) for factor, number in factors.items()),
        "signed_sum": sum(Fraction(number, factor) for factor, number in factors.items()),
    }
