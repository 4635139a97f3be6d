"""Prepare a task folder for grading, and check how thorough its cases are."""

import ast
import os
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...judge.judgement import ASSUMED
from ...judge.readiness import in_the_folder, ready_search, with_settled_readings
from ...pseudocode import PseudocodeError
from ...questions.case_file import CaseGroup, Line
from ...questions.question import Question
from ...questions.task_folder import CASES, Demands, TaskFolder, Weights, read_task_folder
from ...text.errors import UserError
from ...text.language import Text, listing, same
from ...text.paths import user_path
from ..marks.marking import Attempt
from ..marks.model import Task
from ..sandbox.limits import Limits
from ..sandbox.stops import CannotStartError
from .appraisal import Appraiser
from .constructs import used_functions
from .coverage import uncovered
from .fresh_inputs import fresh_cases
from .mutants import try_mutants
from .notation_model import NotationModel
from .outcomes import WHOLE_RUN
from .python_model import PythonModel
from .task import Model, make_task, model_attempt

_FRESH_INPUTS = 24
_NOT_COVERED = {
    None: Text("{} 行目を実行する呼出しがありません。", "No case runs line {}."),
    True: Text("{} 行目の条件が真になる呼出しがありません。", "No case makes line {} true."),
    False: Text("{} 行目の条件が偽になる呼出しがありません。", "No case makes line {} false."),
}
_ONLY_FOR_STUDY = Text(
    "空欄の学習と採点には使えます。Python への翻訳の採点には使えません: {}",
    "The blanks can be studied and marked. Translations into Python cannot be graded: {}",
)
_COMPARES_NOTHING = Text(
    "どの呼出しも、値を返さず、引数を変えず、何も出力しないため、どんなプログラムも合格してしまいます。大域変数は比べません。結果を返すか出力する関数をプログラムに書き、add(3); result() のように、各行の最後で呼び出してください。",
    "No case returns a value, changes an argument or prints, so any program would pass. Global variables are not compared. Give the program a function that returns or prints its result, and end each case with it, as in add(3); result().",
)
_UNREAD = Text(
    "入力の条件「{}」を読み取れませんでした。task.txt に allowed で書いてください。",
    "This restriction could not be read, so write it in task.txt with `allowed`: {}",
)
_AS_TEXT = Text(
    "実行できないため、文字で比べる空欄: {}",
    "These blanks cannot be run, and are compared as text: {}",
)


class LoadedFolder(NamedTuple):
    """A task folder whose program is ready to run as the model answer."""

    name: str
    model: Model
    groups: Sequence[CaseGroup]
    weights: Weights
    demands: Demands
    question: Question

    def task(self, with_fresh_inputs: bool = True) -> Task:
        fresh = fresh_cases(self.model, self.question) if with_fresh_inputs else {}
        return make_task(*self[:5], [*fresh.values()][:_FRESH_INPUTS])

    def calls(self) -> list[str]:
        return [line.text for group in self.groups for line in group.lines]


