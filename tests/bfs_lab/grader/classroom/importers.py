"""Imitate how Moodle and Canvas read an upload, without using any code of bfs-lab."""

import csv
import io
import re
import zipfile
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

WORDS = {
    "Identifier": ("Participant ", "Grade", "Last modified (grade)", "Feedback comments"),
    "ID": ("参加者", "評点", "最終更新日時 (評定)", "フィードバックコメント"),
}
CANVAS_BETWEEN = [
    [],
    ["SIS Login ID"],
    ["SIS User ID", "SIS Login ID"],
    ["SIS User ID", "SIS Login ID", "Integration ID"],
    ["SIS User ID", "SIS Login ID", "Root Account"],
    ["SIS User ID", "SIS Login ID", "Integration ID", "Root Account"],
]


@dataclass
class MoodleGrade:
    grade: float | None = None
    comment: str = ""
    modified: datetime | None = None
    locked: bool = False


def _strtotime(text):
    for form in "%A, %d %B %Y, %I:%M %p", "%Y-%m-%d %H:%M", "%Y/%m/%d %H:%M":
        with suppress(ValueError):
            return datetime.strptime(text, form)
    return datetime(1970, 1, 1)


def _moodle_rows(content):
    """Yield each row's participant, grade, time and comment. The comment is None if not read."""
    text = content.decode("utf-8").removeprefix("\ufeff")
    assert '\\"' not in text  # PHP would read it as an escape
    headers, *rows = csv.reader(io.StringIO(text))
    [identifier] = WORDS.keys() & headers
    prefix, grade, modified, comment = WORDS[identifier]
    assert {grade, modified} <= {*headers} and all(len(row) == len(headers) for row in rows)
    for row in rows:
        cells = dict(zip(headers, row, strict=True))
        who = int(cells[identifier].encode()[len(prefix.encode()) :])
        remark = cells[comment] if comment in headers[1:] else None
        yield who, cells[grade], _strtotime(cells[modified]), remark


def moodle_import(content, maximum, records, *, allow_stale=False, saves_zero=True):
    """Apply a worksheet to Moodle's records, which map participant numbers to MoodleGrade."""
    for who, mark, time, comment in _moodle_rows(content):
        if (record := records.get(who)) is None:
            continue
        if record.modified and record.modified > time + timedelta(seconds=60) and not allow_stale:
            continue
        if mark and 0 <= float(mark) <= maximum and not record.locked:
            record.grade = float(mark) if float(mark) or saves_zero else record.grade
        if comment is not None:
            record.comment = comment
    return records


def moodle_grades(content, maximum):
    """Return the grades that an upload gives to students who had none."""
    records = {who: MoodleGrade() for who, *_ in _moodle_rows(content)}
    moodle_import(content, maximum, records)
    return {who: record.grade for who, record in records.items() if record.grade is not None}


def moodle_feedback(content):
    """Return the feedback by number, which for group work in a recent Moodle is the group's."""
    found = {}
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        for name in archive.namelist():
            folder, file = name.split("/")
            student, number, *plugin = folder.split("_")
            assert plugin == ["assignsubmission", "file", ""]
            assert student[0] not in ".~" and file[0] not in ".~"
            assert int(number) not in found  # It would replace the earlier file.
            found[int(number)] = archive.read(name).decode("utf-8-sig")
    return found


def canvas_grades(content):
    """Return every cell that Canvas takes as a grade, empty or not, by assignment and student."""
    text = content.decode("utf-8")
    delimiter = max(",;", key="".join(text.split("\n")[:3]).count)
    headers, *rows = csv.reader(io.StringIO(text), delimiter=delimiter)
    assert len(headers) >= 4 and "Student" in headers[0] and headers[1] == "ID"
    section = headers.index("Section")
    assert headers[2:section] in CANVAS_BETWEEN
    grades = {}
    for column in range(section + 1, len(headers)):
        if not re.search("(Current|Final) (Score|Points|Grade)", headers[column]):
            # Any other header would be offered as a new assignment.
            assignment = int(re.search(r"\((\d+)\)$", headers[column])[1])
            grades[assignment] = {int(row[1]): row[column] for row in rows if row[1]}
            assert all(
                re.fullmatch(r"|EX|N/A|\d+([.,]\d\d?)?", mark)
                for mark in grades[assignment].values()
            )
    return grades
