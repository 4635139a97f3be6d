"""Put a student's result together: the marks, the slip that explains them, and what to review."""

from dataclasses import replace

from ...text.language import Text, sentences
from ..repair.edits import KINDS, Edit
from ..sandbox.process import Reply
from ..submissions.entries import Student
from .faults import explain
from .marking import Attempt
from .model import CheckResult, Listing, Result, Slip
from .review import reasons_to_review


def result_of(student: Student, attempt: Attempt) -> Result:
    program, alignment = attempt.program, attempt.alignment
    slip, review = (None, []) if attempt.status == "passed" else _searched(attempt)
    hint = slip.hint if slip else _setup_error(attempt)
    penalty = (
        sum(each.check.weight for each in attempt.checks) * attempt.runner.task.repair_penalty / 100
    )
    files = {line.file for line in alignment.lines if line.file} if alignment else set()
    shown = dict.fromkeys([attempt.code.main, *sorted(files), *([slip.file] if slip else [])])
    return Result(
        student.name,
        student.id,
        program.shown,
        attempt.status,
        [_hinted(each, hint) for each in attempt.checks],
        _load_failure(attempt, slip),
        [*review, *reasons_to_review(attempt, slip is not None)],
        slip,
        round(max(0, slip.mended_score - penalty - attempt.score), 2) if slip else 0,
        alignment.lines if alignment else [],
        [
            Listing(
                file,
                program.names.get(file, file),
                program.files[file],
                program.cells if file == attempt.code.main else [],
            )
            for file in shown
        ],
    )


def _searched(attempt: Attempt) -> tuple[Slip | None, list[Text]]:
    from ..repair.search import find_repair

    if (repair := find_repair(attempt)) is None:
        return None, []
    slip = _slip(attempt, repair.edit, repair.mended.score)
    partly = Text(
        "{}を直すと結果は正しくなりますが、ほかにも不合格の項目があるため、加点していません。",
        "Mending {} makes its results right, but other checks still fail, so no credit was given.",
    )
    return (slip, []) if repair.mended.status == "passed" else (None, [partly.fill(slip.place)])


def _slip(attempt: Attempt, edit: Edit, mended_score: float) -> Slip:
    program = attempt.program
    source = attempt.code.sources[edit.file]
    line = min(edit.line, len(source.lines))
    before, after = source.before_and_after(edit)
    after = after.replace('__import__("copy")', "copy")
    cell, line_there = (edit.file == attempt.code.main and program.cell_of(line)) or (None, line)
    where = Text("{} 行目", "line {}").fill(line_there)
    if cell:
        where = Text("セル {} の {}", "cell {} {}").fill(cell, where)
    elif edit.file != attempt.code.main:
        where = Text("{} の {}", "{} {}").fill(program.names.get(edit.file, edit.file), where)
    hint = Text(
        "{}: {}。ここを直すと、合格することを確かめました。",
        "At {}, {}. With that mended, the checks pass.",
    )
    return Slip(
        edit.file,
        line,
        where,
        edit.kind,
        hint.fill(where, KINDS[edit.kind]),
        before,
        after,
        round(mended_score, 2),
    )


def _setup_error(attempt: Attempt) -> Text | None:
    """The first top-level statement that failed, which may be why a later call does."""
    loading = attempt.run.loading
    if loading.kind != "value" or not isinstance(loading.data, list):
        return None
    if any(replies[0].data == loading.data[0] for replies in attempt.run.replies.values()):
        return None  # the failure is that error itself
    what, _, place = explain(Reply("exception", loading.data[0]), attempt.program, attempt.limits)
    return Text(
        "読み込むときに {} で失敗した文があります（{}）。",
        "A statement failed while loading, with {} ({}).",
    ).fill(what, place or "-")


def _hinted(result: CheckResult, hint: Text | None) -> CheckResult:
    if hint is None or result.failure is None or result.excused or not result.check.group:
        return result
    return replace(
        result,
        failure=result.failure._replace(hint=sentences(*filter(None, [hint, result.failure.hint]))),
    )


def _load_failure(attempt: Attempt, slip: Slip | None) -> Text | None:
    if attempt.run.loading.kind == "value":
        return None
    what, hint, place = explain(attempt.run.loading, attempt.program, attempt.limits)
    message = Text("読み込めません: {}。", "It does not load: {}.").fill(what)
    return sentences(
        *filter(
            None,
            [message, place and Text("（{}）", "({})").fill(place), slip.hint if slip else hint],
        )
    )
