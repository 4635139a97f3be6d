"""Keep telling the host which line a program is at, so that the last report says where it stopped.

Tracing would slow the program tenfold, and it would be stopped somewhere else. So its statements
get cheap tests instead, which call `_look` when a statement first runs, and then ever more rarely.
A report is "where 12 running main.py". In place of "running", it may say that a loop "repeats" an
earlier state, that a loop is "stuck" because its condition cannot change, or that it is "recursing".
"""

import ast
import builtins
import os
import random
import sys
from collections import ChainMap
from collections.abc import Callable, Iterator
from itertools import chain, count, islice, repeat
from traceback import walk_stack
from types import FrameType
from typing import Any, NamedTuple

from .conditions import FixedCondition, fixed_condition
from .digests import digest, without_special_names

_SLOWING = 1.3  # each wait between two looks is this many times the one before
_LOOKS_BACK = 3  # so that a loop must have run for about half of the time to be named
DEEP_RECURSION = 1000  # calls under way; Python's usual limit allows no more
_EXITS = {"exit", "quit", "_exit", "SystemExit"}
_MOST_DIGESTS, _MOST_BYTES = 300, 300_000
# With anything else, such as a clock or a file, the same variables could lead to another course.
_PREDICTABLE_MODULES = {
    *("__future__", "abc", "array", "bisect", "collections", "copy", "dataclasses", "enum"),
    *("fractions", "functools", "heapq", "itertools", "math", "operator", "pprint", "queue"),
    *("random", "re", "string", "sys", "typing"),
}
_UNPREDICTABLE_NAMES = {
    *("input", "open", "stdin", "stdout", "modules", "eval", "exec", "__import__", "id"),
    *("SystemRandom", "seed"),
}


class _Point(NamedTuple):
    """A place in the program that can call `_look`."""

    path: str
    line: int
    loop_end: int = 0  # for the start of a loop's body, the body's last line
    can_prove: bool = False  # whether this loop has no state besides the program's variables
    condition: FixedCondition | None = None


