"""The reports of solve and solve_batch."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..exercises.ap_r7_q3.solving import sliding_line
from ..exercises.knight.solving import route_lines
from ..text.errors import UserError
from ..text.language import Text
from .report import Report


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
