"""The data card, which also tells the `datasets` library where each split is."""

import re
from collections.abc import Sequence
from pathlib import Path

from onshell.benchmarks.feynmanbench.dataset.shards import DATA, FORMAT_VERSION, Plan
from onshell.errors import OnshellError

CARD = "README.md"

_NEW = """\
---
pretty_name: FeynmanBench
language: [en]
tags: [physics, feynman-diagrams, synthetic]
task_categories: [image-text-to-text]
# onshell generate keeps this list
# end of list
---

# FeynmanBench

Feynman diagrams of the Standard Model. Each task shows one, and asks for its vertices, propagators,
topology, momenta and amplitude.

The benchmark is by Wang et al. (arXiv:2604.03893). These tasks are not theirs: `onshell generate` made
them after the paper's description, so scores are like the paper's and not interchangeable with them.

<!-- onshell generate keeps this table -->
<!-- end of table -->

No diagram of a split `train` is in a split `test` or `hard`, whatever their seeds.

## Use

```python
import datasets
import onshell

row = datasets.load_dataset("PATH")["SPLIT"][0]
reply = ...  # a model's answer to row["prompt"] and row["image"]
onshell.grade_diagram(row["reference"], reply).reward
```

`onshell eval feynmanbench --data PATH --split SPLIT -m MODEL` asks a model, grades and reports.

## Columns

| column | holds |
|---|---|
| `id` | a hash of the canonical diagram, the same in every view and layout |
| `image` | the picture; null in the view `text` |
| `prompt` | all that a model is told, with the conventions and the answer format |
| `reference` | the whole answer key |
| `sector` | B1 and B2 QED, B3 to B5 electroweak, B6 QCD |
| `topology` | A1 tree; A2, A4 and A6 reducible and A3, A5 and A7 1PI, at one, two and three loops |
| `process`, `theory` | the external particles, and the theory of the inside |
| `skeleton` | the bare graph, with legs unlabelled |
| `loops`, `vertex_count` | the size of the diagram |
| `legs` | for each, its `momentum`, `particle` and `vertex`, and whether it is `incoming` |
| `vertices` | for each, its `name` and the `fields` that enter it |
| `propagators` | for each, the `particle` and `momentum` that flow from `start` to `end` |
| `canonical_topology` | the bare graph with legs labelled, equal exactly for equal graphs |
| `symmetry_factor`, `loop_sign` | S, and -1 for each closed fermion or ghost loop |
| `amplitude` | iM as LaTeX in Feynman gauge, with 1/S and the sign, not integrated |

Every column but `image` and `prompt` is for the grader, and most give part of the answer away.
"""
_LIST = re.compile(r"(?<=# onshell generate keeps this list\n).*?(?=# end of list)", re.DOTALL)
_TABLE = re.compile(r"(?<=<!-- onshell generate keeps this table -->\n).*?(?=<!-- end of table)", re.DOTALL)


def read_card(folder: Path) -> str:
    """The folder's card, or a new one. Another README is refused, since it would be lost."""
    if not (folder / CARD).exists():
        return _NEW
    text = (folder / CARD).read_text(encoding="utf-8", errors="surrogateescape")
    if not _LIST.search(text):
        raise OnshellError(f"{folder} has a {CARD} that onshell generate did not write; choose another --out")
    return text


def with_splits(card: str, splits: Sequence[Plan]) -> str:
    """Only the marked parts change, so the owner's own words stay."""
    files = ["configs:", "- config_name: default", "  data_files:"]
    table = [
        "| split | tasks | onshell | format | written by `onshell generate` with |",
        "|---|---|---|---|---|",
    ]
    for plan in splits:
        split = plan.options.split
        files += [f"  - split: {split}", f"    path: {DATA}/{split}-*.parquet"]
        words = " ".join(f"{name} {value}" for name, value in plan.settings.items() if value)
        table.append(f"| {split} | {plan.size:,} | {plan.onshell_version} | {FORMAT_VERSION} | `{words}` |")
    return _TABLE.sub("\n".join(["", *table, "", ""]), _LIST.sub("\n".join([*files, ""]), card))
