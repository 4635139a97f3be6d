"""Read the files uploaded to Google Forms, which carry only a display name: `main - Ann Lee.py`."""

import re
from dataclasses import replace

from ...text.language import Text
from .claims import FileOwners, Level
from .entries import Entry, Student
from .names import original, stem
from .survey import Survey

_UPLOAD = re.compile(r"(?P<file>.+) - (?P<name>.+?)(?P<copy> ?\(\d+\))?")
_FOLDER = re.compile(r".*[(（](?:File responses|ファイルの回答)[)）].*", re.IGNORECASE)
_UNORDERED = Text(
    "同じ表示名で別の名前の解答もあります。どれが新しいかは、ファイル名からは分かりません。",
    "This display name also has an answer under another file name. The names do not show which is newer.",
)


def read_forms(level: Level) -> FileOwners:
    """Group the files by display name. A form with several questions has a folder for each."""
    reading, is_marked = FileOwners(), bool(_FOLDER.fullmatch(level.title))
    for entry in level.entries:
        *folders, name = entry.parts
        match = _UPLOAD.fullmatch(stem(name))
        if entry.read and match and all(map(_FOLDER.fullmatch, folders)):
            file = match["file"] + (match["copy"] or "") + name[len(stem(name)) :]
            reading.claim(entry, match["name"], "", (file,))
            is_marked |= bool(folders)
    students = reading.students.values()
    # "Name - Task.py" fits the pattern too. Without the folder's name, the only evidence for a
    # form is that a student's files belong together, as a program and its helper do.
    reading.is_sure = is_marked or (
        len(students) > 1
        and reading.joins_files()
        and reading.covers_most_of(level)
        and all(len(_file_names(student.entries)) == len(student.entries) for student in students)
        and all(len(level.survey.independent(student.entries)) == 1 for student in students)
    )
    return reading


def separate_answers(student: Student, survey: Survey) -> list[Student]:
    """Return each different answer of one display name, oldest first, since namesakes share it."""
    programs: dict[object, list[Entry]] = {}
    for group in survey.independent(student.entries):
        for code in survey.codes(group):
            if code.is_answer:
                programs.setdefault(code.normal_form, []).append(code.entry)
    answers = sorted(programs.values(), key=lambda same: (max(map(_copy, same)), same[0].parts))
    if len(answers) < 2:
        return [student]
    files = [entry for same in answers for entry in same]
    shared = [
        entry for entry in student.entries if all(entry.read is not one.read for one in files)
    ]
    is_unordered = len({stem(name) for name in _file_names(files)}) > 1
    attempts = []
    for same in answers:
        own = [entry for entry in student.entries if any(entry.read is one.read for one in same)]
        last = max(map(_copy, own))
        # Of the copies of a helper, take the one that was uploaded with this answer.
        by_age = sorted(shared, key=lambda entry: -abs(_copy(entry) - last))
        helpers = {original(entry.parts[-1])[0]: entry for entry in by_age}
        evidence = replace(
            student.evidence, twin=own[0].shown.replace("\\", "/").rpartition("/")[2]
        )
        review = [_UNORDERED] if is_unordered else []
        attempts.append(
            replace(student, entries=[*own, *helpers.values()], evidence=evidence, review=review)
        )
    given = {entry for attempt in attempts for entry in attempt.entries}
    attempts[-1].entries += [entry for entry in shared if entry not in given]
    return attempts


def _file_names(entries: list[Entry]) -> set[str]:
    return {original(entry.parts[-1])[0] for entry in entries}


def _copy(entry: Entry) -> int:
    return original(entry.parts[-1])[1]
