"""The syntax tree. It records what was written, in order, and gives nothing a meaning.

| kind      | text                                              | args                         |
|-----------|---------------------------------------------------|------------------------------|
| `row`     |                                                   | the items of `{...}`         |
| `number`  | `12`, `0.50`, `4.7e-6`                            |                              |
| `letter`  | `x`, `alpha`, `Delta`, `hbar`                     |                              |
| `command` | any other command, bare: `sin`, `int`, `partial`  |                              |
| `op`      | `+ - * / = < <= , ! cdot times pm newline quad`   |                              |
| `bracket` | both ends: `()`, `[]`, `(]`, `{}`, `||`, `<>`     | the items inside             |
| `frac`    |                                                   | two rows                     |
| `binom`   |                                                   | two rows                     |
| `sqrt`    |                                                   | a row, and perhaps the index |
| `accent`  | `bar hat vec dot ddot tilde slashed` ...          | the items under it           |
| `font`    | `rm bf it cal bb`                                 | the items                    |
| `text`    | the words of `\\text{...}`, as written            |                              |
| `table`   | `cases`, `array`, `pmatrix` ...                   | rows, whose items are cells  |
| `sub` `sup` `prime` | (found only in `scripts`)               | the items of the script      |
"""

import re
from collections.abc import Iterable, Sequence

_GAP = re.compile(r"(?:\s|~|\\[,;: ]|\\(?:thin|med|thick|en)space)*\Z")


class Node:
    """One item. `pos` is its offset in the source; `scripts` stand in the order written."""

    __slots__ = ("args", "kind", "pos", "scripts", "text")

    def __init__(self, kind: str, text: str, pos: int, args: "Sequence[Node]" = ()) -> None:
        self.kind = kind
        self.text = text
        self.pos = pos
        self.args = args
        self.scripts: tuple[Node, ...] = ()

    def __repr__(self) -> str:
        args = f"[{' '.join(map(repr, self.args))}]" if self.args else ""
        name = f"{self.kind}:{self.text}" if self.text else self.kind
        return name + args + "".join(f".{script!r}" for script in self.scripts)


def spelling(items: Iterable[Node]) -> str:
    """The items as plain text, without fonts, braces or spaces: `\\mathrm{T r}` is "Tr"."""
    return "".join(map(_spell, items))


def _spell(node: Node) -> str:
    kind = node.kind
    if not node.args:
        text = "".join(node.text.split()) if kind == "text" else "'" if kind == "prime" else node.text
    elif kind in ("row", "font"):
        text = spelling(node.args)
    elif kind == "bracket":
        text = node.text[0] + spelling(node.args) + node.text[1]
    elif kind in ("sub", "sup"):
        text = ("_" if kind == "sub" else "^") + spelling(node.args)
    elif kind == "frac":
        text = "/".join(map(_spell, node.args))
    else:
        text = f"{node.text or kind}({spelling(node.args)})"
    return text + spelling(node.scripts) if node.scripts else text


def gap_before(source: str, node: Node) -> str:
    """The blanks, line ends and small spacing commands just before `node`, which the tree omits."""
    match = _GAP.search(source, max(0, node.pos - 24), node.pos)
    return match[0] if match else ""
