"""Run Figure 7 on a chosen board, within a limit, without touching its text."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FunctionType

from .array import Board, Rows, board_of, rows_of
from .board_reader import BoardError
from .classes import List
from .display import print_start
from .figure7 import solveNPuzzle
from .functions import createGoal

MAX_SIZE = 20
MAX_BOARDS = 200_000  # a little over the 181,440 that a 3×3 search can reach


class TooManyBoardsError(Exception):
    """check_list has reached its limit."""


def solve_with(board_size: int, **replacements: object) -> None:
    """Run solveNPuzzle's own code, with some of the names that it uses replaced."""
    names = {**solveNPuzzle.__globals__, **replacements}
    with collector_paused():
        FunctionType(solveNPuzzle.__code__, names)(board_size)


@contextmanager
def collector_paused() -> Iterator[None]:
    """The search makes a million objects and no cycle, so looking for cycles only costs time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def check_start(start: Rows) -> None:
    if start == rows_of(createGoal(len(start))):
        raise BoardError(
            "開始時点の盤面がゴールと同じです。図7 は駒を動かした後の盤面だけをゴールと比べるので、"
            "0 回ではなく 2 回と答えてしまいます。そのため createStart もこの盤面は作りません",
            "the start is the goal. Figure 7 tests a board only after a move, so it would answer "
            "2 moves, not 0; that is why createStart never makes this board",
        )


def fixed_start(start: Rows) -> Callable[[int], Board]:
    """A createStart that prints and returns `start`."""

    def create_start(board_size: int) -> Board:
        board = board_of(start)
        print_start(board)
        return board

    return create_start


def limited_list(max_boards: int, progress: Callable[[int], None]) -> type[List]:
    """A List that stops the search at `max_boards`, and reports every 10,000th board."""

    class LimitedList(List):
        def add(self, b: Board) -> None:
            count = len(self._values)
            if count >= max_boards:
                raise TooManyBoardsError
            if count % 10_000 == 0 and count:
                progress(count)
            List.add(self, b)

    return LimitedList
