"""The exam's whole search. Boards are flat lists here, with N × N for the blank."""

from itertools import chain, pairwise, permutations
from math import isqrt
from typing import Any, NamedTuple

import exam_ap_r7 as exam
from exam_ap_r7.array import Board, rows_of
from exam_ap_r7.runner import solve_with

from ...solver import Sliding, bidirectional_bfs
from ...text.language import Text, same
from ...text.safe import shorten
from ..model import Case, Check, Failure, Task
from .exam_parts import PART_CHECKS, SHALLOW_COPY, Cells, board_from, cells_of, part_cases, shown
from .exam_printing import fault_in_printing

# Near the goal, so that a checkSameBoard that scans its list is quick too.
_LARGER = [
    *("123/456/798", "123/495/786", "923/146/758", "152/943/786", "413/726/598", "236/159/478"),
    "412/583/796",
    "1 2 3 4/5 6 7 8/9 10 11 12/13 14 16 15",
    "1 2 3 16/5 6 7 4/9 10 11 8/13 14 15 12",
    "1 2 3 4/16 6 7 8/5 10 11 12/9 13 14 15",
]
_TEN_MOVES = "152/873/469"  # more moves than any tile's number, so the count stands out in print


class _Run(NamedTuple):
    path: list[Cells] | None
    tested: list[Cells]  # the children, in the order made
    moves: int | None  # by the solver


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
    run = _Run(path or None, tested, len(shortest) - 1 if shortest else None)
    return Case(["solve", start, *options], shown(start), run)


def _cases() -> dict[str, list[Case]]:
    starts = [*map(list, permutations(range(1, 5))), *map(cells_of, _LARGER)][1:]  # not the goal
    cases = sorted(
        map(_case, starts), key=lambda case: (len(case.request[1]), case.expected.moves or 0)
    )
    return {
        **part_cases(),
        "solvable": [case for case in cases if case.expected.path],
        "unsolvable": [case for case in cases if not case.expected.path],
        "printing": [_case(cells_of(_TEN_MOVES), True)],
    }


def _shortest(case: Case) -> Text:
    return Text("{} 回の正しい手順", "a legal path of {} move(s)").fill(case.expected.moves)


def _path_text(path: list[Cells]) -> Text:
    return same(shorten(" → ".join(map(shown, path)), 400))


def _judge_shortest(case: Case, run: Any) -> Failure | None:
    start, path = case.request[1], run["path"]
    problem = _problem(start)
    if path is None:
        actual = Text("printResult が呼ばれません", "printResult is never called")
        hint = Text(
            "範囲の判定が 1 ずれていないか（23～26 行目）、盤面を浅くコピーしていないか確かめましょう。",
            "Look for a bound that is off by one (lines 23 to 26), or a shallow copy of the board.",
        )
        return Failure(case.shown, _shortest(case), actual, hint)
    boards = [tuple(0 if tile == len(start) else tile for tile in cells) for cells in path]
    if len(set(boards)) < len(boards) and boards[0] != problem.start:
        return Failure(case.shown, _shortest(case), _path_text(path), SHALLOW_COPY)
    ends_right = boards[:1] + boards[-1:] == [problem.start, problem.goal]
    if not ends_right or any(b not in problem.neighbours(a) for a, b in pairwise(boards)):
        hint = Text(
            "Python では添字 -1 がエラーにならず、反対側の端を指します。範囲の判定が 1 ずれていませんか。",
            "In Python, index -1 wraps round to the far edge. Is a bound off by one?",
        )
        return Failure(case.shown, _shortest(case), _path_text(path), hint if ends_right else None)
    if len(path) - 1 != case.expected.moves:
        return Failure(
            case.shown, _shortest(case), Text("{} 回", "{} moves").fill(len(path) - 1), _DEPTH_FIRST
        )
    return None


