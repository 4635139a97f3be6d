"""Grade a class: each student's programs are run, marked and, if they fail, searched for a slip."""

import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import replace
from itertools import islice

from ..text.errors import UserError
from ..text.language import Text
from ..text.safe import shorten
from .marks.marking import Attempt
from .marks.model import NOT_GRADED, CheckResult, Result, Task
from .marks.results import result_of
from .sandbox import process
from .sandbox.process import CancelledError, Limits
from .sandbox.runner import Runner
from .submissions.entries import Student
from .submissions.programs import NoProgramError, candidate_programs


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
        # Where waiting for a core cannot be told from working, a time-out counts only if it recurs alone.
        shares_time = jobs > 1 and len(students) > 1 and not process.KNOWS_WAITING
        again = []
        for number, result in self._in_parallel([*enumerate(students)], jobs, tick):
            if shares_time and result.status == "timeout":
                again.append((number, students[number]))
            else:
                yield number, result
        yield from self._in_parallel(again, 1, tick)

    def _in_parallel(
        self, students: Sequence[tuple[int, Student]], jobs: int, tick: Callable[[], object]
    ) -> Generator[tuple[int, Result], None, None]:
        pool, cancel, waiting = ThreadPoolExecutor(jobs), threading.Event(), iter(students)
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
        return replace(self._graded(student, cancel), work=student.digest())

    def _graded(self, student: Student, cancel: threading.Event | None) -> Result:
        review = [*student.review]
        try:
            result = self._best(
                student, Runner(self.task, self._cases, cancel or threading.Event())
            )
            return replace(result, review=[*review, *result.review])
        except UserError as error:
            status, message = "error", error.text
            review += [error.review] if isinstance(error, NoProgramError) and error.review else []
        except CancelledError:
            raise
        except Exception as error:  # a fault of ours, or of this machine, is never a student's 0
            cause = Text(
                "採点する側の問題で、採点できませんでした（{}: {}）。",
                "Not graded, through no fault of the student's ({}: {}).",
            )
            status, message = NOT_GRADED, cause.fill(type(error).__name__, shorten(str(error), 300))
            review.append(message)
        checks = [
            CheckResult(c, "skipped", 0, len(self._cases.get(c.group, ())), 0)
            for c in self.task.checks
        ]
        return Result(student.name, student.id, "", status, checks, message, review)

    def _best(self, student: Student, runner: Runner) -> Result:
        attempts = [
            Attempt(program, runner, self.limits)
            for program in candidate_programs(student, self.task.recognise)
        ]
        best = max(attempts, key=lambda attempt: attempt.score)
        result = result_of(student, best)
        if len(attempts) > 1:
            scores = ", ".join(f"{each.program.shown} ({each.score:g})" for each in attempts)
            several = Text(
                "候補が複数あるため、最高点のものを採用しました。同じ学生のものか確かめてください: {}",
                "There are several candidates, and the best was kept. Check that they are one student's: {}",
            )
            result.review.append(several.fill(scores))
        return result
