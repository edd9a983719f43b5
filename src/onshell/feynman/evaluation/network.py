"""Contracting a product of tensors, two at a time, in an order that keeps them small."""

from heapq import heappop, heappush
from itertools import count
from math import prod

from onshell.errors import OverLimit
from onshell.feynman.evaluation.kinematics import Values
from onshell.feynman.evaluation.matrices import Array
from onshell.feynman.evaluation.tensors import CALL, ONE, Tensor, checked_size

MAX_FACTORS = 300


class Slot:
    """An index of a tensor. Contracting two slots links one to the other."""

    __slots__ = ("colour", "guessed", "link", "size")

    def __init__(self, size: int, guessed: bool = False) -> None:
        self.size = size
        self.colour = size != 4
        self.guessed = guessed
        """A Kronecker delta takes its size from what it is contracted with."""
        self.link: Slot | None = None

    def root(self) -> "Slot":
        slot = self
        while slot.link:
            slot = slot.link
        return slot


Factor = tuple[Tensor, list[Slot]]
_Layout = tuple[list[int] | None, tuple[int, int, int]]
_Step = tuple[int, _Layout, int, _Layout, list[int]]


def _layout(slots: list[Slot], wanted: list[Slot], rows: int, columns: int) -> _Layout:
    order = None if slots == wanted else [0, *[slots.index(slot) + 1 for slot in wanted]]
    return order, (-1, rows, columns)


class _Plan:
    """Each step joins two tensors by one matrix product, and its result takes the next number."""

    def __init__(self, factors: list[Factor]) -> None:
        self.slots = {number: slots for number, (_, slots) in enumerate(factors)}
        self.sizes = [prod([slot.size for slot in slots]) for _, slots in factors]
        self.steps: list[_Step] = []
        self.work = 0
        if len(factors) > 2:
            self.join_neighbours()
        while len(self.slots) > 1:
            self.join(*sorted(self.slots, key=self.sizes.__getitem__)[:2])

    def join_neighbours(self) -> None:
        """Greedily, first the pair whose product is smallest compared with the pair."""
        live, sizes = self.slots, self.sizes
        owners: dict[Slot, int] = {}
        queue: list[tuple[int, int, int]] = []
        neighbours: dict[int, dict[int, int]] = {number: {} for number in live}
        for number, slots in live.items():
            for slot in slots:
                other = owners.setdefault(slot, number)
                if other != number:
                    shared = neighbours[number].get(other, 1) * slot.size
                    neighbours[number][other] = neighbours[other][number] = shared
        for a, around in neighbours.items():
            for b, shared in around.items():
                if a < b:
                    heappush(queue, (sizes[a] * sizes[b] // shared**2 - sizes[a] - sizes[b], a, b))
        for new in count(len(sizes)):
            while queue and not (queue[0][1] in live and queue[0][2] in live):
                heappop(queue)
            if not queue:
                return
            _, a, b = heappop(queue)
            self.join(a, b)
            around = neighbours[new] = neighbours[a]
            for other, shared in neighbours[b].items():
                around[other] = around.get(other, 1) * shared
            for other, shared in around.items():
                if other in live:
                    neighbours[other][new] = shared
                    growth = sizes[new] * sizes[other] // shared**2 - sizes[new] - sizes[other]
                    heappush(queue, (growth, other, new))

    def join(self, a: int, b: int) -> None:
        left, right = self.slots.pop(a), self.slots.pop(b)
        kept, shared, inner = [], [], 1
        for slot in left:
            if slot in right:
                shared.append(slot)
                inner *= slot.size
            else:
                kept.append(slot)
        added = [slot for slot in right if slot not in shared]
        rows, columns = self.sizes[a] // inner, self.sizes[b] // inner
        result = self.slots[len(self.sizes)] = kept + added
        self.sizes.append(checked_size(rows * columns))
        self.work += rows * columns * (inner + 4) + 3 * CALL
        first = _layout(left, kept + shared, rows, inner)
        second = _layout(right, shared + added, inner, columns)
        self.steps.append((a, first, b, second, [-1, *[slot.size for slot in result]]))


def contraction(factors: list[Factor], output: list[Slot]) -> Tensor:
    """Each slot stands either in two of the factors, or in one and in `output`."""
    if not factors:
        return ONE
    if len(factors) == 1 and factors[0][1] == output:
        return factors[0][0]
    if len(factors) > MAX_FACTORS:
        raise OverLimit(f"a product has more than the limit of {MAX_FACTORS} factors")
    scalars = [tensor for tensor, slots in factors if not slots]
    indexed = [factor for factor in factors if factor[1]] or [(scalars.pop(), [])]
    plan = _Plan(indexed)
    (result,) = plan.slots.values()
    last, _ = _layout(result, output, 1, 1)
    steps, spread = plan.steps, (-1,) + (1,) * len(output)

    def at(values: Values) -> Array:
        arrays = {number: tensor.at(values) for number, (tensor, _) in enumerate(indexed)}
        for new, (a, (order_a, shape_a), b, (order_b, shape_b), shape) in enumerate(steps, len(indexed)):
            left, right = arrays.pop(a), arrays.pop(b)
            left = (left.transpose(order_a) if order_a else left).reshape(shape_a)
            right = (right.transpose(order_b) if order_b else right).reshape(shape_b)
            arrays[new] = (left @ right).reshape(shape)
        (array,) = arrays.values()
        for scalar in scalars:
            array = array * (scalar.at(values).reshape(spread) if output else scalar.at(values))
        return array.transpose(last) if last else array

    work = sum([tensor.work for tensor, _ in factors]) + len(scalars) * plan.sizes[-1]
    return Tensor(at, plan.work + work)
