"""What the use of a name tells, where no declaration does."""

from collections.abc import Collection
from typing import NamedTuple

from ..runtime.values import ANY
from . import tree
from .tree import walk


class Usage(NamedTuple):
    references: Collection[str] = ()  # may hold 未定義 on purpose, as a link to nothing
    never_assigned: Collection[str] = ()  # so the paper's prose must give their values
    growing: Collection[str] = ()  # arrays of no stated size, which grow as they are stored into


def usage_of(program: tree.Program) -> Usage:
    """For the whole program. `growing` differs by procedure: see growing_arrays."""
    nodes = [*walk([program.top_level, *program.procedures])]
    parameters = {each.at.text for node in program.procedures for each in node.parameters}
    references = {
        name.at.text
        for node in nodes
        if (name := assigned(node)) and not isinstance(node, tree.Count)
        if not isinstance(node, tree.Assign) or _may_give_undefined(node.value)
    }
    given = parameters | {name.at.text for node in nodes if (name := assigned(node))}
    named = {node.at.text for node in nodes if isinstance(node, tree.Name)}
    return Usage(parameters | references, named - given)


def growing_arrays(procedure: tree.Procedure, top_level: tree.Procedure) -> dict[str, tree.Name]:
    """Those that it stores into by index, and that nothing gives a type or any elements."""
    declarations = [*procedure.declarations, *top_level.declarations]
    fixed = {each.at.text for each in declarations if each.type != ANY}
    fixed |= {each.at.text for each in procedure.parameters}
    stored = [name for node in walk(procedure.body) if (name := stored_into(node))]
    for node in walk([procedure.body, top_level.body]) if stored else ():
        if (name := assigned(node)) and not _empties(node):
            fixed.add(name.at.text)
    return {name.at.text: name for name in reversed(stored) if name.at.text not in fixed}


def returns_a_value(procedure: tree.Procedure) -> bool:
    return any(isinstance(node, tree.Return) and node.value for node in walk(procedure.body))


def assigned(node: object) -> tree.Name | None:
    if isinstance(node, tree.Count | tree.ForEach):
        return node.variable
    if isinstance(node, tree.Assign) and isinstance(node.target, tree.Name):
        return node.target
    return None


def stored_into(node: object) -> tree.Name | None:
    if isinstance(node, tree.Assign) and isinstance(node.target, tree.Index):
        return indexed(node.target)
    return None


def indexed(node: tree.Expression) -> tree.Name | None:
    """The a of a[i][j]."""
    while isinstance(node, tree.Index):
        node = node.array
    return node if isinstance(node, tree.Name) else None


def _empties(node: object) -> bool:
    value = node.value if isinstance(node, tree.Assign) else None
    return isinstance(value, tree.ArrayLiteral) and not value.elements


def _may_give_undefined(node: tree.Expression) -> bool:
    if isinstance(node, tree.Constant):
        return node.value is None
    return not isinstance(node, tree.Binary | tree.ArrayLiteral)
