"""Run the teacher's solution.py for the expected results, in the sandbox like a submission."""

import ast
import threading
from dataclasses import dataclass, replace
from functools import cached_property

from ...questions.case_file import Line
from ...text.errors import Remedy, UserError
from ...text.language import Text, same
from ..marks.faults import explain
from ..marks.imports import missing_package
from ..marks.model import Case
from ..sandbox.process import Limits, Reply, prepare, run_requests
from ..submissions.programs import StudentProgram
from ..submissions.syntax import parsed
from .outcomes import Expected

_LIMITS = Limits(call_seconds=20, total_seconds=120)


@dataclass
class PythonModel:
    python: str
    file: str
    trusted: bool = False
    list_start = 0

    @cached_property
    def _tree(self) -> ast.Module:
        prepare(self.trusted, lambda activity: None)  # the sandbox parses newer syntax
        if isinstance(tree := parsed(self.python), SyntaxError):
            raise self.place(tree.lineno or 1).fault(same(f"SyntaxError: {tree.msg}"))
        return tree

    @cached_property
    def _functions(self) -> dict[str, ast.FunctionDef]:
        return {node.name: node for node in self._tree.body if isinstance(node, ast.FunctionDef)}

    @property
    def handouts(self) -> tuple[str, ...]:
        return (self.python,)

    def original(self, entries: tuple[str, ...]) -> None:
        """Return no program to align with, because any correct method passes."""

    def place(self, python_line: int) -> Line:
        return Line(self.file, python_line, "")

    def signatures(self, entries: tuple[str, ...]) -> list[str]:
        """Return each function's heading with its docstring, which tells students what to write."""
        signatures = []
        for name in entries:
            function = self._functions[name]
            text = ast.get_docstring(function, False)
            docstring = f'\n    """{text}"""' if text else ""
            signatures.append(f"def {name}({ast.unparse(function.args)}):{docstring}")
        return signatures

    def cases(self, lines: list[Line]) -> list[Case]:
        calls = [*map(self._calls, lines)]
        is_stateful = any(isinstance(node, ast.Assign | ast.AnnAssign) for node in self._tree.body)
        requests = [["calls", [_request(call) for call in case], is_stateful, 0] for case in calls]
        loading, *replies = run_requests(
            {"solution.py": self.python},
            "bfs_lab.grader.sandbox.guest.task_folder_harness",
            requests,
            replace(_LIMITS, trusted=self.trusted),
            threading.Event(),
            entry=tuple(dict.fromkeys(_request(call)[0] for case in calls for call in case)),
        )
        if loading.kind != "value" or loading.data:
            failed = Reply("exception", loading.data[0]) if loading.kind == "value" else loading
            line = failed.data.get("line") if isinstance(failed.data, dict) else None
            raise self._fault(self.place(line or 1), failed)
        return [*map(self._case, lines, calls, requests, replies)]

    def _case(self, line: Line, calls: list[ast.Call], request: list[object], reply: Reply) -> Case:
        if reply.kind != "value":
            raise self._fault(line, reply)
        if _has_unsupported_value(reply.data["calls"]):
            cause = Text(
                "比べられるのは、数・文字列・論理値・None と、そのリスト・タプル・辞書・集合です。",
                "Only numbers, strings, Booleans, None, and lists, tuples, dicts and sets of those can be compared.",
            )
            raise line.fault(cause)
        expected = Expected(
            reply.data["calls"], reply.data["printed"], [*map(self._names, calls)], False
        )
        return Case(request, "; ".join(map(ast.unparse, calls)), expected)

    def _fault(self, line: Line, reply: Reply) -> UserError:
        what, _, place = explain(reply, StudentProgram("", {"solution.py": self.python}), _LIMITS)
        cause = Text("{}（{} {}）", "{} ({} {})").fill(what, self.file, place) if place else what
        error = line.fault(cause)
        if missing_package(reply) and not self.trusted:
            error.remedies = (Remedy("trusted"),)
        return error

    def _names(self, call: ast.Call) -> list[str]:
        function = self._functions[_request(call)[0]]
        named = [parameter.arg for parameter in (*function.args.posonlyargs, *function.args.args)]
        given = [*named, *(f"#{n + 1}" for n in range(len(named), len(call.args)))]
        return [
            function.name,
            *given[: len(call.args)],
            *(keyword.arg or "**" for keyword in call.keywords),
        ]

    def _calls(self, line: Line) -> list[ast.Call]:
        tree = parsed(line.text)
        nodes = [getattr(statement, "value", None) for statement in getattr(tree, "body", [])]
        calls = [
            node
            for node in nodes
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in self._functions
        ]
        if not calls or len(calls) < len(nodes):
            cause = Text(
                "{!r} は、{} の関数（{}）を Python で呼び出す式ではありません。",
                "{!r} is not a call, in Python, of a function of {} ({}).",
            )
            raise line.fault(cause.fill(line.text, self.file, ", ".join(self._functions)))
        return calls


def _request(call: ast.Call) -> list[str]:
    return [ast.unparse(call.func), ", ".join(map(ast.unparse, [*call.args, *call.keywords]))]


def _has_unsupported_value(data: object) -> bool:
    if isinstance(data, dict):
        return "other" in data or _has_unsupported_value([*data.values()])
    return isinstance(data, list) and any(map(_has_unsupported_value, data))
