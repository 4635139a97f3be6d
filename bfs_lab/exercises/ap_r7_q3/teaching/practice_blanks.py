"""Practice items in which another part of Figure 7 is the blank."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial

from ....pseudocode.python.notation import NotationPrinter
from ....study.judgement import Judgement
from ....text.language import Text, same
from ..blanks import Blank, number_on, span_of
from ..checking.answers import type_of
from ..checking.judge import judge_blank
from ..notation import translation
from .items import FILL_IN, Item, around, shape_hint

LABEL = "Ｘ"
# What each line is for. The lines that are not here have nothing worth asking.
_PURPOSES = {
    12: Text(
        "33 行目で比べる相手になる、ゴールの盤面配列を用意します。",
        "It makes the goal's array, for line 33 to compare with.",
    ),
    14: Text(
        "出発点の盤面で、空白マスがどこにあるかを調べておきます。",
        "It finds where the blank is on the start board.",
    ),
    17: Text(
        "探索は、出発点をキューに入れるところから始まります。",
        "The search begins with the start in the queue.",
    ),
    19: Text(
        "出発点に戻ってきたときに気付けるよう、その盤面も記録しておきます。",
        "The start's board is recorded too, so that a return to it is noticed.",
    ),
    22: Text(
        "空白マスが動ける向きを、一つ残らず試します。",
        "Every direction that the blank could move in is tried.",
    ),
    27: Text(
        "いま調べている状態を写して、駒を動かすための子を作ります。",
        "The state being expanded is copied, to make the child whose tile will move.",
    ),
    28: Text(
        "空白マスの、動いた後の行番号を求めます。", "It works out the blank's row after the move."
    ),
    29: Text(
        "空白マスの、動いた後の列番号を求めます。",
        "It works out the blank's column after the move.",
    ),
    30: Text(
        "空白マスの行き先にある駒の数字を、上書きする前に取っておきます。",
        "The tile where the blank is going is kept, before it is overwritten.",
    ),
    31: Text(
        "空白マスの行き先に、空白マスを表す値を入れます。",
        "The value that stands for the blank is put where the blank is going.",
    ),
    32: Text(
        "空白マスが元あった場所に、動かした駒を置きます。",
        "The tile that moved is put where the blank was.",
    ),
    34: Text(
        "ゴールに着いた状態から prev をたどって、手順を出力します。",
        "The way is printed from the state that has reached the goal, back along prev.",
    ),
    37: Text(
        "動かした後の盤面が、前にも現れたかどうかを調べます。",
        "It asks whether the board after the move was met before.",
    ),
}


@cache
def blanks() -> dict[int, Blank]:
    """By the paper's line: the value that it stores, passes, counts to or tests."""
    listing, found = translation(), {}
    for node in _asked_parts(listing.functions[0]):
        if (line := number_on(listing.lines[node.lineno - 1])) in _PURPOSES:
            official = NotationPrinter().expression(node)
            found[line] = Blank(LABEL, official, type_of(official), span=span_of(node))
    return dict(sorted(found.items()))


def _asked_parts(function: ast.FunctionDef) -> Iterator[ast.expr]:
    for node in ast.walk(function):
        match node:
            case (
                ast.Assign(value=part)
                | ast.Expr(value=ast.Call(args=[part]))
                | ast.If(test=ast.Compare(left=part))
                | ast.For(iter=ast.Call(args=[_, ast.BinOp(left=part)]))
            ):
                yield part


def blank_item(key: str, line: int) -> Item:
    blank, purpose = blanks()[line], _PURPOSES[line]
    kind = Text("入るのは、{} の値です。", "It is a value of type {}.").fill(blank.type.text())
    hints = [purpose, kind, shape_hint(blank.official)]
    judge = partial(_judge, blank)
    return Item(
        key,
        LABEL,
        FILL_IN.fill(LABEL),
        around([line]),
        hints,
        blank.official,
        purpose,
        judge,
        blank=blank,
    )


def _judge(blank: Blank, text: str) -> Judgement:
    """IPA has published nothing on these."""
    judgement = judge_blank(blank, text)
    if not judgement.is_right:
        return judgement
    reason = Text(
        "試したどの盤面でも、図7 の {} と同じ動きをします。",
        "On every board tried, it does as Figure 7's {}.",
    )
    return replace(judgement, reason=reason.fill(same(blank.official)))