class Whereabouts:
    def __init__(self, root: str, tell: Callable[[str], object]) -> None:
        self._root, self._tell = root, tell
        self._own_modules = {
            name.removesuffix(".py")
            for _, folders, files in os.walk(root)
            for name in folders + files
        } - sys.stdlib_module_names
        self._points: list[_Point] = []
        self._wanted: list[bool] = []  # for each point, whether it should call at its next turn
        self._visited: set[int] = set()
        self._history: list[set[int]] = []  # the runs of loops that each look found under way
        self._states: set[tuple[int, bytes]] = set()
        self._digests_left, self._is_predictable = _MOST_DIGESTS, True
        self._catchers: list[tuple[str, range]] = []  # lines where an exception may end a loop
        self._can_exit = False
        vars(builtins).update(
            __wanted__=self._wanted, __look__=self._look, __serial__=count().__next__
        )
        self._wait()

    def instrument(self, statement: ast.stmt, path: str) -> list[ast.stmt]:
        """Return the statements to run in place of a top-level statement."""
        self._is_predictable &= not any(map(self._is_unpredictable, ast.walk(statement)))
        for node in ast.walk(statement):
            self._can_exit |= (getattr(node, "id", None) or getattr(node, "attr", None)) in _EXITS
            if isinstance(node, ast.With) or getattr(node, "handlers", None):
                last_line = node.body[-1].end_lineno  # type: ignore[attr-defined]
                self._catchers.append((path, range(node.lineno, last_line + 1)))  # type: ignore[attr-defined]
        return self._block([statement], path)

    def _is_unpredictable(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = [alias.name for alias in node.names]
            modules = names if isinstance(node, ast.Import) else [node.module or ""]
            others = {name.partition(".")[0] for name in modules if name} - self._own_modules
            return bool(others - _PREDICTABLE_MODULES or _UNPREDICTABLE_NAMES & {*names})
        return (getattr(node, "id", None) or getattr(node, "attr", None)) in _UNPREDICTABLE_NAMES

    def _block(self, statements: list[ast.stmt], path: str) -> list[ast.stmt]:
        block = []
        for statement in statements:
            node: Any = statement
            condition = fixed_condition(node) if isinstance(node, ast.While) else None
            for part in (node, *getattr(node, "handlers", ()), *getattr(node, "cases", ())):
                for field in ("body", "orelse", "finalbody"):
                    if inner := getattr(part, field, None):
                        setattr(part, field, self._block(inner, path))
            is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
            if not (is_text or getattr(node, "module", "") == "__future__"):
                block.append(self._call(_Point(path, node.lineno), counts=False))
            if isinstance(node, ast.While | ast.For):
                pauses = any(
                    isinstance(inner, ast.Yield | ast.YieldFrom | ast.Await)
                    for inner in ast.walk(node)
                )
                block.append(_parse(f"__loop{len(self._points)}__ = __serial__()", node.lineno))
                last_line = node.body[-1].end_lineno or 0
                can_prove = type(node) is ast.While and not pauses
                point = _Point(path, node.lineno, last_line, can_prove, condition)
                node.body.insert(0, self._call(point, counts=True))
            elif isinstance(node, ast.FunctionDef):
                start = int(ast.get_docstring(node) is not None)
                node.body.insert(start, self._call(_Point(path, node.lineno), counts=True))
            block.append(statement)
        return block

    def _call(self, point: _Point, counts: bool) -> ast.stmt:
        number = len(self._points)
        self._points.append(point)
        self._wanted.append(True)
        is_due = " or __due__()" if counts else ""
        return _parse(f"if __wanted__[{number}]{is_due}: __look__({number})", point.line)

    def _wait(self) -> None:
        turns = int(_SLOWING ** min(len(self._history), 70))
        vars(builtins)["__due__"] = chain(repeat(False, turns), repeat(True)).__next__

    def _look(self, number: int) -> None:
        point, frame = self._points[number], sys._getframe(1)
        was_wanted, self._wanted[number] = self._wanted[number], False
        if number not in self._visited:
            self._visited.add(number)
            self._history.clear()
            self._report_place(frame, point.path, point.line)
        elif was_wanted:
            self._compare_state(number, frame)
            return
        else:
            self._report_loop(frame)
        self._wait()

    def _report_loop(self, frame: FrameType) -> None:
        """Report the innermost loop that has run for long, or else the call that is under way."""
        frames = self._own_frames(frame)
        loops = [(serial, number) for _, serial, number in self._loops(frames)]
        self._history.append({serial for serial, _ in loops})
        earlier = self._history[max(0, len(self._history) - 1 - _LOOKS_BACK)]
        if lasting := [loop for loop in loops if loop[0] in earlier]:
            point = self._points[number := max(lasting)[1]]
            self._wanted[number] = point.can_prove
            self._report_place(frame, point.path, point.line)
        else:
            caller = frames[:2][-1]
            self._report_place(frame, caller.f_code.co_filename, caller.f_lineno)

    def _report_place(self, frame: FrameType, path: str, line: int) -> None:
        """Report this line, unless the calls and loops that are under way show a cause."""
        frames = self._own_frames(frame)
        if len(frames) == DEEP_RECURSION:
            self._report(frames[1].f_code.co_filename, frames[1].f_lineno, "recursing")
        elif stuck := [
            (serial, number)
            for own, serial, number in self._loops(frames)
            if self._is_stuck(self._points[number], own)
        ]:
            point = self._points[max(stuck)[1]]
            self._report(point.path, point.line, "stuck")
        else:
            self._report(path, line)

    def _is_stuck(self, loop: _Point, frame: FrameType) -> bool:
        if not loop.condition or self._can_exit:
            return False
        callers = [(own.f_code.co_filename, own.f_lineno) for own in self._own_frames(frame)[1:]]
        may_be_caught = any(
            path == catcher and line in lines
            for path, line in [(loop.path, loop.line), *callers]
            for catcher, lines in self._catchers
        )
        private = {*frame.f_code.co_varnames} - {*frame.f_code.co_cellvars}
        variables = ChainMap(dict(frame.f_locals), frame.f_globals)
        return not may_be_caught and loop.condition.holds(variables, private)

    def _loops(self, frames: list[FrameType]) -> Iterator[tuple[FrameType, int, int]]:
        """Yield the frame, the serial number and the point of each loop that is under way."""
        loops = [(number, point) for number, point in enumerate(self._points) if point.loop_end]
        for own in frames:
            path, line = own.f_code.co_filename, own.f_lineno
            for number, point in loops:
                is_inside = point.path == path and point.line <= line <= point.loop_end
                if is_inside and (serial := own.f_locals.get(f"__loop{number}__")) is not None:
                    yield own, serial, number

    def _own_frames(self, innermost: FrameType) -> list[FrameType]:
        frames = (frame for frame, _ in walk_stack(innermost))
        own = (frame for frame in frames if frame.f_code.co_filename.startswith(self._root))
        return [*islice(own, DEEP_RECURSION)]

    def _compare_state(self, number: int, frame: FrameType) -> None:
        """A loop that starts two turns in the same state will do so for ever."""
        self._digests_left -= 1
        if not self._is_predictable or self._digests_left < 0:
            return
        variables = [*map(without_special_names, (frame.f_locals, frame.f_globals))]
        if state := digest([variables, random.getstate()], _MOST_BYTES, self._root):
            key = frame.f_locals[f"__loop{number}__"], state
            if key in self._states:
                self._report(self._points[number].path, self._points[number].line, "repeats")
                self._tell("exit 0")
            self._states.add(key)

    def _report(self, path: str, line: int, verdict: str = "running") -> None:
        file = os.path.relpath(path, self._root).replace(os.sep, "/")
        self._tell(f"where {line} {verdict} {file}")


def _parse(source: str, line: int) -> ast.stmt:
    return ast.increment_lineno(ast.parse(source).body[0], line - 1)
