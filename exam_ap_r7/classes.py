"""Figures 4, 5 and 6: the classes BoardState, Queue and List.

The public methods are the paper's and no others. `len`, `in` and iteration are there for
checkSameBoard and for code that watches a search from outside.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator

from .array import Array, Board, Value, board_with, copy_of, copy_of_board, value_of


class BoardState:
    """Figure 4: a board, its blank's row and column, and the state one move earlier."""

    # Each member starts 未定義: reading it before it is assigned raises AttributeError.
    __slots__ = ("board", "prev", "space")
    board: Board
    space: Array[int]
    prev: BoardState

    def __init__(self, st: BoardState | None = None) -> None:
        if st is not None:
            # Copies, or lines 28-32 of Figure 7 would change st too.
            self.board = copy_of_board(st.board)
            self.space = copy_of(st.space)
            self.prev = st


class Queue:
    """Figure 5: first in, first out."""

    def __init__(self) -> None:
        self._states: deque[BoardState] = deque()

    def add(self, st: BoardState) -> None:
        self._states.append(st)

    def isEmpty(self) -> bool:
        return not self._states

    def poll(self) -> BoardState:
        return self._states.popleft()

    def peek(self) -> BoardState:
        return self._states[0]

    def __len__(self) -> int:
        return len(self._states)

    def __iter__(self) -> Iterator[BoardState]:
        return iter(self._states)

    def __reversed__(self) -> Iterator[BoardState]:
        return reversed(self._states)


class List:
    """Figure 6: a list of boards.

    The paper leaves the inside open. Scanning 181,440 boards for each new one would take hours,
    so a set answers `in`. Only the first board can ever be asked for again; of the others, the
    list keeps just the value that each had when it was added.
    """

    def __init__(self) -> None:
        self._first: list[Board] = []
        self._values: list[Value] = []
        self._seen: set[Value] = set()

    def add(self, b: Board) -> None:
        value = value_of(b)
        if not self._values:
            self._first.append(b)
        self._values.append(value)
        self._seen.add(value)

    def isEmpty(self) -> bool:
        return not self._values

    def peek(self) -> Board:
        return self._first[0]

    def __contains__(self, b: Board) -> bool:
        return value_of(b) in self._seen

    def __len__(self) -> int:
        return len(self._values)

    def __iter__(self) -> Iterator[Board]:
        return map(board_with, self._values)

    def __reversed__(self) -> Iterator[Board]:
        return map(board_with, reversed(self._values))
