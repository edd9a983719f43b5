"""An answer block in parts that are easy to change."""

import re
from dataclasses import dataclass

from onshell.feynman.diagrams import routing
from onshell.feynman.particles import PARTICLES


@dataclass(frozen=True)
class Answer:
    names: list[str]
    """Of the vertices."""
    letters: list[str]
    """Of the momenta: the legs', then the loops'."""
    legs: list[int]
    vertices: list[list[str]]
    lines: list[tuple[int, int, str, tuple[int, ...]]]
    amplitude: str

    @classmethod
    def of(cls, diagram, amplitude):
        names = [f"v{n + 1}" for n in range(diagram.vertex_count)]
        letters = [f"p{n + 1}" for n in range(len(diagram.legs))]
        letters += [f"q{n + 1}" for n in range(diagram.loops)]
        lines = [(*line, momentum) for line, momentum in zip(diagram.lines, routing(diagram), strict=True)]
        return cls(names, letters, [*diagram.legs], diagram.vertices, lines, amplitude)

    def __str__(self):
        names = self.names
        legs = [f"p{n}: {names[vertex]}" for n, vertex in enumerate(self.legs, 1)]
        vertices = sorted(
            f"{name}: {' '.join(PARTICLES[field].word for field in fields)}"
            for name, fields in zip(names, self.vertices, strict=True)
        )
        lines = [
            f"{names[start]} -> {names[end]}: {PARTICLES[field].word}, {combination(momentum, self.letters)}"
            for start, end, field, momentum in self.lines
        ]
        sections = ["LEGS", *legs, "VERTICES", *vertices, "LINES", *lines, "AMPLITUDE", self.amplitude]
        return "\n".join(["<answer>", *sections, "</answer>"])


def combination(weights, letters):
    terms = [
        {1: "", -1: "-"}.get(weight, f"{weight} ") + letter
        for weight, letter in zip(weights, letters, strict=True)
        if weight
    ]
    return " + ".join(terms).replace("+ -", "- ") or "0"


def factors(product):
    """A product split at the blanks outside all brackets."""
    parts, depth, start = [], 0, 0
    for found in re.finditer(r"[(\[{]|[)\]}]| |$", product):
        if found[0].strip():
            depth += 1 if found[0] in "([{" else -1
        elif not depth:
            parts.append(product[start : found.start()])
            start = found.end()
    return [part for part in parts if part]
