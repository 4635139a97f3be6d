"""A teacher's task folder: its program, cases.txt, and perhaps task.txt and answers.txt."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..text.errors import UserError
from ..text.files import read_text
from ..text.language import Text, sentences
from ..text.paths import user_path
from ..text.words import half_width, word
from .report import Warn

if TYPE_CHECKING:
    from ..grader.marks.model import Task
    from ..grader.sandbox.process import Limits
    from ..grader.task_folders.case_file import Group
    from ..grader.task_folders.task import Model, Weights

PROGRAM, SOLUTION, CASES = "program.txt", "solution.py", "cases.txt"
SETTINGS, ANSWERS = "task.txt", "answers.txt"
_PERCENT = r"(?:100|[0-9]{1,2}(?:\.[0-9]{1,2})?)"
_FORMS = {  # each setting, its values, and one as an example
    "format": ("1", "1"),
    "lists": ("[01]", "0"),
    "structure": (r"[0-9]{1,2}(?:\.[0-9]{1,2})?", "30"),
    "repair-penalty": (_PERCENT, "25"),
    "base": ("[01]", "0"),
    "division": ("integer|real", "integer"),
    "set": (".+=.+", "N = 5"),
    "define": (".+=.+", "double(x) = 2 × x"),
    "class": (r"\w+ *= *(?:(?:max-)?priority-queue|queue|stack|list)", "Q = queue"),
    "record": (".+", "Node(val, next)"),
}


class Folder(NamedTuple):
    name: str
    model: Model
    groups: list[Group]
    weights: Weights

    def task(self) -> Task:
        from ..grader.task_folders.task import own_task

        return own_task(self.name, self.model, self.groups, self.weights)


class Checked(NamedTuple):
    """What the cases miss."""

    mutants: int
    missed: list[Text]
    unreached: list[Text] | None  # not measured for a solution in Python

    def notes(self) -> list[Text]:
        summary = Text(
            "模範解答は満点です。模範解答を 1 か所ずつ変えた {} 通りのうち、見逃しは {} 通りです{}",
            "The model answer gets full marks. Of its {} mutants, the cases miss {}{}",
        )
        may_be_right = Text("（結果の変わらない変更も含みます）:", ", which may do no harm:")
        ending = may_be_right if self.missed else Text("。", ".")
        indented = (Text("  {}", "  {}").fill(each) for each in self.missed)
        return [
            summary.fill(self.mutants, len(self.missed), ending),
            *indented,
            *(self.unreached or ()),
        ]

    def data(self, lang: str) -> dict[str, object]:
        return {
            "mutants": self.mutants,
            "missed": [each.say(lang) for each in self.missed],
            "unreached": self.unreached and [each.say(lang) for each in self.unreached],
        }


def folder_name(folder: str) -> str:
    return user_path(folder).resolve().name


def own_folder(name: str, built_in: list[str], warn: Warn) -> Folder:
    if not os.path.isdir(user_path(name)):
        message = Text(
            "{!r} は課題の名前（{}）でも、課題フォルダーでもありません。",
            "{!r} is neither a task (choose from {}) nor a task's folder.",
        )
        raise UserError(message.fill(name, ", ".join(built_in)))
    return read_folder(name, warn)


def read_folder(folder: str, warn: Warn) -> Folder:
    from ..grader.task_folders.case_file import read_groups

    path = user_path(folder)
    names = (PROGRAM, SOLUTION, CASES, SETTINGS, ANSWERS)
    texts = {name: read_text(path / name) for name in names if os.path.exists(path / name)}
    if (PROGRAM in texts) == (SOLUTION in texts) or CASES not in texts:
        message = Text(
            "課題フォルダー {} には、{} と、{} か {} のどちらか一方が必要です。",
            "The task folder {} needs {}, and one of {} and {}.",
        )
        raise UserError(message.fill(folder, CASES, PROGRAM, SOLUTION))
    model, weights = read_model(path, texts, warn)
    return Folder(folder_name(folder), model, read_groups(texts[CASES], str(path / CASES)), weights)


def read_model(path: Path, texts: dict[str, str], warn: Warn) -> tuple[Model, Weights]:
    from ..grader.task_folders.notation_model import NotationModel
    from ..grader.task_folders.python_model import PythonModel
    from ..grader.task_folders.task import Weights
    from ..pseudocode import Interpreter, PseudocodeError, Source
    from ..questions.whole_questions import program_in
    from .answers import sheet_answers
    from .settings import settings

    given = _settings(texts.get(SETTINGS, ""), str(path / SETTINGS))
    last = {name: word(values[-1]) for name, values in given.items() if values}
    numbers = {name: last.get(name.replace("_", "-")) for name in Weights._fields}
    weights = Weights(**{name: float(text) for name, text in numbers.items() if text})
    if SOLUTION in texts:
        return PythonModel(texts[SOLUTION], str(path / SOLUTION)), weights
    classes = dict(re.split(" *= *", half_width(each)) for each in given["class"])
    base = int(last["base"]) if "base" in last else None
    stated = settings(
        base, last.get("division"), given["set"], given["define"], (), classes, given["record"]
    )
    source, stated, _ = program_in(Source(texts[PROGRAM], str(path / PROGRAM)), stated, [], warn)
    interpreter = Interpreter(stated)
    if ANSWERS in texts:
        interpreter.fills = sheet_answers(texts[ANSWERS], str(path / ANSWERS), None, warn)
    model = NotationModel(interpreter, source, int(last.get("lists", 0)))
    try:
        assert model.start and model.python
    except PseudocodeError as error:
        advice = Text(
            "空欄の正解は {} に、本文で決まることは {} に書きます。",
            "The blanks' answers go in {}, and what the prose settles in {}.",
        ).fill(ANSWERS, SETTINGS)
        text = error.advised(advice) if error.remedies else error.text
        raise UserError(text, file=source.name, line=error.at and error.at.line) from None
    return model, weights


def _settings(text: str, file: str) -> dict[str, list[str]]:
    from ..grader.task_folders.case_file import Line

    given: dict[str, list[str]] = {name: [] for name in _FORMS}
    for number, typed in enumerate(text.split("\n"), 1):
        line = re.sub(r'(^|\s)[#＃][^"]*$', "", typed).strip()
        name, *value = re.split(r"\s*[=＝:：]\s*", line, maxsplit=1)
        form, example = _FORMS.get(name := word(name).replace("_", "-"), ("$^", ""))
        if value and re.fullmatch(form, word(value[0])):
            given[name].append(value[0])
        elif line:
            advice = Text("書けるのは {} です。", "The settings: {}.").fill(", ".join(_FORMS))
            if example:
                advice = Text("例: {} = {}", "Like: {} = {}").fill(name, example)
            cause = Text("{!r} は使えません。", "Cannot use {!r}.").fill(line)
            raise Line(file, number, line).fault(sentences(cause, advice))
    return given


def check_folder(folder: Folder, task: Task, limits: Limits) -> Checked:
    """Raises the task's fault unless its model answer gets full marks."""
    from ..grader.task_folders.mutants import try_mutants
    from ..grader.task_folders.notation_model import NotationModel
    from ..grader.task_folders.proposals import reached, targets
    from ..grader.task_folders.task import model_attempt

    model = folder.model
    attempt = model_attempt(task, model, folder.groups, limits)
    mutants = try_mutants(attempt, model, [c for each in task.make_cases().values() for c in each])
    unreached = None
    if isinstance(model, NotationModel):
        lines = (line for group in folder.groups for line in group.lines)
        left = targets(model).difference(*(reached(model, line.text) or () for line in lines))
        ways = {
            None: Text("{} 行目を実行する呼出しがありません。", "No case runs line {}."),
            True: Text(
                "{} 行目の条件が真になる呼出しがありません。", "No case makes line {} true."
            ),
            False: Text(
                "{} 行目の条件が偽になる呼出しがありません。", "No case makes line {} false."
            ),
        }
        unreached = [
            ways[way].fill(line) for line, way in sorted(left, key=lambda x: (x[0], bool(x[1])))
        ]
    return Checked(len(mutants), [x.text() for x in mutants if x.caught_by is None], unreached)
