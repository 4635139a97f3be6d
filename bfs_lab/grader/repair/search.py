"""Find the slip in a failing program: try small edits, one at a time, until the checks pass."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ..alignment.structure import BY_CHANCE
from ..marks.imports import missing_package
from ..marks.marking import Attempt
from ..marks.model import Case, Check
from ..marks.reproduction import passes_without_leftovers
from ..sandbox.runner import Run
from ..submissions.programs import StudentProgram
from .candidates import Clues, candidate_edits
from .edits import Edit

BUDGET = 7.0  # seconds of fuel for one submission, which take about 20 real seconds
_FIRST_SHARE = 0.15  # of a task's limit for a trial; most wrong edits that reach it never end

QuickTest = tuple[Check, Case]  # a case that an edit must pass before all the cases are run


class Repair(NamedTuple):
    edit: Edit
    repaired: Attempt


def find_repair(attempt: Attempt) -> Repair | None:
    """Find an edit that makes the program pass, or else one that makes its results correct."""
    alignment = attempt.alignment
    failed_structure = any(not result.check.group for result in attempt.failed)
    if alignment and failed_structure and alignment.share < BY_CHANCE:
        return None  # no small edit makes it a translation
    first = (
        replies[0] for replies in attempt.run.replies.values() if replies[0].kind == "exception"
    )
    if any(
        reply.data["type"] == "NotImplementedError" or missing_package(reply) for reply in first
    ):
        return None  # no small edit can write a function or install a package
    return _Search(attempt).best()


class _Search:
    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self._trials = Run()
        self._seconds = max(attempt.runner.task.trial_seconds, 3 * attempt.run.meter.longest_call)
        self._quick_tests = _failing_cases(attempt)

    def best(self) -> Repair | None:
        partial = None
        was_wrong = _has_wrong_results(self._attempt)
        for edit in self._promising_edits(self._edits()):
            repaired = self._run_all_cases(edit)
            is_whole = repaired.status == "passed"
            is_partial = was_wrong and not partial and not _has_wrong_results(repaired)
            if (is_whole or is_partial) and passes_without_leftovers(
                repaired, self._quick_tests, self._trials.meter
            ):
                if is_whole:
                    return Repair(edit, repaired)
                partial = Repair(edit, repaired)
            self._quick_tests += [
                quick_test
                for quick_test in _failing_cases(repaired)[:1]
                if quick_test not in self._quick_tests
            ]
        return partial

    def _seconds_left(self) -> float:
        return BUDGET - self._trials.meter.seconds

    def _edits(self) -> list[Edit]:
        attempt, alignment = self._attempt, self._attempt.alignment
        parts: dict[bool, set[str]] = {True: set(), False: set()}
        for result in attempt.checks:
            name = result.check.part or result.check.about
            if (
                name
                and alignment
                and result.status != "skipped"
                and (own := alignment.defines(name))
            ):
                parts[result.status == "passed"].add(own)
        errors = [
            reply.data
            for group in attempt.run.replies.values()
            for reply in group[:50]
            if reply.kind == "exception"
        ]
        errors += attempt.run.loading.data if isinstance(attempt.run.loading.data, list) else []
        places = {
            (error["file"], error["line"])
            for error in errors
            if error["line"] and error["file"] in attempt.code.sources
        }
        known = attempt.runner.task.known_slips
        failed = {result.check.name for result in attempt.failed}
        more = known.extra_edits(alignment, failed) if known.extra_edits and alignment else ()
        clues = Clues(parts[False], parts[True] - parts[False], places)
        return candidate_edits(attempt.code, alignment, clues, known, more)

    def _promising_edits(self, edits: list[Edit]) -> Iterator[Edit]:
        """Yield the edits that pass the quick tests, until the budget is spent.

        Each edit first gets a short limit. Those that reach it get the whole one afterwards.
        """
        attempt = self._attempt
        short = max(
            _FIRST_SHARE * attempt.runner.task.trial_seconds, 3 * attempt.run.meter.longest_call
        )
        first_seconds = self._seconds if attempt.limits.trusted else short
        waiting = [(edit, first_seconds) for edit in edits]
        for edit, seconds in waiting:
            if self._seconds_left() <= 0:
                return
            limits = replace(attempt.limits, call_seconds=seconds, total_seconds=BUDGET)
            tests = [(check.judge, case) for check, case in self._quick_tests]
            program, self._trials.skipped = self._edited(edit)
            if not tests or len(tests) == attempt.runner.count_passes(
                program, attempt.aliases, tests, limits, self._trials
            ):
                yield edit
            elif seconds < self._seconds and self._trials.meter.last_call >= 0.99 * seconds:
                waiting.append((edit, self._seconds))

    def _edited(self, edit: Edit) -> tuple[StudentProgram, list[int]]:
        """Return the program with this edit, and where its skipped statements are now."""
        attempt = self._attempt
        files = attempt.program.files | {edit.file: attempt.code.sources[edit.file].with_edit(edit)}
        added = files[edit.file].count("\n") - attempt.program.files[edit.file].count("\n")
        skipped = [
            line + added if line >= edit.line and edit.file == attempt.code.main else line
            for line in attempt.run.skipped
        ]
        return replace(attempt.program, files=files), skipped

    def _run_all_cases(self, edit: Edit) -> Attempt:
        attempt = self._attempt
        limits = replace(
            attempt.limits,
            call_seconds=min(attempt.limits.call_seconds, 4 * self._seconds + 0.5),
            total_seconds=min(attempt.limits.total_seconds, self._seconds_left() + 2),
        )
        program, skipped = self._edited(edit)
        repaired = Attempt(program, attempt.runner, limits, tuple(skipped))
        self._trials.meter.seconds += repaired.run.meter.seconds
        return repaired


def _has_wrong_results(attempt: Attempt) -> bool:
    return any(result.check.category == "correctness" for result in attempt.failed)


def _failing_cases(attempt: Attempt) -> list[QuickTest]:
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
