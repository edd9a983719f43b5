"""What a model is told: the theory, the legs, the conventions and the format, and nothing of the inside."""

import re
from functools import lru_cache

from onshell.errors import OnshellError
from onshell.feynman.diagram import Diagram, Process
from onshell.feynman.diagrams import parse_process
from onshell.feynman.particles import PARTICLES
from onshell.feynman.theory import THEORIES, Theory, symbols

_PICTURE = """\
## Reading the picture
- Incoming legs are on the left and outgoing legs on the right, each labelled with its particle and momentum.
- Every vertex is a dot. Lines that cross without a dot do not meet.
- Every line is labelled with its particle: {styles}.
- A line whose particle differs from its antiparticle has an arrow. An internal line is named for what \
flows along its arrow. A leg is named for the particle that comes in or goes out, and on the leg of an \
antiparticle{negative} the arrow points against the momentum."""

_STYLES = {
    "e-": "fermions are straight",
    "u": "fermions are straight",
    "Z": "photons, W and Z are wavy",
    "g": "gluons are curly",
    "H": "scalars are dashed",
    "ghZ": "ghosts are dotted",
    "ghG": "ghosts are dotted",
}

_GENERAL = r"""## Conventions
- Give iM of this one diagram as the product of its Feynman rules, not integrated: a measure \int d^4q/(2\pi)^4 for each loop, -1 for each closed fermion or ghost loop, the symmetry factor, and the external spinors and polarisation vectors. Add no crossed diagram, and no loop of the opposite orientation.
- Write each fermion line against its arrow. Give no sign for the order of external fermions, nor for a v spinor. Legs are on shell and polarisations are transverse.
- Metric (+,-,-,-), 't Hooft-Feynman gauge, no widths. Charged fermions are massive. Propagators are i(\slashed{k} + m)/(k^2 - m^2) with k along the arrow, -i g_{\mu\nu}/(k^2 - M^2), and i/(k^2 - M^2) for scalars and ghosts."""

# Each convention is stated where the theory has the field that it concerns.
_CONVENTIONS = {
    "a": r"The signs are Peskin and Schroeder's, with e > 0: the photon couples through D = \partial - i e Q A, so the electron's vertex is -i e \gamma^\mu.",
    "Z": r"""The whole covariant derivative is D = \partial - i e Q A - i (g/c_W)(T_3 - Q s_W^2) Z - i (g/\sqrt{2})(W^+ T^+ + W^- T^-), with T^\pm = T_1 \pm i T_2, s_W and c_W the sine and cosine of the weak angle, g = e/s_W, M_Z = M_W/c_W and v = 2 M_W/g.
- P_L = (1 - \gamma_5)/2, \gamma_5 = i \gamma^0 \gamma^1 \gamma^2 \gamma^3, \epsilon^{0123} = -1. The CKM matrix is diagonal. Neutrinos are massless and their spinors have four components, so projectors stay.
- The Higgs doublet is (G^+, (v + H + i G^0)/\sqrt{2}), so the Higgs-fermion vertex is -i m/v and the triple Higgs vertex is -3 i M_H^2/v.
- Gauge fixing is the linear R_\xi one at \xi = 1. G^+, c_{W^+} and c_{W^-} have the mass M_W; G^0 and c_Z have M_Z. The ghosts c_{W^+} and c_{W^-} are two fields, which carry the charges +1 and -1 along their arrows.""",
    "g": r"""Gluons couple through D = \partial - i g_s T^a G^a, as in Peskin and Schroeder, so the quark's vertex is i g_s \gamma^\mu T^a. [T^a, T^b] = i f^{abc} T^c and Tr[T^a T^b] = \delta^{ab}/2. The four-gluon vertex has all three colour terms.""",
    "u": r"Quarks have N_c = 3 colours, which are summed in a loop. A quark on leg n has the colour index i_n.",
    "ghG": r"A gluon on leg n has the colour index a_n. T^a_{ij} has the barred spinor's index first.",
}
_GHOSTS = r"The ghost Lagrangian is (\partial_\mu \bar{c})(D^\mu c) and terms without derivatives, so a ghost-vector vertex holds the momentum of the ghost whose arrow leaves it."

