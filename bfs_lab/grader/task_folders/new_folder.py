"""Choose the cases for a new task folder."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from ...judge.proposals import covering_calls, proposed_calls, search_for_new_task
from ...judge.search import Search
from ...questions.case_file import PROPOSED, Line, case_file_text
from ...questions.task_folder import CASES, TaskFolder
from ...text.errors import Remedy, UserError
from ...text.language import Text
from ..sandbox.limits import Limits
from .coverage import calls_that_cover
from .fresh_inputs import fresh_cases
from .loading import load_folder, load_model
from .mutants import try_mutants
from .notation_model import NotationModel
from .python_inputs import first_calls
from .python_model import PythonModel
from .task import model_attempt

_FEWEST_CASES = 5
_PYTHON_NEEDS_A_CALL = Text(
    "solution.py には、呼出しの例も型注釈もありません。呼出しを一つ、引数の値とともに指定してください。",
    "The solution has no example call and no type annotations. Give one call, with its arguments.",
)


def proposed_cases(
    record: TaskFolder, given: list[str], trusted: bool, watch: Callable[[], object]
) -> tuple[list[str], list[str]]:
    """Return the cases, and further ones for the teacher to consider."""
    if record.is_python:
        return _python_cases(record, given, trusted)
    search = search_for_new_task(replace(record.question, cases=given), record.examples, watch)
    cases = _notation_cases(record, search, trusted)
    return [case if case in search.question.cases else case + PROPOSED for case in cases], []


def _python_cases(
    record: TaskFolder, given: list[str], trusted: bool
) -> tuple[list[str], list[str]]:
    """Only the teacher knows which inputs are allowed, so given cases are never added to."""
    model = load_model(record, trusted)
    assert isinstance(model, PythonModel)
    seeds = given or first_calls(model.tree)
    if not seeds and model.is_script and "input" not in model.python:
        return [], []
    if not seeds:
        raise UserError(_PYTHON_NEEDS_A_CALL, Remedy("call"))
    model.cases([Line(CASES, number, text) for number, text in enumerate(seeds, 1)])
    others = sorted(fresh_cases(model, replace(record.question, cases=seeds)), key=len)
    reached, useful = set[int](), _catching_mutants(record, [*seeds, *others], trusted)
    for call, lines in zip([*seeds, *others], model.lines_run([*seeds, *others]), strict=False):
        useful += [] if lines <= reached else [call]
        reached |= lines
    more = [call for call in others if call in useful]
    if given:
        return given, more
    return [*dict.fromkeys([*seeds, *more, *others[::-7]])][: len(seeds + more) + _FEWEST_CASES], []


def _catching_mutants(record: TaskFolder, calls: list[str], trusted: bool) -> list[str]:
    """Return each call that is the first to catch some mutant."""
    folder = load_folder(record.with_cases(case_file_text(calls)), trusted)
    task = folder.task(False)
    [cases] = task.make_cases().values()
    limits = Limits(task.call_seconds, trusted=trusted)
    attempt = model_attempt(task, folder.model, folder.groups, limits)
    useful = {mutant.caught_by for mutant in try_mutants(attempt, folder.model, cases)}
    return [call for number, call in enumerate(calls) if number in useful]


def _notation_cases(record: TaskFolder, search: Search, trusted: bool) -> list[str]:
    if not (search.domain.entries or search.question.cases):
        return []  # The program is run from its first line.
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
    useful = _catching_mutants(record, candidates, trusted)
    kept = [call for call in candidates if call in chosen or call in useful]
    ordinary = [call for call in spare if call in others][::-7]
    return [*dict.fromkeys([*kept, *ordinary, *others])][: max(len(kept) + 1, _FEWEST_CASES)]


def _valid(model: NotationModel, calls: Sequence[str]) -> list[str]:
    """Keep the calls that can be put to a student's Python. One that returns a queue cannot."""
    valid = []
    for call in calls:
        with suppress(UserError):
            model.case(Line("", 0, call))
            valid.append(call)
    return valid