_DEPTH_FIRST = Text(
    "深さ優先の順になっていませんか。poll() は最も古い要素を取り出します。",
    "Is the order depth-first? poll() takes the oldest state, not the newest.",
)
_DIRECTIONS = Text(
    "direction の順序（下、左、上、右）と、キューが先入れ先出しか（深さ優先でないか）を確かめましょう。",
    "Check the order of direction (down, left, up, right), and that the queue is not depth-first.",
)


def _no_solution(case: Case) -> Text:
    return Text("printResult を呼ばずに戻る", "a return with no call of printResult")


def _judge_unsolvable(case: Case, run: Any) -> Failure | None:
    return (
        None
        if run["path"] is None
        else Failure(case.shown, _no_solution(case), _path_text(run["path"]))
    )


def _a_message(case: Case) -> Text:
    return Text(
        "移動方法がない旨のメッセージ（44 行目）", "a message that there is no solution (line 44)"
    )


def _judge_message(case: Case, run: Any) -> Failure | None:
    silent = Failure(case.shown, _a_message(case), Text("何も出力しません", "it prints nothing"))
    return None if run["speaks"] else silent


def _same_path(case: Case) -> Text:
    return _path_text(case.expected.path)


def _judge_same_path(case: Case, run: Any) -> Failure | None:
    if run["path"] == case.expected.path:
        return None
    return Failure(case.shown, _same_path(case), _path_text(run["path"] or []), _DIRECTIONS)


def _order(case: Case) -> Text:
    return Text("子ノードを {} 個作る", "{} children made").fill(len(case.expected.tested))


def _judge_order(case: Case, run: Any) -> Failure | None:
    goal = sorted(case.request[1])
    made = [next((board for board in pair if board != goal), goal) for pair in run["tested"]]
    if made[:1] == [case.request[1]]:  # a guard against a solved start changes no order
        del made[0]
    expected = case.expected.tested
    if made == expected:
        return None
    n = next(
        (n for n, pair in enumerate(zip(made, expected, strict=False)) if pair[0] != pair[1]),
        min(len(made), len(expected)),
    )
    child = Text("checkGoal に渡す {} 番目の盤面: {}", "board {} given to checkGoal: {}")
    sides = [
        child.fill(n + 1, shown(side[n]) if n < len(side) else "-") for side in (expected, made)
    ]
    return Failure(case.shown, sides[0], sides[1], _DIRECTIONS)


def _printing(case: Case) -> Text:
    text = Text(
        "開始からゴールへの盤面と、移動回数 {}", "each board from start to goal, and the {} moves"
    )
    return text.fill(case.expected.moves)


def _judge_printing(case: Case, run: Any) -> Failure | None:
    fault = fault_in_printing(run.get("printed", ""), run["path"] or [])
    return fault and Failure(case.shown, _printing(case), fault)


EXAM = Task(
    "exam",
    "exam",
    r"^def +solve_?n_?puzzle",
    [
        *PART_CHECKS,
        Check(
            "shortest",
            "correctness",
            45,
            Text("正しい最短手順", "a legal, shortest path"),
            "solvable",
            _judge_shortest,
            _shortest,
            partial=True,
        ),
        Check(
            "unsolvable",
            "correctness",
            15,
            Text("解けない盤面", "unsolvable boards"),
            "unsolvable",
            _judge_unsolvable,
            _no_solution,
            partial=True,
            needs="shortest",
        ),
        Check(
            "same-path",
            "fidelity",
            5,
            Text("図7 と同じ手順", "Figure 7's own path"),
            "solvable",
            _judge_same_path,
            _same_path,
            needs="shortest",
        ),
        Check(
            "search-order",
            "fidelity",
            7,
            Text("図7 と同じ探索順", "Figure 7's order of search"),
            "solvable",
            _judge_order,
            _order,
            needs="shortest",
        ),
        Check(
            "print-result",
            "fidelity",
            3,
            same("printResult"),
            "printing",
            _judge_printing,
            _printing,
            needs="shortest",
        ),
        Check(
            "message",
            "fidelity",
            1,
            Text("解がないときのメッセージ", "the no-solution message"),
            "unsolvable",
            _judge_message,
            _a_message,
            needs="shortest",
        ),
    ],
    _cases,
)
