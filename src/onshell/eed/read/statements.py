"""One clause as a chain of equalities, an inequality, an interval, a tuple or a set."""

import re
from collections.abc import Sequence
from itertools import pairwise

from onshell.eed.answers import ANY, Answer, Bound, Chain, Group, Region, Side, Unit, single
from onshell.eed.expr import INFINITY, SIGN, has, head, negative, over, rewrite, substitute, symbols
from onshell.eed.matrices import worked_out
from onshell.eed.read.clauses import Evasion
from onshell.eed.read.context import Context, Items
from onshell.eed.read.extents import is_op, is_sum, split
from onshell.eed.read.layout import EQUALS, RELATIONS
from onshell.eed.read.names import lone_symbol
from onshell.eed.read.numbers import rounded
from onshell.eed.read.reader import Reader
from onshell.eed.read.tables import FALLING
from onshell.eed.read.units import split_unit
from onshell.eed.units import without_angle
from onshell.errors import OverLimit, Unreadable
from onshell.latex import Node, spelling

MAX_MEMBERS = 32
_INTERVALS = ("[]", "[)", "(]", "()")


def statement(reader: Reader, items: Items) -> Answer:
    marks = [item for item in items if item.kind == "op" and item.text in RELATIONS]
    if not marks:
        return _valued(reader, None, [items], ["="], items[0].pos)
    if len(marks) > MAX_MEMBERS:
        raise OverLimit(f"a chain has more than {MAX_MEMBERS} members")
    members, links, pos = split(items, *RELATIONS), [mark.text for mark in marks], marks[0].pos
    if not members[-1]:
        raise Unreadable("nothing follows the relation", marks[-1].pos)
    if links[0] not in EQUALS:
        return _region(reader, members, links, pos)
    equalities = next((n for n, link in enumerate(links) if link not in EQUALS), len(links))
    if "!=" in links and spelling(members[-1]) != "0":
        raise Evasion("says what the value is not")
    if equalities < len(links) and not _only_compares(
        reader.context, members[equalities + 1], links[equalities:]
    ):
        return _region(reader, members, links, pos)
    members, links = members[: equalities + 1], links[:equalities]
    members[0] = _without_place(members[0])
    name = _name(members[0])
    if name is not None or not members[0]:
        return _valued(reader, name, members[1:], links, pos)
    if (names := _names(members[0])) and (listed := _listed(reader, members[-1], pos)):
        sides = [part.sides for part in listed.parts if isinstance(part, Chain)]
        if len(names) == len(sides) == len(listed.parts):
            return Group("tuple", tuple(map(Chain, names, sides)))
    return _valued(reader, None, members, ["=", *links], pos)


def _only_compares(context: Context, other: Items, links: list[str]) -> bool:
    """The end of `x = a > 0` is a remark. So is that of `v = c/n < c`, unless an inequality is wanted."""
    wants_value = context.reference is not None and "inequality" not in context.reference.marks
    is_strict = len(links) == 1 and links[0] in ("<", ">", "<<", ">>")
    return spelling(other) in ("0", "1") or (wants_value and is_strict)


def _without_place(left: list[Node]) -> list[Node]:
    """A left side without the point at which it is taken, as in `\\frac{d\\sigma}{d\\Omega}(\\theta = 0)`."""
    if len(left) > 1 and left[0].text == "lim":
        return left[1:]
    if len(left) == 2 and left[0].kind == "frac" and left[1].text in ("()", "|") and not is_sum(left[1].args):
        inside = left[1].args
        return left[:1] if not inside or inside[-1].text == "0" or len(split(inside, "=")) > 1 else left
    if len(left) == 1 and left[0].text == "()" and "=" in spelling(left[0].scripts):
        return list(left[0].args)
    return left


