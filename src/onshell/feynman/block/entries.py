"""What LEGS, VERTICES and LINES say. Each part is read apart, so that one fault costs one checkpoint."""

import re
from functools import lru_cache
from typing import NamedTuple

from onshell.errors import Unreadable
from onshell.feynman.block.fields import read_fields
from onshell.feynman.block.momenta import Flow, Shorthand
from onshell.feynman.block.rows import KEPT, Row, rows, without_asides
from onshell.feynman.block.sections import Block
from onshell.feynman.particles import species
from onshell.feynman.spelling import ROLE, find_particle, read_particle

_LEG = re.compile(r"(?<![A-Za-z\\])[pP]_?\{?(\d)\}?")
_MOMENTUM = re.compile(r"(?<![A-Za-z])(?:[pPqkl]|ell)(?![A-Za-z])")
_PAIR = re.compile(r"\s*\(([^(),]*,[^()]*)\)")
_NUMBERED_LEG = re.compile(r"^(?:[lL]eg\s*)?(?=\d\s*[:=(-])")
_NEXT_LEG = re.compile(r"[,\s]\s*(?=[pP]_?\{?\d\}?\s*(?::|->))")
_BETWEEN = re.compile(
    r"\([^()]*\)|<?->|\s-\s|[:=,]|\b(?:[lL]egs?|and|at|on|(?:in)?to|from|[vV]ertex"
    r"|(?:end|enter|leave|exit|connect|join)s?|attache[sd]|connected)\b"
)
_LINK = re.compile(r"(<->|<-+|←|↔|->|--|\s-\s|\sto\s|>|,|(?<=\d)-)")
_HEAD = re.compile(r"([^:>]*):(?=[^:]*->)")
_PARTICLE_AT_ENDS = re.compile(r"([^:()>]*->[^:()]*)\(([^()]*)\)\s*:([^,]*)")
_SAYS_PARTICLE = re.compile(r"(?:particle|field)\s?[=:]")
_SAYS_MOMENTUM = re.compile(r"(?:[,;:]\s?|\s)(?:(?:with|carrying)\s)?momentum\b\s?[=:]?")
_DEFINITION = re.compile(r"(?:(?:where|with)\s)?([^:>]+=[^:>]+)")
_TRAILING_DEFINITION = re.compile(r"\s\(([^=()]*=.*)\)$|,?\s(?:where|with)\s([^=]+=.*)$")

Vertices = dict[str, tuple[str, ...]]
"""The fields at each vertex, by its name."""


class Link(NamedTuple):
    """A row of LINES, split but not yet read."""

    row: Row
    ends: str
    particle: str
    momentum: str


@lru_cache(maxsize=KEPT)
def _vertex_name(text: str) -> str:
    name = re.sub(
        r"[\\_{}*]", "", re.sub(r"^\s*(?:from\s+)?(?:[vV]ertex\s+)?|\([^()]*\)\s*$", "", text)
    ).strip()
    if not re.fullmatch(r"[\w'-]+(?: [\w'-]+)?", name):
        raise Unreadable(f"{text.strip()[:40]!r} is no name of a vertex")
    return re.sub(r"^V(?=\d)", "v", name)


def read_legs(block: Block) -> dict[int, str]:
    """The vertex of each leg, by the leg's number."""
    legs: dict[int, str] = {}
    for row in rows(block, "LEGS"):
        with row.reading():
            for part in [row.text] if row.text.count(":") < 2 else _NEXT_LEG.split(row.text):
                numbers, vertex = _legs_at(part)
                for leg in numbers:
                    if leg in legs:
                        raise Unreadable(f"a second place for p{leg}")
                    legs[leg] = vertex
    return legs


@lru_cache(maxsize=KEPT)
def _legs_at(text: str) -> tuple[tuple[int, ...], str]:
    """Some legs and their vertex, in any order, perhaps with the names of their particles."""
    text = _NUMBERED_LEG.sub("p", without_asides(text))
    numbers = tuple(dict.fromkeys(map(int, _LEG.findall(text))))
    words = ROLE.sub("", _BETWEEN.sub(" ", _LEG.sub(" ", text))).split()
    words = [word for word in words if not find_particle(word)] or words
    if not numbers or not words:
        raise Unreadable("no leg and vertex, as in 'p1: v1',")
    return numbers, _vertex_name(" ".join(words))


