"""The amplitude of a diagram as LaTeX."""

from onshell.feynman.amplitudes.flow import fermion_sign
from onshell.feynman.amplitudes.product import amplitude

__all__ = ["amplitude", "fermion_sign"]
