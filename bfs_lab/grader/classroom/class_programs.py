"""Grade the programs of a whole class."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace

from ...text.language import Text
from ..grading import Grader
from ..marks.model import Task
from ..sandbox.limits import Limits
from ..sandbox.workers import prepare
from ..submissions.downloads import Download, read_download
from ..submissions.entries import Student
from ..task_folders.loading import LoadedFolder, check_folder
from .marking import Callbacks, ClassMarks, ClassRecords, Marking
from .roster_index import RosterIndex
from .saved import SavedResults
from .saved_work import attempt_of, lacks_a_file, saved_student
from .task_versions import version_of


def grade_class(
    task: Task,
    folder: LoadedFolder | None,
    paths: Sequence[str],
    layout: str | None,
    limits: Limits,
    jobs: int,
    records: ClassRecords,
    callbacks: Callbacks,
    on_download: Callable[[Download], object],
    regrade: bool,
    resume: bool,
) -> tuple[ClassMarks, bool]:
    """Return the marks, and whether Ctrl-C stopped the grading."""
    saved, is_interrupted = records.saved, True

    def tick() -> None:
        counts = len(keys) - len(marking.waiting), len(keys)
        marking.save_now_and_then()
        callbacks.progress(Text("採点中 {}/{}", "graded {}/{}").fill(*counts), *counts)

    # Reading the download already needs the sandbox, which parses newer syntax.
    prepare(limits.trusted, lambda activity: callbacks.progress(activity, 0, None))
    with ExitStack() as open_files:
        download = None
        if paths:
            roster = RosterIndex(records.roster)
            download = read_download(
                paths, open_files, task.recognise, layout, roster.lists, task.name
            )
        incoming, grader = download.students if download else [], Grader(task, limits)
        attempts = [attempt_of(student, saved) for student in incoming]
        marking = Marking(
            task, _version(grader, folder, saved), attempts, records, callbacks, regrade
        )
        if resume:
            marking.leave_out_what_is_graded()
        downloaded = dict(zip(marking.incoming, incoming, strict=True))
        students = _students_to_grade(marking, downloaded)
        keys = [*students]
        checked = check_folder(folder, task, limits) if folder else None
        for note in checked.notes() if checked else ():
            callbacks.warn(note)
        if download:
            on_download(download)
        results = grader.grade_all([*students.values()], jobs, tick)
        with suppress(KeyboardInterrupt), closing(results):
            for index, result in results:
                key = keys[index]
                if key not in downloaded and lacks_a_file(saved.attempts[key], result):
                    marking.skip(key)
                else:
                    marking.add(key, result, students[key].file, repr(limits))
            is_interrupted = False
    return replace(marking.marks(), download=download, checked=checked), is_interrupted


def _students_to_grade(marking: Marking, downloaded: dict[str, Student]) -> dict[str, Student]:
    """Return the work for each waiting attempt, from the download or from the saved results."""
    saved, students = marking.ledger.saved, {}
    for key in [*marking.waiting]:
        history, attempt = marking.ledger.history_of[key], saved.attempts[key]
        if key in downloaded or attempt.files or attempt.is_complete:
            students[key] = downloaded.get(key) or saved_student(saved, attempt, history.row.name)
            students[key].file = history.decided("file")
        else:
            marking.skip(key)
    return students


def _version(grader: Grader, folder: LoadedFolder | None, saved: SavedResults) -> str:
    task, cases = grader.task, grader.cases
    if folder is None:
        inputs = {group: [case.shown for case in cases[group]] for group in cases}
        return version_of(task, saved, inputs, None)
    # The marks for structure also depend on the program that students translate.
    basis = [cases, task.original and folder.model.python]
    if any(folder.demands):
        return version_of(task, saved, [*basis, folder.demands], None)
    return version_of(task, saved, basis, cases)
