"""Calling a translation of the exam's program, whole and in parts."""

from __future__ import annotations

from math import isqrt

from .board_form import BoardForm
from .loader import MissingNameError, Submission, key, parameters, plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from inspect import Parameter
    from typing import Any

ENTRY = ("solveNPuzzle",)
_LONGEST = 2_000  # boards reported for one run


def _form(submission: Submission, cells: list[int]) -> BoardForm:
    return BoardForm(submission, isqrt(len(cells)))


def _part(owner: Any, name: str) -> Any:
    """A member or a method in either spelling, or None if it is absent or 未定義."""
    try:
        if isinstance(owner, dict):
            return owner.get(name)
        if hasattr(owner, name):
            return getattr(owner, name)
        return getattr(
            owner, next(own for own in dir(owner) if key(own) == key(name) and own[0] != "_")
        )
    except Exception:
        return None


def _board_parameter(submission: Submission) -> Parameter | None:
    """solveNPuzzle's second parameter, unless that is some other option."""
    _, second, *_ = *parameters(submission.function(*ENTRY)), None, None
    if second is None or second.default is second.empty or not submission.spelling("createStart"):
        return second
    name = key(second.name)
    is_named_so = any(word in name for word in ("board", "start", "init"))
    is_a_limit = isinstance(second.default, int) or "max" in name or "limit" in name
    return second if is_named_so and not is_a_limit else None


def solve(submission: Submission, cells: list[int], printing: bool = False) -> dict[str, object]:
    """The path that printResult receives, and the boards that checkGoal is asked about."""
    run, names = submission.function(*ENTRY), submission.names
    form = _form(submission, cells)
    tested: list[object] = []
    result: dict[str, object] = {"path": None, "tested": tested}

    def print_result(state: Any, *more: Any) -> None:
        result["path"] = _path(state, form)
        if printing:
            submission.printed()
            names[spellings["printResult"]] = originals["printResult"]  # it may call itself
            originals["printResult"](state, *more)
            result["printed"] = submission.printed()[:100_000]

    def check_goal(*boards: Any, **named: Any) -> Any:
        if len(tested) < _LONGEST:
            tested.append([form.read(board) for board in (*boards, *named.values())[:2]])
        return originals["checkGoal"](*boards, **named)

    arguments, keywords = [isqrt(len(cells))], {}
    parameter = _board_parameter(submission)
    if parameter and parameter.kind is parameter.KEYWORD_ONLY:
        keywords[parameter.name] = form.make(cells)
    elif parameter:
        arguments.append(form.make(cells))
    elif not submission.spelling("createStart"):
        raise MissingNameError("createStart")
    submission.function("printResult")
    stand_ins = {"printResult": print_result, "checkGoal": check_goal}
    spellings = {
        name: own for name in (*stand_ins, "createStart") if (own := submission.spelling(name))
    }
    originals = {name: names[own] for name, own in spellings.items()}
    try:
        for name, own in spellings.items():
            names[own] = stand_ins.get(name, lambda *_, **__: form.make(cells))
        returned = run(*arguments, **keywords)
        result["speaks"] = submission.has_spoken() or type(returned) is str
    except SystemExit:  # as good as a return, once the result is out
        result["speaks"] = submission.has_spoken()
        if result["path"] is None and not result["speaks"]:
            raise
    finally:
        names.update({own: originals[name] for name, own in spellings.items()})
    return result


def _path(state: Any, form: BoardForm) -> list[object]:
    path: list[object] = []
    while (board := _part(state, "board")) is not None and len(path) < _LONGEST:
        path.append(form.read(board))
        state = _previous(state)
    return path[::-1]


def _previous(state: Any) -> Any:
    """Another name for prev costs fidelity, in copy_state, but the path is no less right."""
    found = (_part(state, name) for name in ("prev", "previous", "prev_state", "parent"))
    return next((each for each in found if each is not None), None)


def create_goal(submission: Submission, size: int) -> list[object]:
    form = BoardForm(submission, size)
    cells = form.read(submission.function("createGoal")(size))
    return [plain(form.blank) if cell == size * size else cell for cell in cells]


