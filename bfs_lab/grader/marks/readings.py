"""Check whether work fails only because of top-level code that belongs to the student's tests."""

import ast
from dataclasses import replace
from importlib import import_module

from ...text.language import Text
from ..sandbox.guest.names import normalise_name
from ..sandbox.guest.own_tests import READINGS, WITH_PROCEDURE_CALLS, TopLevel
from ..sandbox.runner import Run
from ..submissions.syntax import parse
from .marking import Attempt

_DOUBT = Text(
    "この文が準備なのか学生自身のテストなのか決められないため、点が高くなるほうで採点しました（{}）。",
    "This statement may set the program up, or belong to the student's own tests. The reading with the higher score was used ({}).",
)
_SKIPPED_CALL = Text(
    "関数の外にある呼出しをテストとみなし、実行しませんでした（{}）。その呼出しが設定する変数に頼っているなら、それが誤りの原因かもしれません。",
    "A top-level call was taken for a test, and was skipped ({}). If the program relies on a variable that this call sets, that may be why it fails.",
)


def best_reading(attempt: Attempt) -> tuple[Attempt, list[Text]]:
    """Return the attempt with the highest score, and a note for the teacher if it is doubtful."""
    if not any(result.failed_case for result in attempt.failed):
        return attempt, []
    program, entry = attempt.program, attempt.runner.task.entry
    files = _top_levels(attempt)
    best = attempt
    tried: list[list[ast.stmt]] = [[]]
    for reading in READINGS:
        if reading == WITH_PROCEDURE_CALLS:
            change = [call for top in files.values() for call in top.procedure_calls() if entry]
        else:
            change = [statement for top in files.values() for statement in top.left_out(reading)]
        if change in tried or best.status == "passed":
            continue
        tried.append(change)
        other = replace(attempt, program=replace(program, reading=reading))
        if _is_worth_running(other, attempt) and other.score > best.score:
            best = other
    places = (
        program.place(file, statement.lineno)
        for file, top in files.items()
        for statement in top.doubtful(best.program.reading)
    )
    return best, [_DOUBT.fill(place) for place in places if place][:1]


def note_on_skipped_call(attempt: Attempt) -> Text | None:
    """Name a top-level call that was not run, if the work may have failed for the lack of it."""
    if not attempt.runner.task.entry or not any(result.failed_case for result in attempt.failed):
        return None
    places = (
        attempt.program.place(file, statement.lineno)
        for file, top in _top_levels(attempt).items()
        for statement in top.skipped_calls_with_effects()
        if attempt.program.reading != WITH_PROCEDURE_CALLS or statement not in top.procedure_calls()
    )
    return next((_SKIPPED_CALL.fill(place) for place in places if place), None)


def _top_levels(attempt: Attempt) -> dict[str, TopLevel]:
    names = attempt.runner.task.entry or import_module(attempt.runner.task.harness).ENTRY
    graded = {normalise_name(attempt.aliases.get(name, name)) for name in names}
    trees = {file: parse(attempt.program.files[file]) for file in attempt.code.sources}
    return {file: TopLevel(tree, graded) for file, tree in trees.items() if tree}


def _is_worth_running(other: Attempt, attempt: Attempt) -> bool:
    """A run that may be long is made only if the other reading passes a case that failed."""
    task = attempt.runner.task
    if task.entry and attempt.status in ("failed", "error"):
        return True
    seconds = max(task.trial_seconds, 3 * attempt.run.meter.longest_call)
    limits = replace(attempt.limits, call_seconds=seconds)
    tests = [(r.check.judge, r.failed_case) for r in attempt.failed if r.failed_case]
    run = Run(skipped=attempt.run.skipped)
    return bool(attempt.runner.count_passes(other.program, attempt.aliases, tests[:1], limits, run))
