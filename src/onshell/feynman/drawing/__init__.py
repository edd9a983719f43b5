"""Pictures of Feynman diagrams. Each has passed the geometric check in `check`."""

from onshell.errors import OnshellError
from onshell.feynman.diagram import Diagram
from onshell.feynman.drawing.check import faults
from onshell.feynman.drawing.layout import lay_out
from onshell.feynman.drawing.photograph import photograph_png
from onshell.feynman.drawing.raster import print_png

__all__ = ["VIEWS", "faults", "lay_out", "png", "svg"]

VIEWS = ("picture", "sketch")


def png(diagram: Diagram, view: str = "picture", seed: int = 0) -> bytes:
    """The diagram as in print, or as a photograph of a sketch. Another seed gives another layout."""
    if view not in VIEWS:
        raise OnshellError(f"there is no drawing for the view {view!r}; choose from {', '.join(VIEWS)}")
    scene = lay_out(diagram, seed, by_hand=view == "sketch")
    return photograph_png(scene) if view == "sketch" else print_png(scene)


def svg(diagram: Diagram, seed: int = 0) -> str:
    """The same picture as `png` draws, with its glyphs as outlines."""
    from onshell.feynman.drawing.vector import print_svg

    return print_svg(lay_out(diagram, seed))
