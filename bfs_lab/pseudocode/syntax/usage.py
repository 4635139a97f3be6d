"""Infer facts about undeclared variables from the way a program uses them."""

from collections.abc import Collection
from typing import NamedTuple

from ..runtime.values import ANY
from . import tree
from .tree import walk


class Usage(NamedTuple):
    references: Collection[str] = ()  # These may hold 未定義 on purpose, as a null reference.
    never_assigned: Collection[str] = ()  # The question's text must give the values of these.
    growing: Collection[str] = ()  # These arrays have no stated size, and grow when assigned to.


def usage_of(program: tree.Program) -> Usage:
    """Analyse a whole program. `growing` is left empty, because it differs by procedure."""
    nodes = [*walk(program.routines)]
    parameters = {parameter.at.text for node in program.procedures for parameter in node.parameters}
    references = {
        name.at.text
        for node in nodes
        if (name := assigned_variable(node)) and not isinstance(node, tree.Count)
        if not isinstance(node, tree.Assign) or _may_give_undefined(node.value)
    }
    given = parameters | {name.at.text for node in nodes if (name := assigned_variable(node))}
    named = {node.at.text for node in nodes if isinstance(node, tree.Name)}
    return Usage(parameters | references, named - given)


def growing_arrays(procedure: tree.Procedure, top_level: tree.Procedure) -> dict[str, tree.Name]:
    """Find the arrays that a procedure assigns to by index, but that have no type or elements."""
    declarations = [*procedure.declarations, *top_level.declarations]
    fixed = {declaration.at.text for declaration in declarations if declaration.type != ANY}
    fixed |= {parameter.at.text for parameter in procedure.parameters}
    stored = [name for node in walk(procedure.body) if (name := array_assigned_to(node))]
    for node in walk([procedure.body, top_level.body]) if stored else ():
        if (name := assigned_variable(node)) and not assigns_empty_array(node):
            fixed.add(name.at.text)
    return {name.at.text: name for name in reversed(stored) if name.at.text not in fixed}


def returns_a_value(procedure: tree.Procedure) -> bool:
    return any(isinstance(node, tree.Return) and node.value for node in walk(procedure.body))


def assigned_variable(node: object) -> tree.Name | None:
    if isinstance(node, tree.Count | tree.ForEach):
        return node.variable
    if isinstance(node, tree.Assign) and isinstance(node.target, tree.Name):
        return node.target
    return None


def array_assigned_to(node: object) -> tree.Name | None:
    if isinstance(node, tree.Assign) and isinstance(node.target, tree.Index):
        return indexed_variable(node.target)
    return None


def indexed_variable(node: tree.Expression) -> tree.Name | None:
    """Return the variable at the start of an indexed expression: `a` for a[i][j]."""
    while isinstance(node, tree.Index):
        node = node.array
    return node if isinstance(node, tree.Name) else None


def assigns_empty_array(node: object) -> bool:
    value = node.value if isinstance(node, tree.Assign) else None
    return isinstance(value, tree.ArrayLiteral) and not value.elements


def _may_give_undefined(node: tree.Expression) -> bool:
    if isinstance(node, tree.Constant):
        return node.value is None
    return not isinstance(node, tree.Binary | tree.ArrayLiteral)
