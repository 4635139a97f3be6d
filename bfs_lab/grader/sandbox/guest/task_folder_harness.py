"""Call a submission to a teacher's own task. The lists in a request always start at index 0."""

import ast
import atexit
import builtins
import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from traceback import walk_tb
from types import FrameType, SimpleNamespace
from typing import Any

from . import script
from .imports import new_module
from .loader import Submission
from .names import MissingNameError, normalise_name, parameters
from .plain_values import Converter, is_plain
from .shapes import Shape, is_text, list_of, record

ENTRY = ("main",)
INPUT_TEXT, ALLOWS_INPUT_IN_CALLS = "1", False
# What `translate` writes at the top of a file, in each language.
_TRANSLATED = (
    "# The pseudocode, line for line.",
    "# 擬似言語のプログラムを 1 行ずつ Python にした",
)
_FROM_ONE = ("each list holds an unused None at [0]", "リストの [0] は使わず None")
# A step of a case is a function's name and its arguments, or else one of these and some Python.
STATEMENT, INPUT, SCRIPT = "", "<input>", script.WHOLE_PROGRAM
# Arguments of this form mean the same in JSON, which is read ten times as fast as Python is.
_NUMBERS_AND_LISTS = re.compile(r"[-0-9., \[\]]*")
_decode, _encode = json.JSONDecoder().decode, json.JSONEncoder().encode


def is_translated(source: str) -> bool:
    return source.startswith(_TRANSLATED)


def calls(
    submission: Submission,
    wanted: list[list[str]],
    is_stateful: bool,
    first: int,
    keeps_tuples: bool = False,
) -> object:
    """Take each step of a case. Lists start at index `first`."""
    if is_stateful:
        submission.load()
    names = _CaseNames(submission)
    if is_translated(submission.source):
        first = any(phrase in submission.source[:500] for phrase in _FROM_ONE)
        names |= {name: submission.names.get(name, names[name]) for name in ("Real", "Bits")}
    submission.printed()
    convert = Converter(first, keeps_tuples).convert

    def take_steps() -> list[list[object]]:
        return [
            [*map(convert, _take_step(submission, names, name, text, first))]
            for name, text in wanted
        ]

    typed = [str(line) for name, text in wanted if name == INPUT for line in eval(f"[{text}]", {})]
    if wanted[-1][0] == SCRIPT:
        submission.streams.reset()
    if typed or wanted[-1][0] == SCRIPT:
        with _keyboard(submission, typed):
            results = take_steps()
    else:
        results = take_steps()
    return {"calls": results, "printed": submission.printed(), "first": int(first)}


def several_cases(submission: Submission, cases: list[list[Any]]) -> str:
    """Return the reply to each case in one JSON text, which most right programs have in common."""
    return _encode([calls(submission, *case) for case in cases])


def lines_run(submission: Submission, *case: Any) -> list[int]:
    """Take the steps of a case, and return the lines of the main file that ran."""
    lines: set[int] = set()

    def note(frame: FrameType, event: str, argument: object) -> Any:
        if frame.f_code.co_filename != submission.path:
            return None
        lines.add(frame.f_lineno)
        return note

    sys.settrace(note)
    try:
        calls(submission, *case)
    finally:
        sys.settrace(None)
    return sorted(lines)


def _take_step(
    submission: Submission, names: dict[str, Any], name: str, text: str, first: int
) -> list[Any]:
    """Return the step's value, and then its arguments as they are afterwards."""
    if name == INPUT:
        return [None]
    if name == STATEMENT:
        is_a_value = [type(node) for node in ast.parse(text).body] == [ast.Expr]
        return [eval(compile(text, "<case>", "eval" if is_a_value else "exec"), names)]
    if name == SCRIPT or (not text and _is_a_script(submission, name)):
        _run_whole_program(submission)
        return [None]
    given, named = _arguments(text, names)
    given = [_with_unused_slot(argument) for argument in given] if first else given
    return [submission.function(name)(*given, **named), *given, *named.values()]


def _arguments(text: str, names: dict[str, Any]) -> Any:
    if _NUMBERS_AND_LISTS.fullmatch(text):
        with suppress(ValueError):
            return _decode(f"[{text}]"), {}
    return eval(f"_({text})", names)


