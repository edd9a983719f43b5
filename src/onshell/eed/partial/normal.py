"""The normal form: of a few rewritings, the one with the fewest operations."""

from onshell.budget import Budget
from onshell.eed.expr import Expr
from onshell.eed.partial import forms
from onshell.eed.partial.collect import common_factors_out, same_exponents_joined, together
from onshell.eed.partial.expand import cancelled, expanded
from onshell.eed.partial.forms import ADD, CALL, MUL, POW, SYMBOL, Form, add, children, mapped, mul
from onshell.eed.partial.identities import logarithms_joined, logarithms_split, with_trigonometry
from onshell.eed.partial.measure import operations, simplest
from onshell.eed.partial.signs import signs_out
from onshell.errors import OverLimit

# Past this much work, an expression is compared as it was written.
_MOST_STEPS = 6000
_MOST_GROWTH = 1.7
_CONSTANTS = {"pi": forms.PI, "e": forms.E, "i": forms.IMAGINARY}
_TRIGONOMETRIC = frozenset(["sin", "cos", "cot", "sec", "csc", "coth"])


def as_written(expression: Expr) -> Form:
    """An expression as a form: flattened, collected and ordered, and nothing more."""
    if type(expression) is str:
        # Where these two stand in the tree is part of the score's definition.
        return forms.E if expression == "e" else (SYMBOL, expression.replace("epsilon", "varepsilon"))
    if type(expression) is not tuple:
        return forms.number(expression)
    head, *rest = expression
    if not rest:
        return _CONSTANTS.get(head) or (forms.CONSTANT, head)
    arguments = tuple(map(as_written, rest))
    if head == "pow":
        return forms.power(*arguments)
    if head in ("add", "mul"):
        return add(arguments) if head == "add" else mul(arguments)
    return forms.call("Abs" if head == "abs" else head, arguments)


def as_expression(form: Form) -> Expr:
    if forms.is_number(form):
        return forms.value_of(form)
    if form[0] < POW:
        return form[1].replace("varepsilon", "epsilon").removeprefix("unit ")
    head = {POW: "pow", MUL: "mul", ADD: "add"}.get(form[0]) or form[1]
    return (head, *map(as_expression, children(form)))


def normal_form(form: Form) -> Form:
    try:
        return _simplified(form, Budget(_MOST_STEPS))
    except OverLimit:
        return form


def _heads(form: Form) -> set[int | str]:
    found, pending = set(), [form]
    while pending:
        form = pending.pop()
        if form[0] >= POW:
            found.add(form[1] if form[0] == CALL else form[0])
            pending += children(form)
    return found


def _simplified(form: Form, budget: Budget) -> Form:
    budget.spend(forms.size(form))
    heads = _heads(form)
    if heads <= {MUL, POW}:
        return same_exponents_joined(form)
    written = form = _numbers_spread(signs_out(form))
    if any(isinstance(head, str) for head in heads):
        form = _arguments_simplified(form, budget)
    fraction = together(form, budget)
    plain = cancelled(fraction, budget)
    form = common_factors_out(simplest(fraction, together(plain, budget), plain))
    if heads & _TRIGONOMETRIC:
        form = with_trigonometry(form, budget)
    if "log" in heads:
        form = simplest(logarithms_split(form), logarithms_joined(form))
    form = simplest(same_exponents_joined(form), plain)
    form = _numbers_spread(simplest(form, expanded(form, budget, powers=False)))
    if forms.has_minus(form):
        form = signs_out(form)
    return written if operations(form) > _MOST_GROWTH * operations(written) else form


def _arguments_simplified(form: Form, budget: Budget) -> Form:
    if form[0] == CALL:
        return mapped(lambda argument: _simplified(argument, budget), form)
    return mapped(lambda child: _arguments_simplified(child, budget), form)


def _numbers_spread(form: Form) -> Form:
    """2(a + b) as 2a + 2b, where the product holds nothing else."""
    form = mapped(_numbers_spread, form)
    hollow = form[:2] == (MUL, 2) and forms.is_number(form[2][0]) and form[2][1][0] == ADD
    return add([form]) if hollow else form
