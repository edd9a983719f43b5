"""Environments: those that only lay out lines, and those that have cells."""

from onshell.latex.nodes import Node

ALIGNED = frozenset(
    (
        *("aligned", "align", "alignat", "alignedat", "flalign", "split", "gather", "gathered"),
        *("multline", "multlined", "eqnarray", "equation", "displaymath", "math", "dmath"),
    )
)
WITH_COLUMNS = frozenset(("array", "alignat", "alignedat", "tabular"))


def trimmed(items: list[Node]) -> list[Node]:
    """Lines without line ends before the first and after the last."""
    while items and items[-1].text == "newline":
        items.pop()
    first = 0
    while first < len(items) and items[first].text == "newline":
        first += 1
    return items[first:]


def _cell(items: list[Node], pos: int) -> Node:
    """Braces around a whole cell say nothing."""
    is_braced = len(items) == 1 and items[0].kind == "row" and not items[0].scripts
    return items[0] if is_braced else Node("row", "", pos, items)


def table(name: str, items: list[Node], pos: int) -> Node:
    lines: list[list[list[Node]]] = [[[]]]
    for item in items:
        if item.kind == "op" and item.text == "newline":
            lines.append([[]])
        elif item.kind == "op" and item.text == "&":
            lines[-1].append([])
        else:
            lines[-1][-1].append(item)
    rows = [Node("row", "", pos, [_cell(cell, pos) for cell in line]) for line in lines if any(line)]
    return Node("table", "cases" if name.endswith("cases") else name, pos, rows)
