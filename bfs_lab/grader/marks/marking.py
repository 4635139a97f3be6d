"""Work out marks from a submission's replies, which are plain data, and from its alignment."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from ...text.language import same
from ..alignment.alignment import Alignment
from ..alignment.code import Code
from ..alignment.structure import judge_structure, unused_part
from ..sandbox.process import STOPS, Limits, Reply
from ..sandbox.runner import PROBE, Run, Runner
from ..submissions.programs import Program
from .faults import explain
from .model import Case, Check, CheckResult, Failure

if TYPE_CHECKING:
    _once = cached_property
else:

    class _once:  # noqa: N801
        """Before Python 3.12, cached_property has one lock, so students would wait for each other."""

        def __init__(self, compute: Callable[[object], object]) -> None:
            self._compute = compute

        def __get__(self, owner: object, kind: type | None = None) -> object:
            if owner is None:
                return self
            return vars(owner).setdefault(self._compute.__name__, self._compute(owner))


@dataclass
class Attempt:
    """One program, run and marked."""

    program: Program
    runner: Runner
    limits: Limits
    skipped: tuple[int, ...] = ()

    @_once
    def code(self) -> Code:
        original = self.runner.task.original
        return original.read(self.program.files) if original else Code(self.program.files)

    @_once
    def alignment(self) -> Alignment | None:
        original = self.runner.task.original
        return Alignment(original, self.code) if original else None

    @property
    def aliases(self) -> Mapping[str, str]:
        return self.alignment.aliases if self.alignment else {}

    @_once
    def run(self) -> Run:
        return self.runner.run(self.program, self.aliases, self.limits, self.skipped)

    @_once
    def checks(self) -> list[CheckResult]:
        results: dict[str, CheckResult] = {}
        for check in self.runner.task.checks:
            results[check.name] = self._mark(
                check, check.needs is None or results[check.needs].passed > 0
            )
        return list(results.values())

    @property
    def score(self) -> float:
        return sum(each.score for each in self.checks)

    @property
    def failed(self) -> list[CheckResult]:
        """The checks that stand between the work and a pass."""
        return [
            each
            for each in self.checks
            if each.status != "passed" and each.check.weight and not each.excused
        ]

    @property
    def status(self) -> str:
        replies = self.run.replies
        if self.run.loading.kind != "value":
            return _status_of(self.run.loading.kind)
        if not self.failed:
            return "passed"
        if stop := next(
            (
                group[-1].kind
                for name, group in replies.items()
                if name != PROBE and group[-1].kind in STOPS
            ),
            None,
        ):
            return _status_of(stop)
        essential = (
            replies.get(each.check.group, [])
            for each in self.failed
            if each.check.category == "correctness"
        )
        return (
            "error"
            if any(reply.kind != "value" for group in essential for reply in group)
            else "failed"
        )

    def _mark(self, check: Check, is_earned: bool) -> CheckResult:
        if not check.group:
            assert self.alignment is not None
            return judge_structure(check, self.alignment)
        cases, replies = self.runner.cases[check.group], self.run.replies.get(check.group, [])
        if check.part and self.alignment and self.run.loading.kind == "value":
            probe = self.run.replies.get(PROBE, [])
            called = probe[0].data if probe and probe[0].kind == "value" else None
            if unused := unused_part(check, self.alignment, called, len(cases)):
                return unused
        return self._judge(check, cases, replies if is_earned else [])

    def _judge(self, check: Check, cases: list[Case], replies: list[Reply]) -> CheckResult:
        passed, first, failed_case, stop = 0, None, None, None
        for case, reply in zip(cases, replies, strict=False):
            if reply.kind == "value":
                failure = check.judge(case, reply.data)
                passed += failure is None
            elif first is None:
                what, hint, place = explain(reply, self.program, self.limits)
                failure = Failure(case.shown, check.expectation(case), what, hint, place)
            elif reply.kind in STOPS:
                stop = same("{}: {}").fill(case.shown, explain(reply, self.program, self.limits)[0])
            if first is None and failure:
                first, failed_case = failure, case
        if passed == len(cases):
            return CheckResult(check, "passed", passed, len(cases), check.weight)
        # How far a group gets before the whole time runs out depends on the machine, so that earns nothing.
        has_share = check.partial and check.group != self.run.cut_group
        # Rounded down, so that a near miss never shows as full marks.
        score = math.floor(100 * check.weight * passed / len(cases)) / 100 if has_share else 0
        return CheckResult(
            check,
            "failed" if replies else "skipped",
            passed,
            len(cases),
            score,
            first,
            stop,
            failed_case,
        )


def _status_of(kind: str) -> str:
    return kind if kind in ("timeout", "memory", "output-limit") else "error"
