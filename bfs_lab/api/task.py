"""task: check a teacher's task folder, or propose the files of a new one."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..text.errors import Remedy, UserError
from ..text.language import Text
from ..text.paths import user_path
from .answers import Answers, merged
from .arguments import strings, text_of
from .report import Report, Warn, ignore
from .task_folders import (
    ANSWERS,
    CASES,
    PROGRAM,
    SETTINGS,
    SOLUTION,
    Checked,
    Folder,
    check_folder,
    folder_name,
    read_folder,
    read_model,
)

if TYPE_CHECKING:
    from ..grader.task_folders.task import Model, Weights

_FEWEST_CASES = 5
_DEFAULTS = """\
format = 1
# Where students' lists start: 0, or 1 with an unused [0]. 学生のリストの先頭（0 か 1）
lists = 0
# The percentage of the marks for following the source. 元のプログラムとの対応の配点（%）
structure = 30
"""
_CASES_HEADING = """\
# A call a line. A heading such as "[basic] 30" weighs the calls below it.
# 1 行に一つ呼出しを書きます。「[基本] 30」のような見出しで配点を分けられます。
"""


@dataclass(frozen=True)
class TaskReport(Report):
    name: str
    cases: list[str]
    checked: Checked
    files: dict[str, str]  # of a new folder, for the caller to write

    def _fields(self, lang: str) -> dict[str, object]:
        fields = {"task": self.name, "cases": [*self.cases], "files": [*self.files]}
        return fields | self.checked.data(lang)


def task(
    folder: str | os.PathLike[str],
    program: str | bytes | None = None,
    *,
    is_python: bool = False,
    calls: Sequence[str] = (),
    fills: Answers = (),
    base: int | None = None,
    division: str | None = None,
    values: Sequence[str] = (),
    definitions: Sequence[str] = (),
    classes: Mapping[str, str] | None = None,
    records: Sequence[str] = (),
    warn: Warn = ignore,
) -> TaskReport:
    """With a `program`, nothing is read or written: the report's `files` make the folder."""
    from ..grader.sandbox.process import Limits

    folder, files = os.fspath(folder), {}
    if program is None:
        read = read_folder(folder, warn)
    else:
        settings: dict[str, Sequence[object]] = {
            "base": [] if base is None else [base],
            "division": [division] if division else [],
            "set": values,
            "define": definitions,
            "class": [f"{name} = {kind}" for name, kind in (classes or {}).items()],
            "record": records,
        }
        lines = "".join(f"{name} = {each}\n" for name, given in settings.items() for each in given)
        files[SOLUTION if is_python else PROGRAM] = text_of(program, "<program>")
        files[SETTINGS] = "format = 1\n" if is_python else _DEFAULTS + lines
        if answers := merged(fills, False, warn):
            files[ANSWERS] = "".join(f"{label}={text}\n" for label, text in answers.items())
        model, weights = read_model(user_path(folder), files, warn)
        cases = _proposed(folder, model, weights, strings("calls", calls))
        files[CASES] = _CASES_HEADING + "".join(f"{each}\n" for each in cases)
        read = _with_cases(folder, model, weights, cases)
    checked = check_folder(read, made := read.task(), Limits(made.call_seconds))
    return TaskReport(read.name, [x.text for g in read.groups for x in g.lines], checked, files)


def _with_cases(folder: str, model: Model, weights: Weights, cases: Sequence[str]) -> Folder:
    from ..grader.task_folders.case_file import read_groups

    groups = read_groups(_CASES_HEADING + "\n".join(cases), str(user_path(folder) / CASES))
    return Folder(folder_name(folder), model, groups, weights)


def _proposed(folder: str, model: Model, weights: Weights, given: list[str]) -> list[str]:
    """Calls that reach every line and branch, and then those that catch more mutants."""
    from ..grader.sandbox.process import Limits
    from ..grader.task_folders.mutants import try_mutants
    from ..grader.task_folders.notation_model import NotationModel
    from ..grader.task_folders.proposals import propose
    from ..grader.task_folders.task import model_attempt

    chosen, spare = propose(model, given) if isinstance(model, NotationModel) else (given, [])
    if not chosen:
        message = Text(
            "エラーなく動く呼出しを考え出せませんでした。引数の値とともに指定してください。",
            "No call could be proposed that runs without an error. Give one, with its arguments.",
        )
        if not isinstance(model, NotationModel):
            message = Text(
                "Python の課題では、呼出しを提案できません。引数の値とともに指定してください。",
                "No call is proposed for a solution in Python. Give one, with its arguments.",
            )
        raise UserError(message, Remedy("call"))
    everything = _with_cases(folder, model, weights, pool := [*chosen, *spare])
    made = everything.task()
    attempt = model_attempt(made, model, everything.groups, Limits(made.call_seconds))
    [cases] = made.make_cases().values()
    useful = {mutant.caught_by for mutant in try_mutants(attempt, model, cases)}
    kept = [each for n, each in enumerate(pool) if n < len(chosen) or n in useful]
    return [*dict.fromkeys([*kept, *spare])][: max(len(kept), _FEWEST_CASES)]
