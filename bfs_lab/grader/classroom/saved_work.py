"""Keep a student's files as an attempt, and give them back so that they can be graded again."""

import re
from contextlib import suppress
from functools import partial

from ...text.errors import UserError
from ...text.language import Text
from ..marks.model import Result
from ..submissions.entries import Entry, Student
from ..submissions.names import DOCUMENTS, suffix
from .records import Attempt, SavedFile
from .saved import SavedResults

# Scans and photographs would soon fill the file, and they are never run.
_MAX_DOCUMENT_BYTES = 200_000
_NEVER_RUN = DOCUMENTS - {"zip"}
_NOT_KEPT = Text("{} は保存されていません。", "{} was not kept in the saved results.")
_MISSING_FILE = re.compile("FileNotFoundError|ModuleNotFoundError|ImportError")


def attempt_of(student: Student, saved: SavedResults) -> Attempt:
    """Store the contents of a student's files, and return the attempt that names them."""
    files = [_keep_file(saved, entry) for entry in student.entries if entry.read]
    return Attempt(
        student.evidence,
        student.digest(),
        files,
        is_complete=all(file.content for file in files),
        chosen=student.chosen,
        problem=student.problem,
        review=[*student.review],
        holds=[*student.holds],
    )


def _keep_file(saved: SavedResults, entry: Entry) -> SavedFile:
    key = ""
    with suppress(UserError):  # Grading tells the teacher about a file that cannot be read.
        content = entry.read() if entry.read else b""
        if len(content) <= _MAX_DOCUMENT_BYTES or suffix(entry.parts[-1]) not in _NEVER_RUN:
            key = saved.keep_file(content)
    return SavedFile([*entry.parts], entry.shown, key)


def saved_student(saved: SavedResults, attempt: Attempt, name: str) -> Student:
    """Return an attempt as the reader of its download gave it."""

    def read(file: SavedFile) -> bytes:
        if not file.content:
            raise UserError(_NOT_KEPT.fill(file.shown))
        return saved.file(file.content)

    return Student(
        name,
        entries=[Entry((*file.parts,), file.shown, partial(read, file)) for file in attempt.files],
        chosen=attempt.chosen,
        problem=attempt.problem,
        review=[*attempt.review],
        holds=[*attempt.holds],
    )


def lacks_a_file(attempt: Attempt, result: Result) -> bool:
    """Return whether saved work failed for want of a file, which may be one that was not kept."""
    said = [result.message, *((check.failure, check.stop) for check in result.checks)]
    return not attempt.is_complete and bool(_MISSING_FILE.search(repr(said)))
