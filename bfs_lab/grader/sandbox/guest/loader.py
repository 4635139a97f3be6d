"""Load a submission: run the top-level code that sets it up, but do not let it start running."""

from __future__ import annotations

import ast
import os
import re
from collections.abc import Callable, Mapping
from types import FrameType
from typing import Any

from . import script
from .imports import OwnModuleImporter, new_module, own_modules
from .names import (
    Members,
    MissingNameError,
    Namespace,
    StandIn,
    normalise_name,
    parameters,
    standing_in,
)
from .own_tests import AS_WRITTEN, WITH_PROCEDURE_CALLS, TopLevel, may_follow_a_test
from .streams import Streams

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
        streams: Streams,
        entry: tuple[str, ...],
        job: Mapping[str, Any] | None = None,
        note_skippable: Callable[[int], object] = lambda line: None,
    ) -> None:
        """`entry` names the functions that run the whole program, which the harness calls itself.

        `note_skippable` gets the line of a statement that could be skipped, and 0 when it ends.
        """
        self.path, self._entry, self._job = os.path.abspath(file), entry, job or {}
        self.root = self._job.get("root") or os.path.dirname(self.path)
        self.streams, self._note_skippable = streams, note_skippable
        self.printed = streams.stdout.take  # It returns what is new.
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
        self.trees: dict[str, ast.Module] = {}  # of each file that was loaded, by its path
        # Returns the statements to run in place of a top-level statement of the file at a path.
        self.instrument: Callable[[ast.stmt, str], list[ast.stmt]] = lambda node, path: [node]
        self.setup_errors: list[BaseException] = []  # from statements that cannot be skipped
        self.wrapper: type | None = None
        self.instance: object = None  # of the wrapper
        self.reached: script.Reached | None = None
        self._unbound: dict[str, BaseException] = {}
        self._start_line = self._line = 0
        self._is_skippable = self._has_cut_a_test = False
        self._reading = self._job.get("reading", AS_WRITTEN)
        self._function_names: dict[tuple[str, ...], str] = {}  # what `function` has found
        self._graded: set[str] = set()  # the normalised names of the functions that we call
        self._assigned: set[str] = set()  # those of them that no plain `def` binds, as spelt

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
        may_skip_more = not (self.source or self.is_trial)  # Later loads are told what to skip.
        with open(self.path, encoding="utf-8") as file:
            source = self.source = file.read()
        self.tree = self.trees[self.path] = ast.parse(source, self.path)
        if "random" in source:
            __import__("random").seed(0)  # so that the same work always gets the same marks
        if self._entry == (script.WHOLE_PROGRAM,):  # Each case runs it from its first line.
            OwnModuleImporter(self.root, self._run_module).install()
            return
        self.names = new_module(self.root, self.path, "__main__" if as_script else None)
        if self._job.get("is_notebook"):
            self.names.update(display=print, get_ipython=_Anything())
        self.errors, self.setup_errors, self._unbound, self.reached = [], [], {}, None
        self._function_names = {}
        self._graded, has_started = self._graded_names(source), False
        OwnModuleImporter(self.root, self._run_module).install()
        top_level = self._top_level(tree := rewrite(self.tree) if rewrite else self.tree)
        skipped, is_own_task = self._job.get("skipped", ()), bool(self._job.get("entry"))
        left_out = top_level.left_out(self._reading)
        self._has_cut_a_test = bool(left_out)
        for statement, is_guarded in script.statements(tree):
            line, defines = statement.lineno, script.is_definition(statement)
            if (
                line in skipped
                or statement in left_out
                or (has_started and (is_guarded or as_script) and not defines)
            ):
                continue
            keeps_running = as_script and line >= self._start_line
            if as_script and line == self._start_line:
                self.printed()
            stop = until if keeps_running else self._test_call(top_level, statement, self.names)
            is_dispensable = may_skip_more and top_level.is_dispensable(statement)
            if is_dispensable:
                self._note_skippable(line)
            may_test = not defines or (is_own_task and top_level.is_unused_definition(statement))
            reached = self._run(statement, is_guarded, stop if may_test else None)
            if is_dispensable:
                self._note_skippable(0)
            if reached and (keeps_running or not as_script):
                self.runs_itself, self.reached, has_started = True, reached, is_guarded or as_script
                self._start_line = self._start_line if as_script else line
            if replace:
                replace(self.names)
        if self._has_cut_a_test and not as_script:
            self.streams.undo_redirection()  # The test might have done so itself at its end.
        self._gather_names()
        for failure in self.errors:
            if isinstance(failure, ImportError) and "bfs-lab's own" in str(failure):
                raise failure

    def _graded_names(self, source: str) -> set[str]:
        """A teacher's task calls every entry function. A harness calls the first that exists."""
        names = [normalise_name(self.alias(name) or name) for name in self._entry]
        if self._job.get("entry"):
            return set(names)
        defined = {*map(normalise_name, re.findall(r"\bdef +(\w+)", source))}
        known = (
            own
            for name, own in zip(self._entry, names, strict=True)
            if own in defined or self.alias(name)
        )
        return {next(known, names[0])}

    def _test_call(
        self, top_level: TopLevel, statement: ast.stmt, names: dict[str, Any]
    ) -> Callable[[FrameType], bool]:
        """Make a function that recognises a call that this statement makes only as a test."""
        is_setup = False

        def is_test_call(frame: FrameType) -> bool:
            nonlocal is_setup
            if is_setup or not (self._is_graded(frame) or self._is_graded_method(frame)):
                return False
            is_setup = bool(self._job.get("entry")) and (
                top_level.is_setup(statement, names)
                or (self._is_graded_method(frame) and top_level.prepares_an_instance(statement))
                or (
                    self._reading == WITH_PROCEDURE_CALLS
                    and statement in top_level.procedure_calls()
                )
            )
            if is_setup and self._line:
                self._mark_skippable()
            return not is_setup

        return is_test_call

    def _is_graded(self, frame: FrameType) -> bool:
        code, names = frame.f_code, frame.f_globals
        if code is StandIn.__call__.__code__:
            return True
        # A method is only a namesake if there is also a function with its name.
        return (
            code.co_filename.startswith(self.root)
            and normalise_name(code.co_name) in self._graded
            and not (code.co_varnames[:1] == ("self",) and code.co_name in names)
        )

    def _is_graded_method(self, frame: FrameType) -> bool:
        """Check for a method of an instance of a class that a teacher's cases use."""
        code = frame.f_code
        return (
            code.co_varnames[:1] == ("self",)
            and code.co_filename.startswith(self.root)
            and bool(self._job.get("entry"))
            and normalise_name(type(frame.f_locals.get("self")).__name__) in self._graded
        )

    def _top_level(self, tree: ast.Module) -> TopLevel:
        top_level = TopLevel(tree, self._graded)
        if self._job.get("entry"):
            self._assigned |= top_level.assigned_graded_names()
        return top_level

    def _run_until(
        self, until: str | Callable[[FrameType], bool] | None, work: Callable[[], object]
    ) -> script.Reached | None:
        modules = [names for _, names in own_modules(self.root)] if until and self._assigned else []
        with standing_in(modules, self._assigned):
            reached = script.run_until(until, work)
        self._has_cut_a_test |= bool(reached)
        return reached

    def _run_module(self, path: str, names: dict[str, Any]) -> None:
        """Import another of the student's files, without its tests."""
        with open(path, encoding="utf-8-sig") as file:
            tree = self.trees[path] = ast.parse(file.read(), path)
        top_level = self._top_level(tree)
        left_out = top_level.left_out(self._reading)
        has_cut_a_test = bool(left_out)
        for statement in tree.body:
            if statement in left_out:
                continue
            stop = self._test_call(top_level, statement, names)
            work = script.runnable(self.instrument(statement, path), path, names)
            try:
                if self._run_until(None if script.is_definition(statement) else stop, work):
                    has_cut_a_test = True
            except Exception as error:
                if not (has_cut_a_test and may_follow_a_test(statement, error)):
                    raise

    def _run(
        self, statement: ast.stmt, is_guarded: bool, until: str | Callable[[FrameType], bool] | None
    ) -> script.Reached | None:
        self._line, self.input_calls = statement.lineno, 0
        work = script.runnable(self.instrument(statement, self.path), self.path, self.names)
        if is_guarded or (self._job.get("is_notebook") and not script.is_definition(statement)):
            self._mark_skippable()
        try:
            return self._run_until(until, work)
        except (MemoryError, KeyboardInterrupt):
            raise
        except BaseException as error:
            self.errors.append(error)
            self._unbound |= dict.fromkeys(script.bound_names(statement), self.cause_of(error))
            is_our_doing = self._has_cut_a_test and may_follow_a_test(statement, error)
            if not (self._is_skippable or is_our_doing or isinstance(error, SystemExit)):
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
            self.instance = self._instance(self.wrapper)
            maps = getattr(self.names, "maps", [self.names])
            self.names = Namespace(*maps, Members(self.instance))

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
        return (self.printed() + self.streams.stderr.take()).strip()

    def alias(self, name: str) -> str | None:
        """Return the different word, perhaps Japanese, that the alignment found for this name."""
        own: str | None = self._job.get("aliases", {}).get(name)
        return own

    def own_name(self, name: str) -> str | None:
        """Return the student's spelling of a name, or None if it is not defined."""
        if name in self.names:
            return name
        if (alias := self.alias(name)) in self.names:
            return alias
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
        if callable(found := self.names.get(self._function_names.get(choices, ""))):
            return found
        for name in choices:
            if (own := self.own_name(name)) and callable(self.names[own]):
                self._function_names[choices] = own
                return self.names[own]
        wanted = {*map(normalise_name, choices), "*"}
        causes = [error for name, error in self._unbound.items() if normalise_name(name) in wanted]
        causes += [
            error for error in self.setup_errors if isinstance(error, ImportError | SyntaxError)
        ]
        raise _EarlierError(causes[0]) if causes else MissingNameError(" / ".join(choices))
