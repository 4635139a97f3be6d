"""Judge the no-solution message of Figure 7's line 44. The exam does not fix its wording."""

import re
from typing import Any

from ....grader.marks.model import Case, Failure
from ....text.language import Text
from ....text.safe import shorten
from .parts import Cells, format_cells

_SAYS_UNSOLVABLE = r"""(?ix)
    ない|なかった|なし|無|ません|不可|不能|失敗                        # 解がありません
    | \b(no|none|not|never|cannot|fail\w*|un\w+|impossible)\b | n't    # no solution, can't solve
"""
_SAYS_SOLVED = r"""(?ix)
    ゴール|成功|完成|クリア|解け|到達|見つか                # ゴールしました
    | \b(goal|solved|success\w*|found|clear\w*|reached)\b   # goal reached
"""


def expected_message(case: Case) -> Text:
    return Text(
        "解けない盤面でだけ、移動方法がない旨のメッセージ（図7 の 44 行目）",
        "a message that there is no solution (Figure 7's line 44), for unsolvable boards only",
    )


def judge_message(case: Case, outputs: Any) -> Failure | None:
    """Require a message for the first board only, ignoring lines that every run prints."""
    boards, (lines, *solved) = case.request[1:], outputs
    own = [
        line
        for line in lines[-3:]
        if not all(line in others for others in solved) or re.search(_SAYS_UNSOLVABLE, line)
    ]
    denials = [line for line in own if re.search(_SAYS_UNSOLVABLE, line)]

    def failure(board: Cells, actual: Text) -> Failure:
        return Failure(format_cells(board), expected_message(case), actual)

    if not own:
        return failure(boards[0], Text("そのメッセージを出力しません", "it prints no such message"))
    message = (denials or own)[-1]
    printed = Text("「{}」と出力します", 'it prints "{}"').fill(
        shorten(" ⏎ ".join(message.splitlines()), 100)
    )
    if not denials and re.search(_SAYS_SOLVED, message):
        return failure(boards[0], printed)
    for board, others in zip(boards[1:], solved, strict=True):
        if message in others:
            solvable = Text("解ける盤面なのに、{}", "{} for this solvable board")
            return failure(board, solvable.fill(printed))
    return None
