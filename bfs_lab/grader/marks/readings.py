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


def best_reading(attempt: Attempt) -> tuple[Attempt, list[Text]]:
    """Return the attempt with the highest score, and a note for the teacher if it is doubtful."""
    if not any(result.failed_case for result in attempt.failed):
        return attempt, []
    program, entry = attempt.program, attempt.runner.task.entry
    names = entry or import_module(attempt.runner.task.harness).ENTRY
    graded = {normalise_name(attempt.aliases.get(name, name)) for name in names}
    trees = {file: parse(program.files[file]) for file in attempt.code.sources}
    files = {file: TopLevel(tree, graded) for file, tree in trees.items() if tree}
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
