"""The paper's arrays: element numbers start at 1, and 未定義 cannot be read.

One search reads 15 million elements, so this file is written for speed where Figure 7 cannot be.
"""

from collections.abc import Iterable, Iterator
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Array(Generic[T]):
    """The paper's {8, 6, 7} is Array(8, 6, 7). An element given as None is 未定義."""

    __slots__ = ("_slots",)

    def __init__(self, *elements: T | None) -> None:
        # Slot 0 stays empty. A tuple never changes, so a copy of the array can share it.
        self._slots: tuple[Any, ...] = (None, *elements)

    def __getitem__(self, number: int) -> T:
        try:
            element: T | None = self._slots[number]
        except IndexError:
            raise self._no_element(number) from None
        if element is None or number < 0:
            raise self._no_element(number)
        return element

    def __setitem__(self, number: int, element: T | None) -> None:
        if number < 1:
            raise self._no_element(number)
        slots = [*self._slots]
        try:
            slots[number] = element
        except IndexError:
            raise self._no_element(number) from None
        self._slots = tuple(slots)

    def __len__(self) -> int:
        return len(self._slots) - 1

    def __iter__(self) -> Iterator[T]:
        return (self[number] for number in range(1, len(self) + 1))

    def __eq__(self, other: object) -> bool:
        return type(other) is Array and self._slots == other._slots

    def __repr__(self) -> str:
        return "{" + ", ".join("未定義" if e is None else repr(e) for e in self._slots[1:]) + "}"

    def _no_element(self, number: int) -> Exception:
        if 1 <= number <= len(self):
            return ValueError(f"要素番号 {number} の要素は未定義です")
        return IndexError(f"要素番号 {number} は範囲外です（1～{len(self)}）")


Board = Array[Array[int]]  # 整数型配列の配列
Rows = tuple[tuple[int, ...], ...]  # a board as plain Python data
Value = tuple[tuple[Any, ...], ...]  # equal for equal boards, and unchanging, so a set can hold it

_allocate = object.__new__  # an Array without the cost of __init__


def board_of(rows: Iterable[Iterable[int]]) -> Board:
    return Array(*[Array(*row) for row in rows])


def rows_of(board: Board) -> Rows:
    return tuple([row._slots[1:] for row in board._slots[1:]])


def elements_of(array: Array[Any]) -> tuple[Any, ...]:
    """As plain data, in which 未定義 is None."""
    elements = array._slots[1:]
    if elements and type(elements[0]) is Array:
        return tuple([None if row is None else row._slots[1:] for row in elements])
    return elements


def value_of(board: Board) -> Value:
    slots = []
    for row in board._slots[1:]:
        slots.append(row._slots)
    return tuple(slots)


def board_with(value: Value) -> Board:
    return board_of(slots[1:] for slots in value)


def copy_of(numbers: Array[int]) -> Array[int]:
    copy = _allocate(Array)
    copy._slots = numbers._slots
    return copy


def copy_of_board(board: Board) -> Board:
    copy = _allocate(Array)
    rows: list[Any] = [None]
    for row in board._slots[1:]:
        row_copy = _allocate(Array)
        row_copy._slots = row._slots
        rows.append(row_copy)
    copy._slots = tuple(rows)
    return copy
