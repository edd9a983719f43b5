"""Momenta, wave functions and sums of diagrams, for running the shipped LaTeX through the evaluator."""

from itertools import product

import numpy as np

from onshell.feynman.amplitudes import amplitude, fermion_sign
from onshell.feynman.diagrams import routing
from onshell.feynman.evaluation import GAMMA, Integrand, Parameters, Point
from onshell.feynman.particles import PARTICLES

METRIC = np.array([1, -1, -1, -1])
E, G_S, S_W, C_W, M_Z, M_W, M_H = 0.7, 1.1, 0.6, 0.8, 1.5, 1.2, 1.9
G = E / S_W
MASSES = {
    "e-": 0.21,
    "mu-": 0.33,
    "ta-": 0.47,
    "u": 0.29,
    "d": 0.37,
    "c": 0.41,
    "s": 0.53,
    "t": 2.3,
    "b": 0.61,
}


def parameters(massless=()):
    masses = MASSES | dict.fromkeys(massless, 1e-30)  # The evaluator refuses an amplitude that is plainly 0.
    return Parameters(e=E, g_s=G_S, s_w=S_W, m_z=M_Z, m_h=M_H, fermion_masses=masses)


MASSIVE = parameters()


def dot(first, second):
    return np.sum(first * METRIC * second, axis=-1)


def slash(vector):
    return np.einsum("m,mij->ij", vector * METRIC, GAMMA)


def noise(rng, *shape):
    return rng.normal(size=shape) + 1j * rng.normal(size=shape)


def _split(total, first, second, rng):
    """A two-body decay in a random direction."""
    mass = np.sqrt(dot(total, total))
    energy = (mass**2 + first**2 - second**2) / (2 * mass)
    direction = rng.normal(size=3)
    space = direction / np.linalg.norm(direction) * np.sqrt(energy**2 - first**2)
    boosted = (energy * total[0] + space @ total[1:]) / mass
    momentum = np.array([boosted, *(space + total[1:] * (energy + boosted) / (total[0] + mass))])
    return [momentum, total - momentum]


def _share(total, masses, rng):
    if len(masses) == 1:
        return [total]
    spare = np.sqrt(dot(total, total)) - sum(masses)
    rest = masses[1] if len(masses) == 2 else sum(masses[1:]) + spare * rng.uniform(0.3, 0.7)
    first, others = _split(total, masses[0], rest, rng)
    return [first, *_share(others, masses[1:], rng)]


def on_shell(process, rng, model=MASSIVE):
    """Real momenta of a decay, or of a collision above threshold."""
    before, after = ([model.mass(name) for name in side] for side in (process.incoming, process.outgoing))
    energy = before[0] if len(before) == 1 else max(sum(before), sum(after)) + rng.uniform(1, 2)
    total = np.array([energy, 0, 0, 0])
    return np.array([*_share(total, before, rng), *_share(total, after, rng)])


def off_shell(process, rng):
    momenta = rng.normal(size=(len(process.particles), 4))
    momenta[-1] += directions(process) @ momenta
    return momenta


def directions(process):
    return np.array([1] * len(process.incoming) + [-1] * len(process.outgoing))


def _spinors(particle, momentum, mass, barred):
    """Two spinors whose outer products add up to pslash + m, or pslash - m for an antiparticle."""
    density = (slash(momentum) + (-mass if particle.is_anti else mass) * np.eye(4)) @ GAMMA[0]
    weights, vectors = np.linalg.eigh(density)
    spinors = (vectors[:, 2:] * np.sqrt(weights[2:])).T
    return spinors.conj() @ GAMMA[0] if barred else spinors


def _polarisations(momentum, mass):
    axis = momentum[1:] if momentum[1:].any() else np.array([0, 0, 1.0])
    along, *across = np.linalg.svd(axis[None])[2]
    transverse = [[0, *vector] for vector in across]
    longitudinal = [np.array([momentum[1:] @ along, *(momentum[0] * along)]) / mass] if mass else []
    return np.array(transverse + longitudinal)


def spin_bases(process, momenta, model=MASSIVE):
    """For each leg, its physical states as rows, or None for a scalar."""
    bases = []
    for name, field, momentum in zip(process.particles, process.fields, momenta, strict=True):
        particle, mass = PARTICLES[name], model.mass(name)
        if particle.kind == "fermion":
            bases.append(_spinors(particle, momentum, mass, PARTICLES[field].is_anti))
        else:
            bases.append(_polarisations(momentum, mass) if particle.kind == "vector" else None)
    return bases


def physical_states(process, momenta, rng):
    bases = spin_bases(process, momenta)
    return [None if basis is None else noise(rng, len(basis)) @ basis for basis in bases]


def any_states(process, rng):
    kinds = [PARTICLES[name].kind for name in process.particles]
    return [noise(rng, 4) if kind in ("fermion", "vector") else None for kind in kinds]


def any_colours(process, rng):
    sizes = [abs(PARTICLES[name].colour) for name in process.particles]
    return [noise(rng, size) if size > 1 else None for size in sizes]


def all_combinations(bases):
    """A batch that holds each choice of one row from every basis."""
    choices = np.array([*product(*(range(1 if basis is None else len(basis)) for basis in bases))])
    return [None if basis is None else basis[rows] for basis, rows in zip(bases, choices.T, strict=True)]


def line_momenta(diagram, momenta, loops):
    return np.array(routing(diagram)) @ np.concatenate([momenta, loops])


def loops_for(diagram, momenta, carried):
    """The loop momenta at which the lines in `carried` carry those momenta."""
    weights = np.array(routing(diagram))[[*carried]]
    outer, inner = weights[:, : len(momenta)], weights[:, len(momenta) :]
    wanted = np.array([*carried.values()]) - outer @ momenta
    loops, _, rank, _ = np.linalg.lstsq(inner, wanted, rcond=None)
    assert rank == diagram.loops and np.allclose(inner @ loops, wanted)
    return loops


def value(diagram, momenta, states, colours=None, loops=None, model=MASSIVE, edit=str):
    """The integrand without the (2 pi)^-4 of each loop. `edit` changes the text first."""
    loops = np.zeros((0, 4)) if loops is None else loops
    point = Point(momenta, loops, states, colours or [None] * len(states))
    result = Integrand(diagram, edit(amplitude(diagram)), model)(point)
    return np.squeeze(result) * (2 * np.pi) ** (4 * diagram.loops)


def total(diagrams, *point, **options):
    return sum(fermion_sign(diagram) * value(diagram, *point, **options) for diagram in diagrams)


def _sphere():
    """Half of the 24-cell, turned to Minkowski space. With the other half it averages quintics exactly."""
    corners = [(1, *signs) for signs in product((1, -1), repeat=3)]
    return np.concatenate([np.eye(4), np.array(corners) / 2]) * [1, 1j, 1j, 1j]


_FAR = np.concatenate([400 * 1j**turn * _sphere() for turn in range(4)])


def pole(diagrams, momenta, states, colours=None):
    """The 1/epsilon of a sum of one-loop diagrams, in units of 1/(16 pi^2).

    Averaging q^4 times the integrand over directions and over four phases of a large q leaves its 1/q^4 term.
    """
    integrand = total(diagrams, momenta, states, colours, loops=_FAR[:, None])
    return 1j * np.mean(integrand * dot(_FAR, _FAR) ** 2)
