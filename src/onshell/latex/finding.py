"""Finding the final answer in a reply."""

import re
from typing import NamedTuple

from onshell.errors import OverLimit, Unreadable
from onshell.latex.parser import MAX_LENGTH
from onshell.latex.thinking import without_thinking

_BOX = re.compile(r"\\(?:boxed|fbox|framebox)(?![a-zA-Z])\s*")
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_UNBRACED = re.compile(r"[^$\n]{1,200}?(?=\$|\\[)\]])")
_PLACEHOLDER = re.compile(r"[\s.…]*|\s*\\[lc]?dots\s*")
_DECORATION = re.compile(
    r"\\(?:text|textbf|mathrm|q?quad|displaystyle|(?:begin|end)\{\w+\*?\})|\\[^a-zA-Z]|[$*{}~&]"
)
_OR = re.compile(
    r"\b(?:or|alternatively|maybe|perhaps|possibly|option|alternative|candidate|(?:could|might) also)\b|或",
    re.IGNORECASE,
)
_CORRECTION = re.compile(r"\b(?:wrong|incorrect|mistake|or rather|wait|correction)\b", re.IGNORECASE)
_SAME = re.compile(r"equivalent|approximately|numerically|in terms of|simpl|same|i\.e\.", re.IGNORECASE)
_AND = re.compile(r"[\s,;]*(?:and)?[\s,]*(?:([^\s=]{1,20})\s*=\s*)?")
_DENIED = re.compile(
    r"(?:\bnot|n['’]t|\bnever|\bcannot|\\neq?|≠|不是)(?:\s+(?:be|equal|to))*\s*$"
    r"|\b(?:is not|isn['’]t|(?:wrong|incorrect) (?:answer|result) (?:is|would be))[\s:]*$",
    re.IGNORECASE,
)
_RETRACTED = re.compile(
    r"[\s,.]*(?:(?:wait|no|but)\W+)*(?:(?:which|that|this)\s*)?(?:is|['’]s|would be)\s+"
    r"(?:wrong|incorrect|not (?:right|correct|the answer))",
    re.IGNORECASE,
)
_UNBOXED_CHOICE = re.compile(
    r"[\s$,(]*(?:\\[)\]])?[\s,(]*or(?: maybe| perhaps| possibly)?\s*"
    r"(?:\$([^$]+)\$|\\\((.+?)\\\)|(\w+/\w+)\.?\Z)"
)
_OUTSIDE = re.compile(r"([^$\n]{1,60}?)\s*(?:\$|\\[)\]]|\Z)|(?:\$|\\\))? ([^\s$,]{1,20}?)[.,]?(?:\s|$)")
_LEADS_IN = re.compile(
    r"(?:=\s*|\$|\\[(\[]\s*)(-|[0-9]+|(?!\s)(?:\\[a-zA-Z]+\b|(?![a-zA-Z]{3}|\\[a-zA-Z()\[\]])[^$=\n])*?"
    r"(?:[-+/]|\\times|\\cdot|\\[dt]?frac\{|\\sqrt\{|(?<=[^a-zA-Z]\})\{))\s*\Z"
)
_FORMULA_END = re.compile(r"[$\n]|\\[)\]]|[a-z]{2} [a-z]{2}")
_GOES_ON = re.compile(
    r"\s*(?:[-+/^](?!\s*[a-z]{2,} )|\\(?:times|cdot|sin|cos|tan|ln|log|exp|sqrt|[dt]?frac|pi))"
    r"|(?:\\q?quad|\\[ ,;]|\s)*\\text\{ ?or ?\}"
)
_ANNOUNCED = re.compile(r"final answer\**(?:\s+is\b|\s*:)", re.IGNORECASE)
_CHOICE_BEFORE = re.compile(
    r"(?:\$([^$=\s][^$=]*)\$|\\\(((?:(?!\\[()])[^=])+)\\\)|(?<!\S)(?<![0-9] )(\w+/\w+)) or (?:\$|\\\()?\s*\Z"
)
_MARKER = re.compile(
    r"(final answer|最终答案)|\banswer(?:\s+is\b|\**\s*:)|^[#* ]*answer\**$|答案", re.I | re.M
)
_AFTER_MARKER = re.compile(r"[\s*#:：]*(?:is\b|[是为])?[\s*:：]*")
_TAGGED = re.compile(r"<answer>((?:(?!<answer>).){0,20000}?)</answer>\s*\Z", re.DOTALL)
_WORD = re.compile(
    r"(?<![\\\w{])(?:[a-zA-Z]{2,20}\s+[a-z]{3}|[A-Z]?[a-z]{4,20}(?![\w(^]))|^(?:Yes|No)\b|[\u4e00-\u9fff]"
)
_ONLY_WORDS = re.compile(r"(?=.*(?:[a-z]{5}|[A-Za-z]{2}\W+[a-z]{2}))[A-Za-z\s,.;:!?'’]+|\W+", re.DOTALL)
_BOXES_LOOKED_AT = 16
_NEAR = 80


class Found(NamedTuple):
    text: str
    last_box: str | None = None
    """The last box alone, when `text` lists it after others that stand beside it."""
    unit: str = ""
    """What may be a unit, left outside the box."""


