"""Mark a class's answers to the exam as `check` does. Importing this module loads the grader."""

from ..exercises.ap_r7_q3.figure7 import board_text
from ..exercises.ap_r7_q3.labels import TYPED_LABELS, by_paper_label
from ..grader.classroom.answer_marks import AnswerVerdict
from ..grader.classroom.class_answers import MarkingScheme
from ..text.language import same
from .check import check


def exam_scheme() -> MarkingScheme:
    labels = {typed: next(iter(by_paper_label({typed: ""}))) for typed in TYPED_LABELS}
    return MarkingScheme("exam blanks", labels, _exam_verdict)


def _exam_verdict(label: str, text: str) -> AnswerVerdict:
    answer = check({label: text}).answers[label]
    judgement, reason = answer.judgement, answer.judgement.reason
    if judgement.verdict == "unreadable" and judgement.caret:
        reason = same("{}\n{}").fill(reason, judgement.caret)
    if difference := judgement.difference:
        example = board_text(difference.board), difference.official, difference.candidate
        return AnswerVerdict(judgement.verdict, reason, *example, answer.hint)
    return AnswerVerdict(judgement.verdict, reason, hint=answer.hint)
