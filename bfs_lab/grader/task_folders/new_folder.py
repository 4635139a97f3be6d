"""Choose the cases for a new task folder."""

from collections.abc import Sequence

from ...questions.case_file import case_file_text
from ...questions.task_folder import TaskFolder
from ...text.errors import Remedy, UserError
from ...text.language import Text
from ..sandbox.process import Limits
from .loading import LoadedFolder, folder_name, load_model
from .mutants import try_mutants
from .notation_model import NotationModel
from .open_readings import asks_about_own_negatives, settled
from .proposals import propose
from .task import model_attempt

_FEWEST_CASES = 5
_NO_CALL_RUNS = Text(
    "エラーなく動く呼出しを見つけられませんでした。呼出しを、引数の値とともに指定してください。",
    "No call could be proposed that runs without an error. Give one, with its arguments.",
)
_PYTHON_NEEDS_A_CALL = Text(
    "Python の課題では、呼出しを提案できません。呼出しを、引数の値とともに指定してください。",
    "No call is proposed for a solution in Python. Give one, with its arguments.",
)


def with_proposed_cases(record: TaskFolder, given: list[str], trusted: bool) -> LoadedFolder:
    """Take the given calls, then calls that cover more branches, then calls that catch mutants."""
    name, model = folder_name(str(record.path)), load_model(record, trusted, given)

    def folder_with(calls: Sequence[str]) -> LoadedFolder:
        return LoadedFolder(
            name, model, record.with_cases(case_file_text(calls)).groups, record.weights
        )

    chosen, spare = propose(model, given) if isinstance(model, NotationModel) else (given, [])
    if isinstance(model, NotationModel):
        unfair = {call for call in (*chosen, *spare) if asks_about_own_negatives(model, call)}
        if {*chosen} - unfair:
            chosen, spare = (
                [call for call in calls if call not in unfair] for calls in (chosen, spare)
            )
        model = settled(model, [*chosen, *spare], is_new=True)
    if not chosen:
        raise UserError(_PYTHON_NEEDS_A_CALL if record.is_python else _NO_CALL_RUNS, Remedy("call"))
    candidates = [*chosen, *spare]
    folder = folder_with(candidates)
    task = folder.task()
    [cases] = task.make_cases().values()
    limits = Limits(task.call_seconds, trusted=trusted)
    mutants = try_mutants(model_attempt(task, model, folder.groups, limits), model, cases)
    useful = {mutant.caught_by for mutant in mutants}
    kept = [call for n, call in enumerate(candidates) if n < len(chosen) or n in useful]
    return folder_with([*dict.fromkeys([*kept, *spare])][: max(len(kept), _FEWEST_CASES)])
