"""Test each of the exam's classes and each function of Table 2 separately."""

from collections import Counter
from dataclasses import replace
from itertools import chain, combinations
from math import isqrt
from typing import Any

import exam_ap_r7 as exam
from exam_ap_r7.array import Board, board_of

from ....grader.marks.model import Case, Check, Expectation, Failure, Judge
from ....text.boards import board_line
from ....text.language import Text, same
from ....text.safe import shorten

Cells = list[int]

SHALLOW_COPY = Text(
    "BoardState(st) は board の各行と space を複製し、prev に st を入れます。",
    "BoardState(st) copies each row of board, and space, and sets prev to st.",
)
_QUEUE_CALLS = "isEmpty add isEmpty add add peek poll add poll poll isEmpty poll isEmpty".split()  # noqa: SIM905
_EXPECTED_QUEUE = Text("図5 のとおりの結果", "the results that Figure 5 describes")
_EXPECTED_LIST = Text("図6 のとおりの結果", "the results that Figure 6 describes")
_EXPECTED_START = Text(
    "ゴール以外のランダムな盤面を出力して返す",
    "a random board other than the goal, printed and returned",
)
_EXPECTED_PLACE = Text("空白マスの行番号と列番号", "the blank's row and column")
_EXPECTED_COPY = Text("st の複製で、prev が st", "a copy of st, whose prev is st")
_COPY_FACTS = {
    "equal": Text("board か space が st と違います", "board or space differs from st's"),
    "own board": Text("board を変えると st.board も変わります", "changing board changes st.board"),
    "own space": Text("space が st.space と共有されています", "space is shared with st"),
    "prev": Text("prev が st ではありません", "prev is not st"),
}


def cells_of(text: str) -> Cells:
    return [*chain(*exam.read_board(text))]


def format_cells(cells: Cells) -> str:
    return shorten(board_line(cells, isqrt(len(cells))), 80)


def board_from(cells: Cells) -> Board:
    size = isqrt(len(cells))
    return board_of(cells[first : first + size] for first in range(0, len(cells), size))


def _goal(size: int) -> Cells:
    return [*chain(*exam.createGoal(size))]


def _near_misses(size: int) -> list[Cells]:
    """Return the goal, followed by every board that is the goal with two cells swapped."""
    boards = [_goal(size)]
    for first, second in combinations(range(size * size), 2):
        boards.append(cells := _goal(size))
        cells[first], cells[second] = cells[second], cells[first]
    return boards


def _same_board_case(board: Cells, listed: list[Cells]) -> Case:
    boards = exam.List()
    for cells in listed:
        boards.add(board_from(cells))
    call = f"checkSameBoard({format_cells(board)}, [{', '.join(map(format_cells, listed))}])"
    return Case(
        ["check_same_board", board, listed], call, exam.checkSameBoard(board_from(board), boards)
    )


def _queue_case() -> Case:
    queue, states, results = exam.Queue(), [], []
    for name in _QUEUE_CALLS:
        if name == "add":
            states.append(exam.BoardState())
            queue.add(states[-1])
        else:
            result = getattr(queue, name)()
            results.append(f"#{states.index(result) + 1}" if result in states else result)
    return Case(["use_queue", _QUEUE_CALLS], "Queue: " + ", ".join(_QUEUE_CALLS), results)


def _list_case(first: Cells, second: Cells) -> Case:
    boards = exam.List()
    results: dict[str, object] = {"isEmpty, at first": boards.isEmpty()}
    boards.add(board_from(first))
    boards.add(board_from(second))
    results |= {"isEmpty": boards.isEmpty(), "peek": [*chain(*boards.peek())]}
    return Case(
        ["use_list", first, second],
        f"List: add({format_cells(first)}), add({format_cells(second)})",
        results,
    )


def part_cases() -> dict[str, list[Case]]:
    small, large = _near_misses(2), _near_misses(3)
    pairs = [(board, boards[0]) for boards in (small, large) for board in boards]
    pairs.append((large[5], large[5]))
    return {
        "create-goal": [
            Case(["create_goal", n], f"createGoal({n})", _goal(n)) for n in (2, 3, 4, 5)
        ],
        "create-start": [
            Case(["create_start", n, times], f"createStart({n})", _goal(n))
            for n, times in ((2, 200), (3, 20))
        ],
        "get-space": [
            Case(
                ["get_space", boards],
                "getSpace",
                [list(exam.getSpace(board_from(cells))) for cells in boards],
            )
            for boards in (small, large)
        ],
        "check-goal": [
            Case(
                ["check_goal", a, b],
                f"checkGoal({format_cells(a)}, {format_cells(b)})",
                exam.checkGoal(board_from(a), board_from(b)),
            )
            for a, b in pairs
        ],
        "check-same-board": [
            _same_board_case(small[0], []),
            *(
                _same_board_case(board, boards[1:4])
                for boards in (small, large)
                for board in boards
            ),
        ],
        "board-state": [Case(["copy_state", large[5], large[0][::-1]], "BoardState(st)", None)],
        "queue": [_queue_case()],
        "list": [_list_case(small[1], small[2])],
    }