def _name(items: Items) -> str | None:
    """The name of the quantity, if a left side is no more than that: `v_0`, `x(t)`, `\\text{speed}`."""
    is_worded = any(item.kind == "text" and len(item.text.strip()) > 1 for item in items)
    if (is_worded or (items and items[0].text == "angle")) and not is_sum(items):
        return spelling(items)
    if len(items) > 1 and items[-1].text == "()" and not items[-1].scripts:
        inside = items[-1].args
        if not is_sum(inside) or any(is_op(item, ",", "to", "=") for item in inside):
            items = items[:-1]
    if len(items) == 2 and items[0].text == "delta" and (name := lone_symbol(items[1:])):
        return "delta " + name
    name = lone_symbol(items)
    return None if name == "pi" else name


def _names(items: Items) -> list[str | None]:
    names = [_name(part) for part in split(items[0].args, ",")] if len(items) == 1 else []
    return names if len(names) > 1 and all(names) else []


def _valued(reader: Reader, name: str | None, members: Sequence[Items], links: list[str], pos: int) -> Answer:
    last = members[-1]
    if name and name[0] in "RXZ" and _ends_in_ohms(reader.context, last):
        last = last[:-1]
        members = [*members[:-1], last]
    if last and last[0].kind == "bracket" and (listed := _listed(reader, last, pos)):
        return _interval(listed, last[0].text, name or ANY) if last[0].text in ("[)", "(]") else listed
    if any(item.text == ":" for item in last):
        return _ratio(reader, name, last, pos)
    sides = [_side(reader, member, pos, link) for member, link in zip(members, links, strict=True)]
    marks = reader.context.marks
    if "matrix" in marks:
        sides[-1] = sides[-1]._replace(value=worked_out(sides[-1].value, reader.context.budget))
        if head(matrix := sides[-1].value) == "matrix":
            entries = tuple(Chain(None, (Side(entry, sides[-1].unit),)) for entry in matrix[2:])
            return Group("matrix", entries, matrix[1])
    chain = Chain(name, tuple(sides))
    if "sign" in marks and SIGN in symbols(sides[-1].value):
        return Group("set", (_signed(chain, 1), _signed(chain, -1)))
    return chain


def _ends_in_ohms(context: Context, items: Items) -> bool:
    if len(items) < 2 or spelling(items[-1:]) != "Omega" or not context.is_set_apart(items[-1]):
        return False
    reference = context.reference
    return reference is not None and bool(reference.symbols) and "Omega" not in reference.symbols


def _signed(chain: Chain, sign: int) -> Chain:
    """The upper or the lower reading of a plus-minus, in the name too."""
    name = chain.name and re.sub(r"(?<=[_^])pm$", "+" if sign > 0 else "-", chain.name)
    return Chain(name, chain.sides).map(lambda value: substitute(value, {SIGN: sign}))


def _side(reader: Reader, items: Items, pos: int, link: str = "=") -> Side:
    unit: Unit = ()
    if items:
        items, unit = split_unit(reader.context, items)
    value = reader.expression(items, pos)
    is_whole = items[0].text.isdigit() and spelling(items[0].scripts) in ("", "^circ")
    if link in ("approx", "sim") and is_whole and not symbols(value):
        figures = [int(items[0].text)]
        reader.context.marks.add("decimal")
        value = rewrite(("mul", value), lambda x: _rounded_first(x, figures))
    if unit:
        value, unit = without_angle(value, unit)
    return Side(value, unit, link if link in ("=", "propto") else "approx")


def _rounded_first(branch: tuple[object, ...], figures: list[int]) -> tuple[object, ...]:
    """After "approximately", a whole number is as rounded as a decimal."""
    if branch[0] == "mul" and figures and branch[1] == figures[0]:
        return ("mul", rounded(figures.pop()), *branch[2:])
    return branch


def _ratio(reader: Reader, name: str | None, items: Items, pos: int) -> Answer:
    *terms, last = (reader.expression(part, pos) for part in split(items, ":"))
    ratios = tuple(single(over(term, last), name) for term in terms)
    return ratios[0] if len(ratios) == 1 else Group("tuple", ratios)


