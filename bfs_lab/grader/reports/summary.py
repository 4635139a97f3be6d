"""The class as a table for the terminal, or a single student's feedback."""

from collections.abc import Sequence

from ...text.language import Text
from ...text.safe import printable, shorten
from ...text.width import table
from ..marks.model import Result
from .feedback import (
    CATEGORIES,
    EDIT,
    REVIEW,
    SCORE,
    STATUS,
    STATUSES,
    STUDENT,
    feedback_text,
    headline,
    marks,
    teachers_note,
)
from .formats import distinct_names


def class_summary(results: Sequence[Result], lang: str) -> list[str]:
    if len(results) == 1:
        return [
            feedback_text(results[0], lang).rstrip(),
            *_for_the_teacher(results[0], lang),
            *_reviews(results, lang),
        ]
    rows = [[*(text.say(lang) for text in (STUDENT, STATUS, SCORE, *CATEGORIES.values())), ""]]
    for result, name in zip(results, distinct_names(results), strict=True):
        cause = shorten(headline(result, lang), 70)
        cells = [name, STATUSES[result.status].say(lang), *marks(result), cause]
        rows.append([" ".join(printable(cell).split()) for cell in cells])
    passed = sum(result.status == "passed" for result in results)
    total = Text("{1} 人中 {0} 人合格", "{} of {} passed").fill(
        passed, sum(each.is_graded for each in results)
    )
    return [*table(rows, right=[2, 3, 4]), *_reviews(results, lang), total.say(lang)]


def answers_summary(results: Sequence[Result], lang: str) -> list[str]:
    """A column for each blank."""
    rows = [
        [STUDENT.say(lang), SCORE.say(lang), *(each.check.name for each in results[0].checks), ""]
    ]
    for result in results:
        signs = (
            "o" if each.passed else "x" if each.failure and each.failure.input else "-"
            for each in result.checks
        )
        cells = [result.student, marks(result)[0], *signs, teachers_note(result).say(lang)]
        rows.append([" ".join(printable(cell).split()) for cell in cells])
    key = Text("o 正解、x 不正解、- 未解答", "o right, x wrong, - unanswered").say(lang)
    return [*table(rows, right=[1]), key, *_reviews(results, lang)]


def _reviews(results: Sequence[Result], lang: str) -> list[str]:
    return [
        f"[{REVIEW.say(lang)}] {result.student}: {reason.say(lang)}"
        for result in results
        for reason in result.review
    ]


def _for_the_teacher(result: Result, lang: str) -> list[str]:
    if (slip := result.slip) is None:
        return []
    sides = (("-", slip.before), ("+", slip.after))
    return [
        "",
        EDIT.say(lang) + ":",
        *(f"{sign} {line}" for sign, text in sides for line in text.splitlines()),
    ]
