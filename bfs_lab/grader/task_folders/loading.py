"""Prepare a task folder for grading, and check how thorough its cases are."""

import os
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...pseudocode import Interpreter, PseudocodeError
from ...questions.case_file import CaseGroup
from ...questions.task_folder import ANSWERS, SETTINGS, TaskFolder, Weights, read_task_folder
from ...text.errors import UserError
from ...text.language import Text, same
from ...text.paths import user_path
from ..marks.model import Task
from ..sandbox.process import Limits
from .mutants import try_mutants
from .notation_model import NotationModel
from .open_readings import settled
from .proposals import uncovered
from .python_model import PythonModel
from .task import Model, make_task, model_attempt

_NOT_COVERED = {
    None: Text("{} 行目を実行する呼出しがありません。", "No case runs line {}."),
    True: Text("{} 行目の条件が真になる呼出しがありません。", "No case makes line {} true."),
    False: Text("{} 行目の条件が偽になる呼出しがありません。", "No case makes line {} false."),
}


class LoadedFolder(NamedTuple):
    """A task folder whose program is ready to run as the model answer."""

    name: str
    model: Model
    groups: Sequence[CaseGroup]
    weights: Weights

    def task(self) -> Task:
        return make_task(*self)

    def calls(self) -> list[str]:
        return [line.text for group in self.groups for line in group.lines]


class CaseReview(NamedTuple):
    """The mutants that a folder's cases do not catch, and the lines that they do not reach."""

    mutants: int
    missed: list[Text]
    unreached: list[Text] | None  # Coverage is not measured for a solution in Python.

    def notes(self) -> list[Text]:
        summary = Text(
            "模範解答は満点です。模範解答を 1 か所ずつ変えた {} 通りのうち、見逃しは {} 通りです{}",
            "The model answer gets full marks. Of its {} mutants, the cases miss {}{}",
        )
        may_be_right = Text("（結果の変わらない変更も含みます）:", ", which may do no harm:")
        ending = may_be_right if self.missed else Text("。", ".")
        missed = [same("  {}").fill(mutant) for mutant in self.missed]
        return [summary.fill(self.mutants, len(missed), ending), *missed, *(self.unreached or ())]

    def data(self, lang: str) -> dict[str, object]:
        return {
            "mutants": self.mutants,
            "missed": [mutant.say(lang) for mutant in self.missed],
            "unreached": self.unreached and [note.say(lang) for note in self.unreached],
        }


def folder_name(folder: str) -> str:
    return user_path(folder).resolve().name


def load_teachers_folder(
    name: str, built_in: list[str], warn: Callable[[Text], object], trusted: bool = False
) -> LoadedFolder:
    """Read the teacher's folder `name`. If there is none, the error lists the built-in tasks."""
    if not os.path.isdir(user_path(name)):
        message = Text(
            "{!r} は課題の名前（{}）でも、課題フォルダーでもありません。",
            "{!r} is neither a task (choose from {}) nor a task's folder.",
        )
        raise UserError(message.fill(name, ", ".join(built_in)))
    return read_folder(name, warn, trusted)


def read_folder(folder: str, warn: Callable[[Text], object], trusted: bool = False) -> LoadedFolder:
    record = read_task_folder(folder, warn)
    cases = [line.text for group in record.groups for line in group.lines]
    return LoadedFolder(
        folder_name(folder), load_model(record, trusted, cases), record.groups, record.weights
    )


def load_model(record: TaskFolder, trusted: bool, cases: Sequence[str]) -> Model:
    """Make the model answer. Pseudocode that fails, or that is in doubt, is refused here."""
    program = record.program
    if record.is_python:
        return PythonModel(program.text, program.name, trusted)
    interpreter = Interpreter(settings=record.settings, fills=dict(record.key))
    model = settled(
        NotationModel(interpreter, program, record.list_start), cases, not record.groups
    )
    try:
        _ = model.start, model.python
    except PseudocodeError as error:
        advice = Text(
            "空欄の正解は {} に、問題文で決まる設定は {} に書きます。",
            "Write the answers to the blanks in {}, and the settings from the question's text in {}.",
        ).fill(ANSWERS, SETTINGS)
        text = error.advised(advice) if error.remedies else error.text
        raise UserError(text, file=program.name, line=error.at and error.at.line) from None
    return model


def check_folder(folder: LoadedFolder, task: Task, limits: Limits) -> CaseReview:
    """Find what the cases miss. Raise UserError unless the model answer gets full marks."""
    model = folder.model
    attempt = model_attempt(task, model, folder.groups, limits)
    cases = [case for group in task.make_cases().values() for case in group]
    mutants = try_mutants(attempt, model, cases)
    unreached = None
    if isinstance(model, NotationModel):
        targets = sorted(uncovered(model, folder.calls()), key=lambda t: (t[0], bool(t[1])))
        unreached = [_NOT_COVERED[branch].fill(line) for line, branch in targets]
    missed = [mutant.text() for mutant in mutants if mutant.caught_by is None]
    return CaseReview(len(mutants), missed, unreached)
