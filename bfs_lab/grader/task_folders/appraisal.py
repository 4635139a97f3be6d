"""Look at a program beyond its results: stray output, banned constructs, and recited answers."""

import ast
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ...questions.task_folder import Demands
from ...text.language import Text
from ...text.python_syntax import parse_module
from ..alignment.code import ParsedFunction, called_name
from ..marks.marking import Attempt
from ..marks.model import Appraisal, Case
from ..sandbox.runner import Run
from .constructs import broken_demand, global_nodes, used_functions
from .outcomes import GAP, Comparison, python_text

_SHARE_WITH_LABELS = 0.9
_COMMON = {"None", "True", "False", "", "[]", "()", "0", "1", "-1", "2", "0.0"}
_COMPUTING = (ast.For, ast.While, ast.comprehension, ast.BinOp, ast.AugAssign)
_STRAY_OUTPUT = Text(
    "この課題では出力は不要です。確認用の print は消しておきましょう（減点はしていません）。",
    "This task asks for no output, so remove your leftover print. It cost no marks.",
)
_LABELLED = Text(
    "値は合っていますが、求められていない言葉も出力しています。値だけを出力しましょう。",
    "The values are right, but words are printed with them. Print only the values.",
)
_IS_EMPTY = Text("関数の中身がまだ書かれていません。", "The function has no code yet.")
_RECITES = Text(
    "結果を計算せず、決まった答えを書き込んでいるようです。",
    "The program seems to give fixed answers, instead of working them out.",
)
_DIFFERS = Text(
    "すべての呼出しに合格していますが、{} では、期待した「{}」ではなく「{}」でした。減点はしていません。この入力が課題の条件に合うか確かめてください。",
    "It passes every case, but on {} we expected: {}. What happened: {}. No marks were taken, so check whether your task allows that input.",
)


@dataclass(frozen=True)
class Appraiser:
    comparison: Comparison
    demands: Demands
    model: str

    def __call__(self, attempt: Attempt) -> Appraisal:
        answered = [*_answered(attempt)]
        is_right = not any(result.failed_case for result in attempt.failed)
        judge = self.comparison.judge
        passed = [(case, data) for case, data in answered if is_right or not judge(case, data)]
        if not passed:
            return Appraisal()
        entries = attempt.runner.task.entry
        if broken := broken_demand(
            attempt.code, [*entries, *attempt.aliases.values()], self.demands
        ):
            return Appraisal(objection=broken)
        functions = used_functions(attempt.code, entries)
        nodes = [node for function in functions for node in function.nodes]
        if nodes and all(isinstance(node, ast.Expr | ast.Constant | ast.Pass) for node in nodes):
            return Appraisal([_IS_EMPTY], kept_share=0 if attempt.failed else 1)
        difference = self._on_fresh_inputs(attempt) if is_right else None
        is_cleared = is_right and attempt.runner.task.fresh_tests and not difference
        if not is_cleared and self._may_recite(attempt, functions, [case for case, _ in passed]):
            return Appraisal(objection=_RECITES)
        review = [difference] if difference else []
        if any(self.comparison.has_labels(case, data["printed"]) for case, data in passed):
            return Appraisal([_LABELLED], review, _SHARE_WITH_LABELS)
        is_stray = any(data["printed"] and not case.expected.printed for case, data in answered)
        return Appraisal([_STRAY_OUTPUT] if is_stray and not self.comparison.output else [], review)

    def _on_fresh_inputs(self, attempt: Attempt) -> Text | None:
        tests, run = attempt.runner.task.fresh_tests, Run(skipped=attempt.run.skipped)
        if not tests or attempt.run.passes_fresh_batch:
            return None
        limits = replace(attempt.limits, call_seconds=0.2 + 20 * attempt.run.meter.longest_call)
        failures = []

        def passes(index: int, reply: Any) -> bool:
            check = attempt.runner.task.checks[0]
            failures.append(attempt.failure(check, tests[index][1], reply))
            return not failures[-1]

        requests = [case.request for _, case in tests]
        attempt.runner.ask(attempt.program, attempt.aliases, requests, limits, run, passes)
        return _DIFFERS.fill(*failure[:3]) if failures and (failure := failures[-1]) else None

    @cached_property
    def _model_literals(self) -> set[str]:
        with suppress(SyntaxError):
            return {*_literals(ast.walk(parse_module(self.model)))}
        return set()

    def _may_recite(
        self, attempt: Attempt, functions: Sequence[ParsedFunction], passed: Sequence[Case]
    ) -> bool:
        """Say whether the program prints a constant, or spells out most of the cases it passes."""
        nodes = [node for function in functions for node in function.nodes]
        everything = [*nodes, *global_nodes(attempt.code, functions)]
        known = self._model_literals | _COMMON
        written = {*_literals(everything)} - known
        given_out = {*_literals(_given_out(everything))} - known
        computes = any(isinstance(node, _COMPUTING) for node in nodes)
        recited = sum(
            bool(written & {*_arguments(case)} and not computes)
            or bool((given_out if computes else written) & {*_results(case)})
            for case in passed
        )
        is_recited = 2 * recited >= len(passed) if computes else recited > 0
        return is_recited or (self.comparison.output and _ignores_its_input(attempt, functions))


def _answered(attempt: Attempt) -> Iterator[tuple[Case, Any]]:
    for group, replies in attempt.run.replies.items():
        pairs = zip(attempt.runner.cases[group], replies, strict=False)
        yield from ((case, reply.data) for case, reply in pairs if reply.kind == "value")


def _ignores_its_input(attempt: Attempt, functions: Sequence[ParsedFunction]) -> bool:
    """Say whether the cases have different results, while the program reads nothing."""
    cases = [case for group in attempt.runner.cases.values() for case in group]
    reads = {name for function in functions for name in function.reads} - {"print"}
    return bool(functions) and not reads and len({(*_results(case),) for case in cases}) > 1


def _literals(nodes: Any) -> Iterator[str]:
    """Write each literal as it would be printed."""
    for node in nodes:
        if isinstance(node, ast.Constant | ast.List | ast.Tuple | ast.UnaryOp):
            with suppress(ValueError, TypeError, RecursionError):
                value = ast.literal_eval(node)
                yield from (line.strip() for line in str(value).split("\n"))


def _given_out(nodes: Sequence[ast.AST]) -> Iterator[ast.AST]:
    """Yield what is returned, printed or stored in a table just as it is written."""
    for node in nodes:
        if isinstance(node, ast.Return) and node.value:
            yield node.value
        elif isinstance(node, ast.Dict):
            yield from node.values
        elif isinstance(node, ast.Call) and called_name(node) == "print":
            yield from node.args


def _arguments(case: Case) -> Iterator[str]:
    with suppress(SyntaxError):
        calls = (node for node in ast.walk(parse_module(case.shown)) if isinstance(node, ast.Call))
        yield from _literals(argument for call in calls for argument in call.args)


def _results(case: Case) -> Iterator[str]:
    for value, *_ in case.expected.calls:
        yield value if type(value) is str else python_text(value)
    lines = case.expected.printed.replace(GAP, " ").split("\n")
    yield from (part for line in lines for part in (line.strip(), *re.findall(r"-?\d+", line)))
