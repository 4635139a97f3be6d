"""Try changed versions of one failing program, within a budget of fuel."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ..marks.marking import Attempt
from ..marks.model import Case, Check, Judge
from ..marks.reproduction import passes_without_leftovers
from ..sandbox.runner import Run
from ..sandbox.workers import Spare
from ..submissions.programs import StudentProgram
from ..submissions.syntax import parsed
from .edits import Edit, EditableFile

BUDGET = 9.5  # seconds of fuel for one submission, which take about 20 real seconds
LATER_SHARE = 0.4  # of the budget, for each further edit
_FIRST_SHARE = 0.15  # of a task's limit for a trial; most wrong edits that reach it never end

QuickTest = tuple[Check, Case]  # a case that an edit must pass before all the cases are run


class Step(NamedTuple):
    source: EditableFile  # as it was before this edit
    edit: Edit
    line: int  # in the file that the student handed in


class Repair(NamedTuple):
    steps: list[Step]
    repaired: Attempt
    own_share: float = 1  # of the repaired program's statements


class Trials:
    def __init__(self, attempt: Attempt, budget: float) -> None:
        self.attempt, self.budget = attempt, budget
        self.spent = Run()
        # Another module or a data file would keep its state from one trial to the next.
        is_alone = len({*attempt.program.files.values()}) == 1 and not attempt.program.data
        self._spare = Spare() if is_alone else None
        self.seconds = max(attempt.runner.task.trial_seconds, 3 * attempt.run.meter.longest_call)
        self.quick_tests = failing_cases(attempt)
        self._verdicts: dict[str, bool] = {}

    def with_text(self, text: str) -> StudentProgram:
        program = self.attempt.program
        return replace(program, files=program.files | {self.attempt.code.main: text})

    def passes(self, text: str) -> bool:
        """Say whether the main file passes the cases and the fresh inputs with this text."""
        if text not in self._verdicts and self.seconds_left() > 0:
            runner = self.attempt.runner
            tests = [(check.judge, case) for check, case in self.quick_tests]
            tests += [
                (c.judge, case)
                for c in runner.task.checks
                for case in runner.cases.get(c.group, ())
            ]
            tests += runner.task.fresh_tests
            self._verdicts[text] = not isinstance(parsed(text), SyntaxError) and self.passes_all(
                self.with_text(text), tests, self.short_seconds
            )
        return self._verdicts.get(text, False)

    def passes_all(
        self,
        program: StudentProgram,
        tests: Sequence[tuple[Judge, Case]],
        seconds: float,
        afresh: bool = False,
    ) -> bool:
        attempt = self.attempt
        limits = replace(attempt.limits, call_seconds=seconds, total_seconds=2 * BUDGET)
        return not tests or len(tests) == attempt.runner.count_passes(
            program, attempt.aliases, tests, limits, self.spent, None if afresh else self._spare
        )

    def is_confirmed(self, repaired: Attempt) -> bool:
        task = repaired.runner.task
        untried = () if repaired.run.passes_fresh_batch else task.fresh_tests
        return (
            _setup_errors(repaired) <= _setup_errors(self.attempt)
            and self.passes_all(repaired.program, untried, self.seconds, afresh=True)
            and passes_without_leftovers(repaired, self.quick_tests, self.spent.meter)
            and not task.appraise(repaired).objection
        )

    def seconds_left(self) -> float:
        return self.budget - self.spent.meter.seconds

    @property
    def short_seconds(self) -> float:
        attempt, task = self.attempt, self.attempt.runner.task
        first = _FIRST_SHARE * task.trial_seconds * task.repair_effort
        return (
            self.seconds
            if attempt.limits.trusted
            else max(first, 3 * attempt.run.meter.longest_call)
        )

    def run_all_cases(self, program: StudentProgram, skipped: Sequence[int]) -> Attempt:
        attempt, effort = self.attempt, self.attempt.runner.task.repair_effort
        limits = replace(
            attempt.limits,
            call_seconds=min(attempt.limits.call_seconds, 4 * self.seconds + 0.5 * effort),
            total_seconds=min(attempt.limits.total_seconds, max(0, self.seconds_left()) + 2),
        )
        repaired = Attempt(program, attempt.runner, limits, tuple(skipped))
        self.spent.meter.seconds += repaired.run.meter.seconds
        return repaired


def _setup_errors(attempt: Attempt) -> float:
    """We skip a top-level statement that fails, but the student's own Python would stop there."""
    kind, errors = attempt.run.loading
    return len(errors or ()) if kind == "value" else float("inf")


def failing_cases(attempt: Attempt) -> list[QuickTest]:
    """Take the smallest failing case of each failed check, with the most useful ones first."""
    failed = [result for result in attempt.failed if result.check.group]
    first_checks = attempt.runner.task.known_slips.first_checks
    failed.sort(
        key=lambda result: (
            result.failed_case is None,
            result.check.category != "correctness" and result.check.name not in first_checks,
        )
    )
    return [
        (result.check, result.failed_case or attempt.runner.cases[result.check.group][0])
        for result in failed
    ][:4]
