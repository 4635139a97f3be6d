"""solve: a shortest solution from the modern solver."""

from collections.abc import Iterator

from knight_checkio.move_reader import read_move

from ..text.errors import LimitError, Remedy, UserError
from ..text.language import Text
from .arguments import one_of, refuse_unused, require, text_of, whole
from .boards import read_hexagram, read_shape, reading
from .limits import SEARCH_STATES, SPACE_STATES, within_states
from .report import Progress, Warn, Watch, ignore
from .sliding import sliding_solver
from .solutions import BatchLine, Solution

PUZZLES = ["sliding", "hexagram", "knight"]
MAX_BATCH_BYTES = 20_000_000
_LONGEST_SIDE = 500


def solve(
    puzzle: str,
    start: str | None = None,
    *,
    goal: str | None = None,
    board: str | None = None,
    max_states: int | None = None,
    watch: Watch = ignore,
    warn: Warn = ignore,
) -> Solution:
    require(str, start=start, goal=goal, board=board)
    puzzle = one_of("puzzle", puzzle, PUZZLES)
    refuse_unused(puzzle, goal=puzzle == "knight" and goal, board=puzzle != "knight" and board)
    most = None if max_states is None else whole("max_states", max_states, 1)
    if puzzle == "hexagram":
        return _hexagram(start, goal, most, watch)
    if start is None:
        raise UserError(Text("何を解くか指定してください。", "Say what to solve."), Remedy("start"))
    if puzzle == "knight":
        return _knight(start, board or "8x8", most, watch)
    return sliding_solver(goal, most, watch, warn)(start)


def solve_batch(
    text: str | bytes,
    *,
    name: str = "<text>",
    goal: str | None = None,
    max_states: int | None = None,
    watch: Watch = ignore,
    warn: Warn = ignore,
) -> Iterator[BatchLine]:
    """A report for each sliding board, a board a line, as soon as it is solved."""
    solve_one = sliding_solver(
        goal, None if max_states is None else whole("max_states", max_states, 1), watch, warn
    )
    lines = text_of(text, name, MAX_BATCH_BYTES).split("\n")
    boards = [
        (n, board)
        for n, line in enumerate(lines, 1)
        if (board := line.partition("#")[0].strip()).strip(",;")
    ]
    if not boards:
        raise UserError(Text("{} に盤面がありません。", "{} holds no board.").fill(name))
    for done, (number, board) in enumerate(boards):
        watch(
            Progress(
                Text("盤面 {}/{}", "board {}/{}").fill(done + 1, len(boards)), done, len(boards)
            )
        )
        try:
            result: Solution | UserError = solve_one(board)
        except UserError as error:
            result = error
        yield BatchLine(number, result)


def _hexagram(start: str | None, goal: str | None, most: int | None, watch: Watch) -> Solution:
    from ..solver import Hexagram, bidirectional_bfs
    from ..solver.hexagram import START
    from ..solver.star_layers import space_size, star_path

    start = START if start is None else read_hexagram(start)
    problem = Hexagram(start, None if goal is None else read_hexagram(goal))
    if sorted(problem.start) != sorted(problem.goal):
        message = Text(
            "開始の盤面 {} とゴールの盤面 {} で、駒の種類か個数が違います。",
            "The start {} and the goal {} do not hold the same pieces.",
        )
        raise UserError(message.fill(problem.start, problem.goal))
    if (size := space_size(start)) <= (most or SPACE_STATES):
        path = star_path(problem, within_states(watch, size))
    else:  # too many to hold, but a near goal can still be found
        path = bidirectional_bfs(problem, within_states(watch, most or SEARCH_STATES, size))
    return Solution(path, None if path else Text("解はありません。", "No solution."))


def _knight(move: str, board: str, most: int | None, watch: Watch) -> Solution:
    from ..solver import Knight, bidirectional_bfs

    width, height = read_shape(board, least=1)
    if max(width, height) > _LONGEST_SIDE:
        message = Text("盤の一辺は {} マスまでです。", "The limit is {} squares a side.")
        raise LimitError(message.fill(_LONGEST_SIDE))
    with reading():
        start, goal = read_move(move, width, height)
    path = bidirectional_bfs(
        Knight(start, goal, width, height), within_states(watch, most or SEARCH_STATES)
    )
    why_not = Text(
        "{}x{} の盤では、{} から {} へは行けません。",
        "On a {0}x{1} board, {3} cannot be reached from {2}.",
    )
    return Solution(path, None if path else why_not.fill(width, height, start, goal), width, height)
