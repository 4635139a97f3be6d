"""Define the exam's Task, and test its whole search. A board is a flat list; N × N is the blank."""

from itertools import chain, pairwise, permutations
from math import isqrt
from pathlib import Path
from typing import Any, NamedTuple

import exam_ap_r7 as exam
from exam_ap_r7.array import Board, rows_of
from exam_ap_r7.runner import solve_with

from ....grader.alignment.structure import structure_check
from ....grader.marks.model import Case, Category, Check, Expectation, Failure, Judge, Task
from ....grader.marks.starter import read_starter
from ....grader.sandbox.runner import PROBE
from ....solver import Sliding, bidirectional_bfs
from ....text.language import Text, same
from ....text.safe import shorten
from .messages import expected_message, judge_message
from .original import FIGURE_7
from .parts import PART_CHECKS, Cells, board_from, cells_of, format_cells, part_cases
from .printing import fault_in_printing
from .slips import EXAM_SLIPS

# These are near the goal, so they are quick even if checkSameBoard scans its whole list.
_LARGER = [
    *("123/456/798", "123/495/786", "923/146/758", "152/943/786", "413/726/598", "236/159/478"),
    "412/583/796",
    "1 2 3 4/5 6 7 8/9 10 11 12/13 14 16 15",
    "1 2 3 16/5 6 7 4/9 10 11 8/13 14 15 12",
    "1 2 3 4/16 6 7 8/5 10 11 12/9 13 14 15",
]
# The move count is larger than any tile, so it is easy to find in the output. The first move is
# vertical, so the start's tiles are in a different order from the next board's.
_TEN_MOVES = "412/873/956"
# These are unsolvable, but a wrong move across the top, left, bottom or right edge solves them.
# A full search would take hours, so each is stopped after the given number of executed lines.
_WRAPPING = {"129/456/783": 1000, "123/456/987": 1000, "126/453/789": 5000, "123/456/879": 5000}
_MESSAGE_BOARDS = ["21/34", "12/43", "43/21", "123/495/786"]  # only the first is unsolvable
_FORMAT_1 = {
    "create-goal": 3, "create-start": 3, "get-space": 3, "check-goal": 3, "check-same-board": 3,
    "queue": 3, "print-result": 3, "shortest": 45, "unsolvable": 15, "same-path": 5,
    "search-order": 7, "board-state": 5, "list": 1, "message": 1,
}  # fmt: skip
_ILLEGAL = Text("ルールに合わない手順 {}", "the illegal path {}")


class _ExpectedRun(NamedTuple):
    path: list[Cells] | None
    tested: list[Cells]  # the children, in the order made
    moves: int | None  # the fewest moves, found by the independent solver


def _problem(cells: Cells) -> Sliding:
    return Sliding([tile % len(cells) for tile in cells], isqrt(len(cells)))


def _case(start: Cells, *options: object) -> Case:
    size = isqrt(len(start))
    path: list[Cells] = []
    tested: list[Cells] = []

    def check_goal(board: Board, goal: Board) -> bool:
        tested.append([*chain(*rows_of(board))])
        return exam.checkGoal(board, goal)

    def keep_path(state: exam.BoardState) -> None:
        if hasattr(state, "prev"):
            keep_path(state.prev)
        path.append([*chain(*rows_of(state.board))])

    board = board_from(start)
    solve_with(
        size, createStart=lambda _: board, checkGoal=check_goal, printResult=keep_path, print=len
    )
    shortest = bidirectional_bfs(_problem(start))
    run = _ExpectedRun(path or None, tested, len(shortest) - 1 if shortest else None)
    return Case(["solve", start, *options], format_cells(start), run)


def _cases() -> dict[str, list[Case]]:
    starts = [*map(list, permutations(range(1, 5))), *map(cells_of, _LARGER)][1:]  # not the goal
    cases = sorted(
        map(_case, starts), key=lambda case: (len(case.request[1]), case.expected.moves or 0)
    )
    return {
        **part_cases(),
        "solvable": [case for case in cases if case.expected.path],
        "unsolvable": [
            *(case for case in cases if not case.expected.path),
            *(
                Case(["solve_briefly", cells_of(board), lines], board, None)
                for board, lines in _WRAPPING.items()
            ),
        ],
        "printing": [_case(cells_of(_TEN_MOVES), True)],
        "messages": [Case(["messages", *map(cells_of, _MESSAGE_BOARDS)], _MESSAGE_BOARDS[0], None)],
        PROBE: [Case(["calls", cells_of("123/495/786")], "", None)],
    }


def _expected_length(case: Case) -> Text:
    return Text("{} 回の正しい手順", "a legal path of {} move(s)").fill(case.expected.moves)


def _path_text(path: list[Cells]) -> Text:
    return (
        same(shorten(" → ".join(map(format_cells, path)), 400))
        if path
        else Text("手順なし", "no path")
    )


