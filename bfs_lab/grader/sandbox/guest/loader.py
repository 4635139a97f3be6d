"""Load a submission: run the top-level code that sets it up, but do not let it start running."""

from __future__ import annotations

import ast
import os
from collections.abc import Callable, Mapping

from . import script
from .imports import new_module, own_modules
from .names import Members, MissingNameError, Namespace, normalise_name, parameters

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOST_INPUT_CALLS = 200  # calls of input() in one request


class _Anything:
    """A replacement for get_ipython()'s shell. Every use of it does nothing."""

    def __getattr__(self, name: str) -> _Anything:
        return self

    def __call__(self, *arguments: object, **options: object) -> _Anything:
        return self


class _EarlierError(Exception):
    """Wraps an error from loading. Raising that error for each case would grow its traceback."""


class Submission:
    def __init__(
        self,
        file: str,
        printed: Callable[[], str],
        warned: Callable[[], str],
        entry: tuple[str, ...],
        job: Mapping[str, Any] | None = None,
        note_skippable: Callable[[int], object] = lambda line: None,
    ) -> None:
        """`printed` and `warned` return what is new on stdout and on stderr.

        `entry` names the functions that run the whole program, which the harness calls itself.
        `note_skippable` gets the line of a statement that could be skipped, and 0 when it ends.
        """
        self.path, self._entry, self._job = os.path.abspath(file), entry, job or {}
        self.root = self._job.get("root") or os.path.dirname(self.path)
        self.printed, self._warned, self._note_skippable = printed, warned, note_skippable
        self.is_trial = bool(self._job.get("trial_seconds"))
        self.source = ""
        self.names: Any = {}
        self.errors: list[BaseException] = []
        self.runs_itself = False
        self.size = 2  # the size of the problem, for a program that asks for it or stores it
        self.input_text = ""  # what input() returns; {} stands for the size
        self.allows_input_in_calls = False  # if false, only top-level code may call input()
        self.input_calls = 0
        self.tree = ast.Module([], [])
        self.setup_errors: list[BaseException] = []  # from statements that cannot be skipped
        self.wrapper: type | None = None
        self.reached: script.Reached | None = None
        self._unbound: dict[str, BaseException] = {}
        self._start_line = self._line = 0
        self._is_skippable = False

    def load(
        self,
        as_script: bool = False,
        replace: Callable[[dict[str, Any]], None] | None = None,
        rewrite: Callable[[ast.Module], ast.Module] | None = None,
        until: str | None = None,
    ) -> None:
        """Run each top-level statement separately, so that one failure does not stop the rest.

        A statement that calls an entry function is stopped at that call, because it might run for
        hours. With `as_script`, the last such statement continues until it ends or calls `until`.
        `replace` may change the globals after each statement.
        """
        with open(self.path, encoding="utf-8") as file:
            source = self.source = file.read()
        self.tree = ast.parse(source, self.path)
        if "random" in source:
            __import__("random").seed(0)  # so that the same work always gets the same marks
        self.names = new_module(self.root, self.path, "__main__" if as_script else None)
        if self._job.get("is_notebook"):
            self.names.update(display=print, get_ipython=_Anything())
        self.errors, self.setup_errors, self._unbound, self.reached = [], [], {}, None
        entry, has_started = self._entry_name(source), False
        for statement, is_guarded in script.statements(
            rewrite(self.tree) if rewrite else self.tree
        ):
            line, defines = statement.lineno, script.is_definition(statement)
            if line in self._job.get("skipped", ()) or (
                has_started and (is_guarded or as_script) and not defines
            ):
                continue
            keeps_running = as_script and line >= self._start_line
            if as_script and line == self._start_line:
                self.printed()
            reached = self._run(
                statement, is_guarded, None if defines else until if keeps_running else entry
            )
            if reached and (keeps_running or not as_script):
                self.runs_itself, self.reached, has_started = True, reached, is_guarded or as_script
                self._start_line = self._start_line if as_script else line
            if replace:
                replace(self.names)
        self._gather_names()
        for failure in self.errors:
            if isinstance(failure, ImportError) and "bfs-lab's own" in str(failure):
                raise failure

    def _entry_name(self, source: str) -> str:
        defined = {
            normalise_name(name): name
            for name in (part.partition("(")[0].strip() for part in source.split("def ")[1:])
        }
        spellings = (self.alias(name) or defined.get(normalise_name(name)) for name in self._entry)
        return next(filter(None, spellings), self._entry[0])

    def _run(
        self, statement: ast.stmt, is_guarded: bool, until: str | None
    ) -> script.Reached | None:
        self._line, self.input_calls = statement.lineno, 0
        work = script.runnable(statement, self.path, self.names)
        if is_guarded or (self._job.get("is_notebook") and not script.is_definition(statement)):
            self._mark_skippable()
        try:
            return script.run_until(until, work)
        except (MemoryError, KeyboardInterrupt):
            raise
        except BaseException as error:
            self.errors.append(error)
            self._unbound |= dict.fromkeys(script.bound_names(statement), self.cause_of(error))
            if not (self._is_skippable or isinstance(error, SystemExit)):
                self.setup_errors.append(error)
            return None
        finally:
            if self._is_skippable:
                self._note_skippable(0)
            self._line, self._is_skippable = 0, False

    def _mark_skippable(self) -> None:
        if not self._is_skippable:
            self._is_skippable = True
            self._note_skippable(self._line)

    def _gather_names(self) -> None:
        helpers = [names for _, names in own_modules(self.root) if names is not self.names]
        if helpers:
            self.names = Namespace(self.names, *helpers)
        classes = [value for value in self.names.values() if isinstance(value, type)]
        entry = self.alias(self._entry[0]) or self._entry[0]
        wrappers = (
            candidate
            for candidate in classes
            if normalise_name(entry) in map(normalise_name, vars(candidate))
        )
        self.wrapper = None if self.own_name(self._entry[0]) else next(wrappers, None)
        if self.wrapper:
            self.names = Namespace(
                *getattr(self.names, "maps", [self.names]), Members(self._instance(self.wrapper))
            )

    def _instance(self, wrapper: type) -> object:
        """Use the instance that the program made, unless the constructor takes the size."""
        takes_size = "{}" in self.input_text and len(parameters(wrapper)) == 1
        made = self.reached.arguments[0] if self.reached and self.reached.arguments else None
        if isinstance(made, wrapper) and not takes_size:
            return made
        return wrapper(self.size) if takes_size else wrapper()

    def fake_input(self, prompt: object = "") -> str:
        """Replace input(), and raise EOFError where input is not allowed."""
        self.input_calls += 1
        if self._line:
            self._mark_skippable()
            if self.input_calls > 2 * _MOST_INPUT_CALLS:  # a loop that swallows every exception
                os._exit(1)
        if self.input_calls > _MOST_INPUT_CALLS or not (self._line or self.allows_input_in_calls):
            raise EOFError("input() was called, but a submission has no keyboard")
        return self.input_text.format(self.size)

    def cause_of(self, error: BaseException) -> BaseException:
        """Trace a NameError back to the failed top-level statement that would define the name."""
        if type(error) is _EarlierError:
            return self.cause_of(error.args[0])
        if type(error) is NameError:
            return self._unbound.get(error.name or "") or self._unbound.get("*") or error
        return error

    def take_output(self) -> str:
        return (self.printed() + self._warned()).strip()

    def alias(self, name: str) -> str | None:
        """Return the different word, perhaps Japanese, that the alignment found for this name."""
        own: str | None = self._job.get("aliases", {}).get(name)
        return own

    def own_name(self, name: str) -> str | None:
        """Return the student's spelling of a name, or None if it is not defined."""
        for own in (name, self.alias(name)):
            if own in self.names:
                return own
        return next(
            (
                own
                for own in self.names
                if normalise_name(own) == normalise_name(name) and own[0] != "_"
            ),
            None,
        )

    def function(self, *choices: str) -> Any:
        """Return the first of these functions that is defined, or raise the reason why none is."""
        for name in choices:
            if (own := self.own_name(name)) and callable(self.names[own]):
                return self.names[own]
        wanted = {*map(normalise_name, choices), "*"}
        causes = [error for name, error in self._unbound.items() if normalise_name(name) in wanted]
        causes += [
            error for error in self.setup_errors if isinstance(error, ImportError | SyntaxError)
        ]
        raise _EarlierError(causes[0]) if causes else MissingNameError(" / ".join(choices))
