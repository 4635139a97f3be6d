"""Solve sliding boards as typed, within a limit, and say why one has no solution."""

from collections.abc import Callable

from ..text.errors import LimitError, Remedy, UserError
from ..text.language import Text
from .arguments import require
from .boards import read_sliding
from .limits import SEARCH_STATES
from .report import Progress, Warn, Watch
from .solutions import Solution

_ALWAYS_SOLVED = 16  # cells
_PARITIES = [Text("偶数", "even"), Text("奇数", "odd")]
_BY_PARITY = Text(
    "解はありません。ゴールにするための入れ替えは{}回ですが、空白マスの移動は{}回です。"
    "1 手ごとにどちらも 1 回ずつ進むので、偶奇は一致しなければなりません。",
    "No solution, by parity: the goal is an {} number of swaps away, but the blank is an {} "
    "number of steps from its place, and each move is one of each.",
)


def sliding_solver(
    goal: str | None, most: int | None, watch: Watch, warn: Warn
) -> Callable[[str], Solution]:
    """One function for many boards: it keeps the tables that it has loaded."""
    from ..solver import Sliding, SlidingSolver
    from ..solver.tiles.cache import TableCache

    require(str, goal=goal)
    solver = SlidingSolver(TableCache(lambda text: watch(Progress(text)), warn))
    goal_board, goal_width = (None, 0) if goal is None else read_sliding(goal)

    def solve(text: str) -> Solution:
        start, width = read_sliding(text)
        if goal_board and (len(goal_board), goal_width) != (len(start), width):
            message = Text(
                "開始の盤面は {}x{} ですが、ゴールは {}x{} です。",
                "The start is {}x{} but the goal is {}x{}.",
            )
            raise UserError(
                message.fill(len(start) // width, width, len(goal_board) // goal_width, goal_width)
            )
        problem = Sliding(start, width, goal_board)
        limit = most or (SEARCH_STATES if len(start) > _ALWAYS_SOLVED else None)
        path = solver.solve(problem, _within(limit, watch))
        reason = None if path else _BY_PARITY.fill(*(_PARITIES[n] for n in problem.parities()))
        return Solution(path, reason, width, problem.height)

    return solve


def _within(most: int | None, watch: Watch) -> Callable[[int, int], None]:
    def watch_search(boards: int, bound: int) -> None:
        doing = Text("探索中: {} 手以上、{:,} 盤面", "searching: at least {} moves, {:,} boards")
        watch(Progress(doing.fill(bound, boards), boards))
        if most and boards > most:
            message = Text(
                "上限の {:,} 盤面で止めました。最短でも {} 手かかることまでは確かめました。",
                "Stopped at the limit of {:,} boards, having proved that a solution takes at least {} moves.",
            )
            raise LimitError(message.fill(most, bound), Remedy("max_states"), lower_bound=bound)

    return watch_search
