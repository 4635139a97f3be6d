"""grade: marks and feedback for the programs of a class."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from ..exercises.course import folder_for
from ..questions.task_folder import SOLUTION
from ..text.errors import UserError
from ..text.language import Text
from ..text.paths import user_path
from ..text.words import normalise_keyword
from .arguments import one_of, require_integer, text_of
from .classes import Records
from .libraries import require_teachers_libraries
from .report import Progress, Warn, Watch, ignore

if TYPE_CHECKING:
    from ..grader.classroom.marking import Merge
    from ..grader.submissions.downloads import Download
    from .class_reports import GradeReport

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


class GradingInterrupted(KeyboardInterrupt):
    """Raised on Ctrl-C. Its `report` has the marks of the students who were already graded."""

    def __init__(self, report: GradeReport) -> None:
        self.report = report


def core_count() -> int:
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
    trusted: bool = False,
    records: Records | None = None,
    regrade: bool = False,
    resume: bool = False,
    keep: Callable[[Merge], object] = ignore,
    read: Callable[[Download], object] = ignore,
    found: Callable[[list[tuple[str, str]]], object] = ignore,
    watch: Watch = ignore,
    warn: Warn = ignore,
) -> GradeReport:
    """Grade the submissions in `paths`. With no paths, report the saved results.

    Before any grading, `found` is called with each student's name and id, and `read` with how
    the download was read. Either may raise to stop the run.

    With `regrade`, the saved work is graded again too. `keep(merge)` is called now and then, and at
    the end. `merge` takes the results file's present content, or None, and returns the text to save.

    With `resume`, work that already has a saved mark under this task is not graded again.

    With `trusted`, the programs run outside the sandbox, and can do whatever the caller can.
    """
    require_teachers_libraries()
    from ..grader.classroom.class_programs import grade_class
    from ..grader.classroom.marking import Callbacks, Marking, read_records
    from ..grader.marks.rubric import with_rubric
    from ..grader.sandbox.limits import Limits
    from ..grader.sandbox.workers import prepare
    from ..grader.task_folders.loading import folder_name
    from .class_reports import GradeReport
    from .named_tasks import load_task

    task = os.fspath(task)
    paths = [paths] if isinstance(paths, str | os.PathLike) else paths
    names = [os.fspath(path) for path in paths]
    task_name = (
        normalise_keyword(task)
        if normalise_keyword(task) in TASKS
        else folder_name(folder_for(task))
    )
    class_records = read_records(task_name, *(records or Records()).decoded())
    callbacks = Callbacks(found, lambda *progress: watch(Progress(*progress)), warn, keep)
    current = class_records.saved.current
    if regrade and current is None:
        message = Text(
            "採点し直すには、保存した結果が必要です。", "Regrading needs a file of saved results."
        )
        raise UserError(message)
    if not (names or regrade):
        if current is None or rubric is not None:
            raise UserError(Text("提出物を指定してください。", "Name the submissions."))
        marking = Marking(current.as_task(task_name), current.version, [], class_records, callbacks)
        return GradeReport(**vars(marking.marks()))
    if os.path.isfile(user_path(task) / SOLUTION):  # loading this task already runs Python
        prepare(trusted, lambda activity: watch(Progress(activity)))
    chosen, folder = load_task(task, warn, trusted)
    if rubric is not None:
        chosen = with_rubric(chosen, text_of(rubric, rubric_name), rubric_name, warn)
    limits = Limits(
        chosen.call_seconds if call_timeout is None else _seconds("call_timeout", call_timeout),
        _seconds("timeout", timeout),
        require_integer("memory", memory, 64, 10**6),
        require_integer("max_output", max_output, 1, 1000),
        trusted,
    )
    layout = None if layout is None else one_of("layout", layout, LAYOUTS)
    jobs = core_count() if jobs is None else require_integer("jobs", jobs, 1, 256)
    marks, is_interrupted = grade_class(
        chosen, folder, names, layout, limits, jobs, class_records, callbacks, read, regrade, resume
    )
    report = GradeReport(**vars(marks))
    if is_interrupted:
        raise GradingInterrupted(report)
    return report


def _seconds(name: str, value: float) -> float:
    if not isinstance(value, int | float) or not 0 < value < 10**6:
        message = Text(
            "{} は正の秒数にしてください: {!r}",
            "{} must be a positive number of seconds, not {!r}.",
        )
        raise UserError(message.fill(name, value))
    return value
