"""Read, solve and draw a knight's route. Solving uses the modern solver."""

from collections.abc import Sequence

from knight_checkio.move_reader import MoveError, read_move
from knight_checkio.route import draw_route

from ...solver import Knight, bidirectional_bfs
from ...solver.limits import SearchLimits
from ...solver.search import SearchResult
from ...text.errors import LimitError, UserError
from ...text.language import Text

_MAX_SIDE, _MAX_DRAWN_SIDE = 500, 26


def read_squares(text: str, width: int = 8, height: int = 8) -> tuple[str, str]:
    """Read a start and a goal, such as b1-d5."""
    try:
        return read_move(text, width, height)
    except MoveError as error:
        raise UserError(Text(error.ja, error.en)) from None


def route_lines(route: Sequence[str], width: int, height: int) -> list[str]:
    """Draw the board if it is small enough, and then list the squares of the route."""
    board = [draw_route(route, width, height)] if max(width, height) <= _MAX_DRAWN_SIDE else []
    return [*board, " -> ".join(route)]


def solve_knight(squares: str, width: int, height: int, limits: SearchLimits) -> SearchResult:
    if max(width, height) > _MAX_SIDE:
        message = Text("盤の一辺は {} マスまでです。", "A side can have at most {} squares.")
        raise LimitError(message.fill(_MAX_SIDE))
    start, goal = read_squares(squares, width, height)
    problem = Knight(start, goal, width, height)
    path = bidirectional_bfs(problem, limits.watch_states(limits.search_states))
    unreachable = Text(
        "{}x{} の盤では、{} から {} へは行けません。",
        "On a {0}x{1} board, {3} cannot be reached from {2}.",
    ).fill(width, height, start, goal)
    return SearchResult(path, None if path else unreachable, width, height)
