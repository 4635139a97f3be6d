"""Find the students in files, folders and zips. Nothing is unpacked: files are read when needed."""

import os
import re
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path, PurePosixPath

from ..text.errors import UserError
from ..text.language import Text
from ..text.paths import user_path
from .uploads.archives import open_zip as open_zip
from .uploads.archives import zip_entries as zip_entries
from .uploads.entries import MAX_FILE_BYTES as MAX_FILE_BYTES
from .uploads.entries import MAX_FILES as MAX_FILES
from .uploads.entries import MAX_ZIP_BYTES as MAX_ZIP_BYTES
from .uploads.entries import Entry as Entry
from .uploads.entries import Student as Student
from .uploads.entries import tidy
from .uploads.folders import file_entry, folder_entries

_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)_?(?P<file>.*)")
_CANVAS = re.compile(r"(?P<name>.+?)(?:_LATE|_late)?_(?P<id>\d+)_\d+_(?P<file>.+)")
_CANVAS_ANONYMOUS = re.compile(
    r"(?:LATE_)?(?P<name>anon_(?P<id>[^_]+))(?:_LATE)?_(?:\d+_)?(?P<file>.+)"
)


def find_students(paths: Sequence[str], open_files: ExitStack) -> list[Student]:
    students = []
    for name in dict.fromkeys(paths):
        path = user_path(name)
        if not os.path.exists(path):
            raise UserError(
                Text("{} が見つかりません。", "There is no file or folder {}.").fill(name)
            )
        title = tidy(path.resolve().name if path.is_dir() else path.stem)
        try:
            if path.is_dir():
                students += _students_in(list(folder_entries(path)), title, len(paths) > 1)
            elif path.suffix.lower() == ".zip":
                entries = zip_entries(open_files.enter_context(open_zip(path, name)), name)
                students += _students_in(entries, title, len(paths) > 1)
            else:
                students.append(_single_file(path))
        except UserError as error:
            if len(paths) == 1:
                raise
            students.append(Student(title, problem=error.text))
    if not students:
        raise UserError(
            Text("{} に提出物がありません。", "There is no submission in {}.").fill(
                ", ".join(paths)
            )
        )
    return students


def _single_file(path: Path) -> Student:
    entry = file_entry(path, path.name)
    name, number, parts = _identify(entry)
    # Only a package's other modules come along: a plain folder may hold the rest of the class.
    beside = sorted(path.parent.glob("*.py")) if (path.parent / "__init__.py").exists() else []
    helpers = [file_entry(other, other.name) for other in beside if other != path]
    return Student(name, number, [entry._replace(parts=parts), *helpers], chosen=True)


def _platform_match(name: str) -> re.Match[str] | None:
    return _MOODLE.fullmatch(name) or _CANVAS_ANONYMOUS.fullmatch(name) or _CANVAS.fullmatch(name)


def _identify(entry: Entry) -> tuple[str, str, tuple[str, ...]]:
    """The student's name and number, and the path within their work."""
    first, *rest = entry.parts
    if match := _platform_match(first):
        return match["name"], match["id"], (*filter(None, [match["file"]]), *rest)
    if rest or entry.read is None:
        return first, "", tuple(rest)
    return PurePosixPath(first).stem, "", (first,)


def _students_in(entries: list[Entry], title: str, one_of_many: bool) -> list[Student]:
    # A file manager puts everything inside one folder.
    wrapped = False
    while len(tops := {entry.parts[0] for entry in entries}) == 1:
        inside = [entry._replace(parts=entry.parts[1:]) for entry in entries if entry.parts[1:]]
        if not inside or _platform_match(top := tops.pop()):
            break
        entries, title, wrapped = inside, top, True
    if _is_one_program(entries):
        return [Student(title, entries=entries)]
    students: dict[tuple[str, str], Student] = {}
    for entry in entries:
        name, number, parts = _identify(entry)
        students.setdefault((name, number), Student(name, number)).entries.append(
            entry._replace(parts=parts)
        )
    found = sorted(students.values(), key=lambda student: (student.name, student.id))
    if (
        len(found) == 1
        and not found[0].id
        and one_of_many
        and (wrapped or len(entries[0].parts) == 1)
    ):
        found[0].name = title  # alice.zip and bob.zip, each with a solution.py
    return found


def _is_one_program(entries: list[Entry]) -> bool:
    """A package, or a few modules of which one imports all the others."""
    modules = {
        e.parts[0][:-3]: e.read for e in entries if len(e.parts) == 1 and e.parts[0].endswith(".py")
    }
    if "__init__" in modules:
        return True
    if not 1 < len(modules) == len(entries) <= 10 or modules.keys() & sys.stdlib_module_names:
        return False
    for name, read in modules.items():
        with suppress(UserError):
            imported = re.findall(
                rb"^(?:from|import) +(\w+)", read() if read else b"", re.MULTILINE
            )
            if modules.keys() - {name} <= {each.decode() for each in imported}:
                return True
    return False
