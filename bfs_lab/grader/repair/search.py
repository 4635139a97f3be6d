"""Repair a failing program: try small edits, and lines of a right program, until the checks pass."""

from collections.abc import Sequence
from functools import partial

from ..alignment.code import TOP_LEVEL
from ..alignment.structure import BY_CHANCE
from ..marks.imports import missing_package
from ..marks.marking import Attempt
from .references import fewest_edits, likeness, reference_rows, rows_of
from .small_edits import by_small_edits, by_two_edits
from .trials import BUDGET, LATER_SHARE, Repair, Step, Trials

_MOST_STEPS, _MOST_CLASSMATES = 3, 3
_BRIEF_SHARE = 0.4  # of the budget, if a repair is already known
_LEAST_TRUSTED_EFFORT = 0.5  # Each trusted trial imports its packages again, in real time.


def repair_from_classmates(attempt: Attempt, passing: Sequence[str]) -> Repair | None:
    """Repair with lines of the most similar programs that passed."""
    is_script = TOP_LEVEL in attempt.runner.task.entry
    own = rows_of(attempt.program.files[attempt.code.main], is_script)
    nearest = sorted(passing, key=lambda text: -likeness(own, reference_rows(text, is_script)))
    trials = Trials(attempt, _budget(attempt))
    found: list[Repair] = []
    for repair in filter(None, map(partial(_from_reference, trials), nearest[:_MOST_CLASSMATES])):
        found.append(repair)
        if len(repair.steps) <= len(found) + 1:  # The longer we look, the less we ask for.
            break
    return min(found, key=lambda repair: len(repair.steps), default=None)


def _budget(attempt: Attempt) -> float:
    effort = attempt.runner.task.repair_effort
    return BUDGET * (max(effort, _LEAST_TRUSTED_EFFORT) if attempt.limits.trusted else effort)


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
        reply.data["type"] == "NotImplementedError" or missing_package(reply, attempt.code)
        for reply in first
    ):
        return None  # no small edit can write a function or install a package
    trials = Trials(attempt, _budget(attempt))
    modelled = _from_reference(trials, attempt.runner.task.model)
    most = min(len(modelled.steps), _MOST_STEPS) if modelled else _MOST_STEPS
    # Of two equal repairs, ours is the smaller, and has the more telling hint.
    found = by_small_edits(trials, most, _BRIEF_SHARE if modelled else 1)
    if (
        attempt.runner.task.entry
        and alignment
        and not (found and found.repaired.status == "passed")
    ):
        found = by_two_edits(Trials(attempt, LATER_SHARE * _budget(attempt))) or found
    if not (found and modelled):
        return found or modelled
    is_vague = found.steps[0].edit.kind == "order" and len(found.steps) == len(modelled.steps)
    return modelled if is_vague or found.repaired.status != "passed" else found


def _from_reference(trials: Trials, text: str) -> Repair | None:
    attempt = trials.attempt
    source, is_script = (
        attempt.code.sources.get(attempt.code.main),
        TOP_LEVEL in attempt.runner.task.entry,
    )
    if not (source and text) or trials.seconds_left() <= 0:
        return None
    own, reference = rows_of(source.text, is_script), reference_rows(text, is_script)
    plan = fewest_edits(
        source, own, reference, lambda edits: trials.passes(source.with_edits(edits))
    )
    if not plan:
        return None
    repaired = trials.run_all_cases(trials.with_text(source.with_edits(plan.edits)), [])
    if repaired.status != "passed" or not trials.is_confirmed(repaired):
        return None
    steps = [Step(source, edit, edit.line) for edit in plan.edits]
    return Repair(steps, repaired, plan.own_share)
