"""Find the students in files that the teacher listed one by one.

Their folder may hold the whole class, so a student gets only the files that their program uses.
"""

import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from ...text.errors import UserError
from ...text.language import Text
from .claims import Level
from .entries import Entry, Student
from .folders import file_entry, folder_entries, links_outside
from .layouts import SINGLE, note_lookalikes, platform_students
from .names import normalise_name, personal_words, stem, student_numbers
from .paperwork import NOT_A_SUBMISSION, is_paperwork, without_reports
from .platforms import read_moodle
from .survey import Survey
from .work import MAX_SOURCES

_MAY_BE_A_CLASSMATES = Text(
    "隣にある {} を使っていますが、そのファイルにも解答があります。ほかの学生の提出物でないか確かめてください。",
    "This uses {}, which lies beside it and also holds an answer. Check that it is not a classmate's work.",
)


def students_named(paths: Sequence[Path], survey: Survey) -> dict[Path, list[Student]]:
    """Find the students in files of one folder, and key each by the path of their first file."""
    entries = [file_entry(path, path.name) for path in paths]
    path_of = {entry.shown: path for entry, path in zip(entries, paths, strict=True)}
    if owners := _owners_of_folder(paths, entries, survey):
        return {paths[0]: owners}
    several = len(paths) > 1
    if several:
        entries = without_reports(entries, survey)
    level = Level(paths[0].resolve().parent.name, entries, survey)
    students, rest = platform_students(level)
    if not students:
        note_lookalikes(level)
    for student in students:
        student.chosen = len(student.entries) == 1
    needs = {entry: _needed_by(path_of[entry.shown], entry, survey) for entry in rest}
    helpers = {
        helper.shown for entry in rest if survey.has_answer([entry]) for helper in needs[entry]
    }
    for entry in rest:
        if entry.shown in helpers and not survey.has_answer([entry]):
            continue
        if several and is_paperwork(entry, survey):
            survey.pass_over([entry], NOT_A_SUBMISSION)
        else:
            students.append(Student(stem(entry.parts[0]), "", [entry, *needs[entry]], chosen=True))
            survey.layouts[SINGLE] += 1
    _keep_classmates_apart(students, survey)
    found: dict[Path, list[Student]] = {}
    first_paths: dict[tuple[str, str], Path] = {}  # A student's several answers keep their order.
    for student in students:
        path = path_of.get(student.first_file, paths[0])
        if student.evidence.twin:
            path = first_paths.setdefault((student.name, student.id), path)
        found.setdefault(path, []).append(student)
    return found


def _keep_classmates_apart(students: Sequence[Student], survey: Survey) -> None:
    """One student's answer is never another's helper. Ask about a helper that may be an answer."""
    answers = {student.first_file for student in students}
    for student in (one for one in students if one.chosen):
        main, *others = student.entries
        helpers = [entry for entry in others if entry.shown not in answers]
        student.entries = [main, *helpers]
        student.review += [
            _MAY_BE_A_CLASSMATES.fill(entry.shown)
            for entry in helpers
            if _may_be_named_after_a_student(main) and _may_be_named_after_a_student(entry)
            if survey.has_answer([entry])
        ]


def _may_be_named_after_a_student(entry: Entry) -> bool:
    name = stem(entry.parts[0])
    return bool(personal_words(name) or student_numbers(name) or name.isdecimal())


def _owners_of_folder(paths: Sequence[Path], named: list[Entry], survey: Survey) -> list[Student]:
    """Give the files to one student, if they are in the folder that Moodle made for that student."""
    folder = normalise_name(paths[0].resolve().parent.name)

    def as_level(entries: Iterable[Entry]) -> Level:
        return Level(folder, [one._replace(parts=(folder, *one.parts)) for one in entries], survey)

    if not read_moodle(as_level(named)).students:
        return []
    needed = (file for pair in zip(paths, named, strict=True) for file in _needed_by(*pair, survey))
    by_path = {entry.parts: entry for entry in [*named, *needed]}
    students, _ = platform_students(as_level(by_path.values()))
    for student in students:
        student.chosen = len(named) == 1
    return students


def _needed_by(path: Path, entry: Entry, survey: Survey) -> list[Entry]:
    """List the rest of a file's package, and the files beside it that it imports or opens."""
    folder, seen, found = path.parent, {entry.parts}, [entry]

    def add(entries: list[Entry]) -> None:
        found.extend(file for file in entries if file.read and file.parts not in seen)
        seen.update(file.parts for file in entries)

    if os.path.exists(folder / "__init__.py"):
        add([file_entry(other, other.name) for other in sorted(folder.glob("*.py"))])
    for importer in found:  # the list grows during the loop, because a helper may import others
        if len(found) > MAX_SOURCES or not (code := survey.code(importer)):
            continue
        for name in sorted(code.imports):
            module = _module_entries(folder, name)
            if name not in sys.stdlib_module_names or survey.replaces_standard_module(
                module, [importer]
            ):
                add(module)
        for name in sorted(code.paths):
            parts = [part for part in name.split("/") if part != "."]
            if {"", ".."}.isdisjoint(parts) and os.path.isfile(folder.joinpath(*parts)):
                add([file_entry(folder.joinpath(*parts), *parts)])
    return found[1:]


def _module_entries(folder: Path, name: str) -> list[Entry]:
    if os.path.isfile(file := folder / f"{name}.py"):
        return [file_entry(file, file.name)]
    if links_outside(folder / name):
        return []
    with suppress(UserError):  # too large to be a package
        entries = folder_entries(folder / name, [])
        return [entry._replace(parts=(name, *entry.parts)) for entry in entries]
    return []
