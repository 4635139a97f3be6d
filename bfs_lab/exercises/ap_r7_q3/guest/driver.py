"""Give a translation of the exam's program a board, and take the path that it finds."""

from __future__ import annotations

import ast
from math import isqrt
from types import CodeType

from ....grader.sandbox.guest.loader import Submission
from ....grader.sandbox.guest.names import MissingNameError, key, parameters
from .board_form import BoardForm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from inspect import Parameter
    from typing import Any

_SOLVE = "solveNPuzzle"
_LONGEST = 2_000  # boards reported for one run


class Run:
    def __init__(self, form: BoardForm) -> None:
        self.form = form
        self.last: Any = None  # what printResult was given
        self.tested: list[object] = []
        self.printed = ""  # by printResult
        self.said = ""  # printed or returned by the search itself


def form_for(submission: Submission, size: int) -> BoardForm:
    """A program that keeps the board's size in a global or an instance is loaded anew for each."""
    names = _size_globals(submission)
    is_stale = any(submission.names[name] != size for name in names)
    if is_stale or (submission.wrapper and submission.size != size):
        submission.size = size
        submission.load(replace=lambda own: own.update(dict.fromkeys(own.keys() & names, size)))
    submission.size = size
    return BoardForm(submission, size)


def _size_globals(submission: Submission, known: dict[ast.AST, set[str]] = {}) -> set[str]:  # noqa: B006
    """The N of solveNPuzzle(N), if functions read it too."""
    tree = submission.tree
    if tree not in known:
        numbers = {name for name, value in submission.names.items() if type(value) is int}
        solve = submission.spelling(_SOLVE)
        calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)] if numbers else []
        passed = {
            getattr(call.args[0], "id", "")
            for call in calls
            if call.args and solve in (getattr(call.func, "id", ""), getattr(call.func, "attr", ""))
        }
        functions = [each for each in tree.body if isinstance(each, ast.FunctionDef | ast.ClassDef)]
        known.clear()
        known[tree] = passed & numbers and passed & numbers & _read(
            compile(ast.Module([*functions], []), "", "exec")
        )
    return known[tree]


def _read(code: CodeType) -> set[str]:
    return set(code.co_names).union(
        *(_read(each) for each in code.co_consts if isinstance(each, CodeType))
    )


def member(submission: Submission, owner: Any, name: str) -> Any:
    """A member or a method in any spelling, or None if it is absent or 未定義."""
    try:
        for own in (name, submission.alias(name) or name):
            if own in owner if isinstance(owner, dict) else hasattr(owner, own):
                return owner[own] if isinstance(owner, dict) else getattr(owner, own)
        return getattr(
            owner, next(own for own in dir(owner) if key(own) == key(name) and own[0] != "_")
        )
    except Exception:
        return None


def previous(submission: Submission, state: Any) -> Any:
    """prev or, under any other name, the one member that is itself a state."""
    if (found := member(submission, state, "prev")) is not None:
        return found
    values = state.values() if isinstance(state, dict) else getattr(state, "__dict__", {}).values()
    return next((each for each in values if type(each) is type(state)), None)


def path_of(submission: Submission, state: Any, form: BoardForm) -> list[object]:
    path: list[object] = []
    while (board := member(submission, state, "board")) is not None and len(path) < _LONGEST:
        path.append(form.read(board))
        state = previous(submission, state)
    if not path:
        raise MissingNameError("BoardState.board")
    return path[::-1]


def board_parameter(submission: Submission) -> Parameter | None:
    """solveNPuzzle's second parameter, unless that is some other option."""
    _, second, *_ = *parameters(submission.function(_SOLVE)), None, None
    if second is None or second.default is second.empty or not submission.spelling("createStart"):
        return second
    name = key(second.name)
    is_named_so = any(word in name for word in ("board", "start", "init"))
    is_a_limit = isinstance(second.default, int) or "max" in name or "limit" in name
    return second if is_named_so and not is_a_limit else None


def solve_board(submission: Submission, cells: list[int], printing: bool = False) -> Run:
    """Run the search, with stand-ins for createStart, checkGoal and printResult."""
    submission.function(_SOLVE)
    run = Run(form := form_for(submission, isqrt(len(cells))))
    solve, names = submission.function(_SOLVE), submission.names
    said = []

    def print_result(state: Any = None, *more: Any, **named: Any) -> None:
        run.last = next(iter(named.values())) if state is None and named else state
        if printing:
            said.append(submission.said())
            names[spellings["printResult"]] = originals["printResult"]  # it may call itself
            originals["printResult"](*[state][: state is not None], *more, **named)
            run.printed = submission.printed()[:100_000]

    def check_goal(*boards: Any, **named: Any) -> Any:
        if not printing and len(run.tested) < _LONGEST:
            run.tested.append(
                [_board(submission, form, each) for each in (*boards, *named.values())[:2]]
            )
        return originals["checkGoal"](*boards, **named)

    def check_same_board(*arguments: Any, **named: Any) -> Any:
        """It may compare with checkGoal, and those are no children."""
        names[spellings["checkGoal"]] = originals["checkGoal"]
        try:
            return originals["checkSameBoard"](*arguments, **named)
        finally:
            names[spellings["checkGoal"]] = check_goal

    arguments: list[object] = [isqrt(len(cells))]
    keywords = {}
    parameter = board_parameter(submission)
    if parameter and parameter.kind is parameter.KEYWORD_ONLY:
        keywords[parameter.name] = form.make(cells)
    elif parameter:
        arguments.append(form.make(cells))
    else:
        submission.function("createStart")
    submission.function("printResult")
    stand_ins: dict[str, Any] = {"printResult": print_result, "checkGoal": check_goal}
    if submission.spelling("checkGoal"):
        stand_ins["checkSameBoard"] = check_same_board
    spellings = {
        name: own for name in (*stand_ins, "createStart") if (own := submission.spelling(name))
    }
    originals = {name: names[own] for name, own in spellings.items()}
    submission.said()
    try:
        for name, own in spellings.items():
            names[own] = stand_ins.get(name, lambda *_, **__: form.make(cells))
        returned = solve(*arguments, **keywords)
    except SystemExit as stop:  # as good as a return, once the result is out
        returned = stop.code
        if run.last is None and not (type(returned) is str or (said := [submission.said()])[0]):
            raise
    finally:
        for name, own in spellings.items():
            names[own] = originals[name]
    run.said = "\n".join(
        [*said, submission.said(), returned if type(returned) is str else ""]
    ).strip()
    return run


def _board(submission: Submission, form: BoardForm, argument: Any) -> object:
    """checkGoal may be given a state in place of its board, or something else altogether."""
    try:
        return form.read(argument)
    except Exception:
        board = member(submission, argument, "board")
        return None if board is None else form.read(board)
