"""Comparing two answers of any type."""

import re

from onshell.eed.answers import ANY, Answer, Bound, Chain, Group, Region, Side, single
from onshell.eed.chains import compare_chains
from onshell.eed.conventions import Conventions
from onshell.eed.equations import same_inequality
from onshell.eed.expr import Expr, add, head, minus, mul, negative, substitute, symbols
from onshell.eed.read.statements import interval
from onshell.eed.read.whole import expanded
from onshell.eed.rivals import contradiction, is_evaluation
from onshell.eed.sides import Difference, side_difference
from onshell.eed.spellings import stem

_SUBSCRIPT = re.compile(r"_[^^']*")
_HEDGE = Difference("gives several different answers where the reference has one")


def compare(wanted: Answer, given: Answer, conventions: Conventions) -> Difference | None:
    """None if the answer is right."""
    if isinstance(wanted, Region) or isinstance(given, Region):
        wanted, given = _as_region(wanted), _as_region(given)
    elif isinstance(wanted, Chain) != isinstance(given, Chain) and "vector" in conventions.marks:
        wanted, given = _as_vector(wanted), _as_vector(given)
    if isinstance(given, Group) and not isinstance(wanted, Group):
        return _one_against_many(wanted, given, conventions)
    if isinstance(wanted, Chain) and isinstance(given, Chain):
        return compare_chains(wanted, given, conventions)
    if isinstance(wanted, Region) and isinstance(given, Region):
        return _regions(wanted, given, conventions)
    if isinstance(wanted, Group) and isinstance(given, Group):
        return _groups(wanted, given, conventions)
    return Difference(f"is {_described(given)} where the reference is {_described(wanted)}")


def _described(answer: Answer) -> str:
    if isinstance(answer, Group):
        if answer.kind == "matrix":
            return f"a {len(answer.parts) // answer.columns} by {answer.columns} matrix"
        return f"a {answer.kind} of {len(answer.parts)}"
    return "an inequality" if isinstance(answer, Region) else "a single value"


def _as_region(answer: Answer) -> Answer:
    if isinstance(answer, Group) and answer.kind == "tuple" and answer.brackets:
        return interval(answer, answer.brackets) or answer
    return answer


def _as_vector(answer: Answer) -> Answer:
    """Two or three components as a sum over the unit vectors."""
    if not isinstance(answer, Group) or answer.kind not in ("tuple", "matrix") or len(answer.values()) > 3:
        return answer
    return single(
        add([mul([value, "hat " + axis]) for value, axis in zip(answer.values(), "xyz", strict=False)])
    )


def _one_against_many(wanted: Answer, given: Group, conventions: Conventions) -> Difference | None:
    """Of named parts, the one that was asked for counts. Otherwise every part must be right."""
    if given.kind in ("tuple", "matrix"):
        return Difference(f"is {_described(given)} where the reference is {_described(wanted)}")
    if (
        isinstance(wanted, Chain)
        and given.kind == "list"
        and (asked := _asked_for(wanted, given, conventions))
    ):
        difference = compare(wanted, asked, conventions)
        return (
            difference
            if difference and any(compare(wanted, part, conventions) for part in given.parts)
            else None
        )
    if isinstance(wanted, Chain) and _are_both_roots(wanted, given, conventions):
        return compare(wanted, given.parts[0], conventions)
    parts = [part for part in given.parts if not is_evaluation(part, wanted, conventions)] or given.parts
    return _HEDGE if any(compare(wanted, part, conventions) for part in parts) else None


def _are_both_roots(wanted: Chain, given: Group, conventions: Conventions) -> bool:
    """`y = \\pm a` is one answer where the reference gives `y^2`."""
    if len(given.values()) != 2 or not isinstance(first := given.parts[0], Chain):
        return False
    return wanted.sides[0].value == ("pow", first.name, 2) and conventions.agree(add(given.values()), 0)


def _asked_for(wanted: Chain, given: Group, conventions: Conventions) -> Answer | None:
    """The part with the reference's name, or the only one that no other part uses."""
    chains = [part for part in given.parts if isinstance(part, Chain)]
    used = symbols(*given.values())
    chosen = [chain for chain in chains if chain.name and chain.name == wanted.name]
    if wanted.name and not chosen:
        chosen = [chain for chain in chains if _SUBSCRIPT.sub("", chain.name or "") == wanted.name]
    chosen = chosen or [chain for chain in chains if chain.name not in used]
    chosen = [chain for chain in chosen if not any(_is_special_case(chain, other) for other in chosen)]
    if (
        len(chosen) != 1
        or len(chains) < len(given.parts)
        or any(not c.name for c in chains if c is not chosen[0])
    ):
        return None
    return _with_other_parts(chosen[0], given, symbols(*wanted.values()), conventions)


def _is_special_case(part: Chain, general: Chain) -> bool:
    """Such as `E_0` beside a formula for `E_n`."""
    index = _SUBSCRIPT.search(general.name or "")
    if not index or index[0][1:] not in symbols(general.sides[-1].value):
        return False
    return re.sub(r"_[0-9]+", "_", part.name or "") == _SUBSCRIPT.sub("_", index.string)


def _with_other_parts(part: Answer, group: Group, kept: set[str], conventions: Conventions) -> Answer:
    others = [other for other in group.parts if isinstance(other, Chain) and other is not part]
    definitions = {
        other.name: other.sides[-1].value for other in others if other.name and other.name not in kept
    }
    return expanded(part, definitions, conventions.budget)


