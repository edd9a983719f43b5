"""Zhang and Shasha's tree edit distance, with the discount for whole subtrees.

Costs are counted in fifths of a node, which keeps them whole numbers.
"""

from collections.abc import Hashable, Sequence

from onshell.budget import Budget
from onshell.eed.partial.forms import CALL, POW, Form, children

NODE = 5
_CHEAPEST = 3
_UNDISCOUNTED = 5 * NODE
_CELLS_A_STEP = 8

_Place = tuple[int, int, int, int]


class Subtrees:
    """The distinct subtrees of some trees, numbered so that children come first."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[Hashable, tuple[int, ...]], int] = {}
        self.label: list[Hashable] = []
        self.children: list[tuple[int, ...]] = []
        self.nodes: list[list[int]] = []
        """The subtree's own subtrees, in post-order."""
        self.cost: list[int] = []
        """Of inserting or deleting it whole."""

    def add(self, form: Form) -> int:
        """The tree is mirrored. That keeps every distance, and large children first make for small tables."""
        if form[0] < POW:
            return self.join(form, ())
        below = tuple(map(self.add, children(form)[::-1]))
        return self.join(form[1] if form[0] == CALL else form[0], below)

    def join(self, label: Hashable, below: tuple[int, ...]) -> int:
        tree = self._numbers.setdefault((label, below), len(self.label))
        if tree == len(self.label):
            nodes = [node for child in below for node in self.nodes[child]]
            nodes.append(tree)
            self.label.append(label)
            self.children.append(below)
            self.nodes.append(nodes)
            self.cost.append(min(NODE * len(nodes), _CHEAPEST * (len(nodes) - 5) + _UNDISCOUNTED))
        return tree


def lower_bound(trees: Subtrees, a: int, b: int) -> int:
    """The nodes that are kept as they are stand in the same order in both trees. All others cost."""
    left, right = (list(map(trees.label.__getitem__, trees.nodes[tree])) for tree in (a, b))
    shared = _longest_common(left, right)
    fewer, more = sorted((len(trees.nodes[a]) - shared, len(trees.nodes[b]) - shared))
    extra = more - fewer
    return NODE * fewer + min(NODE * extra, _CHEAPEST * extra + 5 * (NODE - _CHEAPEST))


def _longest_common(left: list[Hashable], right: list[Hashable]) -> int:
    """The length of the longest common subsequence, by Hyyrö's bit-parallel recurrence."""
    places: dict[Hashable, int] = {}
    for n, label in enumerate(left):
        places[label] = places.get(label, 0) | 1 << n
    row = everything = (1 << len(left)) - 1
    for label in right:
        matches = row & places.get(label, 0)
        row = (row + matches | row - matches) & everything
    return len(left) - row.bit_count()


def distance(trees: Subtrees, a: int, b: int, budget: Budget) -> int:
    if a == b:
        return 0
    if trees.label[a] != trees.label[b]:
        return _Tables(trees, budget).distance(a, b)
    left, right = _without_shared_ends(trees.children[a], trees.children[b])
    if len(left) == len(right) == 1:
        inside = distance(trees, left[0], right[0], budget)
    else:
        inside = _Tables(trees, budget).between_children(trees.join(None, left), trees.join(None, right))
    return min(inside, trees.cost[a] + trees.cost[b])


def _without_shared_ends(a: tuple[int, ...], b: tuple[int, ...]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    while a and b and a[0] == b[0]:
        a, b = a[1:], b[1:]
    while a and b and a[-1] == b[-1]:
        a, b = a[:-1], b[:-1]
    return a, b


class _Tables:
    """The dynamic programme, run once for each pair of distinct key roots."""

    def __init__(self, trees: Subtrees, budget: Budget) -> None:
        self.trees = trees
        self.budget = budget
        self.known: dict[int, dict[int, int]] = {}

    def distance(self, a: int, b: int) -> int:
        self.between_children(a, b)
        return self.known[a][b]

    def between_children(self, a: int, b: int) -> int:
        trees = self.trees
        left, right = self._key_roots(a), self._key_roots(b)
        widths = [sum(len(trees.nodes[root]) for root in roots) for roots in (left, right)]
        self.budget.spend(widths[0] * widths[1] // _CELLS_A_STEP)
        self._leaves(sorted(set(trees.nodes[a])), sorted(set(trees.nodes[b])))
        columns = [self._columns(root) for root in right]
        last = sum(trees.cost[child] for child in trees.children[a] + trees.children[b])
        for root in left:
            rows = self._columns(root)
            for column in columns:
                last = self._forests(rows, column)
        return last

    def _key_roots(self, tree: int) -> list[int]:
        below = self.trees.children
        roots = {child for node in self.trees.nodes[tree] for child in below[node][1:]}
        return sorted(root for root in (*roots, tree) if below[root])

    def _columns(self, root: int) -> list[_Place]:
        """For each node: its place, its subtree, the number of nodes before that subtree, and its cost."""
        nodes, cost = self.trees.nodes, self.trees.cost
        return [(n, node, n - len(nodes[node]), cost[node]) for n, node in enumerate(nodes[root], 1)]

    def _leaves(self, left: Sequence[int], right: Sequence[int]) -> None:
        """Distances with a leaf on one side need no table."""
        below = self.trees.children
        self.known = {node: {} if below[node] else self._from_leaf(node, right) for node in left}
        inner = [(node, self.known[node]) for node in left if below[node]]
        for leaf in right:
            if not below[leaf]:
                found = self._from_leaf(leaf, left)
                for node, row in inner:
                    row[leaf] = found[node]

    def _from_leaf(self, leaf: int, others: Sequence[int]) -> dict[int, int]:
        below, cost = self.trees.children, self.trees.cost
        found: dict[int, int] = {}
        for node in others:
            if below[node]:
                rest, best = NODE, 0
                for child in below[node]:
                    rest += cost[child]
                    if found[child] - cost[child] < best:
                        best = found[child] - cost[child]
                found[node] = min(rest + best, cost[node] + NODE)
            else:
                found[node] = 0 if node == leaf else NODE
        return found

    def _forests(self, rows: list[_Place], columns: list[_Place]) -> int:
        """Fill one table, and give the distance between the two roots' children."""
        label = self.trees.label
        above = [0]
        for _, _, start, cost in columns:
            above.append(above[start] + cost)
        table = [above]
        for _, a, first, whole in rows:
            before, known = table[first], self.known[a]
            best = before[0] + whole
            row = [best]
            is_discounted = whole > _UNDISCOUNTED
            for j, b, start, cost in columns:
                if above[j] < best:
                    best = above[j]
                best += NODE
                if is_discounted and before[j] + whole < best:
                    best = before[j] + whole
                if cost > _UNDISCOUNTED and row[start] + cost < best:
                    best = row[start] + cost
                if not (first or start):
                    best = known[b] = min(best, above[j - 1] + (0 if label[a] == label[b] else NODE))
                elif (matched := before[start] + known[b]) < best:
                    best = matched
                row.append(best)
            table.append(row)
            above = row
        return table[-2][-2]