def _listed(reader: Reader, items: Items, pos: int) -> Group | None:
    """`(a, b)`, `[a, b]` or `\\{a, b\\}`, perhaps with one unit for all."""
    if not items or items[0].kind != "bracket" or items[0].scripts:
        return None
    parts = split([item for item in items[0].args if item.text != "quad"], ",", ";")
    if len(parts) < 2 or not all(parts):
        return None
    rest, unit = split_unit(reader.context, items) if len(items) > 1 else (items, ())
    if len(rest) > 1:
        return None
    reader.context.budget.spend(100 * len(parts))
    answers = [statement(reader, part) for part in parts]
    if unit:
        answers = [
            Chain(a.name, (Side(a.sides[-1].value, unit),)) if isinstance(a, Chain) else a for a in answers
        ]
    kind = items[0].text
    rows = [answer.parts for answer in answers if isinstance(answer, Group) and answer.brackets == "[]"]
    if len(rows) == len(answers) and len({len(row) for row in rows}) == 1:
        return Group("matrix", tuple(entry for row in rows for entry in row), len(rows[0]))
    return Group("set" if kind == "{}" else "tuple", tuple(answers), brackets=kind)


def _interval(ends: Group, brackets: str, variable: str) -> Answer:
    region = interval(ends, brackets, variable)
    if region is None:
        raise Unreadable("an interval needs two ends")
    return region


def interval(ends: Group, brackets: str, variable: str = ANY) -> Region | None:
    sides = [part.sides[-1] for part in ends.parts if isinstance(part, Chain)]
    if len(ends.parts) != 2 or len(sides) != 2:
        return None
    low = Bound(sides[0], "<=" if brackets[0] == "[" else "<", Side(variable))
    high = Bound(Side(variable), "<=" if brackets[1] == "]" else "<", sides[1])
    return _finite([low, high])


def _finite(bounds: list[Bound]) -> Region:
    kept = [
        bound for bound in bounds if bound.low.value != negative(INFINITY) and bound.high.value != INFINITY
    ]
    return Region(tuple(kept or bounds))


def _region(reader: Reader, members: list[list[Node]], links: list[str], pos: int) -> Answer:
    reader.context.marks.add("inequality")
    if links == ["in"]:
        ends = _listed(reader, members[1], pos)
        if ends is None:
            raise Unreadable("no interval or set follows \\in", pos)
        brackets = members[1][0].text
        return _interval(ends, brackets, _name(members[0]) or ANY) if brackets in _INTERVALS else ends
    if "in" in links:
        raise Unreadable("unexpected \\in", pos)
    sides = [_side(reader, member, pos) if member or n else Side(ANY) for n, member in enumerate(members)]
    # In `v > v_0 = a` and `v = v_0 > a`, the outermost of the equal members stands for them all.
    chains: tuple[Chain, ...] = ()
    if links[-1] in EQUALS:
        end = max(n for n, link in enumerate(links, 1) if link not in EQUALS)
        steps = [
            _side(reader, member, pos, link)
            for member, link in zip(members[end + 1 :], links[end:], strict=True)
        ]
        chains = (_exact_last(reader.context, [sides[end], *steps]),)
        sides, links = [*sides[:end], chains[0].sides[-1]._replace(link="=")], links[:end]
    while links[0] in EQUALS:
        sides, links = [sides[0], *sides[2:]], links[1:]
    bounds = [
        Bound(right, FALLING[link], left) if link in FALLING else Bound(left, link, right)
        for link, (left, right) in zip(links, pairwise(sides), strict=True)
    ]
    return _finite(bounds)._replace(chains=chains)


def _exact_last(context: Context, sides: list[Side]) -> Chain:
    """The bound of `\\mu > 2/7 \\approx 0.29` is the fraction, unless the reference is in figures."""
    wants_figures = context.reference is not None and context.reference.marks & {"decimal", "unit"}
    *steps, before, last = sides
    is_rounding = last.link == "approx" and has(last.value, "rounded") and type(before.value) is not str
    return Chain(None, (*steps, last, before) if is_rounding and not wants_figures else tuple(sides))
