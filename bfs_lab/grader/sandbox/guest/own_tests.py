"""Tell a student's own tests from the code that sets their program up.

A call of a graded function is stopped before it starts, unless `TopLevel.is_setup` says otherwise.
Other top-level code can be either, such as `count = 5` before `print(tick())`. It runs at first.
If the work then fails, the grader tries the other READINGS.
"""

import ast
import builtins
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property

from . import script
from .names import normalise_name

AS_WRITTEN, WITH_PROCEDURE_CALLS = 0, -1
# A positive reading n leaves out the tests, and all but the first n - 1 statements that prepare them.
# A reading -n below that leaves out the last n - 1 calls that look like set-up.
READINGS = (99, 5, 4, 3, 2, 1, WITH_PROCEDURE_CALLS, -2, -3, -99)
_SHOWING = {"print", "pprint", "display"}
_ADDING = {"append", "appendleft", "add", "extend", "insert", "update", "setdefault"}


class TopLevel:
    """The top-level statements of one file. `graded` holds normalised names of functions."""

    def __init__(self, tree: ast.Module, graded: Collection[str]) -> None:
        self._graded, self._tree = graded, tree
        self._statements = [*script.statements(tree)]
        self._definitions = {
            statement.name: statement
            for statement, _ in self._statements
            if isinstance(statement, ast.FunctionDef | ast.ClassDef)
        }

    def is_setup(self, statement: ast.stmt, names: Mapping[str, object]) -> bool:
        """Check whether a statement fills in a global that the graded functions need.

        `TABLE = [factorial(n) for n in range(9)]` does, even if `factorial` is graded.
        """
        code = self._with_helpers(statement)
        assigned = {name for part in code for name in _assigned_globals(part)}
        filled = {name for part in code for name in _filled_globals(part)}
        filled |= {name for name in assigned if _is_empty(names.get(name))}
        if procedure := self._procedure_called(statement):
            filled |= _assigned_globals(procedure) - names.keys()
        return bool(filled & self._needed) and not _shows_a_result([statement])

    def prepares_an_instance(self, statement: ast.stmt) -> bool:
        """Check for a statement such as `bank.open("a")`, where the graded code reads `bank`."""
        attributes = (node for node in ast.walk(statement) if isinstance(node, ast.Attribute))
        owners = {getattr(node.value, "id", "") for node in attributes} - self._definitions.keys()
        return bool(owners & self._needed) and not _shows_a_result([statement])

    def assigned_graded_names(self) -> set[str]:
        """Find the graded names that a plain `def` does not bind, as in `tick = Clock().next`."""
        bound = {
            name
            for statement, _ in self._statements
            if not isinstance(statement, ast.FunctionDef) or statement.decorator_list
            for name in script.bound_names(statement)
        }
        return {name for name in bound if normalise_name(name) in self._graded}

    def is_dispensable(self, statement: ast.stmt) -> bool:
        """Check whether the graded functions can do without a statement, should it be too slow.

        Before their definitions, only a call can be: a loop there may keep them from being defined.
        """
        definitions = self._definitions.items()
        lines = [node.lineno for name, node in definitions if normalise_name(name) in self._graded]
        if script.is_definition(statement) or not lines:
            return False
        if statement.lineno < max(lines) and not isinstance(statement, ast.Expr):
            return False
        code = self._with_helpers(statement)
        changed = (_assigned_globals(part) | _filled_globals(part) for part in code)
        return self._needed.isdisjoint(set().union(*changed))

    def procedure_calls(self) -> list[ast.stmt]:
        """List the statements such as `reset()`, which call a graded function only for its effect."""
        return [
            statement
            for statement, is_guarded in self._statements
            if self._procedure_called(statement)
            or (not is_guarded and self._discards_a_result(statement))
        ]

    def _discards_a_result(self, statement: ast.stmt) -> bool:
        values = (node.value for node in ast.walk(statement) if isinstance(node, ast.Expr))
        called = {normalise_name(_called_name(one)) for one in values if isinstance(one, ast.Call)}
        is_quiet = not (script.is_definition(statement) or _shows_a_result([statement]))
        return is_quiet and not called.isdisjoint(self._graded)

    def is_unused_definition(self, statement: ast.stmt) -> bool:
        """Check for a definition such as a test class, whose own code may call graded functions."""
        if not isinstance(statement, ast.FunctionDef | ast.ClassDef) or statement.decorator_list:
            return False
        return statement.name not in self._needed

    def skipped_calls_with_effects(self) -> list[ast.stmt]:
        """List the statements that are stopped as tests, although they might have set a global."""
        graded = [
            node
            for node in self._tree.body
            if isinstance(node, ast.FunctionDef) and normalise_name(node.name) in self._graded
        ]
        code = [part for function in graded for part in self._with_helpers(function)]
        if not any(_assigned_globals(part) | _filled_globals(part) - {""} for part in code):
            return []
        return [
            statement
            for statement, is_guarded in self._statements
            if not (is_guarded or script.is_definition(statement) or self.is_setup(statement, {}))
            and {function.name for function in graded} & _globals_read(statement)
            and any(isinstance(node, ast.Call) for node in ast.walk(statement))
        ]

    def left_out(self, reading: int) -> list[ast.stmt]:
        if reading in (AS_WRITTEN, WITH_PROCEDURE_CALLS):
            return []
        if reading < WITH_PROCEDURE_CALLS:
            code = (one for one, _ in self._statements if not script.is_definition(one))
            calls = [one for one in code if self.is_setup(one, {}) and self._calls_graded(one)]
            return calls[reading + 1 :]
        tests, preparations = self._tests_and_preparations
        return [*tests, *preparations[reading - 1 :]]

    def doubtful(self, reading: int) -> list[ast.stmt]:
        """List the statements that this reading may have taken for the wrong kind."""
        if reading == WITH_PROCEDURE_CALLS:
            return self.procedure_calls()
        guarded = [statement for statement, is_guarded in self._statements if is_guarded]
        certain = [*guarded, *(self._tests_and_preparations[0] if reading > AS_WRITTEN else ())]
        return [statement for statement in self.left_out(reading) if statement not in certain]

    @cached_property
    def _tests_and_preparations(self) -> tuple[list[ast.stmt], list[ast.stmt]]:
        """Find the tests that may change a variable, and such statements just before any test."""
        tests: list[ast.stmt] = []
        preparations: list[ast.stmt] = []
        waiting: list[ast.stmt] = []
        bound: set[str] = set()
        for statement, is_guarded in self._statements:
            is_first_value = bool((set(script.bound_names(statement)) - bound) & self._needed)
            bound.update(script.bound_names(statement))
            if isinstance(statement, ast.FunctionDef | ast.ClassDef):
                waiting = []
            if script.is_definition(statement) or is_first_value:
                continue
            is_test = self._is_test(statement)
            if self._may_change_state(statement):
                (tests if is_test else waiting).append(statement)
            if is_test or is_guarded:
                preparations, waiting = preparations + waiting, []
        return tests, preparations

    def _calls_graded(self, statement: ast.stmt) -> bool:
        calls = (
            node for node in _nodes(self._with_helpers(statement)) if isinstance(node, ast.Call)
        )
        return any(normalise_name(_called_name(call)) in self._graded for call in calls)

    def _is_test(self, statement: ast.stmt) -> bool:
        if self._calls_graded(statement):
            return True
        code = self._with_helpers(statement)
        called = [_called_name(node) for node in _nodes(code) if isinstance(node, ast.Call)]
        is_unused = isinstance(statement, ast.Assign) and self._needed.isdisjoint(
            _assigned_globals(statement) | _filled_globals(statement)
        )
        calls_own_code = any(not hasattr(builtins, name) for name in called)
        return calls_own_code and (is_unused or _shows_a_result(code))

    def _may_change_state(self, statement: ast.stmt) -> bool:
        nodes = [*ast.walk(statement)]
        called = (_called_name(node) for node in nodes if isinstance(node, ast.Call))
        return (
            any(not hasattr(builtins, n) and normalise_name(n) not in self._graded for n in called)
            or any(isinstance(node, ast.Try) for node in nodes)  # it may catch our stop
            or bool((_assigned_globals(statement) | _filled_globals(statement)) & self._needed)
        )

    def _procedure_called(self, statement: ast.stmt) -> ast.stmt | None:
        call = statement.value if isinstance(statement, ast.Expr) else None
        name = _called_name(call) if isinstance(call, ast.Call) else ""
        if normalise_name(name) not in self._graded or name not in self._definitions:
            return None
        nodes = ast.walk(self._definitions[name])
        returns = any(isinstance(node, ast.Return) and node.value for node in nodes)
        return None if returns else self._definitions[name]

    def _with_helpers(self, statement: ast.stmt) -> list[ast.stmt]:
        """Return the statement and the definitions that it uses, apart from the graded ones."""
        code = [statement]
        for part in code:
            code += [
                self._definitions[name]
                for name in sorted(_globals_read(part) & self._definitions.keys())
                if normalise_name(name) not in self._graded and self._definitions[name] not in code
            ]
        return code

    @cached_property
    def _needed(self) -> set[str]:
        """The globals that the graded functions read, and those that these are made from."""
        sources: dict[str, set[str]] = {}
        for statement, _ in self._statements:
            for name in script.bound_names(statement):
                sources.setdefault(name, set()).update(_globals_read(statement))
        needed = [name for name in sources if normalise_name(name) in self._graded]
        needed = needed or [*self._definitions]
        for name in needed:
            needed += sources.get(name, set()).difference(needed)
        return set(needed)


