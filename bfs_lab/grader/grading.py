"""Grade a class: run each submission, several at once."""

import threading
import time
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import islice

from ..text.errors import UserError
from ..text.language import Text, same, sentences
from .downloads import Student
from .faults import explain
from .marking import mark_checks, overall_status, status_of
from .model import CheckResult, Result, Task
from .process import Limits, Reply, run_requests
from .sources import Program, choose_program

MAX_STOPS = 2  # a submission that has been stopped this often is not started again


class Grader:
    def __init__(self, task: Task, limits: Limits) -> None:
        self.task, self.limits = task, limits
        self._cases = task.make_cases()

    def grade_all(
        self, students: Sequence[Student], jobs: int, tick: Callable[[], object] = lambda: None
    ) -> Generator[tuple[int, Result], None, None]:
        """Each student's index and result, as they finish. Closing the iterator stops the rest.

        `tick` is called several times a second meanwhile, and may raise.
        """
        pool, cancel, waiting = ThreadPoolExecutor(jobs), threading.Event(), enumerate(students)
        running: dict[Future[Result], int] = {}
        try:
            while True:
                for number, student in islice(waiting, 2 * jobs - len(running)):
                    running[pool.submit(self.grade, student, cancel)] = number
                if not running:
                    return
                tick()
                # With a time-out, or Windows would not deliver Ctrl-C.
                for future in wait(running, 0.2, FIRST_COMPLETED).done:
                    yield running.pop(future), future.result()
        finally:
            cancel.set()
            pool.shutdown(cancel_futures=True)

    def grade(self, student: Student, cancel: threading.Event | None = None) -> Result:
        try:
            program = choose_program(student, self.task.recognise)
            loading, replies = self._run(program, cancel or threading.Event())
        except UserError as error:
            return self._unrun(student, "", "error", error.text)
        except OSError as error:
            return self._unrun(student, "", "error", same(str(error)))
        if loading.kind != "value":
            what, hint, place = explain(loading, program, self.limits)
            message = Text("読み込めません: {}。", "It does not load: {}.").fill(what)
            parts = [message, place and Text("（{}）", "({})").fill(place), hint]
            return self._unrun(
                student, program.shown, status_of(loading.kind), sentences(*filter(None, parts))
            )
        checks = mark_checks(self.task, self._cases, replies, program, self.limits)
        return Result(
            student.name, student.id, program.shown, overall_status(checks, replies), checks
        )

    def _unrun(self, student: Student, file: str, status: str, message: Text) -> Result:
        checks = [
            CheckResult(c, "skipped", 0, len(self._cases[c.group]), 0) for c in self.task.checks
        ]
        return Result(student.name, student.id, file, status, checks, message)

    def _run(
        self, program: Program, cancel: threading.Event
    ) -> tuple[Reply, dict[str, list[Reply]]]:
        """After a stop, the rest of that group is lost, and a new process takes up the next."""
        deadline = time.monotonic() + self.limits.total_seconds
        groups = list(dict.fromkeys(c.group for c in self.task.checks))
        replies: dict[str, list[Reply]] = {}
        for _ in range(MAX_STOPS):
            requests = [case.request for group in groups for case in self._cases[group]]
            loading, *rest = run_requests(
                program.files, self.task.harness, requests, self.limits, deadline, cancel
            )
            if loading.kind != "value" and not replies:
                return loading, {}
            while rest:
                count = len(self._cases[groups[0]])
                replies[groups.pop(0)], rest = rest[:count], rest[count:]
            if not groups or time.monotonic() > deadline:
                break
        return Reply("value"), replies