def create_start(submission: Submission, size: int, times: int) -> dict[str, object] | None:
    if not submission.spelling("createStart") and _board_parameter(submission):
        return None  # the second parameter stands in for it
    form, create = BoardForm(submission, size), submission.function("createStart")
    __import__("random").seed(size)
    boards = [form.read(create(size)) for _ in range(times)]
    return {"boards": boards, "prints": submission.has_spoken()}


def get_space(submission: Submission, boards: list[list[int]]) -> dict[str, object]:
    form, get = _form(submission, boards[0]), submission.function("getSpace")
    return {"first": form.first, "places": [_pair(get(form.make(cells))) for cells in boards]}


def _pair(space: Any) -> list[object]:
    """Elements 0 and 1, or 1 and 2 if there is an element 2."""
    get = space.__getitem__ if hasattr(space, "__getitem__") else _part(space, "get")
    for first in (1, 0):
        try:
            return [plain(get(first)), plain(get(first + 1))]
        except Exception:
            continue
    return [plain(space)]


def check_goal(submission: Submission, board: list[int], goal: list[int]) -> object:
    form = _form(submission, board)
    return plain(submission.function("checkGoal")(form.make(board), form.make(goal)))


def _own_class(submission: Submission, name: str) -> Any:
    """The student's own Queue or List, perhaps as BoardList, but none of the standard library's."""
    owns = [name, *(own for own in submission.names if own.endswith(name))]
    kinds = (submission.names.get(own) for own in owns)
    return next((kind for kind in kinds if isinstance(kind, type) and _part(kind, "add")), None)


def check_same_board(submission: Submission, board: list[int], listed: list[list[int]]) -> object:
    form = _form(submission, board)
    boards: Any = (_own_class(submission, "List") or list)()
    for cells in listed:
        (_part(boards, "add") or boards.append)(form.make(cells))
    return plain(submission.function("checkSameBoard")(form.make(board), boards))


def copy_state(submission: Submission, cells: list[int], other: list[int]) -> dict[str, object]:
    form, kind = _form(submission, cells), submission.function("BoardState")
    parent = kind()
    parent.board = form.make(cells)
    parent.space = submission.function("getSpace")(parent.board)
    child = kind(parent)
    if child.board is parent or not hasattr(child, "space"):
        return {}
    equal = form.read(child.board) == cells and _pair(child.space) == _pair(parent.space)
    form.fill(child.board, other)
    return {
        "equal": equal,
        "own board": form.read(parent.board) == cells,
        "own space": child.space is not parent.space or isinstance(child.space, tuple),
        "prev": _part(child, "prev") is parent,
    }


def use_queue(submission: Submission, calls: list[str]) -> list[object] | None:
    """What each call returns, with a state given as its place in the order of adding."""
    if (kind := _own_class(submission, "Queue")) is None:
        return None  # a deque, say: the order of the search speaks for it
    queue, states = kind(), []
    results: list[object] = []
    for name in calls:
        method = _part(queue, name)
        if method is None:
            raise MissingNameError(f"Queue.{name}")
        if name == "add":
            states.append(submission.function("BoardState")())
            method(states[-1])
        else:
            result = method()
            results.append(
                next((f"#{n}" for n, each in enumerate(states, 1) if each is result), plain(result))
            )
    return results


def use_list(submission: Submission, first: list[int], second: list[int]) -> dict[str, object]:
    """The results of those of isEmpty and peek that the student's List has. Figure 7 uses neither."""
    if (kind := _own_class(submission, "List")) is None:
        return {}
    form, boards = _form(submission, first), kind()
    results: dict[str, object] = {}
    if is_empty := _part(boards, "isEmpty"):
        results["isEmpty, at first"] = plain(is_empty())
    boards.add(form.make(first))
    boards.add(form.make(second))
    if is_empty:
        results["isEmpty"] = plain(is_empty())
    if peek := _part(boards, "peek"):
        results["peek"] = form.read(peek())
    return results
