"""Settle the open readings of a teacher's program, before any student is marked by it."""

from collections.abc import Iterable
from dataclasses import replace

from ...pseudocode import DoubtError
from ...questions.case_file import Line, calls_on
from ...questions.task_folder import SETTINGS
from ...text.errors import UserError
from ...text.language import Text, same
from .notation_model import NotationModel

_IN_THE_FOLDER = Text(
    "読み方を選ぶには、課題フォルダーの {} に「{}」か「{}」の 1 行を加えてください。",
    "To pick one, add the line '{1}' or '{2}' to the folder's {0}.",
)


def settled(model: NotationModel, cases: Iterable[str], is_new: bool) -> NotationModel:
    """Return the model under the readings that remain. Raise UserError if a case is in doubt.

    A new folder has no task.txt to edit yet, so its error carries remedies instead.
    """
    picks: dict[str, str] = {}
    known = model.interpreter.read(model.source).reading
    for case in ["", *cases]:
        outcome = model.interpreter.settle(model.source, calls_on(Line("", 0, case)), known)
        if isinstance(doubt := outcome.error, DoubtError):
            text = (
                Text("呼出し {} で:\n{}", "In the case {}:\n{}").fill(case, doubt.text)
                if case
                else doubt.text
            )
            fields = {"file": model.source.name, "line": doubt.at and doubt.at.line}
            if is_new:
                raise UserError(same("{}\n").fill(text), *doubt.remedies, **fields)
            lines = (f"reading = {remedy.value}" for remedy in doubt.remedies)
            raise UserError(
                same("{}\n{}").fill(text, _IN_THE_FOLDER.fill(SETTINGS, *lines)), **fields
            )
        picks = {**outcome.readings, **picks}
    return replace(model, interpreter=model.interpreter.picking(picks)) if picks else model
