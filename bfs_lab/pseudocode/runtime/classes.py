"""The classes that exam papers describe only in words: containers, and plain records."""

import heapq
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import count, zip_longest
from typing import Any

from ...text.language import Text
from ..errors import PseudocodeError
from ..library import Class, Function
from ..syntax.tree import Declaration
from .machine import Machine
from .operands import IntegerOperand
from .type_checks import as_number
from .values import Instance, Value


class Container(Instance):
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._items: Any = deque()

    def contents(self) -> list[Value]:
        return list(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def size(self) -> int:
        return len(self._items)

    def is_empty(self) -> bool:
        return not self._items

    def add(self, value: Value) -> None:
        self._machine.check_size(len(self._items) + 1)
        self._items.append(self._machine.copy(value))

    def _nonempty_items(self) -> Any:
        if not self._items:
            cause = Text("{} は空です。", "The {} is empty.").fill(type(self).__name__)
            raise PseudocodeError("failed-call", cause)
        return self._items

    def peek(self) -> Value:
        return self._nonempty_items()[0]


class Queue(Container):
    def take(self) -> Value:
        return self._nonempty_items().popleft()


class Stack(Container):
    def peek(self) -> Value:
        return self._nonempty_items()[-1]

    def take(self) -> Value:
        return self._nonempty_items().pop()


class PriorityQueue(Container):
    _sign = 1

    def __init__(self, machine: Machine) -> None:
        super().__init__(machine)
        self._items, self._arrivals = [], count()

    def contents(self) -> list[Value]:
        return [value for _, _, value in sorted(self._items)]

    def add(self, value: Value, priority: Value = None) -> None:
        """Add a value. If no priority is given, the value itself is the priority."""
        self._machine.check_size(len(self._items) + 1)
        rank = self._sign * as_number(value if priority is None else priority)
        heapq.heappush(self._items, (rank, next(self._arrivals), self._machine.copy(value)))

    def peek(self) -> Value:
        return self._nonempty_items()[0][-1]

    def take(self) -> Value:
        return heapq.heappop(self._nonempty_items())[-1]


class MaxPriorityQueue(PriorityQueue):
    _sign = -1


class List(Container):
    def get(self, number: IntegerOperand) -> Value:
        self._machine.spend(len(self._items) // 256)
        return self._items[self._machine.position(self._items, number)]

    def set(self, number: IntegerOperand, value: Value) -> None:
        self.get(number)
        self._items[self._machine.position(self._items, number)] = self._machine.copy(value)

    def remove(self, number: IntegerOperand) -> Value:
        value = self.get(number)
        del self._items[self._machine.position(self._items, number)]
        return value

    def contains(self, value: Value) -> bool:
        self._machine.spend_on_elements(len(self._items))
        return value in self._items


CONTAINERS: dict[str, type[Container]] = {
    "queue": Queue,
    "stack": Stack,
    "priority-queue": PriorityQueue,
    "max-priority-queue": MaxPriorityQueue,
    "list": List,
}
# Each method of our containers, with the names that exam papers use for it.
_METHOD_ALIASES = {
    "add": ["add", "enqueue", "push", "offer", "append"],
    "take": ["poll", "dequeue", "pop"],
    "peek": ["peek", "top", "front"],
    "is_empty": ["isEmpty", "empty"],
    "size": ["size", "length"],
    **{name: [name] for name in ("get", "set", "remove", "contains")},
}


def container_class(name: str, kind: type, machine: Machine) -> Class:
    subclass = type(name, (kind,), {})
    return Class(subclass, Function(lambda: subclass(machine), [], 0), _methods(kind))


@cache
def _methods(kind: type) -> Mapping[str, Function]:
    """List a container's methods. This is cached, because reading signatures is slow."""
    return {
        alias: Function.of(getattr(kind, method), skip=1)
        for method, aliases in _METHOD_ALIASES.items()
        if hasattr(kind, method)
        for alias in aliases
    }


def record_class(
    name: str, members: Sequence[Declaration], copy: Callable[[Value], Value]
) -> Class:
    """Make a record class. Arguments fill the members in order, and the others start as 未定義."""
    types = {member.at.text: member.type for member in members}
    subclass = type(name, (Record,), {})

    def construct(*values: Value) -> Record:
        record: Record = subclass()
        vars(record).update(zip_longest(types, map(copy, values)))
        return record

    return Class(subclass, Function(construct, [*types.values()], 0), {}, types)


class Record(Instance):
    def contents(self) -> dict[str, Value]:
        return dict(vars(self))
