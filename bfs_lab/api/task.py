"""Check a teacher's task folder, or propose the files of a new one."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..exercises.course import folder_for
from ..questions.case_file import PROPOSED, case_file_text
from ..questions.task_folder import (
    CASES,
    new_files,
    parse_without_cases,
    read_task_folder,
    refuse_existing_files,
)
from ..text.language import Text
from ..text.paths import user_path
from .answers import Answers, merge_answers
from .arguments import as_strings, text_of
from .libraries import require_teachers_libraries
from .report import Progress, Report, Warn, Watch, ignore
from .settings import Texts, settings

if TYPE_CHECKING:
    from ..grader.task_folders.loading import CaseReview


@dataclass(frozen=True)
class TaskReport(Report):
    name: str
    cases: list[str]
    checked: "CaseReview"
    files: dict[str, str]  # The files of a new folder, which the caller must write.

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
    readings: Sequence[str] = (),
    texts: Texts = (),
    allowed: Sequence[str] = (),
    trusted: bool = False,
    watch: Watch = ignore,
    warn: Warn = ignore,
) -> TaskReport:
    """Check a folder. With a `program`, no file is read or written: the report has new `files`."""
    require_teachers_libraries()
    from ..grader.sandbox.workers import prepare
    from ..grader.task_folders import loading, new_folder

    prepare(trusted, lambda activity: watch(Progress(activity)))
    path, files = os.fspath(folder), {}

    def still_working() -> None:
        watch(Progress(Text("入力を探しています", "searching for inputs")))

    if program is None:
        record = read_task_folder(path := folder_for(path), warn)
    else:
        given = settings(base, division, values, definitions, texts, classes, records, readings)
        key = merge_answers(fills, False, warn)
        files = new_files(
            text_of(program, "<program>"), is_python, given, key, as_strings("allowed", allowed)
        )
        record = parse_without_cases(user_path(path), files, warn)
        cases = new_folder.proposed_cases(
            record, as_strings("calls", calls), trusted, still_working
        )
        files[CASES] = case_file_text(*cases)
        record = record.with_cases(files[CASES])
    checked = loading.review_folder(record, trusted, still_working)
    calls = [case.removesuffix(PROPOSED) for case in record.question.cases]
    return TaskReport(loading.folder_name(path), calls, checked, files)


def check_new_folder(folder: str, program_file: str) -> str | None:
    """Refuse a folder that already has a task. If the program lies in it, return its file name."""
    return refuse_existing_files(folder, program_file)
