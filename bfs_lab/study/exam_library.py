"""Figures 4 to 6 and Table 2, as exam_ap_r7 has them, offered to pseudocode."""

from collections.abc import Callable

import exam_ap_r7 as exam
from exam_ap_r7.array import Board

from ..pseudocode.errors import PseudocodeError
from ..pseudocode.library import Class, Function, Library
from ..pseudocode.values import BOOLEAN, INTEGER, Type, Value
from ..text.language import Text

BOARD, NUMBERS, STATE = Type("整数", 2), Type("整数", 1), Type("BoardState")

# Lines 1 to 10 of Figure 7.
VARIABLES = {
    "board_size": INTEGER,
    "start_state": STATE,
    "goal_board": BOARD,
    "direction": BOARD,
    "explore_queue": Type("Queue"),
    "check_list": Type("List"),
    "state": STATE,
    "new_state": STATE,
    "change_num": INTEGER,
    "i": INTEGER,
}
# The type that each blank of an expression must have. The others are calls that stand alone.
BLANK_TYPES = {
    "ア": BOOLEAN,
    "イ": STATE,
    "ウ": INTEGER,
    "エ": INTEGER,
    "オ": INTEGER,
    "カ": BOOLEAN,
}


def exam_library(
    create_start: Callable[[int], Board],
    print_result: Callable[[exam.BoardState], None],
    max_size: int,
) -> Library:
    def sized(create: Callable[[int], Board]) -> Function:
        def checked(board_size: int) -> Board:
            if not 2 <= board_size <= max_size:
                cause = Text(
                    "一辺は 2～{} マスにしてください: {}", "A side is 2 to {} cells, not {}."
                )
                raise PseudocodeError("failed-call", cause.fill(max_size, board_size))
            return create(board_size)

        return Function.of(checked, INTEGER)

    def methods(kind: type, element: Type, *takers: str) -> dict[str, Function]:
        return {
            "add": Function(lambda owner, value: owner.add(value), [element], 1),
            "isEmpty": Function(lambda owner: owner.isEmpty(), [], 0),
            **{name: Function(_unless_empty(kind, name), [], 0) for name in takers},
        }

    library = Library(make_array=exam.Array)
    members = {"board": BOARD, "space": NUMBERS, "prev": STATE}
    library.classes = {
        "BoardState": Class(exam.BoardState, Function(exam.BoardState, [STATE], 0), {}, members),
        "Queue": Class(
            exam.Queue, Function(exam.Queue, [], 0), methods(exam.Queue, STATE, "poll", "peek")
        ),
        "List": Class(exam.List, Function(exam.List, [], 0), methods(exam.List, BOARD, "peek")),
    }
    library.functions = {
        "createGoal": sized(exam.createGoal),
        "createStart": sized(create_start),
        "getSpace": Function.of(exam.getSpace, BOARD),
        "checkGoal": Function.of(exam.checkGoal, BOARD, BOARD),
        "printResult": Function(print_result, [STATE], 1),
        "checkSameBoard": Function.of(exam.checkSameBoard, BOARD, Type("List")),
    }
    return library


def _unless_empty(kind: type, method: str) -> Callable[[Value], Value]:
    def call(owner: Value) -> Value:
        if owner.isEmpty():
            cause = Text(
                "空の {} に対して {}() を呼び出しています。", "{1}() is called on an empty {0}."
            )
            raise PseudocodeError("failed-call", cause.fill(kind.__name__, method))
        return getattr(owner, method)()

    return call
