"""Calling a translation of the exam's program, whole and in parts."""

from __future__ import annotations

import sys
from math import isqrt

from ....grader.sandbox.guest.loader import Submission
from ....grader.sandbox.guest.names import MissingNameError, plain
from .board_form import BoardForm
from .driver import board_parameter, form_for, member, path_of, previous, solve_board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

ENTRY = ("solveNPuzzle",)
TYPED, ANSWERS_CALLS = "{}", True  # the board's size
_MOST_LINES = 40
_ONE_MOVE = [1, 2, 3, 4, 5, 6, 7, 9, 8]


def solve(submission: Submission, cells: list[int], printing: bool = False) -> dict[str, object]:
    """The path that printResult receives, and the boards that checkGoal is asked about."""
    run = solve_board(submission, cells, printing)
    path = None if run.last is None else path_of(submission, run.last, run.form)
    return {"path": path, "tested": run.tested, "printed": run.printed, "speaks": bool(run.said)}


class _Enough(BaseException):
    """The search has run as long as was asked."""


def solve_briefly(submission: Submission, cells: list[int], lines: int) -> dict[str, object]:
    """Like solve, but no path if none is found within so many of the student's lines."""

    def count(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal lines
        # At another event a generator may be closing, which swallows what is raised.
        if (lines := lines - 1) < 0 and event == "line":
            raise _Enough
        return count

    form_for(submission, isqrt(len(cells)))
    before = sys.gettrace()
    sys.settrace(
        lambda frame, *_: count if frame.f_code.co_filename.startswith(submission.root) else None
    )
    try:
        return solve(submission, cells)
    except _Enough:
        return {"path": None}
    finally:
        sys.settrace(before)


def messages(submission: Submission, *boards: list[int]) -> list[list[str]]:
    """For each board, the last different lines that the search itself prints or returns."""
    said = (solve_board(submission, cells).said.splitlines()[::-1] for cells in boards)
    return [
        [*dict.fromkeys(line.strip()[:200] for line in lines if line.strip())][:_MOST_LINES][::-1]
        for lines in said
    ]


def calls(submission: Submission, cells: list[int]) -> list[str] | None:
    """The functions that a search calls, a method also as Class.method. None if it finds nothing."""
    called = set()

    def watch(frame: FrameType, event: str, argument: object) -> None:
        if event == "call" and frame.f_code.co_filename.startswith(submission.root):
            name, owner = frame.f_code.co_name, frame.f_locals.get("self")
            called.update([name, *(f"{kind.__name__}.{name}" for kind in type(owner).__mro__)])

    form_for(submission, isqrt(len(cells)))
    sys.setprofile(watch)
    try:
        run = solve_board(submission, cells)
    finally:
        sys.setprofile(None)
    return None if run.last is None else sorted(called)


def _form(submission: Submission, cells: list[int]) -> BoardForm:
    return form_for(submission, isqrt(len(cells)))


def create_goal(submission: Submission, size: int) -> list[object]:
    form = form_for(submission, size)
    cells = form.read(submission.function("createGoal")(size))
    return [plain(form.blank) if cell == size * size else cell for cell in cells]


def create_start(submission: Submission, size: int, times: int) -> dict[str, object] | None:
    if not submission.spelling("createStart") and board_parameter(submission):
        return None  # the second parameter stands in for it
    form, create = form_for(submission, size), submission.function("createStart")
    __import__("random").seed(size)
    boards = [form.read(create(size)) for _ in range(times)]
    return {"boards": boards, "prints": submission.has_spoken()}


def get_space(submission: Submission, boards: list[list[int]]) -> dict[str, object]:
    form, get = _form(submission, boards[0]), submission.function("getSpace")
    return {"first": form.first, "places": [_pair(get(form.make(cells))) for cells in boards]}


def _pair(space: Any) -> list[object]:
    """Elements 0 and 1, or 1 and 2 if there is an element 2."""
    get = space.__getitem__ if hasattr(space, "__getitem__") else getattr(space, "get", None)
    for first in (1, 0):
        try:
            return [plain(get(first)), plain(get(first + 1))]  # type: ignore[misc]
        except Exception:
            continue
    return [plain(space)]


def check_goal(submission: Submission, board: list[int], goal: list[int]) -> object:
    form = _form(submission, board)
    return plain(submission.function("checkGoal")(form.make(board), form.make(goal)))


def _own_class(submission: Submission, name: str) -> Any:
    """The student's own Queue or List, perhaps as BoardList, but none of the standard library's."""
    owns = [name, submission.alias(name), *(own for own in submission.names if own.endswith(name))]
    kinds = (submission.names.get(own) for own in owns)
    return next(
        (kind for kind in kinds if isinstance(kind, type) and member(submission, kind, "add")), None
    )


def check_same_board(submission: Submission, board: list[int], listed: list[list[int]]) -> object:
    form = _form(submission, board)
    boards: Any = (_own_class(submission, "List") or list)()
    for cells in listed:
        (member(submission, boards, "add") or boards.append)(form.make(cells))
    return plain(submission.function("checkSameBoard")(form.make(board), boards))


def copy_state(submission: Submission, cells: list[int], other: list[int]) -> dict[str, object]:
    """Facts about BoardState(st), which Python may have to write as a method or a function."""
    form, kind = _form(submission, cells), submission.function("BoardState")
    try:
        parent = kind()
        setattr(parent, submission.alias("board") or "board", board := form.make(cells))
        setattr(
            parent, submission.alias("space") or "space", submission.function("getSpace")(board)
        )
        child = kind(parent)
    except (TypeError, MissingNameError):
        child = None
    if child is None or any(
        member(submission, child, name) in (None, parent) for name in ("board", "space")
    ):
        child = solve_board(submission, _ONE_MOVE).last  # so look at a state that the search made
        parent, equal = previous(submission, child), True
        cells = _ONE_MOVE
    else:
        spaces = [_pair(member(submission, each, "space")) for each in (child, parent)]
        equal = form.read(member(submission, child, "board")) == cells and spaces[0] == spaces[1]
    space = member(submission, child, "space")
    if parent is None or space is None:
        return {}
    form.fill(member(submission, child, "board"), other)
    return {
        "equal": equal,
        "own board": form.read(member(submission, parent, "board")) == cells,
        "own space": space is not member(submission, parent, "space") or isinstance(space, tuple),
        "prev": previous(submission, child) is parent,
    }


def use_queue(submission: Submission, calls: list[str]) -> list[object] | None:
    """What each call returns, with a state given as its place in the order of adding."""
    if (kind := _own_class(submission, "Queue")) is None:
        return None  # a deque, say: the order of the search speaks for it
    queue, states = kind(), []
    results: list[object] = []
    for name in calls:
        method = member(submission, queue, name)
        if method is None:
            raise MissingNameError(f"Queue.{name}")
        if name == "add":
            states.append(_a_state(submission))
            method(states[-1])
        else:
            result = method()
            results.append(
                next((f"#{n}" for n, each in enumerate(states, 1) if each is result), plain(result))
            )
    return results


def _a_state(submission: Submission) -> object:
    """An empty one, also where the student's constructor needs arguments."""
    kind = submission.names.get(submission.spelling("BoardState") or "")
    try:
        return kind()
    except TypeError:
        return (
            object.__new__(kind) if isinstance(kind, type) and kind.__base__ is object else object()
        )


def use_list(submission: Submission, first: list[int], second: list[int]) -> dict[str, object]:
    """The results of those of isEmpty and peek that the student's List has. Figure 7 uses neither."""
    if (kind := _own_class(submission, "List")) is None:
        return {}
    form, boards = _form(submission, first), kind()
    results: dict[str, object] = {}
    if is_empty := member(submission, boards, "isEmpty"):
        results["isEmpty, at first"] = plain(is_empty())
    boards.add(form.make(first))
    boards.add(form.make(second))
    if is_empty:
        results["isEmpty"] = plain(is_empty())
    if peek := member(submission, boards, "peek"):
        results["peek"] = form.read(peek())
    return results
