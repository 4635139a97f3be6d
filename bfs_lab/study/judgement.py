"""What comes of judging one answer."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from ..text.language import Text

if TYPE_CHECKING:
    from ..exercises.ap_r7_q3.checking.evidence import Evidence
    from ..exercises.ap_r7_q3.checking.facts import Fact
    from ..exercises.ap_r7_q3.checking.search_history import Difference


@dataclass(frozen=True)
class Judgement:
    verdict: Literal["official", "equivalent", "wrong", "unreadable", "unanswered"]
    reason: Text
    difference: Difference | None = None
    caret: str = ""
    cells: tuple[tuple[int, int], ...] = ()  # of a board: those that differ, as (row, column)
    hint: Text | None = None  # chosen by the error, where that is known
    evidence: Evidence | None = None
    boards: tuple[Fact, ...] = ()  # for an answer about the search tree
    suggestion: str = ""  # what a slip of the fingers was probably meant to be

    @property
    def is_right(self) -> bool:
        return self.verdict in ("official", "equivalent")


def gives_up(text: str) -> bool:
    return bool(
        re.fullmatch(
            r"(?:(?:わか|分か?)(?:りません|らない|らん)|未[解回]答|不明|ギブアップ|パス)[。!！…]*",
            text.strip(),
        )
    )


OFFICIAL = Judgement("official", Text("IPA の解答例と同じです。", "This is IPA's answer."))
UNANSWERED = Judgement("unanswered", Text("解答が書かれていません。", "No answer is written."))
