"""Set aside the procedures that have an open blank, so that the others can still be called."""

from collections.abc import Collection

from ..paste.source import OPEN_BLANK
from . import tree
from .tree import walk


def reaches(nodes: object, unfinished: Collection[str]) -> bool:
    """Test whether the nodes hold an open blank, or a call of an unfinished procedure."""
    return any(
        OPEN_BLANK in node.at.text or (isinstance(node, tree.Call) and node.at.text in unfinished)
        for node in walk(nodes)
        if isinstance(node, tree.Expression)
    )


def set_aside(program: tree.Program) -> set[str]:
    """Remove each procedure that could reach an open blank, and return their names."""
    unfinished: set[str] = set()
    while found := {node.at.text for node in program.procedures if reaches(node, unfinished)}:
        unfinished |= found
        program.procedures = [node for node in program.procedures if node.at.text not in found]
    return unfinished
