"""A whole answer: its clauses put together."""

from typing import NamedTuple

from onshell.budget import Budget
from onshell.eed.answers import Answer, Chain, Group, Region, Side, single
from onshell.eed.expr import Expr, bounded, has, head, minus, substitute, symbols
from onshell.eed.read.clauses import REMARKS, Clause, clauses
from onshell.eed.read.context import Context, Items
from onshell.eed.read.extents import split
from onshell.eed.read.indices import without_indices
from onshell.eed.read.reader import Reader
from onshell.eed.read.statements import statement
from onshell.eed.solving import solved
from onshell.errors import Unreadable
from onshell.latex import Node, parse, spelling
from onshell.latex.mixed import as_maths

_BOUNDARIES = ("0)", "infty)")


class Reading(NamedTuple):
    answer: Answer
    definitions: dict[str, Expr]
    """What remarks such as "where k = ..." define."""
    context: Context


def read(text: str, budget: Budget, reference: Context | None = None) -> Reading:
    """Raises `Unreadable`, whose message has the place, `OverLimit` or `Evasion`."""
    source = as_maths(text)
    try:
        tree = parse(source)
        context = Context(source, budget, reference)
        reading = _read(tree, context)
        if context.doubted and not context.doubted.isdisjoint(context.functions | context.factors):
            reading = _read(tree, _informed(context, context))
    except Unreadable as error:
        raise Unreadable(error.located(source)) from None
    return reading


def read_again(reading: Reading, other: Context) -> Reading:
    """Read a text once more, with the notation that `other` has shown."""
    return _read(parse(reading.context.source), _informed(reading.context, other))


def _informed(old: Context, other: Context) -> Context:
    context = Context(old.source, other.budget, old.reference)
    context.functions = old.functions | other.functions
    context.factors = old.factors | other.factors
    return context


def _read(tree: Node, context: Context) -> Reading:
    found = without_indices(clauses(context, tree.args))
    if not found:
        raise Unreadable("it holds no formula")
    reader = Reader(context)
    if len(found) == 1:
        return Reading(statement(reader, found[0].items), {}, context)
    return _assembled(reader, found)


def _assembled(reader: Reader, found: list[Clause]) -> Reading:
    parts: list[Answer] = [statement(reader, found[0].items)]
    conditions: list[Region | None] = [None]
    definitions: dict[str, Expr] = {}
    is_choice = False
    for items, role in found[1:]:
        try:
            part = statement(reader, items)
        except Unreadable:
            if role not in REMARKS:
                raise
            continue
        last = parts[-1]
        if (
            isinstance(part, Region)
            and (role in REMARKS or not isinstance(last, Region))
            and (role != "alternative" or conditions[-1])
        ):
            conditions[-1] = conditions[-1] or part
        elif isinstance(part, Region) and isinstance(last, Region) and role == "part":
            parts[-1] = Region(last.bounds + part.bounds, last.chains + part.chains)
        elif role in ("part", "remark") and isinstance(last, Chain) and (rounding := _rounding(part)):
            parts[-1] = Chain(last.name, last.sides + rounding)
        elif _puts_figures_to(part, last) or _is_boundary_value(reader.context, items, found[0].items):
            continue
        elif role != "aside" and _solves(part, last):
            parts[-1] = part
        elif (
            role == "aside"
            or (role == "remark" and not _competes(part, parts[0], conditions[-1]))
            or (role == "part" and _is_shorthand(part, parts))
        ):
            for name, value in _defined(part).items():
                # A name that is given two values stays undefined.
                definitions[name] = value if definitions.setdefault(name, value) == value else name
        else:
            parts.append(part)
            conditions.append(None)
            is_choice |= role != "part"
    if len(parts) > 1:
        reader.context.marks.add("parts")
    return Reading(_joined(parts, conditions, is_choice), definitions, reader.context)


def _defined(remark: Answer) -> dict[str, Expr]:
    """What `k = ...`, `k^2 = ...`, `\\cos\\alpha = ...` or `r_\\pm = ...` defines."""
    if isinstance(remark, Group):
        return {name: value for part in remark.parts for name, value in _defined(part).items()}
    if not isinstance(remark, Chain):
        return {}
    first, value = remark.sides[0].value, remark.sides[-1].value
    if remark.name:
        return {remark.name: value} | _instances(remark.name, value)
    if len(remark.sides) == 1 or len(symbols(first)) != 1:
        return {}
    (name,) = symbols(first)
    solution = None if name in symbols(value) else solved(first, name, value)
    return {} if solution is None else {name: solution}


