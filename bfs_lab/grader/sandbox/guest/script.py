"""Run a submission's top-level statements, and stop those that start the program."""

from __future__ import annotations
import __future__

import ast
import sys
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any

WHOLE_PROGRAM = "<top level>"  # As the name of a function to call, it means the file itself.
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
_COROUTINE = 0x80  # a code object's flag


class Reached(BaseException):
    """Raised when the function that we are waiting for is called. It holds the call's arguments."""

    def __init__(self, frame: FrameType) -> None:
        code = frame.f_code
        self.arguments = [frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount]]


def run_until(
    wanted: str | Callable[[FrameType], bool] | None, work: Callable[[], object]
) -> Reached | None:
    """Run `work` until it first calls a function that has this name, or that passes this test."""
    reached: list[Reached] = []

    def watch(frame: FrameType, event: str, argument: object) -> None:
        if event == "call" and (
            wanted(frame) if callable(wanted) else frame.f_code.co_name == wanted
        ):
            reached.append(Reached(frame))
            raise reached[0]

    before = sys.getprofile()  # importing one of the student's modules calls this again
    sys.setprofile(watch if wanted else None)
    try:
        work()
    except BaseException:
        if not reached:
            raise
    finally:
        sys.setprofile(before)
    return reached[0] if reached else None


def statements(tree: ast.Module) -> Iterator[tuple[ast.stmt, bool]]:
    """Yield each statement, and whether it is inside `if __name__ == "__main__"`."""
    for statement in tree.body:
        test = statement.test if isinstance(statement, ast.If) else None
        if isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.Eq):
            sides = {
                getattr(side, "id", None) or str(getattr(side, "value", ""))
                for side in (test.left, *test.comparators)
            }
            if sides == {"__name__", "__main__"}:
                yield from ((guarded, True) for guarded in statement.body)  # type: ignore[attr-defined]
                continue
        yield statement, False


def is_definition(statement: ast.stmt) -> bool:
    return isinstance(statement, _DEFINITIONS)


def bound_names(statement: ast.stmt) -> Iterator[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        yield statement.name
        return
    for node in ast.walk(statement):
        if isinstance(node, ast.alias):
            yield node.asname or node.name.partition(".")[0]
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id


def runnable(body: list[ast.stmt], path: str, names: dict[str, Any]) -> Callable[[], object]:
    """Compile statements. This can raise SyntaxError, as for a return outside a function."""
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    if names.get("annotations") is __future__.annotations:
        flags |= __future__.annotations.compiler_flag
    code = compile(ast.Module(body, []), path, "exec", flags, dont_inherit=True)
    if code.co_flags & _COROUTINE:
        return lambda: __import__("asyncio").run(eval(code, names))
    return lambda: exec(code, names)
