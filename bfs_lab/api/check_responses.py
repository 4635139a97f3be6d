"""check_responses: mark a whole class's answers to the blanks, from a form's export."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import TYPE_CHECKING

from ..study.judgement import gives_up
from ..text.words import normalise_keyword
from .classes import Records
from .libraries import require_teachers_libraries
from .report import Progress, Warn, Watch, ignore

if TYPE_CHECKING:
    from ..grader.classroom.marking import Merge
    from .class_reports import ResponsesReport


def check_responses(
    sheet: str | bytes,
    *,
    name: str = "<responses>",
    task: str | os.PathLike[str] | None = None,
    records: Records | None = None,
    regrade: bool = False,
    keep: Callable[[Merge], object] = ignore,
    found: Callable[[list[tuple[str, str]]], object] = ignore,
    watch: Watch = ignore,
    warn: Warn = ignore,
) -> ResponsesReport:
    """Mark a sheet of answers to the exam, or to the blanks of the task folder `task`.

    `regrade` and `keep` mean what they do for `grade`.
    """
    require_teachers_libraries()
    from ..grader.classroom.class_answers import folder_scheme, mark_answers
    from ..grader.classroom.marking import Callbacks, read_records
    from ..grader.task_folders.loading import load_teachers_folder
    from ..text.sheets import read_table
    from .class_reports import ResponsesReport
    from .exam_scheme import exam_scheme

    task = os.fspath(task or "exam")
    is_exam = normalise_keyword(task) == "exam"
    scheme = (
        exam_scheme()
        if is_exam
        else folder_scheme(load_teachers_folder(task, ["exam"], warn), task)
    )
    class_records = read_records(scheme.title, *(records or Records()).decoded())
    callbacks = Callbacks(found, lambda *progress: watch(Progress(*progress)), warn, keep)
    marks = mark_answers(
        read_table(name, sheet), scheme, gives_up, class_records, callbacks, regrade
    )
    return ResponsesReport(**vars(marks))
