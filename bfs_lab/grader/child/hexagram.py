"""Running a port of slide_star.c or slide_star_max.c."""

from __future__ import annotations

from .loader import MissingNameError, Submission, key, parameters, plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ENTRY = ("search", "main")


def run(submission: Submission, boards: dict[str, list[int]]) -> str:
    """What the program prints with these globals. It is loaded anew, as the C would be."""
    waiting = {key(name): name for name in boards}

    def replace(names: dict[str, Any]) -> None:
        # Straight after its assignment, before a later line can copy the article's board.
        for own in [own for own in names if key(own) in waiting]:
            if name := waiting.pop(key(own), None):
                names[own] = _like(names[own], boards[name])

    has_main = submission.spelling("main") is not None
    is_script = submission.runs_itself and not has_main
    submission.load(is_script, replace)
    if waiting:
        raise MissingNameError(", ".join(waiting.values()))
    if not is_script:
        submission.printed()
        try:
            if has_main:
                _call_main(submission)
            else:
                _prepare(submission)
                submission.function("search")()
        except SystemExit:
            pass  # the C's `return 0`
    printed = submission.printed()
    failures = [error for error in submission.errors if not isinstance(error, SystemExit)]
    if is_script and failures and "総数" not in printed:
        raise failures[-1]
    return printed


def _call_main(submission: Submission) -> None:
    main = submission.function("main")
    argv = [submission.path]
    arguments: dict[int, list[object]] = {1: [argv], 2: [len(argv), argv]}
    main(*arguments.get(_required(main), []))


def _prepare(submission: Submission) -> None:
    """Call init or, without it, each function named like init_table."""
    init = submission.spelling("init")
    names = [init] if init else [name for name in submission.names if key(name).startswith("init")]
    for name in names:
        if callable(function := submission.names[name]) and not _required(function):
            function()


def _required(function: Any) -> int:
    return sum(each.default is each.empty for each in parameters(function))


def hash_values(submission: Submission, boards: list[str]) -> list[object]:
    submission.load()
    hash_value = submission.function("hash_value")
    _prepare(submission)
    model = submission.names.get(submission.spelling("init_state") or "", [])
    return [plain(hash_value(_like(model, [*map(int, board)]))) for board in boards]


def _like(model: Any, cells: list[int]) -> Any:
    """The cells, in the kind of sequence that the student uses."""
    if isinstance(model, str):
        return "".join(map(str, cells))
    if hasattr(model, "typecode"):  # array.array
        return type(model)(model.typecode, cells)
    if type(model).__module__ == "numpy":
        return __import__("numpy").array(cells, model.dtype)
    return type(model)(cells)
