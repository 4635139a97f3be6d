"""Watch a translation run, statement by statement.

The translation's own source is parsed, a call to an observer is put beside each statement, and the
result is run in a namespace of its own. sys.settrace would do less: what it reports for a
condition of several lines differs between Python versions, and it gives no condition's value.
"""

import ast
import inspect
from collections.abc import Callable, Collection
from types import ModuleType
from typing import Any

Observer = Callable[[int, Any, dict[str, Any]], None]
"""Takes a line of the file, its outcome and the local variables.

The outcome is a condition's value, whether a `for` goes round again, a returned value, or None.
"""


class StopWatching(Exception):  # noqa: N818 (a signal, not an error)
    """An observer raises this to end the run."""


class Listing:
    """A module's source, with the functions that are to be watched."""

    def __init__(self, module: ModuleType, *functions: str, source: str | None = None) -> None:
        self.module = module
        self.lines = (source or inspect.getsource(module)).splitlines()
        self.tree = ast.parse("\n".join(self.lines))
        self.functions = [
            node
            for node in self.tree.body
            if isinstance(node, ast.FunctionDef) and node.name in functions
        ]

    def numbers(self) -> list[int]:
        return [n for f in self.functions for n in range(f.lineno, (f.end_lineno or 0) + 1)]

    def load(self, observer: Observer, only: Collection[int] | None = None) -> dict[str, Any]:
        """Run the module, once, with its functions reporting to `observer`; return its globals."""

        def report(line: int, outcome: Any, variables: dict[str, Any]) -> Any:
            observer(line, outcome, variables)
            return outcome

        for function in self.functions:
            function.body = _Reporter(only).block(function.body)
        names = {"__name__": self.module.__name__, "__package__": self.module.__package__}
        namespace: dict[str, Any] = {**names, "_report": report}
        # Our own source, never a user's text.
        exec(compile(ast.fix_missing_locations(self.tree), "<observed>", "exec"), namespace)
        return namespace


def call_with_locals(name: str, like: ast.AST, *arguments: ast.expr) -> ast.expr:
    variables = ast.Call(ast.Name("locals", ast.Load()), [], [])
    return ast.copy_location(
        ast.Call(ast.Name(name, ast.Load()), [*arguments, variables], []), like
    )


class _Reporter:
    def __init__(self, only: Collection[int] | None) -> None:
        self.only = only

    def block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        return [new for statement in statements for new in self._statement(statement)]

    def _statement(self, node: ast.stmt) -> list[ast.stmt]:
        if isinstance(node, ast.If | ast.While):
            node.test = self._condition(node.test)
            node.body, node.orelse = self.block(node.body), self.block(node.orelse)
        elif isinstance(node, ast.For):
            node.body = [self._after(node, True), *self.block(node.body)]
            node.orelse = [self._after(node, False)]
        elif isinstance(node, ast.Return):
            node.value = self._reported(node, node.value or ast.Constant(None))
        elif _does_something(node):
            return [node, self._after(node, None)]
        return [node]

    def _condition(self, test: ast.expr) -> ast.expr:
        if isinstance(test, ast.BoolOp) and test.lineno != test.end_lineno:
            test.values = [self._reported(part, part) for part in test.values]  # a step a line
            return test
        return self._reported(test, test)

    def _after(self, node: ast.stmt, outcome: bool | None) -> ast.stmt:
        return ast.copy_location(ast.Expr(self._reported(node, ast.Constant(outcome))), node)

    def _reported(self, node: ast.stmt | ast.expr, outcome: ast.expr) -> ast.expr:
        if self.only is not None and node.lineno not in self.only:
            return outcome
        return call_with_locals("_report", node, ast.Constant(node.lineno), outcome)


def _does_something(node: ast.stmt) -> bool:
    if isinstance(node, ast.Expr):
        return not isinstance(node.value, ast.Constant)  # a docstring
    return getattr(node, "value", None) is not None  # not a declaration or a nested def
