"""Terms that stand for the one before them, permuted: `+ (\\mu \\leftrightarrow \\nu)` and `+ cyclic`."""

from collections.abc import Sequence

from onshell.errors import Unreadable
from onshell.feynman.evaluation.symbols import Symbol, arguments, base_of, is_greek
from onshell.latex import Node, spelling

Permutation = dict[str, str]
Formals = tuple[Sequence[str], Sequence[str]]
"""The Lorentz indices and the parameters of a definition, each in order."""


def is_permutation(node: Node | None) -> bool:
    if node is None:
        return False
    return node.text == "cyclic" or (
        node.text == "()" and len(node.args) > 2 and node.args[1].text == "leftrightarrow"
    )


def permutations(node: Node, formals: Formals) -> list[Permutation]:
    """One for each term left unwritten. Only a definition says which momentum goes with which index."""
    if node.text == "cyclic":
        if [*map(len, formals)] != [3, 3]:
            raise Unreadable("a cyclic sum needs a definition with three indices and three momenta", node.pos)
        return [{cycle[n]: cycle[n - step] for cycle in formals for n in range(3)} for step in (1, 2)]
    swaps: Permutation = {}
    for pair in arguments(node):
        first, second = (_name(item, formals) for item in pair[::2]) if len(pair) == 3 else ("", "")
        is_pair = (
            first and second and is_greek(first) == is_greek(second) and pair[1].text == "leftrightarrow"
        )
        if not is_pair or first == second or first in swaps or second in swaps or node.scripts:
            raise Unreadable("only two indices or two arguments of a definition can be exchanged", node.pos)
        swaps |= {first: second, second: first}
    return [swaps]


def _name(item: Node, formals: Formals) -> str:
    name = Symbol(base_of(item) or "", item, {}).name()
    return name if name in formals[1] else spelling([item]) if is_greek(item.text) else ""