def _expected(case: Case) -> Text:
    return same(str(case.expected))


def _judge_equal(case: Case, actual: object) -> Failure | None:
    if actual == case.expected:
        return None
    return Failure(case.shown, _expected(case), same(str(actual)[:200]))


def _expected_goal(case: Case) -> Text:
    return same(format_cells(case.expected))


def _judge_goal(case: Case, actual: Any) -> Failure | None:
    if actual == case.expected:
        return None
    return Failure(case.shown, _expected_goal(case), same(format_cells(actual)))


def _judge_queue(case: Case, actual: Any) -> Failure | None:
    results = iter(zip(case.expected, actual or case.expected, strict=True))
    for n, name in enumerate(_QUEUE_CALLS):
        expected, result = (None, None) if name == "add" else next(results)
        if result != expected:
            calls = "Queue: " + ", ".join(f"{call}()" for call in _QUEUE_CALLS[: n + 1])
            return Failure(calls, _describe_result(expected), _describe_result(result))
    return None


def _describe_result(result: object) -> Text:
    if isinstance(result, str) and result[0] == "#":
        return Text("{} 番目に add した状態", "the state that was added as number {}").fill(
            result[1:]
        )
    return same(str(result))


def _judge_list(case: Case, actual: Any) -> Failure | None:
    for method, expected in case.expected.items():
        if actual.get(method, expected) != expected:
            sides = (
                format_cells(side) if isinstance(side, list) else str(side)
                for side in (expected, actual[method])
            )
            calls = "List: isEmpty()" if "first" in method else f"{case.shown}, {method}()"
            return Failure(calls, *map(same, sides))
    return None


def _judge_create_start(case: Case, made: Any) -> Failure | None:
    if made is None:
        return Failure(case.shown, _EXPECTED_START, Text("定義されていません", "it is not defined"))
    boards, goal = made["boards"], case.expected
    bad = next(
        (cells for cells in boards if cells == goal or Counter(cells) != Counter(goal)), None
    )
    if bad == goal:
        fault = Text("ゴール {} を返すことがあります", "it may return the goal, {}")
        actual = fault.fill(format_cells(goal))
    elif bad:
        actual = same(format_cells(bad))
    elif len({tuple(cells) for cells in boards}) < 8:
        actual = Text("同じような盤面ばかり返します", "it returns the same few boards")
    elif not made["prints"]:
        actual = Text("盤面を出力しません", "it prints nothing")
    else:
        return None
    return Failure(case.shown, _EXPECTED_START, actual)


def _judge_get_space(case: Case, found: Any) -> Failure | None:
    places, expected = found["places"], case.expected
    from_zero = [[row - 1, column - 1] for row, column in expected]
    if found["first"] == 0 and places[0] == from_zero[0]:  # the student counts from 0
        expected = from_zero
    for cells, wanted, place in zip(case.request[1], expected, places, strict=True):
        if place != wanted:
            return Failure(
                f"getSpace({format_cells(cells)})", same(str(wanted)), same(str(place)[:100])
            )
    return None


def _judge_copy(case: Case, facts: Any) -> Failure | None:
    fault = next((text for name, text in _COPY_FACTS.items() if facts.get(name) is not True), None)
    return Failure(case.shown, _EXPECTED_COPY, fault, SHALLOW_COPY) if fault else None


def _part_check(
    name: str,
    weight: int,
    title: str,
    judge: Judge = _judge_equal,
    expected: Text | Expectation = _expected,
    is_optional: bool = False,
) -> Check:
    part = title.partition("(")[0]
    expectation = (lambda case: expected) if isinstance(expected, Text) else expected
    check = Check(name, "fidelity", weight, same(title), name, judge, expectation)
    return replace(check, part=part, is_optional=is_optional)


PART_CHECKS = [
    _part_check("create-goal", 2, "createGoal", _judge_goal, _expected_goal),
    _part_check(
        "create-start", 4, "createStart", _judge_create_start, _EXPECTED_START, is_optional=True
    ),
    _part_check("get-space", 2, "getSpace", _judge_get_space, _EXPECTED_PLACE),
    _part_check("check-goal", 2, "checkGoal"),
    _part_check("check-same-board", 2, "checkSameBoard"),
    _part_check("board-state", 4, "BoardState(st)", _judge_copy, _EXPECTED_COPY),
    _part_check("queue", 4, "Queue", _judge_queue, _EXPECTED_QUEUE, is_optional=True),
    _part_check("list", 3, "List", _judge_list, _EXPECTED_LIST, is_optional=True),
]
