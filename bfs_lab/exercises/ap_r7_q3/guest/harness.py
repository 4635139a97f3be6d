"""Call a student's translation of the exam's program, as a whole and part by part."""

import random
import sys
from math import isqrt
from types import FrameType
from typing import Any

from ....grader.sandbox.guest.loader import Submission
from ....grader.sandbox.guest.names import MissingNameError, safe_value
from ....grader.sandbox.guest.shapes import (
    Shape,
    is_boolean,
    is_safe_value,
    is_text,
    list_of,
    optional,
    record,
    some_of,
)
from .board_form import BoardForm
from .driver import board_parameter, form_for, member, path_of, previous, solve_board

ENTRY = ("solveNPuzzle",)
INPUT_TEXT, ALLOWS_INPUT_IN_CALLS = "{}", True  # input() returns the board's size
_MOST_LINES = 40
_ONE_MOVE = [1, 2, 3, 4, 5, 6, 7, 9, 8]


def solve(submission: Submission, cells: list[int], printing: bool = False) -> dict[str, object]:
    """Return the path that printResult receives, and the boards that are passed to checkGoal."""
    run = solve_board(submission, cells, printing)
    path = None if run.last is None else path_of(submission, run.last, run.form)
    return {"path": path, "tested": run.tested, "printed": run.printed}


class _LineLimitReached(BaseException):
    """The search has executed the permitted number of lines."""


