"""Calculate a submission's marks from its replies to the cases and from its alignment."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from ...text.language import same
from ..alignment.alignment import Alignment
from ..alignment.code import ParsedCode
from ..alignment.structure import judge_structure, judge_unused_part
from ..sandbox.limits import STOPS, Limits, Reply
from ..sandbox.runner import PROBE, Run, Runner
from ..submissions.programs import StudentProgram
from .faults import explain
from .model import Case, Check, CheckResult, Failure

Value = TypeVar("Value")


class _Cached(Generic[Value]):
    """Like cached_property, whose lock before Python 3.12 makes students wait for each other."""

    def __init__(self, compute: Callable[[Any], Value]) -> None:
        self._compute = compute

    def __get__(self, instance: object, owner: type | None = None) -> Value:
        value = vars(instance)[self._compute.__name__] = self._compute(instance)
        return value


@dataclass
class Attempt:
    """One program of one student. It is run and marked when a result is first asked for."""

    program: StudentProgram
    runner: Runner
    limits: Limits
    skipped: tuple[int, ...] = ()

    @_Cached
    def code(self) -> ParsedCode:
        original = self.runner.task.original
        return original.read(self.program.files) if original else ParsedCode(self.program.files)

    @_Cached
    def alignment(self) -> Alignment | None:
        original = self.runner.task.original
        return Alignment(original, self.code) if original else None

    @property
    def aliases(self) -> Mapping[str, str]:
        return self.alignment.aliases if self.alignment else {}

    @_Cached
    def run(self) -> Run:
        return self.runner.run(self.program, self.aliases, self.limits, self.skipped)

    @_Cached
    def checks(self) -> list[CheckResult]:
        results: dict[str, CheckResult] = {}
        for check in self.runner.task.checks:
            is_unlocked = check.needs is None or results[check.needs].passed > 0
            results[check.name] = self._mark(check, is_unlocked)
        return list(results.values())

    @property
    def score(self) -> float:
        return sum(result.score for result in self.checks)

    @property
    def failed(self) -> list[CheckResult]:
        """The failed checks that prevent the submission from passing."""
        return [
            result
            for result in self.checks
            if result.status != "passed" and result.check.weight and not result.excused
        ]

    @property
    def status(self) -> str:
        replies = self.run.replies
        if self.run.loading.kind != "value":
            return _status_of(self.run.loading.kind)
        if not self.failed:
            return "passed"
        for name, group in replies.items():
            if name != PROBE and group[-1].kind in STOPS:
                return _status_of(group[-1].kind)
        correctness_replies = (
            replies.get(result.check.group, [])
            for result in self.failed
            if result.check.category == "correctness"
        )
        has_error = any(reply.kind != "value" for group in correctness_replies for reply in group)
        return "error" if has_error else "failed"

    def failure(self, check: Check, case: Case, reply: Reply) -> Failure | None:
        if reply.kind == "value":
            return check.judge(case, reply.data)
        what, hint, place = explain(reply, self.program, self.limits)
        return Failure(case.shown, check.expectation(case), what, hint, place)

    def _mark(self, check: Check, is_unlocked: bool) -> CheckResult:
        if not check.group:
            assert self.alignment is not None
            return judge_structure(check, self.alignment)
        cases, replies = self.runner.cases[check.group], self.run.replies.get(check.group, [])
        if check.part and self.alignment and self.run.loading.kind == "value":
            probe = self.run.replies.get(PROBE, [])
            called = probe[0].data if probe and probe[0].kind == "value" else None
            if unused := judge_unused_part(check, self.alignment, called, len(cases)):
                return unused
        return self._judge(check, cases, replies if is_unlocked else [])

    def _judge(self, check: Check, cases: list[Case], replies: list[Reply]) -> CheckResult:
        passed, first_failure, failed_case, stop = 0, None, None, None
        for case, reply in zip(cases, replies, strict=False):
            failure = self.failure(check, case, reply)
            passed += failure is None
            if failure and first_failure is None:
                first_failure, failed_case = failure, case
            elif failure and reply.kind in STOPS:
                stop = same("{}: {}").fill(case.shown, failure.actual)
        if passed == len(cases):
            return CheckResult(check, "passed", passed, len(cases), check.weight)
        # The group in which the total time ran out earns nothing: how far it got depends on the
        # machine.
        gets_partial_credit = check.partial and check.group != self.run.cut_group
        # Round down, so that almost correct work never shows full marks.
        score = (
            math.floor(100 * check.weight * passed / len(cases)) / 100 if gets_partial_credit else 0
        )
        counts = passed, len(cases), score
        return CheckResult(
            check, "failed" if replies else "skipped", *counts, first_failure, stop, failed_case
        )


def _status_of(kind: str) -> str:
    return kind if kind in ("timeout", "memory", "output-limit") else "error"
