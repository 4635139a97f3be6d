"""Recognise a while loop that has no way out, and that changes nothing which its condition reads."""

import ast
from collections import deque
from collections.abc import Mapping
from typing import Any, NamedTuple

_UNCHANGING = (int, float, bool, str, type(None))
_CONTAINERS = (list, tuple, dict, set, deque)
_HARMLESS = {"len", "print", "abs", "min", "max", "sum", "int", "float", "str", "range", "round"}
_WAYS_OUT = (ast.Break, ast.Return, ast.Raise, ast.Assert, ast.Yield, ast.YieldFrom, ast.Await)
_PLAIN_PARTS = (
    *(ast.Name, ast.Constant, ast.Compare, ast.BoolOp, ast.BinOp, ast.UnaryOp, ast.Load),
    *(ast.cmpop, ast.boolop, ast.operator, ast.unaryop),
)


class FixedCondition(NamedTuple):
    """What the text of such a loop leaves to be checked while it runs."""

    read: set[str]  # the variables in the condition
    measured: set[str]  # those of which it reads only the length
    changed: set[str]  # the variables whose objects the body may change in place
    runs_other_code: bool  # whether the body may change something that it does not name

    def holds(self, variables: Mapping[str, Any], private: set[str]) -> bool:
        """`private` names the variables that no other function can assign to."""
        if not self.read <= variables.keys() or "len" in variables:
            return False
        if self.runs_other_code and not self.read <= private:
            return False
        changed = [variables.get(name) for name in self.changed]
        is_contained = not self.runs_other_code and all(
            type(value) in _UNCHANGING + _CONTAINERS for value in changed
        )
        return all(
            type(value := variables[name]) in _UNCHANGING
            or (
                name in self.measured
                and type(value) in _CONTAINERS
                and is_contained
                and not any(other is value for other in changed)
            )
            for name in self.read
        )


def fixed_condition(loop: ast.While) -> FixedCondition | None:
    """Return None if the text shows that the loop may end."""
    test = [*ast.walk(loop.test)]
    lengths = [node for node in test if isinstance(node, ast.Call) and _name(node.func) == "len"]
    if not all(isinstance(node, _PLAIN_PARTS) or node in lengths for node in test):
        return None
    names = [node for node in test if _name(node) not in ("", "len")]
    arguments = [argument for call in lengths for argument in call.args]
    read = {*map(_name, names)}
    measured = read - {_name(node) for node in names if node not in arguments}

    body = [node for statement in loop.body for node in ast.walk(statement)]
    stores = [node for node in body if type(getattr(node, "ctx", None)) in (ast.Store, ast.Del)]
    updated = [node.target for node in body if isinstance(node, ast.AugAssign)]
    assigned = {_name(node) for node in stores if node not in updated}
    assigned |= {getattr(node, field, "") for node in body for field in ("name", "asname", "rest")}
    if any(isinstance(node, _WAYS_OUT) for node in body) or read & {*assigned, *map(_name, stores)}:
        return None
    called = [node.func for node in body if isinstance(node, ast.Call)]
    functions = {_name(node) for node in called if not isinstance(node, ast.Attribute)}
    owners = [
        node.value for node in (*stores, *called) if isinstance(node, ast.Attribute | ast.Subscript)
    ]
    changed = {*map(_name, owners), *filter(None, map(_name, updated))}
    return FixedCondition(
        read, measured, changed, bool(functions - _HARMLESS or changed & {"", *assigned})
    )


def _name(node: ast.AST) -> str:
    return node.id if isinstance(node, ast.Name) else ""
