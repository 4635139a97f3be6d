"""Find the variables that keep a changed value from one call to the next, and put them back."""

import ast
import copy
import os
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from types import FunctionType
from typing import Any, NamedTuple

from .digests import cell_values, digest, without_special_names
from .imports import own_modules
from .loader import Submission
from .shapes import is_boolean, is_text, list_of, record

_MOST_BYTES, _MOST_REPORTED = 8 << 20, 8
_UNSET = object()
# The requests that the grader may send besides those of the harness. Each is a method of KeptState.
REPLY_SHAPES = {
    "remember_variables": lambda reply: reply is None,
    "changed_variables": list_of(
        record(name=is_text, file=is_text, line=lambda line: type(line) is int),
        range(_MOST_REPORTED + 1),
    ),
    "restore_variables": is_boolean,
}


class _Place(NamedTuple):
    name: str
    file: str
    line: int


class _Variable(NamedTuple):
    place: _Place
    value: Any
    assign: Callable[[Any], object]


class KeptState:
    def __init__(self, submission: Submission) -> None:
        self._submission = submission
        self._digests: dict[_Place, bytes | None] = {}
        self._copies: dict[_Place, Any] = {}

    def remember_variables(self) -> None:
        for place, value, _ in self._variables():
            self._digests[place] = digest(value, _MOST_BYTES)
            with suppress(Exception):  # a generator, for example, cannot be copied
                self._copies[place] = copy.deepcopy(value)

    def changed_variables(self) -> list[dict[str, Any]]:
        return [variable.place._asdict() for variable in self._changed()]

    def restore_variables(self, numbers: list[int]) -> bool:
        """Give these of the changed variables their first values. Return False if one cannot be."""
        changed = self._changed()
        return all(self._restore(changed[number]) for number in numbers)

    def _changed(self) -> list[_Variable]:
        changed = (
            variable
            for variable in self._variables()
            if self._digests.get(variable.place, b"") != digest(variable.value, _MOST_BYTES)
        )
        return [*changed][:_MOST_REPORTED]

    def _restore(self, variable: _Variable) -> bool:
        place, value, assign = variable
        if place in self._digests and place not in self._copies:
            return False
        first = self._copies.get(place, _UNSET)
        # Change a container in place, because other variables may refer to it.
        if type(first) is type(value) and isinstance(value, list | deque | dict | set):
            value.clear()
            (value.update if isinstance(value, dict | set) else value.extend)(first)
        else:
            assign(first)
        return True

    def _variables(self) -> Iterator[_Variable]:
        submission = self._submission
        for _, names in own_modules(submission.root):
            if tree := submission.trees.get(path := names["__file__"]):
                file = os.path.relpath(path, submission.root).replace(os.sep, "/")
                finder = _Finder(path, file, tree)
                yield from finder.in_namespace(names, "", tree, partial(_set_item, names))
                if isinstance(submission.instance, submission.wrapper or ()):
                    yield from finder.in_attributes(submission.instance, "self")