def _is_a_script(submission: Submission, name: str) -> bool:
    """Say whether the student wrote the body of the only procedure with no `def` around it."""
    kinds = {type(node) for node in ast.walk(submission.tree)}
    return ast.Call in kinds and ast.FunctionDef not in kinds and not submission.own_name(name)


def _run_whole_program(submission: Submission) -> None:
    names = new_module(submission.root, submission.path, "__main__")
    body = [
        own for node in submission.tree.body for own in submission.instrument(node, submission.path)
    ]
    atexit._clear()
    # In a script, os._exit ends only that run, and what it has printed counts.
    end_process, vars(os)["_exit"] = os._exit, sys.exit
    try:
        with suppress(SystemExit):
            script.runnable(body, submission.path, names)()
    except EOFError as error:
        if not _is_a_pause(submission, error):
            raise
    finally:
        vars(os)["_exit"] = end_process
    atexit._run_exitfuncs()


def _is_a_pause(submission: Submission, error: EOFError) -> bool:
    """Say whether the input ran out at a call of input() whose result is never used."""
    steps = walk_tb(error.__traceback__)
    lines = [line for frame, line in steps if frame.f_code.co_filename == submission.path]
    read = script.read_names([submission.tree])
    return any(
        isinstance(node, ast.Expr | ast.Assign)
        and isinstance(node.value, ast.Call)
        and getattr(node.value.func, "id", "") == "input"
        and [node.lineno] == lines[-1:]
        and all(
            type(one) is ast.Name and one.id not in read for one in getattr(node, "targets", ())
        )
        for node in ast.walk(submission.tree)
    )


@contextmanager
def _keyboard(submission: Submission, lines: list[str]) -> Iterator[None]:
    """Let input() and sys.stdin read these lines. A prompt is not part of the output."""
    before = builtins.input

    def read_line(prompt: object = "") -> str:
        if not (line := sys.stdin.readline()):
            raise EOFError("input() was called, but the case has no more input")
        return line.removesuffix("\n")

    builtins.input = read_line
    submission.streams.type_in("".join(f"{one}\n" for one in lines))
    try:
        yield
    finally:
        builtins.input = before
        submission.streams.type_in("")


class _CaseNames(dict[str, Any]):
    """The names that a case can use: its own, Python's, and then the submission's."""

    def __init__(self, submission: Submission) -> None:
        super().__init__(_=lambda *a, **k: (a, k), Real=float, Bits=int, _record=self._record)
        self._submission = submission

    def __missing__(self, name: str) -> Any:
        if hasattr(builtins, name):
            raise KeyError(name)
        return self._submission.function(name)

    def _record(self, name: str, members: dict[str, Any]) -> object:
        """Make an instance of the student's class, whatever its constructor takes."""
        try:
            kind = self._submission.function(name)
            required = sum(one.default is one.empty for one in parameters(kind))
            instance = kind(*[*members.values()][:required])
        except (MissingNameError, TypeError):
            instance = SimpleNamespace()
        spellings = {normalise_name(own): own for own in dir(instance) if own[:2] != "__"}
        for member, value in members.items():
            setattr(instance, spellings.get(normalise_name(member), member), value)
        return instance


def _with_unused_slot(value: Any) -> Any:
    return [None, *map(_with_unused_slot, value)] if type(value) is list else value


def reply_shape(name: str, wanted: list[list[str]], *_: object) -> Shape:
    def has_every_call(results: Any) -> bool:
        return list_of(list_of(is_plain), len(wanted))(results) and all(
            len(items) > (0 if step in (STATEMENT, INPUT) else _count_arguments(text))
            for items, (step, text) in zip(results, wanted, strict=True)
        )

    if name == "several_cases":
        return is_text
    if name == "lines_run":
        return list_of(lambda line: type(line) is int)
    return record(
        calls=has_every_call,
        printed=is_text,
        first=lambda first: type(first) is int and first in (0, 1),
    )


@cache
def _count_arguments(text: str) -> int:
    """Count the arguments in `text`, apart from those that are unpacked with * or **."""
    call: Any = ast.parse(f"_({text})", mode="eval").body
    plain = [argument for argument in call.args if not isinstance(argument, ast.Starred)]
    return len(plain) + sum(keyword.arg is not None for keyword in call.keywords)
