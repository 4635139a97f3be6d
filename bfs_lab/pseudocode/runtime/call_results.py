"""The result of a call that the user asked for: its value, and the arguments that it changed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ...text.language import Text
from .calls import CompiledProcedure
from .fast_paths import Frame
from .values import Instance, Value

RETURNED = Text("戻り値: {}", "return: {}")
CHANGED = Text("変更された引数: {} = {}", "changed: {} = {}")


class CallResult(NamedTuple):
    call: str
    value: Value
    changed: dict[str, Value]  # by the parameter's name

    def snapshot(self) -> "CallResult":
        """Return a copy that later calls cannot change."""
        value, *changed = _snapshot([self.value, *self.changed.values()])
        return CallResult(self.call, value, dict(zip(self.changed, changed, strict=True)))


def recording_changes(
    procedure: CompiledProcedure, names: Sequence[str], changed: dict[str, Value]
) -> CompiledProcedure:
    """Wrap a procedure so that it records each argument that it changes in `changed`."""

    def run(arguments: Frame) -> Value:
        before = [*map(_state, arguments)]
        value = procedure.run(arguments)
        changed.clear()  # In f(g(x)), report only the arguments of the outer call.
        for name, argument, state in zip(names, arguments, before, strict=True):
            if _state(argument) != state:
                changed[name] = argument
        return value

    wrapped = replace(procedure)
    wrapped.run = run
    return wrapped


def _containers(value: Value) -> list[tuple[Value, list[Value]]]:
    """List each reachable array and instance once, with its parts. This does not use recursion."""
    found, waiting = {}, [value]
    while waiting:
        container = waiting.pop()
        if _is_container(container) and id(container) not in found:
            contents = container if type(container) is list else container.contents()
            parts = [*(contents.values() if isinstance(contents, dict) else contents)]
            found[id(container)] = container, parts
            waiting += parts
    return [*found.values()]


def _is_container(value: Value) -> bool:
    return type(value) is list or isinstance(value, Instance)


def _state(value: Value) -> list[list[Value]]:
    return [[list if type(p) is list else p for p in parts] for _, parts in _containers(value)]


class _InstanceCopy(Instance):
    parts: list[Value] | dict[str, Value]

    def contents(self) -> list[Value] | dict[str, Value]:
        return self.parts


def _snapshot(values: list[Value]) -> list[Value]:
    containers = _containers(values)
    kinds = {type(container) for container, _ in containers} - {list}
    copy_classes = {kind: type(kind.__name__, (_InstanceCopy,), {}) for kind in kinds}
    copies = {id(whole): copy_classes.get(type(whole), list)() for whole, _ in containers}
    for container, parts in containers:
        copy, own = copies[id(container)], [copies.get(id(part), part) for part in parts]
        if type(container) is list:
            copy += own
        elif isinstance(contents := container.contents(), dict):
            copy.parts = dict(zip(contents, own, strict=True))
        else:
            copy.parts = own
    return [*copies[id(values)]]
