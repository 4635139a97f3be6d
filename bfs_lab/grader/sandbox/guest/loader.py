"""Load a submission so that its top-level code sets it up, and does no harm."""

from __future__ import annotations

import ast
import os
from collections.abc import Callable, Mapping

from . import script
from .imports import new_module, own_modules
from .names import Members, MissingNameError, Names, key, parameters

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOST_QUESTIONS = 200  # calls of input() in one request


class _Anything:
    """Stands for get_ipython()'s shell: every use of it does nothing."""

    def __getattr__(self, name: str) -> _Anything:
        return self

    def __call__(self, *arguments: object, **options: object) -> _Anything:
        return self


class _EarlierError(Exception):
    """Stands for an error of the loading, whose traceback would grow if each case raised it."""


class Submission:
    def __init__(
        self,
        file: str,
        printed: Callable[[], str],
        warned: Callable[[], str],
        entry: tuple[str, ...],
        job: Mapping[str, Any] | None = None,
        doubtful: Callable[[int], object] = lambda line: None,
    ) -> None:
        """`printed` and `warned` take what is new on stdout and on stderr.

        `entry` names the functions that run the whole program. We call those ourselves.
        `doubtful` is told the line of a statement that we can do without, and 0 once it has ended.
        """
        self.path, self._entry, self._job = os.path.abspath(file), entry, job or {}
        self.root = self._job.get("root") or os.path.dirname(self.path)
        self.printed, self._warned, self._doubtful = printed, warned, doubtful
        self.is_trial = bool(self._job.get("trial_seconds"))
        self.source = ""
        self.names: Any = {}
        self.errors: list[BaseException] = []
        self.runs_itself = False
        self.size = 2  # of the boards, for a program that asks for it or keeps it
        self.typed, self.answers_calls = (
            "",
            False,
        )  # input()'s answer, and whether only at the top level
        self.questions = 0
        self.tree = ast.Module([], [])
        self.setup_errors: list[BaseException] = []  # of the statements that we cannot do without
        self.wrapper: type | None = None
        self.reached: script.Reached | None = None
        self._unbound: dict[str, BaseException] = {}
        self._start_line = self._line = 0
        self._is_doubtful = False

    def load(
        self,
        as_script: bool = False,
        replace: Callable[[dict[str, Any]], None] | None = None,
        rewrite: Callable[[ast.Module], ast.Module] | None = None,
        until: str | None = None,
    ) -> None:
        """Run each top-level statement on its own, so that one that fails loses nothing else.

        A statement that starts the program is stopped there: solveNPuzzle(3) may run for hours.
        With `as_script`, the last of those runs on, to its end or to a call of `until`.
        `replace` may change the globals after each statement.
        """
        with open(self.path, encoding="utf-8") as file:
            source = self.source = file.read()
        self.tree = ast.parse(source, self.path)
        if "random" in source:
            __import__("random").seed(0)  # the same input gets the same marks
        self.names = new_module(self.root, self.path, "__main__" if as_script else None)
        if self._job.get("is_notebook"):
            self.names.update(display=print, get_ipython=_Anything())
        self.errors, self.setup_errors, self._unbound, self.reached = [], [], {}, None
        entry, is_over = self._entry_name(source), False
        for statement, is_guarded in script.statements(
            rewrite(self.tree) if rewrite else self.tree
        ):
            line, defines = statement.lineno, script.is_definition(statement)
            if line in self._job.get("skipped", ()) or (
                is_over and (is_guarded or as_script) and not defines
            ):
                continue
            runs_on = as_script and line >= self._start_line
            if as_script and line == self._start_line:
                self.printed()
            reached = self._run(
                statement, is_guarded, None if defines else until if runs_on else entry
            )
            if reached and (runs_on or not as_script):
                self.runs_itself, self.reached, is_over = True, reached, is_guarded or as_script
                self._start_line = self._start_line if as_script else line
            if replace:
                replace(self.names)
        self._gather_names()
        for failure in self.errors:
            if isinstance(failure, ImportError) and "bfs-lab's own" in str(failure):
                raise failure

    def _entry_name(self, source: str) -> str:
        defined = {
            key(each): each
            for each in (part.partition("(")[0].strip() for part in source.split("def ")[1:])
        }
        spellings = (self.alias(name) or defined.get(key(name)) for name in self._entry)
        return next(filter(None, spellings), self._entry[0])

    def _run(
        self, statement: ast.stmt, is_guarded: bool, until: str | None
    ) -> script.Reached | None:
        self._line, self.questions = statement.lineno, 0
        work = script.runnable(statement, self.path, self.names)
        if is_guarded or (self._job.get("is_notebook") and not script.is_definition(statement)):
            self._doubt()
        try:
            return script.run_until(until, work)
        except (MemoryError, KeyboardInterrupt):
            raise
        except BaseException as error:
            self.errors.append(error)
            self._unbound |= dict.fromkeys(script.bound_names(statement), self.cause_of(error))
            if not (self._is_doubtful or isinstance(error, SystemExit)):
                self.setup_errors.append(error)
            return None
        finally:
            if self._is_doubtful:
                self._doubtful(0)
            self._line, self._is_doubtful = 0, False

    def _doubt(self) -> None:
        if not self._is_doubtful:
            self._is_doubtful = True
            self._doubtful(self._line)

    def _gather_names(self) -> None:
        helpers = [names for _, names in own_modules(self.root) if names is not self.names]
        if helpers:
            self.names = Names(self.names, *helpers)
        classes = [each for each in self.names.values() if isinstance(each, type)]
        entry = self.alias(self._entry[0]) or self._entry[0]
        wrappers = (each for each in classes if key(entry) in map(key, vars(each)))
        self.wrapper = None if self.spelling(self._entry[0]) else next(wrappers, None)
        if self.wrapper:
            self.names = Names(
                *getattr(self.names, "maps", [self.names]), Members(self._instance(self.wrapper))
            )

    def _instance(self, wrapper: type) -> object:
        """The program's own, unless it is made for one size of board."""
        takes_size = "{}" in self.typed and len(parameters(wrapper)) == 1
        made = self.reached.arguments[0] if self.reached and self.reached.arguments else None
        if isinstance(made, wrapper) and not takes_size:
            return made
        return wrapper(*[self.size] * takes_size)

    def answer(self, prompt: object = "") -> str:
        """Stands for input()."""
        self.questions += 1
        if self._line:
            self._doubt()
            if self.questions > 2 * _MOST_QUESTIONS:  # a loop that swallows every exception
                os._exit(1)
        if self.questions > _MOST_QUESTIONS or not (self._line or self.answers_calls):
            raise EOFError("input() was called, but a submission has no keyboard")
        return self.typed.format(self.size)

    def cause_of(self, error: BaseException) -> BaseException:
        """For a name that a failed top-level statement would have made, that statement's error."""
        if type(error) is _EarlierError:
            return self.cause_of(error.args[0])
        if type(error) is NameError:
            return self._unbound.get(error.name or "") or self._unbound.get("*") or error
        return error

    def has_spoken(self) -> bool:
        return bool(self.said())

    def said(self) -> str:
        return (self.printed() + self._warned()).strip()

    def alias(self, name: str) -> str | None:
        """The name that the parent found in this one's place, such as a Japanese one."""
        own: str | None = self._job.get("aliases", {}).get(name)
        return own

    def spelling(self, name: str) -> str | None:
        """The submission's own spelling of a name."""
        for own in (name, self.alias(name)):
            if own in self.names:
                return own
        return next((own for own in self.names if key(own) == key(name) and own[0] != "_"), None)

    def function(self, *choices: str) -> Any:
        for name in choices:
            if (own := self.spelling(name)) and callable(self.names[own]):
                return self.names[own]
        wanted = {*map(key, choices), "*"}
        causes = [error for name, error in self._unbound.items() if key(name) in wanted]
        causes += [
            error for error in self.setup_errors if isinstance(error, ImportError | SyntaxError)
        ]
        raise _EarlierError(causes[0]) if causes else MissingNameError(" / ".join(choices))
