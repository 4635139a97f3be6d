"""Repair a failing program: try small edits, and lines of a right program, until the checks pass."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product
from typing import NamedTuple

from ..alignment.code import TOP_LEVEL
from ..alignment.structure import BY_CHANCE
from ..marks.imports import missing_package
from ..marks.marking import Attempt
from ..marks.model import Case, Check, Judge
from ..marks.reproduction import passes_without_leftovers
from ..sandbox.runner import Run
from ..submissions.programs import StudentProgram
from ..submissions.syntax import parsed
from .candidates import Clues, candidate_edits
from .edits import Edit, EditableFile
from .empty_inputs import empty_input_edits
from .references import fewest_edits, likeness, reference_rows, rows_of

BUDGET = 7.0  # seconds of fuel for one submission, which take about 20 real seconds
_FIRST_SHARE = 0.15  # of a task's limit for a trial; most wrong edits that reach it never end
_MOST_STEPS, _MOST_CLASSMATES = 3, 3
_MOST_PAIRED_LINES, _MOST_PAIRED = 5, 12
_LATER_SHARE = 0.4  # of the budget, for each further edit
_BRIEF_SHARE = 0.4  # of the budget, if a repair is already known
_SURE_KINDS = ("syntax", "full-width", "spelling", "import")

QuickTest = tuple[Check, Case]  # a case that an edit must pass before all the cases are run


class Step(NamedTuple):
    source: EditableFile  # as it was before this edit
    edit: Edit
    line: int  # in the file that the student handed in


class Repair(NamedTuple):
    steps: list[Step]
    repaired: Attempt
    own_share: float = 1  # of the repaired program's statements


def repair_from_classmates(attempt: Attempt, passing: Sequence[str]) -> Repair | None:
    """Repair with lines of the most similar programs that passed."""
    is_script = TOP_LEVEL in attempt.runner.task.entry
    own = rows_of(attempt.program.files[attempt.code.main], is_script)
    nearest = sorted(passing, key=lambda text: -likeness(own, reference_rows(text, is_script)))
    search = _Search(attempt, _budget(attempt))
    found: list[Repair] = []
    for repair in filter(None, map(search.from_reference, nearest[:_MOST_CLASSMATES])):
        found.append(repair)
        if len(repair.steps) <= len(found) + 1:  # The longer we look, the less we ask for.
            break
    return min(found, key=lambda repair: len(repair.steps), default=None)


def _budget(attempt: Attempt) -> float:
    return BUDGET * attempt.runner.task.repair_effort


def find_repair(attempt: Attempt) -> Repair | None:
    """Find the fewest edits that make the program pass, or else one that makes its results correct."""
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
    search = _Search(attempt, _budget(attempt))
    modelled = search.from_reference(attempt.runner.task.model)
    most = min(len(modelled.steps), _MOST_STEPS) if modelled else _MOST_STEPS
    # Of two equal repairs, ours is the smaller, and has the more telling hint.
    found = search.by_small_edits(most, _BRIEF_SHARE if modelled else 1)
    if (
        attempt.runner.task.entry
        and alignment
        and not (found and found.repaired.status == "passed")
    ):
        found = _Search(attempt, _LATER_SHARE * _budget(attempt)).by_two_edits() or found
    if not (found and modelled):
        return found or modelled
    is_vague = found.steps[0].edit.kind == "order" and len(found.steps) == len(modelled.steps)
    return modelled if is_vague or found.repaired.status != "passed" else found


class _Search:
    def __init__(self, attempt: Attempt, budget: float) -> None:
        self._attempt, self._budget = attempt, budget
        self._trials = Run()
        self._seconds = max(attempt.runner.task.trial_seconds, 3 * attempt.run.meter.longest_call)
        self._quick_tests = _failing_cases(attempt)
        self._verdicts: dict[str, bool] = {}

    def by_small_edits(self, most: int, share: float = 1) -> Repair | None:
        """Try one edit. If `most` allows more, go on from the edit that helped most."""
        attempt, whole = self._attempt, self._budget
        partial, helpful = None, None
        was_wrong = _has_wrong_results(attempt)
        self._budget = self._trials.meter.seconds + share * self._seconds_left()
        for edit in self._promising_edits(self._edits()):
            repaired = self._run_all_cases(*self._edited(edit))
            repair = Repair([Step(attempt.code.sources[edit.file], edit, edit.line)], repaired)
            is_whole = repaired.status == "passed"
            is_partial = was_wrong and not partial and not _has_wrong_results(repaired)
            if (is_whole or is_partial) and self._is_confirmed(repaired):
                if is_whole:
                    return repair
                partial = repair
            if not is_whole and _progress(repaired) > _progress(
                helpful.repaired if helpful else attempt
            ):
                helpful = repair
                if self._is_needed(edit):
                    break
            self._quick_tests += [
                quick_test
                for quick_test in _failing_cases(repaired)[:1]
                if quick_test not in self._quick_tests
            ]
        if most > 1 and helpful and whole > 0:
            further = _Search(
                replace(helpful.repaired, limits=attempt.limits), _LATER_SHARE * whole
            )
            rest = further.by_small_edits(most - 1, share)
            if rest and rest.repaired.status == "passed":
                return rest._replace(steps=_after(helpful.steps[0], rest.steps))
        return partial

    def by_two_edits(self) -> Repair | None:
        """Pair the likeliest edits of the likeliest lines, for slips that hide each other."""
        attempt, by_line = self._attempt, dict[int, list[Edit]]()
        for edit in self._edits() if self._budget > 0 else ():
            if edit.file == attempt.code.main:
                by_line.setdefault(edit.line, []).append(edit)
        lines = [*by_line.values()][:_MOST_PAIRED_LINES]
        ranked = sorted(
            (i + j + 2 * (m + n), sorted([a, b], key=lambda edit: edit.start))
            for (m, first), (n, second) in combinations(enumerate(lines), 2)
            for (i, a), (j, b) in product(
                enumerate(first[:_MOST_PAIRED]), enumerate(second[:_MOST_PAIRED])
            )
        )
        for _, (a, b) in ranked:
            source = attempt.code.sources[a.file]
            if a.end <= b.start and self._passes(text := source.with_edit(source.joined([a, b]))):
                repaired = self._run_all_cases(self._with_text(text), [])
                if repaired.status == "passed" and self._is_confirmed(repaired):
                    return Repair([Step(source, edit, edit.line) for edit in (a, b)], repaired)
        return None

    def from_reference(self, text: str) -> Repair | None:
        attempt = self._attempt
        source, is_script = (
            attempt.code.sources.get(attempt.code.main),
            TOP_LEVEL in attempt.runner.task.entry,
        )
        if not (source and text) or self._seconds_left() <= 0:
            return None
        own, reference = rows_of(source.text, is_script), reference_rows(text, is_script)
        plan = fewest_edits(
            source, own, reference, lambda edits: self._passes(source.with_edits(edits))
        )
        if not plan:
            return None
        repaired = self._run_all_cases(self._with_text(source.with_edits(plan.edits)), [])
        if repaired.status != "passed" or not self._is_confirmed(repaired):
            return None
        steps = [Step(source, edit, edit.line) for edit in plan.edits]
        return Repair(steps, repaired, plan.own_share)

    def _with_text(self, text: str) -> StudentProgram:
        program = self._attempt.program
        return replace(program, files=program.files | {self._attempt.code.main: text})

    def _passes(self, text: str) -> bool:
        """Say whether the main file passes the cases and the fresh inputs with this text."""
        if text not in self._verdicts and self._seconds_left() > 0:
            runner = self._attempt.runner
            tests = [(check.judge, case) for check, case in self._quick_tests]
            tests += [
                (c.judge, case)
                for c in runner.task.checks
                for case in runner.cases.get(c.group, ())
            ]
            tests += runner.task.fresh_tests
            self._verdicts[text] = not isinstance(parsed(text), SyntaxError) and self._passes_all(
                self._with_text(text), tests, self._short_seconds
            )
        return self._verdicts.get(text, False)

    def _passes_all(
        self, program: StudentProgram, tests: Sequence[tuple[Judge, Case]], seconds: float
    ) -> bool:
        attempt = self._attempt
        limits = replace(attempt.limits, call_seconds=seconds, total_seconds=2 * BUDGET)
        return not tests or len(tests) == attempt.runner.count_passes(
            program, attempt.aliases, tests, limits, self._trials
        )

    def _is_confirmed(self, repaired: Attempt) -> bool:
        task = repaired.runner.task
        return (
            self._passes_all(repaired.program, task.fresh_tests, self._seconds)
            and passes_without_leftovers(repaired, self._quick_tests, self._trials.meter)
            and not task.appraise(repaired).objection
        )

    def _is_needed(self, edit: Edit) -> bool:
        """Such an edit lets the program run at all, and may only uncover the next mistake."""
        attempt = self._attempt
        return edit.kind in _SURE_KINDS and bool(attempt.code.broken or not _progress(attempt)[1])

    def _seconds_left(self) -> float:
        return self._budget - self._trials.meter.seconds

    @property
    def _short_seconds(self) -> float:
        attempt, task = self._attempt, self._attempt.runner.task
        first = _FIRST_SHARE * task.trial_seconds * task.repair_effort
        return (
            self._seconds
            if attempt.limits.trusted
            else max(first, 3 * attempt.run.meter.longest_call)
        )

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
        for _, case in self._quick_tests[:1] if attempt.runner.task.entry else ():
            more = [*more, *empty_input_edits(attempt.code, case.shown)]
        clues = Clues(parts[False], parts[True] - parts[False], places)
        return candidate_edits(attempt.code, alignment, clues, known, more)

    def _promising_edits(self, edits: list[Edit]) -> Iterator[Edit]:
        """Yield the edits that pass the quick tests, until the budget is spent.

        Each edit first gets a short limit. Those that reach it get the whole one afterwards.
        """
        waiting = [(edit, self._short_seconds) for edit in edits]
        for edit, seconds in waiting:
            if self._seconds_left() <= 0:
                return
            tests = [(check.judge, case) for check, case in self._quick_tests]
            program, self._trials.skipped = self._edited(edit)
            if self._is_needed(edit) or self._passes_all(program, tests, seconds):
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

    def _run_all_cases(self, program: StudentProgram, skipped: Sequence[int]) -> Attempt:
        attempt, effort = self._attempt, self._attempt.runner.task.repair_effort
        limits = replace(
            attempt.limits,
            call_seconds=min(attempt.limits.call_seconds, 4 * self._seconds + 0.5 * effort),
            total_seconds=min(attempt.limits.total_seconds, max(0, self._seconds_left()) + 2),
        )
        repaired = Attempt(program, attempt.runner, limits, tuple(skipped))
        self._trials.meter.seconds += repaired.run.meter.seconds
        return repaired


def _progress(attempt: Attempt) -> tuple[int, bool, int]:
    """Order programs by how far they get: they parse, their names exist, and cases pass."""
    errors = (
        one for group in attempt.run.replies.values() for one in group if one.kind == "exception"
    )
    has_its_names = not any(
        reply.data["type"] in ("NameError", "AttributeError") for reply in errors
    )
    broken = min((error.lineno or 0 for error in attempt.code.broken.values()), default=10**9)
    return (
        broken,
        has_its_names,
        sum(result.passed for result in attempt.checks if result.check.group),
    )


def _after(first: Step, later: Sequence[Step]) -> list[Step]:
    """Put an edit before those that were found after it, whose lines it may have moved."""
    added = first.source.with_edit(first.edit).count("\n") - first.source.text.count("\n")
    start = first.source.line_of(first.edit.start)
    moved = (
        step._replace(line=max(start, step.line - added))
        if step.edit.file == first.edit.file and step.line > start
        else step
        for step in later
    )
    return sorted([first, *moved], key=lambda step: step.line)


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
