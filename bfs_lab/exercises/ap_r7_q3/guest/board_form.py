"""Read and make boards in the student's representation, learned from their createGoal."""

import copy
from collections.abc import Callable
from itertools import product
from math import isqrt
from typing import Any

from ....grader.sandbox.guest.loader import Submission
from ....grader.sandbox.guest.names import safe_value

Get = Callable[[Any, int, int], Any]


def _put_nested(board: Any, row: int, column: int, tile: object) -> Any:
    return _put(board, row, _put(board[row], column, tile))


def _put(sequence: Any, index: Any, value: object) -> Any:
    if isinstance(sequence, tuple):
        return (*sequence[:index], value, *sequence[index + 1 :])
    if sequence[index] is not value:
        sequence[index] = value
    return sequence


def _return_board(result: object, board: object) -> object:
    return board


def _default_goal(size: int) -> list[list[int]]:
    return [[row * size + column + 1 for column in range(size)] for row in range(size)]


def _flat_index(board: Any, row: int, column: int) -> int:
    return row * isqrt(len(board)) + column


# For each representation: a function that gets a cell, and one that sets it and returns the board.
_ACCESSORS: list[tuple[Get, Callable[[Any, int, int, object], Any]]] = [
    (lambda b, r, c: b[r][c], _put_nested),
    (lambda b, r, c: b[r, c], lambda b, r, c, tile: _put(b, (r, c), tile)),
    (
        lambda b, r, c: b.get(r).get(c),
        lambda b, r, c, tile: _return_board(b.get(r).set(c, tile), b),
    ),
    (lambda b, r, c: b.get(r, c), lambda b, r, c, tile: _return_board(b.set(r, c, tile), b)),
    (
        lambda b, r, c: b[_flat_index(b, r, c)],
        lambda b, r, c, tile: _put(b, _flat_index(b, r, c), tile),
    ),
]


class BoardForm:
    """Convert between the student's boards and flat lists in which N × N is the blank."""

    def __init__(self, submission: Submission, size: int) -> None:
        has_own = submission.own_name("createGoal") is not None
        self._create = submission.function("createGoal") if has_own else _default_goal
        self._size = size
        goal = self._create(size)
        tiles = set(range(1, size * size))
        for (self._get, self._put), first_row, first_column in product(_ACCESSORS, (1, 0), (1, 0)):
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
            if len(others := [cell for cell in cells if safe_value(cell) not in tiles]) == 1:
                self.blank = others[0]
                return
        raise ValueError(f"createGoal({size}) is not a {size}×{size} board of tiles: {goal!r}")

    def read(self, board: Any) -> list[object]:
        get, blank, last = self._get, safe_value(self.blank), self._size**2
        cells = [get(board, row, column) for row, column in self._places]
        cells = [
            cell if type(cell) is int and 0 <= cell <= last else safe_value(cell) for cell in cells
        ]
        return [last if cell == blank else cell for cell in cells]

    def make(self, cells: list[int]) -> Any:
        board = self._create(self._size)
        if board is self._create(self._size):  # a cached goal must not be rearranged
            board = copy.deepcopy(board)
        return self.fill(board, cells)

    def fill(self, board: Any, cells: list[int]) -> Any:
        put, last = self._put, len(cells)
        for (row, column), tile in zip(self._places, cells, strict=True):
            board = put(board, row, column, self.blank if tile == last else tile)
        return board
