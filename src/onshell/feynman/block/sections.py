"""Finding the last answer block of a reply, and its sections."""

import re
from dataclasses import dataclass

from onshell.errors import OverLimit, Unreadable
from onshell.latex import without_thinking

MAX_BLOCK_LENGTH = 50_000

_TAG = re.compile(r"\\?(?:<|&lt;)[ ]?(\\?/)?[ ]?answer[ ]?\\?(?:>|&gt;)", re.IGNORECASE)
_CLOSING_TAG = re.compile(r"[<\[]/[\w ]{0,12}(?:answer|solution|output)[>\]]", re.IGNORECASE)
_ASKED = ("LEGS", "VERTICES", "LINES", "AMPLITUDE")
_SYNONYMS = {"PROPAGATORS": "LINES", "EDGES": "LINES"}
_NAMES = "|".join(("PROCESS", "SCORED", *_ASKED, *_SYNONYMS))
_HTML = re.compile(r"</?(?:b|code|em|strong) ?/?>")
_HTML_BREAK = re.compile(r"</?(?:br|li|p|pre|ul|h\d) ?/?>")
_HEADING = re.compile(
    rf"""^[ \t>#*_`$=\-•\["]{{0,12}}(?:\d[.)][ *]{{0,3}})?(?:\\(?:text\w{{0,2}}|\w{{0,6}}section\*?)\{{)?
    (?:(?i:external|internal)[ ])?
    (?: ((?i:{_NAMES})) [*_`$}}\]"]{{0,4}} (?:[ ]\([^()\n]{{0,80}}\))? [ \t*_`#=\\-]{{0,8}}
        (?:[:：][*_`$}}]{{0,4}}|$)
      | ({_NAMES}) [*_`]{{0,4}} [ \t] )""",
    re.MULTILINE | re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class Block:
    text: str
    sections: dict[str, list[str]]

    def section(self, name: str) -> str:
        found = self.sections.get(name, [])
        if len(found) != 1:
            raise Unreadable(f"the section {name} is {'repeated' if found else 'missing'}")
        return found[0]


def find_block(reply: str) -> Block | None:
    """The last block that has a section. One that was cut off is taken as it stands."""
    text = without_thinking(reply)
    end = len(text)
    for tag in reversed(list(_TAG.finditer(text))):
        body = text[tag.end() : end]
        end = tag.start()
        if not tag[1] and (block := _split(_lines(body[: MAX_BLOCK_LENGTH + 1]))).sections:
            if len(body) > MAX_BLOCK_LENGTH:
                raise OverLimit(f"the answer block is longer than {MAX_BLOCK_LENGTH:,} characters")
            return block
    return None


def find_untagged(reply: str) -> Block | None:
    """The shortest end of a reply that has all four sections, which mark an answer as well as tags do."""
    text = _lines(without_thinking(reply)[-MAX_BLOCK_LENGTH:])
    missing = set(_ASKED)
    for heading in reversed(list(_HEADING.finditer(text))):
        missing.discard(_name(heading))
        if not missing:
            return _split(_CLOSING_TAG.split(text[heading.start() :], maxsplit=1)[0])
    return None


def _lines(text: str) -> str:
    return _HTML_BREAK.sub("\n", _HTML.sub("", "\n".join(text.splitlines())))


def _name(heading: re.Match[str]) -> str:
    name = (heading[1] or heading[2]).upper()
    return _SYNONYMS.get(name, name)


def _split(body: str) -> Block:
    headings = list(_HEADING.finditer(body))
    ends = [heading.start() for heading in headings[1:]] + [len(body)]
    sections: dict[str, list[str]] = {}
    for heading, end in zip(headings, ends, strict=False):
        sections.setdefault(_name(heading), []).append(body[heading.end() : end].strip())
    return Block(f"<answer>\n{body.strip()}\n</answer>", sections)
