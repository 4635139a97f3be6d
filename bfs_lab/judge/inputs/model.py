"""An input: the calls to make, and the first values of the globals that the paper gives as data.

Its values never change. An array is a tuple. A string, a linked list and a tree are also kept as
the tuple of their items, so that one generator and one shrinker serve them all.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ...pseudocode import Type, show

Data = Any
Values = dict[str, Data]  # By the name of a parameter or of a global.
GLOBALS = ""  # The name under which the globals are treated like a procedure's parameters.


class Built(NamedTuple):
    """A call that makes an instance, such as insert(未定義の値, 3) or Node(3, 未定義の値)."""

    name: str
    arguments: list[Data]


class Slot(NamedTuple):
    """A parameter or a global that an input gives a value to."""

    name: str
    kind: str  # The type of its innermost items, such as 整数.
    rank: int = 0  # How deeply they are nested.
    pack: Callable[[Data], Data] | None = None  # Turns the items into a string or into a Built.
    is_built: bool = False

    @staticmethod
    def of(name: str, kind: Type) -> "Slot":
        if kind == Type("文字列"):
            return Slot(name, "文字", 1, "".join)
        return Slot(name, kind.name, kind.rank)

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("整数", "実数")

    def packed(self, data: Data) -> Data:
        return self.pack(data) if self.pack else data


class Call(NamedTuple):
    name: str
    values: Values | None  # None for a case whose arguments are not plain values.
    written: str = ""  # The text of such a case.


class Input(NamedTuple):
    calls: tuple[Call, ...]
    given: Values

    def parts(self) -> list[Call]:
        """Return the globals, as if they were a call, and then the calls."""
        return [Call(GLOBALS, self.given), *self.calls]

    def with_part(self, place: int, values: Values) -> "Input":
        parts = self.parts()
        parts[place] = Call(parts[place].name, values)
        return Input(tuple(parts[1:]), parts[0].values or {})

    def size(self) -> tuple[int, int, float]:
        """Return what makes an input easier to follow when it is less."""
        items = [
            item for part in self.parts() for item in leaves(tuple((part.values or {}).values()))
        ]
        is_opaque = any(call.values is None for call in self.calls)
        return len(self.calls) + 99 * is_opaque, len(items), sum(map(_weight, items))


Signatures = Mapping[str, Sequence[Slot]]  # The slots of each procedure to call, and of GLOBALS.


def _weight(item: Data) -> float:
    if type(item) is str:
        return len(item) + sum(map(ord, item)) / 1e6
    number = getattr(item, "number", item) or 0  # Bits have a number.
    return float(abs(number) + 2 * (number <= 0) + 2 * (number < 0) + bool(number % 1))


def leaves(data: Data) -> Iterator[Data]:
    if type(data) is not tuple:
        yield data
        return
    for item in data:
        if type(item) is tuple:
            yield from leaves(item)
        else:
            yield item


def map_leaves(change: Callable[[Data], Data], data: Data) -> Data:
    return (
        tuple([map_leaves(change, item) for item in data]) if type(data) is tuple else change(data)
    )


def written(data: Data) -> str:
    """Write packed data as the notation does, so that `run` accepts it."""
    if type(data) is Built:
        return f"{data.name}({', '.join(map(written, data.arguments))})"
    if type(data) is tuple:
        return "{" + ", ".join(map(written, data)) + "}"
    return "未定義の値" if data is None else show(data)
