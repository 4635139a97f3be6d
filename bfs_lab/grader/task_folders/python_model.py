"""Run the teacher's solution.py for the expected results, in the sandbox like a submission."""

import ast
import builtins
import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product, starmap
from typing import Any

from ...questions.case_file import Line
from ...questions.task_folder import SET_UP
from ...text.errors import Remedy, UserError
from ...text.language import Text, same
from ...text.python_syntax import parse_expression
from ..marks.faults import explain
from ..marks.imports import missing_module
from ..marks.model import Case
from ..sandbox.guest.names import normalise_name
from ..sandbox.guest.own_tests import AS_WRITTEN, WITH_PROCEDURE_CALLS, TopLevel
from ..sandbox.guest.script import bound_names, is_definition, read_names, statements
from ..sandbox.guest.task_folder_harness import INPUT, SCRIPT, STATEMENT
from ..sandbox.limits import Limits, Reply
from ..sandbox.process import run_requests
from ..sandbox.workers import prepare
from ..submissions.programs import StudentProgram
from ..submissions.syntax import parsed
from .outcomes import WHOLE_RUN, Expected
from .outline import outline

_LIMITS = Limits(call_seconds=20, total_seconds=120)
_TRIAL_LIMITS, _MOST_RESTARTS = Limits(call_seconds=0.05, extra_loading_seconds=20), 8
_NOT_A_CONDITION = Text(
    "allowed の条件 {!r} は、Python の式として読めません。",
    "The allowed condition {!r} is not a Python expression.",
)
_TEST_OR_SET_UP = Text(
    'この呼出しは、準備とも動作確認とも読め、どちらと読むかで期待する結果が変わります。動作確認なら、if __name__ == "__main__": の下に移してください。準備なら、変数の初期値として書くか、必要なケースの先頭に移してください。',
    'This call may be set-up or a test, and the expected results depend on which. If it is a test, move it under if __name__ == "__main__":. If it is set-up, write its effect into the variable\'s first value, or move the call to the start of each case that needs it.',
)

Steps = list[list[str]]  # See task_folder_harness.py.


