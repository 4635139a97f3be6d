"""Find what a program may change, to tell where copying or skipping could be noticed."""

import re
from collections.abc import Sequence
from functools import cached_property

from ..japanese import meanings
from ..syntax import tree
from ..syntax.tree import walk
from ..syntax.usage import indexed_variable
from .counters import counters_read_later
from .machine import Machine

_SAYS_COPY = "(複製|複写|コピー)(?!しない|せず|され[なず]|では|を作らな)"  # as in 「b ← a // 配列の複製を作る」
_PRINTING = (meanings.print_values, meanings.print_elements)
_READING_METHODS = {"peek", "top", "front", "isEmpty", "empty", "size", "length", "get", "contains"}


def look_ahead(machine: Machine, program: tree.Program, calls: Sequence[str]) -> None:
    """Tell the machine where a reading could matter later, although no value differs yet."""
    effects = _Effects(program)
    machine.has_effect, machine.may_show_sharing = effects.has_effect, effects.may_show_sharing
    machine.read_counters = counters_read_later(program, calls)


class _Effects:
    """Each answer errs towards yes, which costs a second run but never hides a doubt."""

    def __init__(self, program: tree.Program) -> None:
        self._routines = program.routines
        self._procedures = {node.at.text: node for node in self._routines[1:]}

    def has_effect(self, node: tree.Expression) -> bool:
        """Test whether evaluating an expression may print, or change anything."""
        calls = (part for part in walk(node) if isinstance(part, tree.Call))
        return any(_acts(call, self._acting) for call in calls)

    def may_show_sharing(self, node: tree.Assign) -> bool:
        """Test whether the array in `b ← a` may be changed later, under either name."""
        value = node.value
        if isinstance(value, tree.Call):
            if not self._may_return_kept_array(value):
                return False
        elif not isinstance(value, tree.Name | tree.Index | tree.Member):
            return False
        names = [indexed_variable(side) for side in (node.target, value)]
        if not self._changed or not any(x is None or x.at.text in self._changed for x in names):
            return False
        lines = node.at.source.host.text.split("\n")
        return not re.search(_SAYS_COPY, "".join(lines[node.at.line - 1 : node.at.line]))

    def _may_return_kept_array(self, call: tree.Call) -> bool:
        if call.owner or not (procedure := self._procedures.get(call.at.text)):
            return False
        local = {variable.at.text for variable in procedure.declarations}
        values = (node.value for node in walk(procedure.body) if isinstance(node, tree.Return))
        return any(isinstance(value, tree.Name) and value.at.text not in local for value in values)

    @cached_property
    def _changed(self) -> set[str]:
        """Find the names of the arrays that are changed in place, here or through a parameter."""
        nodes = [*walk(self._routines)]
        arrays = [array for node in nodes for array in _changed_arrays(node)]
        names = {(indexed_variable(array) or array).at.text for array in arrays}
        parameters = {name for node in self._routines for name in node.parameter_names}
        if names & parameters:
            passed = (x for node in nodes if isinstance(node, tree.Call) for x in node.arguments)
            names |= {name.at.text for x in passed if (name := indexed_variable(x))}
        return names

    @cached_property
    def _acting(self) -> set[str]:
        """Find the procedures that print or change more than their own variables."""
        outer = {variable.at.text for variable in self._routines[0].declarations}
        outer |= {x.at.text for node in walk(self._routines[0].body) for x in _assigned(node)}
        acting, calls = set(), {}
        for name, procedure in self._procedures.items():
            nodes = [*walk(procedure.body)]
            shared = outer - {variable.at.text for variable in procedure.variables}
            calls[name] = [node for node in nodes if isinstance(node, tree.Call)]
            if any(_acts_directly(node, shared) for node in nodes):
                acting.add(name)
        while more := {
            name for name in calls.keys() - acting if any(_acts(x, acting) for x in calls[name])
        }:
            acting |= more
        return acting


def _acts(call: tree.Call, acting: set[str]) -> bool:
    return call.at.text not in _READING_METHODS if call.owner else call.at.text in acting


def _acts_directly(node: object, shared: set[str]) -> bool:
    if _changed_arrays(node) or (isinstance(node, tree.Phrase) and node.meaning in _PRINTING):
        return True
    return any(isinstance(x, tree.Member) or x.at.text in shared for x in _assigned(node))


def _assigned(node: object) -> list[tree.Expression]:
    if isinstance(node, tree.Swap):
        return [node.first, node.second]
    return [node.target] if isinstance(node, tree.Assign) else []


def _changed_arrays(node: object) -> list[tree.Expression]:
    if isinstance(node, tree.Append):
        return [node.array]
    if isinstance(node, tree.Phrase) and node.meaning in meanings.IN_PLACE:
        return node.operands[:1]
    return [place.array for place in _assigned(node) if isinstance(place, tree.Index)]