def _groups(wanted: Group, given: Group, conventions: Conventions) -> Difference | None:
    if len(wanted.parts) != len(given.parts) or not _is_same_shape(wanted, given):
        return Difference(f"is {_described(given)} where the reference is {_described(wanted)}")
    if {wanted.brackets, given.brackets} == {"()", "[]"} and len(wanted.parts) == 2:
        return Difference("differs in whether the interval includes its ends")
    names = [{part.name for part in group.parts if isinstance(part, Chain)} for group in (wanted, given)]
    is_named = names[0] == names[1] and len(names[0] - {None}) == len(wanted.parts)
    if wanted.kind == "set" and not is_named:
        return _unordered(list(wanted.parts), list(given.parts), conventions)
    if given.kind == "set" and not is_named:
        return Difference("offers a choice where the reference has parts in order")
    differences = []
    for ours, theirs in _paired(wanted.parts, given.parts):
        kept = symbols(*ours.values())
        differences.append(compare(ours, _with_other_parts(theirs, given, kept, conventions), conventions))
    return _of_parts(differences)


def _is_same_shape(wanted: Group, given: Group) -> bool:
    if wanted.kind == given.kind == "matrix":
        return wanted.columns == given.columns
    return all(group.columns in (1, len(group.parts)) for group in (wanted, given))


def _paired(wanted: tuple[Answer, ...], given: tuple[Answer, ...]) -> list[tuple[Answer, Answer]]:
    """Parts of the same name go together, and the others in order."""
    names = {part.name for part in wanted if isinstance(part, Chain) and part.name}
    named = {part.name: part for part in given if isinstance(part, Chain) and part.name in names}
    rest = [part for part in given if all(part is not other for other in named.values())]
    return [
        (part, named.pop(part.name) if isinstance(part, Chain) and part.name in named else rest.pop(0))
        for part in wanted
    ]


def _unordered(wanted: list[Answer], given: list[Answer], conventions: Conventions) -> Difference | None:
    missed = []
    for ours in wanted:
        match = next((n for n, theirs in enumerate(given) if not compare(ours, theirs, conventions)), None)
        if match is None:
            missed.append(ours)
        else:
            del given[match]
    differences = [compare(ours, theirs, conventions) for ours, theirs in zip(missed, given, strict=True)]
    return _of_parts(differences + [None] * (len(wanted) - len(missed)))


def _of_parts(differences: list[Difference | None]) -> Difference | None:
    if not any(differences):
        return None
    return Difference(parts=tuple(differences))


def _regions(wanted: Region, given: Region, conventions: Conventions) -> Difference | None:
    for chain in given.chains:
        if difference := contradiction(list(chain.sides), len(chain.sides) - 1, conventions):
            return difference
    if (
        _sizes(wanted) & set(given.values())
        or _sizes(given) & set(wanted.values())
        or len(wanted.bounds) != len(given.bounds)
    ):
        wanted, given = _unfolded(wanted), _unfolded(given)
    given = _renamed(wanted, given)
    if len(wanted.bounds) != len(given.bounds):
        return Difference(f"sets {len(given.bounds)} bounds where the reference sets {len(wanted.bounds)}")
    left = list(given.bounds)
    differences: list[Difference | None] = []
    for ours in wanted.bounds:
        outcomes = [_bounds(ours, theirs, conventions) for theirs in left]
        best = min(
            range(len(left)), key=lambda n: (outcomes[n] is not None, not (outcomes[n] or _HEDGE).pair)
        )
        differences.append(outcomes[best])
        del left[best]
    return differences[0] if len(differences) == 1 else _of_parts(differences)


def _sizes(region: Region) -> set[Expr]:
    """What the region bounds the absolute value of."""
    return {bound.low.value[1] for bound in region.bounds if head(bound.low.value) == "abs"}


def _unfolded(region: Region) -> Region:
    """`|x| < a` as `-a < x < a`."""
    bounds = []
    for low, relation, high in region.bounds:
        if head(low.value) == "abs":
            low = Side(low.value[1])
            bounds.append(Bound(Side(negative(high.value), high.unit), relation, low))
        bounds.append(Bound(low, relation, high))
    return Region(tuple(bounds))


def _variable(region: Region, other: Region) -> str | None:
    """The symbol that stands alone in every bound, and that the other region lacks."""
    alone = [
        {side.value for side in (bound.low, bound.high) if type(side.value) is str} for bound in region.bounds
    ]
    names = set.intersection(*alone) - symbols(*other.values())
    return names.pop() if len(names) == 1 else None


def _renamed(wanted: Region, given: Region) -> Region:
    ours, theirs = _variable(wanted, given), _variable(given, wanted)
    if not ours or not theirs:
        return given
    if (
        _is_only_symbols(wanted)
        and ANY not in (ours, theirs)
        and stem(ours) != theirs
        and stem(theirs) != ours
    ):
        return given
    return given.map(lambda value: substitute(value, {theirs: ours}))


def _is_only_symbols(region: Region) -> bool:
    return len(region.bounds) == 1 and all(type(value) is str for value in region.values())


def _bounds(wanted: Bound, given: Bound, conventions: Conventions) -> Difference | None:
    if wanted.low.value == given.low.value and type(given.low.value) is str:
        difference = side_difference(wanted.high, given.high, conventions)
    elif wanted.high.value == given.high.value and type(given.high.value) is str:
        difference = side_difference(wanted.low, given.low, conventions)
    else:
        ours, theirs = (minus(bound.high.value, bound.low.value) for bound in (wanted, given))
        is_same = same_inequality(ours, theirs, conventions) or (
            wanted.relation == "!=" and conventions.equal(("abs", ours), ("abs", theirs))
        )
        has_same_units = {wanted.low.unit, wanted.high.unit} == {given.low.unit, given.high.unit}
        difference = None if is_same and has_same_units else Difference("is not the same inequality")
    if difference is None and wanted.relation != given.relation:
        return Difference(f"has {given.relation} where the reference has {wanted.relation}")
    return difference