def may_follow_a_test(statement: ast.stmt, error: BaseException) -> bool:
    """Check whether an error may come from our stopping a test, as in `n = tick(); print(n)`."""
    is_part_of_test = isinstance(error, NameError) or _shows_a_result([statement])
    return is_part_of_test and not script.is_definition(statement)


def _nodes(code: Iterable[ast.stmt]) -> Iterator[ast.AST]:
    return (node for part in code for node in ast.walk(part))


def _called_name(call: ast.Call) -> str:
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


def _shows_a_result(code: Iterable[ast.stmt]) -> bool:
    return any(
        isinstance(node, ast.Assert)
        or (isinstance(node, ast.Call) and _called_name(node) in _SHOWING)
        for node in _nodes(code)
    )


def _is_empty(value: object) -> bool:
    return value is None or (type(value) in (list, dict, set, tuple) and not value)


def _stored_names(nodes: Iterable[ast.AST]) -> set[str]:
    return {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}


def _locals(part: ast.stmt) -> set[str]:
    nodes = [*ast.walk(part)]
    if not isinstance(part, ast.FunctionDef | ast.ClassDef):
        targets = (node.target for node in nodes if isinstance(node, ast.comprehension))
        return _stored_names(node for target in targets for node in ast.walk(target))
    declared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    parameters = {node.arg for node in nodes if isinstance(node, ast.arg)}
    return (_stored_names(nodes) | parameters) - declared


def _globals_read(part: ast.stmt) -> set[str]:
    return {node.id for node in ast.walk(part) if isinstance(node, ast.Name)} - _locals(part)


def _assigned_globals(part: ast.stmt) -> set[str]:
    return _stored_names(ast.walk(part)) - _locals(part)


def _filled_globals(part: ast.stmt) -> set[str]:
    """Find the globals that are changed in place, as by `table[n] = 1` or `table.append(1)`."""
    filled = set()
    for node in ast.walk(part):
        if isinstance(node, ast.Subscript | ast.Attribute) and (
            isinstance(node.ctx, ast.Store) or getattr(node, "attr", "") in _ADDING
        ):
            owner = node.value
            while isinstance(owner, ast.Subscript | ast.Attribute):
                owner = owner.value
            filled.add(getattr(owner, "id", ""))
    return filled - _locals(part)
