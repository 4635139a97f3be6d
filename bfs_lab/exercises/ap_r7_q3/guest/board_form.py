"""Read and make boards in a student's own form, learnt from what their createGoal returns."""

from __future__ import annotations

from collections.abc import Callable
from itertools import product
from math import isqrt

from ....grader.sandbox.guest.loader import Submission
from ....grader.sandbox.guest.names import plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Get = Callable[[Any, int, int], Any]


def _put_nested(board: Any, row: int, column: int, tile: object) -> Any:
    return _put(board, row, _put(board[row], column, tile))


def _put(sequence: Any, index: Any, value: object) -> Any:
    if isinstance(sequence, tuple):
        return (*sequence[:index], value, *sequence[index + 1 :])
    if sequence[index] is not value:
        sequence[index] = value
    return sequence


def _after(result: object, board: object) -> object:
    return board


def _plain_goal(size: int) -> list[list[int]]:
    return [[row * size + column + 1 for column in range(size)] for row in range(size)]


def _flat(board: Any, row: int, column: int) -> int:
    return row * isqrt(len(board)) + column


# How to get a cell, and how to put one and return the board.
_WAYS: list[tuple[Get, Callable[[Any, int, int, object], Any]]] = [
    (lambda b, r, c: b[r][c], _put_nested),
    (lambda b, r, c: b[r, c], lambda b, r, c, tile: _put(b, (r, c), tile)),
    (lambda b, r, c: b.get(r).get(c), lambda b, r, c, tile: _after(b.get(r).set(c, tile), b)),
    (lambda b, r, c: b.get(r, c), lambda b, r, c, tile: _after(b.set(r, c, tile), b)),
    (lambda b, r, c: b[_flat(b, r, c)], lambda b, r, c, tile: _put(b, _flat(b, r, c), tile)),
]


class BoardForm:
    """Boards go to and from the parent as flat lists, with N × N for the blank."""

    def __init__(self, submission: Submission, size: int) -> None:
        has_own = submission.spelling("createGoal") is not None
        self._create, self._size = (
            submission.function("createGoal") if has_own else _plain_goal,
            size,
        )
        goal = self._create(size)
        tiles = set(range(1, size * size))
        for (self._get, self._put), first_row, first_column in product(_WAYS, (1, 0), (1, 0)):
            self.first = first_row
            self._places = list(
                product(
                    range(first_row, first_row + size), range(first_column, first_column + size)
                )
            )
            try:
                cells = [self._get(goal, *place) for place in self._places]
            except Exception:
                continue
            if len(others := [cell for cell in cells if plain(cell) not in tiles]) == 1:
                self.blank = others[0]
                return
        raise ValueError(f"createGoal({size}) is not a {size}×{size} board of tiles: {goal!r}")

    def read(self, board: Any) -> list[object]:
        get, blank, last = self._get, plain(self.blank), self._size**2
        cells = [get(board, row, column) for row, column in self._places]
        cells = [cell if type(cell) is int and 0 <= cell <= last else plain(cell) for cell in cells]
        return [last if cell == blank else cell for cell in cells]

    def make(self, cells: list[int]) -> Any:
        board = self._create(self._size)
        if board is self._create(self._size):  # a cached goal must not be rearranged
            board = __import__("copy").deepcopy(board)
        return self.fill(board, cells)

    def fill(self, board: Any, cells: list[int]) -> Any:
        put, last = self._put, len(cells)
        for (row, column), tile in zip(self._places, cells, strict=True):
            board = put(board, row, column, self.blank if tile == last else tile)
        return board
