"""Practice items in which another part of Figure 7 is the blank."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial

from ....judge.judgement import Judgement
from ....pseudocode.python.notation import NotationPrinter
from ....study.hints import FILL_IN, shape_hint
from ....study.quiz import Item
from ....text.language import Text, same
from ..blanks import Blank, number_on, span_of
from ..checking.answers import type_of
from ..checking.plugin import judge_blank
from ..notation import translation
from .items import hide_blanks, with_context

LABEL = "Ｘ"
# The purpose of each line. Only these lines get a practice blank.
_PURPOSES = {
    12: Text(
        "33 行目で比べる相手になる、ゴールの盤面配列を用意します。",
        "This line makes the goal's board array, which line 33 compares with.",
    ),
    14: Text(
        "出発点の盤面で、空白マスがどこにあるかを調べておきます。",
        "This line finds the empty cell on the start board.",
    ),
    17: Text(
        "探索は、出発点をキューに入れるところから始まります。",
        "The search begins by adding the start state to the queue.",
    ),
    19: Text(
        "出発点に戻ってきたときに気付けるよう、その盤面も記録しておきます。",
        "The start board is recorded too, so that the search notices when it comes back to it.",
    ),
    22: Text(
        "空白マスが動ける向きを、一つ残らず試します。",
        "The loop tries every direction in which the empty cell could move.",
    ),
    27: Text(
        "いま調べている状態を写して、駒を動かすための子を作ります。",
        "This line copies the current state, to make the child in which a tile will move.",
    ),
    28: Text(
        "空白マスの、動いた後の行番号を求めます。", "This line finds the empty cell's new row."
    ),
    29: Text(
        "空白マスの、動いた後の列番号を求めます。",
        "This line finds the empty cell's new column.",
    ),
    30: Text(
        "空白マスの行き先にある駒の数字を、上書きする前に取っておきます。",
        "This line saves the tile at the empty cell's new position, before it is overwritten.",
    ),
    31: Text(
        "空白マスの行き先に、空白マスを表す値を入れます。",
        "This line writes the number that stands for the empty cell at its new position.",
    ),
    32: Text(
        "空白マスが元あった場所に、動かした駒を置きます。",
        "This line puts the moved tile where the empty cell was.",
    ),
    34: Text(
        "ゴールに着いた状態から prev をたどって、手順を出力します。",
        "This line prints the moves, by following prev back from the state that reached the goal.",
    ),
    37: Text(
        "動かした後の盤面が、前にも現れたかどうかを調べます。",
        "This line checks whether the board after the move has been seen before.",
    ),
}


@cache
def practice_blanks() -> dict[int, Blank]:
    """Make a blank on each line, from the value that the line stores, passes, counts to or tests."""
    listing, found = translation(), {}
    for node in _blankable_expressions(listing.functions[0]):
        if (line := number_on(listing.lines[node.lineno - 1])) in _PURPOSES:
            official = NotationPrinter().expression(node)
            found[line] = Blank(LABEL, official, type_of(official), span=span_of(node))
    return dict(sorted(found.items()))


def _blankable_expressions(function: ast.FunctionDef) -> Iterator[ast.expr]:
    for node in ast.walk(function):
        match node:
            case (
                ast.Assign(value=expression)
                | ast.Expr(value=ast.Call(args=[expression]))
                | ast.If(test=ast.Compare(left=expression))
                | ast.For(iter=ast.Call(args=[_, ast.BinOp(left=expression)]))
            ):
                yield expression


def blank_item(line: int) -> Item:
    blank, purpose = practice_blanks()[line], _PURPOSES[line]
    kind = Text("入るのは、{} の値です。", "The answer has the type {}.").fill(blank.type.text())
    hints = [purpose, kind, shape_hint(blank.official)]
    text, lines, judge = FILL_IN.fill(LABEL), with_context([line]), partial(_judge, blank)
    program = hide_blanks([blank])
    return Item(LABEL, text, lines, hints, blank.official, purpose, judge, lambda _: program)


def _judge(blank: Blank, text: str) -> Judgement:
    """Judge the answer without mentioning IPA, which has published no answer for this blank."""
    judgement = judge_blank(blank, text)
    if not judgement.is_right:
        return judgement
    reason = Text(
        "試したどの盤面でも、図7 の {} と同じ動きをします。",
        "On every board we tried, it behaves like Figure 7's {}.",
    )
    return replace(judgement, reason=reason.fill(same(blank.official)))
