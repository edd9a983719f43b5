"""LaTeX to a neutral syntax tree, and finding the answer in a reply."""

from onshell.latex.nodes import Node, gap_before, spelling
from onshell.latex.parser import MAX_DEPTH, MAX_LENGTH, parse
from onshell.latex.thinking import without_thinking

__all__ = ["MAX_DEPTH", "MAX_LENGTH", "Node", "gap_before", "parse", "spelling", "without_thinking"]
