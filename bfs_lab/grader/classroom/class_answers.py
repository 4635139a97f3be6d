"""Mark the answers that a whole class gave to the blanks of a program."""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...judge.judge import Judge
from ...judge.judgement import Judgement
from ...pseudocode.syntax.lexer import texts_of
from ...questions.task_folder import read_task_folder
from ...text.errors import UserError
from ...text.language import Text
from ...text.sheets import Sheet
from ...text.words import half_width, normalise_keyword
from ..task_folders.loading import folder_name, load_folder
from .answer_marks import AnswerVerdict, answer_result, answer_task, commonest_mistakes
from .marking import Callbacks, ClassMarks, ClassRecords, Marking
from .records import Attempt
from .responses import Response, read_responses
from .task_versions import version_of


class MarkingScheme(NamedTuple):
    """The blanks of one question, and the way to judge an answer to each."""

    title: str
    labels: dict[str, str]  # Maps each way to write a label to the label itself.
    judge: Callable[[str, str], Judgement]  # Takes a label and an answer.
    version: object = None  # Anything that, if it changes, makes saved verdicts out of date.


def folder_scheme(
    path: str, judge: Judge, judged: Callable[[str, str], Judgement], warn: Callable[[Text], object]
) -> MarkingScheme:
    """Return the scheme for the blanks of a task folder."""
    question = judge.question
    version: object = question.program.text, question.key, question.cases
    try:
        folder = load_folder(read_task_folder(path, warn))
        # Saved results know a task that can also be graded by its cases and its translation.
        version = folder.task().make_cases(), folder.model.python
    except UserError:
        _ = judge.search  # This raises if the blanks cannot be judged either.
    as_text = {
        label: text for label, text in question.key.items() if label not in question.code_key
    }
    if question.allowed or as_text:
        version = version, question.allowed, as_text
    labels = {normalise_keyword(label): label for label in question.key}
    return MarkingScheme(f"{folder_name(path)} blanks", labels, judged, version)


def mark_answers(
    sheet: Sheet,
    scheme: MarkingScheme,
    records: ClassRecords,
    callbacks: Callbacks,
    regrade: bool,
) -> ClassMarks:
    """Mark each student's row."""
    responses = read_responses(sheet, scheme.labels, records.roster, callbacks.warn)
    labels = dict.fromkeys(scheme.labels.values())
    asked = [label for label in labels if label in responses[0].answers]
    task = answer_task(scheme.title, asked)
    version = version_of(task, records.saved, scheme.version, scheme.version)
    marking = Marking(task, version, _attempts(responses, sheet), records, callbacks, regrade)
    keys: dict[str, object] = {}
    known: dict[object, AnswerVerdict] = {}  # Each distinct answer is judged only once.

    def verdict_on(label: str, text: str) -> AnswerVerdict:
        if text not in keys:
            keys[text] = _answer_key(text)
        if (label, keys[text]) not in known:
            known[label, keys[text]] = AnswerVerdict.of(scheme.judge(label, text))
        return known[label, keys[text]]

    judged, answers, total = [], {}, len(marking.waiting)
    for index, key in enumerate([*marking.waiting]):
        marking.save_now_and_then()
        callbacks.progress(Text("採点中 {}/{}", "marked {}/{}").fill(index, total), index, total)
        attempt, history = records.saved.attempts[key], marking.ledger.history_of[key]
        if not attempt.answers.keys() >= {*asked}:
            marking.skip(key)
            continue
        verdicts = {label: verdict_on(label, attempt.answers[label]) for label in asked}
        marking.add(key, answer_result(task, attempt, verdicts))
        answers[attempt.work] = {
            label: (attempt.answers[label], verdicts[label]) for label in asked
        }
        if key in history.counted():
            judged.append((history.row.name, attempt.answers, verdicts))
    return replace(marking.marks(), mistakes=commonest_mistakes(judged, keys), answers=answers)


def _attempts(responses: Sequence[Response], sheet: Sheet) -> list[Attempt]:
    """Make an attempt of each response. Going back to earlier answers is a new attempt."""
    attempts = []
    times: Counter[object] = Counter()
    for response in responses:
        work = hashlib.sha256(repr(sorted(response.answers.items())).encode()).hexdigest()[:16]
        repeats = times[response.evidence, work]
        times[response.evidence, work] += 1
        attempts.append(
            Attempt(
                response.evidence,
                work,
                answers=response.answers,
                occasion=str(repeats or ""),
                place=f"{sheet.name}:{response.row}",
                review=response.review,
            )
        )
    return attempts


def _answer_key(text: str) -> object:
    """Return a key that is equal for answers that differ only in spacing or character width."""
    try:
        return tuple(texts_of(text)) if len(text) < 500 and "\n" not in text else text
    except UserError:
        return half_width(text)
