"""grade and starter: marks for a class, and the skeleton that it starts from."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..text.errors import UserError
from ..text.language import Text
from .arguments import one_of, text_of, whole
from .report import Progress, Report, Warn, Watch, ignore

if TYPE_CHECKING:
    from ..grader.downloads import Download as Download
    from ..grader.model import Result, Task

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
class GradeReport(Report):
    task: Task
    results: list[Result]
    unreached: list[str]  # the students whom an interrupted run did not reach
    download: Download | None = None

    @property
    def not_graded(self) -> list[str]:
        return [*(each.student for each in self.results if not each.is_graded), *self.unreached]

    @property
    def status(self) -> int:
        if self.unreached:
            return 130
        return 0 if all(result.status == "passed" for result in self.results) else 1

    def _fields(self, lang: str) -> dict[str, object]:
        from ..grader.reports.formats import submission_data

        submissions = [submission_data(result, lang) for result in self.results]
        fields = {
            "task": self.task.name,
            "submissions": submissions,
            "not_graded": [*self.not_graded],
            "download": self.download and self.download.data(lang),
        }
        return {**fields, "partial": True} if self.unreached else {**fields}


class GradingInterrupted(KeyboardInterrupt):
    """Ctrl-C, with the marks of the students who were finished."""

    def __init__(self, report: GradeReport) -> None:
        self.report = report


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def grade(
    task: str,
    paths: str | os.PathLike[str] | Sequence[str | os.PathLike[str]],
    *,
    layout: str | None = None,
    rubric: str | bytes | None = None,
    rubric_name: str = "<rubric>",
    jobs: int | None = None,
    call_timeout: float | None = None,
    timeout: float = TIMEOUT,
    memory: int = MEMORY,
    max_output: int = MAX_OUTPUT,
    read: Callable[[Download], object] = ignore,
    found: Callable[[list[tuple[str, str]]], object] = ignore,
    watch: Watch = ignore,
    warn: Warn = ignore,
) -> GradeReport:
    """Before any work, `found` is told each student's name and number, and `read` how the
    download was read. Either may raise.
    """
    from ..grader.downloads import read_download
    from ..grader.grading import Grader
    from ..grader.process import Limits
    from ..grader.rubric import with_rubric

    chosen = _task(task)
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
    names = [
        os.fspath(each) for each in ([paths] if isinstance(paths, str | os.PathLike) else paths)
    ]
    finished: dict[int, Result] = {}

    def tick() -> None:
        done, total = len(finished), len(students)
        watch(Progress(Text("採点中 {}/{}", "graded {}/{}").fill(done, total), done, total))

    def report() -> GradeReport:
        left = [student.name for n, student in enumerate(students) if n not in finished]
        return GradeReport(chosen, [finished[n] for n in sorted(finished)], left, download)

    if not names:
        raise UserError(Text("提出物を指定してください。", "Name the submissions."))
    with ExitStack() as open_files:
        download = read_download(names, open_files, chosen.recognise, layout)
        students = download.students
        found([(student.name, student.id) for student in students])
        read(download)
        grader = Grader(chosen, limits)
        try:
            with closing(grader.grade_all(students, jobs, tick)) as results:
                finished.update(results)
        except KeyboardInterrupt:
            raise GradingInterrupted(report()) from None
    return report()


def _task(name: str) -> Task:
    from ..grader import tasks

    return tasks.TASKS[one_of("task", name, tasks.TASKS)]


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


def starter(task: str, *, rubric: bool = False) -> Starter:
    """A task's skeleton to hand out, or its default rubric."""
    from ..grader.starters import skeleton

    name = one_of("task", task, TASKS)
    if not rubric:
        return Starter(name, Text(skeleton(name, "ja"), skeleton(name, "en")))
    from ..grader.rubric import rubric_text

    return Starter(name, Text(rubric_text(_task(name), "ja"), rubric_text(_task(name), "en")))
