"""The little of C that the two ports need."""

import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, TypeVar

T = TypeVar("T")


class CArray(Generic[T]):
    """An array of fixed size. Index -1 is an error; a Python list would give its last element."""

    __slots__ = ("_elements",)

    def __init__(self, elements: Iterable[T]) -> None:
        self._elements = list(elements)

    def __getitem__(self, index: int) -> T:
        if index < 0:
            raise IndexError(f"negative index {index}")
        return self._elements[index]

    def __setitem__(self, index: int, element: T) -> None:
        if index < 0:
            raise IndexError(f"negative index {index}")
        self._elements[index] = element

    def __len__(self) -> int:
        return len(self._elements)

    def __iter__(self) -> Iterator[T]:
        return iter(self._elements)


CharPointer = CArray[int] | Sequence[int]


def zeros(size: int) -> CArray[int]:
    """A global array, which C fills with zeros."""
    return CArray([0] * size)


def padded(values: list[int], size: int) -> CArray[int]:
    """An array with too few initial values, whose other elements C sets to zero."""
    return CArray(values + [0] * (size - len(values)))


def memcpy(destination: CArray[int], source: CharPointer, size: int) -> None:
    elements = [*source][:size]
    if len(elements) < size or len(destination) < size:
        raise IndexError(f"memcpy of {size} elements passes the end of an array")
    destination._elements[:size] = elements


def printf(template: str, *values: int) -> None:
    sys.stdout.write(template % values)


def clock() -> int:
    """Processor time in microseconds, as on POSIX."""
    return time.process_time_ns() // 1000
