"""Derivatives, integrals, sums and products."""

from collections.abc import Callable

from onshell.eed.derivatives import differentiated
from onshell.eed.expr import Expr, bounded, mul, substitute, symbols
from onshell.eed.read.arithmetic import Arithmetic
from onshell.eed.read.context import Items
from onshell.eed.read.extents import SIGNS, is_op, split, term_end
from onshell.eed.read.names import decorated, lone_symbol, symbol
from onshell.errors import OverLimit, Unreadable
from onshell.latex import Node, spelling

_MAX_ORDER = 8


def _differential(node: Node) -> str | None:
    """ "d" or "∂", if the node is one of them with at most a power."""
    if node.kind == "command":
        return "∂" if node.text == "partial" else None
    if node.kind == "letter" and node.text != "d":
        return None
    found = symbol(node)
    return "d" if found and found[0] == "d" else None


def _order(node: Node) -> int:
    powers = [spelling(script.args) for script in node.scripts if script.kind == "sup"]
    return int(powers[0]) if powers and len(powers[0]) == 1 and powers[0].isdigit() else 0 if powers else 1


def _variables(items: Items, mark: str) -> list[str]:
    """The variables of a denominator such as `dt^2` or `\\partial x \\partial y`, or none."""
    variables: list[str] = []
    for at in range(0, len(items), 2):
        found = symbol(items[at + 1]) if at + 1 < len(items) else None
        if not found or _differential(items[at]) != mark or items[at].scripts:
            return []
        variables += [found[0]] * _order(items[at + 1])
    return variables


def derivative(reader: Arithmetic, items: Items, at: int) -> tuple[Expr, int] | None:
    """A fraction is a derivative if both its halves are differentials. Otherwise `d` is a plain symbol."""
    node = items[at]
    top, bottom = (row.args for row in node.args)
    mark = _differential(bottom[0])
    if not mark or not top or _differential(top[0]) != mark:
        return None
    variables = _variables(bottom, mark)
    if not variables or len(variables) != _order(top[0]) or any(item.kind == "op" for item in top):
        return None
    if len(top) == 1 and _ends_term(items, at + 1):
        return None
    if len(top) > 1:
        value, end = reader.expression(top[1:], node.pos), at + 1
    elif at + 1 < len(items) and items[at + 1].kind == "bracket":
        value, end = reader.primary(items, at + 1)
    else:
        end = term_end(items, at + 1)
        value = reader.expression(items[at + 1 : end], node.pos)
    return reader.raised(_differentiated(reader, value, variables, mark), node.scripts), end


def _ends_term(items: Items, at: int) -> bool:
    return at == len(items) or is_op(items[at], "+")


def _differentiated(reader: Arithmetic, value: Expr, variables: list[str], mark: str) -> Expr:
    if len(variables) > _MAX_ORDER:
        raise OverLimit(f"a derivative is of an order above {_MAX_ORDER}")
    budget = reader.context.budget
    value = bounded(differentiated(value, sorted(variables), mark, budget), budget)
    reader.context.symbols |= symbols(value)
    return value


def slashed_derivative(reader: Arithmetic, factors: list[Expr], divisors: list[Expr]) -> list[Expr] | None:
    """`dx/dt`, `d^2x/dt^2` and `\\partial U/\\partial x`, from the factors on each side of the slash."""
    if len(divisors) != 2 or len(factors) < 2 or divisors[0] not in ("d", "∂"):
        return None
    mark, variable, order = divisors[0], divisors[1], 1
    if type(variable) is tuple and variable[0] == "pow" and variable[2] in (2, 3, 4):
        _, variable, order = variable
    if type(variable) is not str or factors[-2] != (mark if order == 1 else ("pow", mark, order)):
        return None
    return [*factors[:-2], _differentiated(reader, factors[-1], [variable] * order, mark)]


def _partial(reader: Arithmetic, items: Items, at: int) -> tuple[Expr, int]:
    """`\\partial_x U`, or the sign alone in a derivative with a slash."""
    node = items[at]
    subscripts = [lone_symbol(script.args) for script in node.scripts if script.kind == "sub"]
    if not subscripts or not subscripts[0] or at + 1 == len(items):
        return reader.raised("∂", node.scripts), at + 1
    reader.context.budget.spend(1000)
    value, end = reader.factor(items, at + 1)
    return _differentiated(reader, value, [subscripts[0]] * _order(node), "∂"), end


def _nabla(reader: Arithmetic, items: Items, at: int) -> tuple[Expr, int]:
    """A gradient, divergence, curl or Laplacian is a quantity of its own."""
    node = items[at]
    operator = "nabla" + spelling(node.scripts)
    at += 1
    if at < len(items) and is_op(items[at], "cdot", "times"):
        operator, at = "div" if items[at].text == "cdot" else "curl", at + 1
    if _ends_term(items, at):
        return operator, at
    reader.context.budget.spend(1000)
    found = symbol(items[at])
    if not found:
        value, end = reader.factor(items, at)
        return (operator + "()", value), end
    name = f"{operator} {found[0].removeprefix('vec ')}"
    if operator == "curl" or (operator == "nabla^2" and found[0].startswith("vec ")):
        name = decorated(name, "vec")
    reader.context.symbols.add(name)
    end = at + 1
    if end < len(items) and items[end].text == "()" and not items[end].scripts:
        end += all(lone_symbol(part) for part in split(items[end].args, ","))  # the field's arguments
    return reader.raised(name, found[1]), end


