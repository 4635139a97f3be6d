"""Figures 4 to 6 and Table 2, as exam_ap_r7 has them, offered to pseudocode."""

from collections.abc import Callable
from types import FunctionType
from typing import Any

import exam_ap_r7 as exam
from exam_ap_r7 import display
from exam_ap_r7.array import Board, Rows, board_of
from exam_ap_r7.runner import MAX_SIZE

from ...pseudocode.errors import PseudocodeError
from ...pseudocode.runtime.library import Class, Function, Library
from ...pseudocode.runtime.values import BOOLEAN, INTEGER, Type, Value
from ...text.language import Text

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
RESULT_TYPES = {
    "createGoal": BOARD,
    "getSpace": NUMBERS,
    "checkSameBoard": BOOLEAN,
    "BoardState": STATE,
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


def printing_library(start: Rows | None, write: Callable[[str], None]) -> Library:
    """For a pasted Figure 7. What Table 2's functions print is the program's output."""

    def print_lines(*values: object, flush: bool = False) -> None:
        for line in " ".join(map(str, values)).split("\n"):
            write(line)

    def printing_here(function: Callable[..., Any]) -> Callable[..., Any]:
        # Not by redirecting sys.stdout, which would take the output of other threads too.
        return FunctionType(function.__code__, function.__globals__ | printers)

    printers: dict[str, Callable[..., None]] = {"print": print_lines}
    printers |= {f.__name__: printing_here(f) for f in (display.print_start, display.print_move)}

    def create_start(size: int) -> Board:
        if start is None:
            board: Board = printing_here(exam.createStart)(size)
            return board
        if len(start) != size:
            cause = Text(
                "開始時点の盤面は {0}×{0} ですが、board_size は {1} です。",
                "The start board is {0}×{0}, but board_size is {1}.",
            )
            raise PseudocodeError("failed-call", cause.fill(len(start), size))
        printers["print_start"](board_of(start))
        return board_of(start)

    return exam_library(create_start, printing_here(exam.printResult), MAX_SIZE)


def _unless_empty(kind: type, method: str) -> Callable[[Value], Value]:
    def call(owner: Value) -> Value:
        if owner.isEmpty():
            cause = Text(
                "空の {} に対して {}() を呼び出しています。", "{1}() is called on an empty {0}."
            )
            raise PseudocodeError("failed-call", cause.fill(kind.__name__, method))
        return getattr(owner, method)()

    return call