def solve_briefly(submission: Submission, cells: list[int], lines: int) -> dict[str, object]:
    """Call solve, but return no path once the student's code has executed this many lines."""

    def count(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal lines
        # Raise only at a line. At other events a generator may be closing, which ignores
        # exceptions.
        if (lines := lines - 1) < 0 and event == "line":
            raise _LineLimitReached
        return count

    form_for(submission, isqrt(len(cells)))
    before = sys.gettrace()
    sys.settrace(
        lambda frame, *_: count if frame.f_code.co_filename.startswith(submission.root) else None
    )
    try:
        return solve(submission, cells)
    except _LineLimitReached:
        return {"path": None}
    finally:
        sys.settrace(before)


def messages(submission: Submission, *boards: list[int]) -> list[list[str]]:
    """Return, for each board, the last distinct lines that the search prints or returns."""
    outputs = (solve_board(submission, cells).messages.splitlines()[::-1] for cells in boards)
    return [
        [*dict.fromkeys(line.strip()[:200] for line in lines if line.strip())][:_MOST_LINES][::-1]
        for lines in outputs
    ]


def calls(submission: Submission, cells: list[int]) -> list[str] | None:
    """List the functions that a search calls (also as Class.method), or None if it fails."""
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
    return [safe_value(form.blank) if cell == size * size else cell for cell in cells]


def create_start(submission: Submission, size: int, times: int) -> dict[str, object] | None:
    if not submission.own_name("createStart") and board_parameter(submission):
        return None  # solveNPuzzle takes the board as a parameter instead
    form, create = form_for(submission, size), submission.function("createStart")
    random.seed(size)
    boards = [form.read(create(size)) for _ in range(times)]
    return {"boards": boards, "prints": bool(submission.take_output())}


def get_space(submission: Submission, boards: list[list[int]]) -> dict[str, object]:
    form, get = _form(submission, boards[0]), submission.function("getSpace")
    return {"first": form.first, "places": [_read_pair(get(form.make(cells))) for cells in boards]}


def _read_pair(space: Any) -> list[object]:
    """Read a row and a column: elements 1 and 2 if they exist, and otherwise 0 and 1."""
    get = space.__getitem__ if hasattr(space, "__getitem__") else getattr(space, "get", None)
    for first in (1, 0):
        try:
            return [safe_value(get(first)), safe_value(get(first + 1))]  # type: ignore[misc]
        except Exception:
            continue
    return [safe_value(space)]


def check_goal(submission: Submission, board: list[int], goal: list[int]) -> object:
    form = _form(submission, board)
    return safe_value(submission.function("checkGoal")(form.make(board), form.make(goal)))


def _own_class(submission: Submission, name: str) -> Any:
    """Find the Queue or List that the student wrote, perhaps with a name such as BoardList."""
    names = [name, submission.alias(name), *(own for own in submission.names if own.endswith(name))]
    kinds = (submission.names.get(own) for own in names)
    return next(
        (kind for kind in kinds if isinstance(kind, type) and member(submission, kind, "add")), None
    )


def check_same_board(submission: Submission, board: list[int], listed: list[list[int]]) -> object:
    form = _form(submission, board)
    boards: Any = (_own_class(submission, "List") or list)()
    for cells in listed:
        (member(submission, boards, "add") or boards.append)(form.make(cells))
    return safe_value(submission.function("checkSameBoard")(form.make(board), boards))


def copy_state(submission: Submission, cells: list[int], other: list[int]) -> dict[str, object]:
    """Test how BoardState(st) copies a state. In Python it may be a method or a function."""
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
        # inspect a state that the search made instead
        child = solve_board(submission, _ONE_MOVE).last
        parent, equal = previous(submission, child), True
        cells = _ONE_MOVE
    else:
        spaces = [_read_pair(member(submission, state, "space")) for state in (child, parent)]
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
    """Return each call's result. A state is reported as "#1", "#2", … in the order of adding."""
    if (kind := _own_class(submission, "Queue")) is None:
        return None  # the student may use a deque, which the search-order check tests
    queue, states = kind(), []
    results: list[object] = []
    for name in calls:
        method = member(submission, queue, name)
        if method is None:
            raise MissingNameError(f"Queue.{name}")
        if name == "add":
            states.append(_empty_state(submission))
            method(states[-1])
        else:
            result = method()
            results.append(
                next(
                    (f"#{n}" for n, state in enumerate(states, 1) if state is result),
                    safe_value(result),
                )
            )
    return results


def _empty_state(submission: Submission) -> object:
    """Make an empty state, even if the student's constructor needs arguments."""
    kind = submission.names.get(submission.own_name("BoardState") or "")
    try:
        return kind()
    except TypeError:
        return (
            object.__new__(kind) if isinstance(kind, type) and kind.__base__ is object else object()
        )


def use_list(submission: Submission, first: list[int], second: list[int]) -> dict[str, object]:
    """Test List's isEmpty and peek only if they exist, because Figure 7 uses neither."""
    if (kind := _own_class(submission, "List")) is None:
        return {}
    form, boards = _form(submission, first), kind()
    results: dict[str, object] = {}
    if is_empty := member(submission, boards, "isEmpty"):
        results["isEmpty, at first"] = safe_value(is_empty())
    boards.add(form.make(first))
    boards.add(form.make(second))
    if is_empty:
        results["isEmpty"] = safe_value(is_empty())
    if peek := member(submission, boards, "peek"):
        results["peek"] = form.read(peek())
    return results


def reply_shape(name: str, given: Any, *more: Any) -> Shape:
    """Describe what the function `name` returns for these arguments."""
    board = list_of(is_safe_value, given**2 if isinstance(given, int) else len(given))
    path = optional(list_of(board, range(1, 10**6)))
    search = record(path=path, tested=list_of(list_of(optional(board))), printed=is_text)
    match name:
        case "solve":
            return search
        case "solve_briefly":
            return lambda value: value == {"path": None} or search(value)
        case "messages":
            return list_of(list_of(is_text), 1 + len(more))
        case "calls":
            return optional(list_of(is_text))
        case "create_goal":
            return board
        case "create_start":
            return optional(record(boards=list_of(board, more[0]), prints=is_boolean))
        case "get_space":
            return record(first=is_safe_value, places=list_of(list_of(is_safe_value), len(given)))
        case "copy_state":
            return some_of(dict.fromkeys(("equal", "own board", "own space", "prev"), is_boolean))
        case "use_queue":
            return optional(list_of(is_safe_value, len(given) - given.count("add")))
        case "use_list":
            return some_of(
                {"isEmpty, at first": is_safe_value, "isEmpty": is_safe_value, "peek": board}
            )
    return is_safe_value
