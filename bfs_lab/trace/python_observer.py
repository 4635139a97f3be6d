"""Observe a literal Python translation as it runs, one statement at a time.

We parse the translation's source, add a call to an observer at each statement, and run the result
in a separate namespace. sys.settrace is not enough: it does not give a condition's value, and what
it reports for a condition of several lines depends on the Python version.
"""

import ast
import inspect
from collections.abc import Callable, Collection
from types import ModuleType
from typing import Any

from ..text.python_syntax import parse_module

Observer = Callable[[int, Any, dict[str, Any]], None]
"""Is called with a line number, the outcome of that line, and the local variables.

The outcome is a condition's value, whether a `for` repeats, a returned value, or None.
"""


class StopWatching(Exception):  # noqa: N818 (a signal, not an error)
    """An observer raises this to end the run."""


class WatchedModule:
    """A module's source, with the functions that are to be watched."""

    def __init__(self, module: ModuleType, *functions: str, source: str | None = None) -> None:
        self.module = module
        self.lines = (source or inspect.getsource(module)).splitlines()
        self.tree = parse_module("\n".join(self.lines))
        self.functions = [
            node
            for node in self.tree.body
            if isinstance(node, ast.FunctionDef) and node.name in functions
        ]

    def numbers(self) -> list[int]:
        """Return the numbers of the lines of the watched functions."""
        return [n for f in self.functions for n in range(f.lineno, (f.end_lineno or 0) + 1)]

    def code(self) -> dict[int, str]:
        return {number: self.lines[number - 1] for number in self.numbers()}

    def load(self, observer: Observer, only: Collection[int] | None = None) -> dict[str, Any]:
        """Run the module and return its globals. Call this only once, because it changes the tree.

        The watched functions report each line, or each line in `only`, to `observer`.
        """

        def report(line: int, outcome: Any, variables: dict[str, Any]) -> Any:
            observer(line, outcome, variables)
            return outcome

        for function in self.functions:
            function.body = _Reporter(only).block(function.body)
        names = {"__name__": self.module.__name__, "__package__": self.module.__package__}
        namespace: dict[str, Any] = {**names, "_report": report}
        # This is always our own source, and never text from a user.
        exec(compile(ast.fix_missing_locations(self.tree), "<observed>", "exec"), namespace)
        return namespace


def call_with_locals(name: str, like: ast.AST, *arguments: ast.expr) -> ast.expr:
    """Build the expression `name(*arguments, locals())`, at the position of `like`."""
    variables = ast.Call(ast.Name("locals", ast.Load()), [], [])
    return ast.copy_location(
        ast.Call(ast.Name(name, ast.Load()), [*arguments, variables], []), like
    )


class _Reporter:
    """Rewrites statements so that each one calls `_report`."""

    def __init__(self, only: Collection[int] | None) -> None:
        self.only = only

    def block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        return [new for statement in statements for new in self._statement(statement)]

    def _statement(self, node: ast.stmt) -> list[ast.stmt]:
        if isinstance(node, ast.If | ast.While):
            node.test = self._condition(node.test)
            node.body, node.orelse = self.block(node.body), self.block(node.orelse)
        elif isinstance(node, ast.For):
            node.body = [self._report_statement(node, True), *self.block(node.body)]
            node.orelse = [self._report_statement(node, False)]
        elif isinstance(node, ast.Return):
            node.value = self._with_report(node, node.value or ast.Constant(None))
        elif _does_something(node):
            return [node, self._report_statement(node, None)]
        return [node]

    def _condition(self, test: ast.expr) -> ast.expr:
        if isinstance(test, ast.BoolOp) and test.lineno != test.end_lineno:
            # Each line of a long condition is a separate step.
            test.values = [self._with_report(operand, operand) for operand in test.values]
            return test
        return self._with_report(test, test)

    def _report_statement(self, node: ast.stmt, outcome: bool | None) -> ast.stmt:
        return ast.copy_location(ast.Expr(self._with_report(node, ast.Constant(outcome))), node)

    def _with_report(self, node: ast.stmt | ast.expr, outcome: ast.expr) -> ast.expr:
        if self.only is not None and node.lineno not in self.only:
            return outcome
        return call_with_locals("_report", node, ast.Constant(node.lineno), outcome)


def _does_something(node: ast.stmt) -> bool:
    if isinstance(node, ast.Expr):
        return not isinstance(node.value, ast.Constant)  # a docstring
    return getattr(node, "value", None) is not None  # not a declaration or a nested def
