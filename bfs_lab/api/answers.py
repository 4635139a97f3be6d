"""Read the labelled answers that check, trace and run accept."""

from collections.abc import Collection, Mapping, Sequence

from ..exercises.ap_r7_q3.labels import TYPED_LABELS, by_paper_label
from ..questions.answer_sheets.sheet import add_answer, read_answer_file, split_answer
from .arguments import require_type, text_of
from .report import Warn

AnswerSheet = Mapping[str, str] | str | bytes
Answers = AnswerSheet | Sequence[AnswerSheet]
"""Answers by label, or the contents of an answer file, or a list of these. Later ones win."""


def sheet_answers(
    content: str | bytes, name: str, labels: Collection[str] | None, warn: Warn
) -> dict[str, str]:
    """Read the contents of an answer file, and warn about the lines that were skipped."""
    return read_answer_file(text_of(content, name), name, warn, labels)


def merge_answers(answers: Answers, is_exam: bool, warn: Warn) -> dict[str, str]:
    """Merge the sheets. An empty answer never replaces another; the exam's are sorted by label."""
    require_type(Mapping | Sequence, answers=answers)
    texts: dict[str, str] = {}
    for sheet in [answers] if isinstance(answers, str | bytes | Mapping) else answers:
        if isinstance(sheet, Mapping):
            given = _normalise_labels(sheet)
        else:
            given = sheet_answers(sheet, "<answers>", TYPED_LABELS if is_exam else None, warn)
        for label, text in (by_paper_label(given) if is_exam else given).items():
            texts[label] = text or texts.get(label, "")
    return by_paper_label(texts) if is_exam else texts


def _normalise_labels(answers: Mapping[str, str]) -> dict[str, str]:
    normalised: dict[str, str] = {}
    for typed, text in answers.items():
        label, rest = split_answer(str(typed))
        add_answer(
            normalised,
            label if label and not rest else typed,
            "" if text is None else str(text).strip(),
        )
    return normalised