class CaseReview(NamedTuple):
    """The mutants that a folder's cases do not catch, and the lines that they do not reach."""

    mutants: int
    missed: list[Text]
    unreached: list[Text] | None
    why_not_graded: Text | None = None  # Set if only the blanks can be used, and not the program.
    assumed: Sequence[Text] = ()  # About the inputs on which answers to the blanks are tried.
    compared_as_text: Sequence[str] = ()
    compared: Text | None = None
    unread: Sequence[str] = ()  # Sentences that restrict the inputs.

    def notes(self) -> list[Text]:
        notes = (
            [_ONLY_FOR_STUDY.fill(self.why_not_graded)] if self.why_not_graded else self._misses()
        )
        notes += [ASSUMED.fill(listing(self.assumed))] if self.assumed else []
        notes += map(_UNREAD.fill, self.unread)
        return notes + (
            [_AS_TEXT.fill(", ".join(self.compared_as_text))] if self.compared_as_text else []
        )

    def _misses(self) -> list[Text]:
        summary = Text(
            "模範解答は満点です。模範解答を 1 か所ずつ変えた {} 通りのうち、見逃しは {} 通りです{}",
            "The model answer gets full marks. Of its {} mutants, the cases miss {}{}",
        )
        may_be_right = Text("（結果の変わらない変更も含みます）:", ", which may do no harm:")
        ending = may_be_right if self.missed else Text("。", ".")
        missed = [same("  {}").fill(mutant) for mutant in self.missed]
        counts = summary.fill(self.mutants, len(missed), ending)
        return [*filter(None, [self.compared]), counts, *missed, *(self.unreached or ())]

    def data(self, lang: str) -> dict[str, object]:
        return {
            "mutants": self.mutants,
            "missed": [mutant.say(lang) for mutant in self.missed],
            "unreached": self.unreached and [note.say(lang) for note in self.unreached],
            "not_gradable": self.why_not_graded and self.why_not_graded.say(lang),
            "compared": self.compared and self.compared.say(lang),
            "assumed": [text.say(lang) for text in self.assumed],
            "compared_as_text": [*self.compared_as_text],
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
    return load_folder(read_task_folder(name, warn), trusted)


def load_folder(record: TaskFolder, trusted: bool = False) -> LoadedFolder:
    name, model = folder_name(str(record.path)), load_model(record, trusted)
    groups, path = record.groups, str(record.path / CASES)
    if not groups and model.is_script:
        groups = [CaseGroup("", 1, [Line(path, 1, WHOLE_RUN)])]
    if not groups:
        cause = Text(
            "呼出しがありません。1 行に一つ、f(1, 2) のように書いてください。",
            "There is no call. Write one on each line, like f(1, 2).",
        )
        raise Line(path, 1, "").fault(cause)
    return LoadedFolder(name, model, groups, record.weights, record.demands, record.question)


def load_model(record: TaskFolder, trusted: bool) -> Model:
    """Make the model answer. Pseudocode that fails, or that is in doubt, is refused here."""
    if record.is_python:
        program = record.question.program
        return PythonModel(program.text, program.name, trusted, record.set_up)
    question = with_settled_readings(record.question, is_new=False)
    model = NotationModel(question.interpreter({}), question.source(), record.list_start)
    try:
        _ = model.start, model.python
    except PseudocodeError as error:
        raise in_the_folder(error, question) from None
    return model


def review_folder(record: TaskFolder, trusted: bool, watch: Callable[[], object]) -> CaseReview:
    """Check a folder for grading. One that cannot be graded passes if its blanks can be studied."""
    try:
        folder = load_folder(record, trusted)
        task = folder.task(False)
        review = check_folder(folder, task, Limits(task.call_seconds, trusted=trusted))
    except UserError as error:
        if record.is_python or not record.question.key or isinstance(error, CannotStartError):
            raise
        review = CaseReview(0, [], None, error.text)
    if record.is_python or not record.question.key:
        return review
    try:
        search = ready_search(record.question, False, watch)
    except UserError:
        if review.why_not_graded and str(record.path / CASES) in review.why_not_graded.en:
            load_folder(record, trusted).task(
                False
            ).make_cases()  # This names the line of the case.
        raise
    as_text = [label for label in record.question.key if label not in record.question.code_key]
    domain = search.domain
    return review._replace(assumed=domain.assumed(), compared_as_text=as_text, unread=domain.unread)


def check_folder(folder: LoadedFolder, task: Task, limits: Limits) -> CaseReview:
    """Find what the cases miss. Raise UserError unless the model answer gets full marks."""
    assert isinstance(task.appraise, Appraiser)
    model, comparison = folder.model, task.appraise.comparison
    if not (comparison.results or comparison.arguments or comparison.output):
        raise folder.groups[0].lines[0].fault(_COMPARES_NOTHING)
    attempt = model_attempt(task, model, folder.groups, limits)
    cases = [case for group in task.make_cases().values() for case in group]
    mutants = try_mutants(attempt, model, cases)
    if isinstance(model, NotationModel):
        calls = [call for call in folder.calls() if call != WHOLE_RUN]
        targets = uncovered(model, calls) if calls else set()
    else:
        targets = {(line, None) for line in _lines_not_run(attempt, model, folder.calls())}
    ordered = sorted(targets, key=lambda target: (target[0], bool(target[1])))
    unreached = [_NOT_COVERED[branch].fill(line) for line, branch in ordered]
    missed = [mutant.text() for mutant in mutants if mutant.caught_by is None]
    return CaseReview(len(mutants), missed, unreached, compared=comparison.text())


def _lines_not_run(attempt: Attempt, model: PythonModel, calls: Sequence[str]) -> set[int]:
    functions = used_functions(attempt.code, attempt.runner.task.entry)
    statements = (node for own in functions for node in own.nodes if isinstance(node, ast.stmt))
    spans = [
        {*range(node.lineno, (node.end_lineno or 0) + 1)}
        for node in statements
        if not isinstance(node, ast.Global | ast.Nonlocal)
        and not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
    ]
    run = set[int]().union(*model.lines_run(calls))
    return {min(span) for span in spans if not span & run}
