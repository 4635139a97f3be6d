"""Read, solve and draw the hexagram's boards. Solving uses the modern solver."""

from hexagram_port.board_reader import BoardError, read_cells
from hexagram_port.star import draw_star

from ...solver import Hexagram, bidirectional_bfs
from ...solver.hexagram import START
from ...solver.limits import SearchLimits
from ...solver.search import SearchResult
from ...solver.star_layers import space_size, star_path
from ...text.errors import UserError
from ...text.language import Text


def read_star(text: str | None) -> str:
    """Read a board with any kinds of piece as 13 digits. The default is the article's start."""
    try:
        return START if text is None else read_cells(text)
    except BoardError as error:
        raise UserError(Text(error.ja, error.en)) from None


def star_lines(board: str, encoding: str) -> list[str]:
    """Draw a board with characters that the encoding has."""
    return draw_star(map(int, board), encoding).split("\n")


def solve_hexagram(start: str | None, goal: str | None, limits: SearchLimits) -> SearchResult:
    problem = Hexagram(read_star(start), None if goal is None else read_star(goal))
    if sorted(problem.start) != sorted(problem.goal):
        message = Text(
            "開始の盤面 {} とゴールの盤面 {} で、駒の種類か個数が違います。",
            "The start {} and the goal {} do not have the same pieces.",
        )
        raise UserError(message.fill(problem.start, problem.goal))
    if (size := space_size(problem.start)) <= limits.space_states:
        path = star_path(problem, limits.watch_states(size))
    else:  # The boards do not all fit in memory, but a goal that is near can still be found.
        path = bidirectional_bfs(problem, limits.watch_states(limits.search_states, size))
    return SearchResult(path, None if path else Text("解はありません。", "No solution."))
