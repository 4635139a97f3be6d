"""Solve the sliding puzzle on any rectangle with the modern solver, and write out its boards."""

from collections.abc import Callable, Sequence

from ...solver import Sliding, SlidingSolver
from ...solver.limits import SearchLimits
from ...solver.search import SearchResult
from ...solver.tiles.cache import TableCache
from ...text.boards import board_line
from ...text.errors import UserError
from ...text.language import Text
from .start_board import read_rectangle

_PARITIES = [Text("偶数", "even"), Text("奇数", "odd")]
_UNSOLVABLE = Text(
    "解はありません。ゴールにするための入れ替えは{}回ですが、空白マスの移動は{}回です。"
    "1 手ごとにどちらも 1 回ずつ進むので、偶奇は一致しなければなりません。",
    "There is no solution. Reaching the goal takes an {} number of swaps, but the blank must move "
    "an {} number of steps. Each move is one swap and one step, so both numbers must be even or "
    "both must be odd.",
)


def sliding_solver(
    goal: str | None, limits: SearchLimits, warn: Callable[[Text], object]
) -> Callable[[str], SearchResult]:
    """Make a function that solves typed boards. It keeps its tables loaded between boards."""
    solver = SlidingSolver(TableCache(limits.show_progress, warn))
    goal_board, goal_width = (None, 0) if goal is None else read_rectangle(goal)

    def solve(text: str) -> SearchResult:
        start, width = read_rectangle(text)
        if goal_board and (len(goal_board), goal_width) != (len(start), width):
            message = Text(
                "開始の盤面は {}x{} ですが、ゴールは {}x{} です。",
                "The start is {}x{} but the goal is {}x{}.",
            )
            shapes = len(start) // width, width, len(goal_board) // goal_width, goal_width
            raise UserError(message.fill(*shapes))
        problem = Sliding(start, width, goal_board)
        path = solver.solve(problem, limits.watch_sliding(len(start)))
        reason = None if path else _UNSOLVABLE.fill(*(_PARITIES[n] for n in problem.parities()))
        return SearchResult(path, reason, width, problem.height)

    return solve


def sliding_line(board: Sequence[int], width: int) -> str:
    """Write a board on one line, such as 12/3_."""
    return board_line([tile or "_" for tile in board], width)