def _judge_shortest(case: Case, run: Any) -> Failure | None:
    start, path = case.request[1], run["path"]
    problem = _problem(start)
    if path is None:
        actual = Text("printResult が呼ばれません", "printResult is never called")
        return Failure(case.shown, _expected_length(case), actual)
    boards = [tuple(0 if tile == len(start) else tile for tile in cells) for cells in path]
    ends_right = boards[:1] + boards[-1:] == [problem.start, problem.goal]
    if not ends_right or any(b not in problem.neighbours(a) for a, b in pairwise(boards)):
        return Failure(case.shown, _expected_length(case), _ILLEGAL.fill(_path_text(path)))
    if len(path) - 1 != case.expected.moves:
        actual = Text("{} 回の手順", "a path of {} moves").fill(len(path) - 1)
        return Failure(case.shown, _expected_length(case), actual)
    return None


def _expected_no_path(case: Case) -> Text:
    return Text("printResult を呼ばずに戻る", "a return without calling printResult")


def _judge_unsolvable(case: Case, run: Any) -> Failure | None:
    if run["path"] is None:
        return None
    return Failure(case.shown, _expected_no_path(case), _ILLEGAL.fill(_path_text(run["path"])))


def _expected_path(case: Case) -> Text:
    return _path_text(case.expected.path)


def _judge_same_path(case: Case, run: Any) -> Failure | None:
    if run["path"] == case.expected.path:
        return None
    return Failure(case.shown, _expected_path(case), _path_text(run["path"] or []))


def _expected_order(case: Case) -> Text:
    return Text("子ノードを {} 個作る", "{} child nodes are created").fill(
        len(case.expected.tested)
    )


def _judge_order(case: Case, run: Any) -> Failure | None:
    goal = sorted(case.request[1])
    made = [
        next((board for board in pair if board and board != goal), goal) for pair in run["tested"]
    ]
    if made[:1] == [case.request[1]]:  # ignore a check of whether the start is already solved
        del made[0]
    expected = case.expected.tested
    if made == expected:
        return None
    n = next(
        (n for n, pair in enumerate(zip(made, expected, strict=False)) if pair[0] != pair[1]),
        min(len(made), len(expected)),
    )
    child = Text("checkGoal に渡す {} 番目の盤面: {}", "board {} given to checkGoal: {}")
    if not made:
        return Failure(
            case.shown,
            _expected_order(case),
            Text("checkGoal が呼ばれません", "checkGoal is never called"),
        )
    sides = [
        child.fill(n + 1, format_cells(side[n]) if n < len(side) else "-")
        for side in (expected, made)
    ]
    return Failure(case.shown, sides[0], sides[1])


def _expected_output(case: Case) -> Text:
    text = Text(
        "開始からゴールへの盤面と、移動回数 {}", "each board from start to goal, and the {} moves"
    )
    return text.fill(case.expected.moves)


def _judge_printing(case: Case, run: Any) -> Failure | None:
    fault = fault_in_printing(run["printed"], run["path"] or [])
    return fault and Failure(case.shown, _expected_output(case), fault)


_TITLES = {
    "shortest": Text("正しい最短手順", "a legal, shortest path"),
    "unsolvable": Text("解けない盤面", "unsolvable boards"),
    "legal-moves": Text(
        "どの解けない盤面でも誤った解を出さない", "no false solution on any unsolvable board"
    ),
    "same-path": Text("図7 と同じ手順", "the same path as Figure 7"),
    "search-order": Text("図7 と同じ探索順", "the same search order as Figure 7"),
    "print-result": same("printResult"),
    "message": Text("解がないときのメッセージ", "the no-solution message"),
}


def _check(
    name: str, weight: int, group: str, judge: Judge, expected: Expectation, **options: Any
) -> Check:
    """Make a check of the whole search. By default, it earns nothing until a board is solved."""
    category: Category = "correctness" if name in _CORRECTNESS else "fidelity"
    options.setdefault("needs", "shortest")
    return Check(name, category, weight, _TITLES[name], group, judge, expected, **options)


_CORRECTNESS = ("shortest", "unsolvable", "legal-moves")
_CHECKS = [
    *PART_CHECKS,
    _check("shortest", 14, "solvable", _judge_shortest, _expected_length, partial=True, needs=None),
    _check("unsolvable", 4, "unsolvable", _judge_unsolvable, _expected_no_path, partial=True),
    _check("legal-moves", 12, "unsolvable", _judge_unsolvable, _expected_no_path),
    _check("same-path", 2, "solvable", _judge_same_path, _expected_path),
    _check("search-order", 4, "solvable", _judge_order, _expected_order),
    _check("print-result", 4, "printing", _judge_printing, _expected_output, about="printResult"),
    _check("message", 3, "messages", judge_message, expected_message, needs="unsolvable"),
    structure_check(34, Text("図7 の各行との対応", "follows each line of Figure 7")),
]
EXAM = Task(
    "exam",
    "bfs_lab.exercises.ap_r7_q3.guest.harness",
    r"^[ \t]*def +solve_?n_?puzzle",
    _CHECKS,
    _cases,
    original=FIGURE_7,
    format_1=_FORMAT_1,
    repair_penalty=25,
    known_slips=EXAM_SLIPS,
    handouts=(*read_starter(Path(__file__).with_name("starter.txt"), "exam"), *FIGURE_7.texts),
)
