"""The answer block: the one format of references and replies."""

from onshell.feynman.block.reference import Reference, read_reference
from onshell.feynman.block.writer import CHECKPOINTS, write_block

__all__ = ["CHECKPOINTS", "Reference", "read_reference", "write_block"]
