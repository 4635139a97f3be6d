"""Summarise a class's marks for the terminal."""

from collections.abc import Sequence

from ...text.language import Text
from ...text.safe import printable, shorten
from ...text.width import table
from ..marks.model import Result
from ..submissions.downloads import Download
from . import feedback


def layout_lines(download: Download) -> list[Text]:
    """Say how the download was read. One file that the teacher named needs no summary."""
    is_one_file = len(download.students) == 1 and download.students[0].chosen
    needs_summary = download.passed_over or not is_one_file
    return [download.summary(), *download.notes] if needs_summary else download.notes


def class_summary(results: Sequence[Result], lang: str) -> list[str]:
    """Return the lines of a table of the class, or the full feedback if there is one student."""
    if len(results) == 1:
        return [
            feedback.feedback_text(results[0], lang).rstrip(),
            *_fix_lines(results[0], lang),
            *_review_lines(results, lang),
        ]
    rows = [[*(heading.say(lang) for heading in feedback.SCORE_HEADINGS), ""]]
    for result, name in zip(results, feedback.distinct_names(results), strict=True):
        cause = shorten(feedback.headline(result, lang), 70)
        status = feedback.STATUSES[result.status].say(lang)
        rows.append(_table_row(name, status, *feedback.score_texts(result), cause))
    passed = sum(result.status == "passed" for result in results)
    graded = sum(result.is_graded for result in results)
    total = Text("{1} 人中 {0} 人合格", "{} of {} passed").fill(passed, graded)
    return [*table(rows, right=[2, 3, 4]), *_review_lines(results, lang), total.say(lang)]


def answers_summary(results: Sequence[Result], lang: str) -> list[str]:
    """Return the lines of a table with a row for each student and a column for each blank."""
    labels = (outcome.check.name for outcome in results[0].checks)
    rows = [[feedback.STUDENT.say(lang), feedback.SCORE.say(lang), *labels, ""]]
    for result in results:
        signs = (
            "o" if outcome.passed else "x" if outcome.failure and outcome.failure.input else "-"
            for outcome in result.checks
        )
        score, note = feedback.score_texts(result)[0], feedback.teachers_note(result).say(lang)
        rows.append(_table_row(result.student, score, *signs, note))
    legend = Text("o 正解、x 不正解、- 未解答", "o right, x wrong, - unanswered").say(lang)
    return [*table(rows, right=[1]), legend, *_review_lines(results, lang)]


def _table_row(*cells: str) -> list[str]:
    return [" ".join(printable(cell).split()) for cell in cells]


def _review_lines(results: Sequence[Result], lang: str) -> list[str]:
    return [
        f"[{feedback.REVIEW.say(lang)}] {result.student}: {reason.say(lang)}"
        for result in results
        for reason in result.questions
    ]


def _fix_lines(result: Result, lang: str) -> list[str]:
    if not result.repair:
        return []
    sides = (side for slip in result.repair for side in (("-", slip.before), ("+", slip.after)))
    changes = (f"{sign} {line}" for sign, text in sides for line in text.splitlines())
    return ["", feedback.EDIT.say(lang) + ":", *changes]
