"""Record how a program's instances are linked, so that the player can draw boxes and arrows."""

import json
from collections.abc import Iterable, Mapping

from ..pseudocode import Value, show
from ..pseudocode.runtime.classes import Record

_MOST_DRAWN = 40


class Instances:
    """Numbers each instance when it is first seen, so that its box keeps its place."""

    def __init__(self) -> None:
        self._numbers: dict[int, int] = {}
        self._kept: list[Record] = []  # Python would otherwise use an id again.

    def picture(self, variables: Mapping[str, Value], others: Iterable[Value]) -> str:
        """Return JSON with the variables that hold an instance, and each instance's members.

        A member that holds an instance is written as its number. Any other is written as text.
        """
        named = {name: value for name, value in variables.items() if isinstance(value, Record)}
        if not (named or self._numbers):
            return ""
        waiting = [*(value for value in others if isinstance(value, Record)), *named.values()]
        boxes: dict[int, list[tuple[str, int | str]]] = {}
        for instance in waiting:
            if (number := self._number(instance)) not in boxes and len(boxes) < _MOST_DRAWN:
                members = instance.contents().items()
                waiting += [value for _, value in members if isinstance(value, Record)]
                boxes[number] = [
                    (name, self._number(value) if isinstance(value, Record) else show(value, 12))
                    for name, value in members
                ]
        pointers = [(name, self._number(value)) for name, value in named.items()]
        return json.dumps([pointers, [*boxes.items()]], ensure_ascii=False) if boxes else ""

    def _number(self, instance: Record) -> int:
        if id(instance) not in self._numbers:
            self._numbers[id(instance)] = len(self._kept)
            self._kept.append(instance)
        return self._numbers[id(instance)]
