"""What one of the user's calls came to: its value, and the arguments that it changed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ...text.language import Text
from .calls import Procedure
from .fast_paths import Frame
from .values import Instance, Value

RETURNED = Text("戻り値: {}", "return: {}")
CHANGED = Text("変更された引数: {} = {}", "changed: {} = {}")


class CallResult(NamedTuple):
    call: str
    value: Value
    changed: dict[str, Value]  # by the parameter's name

    def kept(self) -> "CallResult":
        """As it is now, whatever later calls do to its arrays and instances."""
        value, *changed = _snapshot([self.value, *self.changed.values()])
        return CallResult(self.call, value, dict(zip(self.changed, changed, strict=True)))


def noting_changes(
    procedure: Procedure, names: Sequence[str], changed: dict[str, Value]
) -> Procedure:
    """The same procedure, which also puts each argument that it changes into `changed`."""

    def run(arguments: Frame) -> Value:
        before = [*map(_state, arguments)]
        value = procedure.run(arguments)
        changed.clear()  # of f(g(x)), only f's are the user's call's
        for name, argument, state in zip(names, arguments, before, strict=True):
            if _state(argument) != state:
                changed[name] = argument
        return value

    noting = replace(procedure)
    noting.run = run
    return noting


def _holders(value: Value) -> list[tuple[Value, list[Value]]]:
    """Each array and instance within reach, once, with its parts. A chain may be very long."""
    found, waiting = {}, [value]
    while waiting:
        holder = waiting.pop()
        if _holds(holder) and id(holder) not in found:
            contents = holder if type(holder) is list else holder.contents()
            parts = [*(contents.values() if isinstance(contents, dict) else contents)]
            found[id(holder)] = holder, parts
            waiting += parts
    return [*found.values()]


def _holds(value: Value) -> bool:
    return type(value) is list or isinstance(value, Instance)


def _state(value: Value) -> list[list[Value]]:
    return [[list if type(p) is list else p for p in parts] for _, parts in _holders(value)]


class _Kept(Instance):
    held: list[Value] | dict[str, Value]

    def contents(self) -> list[Value] | dict[str, Value]:
        return self.held


def _snapshot(values: list[Value]) -> list[Value]:
    holders = _holders(values)
    kinds = {type(holder) for holder, _ in holders} - {list}
    stand_ins = {kind: type(kind.__name__, (_Kept,), {}) for kind in kinds}
    copies = {id(holder): stand_ins.get(type(holder), list)() for holder, _ in holders}
    for holder, parts in holders:
        copy, own = copies[id(holder)], [copies.get(id(part), part) for part in parts]
        if type(holder) is list:
            copy += own
        elif isinstance(contents := holder.contents(), dict):
            copy.held = dict(zip(contents, own, strict=True))
        else:
            copy.held = own
    return [*copies[id(values)]]
