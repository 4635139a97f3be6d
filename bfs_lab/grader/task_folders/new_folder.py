"""Choose the cases for a new task folder."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from ...judge.proposals import covering_calls, proposed_calls, search_for_new_task
from ...judge.search import Search
from ...questions.case_file import Line, case_file_text
from ...questions.task_folder import TaskFolder
from ...text.errors import Remedy, UserError
from ...text.language import Text
from ..sandbox.process import Limits
from .coverage import calls_that_cover
from .loading import load_folder, load_model
from .mutants import try_mutants
from .notation_model import NotationModel
from .task import model_attempt

_FEWEST_CASES = 5
_PYTHON_NEEDS_A_CALL = Text(
    "Python の課題では、呼出しを提案できません。呼出しを、引数の値とともに指定してください。",
    "No call is proposed for a solution in Python. Give one, with its arguments.",
)


def proposed_cases(
    record: TaskFolder, given: list[str], trusted: bool, watch: Callable[[], object]
) -> list[str]:
    if record.is_python:
        if not given:
            raise UserError(_PYTHON_NEEDS_A_CALL, Remedy("call"))
        return given
    search = search_for_new_task(replace(record.question, cases=given), record.examples, watch)
    try:
        return _cases_for_grading(replace(record, question=search.question), search, trusted)
    except UserError:
        if not record.question.key:
            raise
        return covering_calls(search)  # Its blanks can still be studied.


def _cases_for_grading(record: TaskFolder, search: Search, trusted: bool) -> list[str]:
    """Take the given calls, then calls that cover more branches, then calls that catch mutants."""
    model, given = load_model(record, trusted), record.question.cases
    assert isinstance(model, NotationModel)
    novel, spare = proposed_calls(search)
    valid = _valid(model, [*dict.fromkeys([*novel, *spare])])
    chosen = calls_that_cover(model, given, valid) or [*novel, *spare][:1]
    others = [call for call in valid if call not in chosen]
    candidates = [*chosen, *others]
    folder = load_folder(record.with_cases(case_file_text(candidates)), trusted)
    task = folder.task()
    [cases] = task.make_cases().values()
    limits = Limits(task.call_seconds, trusted=trusted)
    mutants = try_mutants(model_attempt(task, model, folder.groups, limits), model, cases)
    useful = {mutant.caught_by for mutant in mutants}
    kept = [call for n, call in enumerate(candidates) if n < len(chosen) or n in useful]
    ordinary = [call for call in spare if call in others][::-7]
    return [*dict.fromkeys([*kept, *ordinary, *others])][: max(len(kept) + 1, _FEWEST_CASES)]


def _valid(model: NotationModel, calls: Sequence[str]) -> list[str]:
    """Keep the calls that can be put to a student's Python. One that returns an instance cannot."""
    valid = []
    for call in calls:
        with suppress(UserError):
            model.case(Line("", 0, call))
            valid.append(call)
    return valid
