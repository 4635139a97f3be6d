"""Work out marks from a submission's replies, which are plain data."""

import math
from collections.abc import Mapping

from ..text.language import Text, same
from .faults import explain
from .model import Case, Check, CheckResult, Failure, Task
from .process import STOPS, Limits, Reply
from .sources import Program

_ODD_VALUE = Text("形の違う値", "a value of another shape")


def mark_checks(
    task: Task,
    cases: Mapping[str, list[Case]],
    replies: dict[str, list[Reply]],
    program: Program,
    limits: Limits,
) -> list[CheckResult]:
    results: dict[str, CheckResult] = {}
    for check in task.checks:
        earned = check.needs is None or results[check.needs].passed > 0
        own = replies.get(check.group, []) if earned else []
        results[check.name] = _judge(check, cases[check.group], own, program, limits)
    return list(results.values())


def _judge(
    check: Check, cases: list[Case], replies: list[Reply], program: Program, limits: Limits
) -> CheckResult:
    passed, first, stop = 0, None, None
    for case, reply in zip(cases, replies, strict=False):
        if reply.kind == "value":
            failure = _judge_value(check, case, reply.data)
            passed += failure is None
            first = first or failure
        elif first is None:
            what, hint, place = explain(reply, program, limits)
            first = Failure(case.shown, check.expectation(case), what, hint, place)
        elif reply.kind in STOPS:
            stop = same("{}: {}").fill(case.shown, explain(reply, program, limits)[0])
    if passed == len(cases):
        return CheckResult(check, "passed", passed, len(cases), check.weight)
    # Rounded down, so that a near miss never shows as full marks.
    score = math.floor(100 * check.weight * passed / len(cases)) / 100 if check.partial else 0
    return CheckResult(
        check, "failed" if replies else "skipped", passed, len(cases), score, first, stop
    )


def _judge_value(check: Check, case: Case, value: object) -> Failure | None:
    try:
        return check.judge(case, value)
    except (TypeError, LookupError, ValueError, AttributeError, ArithmeticError):
        # The value comes from the student's process, so it may have any shape at all.
        return Failure(case.shown, check.expectation(case), _ODD_VALUE)


def status_of(kind: str) -> str:
    return kind if kind in ("timeout", "memory", "output-limit") else "error"


def overall_status(checks: list[CheckResult], replies: dict[str, list[Reply]]) -> str:
    failed = [each.check for each in checks if each.status != "passed" and each.check.weight]
    if not failed:
        return "passed"
    if stop := next(
        (group[-1].kind for group in replies.values() if group[-1].kind in STOPS), None
    ):
        return status_of(stop)
    essential = (
        replies.get(check.group, []) for check in failed if check.category == "correctness"
    )
    return (
        "error"
        if any(reply.kind != "value" for group in essential for reply in group)
        else "failed"
    )