_FORMAT = r"""## The answer
Reason as you like, then end with one block of plain lines like the one below, which is from a toy theory with a fermion F and a scalar S. Choose your own names for vertices and loop momenta.
- LEGS: the vertex on which each leg ends.
- VERTICES: all the fields that meet at each vertex, legs included.
- LINES: each internal line once, with its particle and momentum, both flowing from the first vertex to the second. Leave it empty if there is none.
- AMPLITUDE: iM in LaTeX, with every index contracted but for the legs' colours. Define any shorthand on a line of its own, and use no other symbols than those listed, momenta and the usual matrices.

<answer>
LEGS
p1: v1
p2: v2
VERTICES
v1: F F S
v2: F F S
LINES
v1 -> v2: F, p1 - q1
v1 -> v2: S, q1
AMPLITUDE
\int \frac{d^4 q_1}{(2\pi)^4} \bar{u}(p_2) (-iy) \frac{i(\slashed{p}_1 - \slashed{q}_1 + m_F)}{(p_1 - q_1)^2 - m_F^2} (-iy) u(p_1) \frac{i}{q_1^2 - m_S^2}
</answer>"""

_HEAD = re.compile(r"^Theory: (.+)\nProcess: (.+)$", re.MULTILINE)


def prompt(theory: str, process: Process, in_words: Diagram | None = None) -> str:
    """The prompt for a picture, or for the diagram `in_words` where there is no picture."""
    rules = THEORIES[theory]
    legs = [f"p{leg} ({PARTICLES[name].word})" for leg, name in enumerate(process.particles, 1)]
    count = len(process.incoming)
    source = "described below" if in_words else "in the picture"
    head = (
        f"Give the vertices, lines, momenta and amplitude of the Feynman diagram {source}.\n\n"
        f"Theory: {rules.title}\nProcess: {process}\n"
        f"Incoming, with momenta flowing in: {', '.join(legs[:count])}\n"
        f"Outgoing, with momenta flowing out: {', '.join(legs[count:])}"
    )
    return "\n\n".join(
        [head, _in_words(in_words) if in_words else _picture(rules), _conventions(rules), _FORMAT]
    )


def read_prompt(text: str) -> tuple[str, Process]:
    """The name of the theory and the process, which are all that a prompt gives away."""
    names = {theory.title: theory.name for theory in THEORIES.values()}
    match = _HEAD.search(text)
    if not match or match[1] not in names:
        raise OnshellError("the prompt does not state its theory and process as FeynmanBench does")
    return names[match[1]], parse_process(match[2])


@lru_cache
def _picture(theory: Theory) -> str:
    styles = dict.fromkeys(style for field, style in _STYLES.items() if field in theory.fields)
    if "a" in theory.fields and "Z" not in theory.fields:
        styles["photons are wavy"] = None
    negative = " (W- counts as one)" if "W-" in theory.fields else ""
    return _PICTURE.format(styles=", ".join(styles), negative=negative)


def _in_words(diagram: Diagram) -> str:
    rows = [
        "## The diagram",
        f"Its vertices are {', '.join(f'v{n + 1}' for n in range(diagram.vertex_count))}.",
    ]
    rows += [f"- The leg p{leg} ends on v{vertex + 1}." for leg, vertex in enumerate(diagram.legs, 1)]
    for start, end, field in diagram.lines:
        particle = PARTICLES[field]
        way = "joins v{} and v{}" if particle.anti == field else "flows from v{} to v{}"
        rows.append(f"- An internal {particle.word} {way.format(start + 1, end + 1)}.")
    return "\n".join(rows)


@lru_cache
def _conventions(theory: Theory) -> str:
    particles = [PARTICLES[field] for field in theory.fields]
    rules = [text for field, text in _CONVENTIONS.items() if field in theory.fields]
    if any(particle.kind == "ghost" for particle in particles):
        rules.append(_GHOSTS)
    rules.append(f"Symbols: {', '.join(symbols(theory))}.")
    words = " ".join(p.word for p in particles if not p.word.endswith("~"))
    barred = "; a final ~ marks an antiparticle" if any(p.word.endswith("~") for p in particles) else ""
    ghosts = "; c_X is the ghost of X" if _GHOSTS in rules else ""
    rules.append(f"Names of particles: {words}{barred}{ghosts}.")
    return "\n- ".join([_GENERAL, *rules])
