"""Grade a class: run each submission, and work out its marks here from plain data."""

import math
import threading
import time
from collections.abc import Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue

from ..text.errors import UserError
from ..text.language import Text, same, sentences
from .downloads import Student
from .faults import explain
from .model import Case, Check, CheckResult, Failure, Result, Task
from .process import STOPS, Limits, Reply, run_requests
from .sources import Program, choose_program

MAX_STOPS = 2  # a submission that has been stopped this often is not started again
_ODD_VALUE = Text("形の違う値", "a value of another shape")


class Grader:
    def __init__(self, task: Task, limits: Limits) -> None:
        self.task, self.limits = task, limits
        self._cases = task.make_cases()
        self._cancel = threading.Event()

    def grade_all(
        self, students: Sequence[Student], jobs: int
    ) -> Generator[tuple[int, Result], None, None]:
        """Each student's index and result, as they finish. Closing the iterator stops the rest."""
        pool = ThreadPoolExecutor(jobs)
        try:
            futures = {pool.submit(self.grade, student): n for n, student in enumerate(students)}
            finished: SimpleQueue[Future[Result]] = SimpleQueue()
            for future in futures:
                future.add_done_callback(finished.put)
            while futures:
                with suppress(Empty):  # with a time-out, or Windows would not deliver Ctrl-C
                    future = finished.get(timeout=0.2)
                    yield futures.pop(future), future.result()
        finally:
            self._cancel.set()
            pool.shutdown(cancel_futures=True)

    def grade(self, student: Student) -> Result:
        try:
            program = choose_program(student, self.task.recognise)
            loading, replies = self._run(program)
        except UserError as error:
            return self._unrun(student, "", "error", error.text)
        except OSError as error:
            return self._unrun(student, "", "error", same(str(error)))
        if loading.kind != "value":
            what, hint, place = explain(loading, program, self.limits)
            message = Text("読み込めません: {}。", "It does not load: {}.").fill(what)
            parts = [message, place and Text("（{}）", "({})").fill(place), hint]
            return self._unrun(
                student, program.shown, _status(loading.kind), sentences(*filter(None, parts))
            )
        results: dict[str, CheckResult] = {}
        for check in self.task.checks:
            earned = check.needs is None or results[check.needs].passed > 0
            results[check.name] = self._judge(
                check, replies.get(check.group, []) if earned else [], program
            )
        checks = list(results.values())
        return Result(student.name, student.id, program.shown, _overall(checks, replies), checks)

    def _unrun(self, student: Student, file: str, status: str, message: Text) -> Result:
        checks = [
            CheckResult(c, "skipped", 0, len(self._cases[c.group]), 0) for c in self.task.checks
        ]
        return Result(student.name, student.id, file, status, checks, message)

    def _run(self, program: Program) -> tuple[Reply, dict[str, list[Reply]]]:
        """After a stop, the rest of that group is lost, and a new process takes up the next."""
        deadline = time.monotonic() + self.limits.total_seconds
        groups = list(dict.fromkeys(c.group for c in self.task.checks))
        replies: dict[str, list[Reply]] = {}
        for _ in range(MAX_STOPS):
            requests = [case.request for group in groups for case in self._cases[group]]
            loading, *rest = run_requests(
                program.files, self.task.harness, requests, self.limits, deadline, self._cancel
            )
            if loading.kind != "value" and not replies:
                return loading, {}
            while rest:
                count = len(self._cases[groups[0]])
                replies[groups.pop(0)], rest = rest[:count], rest[count:]
            if not groups or time.monotonic() > deadline:
                break
        return Reply("value"), replies

    def _judge(self, check: Check, replies: list[Reply], program: Program) -> CheckResult:
        cases = self._cases[check.group]
        passed, first, stop = 0, None, None
        for case, reply in zip(cases, replies, strict=False):
            if reply.kind == "value":
                failure = _judge_value(check, case, reply.data)
                passed += failure is None
                first = first or failure
            elif first is None:
                what, hint, place = explain(reply, program, self.limits)
                first = Failure(case.shown, check.expectation(case), what, hint, place)
            elif reply.kind in STOPS:
                stop = same("{}: {}").fill(case.shown, explain(reply, program, self.limits)[0])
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


def _status(kind: str) -> str:
    return kind if kind in ("timeout", "memory", "output-limit") else "error"


def _overall(checks: list[CheckResult], replies: dict[str, list[Reply]]) -> str:
    failed = [each.check for each in checks if each.status != "passed" and each.check.weight]
    if not failed:
        return "passed"
    if stop := next(
        (group[-1].kind for group in replies.values() if group[-1].kind in STOPS), None
    ):
        return _status(stop)
    essential = (
        replies.get(check.group, []) for check in failed if check.category == "correctness"
    )
    return (
        "error"
        if any(reply.kind != "value" for group in essential for reply in group)
        else "failed"
    )
