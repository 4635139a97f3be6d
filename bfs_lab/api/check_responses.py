"""check_responses: mark a whole class's answers to the blanks, from a form's export."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from ..exercises.ap_r7_q3.labels import TYPED_LABELS, by_paper_label
from ..exercises.course import folder_for
from ..judge.judgement import Judgement
from ..study.hints import first_hint
from .classes import Records
from .libraries import require_teachers_libraries
from .report import Progress, Warn, Watch, ignore
from .studied import TaskName, is_exam, judge_for

if TYPE_CHECKING:
    from ..grader.classroom.marking import Merge
    from .class_reports import ResponsesReport


def check_responses(
    sheet: str | bytes,
    *,
    name: str = "<responses>",
    task: TaskName = None,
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
    from ..grader.classroom.class_answers import MarkingScheme, folder_scheme, mark_answers
    from ..grader.classroom.marking import Callbacks, read_records
    from ..text.sheets import read_table
    from .class_reports import ResponsesReport

    judge = judge_for(task)

    def judged(label: str, text: str) -> Judgement:
        judgement = judge.answer(label, text)
        return replace(judgement, hint=first_hint(judge, label, judgement))

    if task is None or is_exam(task):
        labels = {typed: next(iter(by_paper_label({typed: ""}))) for typed in TYPED_LABELS}
        scheme = MarkingScheme("exam blanks", labels, judged)
    else:
        scheme = folder_scheme(folder_for(os.fspath(task)), judge, judged, warn)
    class_records = read_records(scheme.title, *(records or Records()).decoded())
    callbacks = Callbacks(found, lambda *progress: watch(Progress(*progress)), warn, keep)
    marks = mark_answers(read_table(name, sheet), scheme, class_records, callbacks, regrade)
    return ResponsesReport(**vars(marks))
