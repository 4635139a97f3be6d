"""Find the slip in failing work: try single small edits, and keep one only if the checks then pass."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..alignment.structure import BY_CHANCE
from ..marks.marking import Attempt
from ..marks.model import Case, Check
from ..marks.review import absent_module
from ..sandbox.runner import Run
from .candidates import Evidence, suspects
from .edits import Edit

BUDGET = 17.0  # seconds of processor time for one submission, of a promised 20
_FIRST_BATCH, _LARGEST_BATCH = 3, 60

Screen = tuple[Check, Case]  # a case that an edit must pass before it gets a whole run


class Repair(NamedTuple):
    edit: Edit
    mended: Attempt


def find_repair(attempt: Attempt) -> Repair | None:
    """One that passes or, failing that, one that at least makes every result right."""
    alignment = attempt.alignment
    has_structure = any(not each.check.group for each in attempt.failed)
    if alignment and has_structure and alignment.share < BY_CHANCE:
        return None  # no small edit makes it a translation
    first = (
        replies[0] for replies in attempt.run.replies.values() if replies[0].kind == "exception"
    )
    if any(reply.data["type"] == "NotImplementedError" or absent_module(reply) for reply in first):
        return None  # nor writes a function, or installs a package
    return _Search(attempt).best()


class _Search:
    def __init__(self, attempt: Attempt) -> None:
        self._attempt, self._began = attempt, time.thread_time()
        self._trials = Run(skipped=attempt.run.skipped)
        self._seconds = max(attempt.runner.task.trial_seconds, 3 * attempt.run.meter.longest_call)
        self._screens = _screens(attempt)

    def best(self) -> Repair | None:
        partial = None
        was_wrong = _is_wrong(self._attempt)
        for edit in self._survivors(self._edits()):
            mended = self._whole_run(edit)
            if mended.status == "passed":
                return Repair(edit, mended)
            if was_wrong and not _is_wrong(mended):
                partial = partial or Repair(edit, mended)
            self._screens += [
                screen for screen in _screens(mended)[:1] if screen not in self._screens
            ]
        return partial

    def _left(self) -> float:
        return BUDGET - self._trials.meter.seconds - (time.thread_time() - self._began)

    def _edits(self) -> list[Edit]:
        attempt, alignment = self._attempt, self._attempt.alignment
        parts: dict[bool, set[str]] = {True: set(), False: set()}
        for each in attempt.checks:
            name = each.check.part or each.check.about
            if name and alignment and each.status != "skipped" and (own := alignment.defines(name)):
                parts[each.status == "passed"].add(own)
        errors = [
            reply.data
            for group in attempt.run.replies.values()
            for reply in group[:50]
            if reply.kind == "exception"
        ]
        errors += attempt.run.loading.data if isinstance(attempt.run.loading.data, list) else []
        places = {
            (each["file"], each["line"])
            for each in errors
            if each["line"] and each["file"] in attempt.code.sources
        }
        own_edits, failed = (
            attempt.runner.task.own_edits,
            {each.check.name for each in attempt.failed},
        )
        more = own_edits(alignment, failed) if own_edits and alignment else ()
        return suspects(
            attempt.code,
            alignment,
            Evidence(parts[False], parts[True] - parts[False], places),
            more,
        )

    def _survivors(self, edits: list[Edit]) -> Iterator[Edit]:
        """The first screen weeds most edits out, many in one process."""
        size = _FIRST_BATCH
        while edits and self._left() > 0:
            passes = self._screened(edits[:size], self._screens[:1])
            for edit, has_passed in zip(edits, passes, strict=False):
                if (
                    has_passed
                    and self._left() > 0
                    and self._screened([edit], self._screens[1:]) == [True]
                ):
                    yield edit
            edits, size = (
                edits[len(passes) :],
                min(2 * size, _LARGEST_BATCH if self._seconds < 1 else 2 * _FIRST_BATCH),
            )

    def _screened(self, edits: Sequence[Edit], screens: Sequence[Screen]) -> list[bool]:
        """For each edit that was reached, whether it passes. One that stops the process is the last."""
        attempt, requests = self._attempt, [case.request for _, case in screens]
        if not screens:
            return [True] * len(edits)
        trials = [
            [edit.file, attempt.code.sources[edit.file].with_edit(edit), requests] for edit in edits
        ]
        total = self._trials.meter.seconds + max(self._left(), 0.1)
        limits = replace(
            attempt.limits,
            call_seconds=2 * self._seconds * (len(screens) + 1) + 1,
            total_seconds=total,
        )
        _, *replies = attempt.runner.ask(
            attempt.program, attempt.aliases, trials, limits, self._trials, self._seconds
        )
        return [
            reply.kind == "value"
            and [kind for kind, _ in reply.data] == ["value"] * len(screens)
            and not any(
                check.judge(case, value)
                for (check, case), (_, value) in zip(screens, reply.data, strict=True)
            )
            for reply in replies
        ] or [False]

    def _whole_run(self, edit: Edit) -> Attempt:
        attempt = self._attempt
        files = attempt.program.files | {edit.file: attempt.code.sources[edit.file].with_edit(edit)}
        limits = replace(
            attempt.limits,
            call_seconds=min(attempt.limits.call_seconds, 4 * self._seconds + 0.5),
            total_seconds=min(attempt.limits.total_seconds, self._left() + 2),
        )
        added = files[edit.file].count("\n") - attempt.program.files[edit.file].count("\n")
        skipped = tuple(
            line + added * (line >= edit.line and edit.file == attempt.code.main)
            for line in attempt.run.skipped
        )
        mended = Attempt(replace(attempt.program, files=files), attempt.runner, limits, skipped)
        self._trials.meter.seconds += mended.run.meter.seconds
        return mended


def _is_wrong(attempt: Attempt) -> bool:
    return any(each.check.category == "correctness" for each in attempt.failed)


def _screens(attempt: Attempt) -> list[Screen]:
    """The failed checks' smallest failing cases. A wrong result first, unless a part is to blame."""
    failed = [each for each in attempt.failed if each.check.group]
    failed.sort(
        key=lambda each: (
            each.failed_case is None,
            each.check.category != "correctness" and each.check.name != "hash-value",
        )
    )
    return [
        (each.check, each.failed_case or attempt.runner.cases[each.check.group][0])
        for each in failed
    ][:4]
