"""Read Canvas's file names, such as leeann_12_345_main.py (name, user id, file id, file).

A name that a teacher prescribes, such as kadai_3_2401001_ann.py, has the same shape. Reading it as
Canvas's would merge a whole class into one student, so most of this module checks for that.
"""

import re
from collections import Counter

from .claims import FileOwners, Level
from .entries import Entry, is_loose
from .names import original, student_number

_LATE = r"(?P<late>_LATE|_late)?"
_FORMS = [
    # Anonymous marking: anon_Xy7_345_main.py
    rf"(?s)(?:LATE_)?(?P<name>anon_(?P<id>[^_]+)){_LATE}_(?:(?P<file_id>\d+)_)?(?P<file>.+)",
    # An upload in a quiz: leeann12_question_55_345_main.py
    r"(?s)(?P<name>[^_]*?[^_\d])(?P<id>\d+)_question_\d+_(?P<file_id>\d+)_(?P<file>.+)",
    rf"(?s)(?P<name>.+?){_LATE}_(?P<id>\d+)_(?P<file_id>\d+)_(?P<file>.+)",  # leeann_12_345_main.py
    rf"(?s)(?P<name>.+?){_LATE}_(?P<id>\d+)_(?P<file>(?:text|link)\.html)",  # leeann_12_text.html
]
_TASK_OR_YEAR = re.compile(r"\d\d?|20[12]\d|203\d")

_Fields = dict[Entry, dict[str, str]]


def read_canvas(level: Level) -> FileOwners:
    named: _Fields = {}
    for entry in filter(is_loose, level.entries):
        matches = (re.fullmatch(form, entry.parts[0]) for form in _FORMS)
        if match := next(filter(None, matches), None):
            named[entry] = {"late": "", "file_id": ""} | match.groupdict("")
    exact = {entry: fields for entry, fields in named.items() if _has_canvas_format(fields)}
    reading = _group_by_student(exact)
    is_sure = reading.covers_most_of(level) and _is_consistent(exact)
    if is_sure and not level.survey.layout and _merges_nobody(reading, exact, level):
        return reading
    reading = _group_by_student(named)
    reading.is_sure = False
    return reading


def _group_by_student(named: _Fields) -> FileOwners:
    reading = FileOwners()
    for entry, fields in named.items():
        reading.claim(entry, fields["name"], fields["id"], (fields["file"],))
    return reading


def _has_canvas_format(fields: dict[str, str]) -> bool:
    name = fields["name"]
    if name.startswith("anon_"):
        return True
    is_a_name = re.sub("['’]", "", name).isalnum() and name == name.lower()
    if name.isdigit():  # Some schools use student numbers as names.
        has_real_ids = len(fields["file_id"]) > 3 and not _TASK_OR_YEAR.fullmatch(fields["id"])
        is_a_name = has_real_ids and bool(student_number(name))
    return is_a_name and not (fields["id"].startswith("0") or fields["file_id"].startswith("0"))


def _is_consistent(named: _Fields) -> bool:
    """Check that a user has one name, a file has a unique id, and no user repeats a file name."""
    rows = named.values()
    file_ids = [row["file_id"] for row in rows if row["file_id"]]
    return (
        len({(row["id"], row["name"]) for row in rows}) == len({row["id"] for row in rows})
        and len(set(file_ids)) == len(file_ids)
        and len({(row["id"], row["file"]) for row in rows}) == len(rows)
    )


def _merges_nobody(reading: FileOwners, named: _Fields, level: Level) -> bool:
    """Check that the user ids are not really task numbers, as 3 is in kadai_3_2401001_ann.py."""
    students, rows, survey = [*reading.students.values()], named.values(), level.survey
    if len(students) > 1 and any(row["late"] or not row["file_id"] for row in rows):
        return True
    names = {student.name for student in students}
    with_task_like_id = [student for student in students if _TASK_OR_YEAR.fullmatch(student.id)]
    if (
        len(names) == 1
        and with_task_like_id
        and (len(with_task_like_id) > 1 or any(len(row["file_id"]) > 4 for row in rows))
    ):
        return False
    # If two users sent files of the same name, that part of the name cannot be a student's name.
    senders = Counter(file for _, file in {(row["id"], original(row["file"])[0]) for row in rows})
    share_a_name = any(count > 1 for count in senders.values())
    for student in students if len(students) == 1 else with_task_like_id:
        works = survey.independent(student.entries)
        if len([*filter(survey.has_code, works)] if share_a_name else works) > 1:
            return False
    return True
