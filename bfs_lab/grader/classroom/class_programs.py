"""Grade the programs of a whole class."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace

from ...text.language import Text
from ..grading import Grader
from ..marks.model import Result, Task
from ..sandbox.process import Limits, prepare
from ..submissions.downloads import Download, read_download
from ..task_folders.loading import LoadedFolder, check_folder
from .marking import Callbacks, ClassMarks, ClassRecords, Marking, version_of
from .matching import Identity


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
) -> tuple[ClassMarks, bool]:
    """Return the marks, and whether Ctrl-C stopped the grading."""
    finished: dict[int, Result] = {}
    is_interrupted = False

    def show_progress() -> None:
        counts = len(finished), len(students)
        callbacks.progress(Text("採点中 {}/{}", "graded {}/{}").fill(*counts), *counts)

    # Reading the download already needs the sandbox, which parses newer syntax.
    prepare(limits.trusted, lambda activity: callbacks.progress(activity, 0, None))
    with ExitStack() as open_files:
        download = read_download(paths, open_files, task.recognise, layout)
        students, incoming = download.students, []
        for student in students:
            first_file = student.entries[0].shown if student.entries else ""
            incoming.append(Identity(student.name, student.id, download.layout, first_file))
        version = version_of(task, folder and task.make_cases())
        marking = Marking(task, version, incoming, records, callbacks)
        for student, row in zip(students, marking.ledger.incoming_rows, strict=True):
            if override := marking.ledger.override_at(row):
                student.file = override.file
        checked = check_folder(folder, task, limits) if folder else None
        for note in checked.notes() if checked else ():
            callbacks.warn(note)
        on_download(download)
        grader = Grader(task, limits)
        try:
            with closing(grader.grade_all(students, jobs, show_progress)) as results:
                finished.update(results)
        except KeyboardInterrupt:
            is_interrupted = True
    return replace(marking.marks(finished), download=download, checked=checked), is_interrupted
