"""Run a student's translation of the exam on a given board, and capture the path that it finds."""

import ast
from inspect import Parameter
from math import isqrt
from types import CodeType
from typing import Any

from ....grader.sandbox.guest.loader import Submission
from ....grader.sandbox.guest.names import MissingNameError, normalise_name, parameters
from .board_form import BoardForm

_SOLVE = "solveNPuzzle"
_MOST_BOARDS = 2_000  # the most boards that are reported for one run


class ObservedSearch:
    def __init__(self, form: BoardForm) -> None:
        self.form = form
        self.last: Any = None  # what printResult was given
        self.tested: list[object] = []
        self.printed = ""  # by printResult
        self.messages = ""  # printed or returned by the search itself


def form_for(submission: Submission, size: int) -> BoardForm:
    """Return the form of a board of this size. Reload a program that has stored another size."""
    names = _size_globals(submission)
    is_stale = any(submission.names[name] != size for name in names)
    if is_stale or (submission.wrapper and submission.size != size):
        submission.size = size
        submission.load(replace=lambda own: own.update(dict.fromkeys(own.keys() & names, size)))
    submission.size = size
    return BoardForm(submission, size)


def _size_globals(submission: Submission, known: dict[ast.AST, set[str]] = {}) -> set[str]:  # noqa: B006
    """Find a global such as N in solveNPuzzle(N), if functions also read it directly."""
    tree = submission.tree
    if tree not in known:
        numbers = {name for name, value in submission.names.items() if type(value) is int}
        solve = submission.own_name(_SOLVE)
        calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)] if numbers else []
        passed = {
            getattr(call.args[0], "id", "")
            for call in calls
            if call.args and solve in (getattr(call.func, "id", ""), getattr(call.func, "attr", ""))
        }
        functions = [node for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
        known.clear()
        known[tree] = passed & numbers and passed & numbers & _names_used(
            compile(ast.Module([*functions], []), "", "exec")
        )
    return known[tree]


def _names_used(code: CodeType) -> set[str]:
    return set(code.co_names).union(
        *(_names_used(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    )


def member(submission: Submission, owner: Any, name: str) -> Any:
    """Return a member or method in any spelling, or None if it is missing or undefined (未定義)."""
    try:
        for own in (name, submission.alias(name) or name):
            if own in owner if isinstance(owner, dict) else hasattr(owner, own):
                return owner[own] if isinstance(owner, dict) else getattr(owner, own)
        return getattr(
            owner,
            next(
                own
                for own in dir(owner)
                if normalise_name(own) == normalise_name(name) and own[0] != "_"
            ),
        )
    except Exception:
        return None


def previous(submission: Submission, state: Any) -> Any:
    """Return a state's prev. If it has another name, use the member that is itself a state."""
    if (found := member(submission, state, "prev")) is not None:
        return found
    values = state.values() if isinstance(state, dict) else getattr(state, "__dict__", {}).values()
    return next((value for value in values if type(value) is type(state)), None)


def path_of(submission: Submission, state: Any, form: BoardForm) -> list[object]:
    path: list[object] = []
    while (board := member(submission, state, "board")) is not None and len(path) < _MOST_BOARDS:
        path.append(form.read(board))
        state = previous(submission, state)
    if not path:
        raise MissingNameError("BoardState.board")
    return path[::-1]


def board_parameter(submission: Submission) -> Parameter | None:
    """Return solveNPuzzle's second parameter if it takes the start board."""
    _, second, *_ = *parameters(submission.function(_SOLVE)), None, None
    if second is None or second.default is second.empty or not submission.own_name("createStart"):
        return second
    name = normalise_name(second.name)
    has_board_name = any(word in name for word in ("board", "start", "init"))
    is_a_limit = isinstance(second.default, int) or "max" in name or "limit" in name
    return second if has_board_name and not is_a_limit else None


def solve_board(submission: Submission, cells: list[int], printing: bool = False) -> ObservedSearch:
    """Run the search, with our replacements for createStart, checkGoal and printResult."""
    submission.function(_SOLVE)
    run = ObservedSearch(form := form_for(submission, isqrt(len(cells))))
    solve, names = submission.function(_SOLVE), submission.names
    messages = []

    def print_result(state: Any = None, *more: Any, **named: Any) -> None:
        run.last = next(iter(named.values())) if state is None and named else state
        if printing:
            messages.append(submission.take_output())
            names[spellings["printResult"]] = originals["printResult"]  # it may call itself
            originals["printResult"](*([] if state is None else [state]), *more, **named)
            run.printed = submission.printed()[:100_000]

    def check_goal(*boards: Any, **named: Any) -> Any:
        if not printing and len(run.tested) < _MOST_BOARDS:
            run.tested.append(
                [
                    _read_board_argument(submission, form, argument)
                    for argument in (*boards, *named.values())[:2]
                ]
            )
        return originals["checkGoal"](*boards, **named)

    def check_same_board(*arguments: Any, **named: Any) -> Any:
        """Call checkSameBoard without recording any calls that it makes to checkGoal."""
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
    replacements: dict[str, Any] = {"printResult": print_result, "checkGoal": check_goal}
    if submission.own_name("checkGoal"):
        replacements["checkSameBoard"] = check_same_board
    spellings = {
        name: own for name in (*replacements, "createStart") if (own := submission.own_name(name))
    }
    originals = {name: names[own] for name, own in spellings.items()}
    submission.take_output()
    try:
        for name, own in spellings.items():
            names[own] = replacements.get(name, lambda *_, **__: form.make(cells))
        returned = solve(*arguments, **keywords)
    except SystemExit as stop:  # this counts as a return if the result was already given
        returned = stop.code
        if run.last is None and not (
            type(returned) is str or (messages := [submission.take_output()])[0]
        ):
            raise
    finally:
        for name, own in spellings.items():
            names[own] = originals[name]
    run.messages = "\n".join(
        [*messages, submission.take_output(), returned if type(returned) is str else ""]
    ).strip()
    return run


def _read_board_argument(submission: Submission, form: BoardForm, argument: Any) -> object:
    """Read an argument of checkGoal, which may be a board, a state or something else."""
    try:
        return form.read(argument)
    except Exception:
        board = member(submission, argument, "board")
        return None if board is None else form.read(board)