@dataclass
class PythonModel:
    python: str
    file: str
    trusted: bool = False
    set_up: str = ""
    list_start, names_line_breaks = 0, True

    @cached_property
    def tree(self) -> ast.Module:
        prepare(self.trusted, lambda activity: None)  # the sandbox parses newer syntax
        if isinstance(tree := parsed(self.python), SyntaxError):
            raise self.place(tree.lineno or 1).fault(same(f"SyntaxError: {tree.msg}"))
        return tree

    @cached_property
    def functions(self) -> dict[str, ast.FunctionDef]:
        return {node.name: node for node in self.tree.body if isinstance(node, ast.FunctionDef)}

    @cached_property
    def _classes(self) -> dict[str, ast.ClassDef]:
        return {node.name: node for node in self.tree.body if isinstance(node, ast.ClassDef)}

    @property
    def is_script(self) -> bool:
        """Whether the top level does something besides defining names."""
        return any(
            isinstance(node, ast.Call) and not is_a_test
            for statement, is_a_test in statements(self.tree)
            if not is_definition(statement)
            for node in ast.walk(statement)
        ) or "input" in {getattr(node, "id", "") for node in ast.walk(self.tree)}

    @property
    def given_code(self) -> str:
        return f"{self.set_up.strip()}\n\n\n".lstrip()

    @property
    def handouts(self) -> tuple[str, ...]:
        return self.python, self.set_up

    def original(self, entries: tuple[str, ...]) -> None:
        """Return no program to align with, because any correct method passes."""

    def place(self, python_line: int) -> Line:
        return Line(self.file, python_line, "")

    def unfinished_code(self, entries: tuple[str, ...]) -> str:
        """Write each heading with its docstring, which tells students what to write."""
        wanted: list[ast.FunctionDef | ast.ClassDef] = [
            *self._classes.values(),
            *(self.functions[n] for n in self.functions if n in entries),
        ]
        return outline(wanted)

    def cases(self, lines: list[Line]) -> list[Case]:
        steps = [*map(self._steps, lines)]
        replies = self._replies("calls", steps, _LIMITS)
        self._refuse_doubtful_calls(steps, replies)
        return [*map(self._case, lines, steps, replies)]

    def _refuse_doubtful_calls(self, cases: Sequence[Steps], replies: list[Reply]) -> None:
        """A top-level call is skipped as a test. Ask if running it would change what is expected."""
        graded = {*map(normalise_name, self.entries(cases))}
        guarded = [statement for statement, is_guarded in statements(self.tree) if is_guarded]
        calls = [one for one in TopLevel(self.tree, graded).procedure_calls() if one not in guarded]
        with_calls = replies
        with suppress(UserError):  # Calls that fail cannot be meant as set-up.
            if calls:
                with_calls = self._replies("calls", cases, _LIMITS, WITH_PROCEDURE_CALLS)
        if with_calls != replies:
            raise self.place(calls[0].lineno).fault(_TEST_OR_SET_UP)

    def cases_that_run(self, texts: Sequence[str], allowed: Sequence[str]) -> dict[str, Case]:
        """Make a case of each text that is allowed, and on which the model answer soon ends."""
        lines, cases = [Line(self.file, 1, text) for text in texts], {}
        for _ in range(_MOST_RESTARTS):
            steps = [self._steps(line) for line in lines]
            guarded = [[*self._guards(own, allowed), *own] for own in steps]
            replies = self._replies("calls", guarded, _TRIAL_LIMITS)
            for line, own, reply in zip(lines, steps, replies, strict=False):
                if reply.kind == "value":
                    data = reply.data | {"calls": reply.data["calls"][-len(own) :]}
                    with suppress(UserError):
                        cases[line.text] = self._case(line, own, Reply("value", data))
            if not (lines := lines[len(replies) :]):
                break
        return cases

    def lines_run(self, texts: Sequence[str]) -> list[set[int]]:
        steps = [self._steps(Line(self.file, 1, text)) for text in texts]
        replies = self._replies("lines_run", steps, _LIMITS)
        return [{*reply.data} if reply.kind == "value" else set() for reply in replies]

    def _guards(self, steps: Steps, allowed: Sequence[str]) -> Iterator[list[str]]:
        """Yield a step that fails unless a call meets a condition on its parameters."""
        for (name, arguments), condition in product(steps, allowed):
            if isinstance(tree := parsed(condition), SyntaxError):
                raise UserError(_NOT_A_CONDITION.fill(condition))
            if function := self.functions.get(name):
                own = [one.arg for one in function.args.args]
                used = {getattr(node, "id", "") for node in ast.walk(tree)} - {"", *dir(builtins)}
                test = f"assert (lambda {'=0, '.join([*own, ''])}: {condition})({arguments})"
                yield from [[STATEMENT, test]] if used & {*own} else []

    def _request(self, name: str, steps: Steps) -> list[object]:
        is_stateful = any(isinstance(node, ast.Assign | ast.AnnAssign) for node in self.tree.body)
        return [name, steps, is_stateful, 0, True]

    def entries(self, cases: Sequence[Steps]) -> tuple[str, ...]:
        """List the functions and classes that these cases call."""
        words = (
            word
            for steps in cases
            for name, text in steps
            for word in (name, *re.findall(r"(?<![.\w])\w+(?=[.(])", text))
        )
        own = {SCRIPT, *self.functions, *self._classes} - self._set_up_names
        return tuple(dict.fromkeys(word for word in words if word in own))

    @cached_property
    def _set_up_names(self) -> set[str]:
        if isinstance(tree := parsed(self.set_up), SyntaxError):
            raise Line(SET_UP, tree.lineno or 1, "").fault(same(f"SyntaxError: {tree.msg}"))
        return {name for statement in tree.body for name in bound_names(statement)}

    def _replies(
        self, name: str, cases: Sequence[Steps], limits: Limits, reading: int = AS_WRITTEN
    ) -> list[Reply]:
        loading, *replies = run_requests(
            {"solution.py": self.python},
            "bfs_lab.grader.sandbox.guest.task_folder_harness",
            [self._request(name, steps) for steps in cases],
            replace(limits, trusted=self.trusted),
            threading.Event(),
            entry=self.entries(cases),
            reading=reading,
        )
        if loading.kind != "value" or loading.data:
            failed = Reply("exception", loading.data[0]) if loading.kind == "value" else loading
            line = failed.data.get("line") if isinstance(failed.data, dict) else None
            raise self._fault(self.place(line or 1), failed)
        return replies

    def _case(self, line: Line, steps: Steps, reply: Reply) -> Case:
        if reply.kind != "value":
            raise self._fault(line, reply)
        if _has_unsupported_value([values[0] for values in reply.data["calls"]]):
            cause = Text(
                "比べられるのは、数・文字列・論理値・None と、そのリスト・タプル・辞書・集合、メンバーをもつインスタンスです。",
                "Only numbers, strings, Booleans, None, lists, tuples, dicts, sets and instances with members can be compared.",
            )
            raise line.fault(cause)
        names = [*starmap(self._names, steps)]
        shown = (
            {STATEMENT: text, INPUT: f"input({text})", SCRIPT: WHOLE_RUN}.get(
                name, f"{name}({text})"
            )
            for name, text in steps[bool(self.set_up) :]
        )
        expected = Expected(reply.data["calls"], reply.data["printed"], names, False)
        return Case(self._request("calls", steps), "; ".join(shown), expected)

    def _fault(self, line: Line, reply: Reply) -> UserError:
        what, _, place = explain(reply, StudentProgram("", {"solution.py": self.python}), _LIMITS)
        cause = Text("{}（{} {}）", "{} ({} {})").fill(what, self.file, place) if place else what
        error = line.fault(cause)
        if missing_module(reply) and not self.trusted:
            error.remedies = (Remedy("trusted"),)
        return error

    def _names(self, name: str, arguments: str) -> list[str]:
        if not (function := self.functions.get(name)):
            return [name]
        call: Any = parse_expression(f"_({arguments})")
        named = [parameter.arg for parameter in (*function.args.posonlyargs, *function.args.args)]
        given = [*named, *(f"#{n + 1}" for n in range(len(named), len(call.args)))]
        return [name, *given[: len(call.args)], *(word.arg or "**" for word in call.keywords)]

    def _steps(self, line: Line) -> Steps:
        """Turn a line of cases.txt into steps, after the set-up and the constants that it names."""
        body = getattr(parsed(line.text), "body", [])
        steps, set_up = [*map(self._step, body)], [[STATEMENT, self.set_up]] * bool(self.set_up)
        if steps and not self.entries([steps]) and INPUT in (name for name, _ in steps):
            steps.append([SCRIPT, ""])
        if not (steps and self.entries([set_up, steps])):
            cause = Text(
                "{!r} は、{} の関数（{}）を Python で呼び出す式ではありません。",
                "{!r} is not a call, in Python, of a function of {} ({}).",
            )
            known = ", ".join([*self.functions, *self._classes]) or WHOLE_RUN
            raise line.fault(cause.fill(line.text, self.file, known))
        needed = read_names(body) - self._set_up_names
        for statement in reversed(self.tree.body):
            is_given = isinstance(
                statement, ast.Assign | ast.AnnAssign | ast.Import | ast.ImportFrom
            )
            if is_given and needed & {*bound_names(statement)}:
                steps.insert(0, [STATEMENT, ast.unparse(statement)])
                needed |= read_names([statement])
        return set_up + steps

    def _step(self, statement: ast.stmt) -> list[str]:
        call = statement.value if isinstance(statement, ast.Expr) else None
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Name):
            special = {"input": INPUT, WHOLE_RUN[:-2]: SCRIPT}
            name = call.func.id if call.func.id in self.functions else special.get(call.func.id)
            if name:
                return [name, ", ".join(map(ast.unparse, [*call.args, *call.keywords]))]
        return [STATEMENT, ast.unparse(statement)]


def _has_unsupported_value(data: object) -> bool:
    if isinstance(data, dict):
        return "other" in data or _has_unsupported_value([*data.values()])
    return isinstance(data, list) and any(map(_has_unsupported_value, data))