class _Box(NamedTuple):
    start: int
    content: str
    end: int


def find_answer(reply: str) -> Found | None:
    """The last box, with any that it is offered beside. Without one, what follows "Final answer"."""
    reply = without_thinking(reply).replace("<|begin_of_box|>", "\\boxed{").replace("<|end_of_box|>", "}")
    if boxes := _last_boxes(reply):
        rest = reply[boxes[0].end :]
        if _CORRECTION.search(rest, 0, 300) and _ANNOUNCED.search(rest) and (text := _unboxed(rest)):
            return Found(text)
        return _in_context(reply, boxes)
    text = _unboxed(reply.strip())
    return Found(text) if text and not _ONLY_WORDS.fullmatch(text) else None


def _last_boxes(reply: str) -> list[_Box]:
    """The last few boxes that hold something, the latest first."""
    boxes: list[_Box] = []
    for opening in reversed(list(_BOX.finditer(reply))[-_BOXES_LOOKED_AT:]):
        if boxes and boxes[-1].start - opening.start() > 2000:
            break
        try:
            box = _box(reply, opening)
        except (Unreadable, OverLimit):
            if not boxes or not _FORMULA_END.search(reply, opening.end(), boxes[0].start):
                raise
            break
        if box and not _PLACEHOLDER.fullmatch(box.content):
            boxes = [inner for inner in boxes if inner.start >= box.end] + [box]
    return boxes


def _box(reply: str, opening: re.Match[str]) -> _Box | None:
    start, depth = opening.end(), 0
    if start < len(reply) and reply[start] != "{":
        bare = _UNBRACED.match(reply, start)
        return _Box(opening.start(), bare[0], bare.end()) if bare else None
    for brace in _BRACE.finditer(reply, start, start + MAX_LENGTH + 2):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if not depth:
            return _Box(opening.start(), reply[start + 1 : brace.start()].strip(), brace.end())
    if len(reply) - start > MAX_LENGTH + 2:
        raise OverLimit(f"the last box does not close within {MAX_LENGTH:,} characters")
    raise Unreadable("the last box is never closed, so the reply may have been cut off")


def _in_context(reply: str, boxes: list[_Box]) -> Found:
    last = boxes[0]
    text, is_listed, start = last.content, True, last.start
    for box in boxes[1:]:
        between = _plain(reply[box.end : start])
        if _CORRECTION.search(between):
            break
        if between in ("=", "/") or (len(between) <= _NEAR and _OR.search(between)):
            text = (
                box.content + (" = " if between == "=" or _SAME.search(between) else r" \text{ or } ") + text
            )
            is_listed = False
        elif len(between) <= _NEAR and (joint := _AND.fullmatch(between)):
            text = f"{box.content}, {joint[1] + ' = ' if joint[1] else ''}{text}"
        else:
            break
        start = box.start
    after = reply[last.end : last.end + 500]
    if _DENIED.search(_plain(reply[max(0, start - _NEAR) : start])) or _RETRACTED.match(_plain(after)):
        return Found(r"\text{not } " + text)
    if choice := _UNBOXED_CHOICE.match(after):
        return Found(rf"{text} \text{{ or }} {choice[1] or choice[2] or choice[3]}")
    if choice := _CHOICE_BEFORE.search(reply, max(0, start - 200), start):
        return Found(rf"{choice[1] or choice[2] or choice[3]} \text{{ or }} {text}")
    if start != last.start:
        return Found(text, last.content if is_listed else None)
    outside = _OUTSIDE.match(after)
    rest = outside[1] or outside[2] if outside else ""
    factor = _LEADS_IN.search(reply, max(0, start - 60), start)
    if factor or _GOES_ON.match(rest):
        return Found(
            f"{factor[1] if factor else ''}\\boxed{{{text}}}{rest if outside and outside[1] else ''}"
        )
    return Found(text, unit=rest)


def _plain(text: str) -> str:
    return _DECORATION.sub(" ", text).strip() if len(text) < 1000 else text


def _unboxed(reply: str) -> str:
    """An answer that is announced at the end of the reply, or that is all of it."""
    if reply.endswith("</answer>") and (tagged := _TAGGED.match(reply, max(0, reply.rfind("<answer>")))):
        return tagged[1].strip()
    ending = reply[-1500:]
    markers = list(_MARKER.finditer(ending))
    if not markers:
        return "" if len(reply) > len(ending) or _WORD.search(reply) or "\n\n" in reply else reply
    marker = markers[-1]
    rest = _AFTER_MARKER.sub("", ending[marker.end() :], count=1)
    rest = re.sub(r"\s*I hope it is correct\.?$", "", rest).strip("* \n")
    is_announced = marker[1] or not re.search(r"[.?!]\s+\w|\n\n", rest)
    is_doubted = re.search(
        r"\b(?:(?:if|whether|maybe|perhaps|suppose|guess)\b[^.\n]*|(?:wrong|incorrect) )$",
        ending[: marker.start()],
        re.I,
    )
    return rest if is_announced and not is_doubted else ""
