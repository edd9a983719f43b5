"""Counting, listing and sampling diagrams, and what can be said of one from its graph."""

from onshell.feynman.diagrams.forms import (
    bare_form,
    canonical,
    crossing_form,
    diagram_id,
    loop_sign,
    symmetry_factor,
    topology_class,
)
from onshell.feynman.diagrams.momenta import routing
from onshell.feynman.diagrams.pool import FILTERS, Family, Pool
from onshell.feynman.diagrams.processes import parse_process
from onshell.feynman.diagrams.skeletons import skeleton_of

__all__ = [
    "FILTERS",
    "Family",
    "Pool",
    "bare_form",
    "canonical",
    "crossing_form",
    "diagram_id",
    "loop_sign",
    "parse_process",
    "routing",
    "skeleton_of",
    "symmetry_factor",
    "topology_class",
]
