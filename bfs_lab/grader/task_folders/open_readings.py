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


def asks_about_own_negatives(model: NotationModel, case: str) -> bool:
    """Test for a proposed case that is in doubt only because we gave it a negative argument."""
    if "-" not in case and "－" not in case:
        return False
    calls = calls_on(Line("", 0, case))
    doubt = model.interpreter.settle(model.source, calls, model.start.reading).error
    return isinstance(doubt, DoubtError) and doubt.key == "negative"


def settled(model: NotationModel, cases: Iterable[str], is_new: bool) -> NotationModel:
    """Return the model under the readings that remain. Raise UserError if a case is in doubt.

    A new folder has no task.txt to edit yet, so its error carries remedies instead.
    """
    picks: dict[str, str] = {}
    known = model.interpreter.read(model.source).reading
    for case in ["", *cases]:
        outcome = model.interpreter.settle(model.source, calls_on(Line("", 0, case)), known)
        if isinstance(doubt := outcome.error, DoubtError):
            if case:
                doubt.cause = Text("呼出し {} では、{}", "In the case {}: {}").fill(
                    case, doubt.cause
                )
            if is_new:
                doubt.text = doubt.advised(same(""))
                raise doubt
            lines = (f"reading = {remedy.value}" for remedy in doubt.remedies)
            text = doubt.advised(_IN_THE_FOLDER.fill(SETTINGS, *lines))
            raise UserError(text, file=model.source.name, line=doubt.at and doubt.at.line)
        picks = {**outcome.readings, **picks}
    return replace(model, interpreter=model.interpreter.picking(picks)) if picks else model
