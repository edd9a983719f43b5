"""Whether a fault is one, decided without the grader."""

from collections import Counter
from itertools import combinations, permutations, product

import numpy as np

from onshell.feynman.diagrams import routing
from onshell.feynman.particles import PARTICLES
from tests.feynman.rewriting.dialect import slash, value


def _noise(rng, size=4):
    return rng.normal(size=size) + 1j * rng.normal(size=size)


def _parameters(rng):
    values = {particle.mass: rng.uniform(0.6, 1.6) for particle in PARTICLES.values()} | {"": 0}
    angle, e, g_s = rng.uniform(0.6, 1.0, 3)
    s_w, c_w, m_w = np.sin(angle), np.cos(angle), values["M_W"]
    couplings = {"e": e, "g": e / s_w, "g_s": g_s, "s_W": s_w, "c_W": c_w, "v": 2 * m_w * s_w / e}
    return values | couplings | {"M_Z": m_w / c_w}


def _on_shell(start, direction, mass, root):
    roots = np.roots([direction @ direction, 2 * start @ direction, start @ start - mass**2])
    return start + roots[root] * direction


def _entering(rng, masses, root):
    """Complex momenta on shell that add up to zero."""
    momenta = [_on_shell(_noise(rng), _noise(rng), mass, 0) for mass in masses[: max(1, len(masses) - 2)]]
    if len(masses) > 2:
        rest, helper = sum(momenta), _noise(rng)
        overlap = (masses[-1] ** 2 - masses[-2] ** 2 - rest @ rest) / 2
        start, direction = _noise(rng), _noise(rng)
        start += (overlap - start @ rest) / (helper @ rest) * helper
        direction -= direction @ rest / (helper @ rest) * helper
        momenta.append(_on_shell(start, direction, masses[-2], root))
    return [*momenta, -sum(momenta)]


def _point(diagram, root):
    """The two roots are the two branches of the kinematics of three massless legs."""
    rng = np.random.default_rng(0)
    values = _parameters(rng)
    masses = [values[PARTICLES[name].mass] for name in diagram.process.particles]
    for n, (entering, mass) in enumerate(zip(_entering(rng, masses, root), masses, strict=True), 1):
        p = values[f"p_{n}"] = entering if n <= len(diagram.process.incoming) else -entering
        for letter, sign in (("u", 1), ("v", -1)):
            projector = slash(p) + sign * mass * np.eye(4)
            values[f"{letter}(p_{n})"] = projector @ _noise(rng)
            values[rf"\bar{{{letter}}}(p_{n})"] = _noise(rng) @ projector
        free, helper = _noise(rng), _noise(rng)
        values[rf"\epsilon(p_{n})"] = free - free @ p / (helper @ p) * helper
        values |= {f"a_{n}": _noise(rng, 8), f"i_{n}": _noise(rng, 3)}
    return values | {f"q_{n + 1}": _noise(rng) for n in range(diagram.loops)}


def _reroutings(diagram, values):
    """The point again after each change of loop momenta that takes the lines' momenta to each other."""
    legs, loops = len(diagram.legs), diagram.loops
    if not loops:
        yield values
        return
    lines = np.array([momentum for momentum in set(routing(diagram)) if any(momentum[legs:])])
    outer = lines[:, :legs] @ np.array([values[f"p_{n + 1}"] for n in range(legs)])
    inner = lines[:, legs:]
    flows = outer + inner @ np.array([values[f"q_{n + 1}"] for n in range(loops)])
    signed = np.concatenate([flows, -flows])
    basis = next(
        [*rows] for rows in combinations(range(len(lines)), loops) if abs(np.linalg.det(inner[[*rows]])) > 0.5
    )
    for images in product(signed, repeat=loops):
        moved = np.linalg.solve(inner[basis], np.array(images) - outer[basis])
        distances = np.abs((outer + inner @ moved)[:, None] - signed).sum(axis=2)
        if (distances.min(axis=0).reshape(2, -1).min(axis=0) < 1e-8).all():
            yield values | {f"q_{n + 1}": q for n, q in enumerate(moved)}


class Oracle:
    """Compares amplitudes that are written with the diagram's own momenta."""

    def __init__(self, diagram, reference):
        points = [_point(diagram, root) for root in range(2 if len(diagram.legs) == 3 else 1)]
        self.truth = np.array([value(reference, point) for point in points])
        self.candidates = [*zip(*(_reroutings(diagram, point) for point in points), strict=True)]

    def accepts(self, latex):
        errors = ([value(latex, point) for point in points] - self.truth for points in self.candidates)
        return any(np.abs(error).max() <= 1e-7 * np.abs(self.truth).max() for error in errors)


def same_graph(diagram, legs):
    """Whether the bare graph is the same with its legs moved to these vertices."""
    edges = Counter(frozenset(line[:2]) for line in diagram.lines)
    return any(
        all(image[moved] == vertex for moved, vertex in zip(legs, diagram.legs, strict=True))
        and Counter(frozenset((image[start], image[end])) for start, end, _ in diagram.lines) == edges
        for image in permutations(range(diagram.vertex_count))
    )
