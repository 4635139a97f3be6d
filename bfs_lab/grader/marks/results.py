"""Build a student's result: the marks, the slip that explains them, and reasons to review."""

from dataclasses import replace

from ...text.language import Text, sentences
from ..repair.edits import KINDS, Edit
from ..repair.search import find_repair
from ..sandbox.process import Reply
from ..submissions.entries import Student
from .faults import explain
from .marking import Attempt
from .model import CheckResult, ListedFile, Result, Slip
from .readings import best_reading, note_on_skipped_call
from .reproduction import Reproduction
from .review import reasons_to_review


def build_result(student: Student, attempt: Attempt) -> Result:
    attempt, doubts = best_reading(attempt)
    program, alignment, reproduction = attempt.program, attempt.alignment, Reproduction(attempt)
    # An edit that happens to hide kept state would blame a line that is correct.
    is_explained = attempt.status == "passed" or reproduction.kept_state
    slip, review = (None, []) if is_explained else _find_slip(attempt)
    message = _load_failure(attempt, reproduction, slip) or reproduction.kept_state
    has_cause = bool(slip or reproduction.kept_state or reproduction.never_ends)
    hint = slip.hint if slip else _setup_error(attempt)
    if not has_cause and (skipped_call := note_on_skipped_call(attempt)):
        hint, review = hint or skipped_call, [*review, skipped_call]
    penalty = (
        sum(result.check.weight for result in attempt.checks)
        * attempt.runner.task.repair_penalty
        / 100
    )
    files = {line.file for line in alignment.lines if line.file} if alignment else set()
    shown = dict.fromkeys([attempt.code.main, *sorted(files), *([slip.file] if slip else [])])
    cells = {attempt.code.main: program.cells}
    listings = [
        ListedFile(file, program.names.get(file, file), program.files[file], cells.get(file, []))
        for file in shown
    ]
    return Result(
        student.name,
        student.id,
        program.shown,
        attempt.status,
        [_with_hint(result, hint) for result in reproduction.checks],
        message,
        [
            *doubts,
            *review,
            *reasons_to_review(attempt, slip is not None, has_cause, reproduction.is_deep),
        ],
        slip,
        round(max(0, slip.mended_score - penalty - attempt.score), 2) if slip else 0,
        alignment.lines if alignment else [],
        listings,
    )


def _find_slip(attempt: Attempt) -> tuple[Slip | None, list[Text]]:
    """Return the slip that makes the program pass, or else a note about a partial fix."""
    if (repair := find_repair(attempt)) is None:
        return None, []
    slip = _describe_slip(attempt, repair.edit, repair.repaired.score)
    partly_fixed = Text(
        "{}を直すと結果は正しくなりますが、ほかにも不合格の項目があるため、加点していません。",
        "Fixing {} makes the results correct, but other checks still fail, so no marks were added.",
    )
    return (
        (slip, [])
        if repair.repaired.status == "passed"
        else (None, [partly_fixed.fill(slip.place)])
    )


def _describe_slip(attempt: Attempt, edit: Edit, mended_score: float) -> Slip:
    program = attempt.program
    source = attempt.code.sources[edit.file]
    line = min(edit.line, len(source.lines))
    before, after = source.before_and_after(edit)
    after = after.replace('__import__("copy")', "copy")
    cell, line_in_cell = (edit.file == attempt.code.main and program.cell_of(line)) or (None, line)
    where = Text("{} 行目", "line {}").fill(line_in_cell)
    if cell:
        where = Text("セル {} の {}", "cell {} {}").fill(cell, where)
    elif edit.file != attempt.code.main:
        where = Text("{} の {}", "{} {}").fill(program.names.get(edit.file, edit.file), where)
    hint = Text(
        "{}: {}。ここを直すと、合格することを確かめました。",
        "At {}, {}. With that fixed, the checks pass.",
    )
    hint = hint.fill(
        where, attempt.runner.task.known_slips.wording.get(edit.kind, KINDS[edit.kind])
    )
    return Slip(edit.file, line, where, edit.kind, hint, before, after, round(mended_score, 2))


def _setup_error(attempt: Attempt) -> Text | None:
    """Describe the first top-level statement that failed. It may be why a later call fails."""
    loading = attempt.run.loading
    if loading.kind != "value" or not isinstance(loading.data, list):
        return None
    if any(replies[0].data == loading.data[0] for replies in attempt.run.replies.values()):
        return None  # the check's failure already shows this error
    what, _, place = explain(Reply("exception", loading.data[0]), attempt.program, attempt.limits)
    return Text(
        "読み込むときに {} で失敗した文があります（{}）。",
        "A statement failed while loading, with {} ({}).",
    ).fill(what, place or "-")


def _with_hint(result: CheckResult, hint: Text | None) -> CheckResult:
    if hint is None or result.failure is None or result.excused or not result.check.group:
        return result
    hints = sentences(*filter(None, [hint, result.failure.hint]))
    return replace(result, failure=result.failure._replace(hint=hints))


def _load_failure(attempt: Attempt, reproduction: Reproduction, slip: Slip | None) -> Text | None:
    if attempt.run.loading.kind == "value":
        return None
    what, hint, place = reproduction.explain_loading()
    message = Text("読み込めません: {}。", "The program could not be loaded: {}.").fill(what)
    details = [place and Text("（{}）", "({})").fill(place), slip.hint if slip else hint]
    return sentences(message, *filter(None, details))
