"""The result of judging one answer, with the counterexample that supports it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from ..text.errors import Remedy
from ..text.language import Text, listing, same, sentences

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
    board: Grid  # the input of both runs, if that is a board
    line: int
    official: Text  # what each program does at that line
    candidate: Text
    outcome: Text  # what goes wrong in the end
    shared_events: int = 0  # how many events the runs had in common before that line
    false_goal: Grid = ()  # a board that the candidate's program mistook for the goal
    input: str = ""  # the input as text: the calls, or the board on one line
    results: tuple[Text, Text] | None = None  # what the two runs end with, the official one first


class Evidence(NamedTuple):
    """The code and the values at the moment when the two runs first differ."""

    code: dict[int, str]  # by line number, with the candidate's answer filled in
    operands: list[Fact]
    official: list[Fact]  # the values of the blanks that differ, named by their labels
    candidate: list[Fact]


@dataclass(frozen=True)
class Judgement:
    verdict: Literal["official", "equivalent", "wrong", "undecided", "unreadable", "unanswered"]
    reason: Text
    difference: Difference | None = None
    caret: str = ""  # the answer, with ^ under the place of an error
    cells: tuple[tuple[int, int], ...] = ()  # the wrong cells of a board, as (row, column)
    hint: Text | None = None  # a hint for this particular mistake, if we recognise it
    evidence: Evidence | None = None
    boards: tuple[Fact, ...] = ()  # the boards to draw beside the reason
    suggestion: str = ""  # the probable correction of a typing mistake
    assumed: tuple[Text, ...] = ()  # what the inputs that were tried have in common
    compared: Literal["run", "text"] = "run"
    remedies: tuple[Remedy, ...] = ()  # what would settle an undecided answer to a pasted question

    @property
    def is_right(self) -> bool:
        return self.verdict in ("official", "equivalent")


def gives_up(text: str) -> bool:
    """Return whether the text says "I don't know" instead of giving an answer."""
    return bool(re.fullmatch(_GIVING_UP, text.strip()))


def with_all_filled_in(answers: Mapping[str, object], together: Judgement) -> Judgement:
    opening = Text(
        "{} を同時に入れると、結果が変わります。",
        "The result changes when {} are filled in together.",
    )
    return replace(
        together, reason=sentences(opening.fill(listing(map(same, answers))), together.reason)
    )


UNANSWERED = Judgement("unanswered", Text("解答が書かれていません。", "No answer was given."))
GOES_ON = Text("そのまま先へ進む", "continues")
STOPS = Text("エラーで止まる", "stops with an error")
ASSUMED = Text("入力の前提: {}", "Inputs assumed: {}")
DID_YOU_MEAN = Text(
    "打ち間違いのようです。{} のことですか？", "That looks like a typing mistake. Did you mean {}?"
)