def with_operand(bracket: Node, operand: Node) -> list[Node] | None:
    """The terms of `(\\nabla^2 + k^2)\\phi`, each with the operand. None if the bracket holds no operator."""
    inside = bracket.args
    ends = [n for n in range(1, len(inside)) if is_op(inside[n], *SIGNS)] + [len(inside)]
    if not inside or not any(_is_operator(inside[end - 1]) for end in ends):
        return None
    return [node for n, item in enumerate(inside, 1) for node in ([item, operand] if n in ends else [item])]


def _is_operator(node: Node) -> bool:
    if node.kind != "frac":
        return node.text in ("nabla", "partial")
    top, bottom = (row.args for row in node.args)
    return len(top) == 1 and bool(_variables(bottom, _differential(top[0]) or "none"))


def _limits(node: Node) -> tuple[Items, Items]:
    limits = {script.kind: script.args for script in node.scripts}
    return limits.get("sub", ()), limits.get("sup", ())


def _bound(reader: Arithmetic, body: Items, variable: str, pos: int) -> tuple[Expr, str]:
    """Read `body` with `variable` renamed, so that its name does not matter."""
    context = reader.context
    context.budget.spend(1000)
    context.bound += 1
    name = f"#{context.bound}"
    value = reader.expression(body, pos) if body else 1
    context.bound -= 1
    # A symbol with the variable as its subscript, like m_i, is a function of it.
    indexed = {s: (s.rpartition("_")[0] + "_()", name) for s in symbols(value) if s.endswith("_" + variable)}
    return substitute(bounded(value, context.budget), {variable: name, **indexed}), name


def _integral(reader: Arithmetic, items: Items, at: int) -> tuple[Expr, int]:
    node = items[at]
    body, variable, end = _integrand(items, at)
    value, name = _bound(reader, body, variable, node.pos)
    low, high = _limits(node)
    if node.text == "int" and low and high:
        ends = [reader.expression(split(limit, "=")[-1], node.pos) for limit in (low, high)]
        return ("integral", value, name, *ends), end
    return (f"{node.text}{spelling(node.scripts)} d{variable}()", substitute(value, {name: variable})), end


def _integrand(items: Items, start: int) -> tuple[list[Node], str, int]:
    """What is integrated, the variable, and the end. The differential may be first, last or a numerator."""
    inner = 0
    for at in range(start + 1, len(items)):
        node = items[at]
        if node.text in ("int", "oint"):
            inner += 1
        elif variable := _variable_at(items, at):
            if inner and at > start + 1:
                inner -= 1
            elif at == start + 1:
                end = term_end(items, at + 1)
                return list(items[at + 2 : end]), variable, end
            elif not _has_later_differential(items, at + 2):
                return _without_dot(items[start + 1 : at]), variable, at + 2
        elif node.kind == "frac" and not inner and not _has_later_differential(items, at + 1):
            top, bottom = node.args
            if (variable := _variable_at(top.args, len(top.args) - 2)) and not _variable_at(bottom.args, 0):
                rest = Node("row", "", top.pos, _without_dot(top.args[:-2]) or [Node("number", "1", top.pos)])
                end = term_end(items, at)
                fraction = Node("frac", "", node.pos, (rest, bottom))
                return [*items[start + 1 : at], fraction, *items[at + 1 : end]], variable, end
    raise Unreadable("an integral has no differential", items[start].pos)


def _variable_at(items: Items, at: int) -> str | None:
    if not 0 <= at < len(items) - 1 or _differential(items[at]) != "d":
        return None
    variable = lone_symbol(items[at + 1 : at + 2])
    if items[at].scripts:  # d^3x, and no distance squared, closes an integral without limits
        is_volume = at + 2 == len(items) and not any(
            len(node.scripts) == 2 and node.text == "int" for node in items
        )
        return variable and f"{spelling(items[at].scripts)} {variable}" if is_volume else None
    return variable


def _has_later_differential(items: Items, start: int) -> bool:
    """Whether the same term goes on to another `dx`, which makes the earlier `d` a distance."""
    for at in range(start, min(len(items), start + 40)):
        if items[at].text in ("int", "oint") or is_op(items[at], *SIGNS):
            return False
        if _variable_at(items, at):
            return True
    return False


def _without_dot(items: Items) -> list[Node]:
    return list(items[:-1] if items and is_op(items[-1], "cdot") else items)


def _series(reader: Arithmetic, items: Items, at: int) -> tuple[Expr, int]:
    node = items[at]
    end = term_end(items, at + 1)
    body = items[at + 1 : end]
    if not body:
        raise Unreadable(f"nothing follows \\{node.text}", node.pos)
    low, high = _limits(node)
    start = split(low, "=")
    variable = lone_symbol(start[0])
    if not (variable and len(start) == 2 and high):
        reader.context.budget.spend(1000)
        return (f"{node.text}{spelling(node.scripts)}()", reader.expression(body, node.pos)), end
    ends = [reader.expression(limit, node.pos) for limit in (start[1], high)]
    reader.context.make_whole(mul(ends))
    return (node.text, *_bound(reader, body, variable, node.pos), *ends), end


def _limit(reader: Arithmetic, items: Items, at: int) -> tuple[Expr, int]:
    """A limit is not worked out: it equals only the same limit."""
    node, end = items[at], term_end(items, at + 1)
    reader.context.budget.spend(1000)
    return (f"lim{spelling(node.scripts)}()", reader.expression(items[at + 1 : end], node.pos)), end


OPERATORS: dict[str, Callable[[Arithmetic, Items, int], tuple[Expr, int]]] = {
    "partial": _partial,
    "nabla": _nabla,
    "lim": _limit,
    "int": _integral,
    "oint": _integral,
    "iint": _integral,
    "iiint": _integral,
    "sum": _series,
    "prod": _series,
}
