"""The result of judging one answer, with the counterexample that supports it."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..text.language import Text

Grid = tuple[tuple[int, ...], ...]  # the rows of a board; () means that there is no board

# The ways to say "I don't know", such as わかりません, 未解答 and パス.
_GIVING_UP = r"(?:(?:わか|分か?)(?:りません|らない|らん)|未[解回]答|不明|ギブアップ|パス)[。!！…]*"


class Fact(NamedTuple):
    """A named value in a counterexample."""

    name: Text
    text: Text
    board: Grid = ()  # drawn instead of the text, if the value is a board


class Difference(NamedTuple):
    """The first place where the run with the candidate's answer differs from the official run."""

    kind: str
    board: Grid  # the input of both runs
    line: int
    official: Text  # what each program does at that line
    candidate: Text
    outcome: Text  # what goes wrong in the end
    shared_events: int = 0  # how many events the runs had in common before that line
    false_goal: Grid = ()  # a board that the candidate's program mistook for the goal


class Evidence(NamedTuple):
    """The code and the values at the moment when the two runs first differ."""

    code: dict[int, str]  # by line number, with the candidate's answer filled in
    operands: list[Fact]
    official: list[Fact]  # the values of the blanks that differ, named by their labels
    candidate: list[Fact]


@dataclass(frozen=True)
class Judgement:
    verdict: Literal["official", "equivalent", "wrong", "unreadable", "unanswered"]
    reason: Text
    difference: Difference | None = None
    caret: str = ""  # the answer, with ^ under the place of an error
    cells: tuple[tuple[int, int], ...] = ()  # the wrong cells of a board, as (row, column)
    hint: Text | None = None  # a hint for this particular mistake, if we recognise it
    evidence: Evidence | None = None
    boards: tuple[Fact, ...] = ()  # the boards to draw beside the reason
    suggestion: str = ""  # the probable correction of a typing mistake

    @property
    def is_right(self) -> bool:
        return self.verdict in ("official", "equivalent")


def gives_up(text: str) -> bool:
    """Return whether the text says "I don't know" instead of giving an answer."""
    return bool(re.fullmatch(_GIVING_UP, text.strip()))


UNANSWERED = Judgement("unanswered", Text("解答が書かれていません。", "No answer was given."))
