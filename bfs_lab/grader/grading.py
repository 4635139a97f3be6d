"""Grade a class: run and mark each student's program, and look for the mistake if it fails."""

import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import islice

from ..text.errors import UserError
from ..text.language import Text
from ..text.safe import shorten
from .marks.marking import Attempt
from .marks.model import NOT_GRADED, CheckResult, Result, Task
from .marks.results import build_result, with_classmates_repair
from .marks.review import why_not_graded
from .sandbox.limits import Limits
from .sandbox.runner import Runner
from .sandbox.stops import CancelledError, CannotStartError
from .submissions.entries import Student
from .submissions.programs import NoProgramError, candidate_programs


class _NotGradedError(UserError):
    """The work may be right, but cannot be run here."""


class Grader:
    def __init__(self, task: Task, limits: Limits) -> None:
        self.task, self.limits = task, limits
        self.cases = task.make_cases()
        if task.original:
            task.original.parse_now()

    def grade_all(
        self, students: Sequence[Student], jobs: int, tick: Callable[[], object] = lambda: None
    ) -> Generator[tuple[int, Result], None, None]:
        """Yield each student's index and result when it is ready. Close the iterator to stop.

        A result comes a second time if classmates' programs then lead to a repair of it.
        `tick` is called several times a second, and may raise an exception to stop the grading.
        """
        cancel, passing, unrepaired = threading.Event(), set[str](), dict[int, Result]()
        first = ((n, partial(self.grade, student, cancel)) for n, student in enumerate(students))
        with closing(_results(first, jobs, tick, cancel)) as results:
            for number, result in results:
                if self.task.model and result.listings and result.is_graded:
                    if result.status == "passed" and not result.review:
                        passing.add(result.listings[0].text)
                    elif result.status != "passed" and not (result.repair or result.message):
                        unrepaired[number] = result
                yield number, result
        cancel, references = threading.Event(), sorted(passing)
        second = (
            (n, partial(self._with_repair, students[n], result, references, cancel))
            for n, result in sorted(unrepaired.items() if references else ())
        )
        with closing(_results(second, jobs, tick, cancel)) as results:
            yield from (pair for pair in results if pair[1].repair)

    def _with_repair(
        self, student: Student, result: Result, passing: Sequence[str], cancel: threading.Event
    ) -> Result:
        runner = Runner(self.task, self.cases, cancel)
        try:
            for program in candidate_programs(student, self.task.recognise):
                if program.shown == result.file:
                    attempt = Attempt(program, runner, self.limits)
                    return with_classmates_repair(result, attempt, passing)
        except CancelledError:
            raise
        except Exception:  # The mark is already made, and must not be lost for want of a hint.
            pass
        return result

    def grade(self, student: Student, cancel: threading.Event | None = None) -> Result:
        result = self._grade_or_report_error(student, cancel)
        return replace(result, work=student.digest(), holds=[*student.holds, *result.holds])

    def _grade_or_report_error(self, student: Student, cancel: threading.Event | None) -> Result:
        review = [*student.review]
        try:
            result = self._grade_best_program(
                student, Runner(self.task, self.cases, cancel or threading.Event())
            )
            return replace(result, review=[*review, *result.review])
        except (_NotGradedError, CannotStartError) as error:
            status, message = NOT_GRADED, error.text
            review.append(message)
        except UserError as error:
            status, message = "error", error.text
            review += [error.review] if isinstance(error, NoProgramError) and error.review else []
        except CancelledError:
            raise
        except Exception as error:  # our own fault must never give a student 0 marks
            cause = Text(
                "採点する側の問題で、採点できませんでした（{}: {}）。",
                "This was not graded because of a problem in the grader, not in the student's work ({}: {}).",
            )
            status, message = NOT_GRADED, cause.fill(type(error).__name__, shorten(str(error), 300))
            review.append(message)
        checks = [
            CheckResult(check, "skipped", 0, len(self.cases.get(check.group, ())), 0)
            for check in self.task.checks
        ]
        return Result(student.name, student.id, "", status, checks, message, review)

    def _grade_best_program(self, student: Student, runner: Runner) -> Result:
        attempts = [
            Attempt(program, runner, self.limits)
            for program in candidate_programs(student, self.task.recognise)
        ]
        best = max(attempts, key=lambda attempt: attempt.score)
        if best.failed and (reason := next(filter(None, map(why_not_graded, attempts)), None)):
            raise _NotGradedError(reason)
        result = build_result(student, best)
        if len(attempts) > 1:
            scores = ", ".join(
                f"{attempt.program.shown} ({attempt.score:g})" for attempt in attempts
            )
            several = Text(
                "候補が複数あるため、最高点のものを採用しました。同じ学生のものか確かめてください: {}",
                "There are several candidates, and the one with the highest score was used. Check that they all belong to the same student: {}",
            )
            result.review.append(several.fill(scores))
        return result


def _results(
    waiting: Iterator[tuple[int, Callable[[], Result]]],
    jobs: int,
    tick: Callable[[], object],
    cancel: threading.Event,
) -> Generator[tuple[int, Result], None, None]:
    pool = ThreadPoolExecutor(jobs)
    running: dict[Future[Result], int] = {}
    try:
        while True:
            for number, work in islice(waiting, 2 * jobs - len(running)):
                running[pool.submit(work)] = number
            if not running:
                return
            tick()
            # Wait with a time-out, because otherwise Windows does not deliver Ctrl-C.
            for future in wait(running, 0.2, FIRST_COMPLETED).done:
                yield running.pop(future), future.result()
    finally:
        cancel.set()
        pool.shutdown(cancel_futures=True)
