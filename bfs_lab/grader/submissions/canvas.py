"""Canvas's names, and how to tell them from prescribed ones like kadai_3_2401001_name.py."""

import re
from collections import Counter

from .claims import Level, Reading
from .entries import Entry, is_loose
from .names import original

_LATE = r"(?P<late>_LATE|_late)?"
_FORMS = [
    re.compile(pattern, re.DOTALL)
    for pattern in (
        rf"(?:LATE_)?(?P<name>anon_(?P<id>[^_]+)){_LATE}_(?:(?P<file_id>\d+)_)?(?P<file>.+)",
        r"(?P<name>[^_]*?[^_\d])(?P<id>\d+)_question_\d+_(?P<file_id>\d+)_(?P<file>.+)",
        rf"(?P<name>.+?){_LATE}_(?P<id>\d+)_(?P<file_id>\d+)_(?P<file>.+)",
        rf"(?P<name>.+?){_LATE}_(?P<id>\d+)_(?P<file>(?:text|link)\.html)",
    )
]
_TASK_OR_YEAR = re.compile(r"\d\d?|20[12]\d|203\d")

_Fields = dict[Entry, dict[str, str]]


def read_canvas(level: Level) -> Reading:
    named: _Fields = {}
    for entry in filter(is_loose, level.entries):
        if match := next(filter(None, (form.fullmatch(entry.parts[0]) for form in _FORMS)), None):
            named[entry] = {"late": "", "file_id": ""} | match.groupdict("")
    exact = {entry: fields for entry, fields in named.items() if _is_exact(fields)}
    reading = _reading(exact)
    is_sure = reading.covers_most_of(level) and _is_consistent(exact)
    if is_sure and not level.survey.layout and _merges_nobody(reading, exact, level):
        return reading
    reading = _reading(named)
    reading.is_sure = False
    return reading


def _reading(named: _Fields) -> Reading:
    reading = Reading()
    for entry, fields in named.items():
        reading.claim(entry, fields["name"], fields["id"], (fields["file"],))
    return reading


def _is_exact(fields: dict[str, str]) -> bool:
    name = fields["name"]
    if name.startswith("anon_"):
        return True
    is_a_name = re.sub("['’]", "", name).isalnum() and name == name.lower() and not name.isdigit()
    return is_a_name and not (fields["id"].startswith("0") or fields["file_id"].startswith("0"))


def _is_consistent(named: _Fields) -> bool:
    """A user has one name, a file has its own id, and a user's files have different names."""
    rows = named.values()
    file_ids = [row["file_id"] for row in rows if row["file_id"]]
    return (
        len({(row["id"], row["name"]) for row in rows}) == len({row["id"] for row in rows})
        and len(set(file_ids)) == len(file_ids)
        and len({(row["id"], row["file"]) for row in rows}) == len(rows)
    )


def _merges_nobody(reading: Reading, named: _Fields, level: Level) -> bool:
    """A prescribed name has the task where Canvas has the user, and the student as the file."""
    students, rows, survey = [*reading.students.values()], named.values(), level.survey
    if len(students) > 1 and any(row["late"] or not row["file_id"] for row in rows):
        return True
    names = {student.name for student in students}
    small = [student for student in students if _TASK_OR_YEAR.fullmatch(student.id)]
    if len(names) == 1 and small and (len(small) > 1 or any(len(r["file_id"]) > 4 for r in rows)):
        return False
    # Students who share a file's name are not named by it.
    holders = Counter(file for _, file in {(r["id"], original(r["file"])[0]) for r in rows})
    share_a_name = any(count > 1 for count in holders.values())
    for student in students if len(students) == 1 else small:
        works = survey.independent(student.entries)
        if len([*filter(survey.has_code, works)] if share_a_name else works) > 1:
            return False
    return True
