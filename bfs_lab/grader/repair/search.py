"""Find the slip in a failing program: try small edits, one at a time, until the checks pass."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..alignment.structure import BY_CHANCE
from ..marks.marking import Attempt
from ..marks.model import Case, Check
from ..marks.review import needs_missing_package
from ..sandbox.runner import Run
from .candidates import Clues, candidate_edits
from .edits import Edit

BUDGET = 17.0  # processor seconds for one submission; the documentation promises at most 20
_FIRST_BATCH, _LARGEST_BATCH = 3, 60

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
        reply.data["type"] == "NotImplementedError" or needs_missing_package(reply)
        for reply in first
    ):
        return None  # no small edit can write a function or install a package
    return _Search(attempt).best()


class _Search:
    def __init__(self, attempt: Attempt) -> None:
        self._attempt, self._began = attempt, time.thread_time()
        self._trials = Run(skipped=attempt.run.skipped)
        self._seconds = max(attempt.runner.task.trial_seconds, 3 * attempt.run.meter.longest_call)
        self._quick_tests = _failing_cases(attempt)

    def best(self) -> Repair | None:
        partial = None
        was_wrong = _has_wrong_results(self._attempt)
        for edit in self._promising_edits(self._edits()):
            repaired = self._run_all_cases(edit)
            if repaired.status == "passed":
                return Repair(edit, repaired)
            if was_wrong and not _has_wrong_results(repaired):
                partial = partial or Repair(edit, repaired)
            self._quick_tests += [
                quick_test
                for quick_test in _failing_cases(repaired)[:1]
                if quick_test not in self._quick_tests
            ]
        return partial

    def _seconds_left(self) -> float:
        return BUDGET - self._trials.meter.seconds - (time.thread_time() - self._began)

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
        """Yield the edits that pass the quick tests. The first test is run on batches of edits."""
        size = _FIRST_BATCH
        while edits and self._seconds_left() > 0:
            passes = self._try_edits(edits[:size], self._quick_tests[:1])
            for edit, has_passed in zip(edits, passes, strict=False):
                if (
                    has_passed
                    and self._seconds_left() > 0
                    and self._try_edits([edit], self._quick_tests[1:]) == [True]
                ):
                    yield edit
            edits = edits[len(passes) :]
            size = min(2 * size, _LARGEST_BATCH if self._seconds < 1 else 2 * _FIRST_BATCH)

    def _try_edits(self, edits: Sequence[Edit], quick_tests: Sequence[QuickTest]) -> list[bool]:
        """Return whether each edit passes. The list ends early if an edit stops the process."""
        attempt, requests = self._attempt, [case.request for _, case in quick_tests]
        if not quick_tests:
            return [True] * len(edits)
        trials = [
            [edit.file, attempt.code.sources[edit.file].with_edit(edit), requests] for edit in edits
        ]
        total = self._trials.meter.seconds + max(self._seconds_left(), 0.1)
        limits = replace(
            attempt.limits,
            call_seconds=2 * self._seconds * (len(quick_tests) + 1) + 1,
            total_seconds=total,
        )
        _, *replies = attempt.runner.ask(
            attempt.program, attempt.aliases, trials, limits, self._trials, self._seconds
        )
        return [
            reply.kind == "value"
            and [kind for kind, _ in reply.data] == ["value"] * len(quick_tests)
            and not any(
                check.judge(case, value)
                for (check, case), (_, value) in zip(quick_tests, reply.data, strict=True)
            )
            for reply in replies
        ] or [False]

    def _run_all_cases(self, edit: Edit) -> Attempt:
        attempt = self._attempt
        files = attempt.program.files | {edit.file: attempt.code.sources[edit.file].with_edit(edit)}
        limits = replace(
            attempt.limits,
            call_seconds=min(attempt.limits.call_seconds, 4 * self._seconds + 0.5),
            total_seconds=min(attempt.limits.total_seconds, self._seconds_left() + 2),
        )
        added = files[edit.file].count("\n") - attempt.program.files[edit.file].count("\n")
        skipped = tuple(
            line + added if line >= edit.line and edit.file == attempt.code.main else line
            for line in attempt.run.skipped
        )
        repaired = Attempt(replace(attempt.program, files=files), attempt.runner, limits, skipped)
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
