"""Let pseudocode use the classes of Figures 4 to 6 and the functions of Table 2."""

from collections.abc import Callable
from types import FunctionType
from typing import Any

import exam_ap_r7 as exam
from exam_ap_r7 import display
from exam_ap_r7.array import Board, Rows, board_of
from exam_ap_r7.runner import MAX_SIZE

from ...pseudocode.errors import PseudocodeError
from ...pseudocode.library import Class, Function, Library
from ...pseudocode.runtime.values import BOOLEAN, INTEGER, Type, Value
from ...text.language import Text

BOARD, NUMBERS, STATE = Type("整数", 2), Type("整数", 1), Type("BoardState")

# The variables that lines 1 to 10 of Figure 7 declare.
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
# The type that each blank must have. The other blanks are calls whose values are not used.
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
    def with_size_check(create: Callable[[int], Board]) -> Function:
        def checked(board_size: int) -> Board:
            if not 2 <= board_size <= max_size:
                cause = Text(
                    "一辺は 2～{} マスにしてください: {}",
                    "The board size must be from 2 to {}, but it is {}.",
                )
                raise PseudocodeError("failed-call", cause.fill(max_size, board_size))
            return create(board_size)

        return Function.of(checked, INTEGER)

    def methods(kind: type, element: Type, *getters: str) -> dict[str, Function]:
        return {
            "add": Function(lambda owner, value: owner.add(value), [element], 1),
            "isEmpty": Function(lambda owner: owner.isEmpty(), [], 0),
            **{name: Function(_with_empty_check(kind, name), [], 0) for name in getters},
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
        "createGoal": with_size_check(exam.createGoal),
        "createStart": with_size_check(create_start),
        "getSpace": Function.of(exam.getSpace, BOARD),
        "checkGoal": Function.of(exam.checkGoal, BOARD, BOARD),
        "printResult": Function(print_result, [STATE], 1),
        "checkSameBoard": Function.of(exam.checkSameBoard, BOARD, Type("List")),
    }
    return library


def printing_library(start: Rows | None, write: Callable[[str], None]) -> Library:
    """Make the library for a pasted Figure 7. What its functions print is passed to `write`."""

    def print_lines(*values: object, flush: bool = False) -> None:
        for line in " ".join(map(str, values)).split("\n"):
            write(line)

    def redirect_print(function: Callable[..., Any]) -> Callable[..., Any]:
        # Redirecting sys.stdout would also capture the output of other threads.
        return FunctionType(function.__code__, function.__globals__ | printers)

    printers: dict[str, Callable[..., None]] = {"print": print_lines}
    printers |= {f.__name__: redirect_print(f) for f in (display.print_start, display.print_move)}

    def create_start(size: int) -> Board:
        if start is None:
            board: Board = redirect_print(exam.createStart)(size)
            return board
        if len(start) != size:
            cause = Text(
                "開始時点の盤面は {0}×{0} ですが、board_size は {1} です。",
                "The start board is {0}×{0}, but board_size is {1}.",
            )
            raise PseudocodeError("failed-call", cause.fill(len(start), size))
        printers["print_start"](board_of(start))
        return board_of(start)

    return exam_library(create_start, redirect_print(exam.printResult), MAX_SIZE)


def _with_empty_check(kind: type, method: str) -> Callable[[Value], Value]:
    def call(owner: Value) -> Value:
        if owner.isEmpty():
            cause = Text(
                "空の {} に対して {}() を呼び出しています。", "{1}() is called on an empty {0}."
            )
            raise PseudocodeError("failed-call", cause.fill(kind.__name__, method))
        return getattr(owner, method)()

    return call
