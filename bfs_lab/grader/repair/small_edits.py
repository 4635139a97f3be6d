"""Repair a program with small edits: one at a time, or two that hide each other."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product

from ..marks.marking import Attempt
from ..submissions.programs import StudentProgram
from .candidates import Clues, candidate_edits
from .edits import Edit
from .empty_inputs import empty_input_edits
from .trials import LATER_SHARE, Repair, Step, Trials, failing_cases

_MOST_PAIRED_LINES, _MOST_PAIRED = 5, 12
_SURE_KINDS = ("syntax", "full-width", "spelling", "import")


def by_small_edits(trials: Trials, most: int, share: float = 1) -> Repair | None:
    """Try one edit. If `most` allows more, go on from the edit that helped most."""
    attempt, whole = trials.attempt, trials.budget
    partial, helpful = None, None
    was_wrong = _has_wrong_results(attempt)
    trials.budget = trials.spent.meter.seconds + share * trials.seconds_left()
    for edit in _promising_edits(trials, _edits(trials)):
        repaired = trials.run_all_cases(*_edited(trials, edit))
        repair = Repair([Step(attempt.code.sources[edit.file], edit, edit.line)], repaired)
        is_whole = repaired.status == "passed"
        is_partial = was_wrong and not partial and not _has_wrong_results(repaired)
        if (is_whole or is_partial) and trials.is_confirmed(repaired):
            if is_whole:
                return repair
            partial = repair
        if not is_whole and _progress(repaired) > _progress(
            helpful.repaired if helpful else attempt
        ):
            helpful = repair
            if _is_needed(trials, edit):
                break
        trials.quick_tests += [
            quick_test
            for quick_test in failing_cases(repaired)[:1]
            if quick_test not in trials.quick_tests
        ]
    if most > 1 and helpful and whole > 0:
        further = Trials(replace(helpful.repaired, limits=attempt.limits), LATER_SHARE * whole)
        rest = by_small_edits(further, most - 1, share)
        if rest and rest.repaired.status == "passed":
            return rest._replace(steps=_after(helpful.steps[0], rest.steps))
    return partial


def by_two_edits(trials: Trials) -> Repair | None:
    """Pair the likeliest edits of the likeliest lines, for slips that hide each other."""
    attempt, by_line = trials.attempt, dict[int, list[Edit]]()
    for edit in _edits(trials) if trials.budget > 0 else ():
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
        if a.end <= b.start and trials.passes(text := source.with_edit(source.joined([a, b]))):
            repaired = trials.run_all_cases(trials.with_text(text), [])
            if repaired.status == "passed" and trials.is_confirmed(repaired):
                return Repair([Step(source, edit, edit.line) for edit in (a, b)], repaired)
    return None


def _is_needed(trials: Trials, edit: Edit) -> bool:
    """Such an edit lets the program run at all, and may only uncover the next mistake."""
    attempt = trials.attempt
    return edit.kind in _SURE_KINDS and bool(attempt.code.broken or not _progress(attempt)[1])


def _edits(trials: Trials) -> list[Edit]:
    attempt, alignment = trials.attempt, trials.attempt.alignment
    parts: dict[bool, set[str]] = {True: set(), False: set()}
    for result in attempt.checks:
        name = result.check.part or result.check.about
        if name and alignment and result.status != "skipped" and (own := alignment.defines(name)):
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
    for _, case in trials.quick_tests[:1] if attempt.runner.task.entry else ():
        more = [*more, *empty_input_edits(attempt.code, case.shown)]
    clues = Clues(parts[False], parts[True] - parts[False], places)
    return candidate_edits(attempt.code, alignment, clues, known, more)


def _promising_edits(trials: Trials, edits: list[Edit]) -> Iterator[Edit]:
    """Yield the edits that pass the quick tests, until the budget is spent.

    Each edit first gets a short limit. Those that reach it get the whole one afterwards.
    """
    # A slip may itself make the program slow, so its own times must not use up the budget.
    task = trials.attempt.runner.task
    first = min(trials.short_seconds, max(task.trial_seconds, trials.budget / 10))
    waiting = [(edit, first) for edit in edits]
    for edit, seconds in waiting:
        if trials.seconds_left() <= 0:
            return
        tests = [(check.judge, case) for check, case in trials.quick_tests]
        program, trials.spent.skipped = _edited(trials, edit)
        if _is_needed(trials, edit) or trials.passes_all(program, tests, seconds):
            yield edit
        elif seconds < trials.seconds and trials.spent.meter.last_call >= 0.99 * seconds:
            waiting.append((edit, trials.seconds))


def _edited(trials: Trials, edit: Edit) -> tuple[StudentProgram, list[int]]:
    """Return the program with this edit, and where its skipped statements are now."""
    attempt = trials.attempt
    files = attempt.program.files | {edit.file: attempt.code.sources[edit.file].with_edit(edit)}
    added = files[edit.file].count("\n") - attempt.program.files[edit.file].count("\n")
    skipped = [
        line + added if line >= edit.line and edit.file == attempt.code.main else line
        for line in attempt.run.skipped
    ]
    return replace(attempt.program, files=files), skipped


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