def read_vertices(block: Block) -> Vertices:
    vertices: Vertices = {}
    for row in rows(block, "VERTICES"):
        with row.reading():
            text = (
                row.text
                if ":" in row.text
                else re.sub(r"\s*=|(?<=^[vV]\d)\s(?:-\s)?", ":", row.text, count=1)
            )
            head, colon, fields = text.partition(":")
            name = _vertex_name(without_asides(head)) if colon else f"vertex {row.number}"
            if name in vertices:
                raise Unreadable(f"a second vertex named {name}")
            vertices[name] = read_fields(without_asides(fields if colon else head))
    return vertices


def read_links(block: Block) -> list[Link]:
    return [
        Link(row, *_parts(row.text)) for row in rows(block, "LINES") if not _DEFINITION.fullmatch(row.text)
    ]


@lru_cache(maxsize=KEPT)
def _parts(text: str) -> tuple[str, str, str]:
    text = _in_usual_order(_SAYS_MOMENTUM.sub(",", _SAYS_PARTICLE.sub("", text)))
    ends, _, rest = text.partition(":" if ":" in text else ",")
    if not rest and (bare := re.fullmatch(r"(.*?->\s*\S+)\s(.*)", text)):
        ends, rest = bare.groups()
    if pair := _PAIR.fullmatch(rest):
        rest = pair[1]
    # A comma inside brackets belongs to a remark.
    particle, *momentum = re.split(r"[,;:](?![^()]*\))", rest, maxsplit=1)
    if not momentum and not find_particle(rest):
        particle, *momentum = re.split(r"\s|(?=\()", rest.strip(), maxsplit=1)
    if momentum and not find_particle(particle) and find_particle(momentum[0]) and _MOMENTUM.search(particle):
        particle, momentum = momentum[0], [particle]
    return ends, particle, "".join(momentum)


def _in_usual_order(text: str) -> str:
    """From `L1: v1 -> v2: Z, q`, `Z: v1 -> v2, q` or `v1 -> v2 (Z): q`."""
    if head := _HEAD.match(text):
        text = text[head.end() :]
        if text.count(",") == 1 and ":" not in text and find_particle(head[1]):
            return text.replace(",", f": {head[1]},")
    if (parts := _PARTICLE_AT_ENDS.fullmatch(text)) and find_particle(parts[2]):
        return f"{parts[1]}: {parts[2]},{parts[3]}"
    return text


def ends_of(link: Link) -> tuple[str, str]:
    with link.row.reading():
        parts = _LINK.split(re.sub(r"^\((.*)\)$", r"\1", without_asides(link.ends)))
        if len(parts) != 3:
            raise Unreadable("no pair of vertices, as in 'v1 -> v2:',")
        start, end = _vertex_name(parts[0]), _vertex_name(parts[2])
        return (end, start) if parts[1].rstrip("-") in ("<", "←") else (start, end)


def particle_of(link: Link) -> str:
    with link.row.reading():
        named, _, aside = link.particle.strip().partition(" (")
        particle = read_particle(without_asides(named))
        other = find_particle(without_asides(aside))
        if other and species(other) != species(particle):
            raise Unreadable("more than one guess")
        return particle


def read_flows(block: Block, links: list[Link], legs: int) -> list[Flow]:
    """The momentum of each line. A name that is defined anywhere in LINES may be used on every line."""
    shorthand = Shorthand(legs)
    flows = []
    for link in links:
        with link.row.reading():
            text = without_asides(link.momentum)
            if definition := _TRAILING_DEFINITION.search(text):
                shorthand.read(definition[1] or definition[2])
            flows.append(shorthand.read(_TRAILING_DEFINITION.sub("", text)))
    for row in rows(block, "LINES"):
        if definitions := _DEFINITION.fullmatch(row.text):
            with row.reading():
                for text in without_asides(definitions[1]).split(","):
                    shorthand.read(text)
    return shorthand.expanded(flows)
