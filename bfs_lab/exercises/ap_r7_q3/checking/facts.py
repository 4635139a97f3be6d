"""Format a variable for a counterexample."""

from exam_ap_r7 import BoardState, List, Queue
from exam_ap_r7.array import Rows, board_of, rows_of

from ....judge.judgement import Fact
from ....pseudocode import show
from ....pseudocode.runtime.values import Value, is_array
from ....text.language import Text, same


def array_text(board: Rows) -> str:
    """Write a board as Figure 3 does. In a sentence, 41/32 would look like a fraction."""
    return show(board_of(board) if board else None)


def board_fact(name: Text, board: Rows) -> Fact:
    return Fact(name, same(array_text(board)), board)


def variable_fact(name: str, value: Value) -> Fact:
    if isinstance(value, Queue | List):
        size = Text("{} 個", "{} element(s)") if len(value) else Text("空（0 個）", "empty")
        return Fact(same(name), size.fill(len(value)))
    if isinstance(value, BoardState):
        board = state_board(value)
        text = Text("盤面が {} の BoardState", "a BoardState with the board {}")
        return Fact(same(name), text.fill(array_text(board)), board)
    is_board = is_array(value) and all(is_array(row) and len(row) == len(value) for row in value)
    return Fact(same(name), same(show(value, 200)), tuple(map(tuple, value)) if is_board else ())


def state_board(state: Value) -> Rows:
    """Return a state's board, or () if it has none, as when an answer adds BoardState()."""
    return rows_of(state.board) if hasattr(state, "board") else ()
