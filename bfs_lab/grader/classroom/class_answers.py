"""Mark the answers that a whole class gave to the blanks of a program."""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...pseudocode.syntax.lexer import texts_of
from ...text.errors import UserError
from ...text.language import Text
from ...text.sheets import Sheet
from ...text.words import half_width, normalise_keyword
from ..task_folders.blanks import BlankJudge
from ..task_folders.loading import LoadedFolder
from ..task_folders.notation_model import NotationModel
from .answer_marks import UNANSWERED, AnswerVerdict, answer_result, answer_task, commonest_mistakes
from .marking import Callbacks, ClassMarks, ClassRecords, Marking
from .records import Attempt
from .responses import Response, read_responses
from .task_versions import version_of


class MarkingScheme(NamedTuple):
    """The blanks of one question, and the way to judge an answer to each."""

    title: str
    labels: dict[str, str]  # Maps each way to write a label to the label itself.
    judge: Callable[[str, str], AnswerVerdict]  # Takes a label and an answer.
    version: object = None  # Anything that, if it changes, makes saved verdicts out of date.


def folder_scheme(folder: LoadedFolder, path: str) -> MarkingScheme:
    """Return the scheme for the blanks of a task folder's program."""
    model, cases = folder.model, folder.task().make_cases()  # This raises if the task is faulty.
    if not (isinstance(model, NotationModel) and model.interpreter.fills):
        message = Text("{} のプログラムに空欄がありません。", "The program in {} has no blank.")
        raise UserError(message.fill(path))
    judge = BlankJudge(model, [line for group in folder.groups for line in group.lines])
    labels = {normalise_keyword(label): label for label in model.interpreter.fills}
    return MarkingScheme(f"{folder.name} blanks", labels, judge, (cases, model.python))


def mark_answers(
    sheet: Sheet,
    scheme: MarkingScheme,
    gives_up: Callable[[str], bool],
    records: ClassRecords,
    callbacks: Callbacks,
    regrade: bool,
) -> ClassMarks:
    """Mark each student's row. `gives_up` recognises an answer such as "I don't know"."""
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
            is_answered = text and not gives_up(text)
            known[label, keys[text]] = scheme.judge(label, text) if is_answered else UNANSWERED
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
