"""A value of the search as a tutor would put it on the board."""

from typing import NamedTuple

from exam_ap_r7 import BoardState, List, Queue
from exam_ap_r7.array import Rows, board_of, rows_of

from ....pseudocode.runtime.formatting import show
from ....pseudocode.runtime.values import Value, is_array
from ....text.language import Text, same


class Fact(NamedTuple):
    name: Text
    text: Text
    board: Rows = ()  # to draw, in place of the text


def array_text(board: Rows) -> str:
    """As Figure 3 writes a board. In a sentence, 41/32 would read as a fraction."""
    return repr(board_of(board)) if board else "未定義"


def fact(name: str, value: Value) -> Fact:
    if isinstance(value, Queue | List):
        held = Text("{} 個", "holds {}") if len(value) else Text("空（0 個）", "empty")
        return Fact(same(name), held.fill(len(value)))
    if isinstance(value, BoardState):
        board = rows_of(value.board) if hasattr(value, "board") else ()
        text = Text("盤面が {} の BoardState", "the BoardState of {}")
        return Fact(same(name), text.fill(array_text(board)), board)
    is_board = is_array(value) and all(is_array(row) and len(row) == len(value) for row in value)
    return Fact(same(name), same(show(value, 200)), tuple(map(tuple, value)) if is_board else ())
