"""Line 44: the message that there is no solution. The paper leaves its words open."""

import re
from typing import Any

from ....grader.marks.model import Case, Failure
from ....text.language import Text
from ....text.safe import shorten
from .parts import shown

_DENIES = r"(?i)ない|なかった|なし|無|ません|不可|不能|失敗|\b(no|none|not|never|cannot|fail\w*|un\w+|impossible)\b|n't"
_CLAIMS = r"(?i)ゴール|成功|完成|クリア|解け|到達|見つか|\b(goal|solved|success\w*|found|clear\w*|reached)\b"


def a_message(case: Case) -> Text:
    return Text(
        "解けない盤面でだけ、移動方法がない旨のメッセージ（図7 の 44 行目）",
        "a message that there is no solution (Figure 7's line 44), for unsolvable boards only",
    )


def judge_message(case: Case, said: Any) -> Failure | None:
    """The case's first board is unsolvable. What every run prints, such as a banner, says nothing."""
    boards, (lines, *solved) = case.request[1:], said
    own = [
        line
        for line in lines[-3:]
        if not all(line in others for others in solved) or re.search(_DENIES, line)
    ]
    denials = [line for line in own if re.search(_DENIES, line)]
    if not own:
        return Failure(
            shown(boards[0]),
            a_message(case),
            Text("そのメッセージを出力しません", "it prints no such message"),
        )
    prints = Text("{!r} と出力します", "it prints {!r}")
    if not denials and re.search(_CLAIMS, own[-1]):
        return Failure(shown(boards[0]), a_message(case), prints.fill(shorten(own[-1], 100)))
    message = (denials or own)[-1]
    for board, others in zip(boards[1:], solved, strict=True):
        if message in others:
            solvable = Text("解ける盤面なのに、{}", "{} for this solvable board")
            return Failure(
                shown(board), a_message(case), solvable.fill(prints.fill(shorten(message, 100)))
            )
    return None
