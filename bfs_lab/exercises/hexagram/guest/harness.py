"""Run a student's port of slide_star.c or slide_star_max.c."""

import ast
import builtins
import sys
from typing import Any

from ....grader.sandbox.guest.imports import own_modules
from ....grader.sandbox.guest.loader import Submission
from ....grader.sandbox.guest.names import (
    MissingNameError,
    normalise_name,
    required_count,
    safe_value,
)
from ....grader.sandbox.guest.script import run_until
from ....grader.sandbox.guest.shapes import Shape, is_safe_value, is_text, list_of, optional

ENTRY = ("search", "main")
INPUT_TEXT, ALLOWS_INPUT_IN_CALLS = "", True  # input() may be a pause, like getchar() in C
_CELLS = 13
_ARTICLE_BOARDS = {"1111110222222": "init_state", "2222220111111": "final_state"}


def run(submission: Submission, boards: dict[str, list[int]]) -> str:
    """Return what the program prints for these boards. It is reloaded for every run."""
    roles = {
        normalise_name(own): name
        for name in boards
        for own in (name, submission.alias(name) or name)
    }
    found = set()

    def board(value: Any, own: str = "") -> Any:
        """Replace a start or goal, recognised by its name or by being the article's board."""
        cells = _cells(value)
        name = cells and (roles.get(normalise_name(own)) or _ARTICLE_BOARDS.get(cells))
        if name not in boards:
            return value
        found.add(name)
        return _in_same_type(value, boards[name])

    def replace_in_helpers(names: dict[str, Any]) -> None:
        for _, module in own_modules(submission.root):
            module.update(
                {
                    own: board(module[own], own)
                    for own in module
                    if normalise_name(own) in roles and roles[normalise_name(own)] not in replaced
                }
            )
        replaced.update(found)

    replaced: set[str] = set()
    vars(builtins)["__board__"] = board
    is_script = submission.runs_itself
    submission.load(
        is_script, replace_in_helpers, _BoardMarker(set(roles)).mark if boards else None
    )
    if not is_script:
        submission.printed()
        _start(submission)
    printed = submission.printed()
    failures = [
        error for error in submission.errors if not isinstance(error, SystemExit | EOFError)
    ]
    # An error after the results are printed costs no marks. But when an edit is being tried, any
    # error counts, because an edit that only delays it has fixed nothing.
    has_results = any(word in printed.lower() for word in ("総数", "total"))
    has_own_error = any(not isinstance(error, ModuleNotFoundError) for error in failures)
    if is_script and failures and ((submission.is_trial and has_own_error) or not has_results):
        raise failures[-1]
    if boards.keys() - found:
        raise MissingNameError(", ".join(name for name in boards if name not in found))
    return printed


class _BoardMarker(ast.NodeTransformer):
    """Wrap every expression that may be a start or goal board in a call of __board__."""

    def __init__(self, names: set[str]) -> None:
        self._names = names

    def mark(self, tree: ast.Module) -> ast.Module:
        self.visit(tree)
        return ast.fix_missing_locations(tree)

    def visit(self, node: Any) -> Any:
        self.generic_visit(node)
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            own = getattr(target, "id", None) or getattr(target, "attr", "")
            if normalise_name(own) in self._names:
                node.value = _wrap_in_call(node.value, own)
        elif _looks_like_a_board(node):
            return _wrap_in_call(node, "")
        return node


def _looks_like_a_board(node: Any) -> bool:
    if isinstance(node, ast.List | ast.Tuple):
        return len(node.elts) == _CELLS and isinstance(node.ctx, ast.Load)
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):  # [1] * 6 + [0] + [2] * 6
        return isinstance(getattr(node.right, "left", None), ast.List | ast.Tuple)
    return isinstance(node, ast.Constant) and node.value in _ARTICLE_BOARDS


def _wrap_in_call(value: ast.expr, own: str) -> ast.expr:
    call = ast.Call(ast.Name("__board__", ast.Load()), [value, ast.Constant(own)], [])
    return ast.copy_location(call, value)


def _cells(value: Any) -> str | None:
    """Return a sequence of 13 digits as a string, or None for any other value."""
    try:
        cells = "".join(str(int(cell)) for cell in value) if len(value) == _CELLS else ""
    except (TypeError, ValueError):
        return None
    return cells if len(cells) == _CELLS else None


def _start(submission: Submission) -> None:
    """Start a program that does not start itself."""
    try:
        if submission.own_name("main"):
            main, argv = submission.function("main"), [submission.path]
            arguments: dict[int, list[object]] = {1: [argv], 2: [len(argv), argv]}
            main(*arguments.get(required_count(main), []))
        else:
            _initialise(submission)
            submission.function("search")()
    except SystemExit:
        pass  # sys.exit(0) is a common translation of C's `return 0`


def _initialise(submission: Submission) -> None:
    """Call init. If there is none, call each function with a name such as init_table."""
    init = submission.own_name("init")
    names = (
        [init]
        if init
        else [name for name in submission.names if normalise_name(name).startswith("init")]
    )
    for name in names:
        if callable(function := submission.names[name]) and not required_count(function):
            function()


def hash_values(submission: Submission, boards: list[str]) -> list[object] | None:
    """Return hash_value for each board, or None if the program ends without calling it.

    The program first runs until it calls hash_value. That sets up its tables and shows which type
    it uses for a board.
    """
    own = getattr(submission.function("hash_value"), "__name__", None)
    is_script = submission.runs_itself
    submission.load(is_script, until=own)
    reached, has_failed = submission.reached if is_script else None, bool(submission.errors)
    if not is_script:
        try:
            reached = run_until(own, lambda: _start(submission))
        except Exception:
            has_failed = True
    if reached is None and not has_failed and own:
        return None
    hash_value = submission.function("hash_value")
    if reached is None:
        _initialise(submission)
        arguments = [submission.names.get(submission.own_name("init_state") or "", [0] * _CELLS)]
    else:
        arguments = reached.arguments[hasattr(hash_value, "__self__") :]
    place = next((n for n, argument in enumerate(arguments) if _cells(argument)), 0)
    before, model, after = arguments[:place], arguments[place], arguments[place + 1 :]
    return [
        safe_value(hash_value(*before, _in_same_type(model, [*map(int, board)]), *after))
        for board in boards
    ]


def _in_same_type(model: Any, cells: list[int]) -> Any:
    """Convert the cells to the type of sequence that the student uses."""
    if isinstance(model, str):
        return "".join(map(str, cells))
    if hasattr(model, "typecode"):  # array.array
        return type(model)(model.typecode, cells)
    if type(model).__module__ == "numpy":
        return sys.modules["numpy"].array(cells, model.dtype)
    return type(model)(cells)


def reply_shape(name: str, boards: Any) -> Shape:
    return is_text if name == "run" else optional(list_of(is_safe_value, len(boards)))
