"""Imitate how Moodle and Canvas read an upload, without using any code of bfs-lab."""

import csv
import io
import re
import zipfile

WORDS = {
    "Identifier": ("Participant ", "Grade", "Last modified (grade)"),
    "ID": ("参加者", "評点", "最終更新日時 (評定)"),
}


def moodle_grades(content, maximum):
    text = content.decode("utf-8").removeprefix("\ufeff")
    assert '\\"' not in text  # PHP would read it as an escape
    headers, *rows = csv.reader(io.StringIO(text))
    [identifier] = WORDS.keys() & headers
    prefix, grade, modified = WORDS[identifier]
    assert modified in headers and all(len(row) == len(headers) for row in rows)
    cells = [(row[headers.index(identifier)], row[headers.index(grade)]) for row in rows]
    return {
        int(who.encode()[len(prefix.encode()) :]): float(mark)
        for who, mark in cells
        if mark and 0 <= float(mark) <= maximum
    }


def moodle_feedback(content):
    found = {}
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        for name in archive.namelist():
            folder, file = name.split("/")
            student, number, kind, plugin, rest = folder.split("_")
            assert (kind, plugin, rest) == ("assignsubmission", "file", "") and student[
                0
            ] not in ".~"
            found[int(number)] = archive.read(name).decode("utf-8-sig")
            assert file[0] not in ".~"
    return found


def canvas_grades(content):
    """Return the grades by assignment number, and then by student id."""
    text = content.decode("utf-8")
    delimiter = max(",;", key="".join(text.split("\n")[:3]).count)
    headers, *rows = csv.reader(io.StringIO(text), delimiter=delimiter)
    assert "Student" in headers[0] and headers[1] == "ID"
    grades = {}
    for column in range(headers.index("Section") + 1, len(headers)):
        if not re.search("(Current|Final) (Score|Points|Grade)", headers[column]):
            assignment = int(re.search(r"\((\d+)\)$", headers[column])[1])
            grades[assignment] = {int(row[1]): row[column] for row in rows if row[1]}
    return grades
