"""What LEGS, VERTICES and LINES say. Each part is read apart, so that one fault costs one checkpoint."""

import re
from typing import NamedTuple

from onshell.errors import Unreadable
from onshell.feynman.block.fields import read_fields
from onshell.feynman.block.momenta import Flow, add_to, name_of, read_flow
from onshell.feynman.block.rows import Row, rows, without_asides
from onshell.feynman.block.sections import Block
from onshell.feynman.particles import species
from onshell.feynman.spelling import find_particle, read_particle

_LEG = r"[pP]_?\{?(\d)\}?"
_LEG_ROW = re.compile(rf"(?:[lL]eg\s*)?((?:{_LEG}[\s,]*)+|\d\s*)(?:\([^()]*\)\s*)?(?::|->|=|\bat\b)(.+)")
_NEXT_LEG = re.compile(rf"[,\s]\s*(?={_LEG}\s*(?::|->))")
_LINK = re.compile(r"(<->|<-+|←|↔|->|--|\s-\s|\sto\s)")


class Link(NamedTuple):
    """A row of LINES, split but not yet read."""

    row: Row
    ends: str
    particle: str
    momentum: str


def _vertex_name(text: str) -> str:
    name = re.sub(r"[\\_{}*]", "", re.sub(r"^\s*[vV]ertex\s+|\([^()]*\)\s*$", "", text)).strip()
    if not re.fullmatch(r"[\w'-]+(?: [\w'-]+)?", name):
        raise Unreadable(f"{text.strip()[:40]!r} is no name of a vertex")
    return name


def read_legs(block: Block) -> dict[int, str]:
    """The vertex of each leg, by the leg's number."""
    legs: dict[int, str] = {}
    for row in rows(block, "LEGS"):
        with row.reading():
            for part in [row.text] if row.text.count(":") < 2 else _NEXT_LEG.split(row.text)[::2]:
                if not (match := _LEG_ROW.fullmatch(without_asides(part).strip(", "))):
                    raise Unreadable("no leg and vertex, as in 'p1: v1',")
                for leg in map(int, re.findall(r"\d", match[1])):
                    if leg in legs:
                        raise Unreadable(f"a second place for p{leg}")
                    legs[leg] = _vertex_name(match[3])
    return legs


def read_vertices(block: Block) -> dict[str, list[str]]:
    vertices: dict[str, list[str]] = {}
    for row in rows(block, "VERTICES"):
        with row.reading():
            head, colon, fields = row.text.partition(":" if ":" in row.text else "=")
            name = _vertex_name(without_asides(head)) if colon else f"vertex {row.number}"
            if name in vertices:
                raise Unreadable(f"a second vertex named {name}")
            vertices[name] = read_fields(without_asides(fields if colon else head))
    return vertices


def read_links(block: Block) -> list[Link]:
    return [_link(row) for row in rows(block, "LINES")]


def _link(row: Row) -> Link:
    text = re.sub(r"^[^:>]*:(?=[^:]*->.*:)", "", row.text)  # a name for the line
    ends, _, rest = text.partition(":" if ":" in text else ",")
    # A comma inside brackets belongs to a remark.
    particle, *momentum = re.split(r"[,;](?![^()]*\))", rest, maxsplit=1)
    if not momentum:
        first, _, others = rest.strip().partition(" ")
        particle, momentum = (rest, []) if find_particle(rest) else (first, [others])
    return Link(row, ends, particle, "".join(momentum))


def ends_of(link: Link) -> tuple[str, str]:
    with link.row.reading():
        parts = _LINK.split(without_asides(link.ends))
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


def flows_of(links: list[Link], legs: int) -> list[Flow]:
    """The momentum of each line. In `k = p1 - q1` the last part counts, and other lines may use k."""
    external = {f"p{leg + 1}" for leg in range(legs)}
    flows, shorthand = [], {}
    for link in links:
        with link.row.reading():
            text = re.sub(r"^(?:with\s)?momentum\b:?", "", without_asides(link.momentum))
            text = re.sub(r"\s\(\s*=.*\)$", "", text)
            first, *others = text.split("=")
            flows.append(read_flow(others[-1] if others else first))
        if others and (name := name_of(first)) and name not in external and name not in flows[-1]:
            shorthand[name] = flows[-1]
    for name, meaning in shorthand.items():
        for flow in flows:
            if flow is not meaning and name in flow:
                add_to(flow, meaning, flow.pop(name))
    return flows
