"""grade and starter: marks for a class, and the skeleton that it starts from."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from ..text.errors import UserError
from ..text.language import Text
from ..text.words import word
from .arguments import one_of, text_of, whole
from .classes import ClassReport, Marking, Records, version_of
from .report import Progress, Report, Warn, Watch, ignore
from .task_folders import Checked, Folder, check_folder, folder_name, own_folder

if TYPE_CHECKING:
    from ..grader.marks.model import Result, Task
    from ..grader.submissions.downloads import Download

TASKS = ["exam", "hexagram", "hexagram-max", "knight"]
LAYOUTS = [
    "blackboard",
    "canvas",
    "forms",
    "gradescope",
    "manaba",
    "moodle",
    "teams",
    "plain",
    "classroom",
    "single",
]
TIMEOUT, MEMORY, MAX_OUTPUT = 60, 1024, 4  # seconds, MB and MB


@dataclass(frozen=True)
class GradeReport(ClassReport):
    checked: Checked | None = None  # of a teacher's own task

    def _fields(self, lang: str) -> dict[str, object]:
        from ..grader.reports.formats import submission_data

        fields = {
            "task": self.task.name,
            "submissions": [submission_data(result, lang) for result in self.results],
            "not_graded": [*self.not_graded],
            "download": self.download and self.download.data(lang),
            "copies": [
                {
                    "students": [each.student for each in copy.students],
                    "student_ids": [each.student_id or None for each in copy.students],
                    "kind": copy.kind,
                    "reason": copy.reason.say(lang),
                }
                for copy in self.copies
            ],
            "roster": self.register and self.register.data(),
            "task_check": self.checked and self.checked.data(lang),
        }
        return {**fields, "partial": True} if self.unreached else {**fields}


class GradingInterrupted(KeyboardInterrupt):
    """Ctrl-C, with the marks of the students who were finished."""

    def __init__(self, report: GradeReport) -> None:
        self.report = report


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def grade(
    task: str | os.PathLike[str],
    paths: str | os.PathLike[str] | Sequence[str | os.PathLike[str]] = (),
    *,
    layout: str | None = None,
    rubric: str | bytes | None = None,
    rubric_name: str = "<rubric>",
    jobs: int | None = None,
    call_timeout: float | None = None,
    timeout: float = TIMEOUT,
    memory: int = MEMORY,
    max_output: int = MAX_OUTPUT,
    records: Records | None = None,
    read: Callable[[Download], object] = ignore,
    found: Callable[[list[tuple[str, str]]], object] = ignore,
    watch: Watch = ignore,
    warn: Warn = ignore,
) -> GradeReport:
    """Before any work, `found` is told each student's name and number, and `read` how the
    download was read. Either may raise. With no paths, the report is of the saved results.
    """
    from ..grader.classroom.matching import Who
    from ..grader.grading import Grader
    from ..grader.marks.rubric import with_rubric
    from ..grader.sandbox.process import Limits
    from ..grader.submissions.downloads import read_download

    task, records = os.fspath(task), records or Records()
    names = [
        os.fspath(each) for each in ([paths] if isinstance(paths, str | os.PathLike) else paths)
    ]
    saved = records.read_saved(word(task) if word(task) in TASKS else folder_name(task))
    if not names:
        if saved is None or rubric is not None:
            raise UserError(Text("提出物を指定してください。", "Name the submissions."))
        marking = Marking(saved.as_task(), saved.version, [], records, saved, warn)
        found(marking.students)
        return GradeReport(**vars(marking.report({})))
    chosen, folder = _task(task, warn)
    if rubric is not None:
        chosen = with_rubric(chosen, text_of(rubric, rubric_name), rubric_name, warn)
    limits = Limits(
        chosen.call_seconds if call_timeout is None else _seconds("call_timeout", call_timeout),
        _seconds("timeout", timeout),
        whole("memory", memory, 64, 10**6),
        whole("max_output", max_output, 1, 1000),
    )
    layout = None if layout is None else one_of("layout", layout, LAYOUTS)
    jobs = cores() if jobs is None else whole("jobs", jobs, 1, 256)
    finished: dict[int, Result] = {}

    def tick() -> None:
        done, total = len(finished), len(students)
        watch(Progress(Text("採点中 {}/{}", "graded {}/{}").fill(done, total), done, total))

    def report() -> GradeReport:
        return GradeReport(**vars(marking.report(finished, download)), checked=checked)

    with ExitStack() as open_files:
        download = read_download(names, open_files, chosen.recognise, layout)
        students = download.students
        arriving = [
            Who(each.name, each.id, download.layout, each.entries[0].shown if each.entries else "")
            for each in students
        ]
        version = version_of(chosen, folder and chosen.make_cases())
        marking = Marking(chosen, version, arriving, records, saved, warn)
        for student, place in zip(students, marking.ledger.places, strict=True):
            if override := marking.ledger.override_at(place):
                student.file = override.file
        found(marking.students)
        checked = folder and check_folder(folder, chosen, limits)
        for note in checked.notes() if checked else ():
            warn(note)
        read(download)
        grader = Grader(chosen, limits)
        try:
            with closing(grader.grade_all(students, jobs, tick)) as results:
                finished.update(results)
        except KeyboardInterrupt:
            raise GradingInterrupted(report()) from None
    return report()


def _task(name: str, warn: Warn) -> tuple[Task, Folder | None]:
    """A built-in task's name wins over a folder's, which can be written ./knight."""
    if word(name) not in TASKS:
        folder = own_folder(name, TASKS, warn)
        return folder.task(), folder
    from ..exercises import tasks
    from ..exercises.starters import handouts

    task = tasks.TASKS[word(name)]
    return replace(task, handouts=handouts(task)), None


def _seconds(name: str, value: float) -> float:
    if not isinstance(value, int | float) or not 0 < value < 10**6:
        message = Text(
            "{} は正の秒数にしてください: {!r}",
            "{} must be a positive number of seconds, not {!r}.",
        )
        raise UserError(message.fill(name, value))
    return value


@dataclass(frozen=True)
class Starter(Report):
    task: str
    text: Text

    def _fields(self, lang: str) -> dict[str, object]:
        return {"task": self.task, "text": self.text.say(lang)}


def starter(task: str | os.PathLike[str], *, rubric: bool = False) -> Starter:
    """A task's skeleton to hand out, or its default rubric."""
    from ..exercises.starters import skeleton

    if (name := word(os.fspath(task))) in TASKS and not rubric:
        return Starter(name, Text(skeleton(name, "ja"), skeleton(name, "en")))
    from ..grader.marks.rubric import rubric_text

    chosen, _ = _task(os.fspath(task), ignore)
    texts = (rubric_text(chosen, lang) for lang in Text._fields) if rubric else chosen.handouts[:2]
    return Starter(chosen.name, Text(*texts))
