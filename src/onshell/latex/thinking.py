"""A model's private reasoning is no part of its answer."""

import re

# The search is quick only while each branch starts with one fixed character.
_TAG = re.compile(
    r"<(/?)(?:(?:seed:)?think|thinking|thought|reasoning)>|◁(/?)think▷|\[(/?)THINK\]"
    r"|<\|(?:begin|(end))_of_thought\|>|<\|channel\|>(?:analysis|(final)(?:<\|message\|>)?)",
    re.IGNORECASE,
)


def without_thinking(reply: str) -> str:
    """The reply without what stands in think tags.

    Chat templates often supply the opening tag, so a closing tag alone ends thinking that began with the
    reply. Thinking that is never closed runs to the end.
    """
    kept: list[str] = []
    start: int | None = 0
    for tag in _TAG.finditer(reply):
        if any(tag.groups()):
            if start is not None:
                kept.clear()
            start = tag.end()
        elif start is not None:
            kept.append(reply[start : tag.start()])
            start = None
    return "".join(kept) + ("" if start is None else reply[start:])
