"""The reports of solve and solve_batch."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..text.errors import UserError
from ..text.language import Text
from .report import Report


def path_data(path: Sequence[object] | None, why_not: str) -> dict[str, object]:
    if path is None:
        return {"moves": None, "path": None, "reason": why_not}
    states = [[*state] if isinstance(state, tuple) else state for state in path]
    return {"moves": len(path) - 1, "path": states}


@dataclass(frozen=True)
class Solution(Report):
    path: Sequence[Any] | None
    reason: Text | None = None  # why there is no path
    width: int = 0
    height: int = 0

    @property
    def moves(self) -> int | None:
        return None if self.path is None else len(self.path) - 1

    def _fields(self, lang: str) -> dict[str, object]:
        return path_data(self.path, self.reason.say(lang) if self.reason else "")


@dataclass(frozen=True)
class BatchLine(Report):
    line: int
    result: Solution | UserError

    @property
    def status(self) -> int:
        return self.result.status

    def _fields(self, lang: str) -> dict[str, object]:
        return {"line": self.line, **self.result.data(lang)}