def _instances(name: str, value: Expr) -> dict[str, Expr]:
    """What `p_i = m v_i` or `p_{1,2} = m v_{1,2}` says of `p_1` and `p_2`."""
    stem, _, index = name.rpartition("_")
    if not stem or index not in ("i", "j", "k", "12"):
        return {}
    indexed = [symbol.removesuffix(index) for symbol in symbols(value) if symbol.endswith("_" + index)]
    return {f"{stem}_{n}": substitute(value, {s + index: s + n for s in indexed}) for n in "123" if indexed}


def _is_shorthand(part: Answer, earlier: list[Answer]) -> bool:
    """Whether a statement such as `k^2 = ...` only defines symbols of the results before it."""
    names = _defined(part).keys() - {part.name if isinstance(part, Chain) else None}
    used = symbols(*(chain.sides[-1].value for chain in earlier if isinstance(chain, Chain)))
    return names <= used if isinstance(part, Group) and names else bool(names & used)


def _rounding(part: Answer) -> tuple[Side, ...]:
    """The members of a clause such as `\\approx 0.17 a`, which goes on from the one before."""
    if not isinstance(part, Chain) or part.name or part.sides[0].link != "approx":
        return ()
    return part.sides if has(part.sides[0].value, "rounded") else ()


def _puts_figures_to(part: Answer, before: Answer) -> bool:
    """Whether `\\theta \\approx 48^\\circ` follows `\\cos\\theta = 2/3`."""
    if not (isinstance(part, Chain) and isinstance(before, Chain)) or before.name or len(before.sides) < 2:
        return False
    is_figures = part.sides[0].link == "approx" and not symbols(*part.values())
    return is_figures and symbols(before.sides[0].value) == {part.name}


def _is_boundary_value(context: Context, items: Items, first: Items) -> bool:
    """Whether `V(\\infty) = 0` follows `V(r) = ...`, where the reference is one formula."""
    if context.reference is None or "parts" in context.reference.marks:
        return False
    ours, theirs = (spelling(split(clause, "=")[0]).rpartition("(") for clause in (items, first))
    is_other_zero = bool(context.reference.symbols) and spelling(items[-2:]) == "=0"
    return (
        (ours[0] == (theirs[0] or theirs[2]) or is_other_zero)
        and ours[2] in _BOUNDARIES
        and theirs[2] not in _BOUNDARIES
    )


def _solves(part: Answer, before: Answer) -> bool:
    """Whether `v = ...` follows `v^2 = ...`."""
    if not (isinstance(part, Chain) and isinstance(before, Chain)) or before.name or len(before.sides) < 2:
        return False
    return head(before.sides[0].value) == "pow" and before.sides[0].value[1] == part.name


def _competes(remark: Answer, first: Answer, condition: Region | None) -> bool:
    """Whether maths in a remark is another go at the answer."""
    if not isinstance(remark, Chain):
        return False
    if remark.name is not None:
        is_named_alike = isinstance(first, Chain) and remark.name == first.name
        return is_named_alike and bool(condition or symbols(remark.sides[-1].value))
    value = remark.sides[-1].value
    if len(remark.sides) > 1 or type(value) is str:
        return False
    ours = symbols(*first.values())
    return bool(ours & symbols(value)) or not (ours or symbols(value))


def _joined(parts: list[Answer], conditions: list[Region | None], is_choice: bool) -> Answer:
    if len(parts) == 1:
        return parts[0]
    chains = [part for part in parts if isinstance(part, Chain)]
    names = {chain.name for chain in chains[1:]} | {chains[0].name if chains else None}
    regions = [region for region in conditions if region]
    if len(chains) == len(regions) == len(parts) and len(names - {None}) < 2:
        cases: list[Expr] = []
        for chain, region in zip(chains, regions, strict=True):
            cases += [
                ("min", *[minus(b.high.value, b.low.value) for b in region.bounds]),
                chain.sides[-1].value,
            ]
        return single(("cases", *cases), chains[0].name)
    if is_choice or (len(chains) == len(parts) and len(names) == 1 and None not in names):
        members = [
            m
            for part in parts
            for m in (part.parts if isinstance(part, Group) and part.kind == "set" else [part])
        ]
        return Group("set", tuple(members))
    return Group("list", tuple(parts))


def expanded(answer: Answer, definitions: dict[str, Expr], budget: Budget) -> Answer:
    """The answer with the definitions put in, also where one uses another."""
    for _ in definitions:
        if all(symbols(value).isdisjoint(definitions) for value in answer.values()):
            break
        answer = answer.map(lambda value: bounded(substitute(value, definitions), budget))
    return answer
