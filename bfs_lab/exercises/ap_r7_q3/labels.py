"""This paper's labels: 設問1, and the blanks ア to ク, which may be typed as a to h."""

from collections.abc import Mapping

from exam_ap_r7.figure7 import BLANKS

from ...questions.answer_sheets.labels import question_label
from ...questions.answer_sheets.sheet import add_answer, split_answer
from ...text.errors import UserError
from ...text.language import Text

QUESTION_1 = question_label(1)
LABELS = [QUESTION_1, *BLANKS]
_LETTERS = dict(zip("abcdefgh", BLANKS, strict=True))
TYPED_LABELS = [*LABELS, *_LETTERS]


def by_paper_label(answers: Mapping[str, str]) -> dict[str, str]:
    """Rename the answers to the paper's labels, and sort them in the paper's order."""
    renamed: dict[str, str] = {}
    for typed, text in answers.items():
        if (label := _LETTERS.get(typed, typed)) not in LABELS:
            message = Text(
                "{} という空欄はありません。ア～ク（a～h）と 設問1（q1）が使えます。",
                "There is no blank {}. The labels are ア to ク (a to h) and 設問1 (q1).",
            )
            raise UserError(message.fill(typed))
        add_answer(renamed, label, text)
    return {label: renamed[label] for label in LABELS if label in renamed}


def strip_label(label: str, text: str) -> str:
    """Remove this blank's label from the start of an answer: "b: poll()" becomes "poll()"."""
    typed, answer = split_answer(text, TYPED_LABELS)
    return answer if _LETTERS.get(typed, typed) == label else text