class _Finder:
    """Finds the variables that one file creates, each with the line that first assigns it."""

    def __init__(self, path: str, file: str, tree: ast.Module) -> None:
        self._path, self._file, self._tree = path, file, tree
        self._visited: set[int] = set()

    def in_namespace(
        self, names: Any, prefix: str, scope: ast.AST, assign: Callable[[str, Any], object]
    ) -> Iterator[_Variable]:
        for name, value in without_special_names(names).items():
            if isinstance(value, type):
                yield from self._in_class(value)
            elif isinstance(value, FunctionType) or "__wrapped__" in dir(value):
                yield from self._in_function(value, prefix + name)
            elif line := _first_assignment(scope, name, is_attribute=False) or (
                prefix and _first_assignment(self._tree, name, is_attribute=True)
            ):
                place = _Place(prefix + name, self._file, line)
                yield _Variable(place, value, partial(assign, name))

    def in_attributes(self, owner: object, shown: str) -> Iterator[_Variable]:
        for name, value in without_special_names(getattr(owner, "__dict__", {})).items():
            if line := _first_assignment(self._tree, name, is_attribute=True):
                place = _Place(f"{shown}.{name}", self._file, line)
                yield _Variable(place, value, partial(_set_attribute, owner, name))

    def _is_new(self, value: object) -> bool:
        is_new = id(value) not in self._visited
        self._visited.add(id(value))
        return is_new

    def _in_class(self, owner: type) -> Iterator[_Variable]:
        for node in _definitions(self._tree):
            if isinstance(node, ast.ClassDef) and node.name == owner.__name__:
                if self._is_new(owner):
                    assign = partial(_set_attribute, owner)
                    yield from self.in_namespace(vars(owner), f"{node.name}.", node, assign)
                return

    def _in_function(self, function: Any, shown: str) -> Iterator[_Variable]:
        if not self._is_new(function):
            return
        if wrapped := getattr(function, "__wrapped__", None):
            yield from self._in_function(wrapped, shown)
        if not isinstance(function, FunctionType) or function.__code__.co_filename != self._path:
            return
        code = function.__code__
        yield from self.in_attributes(function, shown)
        around = [
            node
            for node in _definitions(self._tree)  # the outer functions come first
            if isinstance(node, ast.FunctionDef | ast.Lambda)
            and _first_line(node) <= code.co_firstlineno <= (node.end_lineno or 0)
        ]
        positional = code.co_varnames[: code.co_argcount]
        defaults = dict(zip(positional[::-1], (function.__defaults__ or ())[::-1], strict=False))
        for name, value in (defaults | (function.__kwdefaults__ or {})).items():
            line = around and _first_assignment(around[-1].args, name, is_attribute=False)
            place = _Place(name, self._file, line or code.co_firstlineno)
            yield _Variable(place, value, partial(_set_default, function, name))
        cells = dict(zip(code.co_freevars, function.__closure__ or (), strict=True))
        for name, value in cell_values(function).items():
            lines = (_first_assignment(outer, name, is_attribute=False) for outer in around[-2::-1])
            if isinstance(value, FunctionType):
                yield from self._in_function(value, name)
            elif (line := next(filter(None, lines), 0)) and self._is_new(cells[name]):
                assign = partial(_set_attribute, cells[name], "cell_contents")
                yield _Variable(_Place(name, self._file, line), value, assign)


def _first_line(function: ast.FunctionDef | ast.Lambda) -> int:
    return min(node.lineno for node in [function, *getattr(function, "decorator_list", [])])


@cache
def _definitions(tree: ast.Module) -> list[ast.AST]:
    kinds = (ast.ClassDef, ast.FunctionDef, ast.Lambda)
    return [node for node in ast.walk(tree) if isinstance(node, kinds)]


def _first_assignment(scope: ast.AST, name: str, is_attribute: bool) -> int:
    """Return the line of the least deeply nested assignment to a name, or 0 if there is none."""
    return _assignments(scope).get(f".{name}" if is_attribute else name, 0)


@cache
def _assignments(scope: ast.AST) -> dict[str, int]:
    lines: dict[str, int] = {}
    for node in ast.walk(scope):
        if isinstance(node, ast.arg) and not isinstance(scope, ast.Module):
            lines.setdefault(node.arg, node.lineno)
        elif isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store):
            name = node.id if isinstance(node, ast.Name) else f".{node.attr}"
            lines.setdefault(name, node.lineno)
    return lines


def _set_item(names: dict[str, Any], name: str, value: object) -> None:
    if value is _UNSET:
        del names[name]
    else:
        names[name] = value


def _set_attribute(owner: object, name: str, value: object) -> None:
    if value is _UNSET:
        delattr(owner, name)
    else:
        setattr(owner, name, value)


def _set_default(function: FunctionType, name: str, value: object) -> None:
    if function.__kwdefaults__ and name in function.__kwdefaults__:
        function.__kwdefaults__[name] = value
        return
    defaults, code = [*(function.__defaults__ or ())], function.__code__
    defaults[code.co_varnames.index(name) - code.co_argcount] = value
    function.__defaults__ = tuple(defaults)
