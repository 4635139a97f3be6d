"""Mark the answers that a whole class gave to the blanks of a program."""

from collections.abc import Callable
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
from .marking import Callbacks, ClassMarks, ClassRecords, Marking, version_of
from .matching import Identity
from .responses import read_responses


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
) -> ClassMarks:
    """Mark each student's row. `gives_up` recognises an answer such as "I don't know"."""
    responses = read_responses(sheet, scheme.labels, records.roster, callbacks.warn)
    labels = dict.fromkeys(scheme.labels.values())
    asked = [label for label in labels if label in responses[0].answers]
    task = answer_task(scheme.title, asked)
    incoming = [Identity(response.name, response.id, "responses") for response in responses]
    marking = Marking(task, version_of(task, scheme.version), incoming, records, callbacks)
    keys = {text: _answer_key(text) for row in responses for text in row.answers.values()}
    known: dict[object, AnswerVerdict] = {}  # Each distinct answer is judged only once.
    judged, results, answers = [], {}, {}
    for index, response in enumerate(responses):
        counts = index, len(responses)
        callbacks.progress(Text("採点中 {}/{}", "marked {}/{}").fill(*counts), *counts)
        for label, text in response.answers.items():
            if (label, keys[text]) not in known:
                is_answered = text and not gives_up(text)
                known[label, keys[text]] = scheme.judge(label, text) if is_answered else UNANSWERED
        verdicts = {label: known[label, keys[response.answers[label]]] for label in asked}
        judged.append((response, verdicts))
        result = results[index] = answer_result(task, response, verdicts, sheet.name)
        answers[result.work] = {
            label: (response.answers[label], verdicts[label]) for label in asked
        }
    mistakes = commonest_mistakes(judged, keys)
    return replace(marking.marks(results), mistakes=mistakes, answers=answers)


def _answer_key(text: str) -> object:
    """Return a key that is equal for answers that differ only in spacing or character width."""
    try:
        return tuple(texts_of(text)) if len(text) < 500 and "\n" not in text else text
    except UserError:
        return half_width(text)
