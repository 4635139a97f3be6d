"""solve: find a shortest solution with the modern solver."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ..exercises.ap_r7_q3.solving import sliding_line, sliding_solver
from ..exercises.hexagram.solving import solve_hexagram
from ..exercises.knight.solving import route_lines, solve_knight
from ..text.errors import Remedy, UserError
from ..text.language import Text
from .arguments import one_of, read_shape, refuse_unused, require_type, text_of
from .limits import search_limits
from .report import Progress, Report, Warn, Watch, ignore

PUZZLES = ["sliding", "hexagram", "knight"]
MAX_BATCH_BYTES = 20_000_000


@dataclass(frozen=True)
class Solution(Report):
    puzzle: str
    path: Sequence[Any] | None
    reason: Text | None = None  # why there is no path
    width: int = 0
    height: int = 0

    @property
    def moves(self) -> int | None:
        return None if self.path is None else len(self.path) - 1

    def path_lines(self) -> list[str]:
        """Write the path for a person to read."""
        boards = self.path or []
        if boards and self.puzzle == "knight":
            return route_lines(boards, self.width, self.height)
        if self.puzzle == "sliding":
            boards = [sliding_line(board, self.width) for board in boards]
        return [f"{moves:3}  {board}" for moves, board in enumerate(boards)]

    def _fields(self, lang: str) -> dict[str, object]:
        if self.path is None:
            return {"moves": None, "path": None, "reason": self.reason and self.reason.say(lang)}
        path = [[*state] if isinstance(state, tuple) else state for state in self.path]
        return {"moves": self.moves, "path": path}


@dataclass(frozen=True)
class BatchLine(Report):
    line: int
    result: Solution | UserError

    @property
    def status(self) -> int:
        return self.result.status

    def _fields(self, lang: str) -> dict[str, object]:
        return {"line": self.line, **self.result.data(lang)}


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
    """Solve one puzzle. If it has no solution, the report's `reason` says why."""
    require_type(str, start=start, goal=goal, board=board)
    puzzle = one_of("puzzle", puzzle, PUZZLES)
    refuse_unused(puzzle, goal=puzzle == "knight" and goal, board=puzzle != "knight" and board)
    limits = search_limits(max_states, watch)
    if puzzle == "hexagram":
        return Solution(puzzle, *solve_hexagram(start, goal, limits))
    if start is None:
        raise UserError(Text("何を解くか指定してください。", "Say what to solve."), Remedy("start"))
    if puzzle == "knight":
        return Solution(puzzle, *solve_knight(start, *read_shape(board or "8x8", least=1), limits))
    return Solution(puzzle, *sliding_solver(goal, limits, warn)(start))


def solve_batch(
    text: str | bytes,
    *,
    name: str = "<text>",
    goal: str | None = None,
    max_states: int | None = None,
    watch: Watch = ignore,
    warn: Warn = ignore,
) -> Iterator[BatchLine]:
    """Solve the sliding board on each line, and yield each report as soon as it is ready."""
    require_type(str, goal=goal)
    solve_one = sliding_solver(goal, search_limits(max_states, watch), warn)
    lines = text_of(text, name, MAX_BATCH_BYTES).split("\n")
    boards = [
        (number, board)
        for number, line in enumerate(lines, 1)
        if (board := line.partition("#")[0].strip()).strip(",;")
    ]
    if not boards:
        raise UserError(Text("{} に盤面がありません。", "{} holds no board.").fill(name))
    for done, (number, board) in enumerate(boards):
        progress = Text("盤面 {}/{}", "board {}/{}").fill(done + 1, len(boards))
        watch(Progress(progress, done, len(boards)))
        try:
            result: Solution | UserError = Solution("sliding", *solve_one(board))
        except UserError as error:
            result = error
        yield BatchLine(number, result)
