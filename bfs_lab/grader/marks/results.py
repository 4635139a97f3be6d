"""Build a student's result: the marks, the slip that explains them, and reasons to review."""

from collections.abc import Sequence
from dataclasses import replace

from ...text.language import Text, sentences
from ..repair.edits import KINDS
from ..repair.search import find_repair, repair_from_classmates
from ..repair.trials import Repair
from ..sandbox.limits import Reply
from ..submissions.entries import Student
from .faults import explain
from .marking import Attempt
from .model import Appraisal, CheckResult, ListedFile, Result, Slip
from .readings import best_reading, note_on_skipped_call
from .reproduction import Reproduction
from .review import reasons_to_review

_MOST_WITH_AN_OBJECTION = 0.1  # of the full marks
_BEGUN = Text(
    "途中までですが、書けている行は元のプログラムのとおりなので、{:g} 点を加えています。",
    "The work is unfinished, but its lines follow the source, so {:g} marks are added.",
)
_CAPPED = Text("そのため、得点は 10 分の 1 になります。", "It therefore gets a tenth of its marks.")
_CONFIRMED = Text(
    "{}: {}。ここを直すと、合格することを確かめました。",
    "At {}, {}. With that fixed, the checks pass.",
)
_ONE_OF_SEVERAL = Text("{}: {}。", "At {}, {}.")


def build_result(student: Student, attempt: Attempt) -> Result:
    attempt, doubts = best_reading(attempt)
    program, alignment, reproduction = attempt.program, attempt.alignment, Reproduction(attempt)
    appraisal = attempt.runner.task.appraise(attempt)
    # An edit that happens to hide kept state would blame a line that is correct.
    is_explained = attempt.status == "passed" or reproduction.kept_state or appraisal.objection
    repair, review = (None, []) if is_explained else _find_repair(attempt)
    slips = _described(attempt, repair) if repair else []
    slip = slips[0] if len(slips) == 1 else None
    message = _load_failure(attempt, reproduction, slip) or reproduction.kept_state
    has_cause = bool(slips or reproduction.kept_state or reproduction.never_ends)
    hint = slip.hint if slip else _setup_error(attempt)
    if not has_cause and (skipped_call := note_on_skipped_call(attempt)):
        hint, review = hint or skipped_call, [*review, skipped_call]
    credit = _credit(attempt, repair) if repair else 0
    for_a_beginning = 0 if repair or is_explained else _credit_for_a_beginning(attempt)
    files = {line.file for line in alignment.lines if line.file} if alignment else set()
    shown = dict.fromkeys([attempt.code.main, *sorted(files), *(one.file for one in slips)])
    cells = {attempt.code.main: program.cells}
    listings = [
        ListedFile(file, program.names.get(file, file), program.files[file], cells.get(file, []))
        for file in shown
    ]
    return Result(
        student.name,
        student.id,
        program.shown,
        "failed" if appraisal.objection and attempt.status == "passed" else attempt.status,
        _appraised([_with_hint(result, hint) for result in reproduction.checks], appraisal),
        sentences(appraisal.objection, _CAPPED) if appraisal.objection else message,
        [
            *doubts,
            *review,
            *appraisal.review,
            *filter(None, [appraisal.objection]),
            *reasons_to_review(attempt, bool(slips), has_cause, reproduction.is_deep),
        ],
        slip,
        credit or for_a_beginning,
        alignment.lines if alignment else [],
        listings,
        remarks=[*appraisal.remarks, *([_BEGUN.fill(for_a_beginning)] if for_a_beginning else [])],
        slips=[] if slip else slips,
    )


def with_classmates_repair(result: Result, attempt: Attempt, passing: Sequence[str]) -> Result:
    """Add a repair that classmates' programs suggest. It earns nothing, so no mark depends on them."""
    if not (repair := repair_from_classmates(attempt, passing)):
        return result
    slips = _described(attempt, repair)
    return replace(result, slips=slips) if slips[1:] else replace(result, slip=slips[0])


def _credit(attempt: Attempt, repair: Repair) -> float:
    """Each edit takes the penalty from what is left. Lines that we supplied earn nothing."""
    maximum = sum(result.check.weight for result in attempt.checks)
    left = (1 - attempt.runner.task.repair_penalty / 100) ** len(repair.steps)
    mended = repair.repaired.score * attempt.runner.task.appraise(repair.repaired).kept_share
    return round(max(0, mended - maximum * (1 - min(left, repair.own_share)) - attempt.score), 2)


def _credit_for_a_beginning(attempt: Attempt) -> float:
    """An unfinished translation of a teacher's program earns its share, less one penalty."""
    task, alignment = attempt.runner.task, attempt.alignment
    if not (task.entry and alignment and alignment.is_a_beginning):
        return 0
    maximum = sum(check.weight for check in task.checks)
    earned = maximum * alignment.share * (1 - task.repair_penalty / 100)
    return round(max(0, earned - attempt.score), 2)


def _appraised(checks: list[CheckResult], appraisal: Appraisal) -> list[CheckResult]:
    share = _MOST_WITH_AN_OBJECTION if appraisal.objection else appraisal.kept_share
    return [replace(result, score=round(result.score * share, 2)) for result in checks]


def _find_repair(attempt: Attempt) -> tuple[Repair | None, list[Text]]:
    """Return the repair that makes the program pass, or else a note about a partial fix."""
    repair = find_repair(attempt)
    if repair is None or repair.repaired.status == "passed":
        return repair, []
    partly_fixed = Text(
        "{}を直すと結果は正しくなりますが、ほかにも不合格の項目があるため、加点していません。",
        "Fixing {} makes the results correct, but other checks still fail, so no marks were added.",
    )
    return None, [partly_fixed.fill(_described(attempt, repair)[0].place)]


def _described(attempt: Attempt, repair: Repair) -> list[Slip]:
    program, main, slips = attempt.program, attempt.code.main, []
    for source, edit, first_line in repair.steps:
        line = min(first_line, len(attempt.code.sources[edit.file].lines))
        before, after = source.before_and_after(edit)
        after = after.replace('__import__("copy")', "copy")
        cell, line_in_cell = (edit.file == main and program.cell_of(line)) or (None, line)
        where = Text("{} 行目", "line {}").fill(line_in_cell)
        if cell:
            where = Text("セル {} の {}", "cell {} {}").fill(cell, where)
        elif edit.file != main:
            where = Text("{} の {}", "{} {}").fill(program.names.get(edit.file, edit.file), where)
        what = attempt.runner.task.known_slips.wording.get(edit.kind, KINDS[edit.kind])
        hint = (_ONE_OF_SEVERAL if repair.steps[1:] else _CONFIRMED).fill(where, what)
        score = round(repair.repaired.score, 2)
        slips.append(Slip(edit.file, line, where, edit.kind, hint, before, after, score))
    return slips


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
