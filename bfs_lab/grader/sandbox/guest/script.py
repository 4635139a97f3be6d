"""Run a submission's top-level statements, and stop those that start the program."""

from __future__ import annotations
import __future__

import ast
import sys
from collections.abc import Callable, Iterable, Iterator
from types import FrameType
from typing import Any

WHOLE_PROGRAM = "<top level>"  # As the name of a function to call, it means the file itself.
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
_COROUTINE = 0x80  # a code object's flag
_TOOL = 4  # a number of sys.monitoring that no standard tool has
_Watch = Callable[[FrameType], None]
_watch: _Watch | None = None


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

    def watch(frame: FrameType) -> None:
        if not reached and (wanted(frame) if callable(wanted) else frame.f_code.co_name == wanted):
            reached.append(Reached(frame))
            raise reached[0]

    before = _watch_calls(watch if wanted else None)  # An import may bring us here again.
    try:
        work()
    except BaseException:
        if not reached:
            raise
    finally:
        _watch_calls(before)
    return reached[0] if reached else None


def _watch_calls(watch: _Watch | None) -> _Watch | None:
    """Have `watch` see the frame of each function that starts. Return the previous watcher."""
    global _watch
    before, _watch = _watch, watch
    if sys.version_info >= (3, 12):
        # A profiler also hears every return and built-in call, so it would burn several times the fuel.
        monitoring, start = sys.monitoring, sys.monitoring.events.PY_START
        if not monitoring.get_tool(_TOOL):
            monitoring.use_tool_id(_TOOL, "bfs-lab")
        monitoring.register_callback(_TOOL, start, watch and (lambda *_: watch(sys._getframe(1))))
        monitoring.set_events(_TOOL, start if watch else 0)
    else:  # Only a trusted run can have such an old Python.
        sys.setprofile(watch and (lambda frame, event, _: event == "call" and watch(frame)))
    return before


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


def read_names(trees: Iterable[ast.AST]) -> set[str]:
    nodes = (node for tree in trees for node in ast.walk(tree))
    return {node.id for node in nodes if isinstance(node, ast.Name) and type(node.ctx) is ast.Load}


def runnable(body: list[ast.stmt], path: str, names: dict[str, Any]) -> Callable[[], object]:
    """Compile statements. This can raise SyntaxError, as for a return outside a function."""
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    if names.get("annotations") is __future__.annotations:
        flags |= __future__.annotations.compiler_flag
    code = compile(ast.Module(body, []), path, "exec", flags, dont_inherit=True)
    if code.co_flags & _COROUTINE:
        return lambda: __import__("asyncio").run(eval(code, names))
    return lambda: exec(code, names)
