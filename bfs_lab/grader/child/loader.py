"""Load a submission so that its top-level code does no harm."""

from __future__ import annotations
import __future__

import ast
import os
import sys
from collections import ChainMap
from collections.abc import Callable
from types import ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from inspect import Parameter
    from typing import Any

_PACKAGE = "submission"
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


class MissingNameError(Exception):
    """The submission lacks a name that the contract asks for."""


def key(name: str) -> str:
    """The same for solveNPuzzle and solve_n_puzzle."""
    return name.replace("_", "").lower()


def plain(value: Any) -> object:
    """A number or a truth value as itself, anything else as its description. No __eq__ is asked."""
    if value is None or type(value) in (bool, float) or (type(value) is int and abs(value) < 1e18):
        return value
    if type(value).__module__ == "numpy" and getattr(value, "ndim", 1) == 0:
        return plain(value.item())
    if isinstance(value, int) and int.bit_length(value) < 60:
        return int.__add__(value, 0)  # the plain number inside a subclass
    return repr(value[:60]) if type(value) is str else f"<{type(value).__name__}>"


def parameters(function: Any) -> list[Parameter]:
    """Those with names of their own."""
    import inspect  # only now: the knight needs none, and it would add to every start-up

    found = inspect.signature(function).parameters.values()
    return [each for each in found if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]


class _Names(ChainMap):  # type: ignore[type-arg]
    """The submission's globals, then those of its own modules that it imported."""

    def __setitem__(self, name: str, value: object) -> None:
        next(names for names in self.maps if name in names)[name] = value


class Submission:
    def __init__(
        self,
        file: str,
        printed: Callable[[], str],
        warned: Callable[[], str],
        entry: tuple[str, ...],
    ) -> None:
        """`printed` and `warned` take what is new on stdout and on stderr.

        `entry` names the functions that run the whole program. We call those ourselves.
        """
        self.path, self._entry = os.path.abspath(file), entry
        self.printed, self._warned = printed, warned
        self.names: Any = {}
        self.errors: list[BaseException] = []
        self.runs_itself = False

    def load(
        self, as_script: bool = False, replace: Callable[[dict[str, Any]], None] | None = None
    ) -> None:
        """Run each top-level statement on its own, so that one that fails loses nothing else.

        Unless `as_script`, those that would start the program are left out: a call of
        solveNPuzzle(3) may run for hours. `replace` may change the globals after each statement.
        """
        with open(self.path, encoding="utf-8") as file:
            source = file.read()
        statements = ast.parse(source, self.path).body
        if "random" in source:
            __import__("random").seed(0)  # the same input gets the same marks
        starters = _starters(statements, self._entry)
        self.names, self.errors = self._new_module("__main__" if as_script else None), []
        flags = 0
        for statement in statements:
            if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
                flags |= __future__.annotations.compiler_flag
            if _starts(statement, starters):
                self.runs_itself = True
                if not as_script:
                    continue
            code = compile(ast.Module([statement], []), self.path, "exec", flags, dont_inherit=True)
            try:
                exec(code, self.names)
            except MemoryError:
                raise
            except BaseException as error:
                self.errors.append(error)
            if replace:
                replace(self.names)
        modules = (vars(each) for each in self.names.values() if type(each) is ModuleType)
        folder = os.path.dirname(self.path)
        if helpers := [names for names in modules if str(names.get("__file__")).startswith(folder)]:
            self.names = _Names(self.names, *helpers)
        for failure in self.errors:
            if isinstance(failure, ImportError) and "bfs-lab's own" in str(failure):
                raise failure

    def _new_module(self, name: str | None) -> dict[str, Any]:
        folder = os.path.dirname(self.path)
        if folder not in sys.path:
            sys.path.append(folder)  # last, so that a file named random.py hides nothing
        package = sys.modules[_PACKAGE] = ModuleType(_PACKAGE)
        package.__path__ = [folder]
        module = ModuleType(name or f"{_PACKAGE}.__graded__")
        module.__package__, module.__file__ = _PACKAGE, self.path
        sys.modules[module.__name__] = module
        sys.argv = [self.path]
        return vars(module)

    def has_spoken(self) -> bool:
        return bool((self.printed() + self._warned()).strip())

    def spelling(self, name: str) -> str | None:
        """The submission's own spelling of a name."""
        if name in self.names:
            return name
        return next((own for own in self.names if key(own) == key(name) and own[0] != "_"), None)

    def function(self, *choices: str) -> Any:
        for name in choices:
            if (own := self.spelling(name)) and callable(self.names[own]):
                return self.names[own]
        raise self.errors[0] if self.errors else MissingNameError(" / ".join(choices))


def _called(node: ast.AST) -> set[str]:
    calls = (each.func for each in ast.walk(node) if isinstance(each, ast.Call))
    return {key(getattr(call, "id", None) or getattr(call, "attr", "")) for call in calls}


def _starters(statements: list[ast.stmt], entry: tuple[str, ...]) -> set[str]:
    """The first of the entry functions that is defined, and every function that leads to it."""
    calls = {key(each.name): _called(each) for each in statements if isinstance(each, _DEFINITIONS)}
    starters = {next((key(name) for name in entry if key(name) in calls), key(entry[0]))}
    while more := {name for name in calls if calls[name] & starters} - starters:
        starters |= more
    return starters


def _starts(statement: ast.stmt, starters: set[str]) -> bool:
    if isinstance(statement, _DEFINITIONS) or not _called(statement) & starters:
        return False
    return not any(isinstance(node, _DEFINITIONS) for node in ast.walk(statement))
