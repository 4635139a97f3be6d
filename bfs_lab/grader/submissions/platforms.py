"""Find the students in each platform's download. A reader looks at one folder's file names."""

import re
from collections.abc import Callable
from contextlib import suppress

import yaml

from ...text.errors import UserError
from ...text.files import decode
from ...text.language import Text
from .canvas import read_canvas
from .claims import FileOwners, Level
from .entries import Entry, is_loose
from .names import original, stem

_MOODLE = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z0-9]+(?:_(?P<file>.*))?", re.DOTALL
)
_FORMS = re.compile(r"(?P<file>.+) - (?P<name>.+?)(?P<copy> ?\(\d+\))?")
_FORMS_FOLDER = re.compile(r".*[(（](?:File responses|ファイルの回答)[)）].*", re.IGNORECASE)
_SUBMITTED = re.compile(r"Submitted files|提出済みの?ファイル", re.IGNORECASE)
_WORKING = re.compile(r"Working files|作業中?の?ファイル", re.IGNORECASE)
_MANABA = re.compile(r"(?P<name>[^@]+)@(?P<id>[^@]+)(?:@(?P<file>.+))?")
_BLACKBOARD = re.compile(
    r".+_(?P<name>[^_]+)_(?:attempt|試行|答案)_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
)
_GRADESCOPE = re.compile(r"submission_(\d+)")

NOT_HANDED_IN = Text(
    "作業中のファイルはありますが、提出されていないため採点していません。",
    "There are working files, but they were not handed in and are not graded.",
)


def read_moodle(level: Level) -> FileOwners:
    reading = FileOwners()
    for entry in level.entries:
        if match := _MOODLE.fullmatch(entry.parts[0]):
            parts = (*filter(None, [match["file"]]), *entry.parts[1:])
            reading.claim(entry, match["name"], match["id"] or "", parts)
    return reading


def read_teams(level: Level) -> FileOwners:
    reading, drafts = FileOwners(), {}
    for entry in level.entries:
        if len(entry.parts) < (3 if entry.read else 2):
            continue
        library, name, *parts = entry.parts
        if _SUBMITTED.fullmatch(library):
            reading.claim(entry, name, "", tuple(parts))
        elif _WORKING.fullmatch(library):
            drafts[entry] = name
    with_answer = {drafts[entry] for entry in drafts if level.survey.has_answer([entry])}
    for entry, name in drafts.items():
        reading.set_aside(entry, name, Text("未提出の作業中ファイル", "a working file"))
    for name in {name for entry, name in drafts.items() if entry.read}:
        student = reading.students[name, ""]
        is_missing = name in with_answer and not level.survey.has_answer(student.entries)
        if is_missing or not any(entry.read for entry in student.entries):
            student.review.append(NOT_HANDED_IN)
    return reading


def read_forms(level: Level) -> FileOwners:
    """Read the uploads of Google Forms. A form with several questions has a folder for each."""
    reading, is_marked = FileOwners(), bool(_FORMS_FOLDER.fullmatch(level.title))
    for entry in level.entries:
        *folders, name = entry.parts
        match = _FORMS.fullmatch(stem(name))
        if entry.read and match and all(map(_FORMS_FOLDER.fullmatch, folders)):
            file = match["file"] + (match["copy"] or "") + name[len(stem(name)) :]
            reading.claim(entry, match["name"], "", (file,))
            is_marked |= bool(folders)
    students = reading.students.values()
    for student in students:
        if len({original(entry.parts[0])[0] for entry in student.entries}) < len(student.entries):
            student.review.append(
                Text(
                    "同じ表示名で同じ名前のファイルが複数あります。再提出か、同姓同名の別人かを確かめてください。",
                    "The same file name appears twice under one display name. Check whether it is a resubmission, or two students with the same name.",
                )
            )
    # "Name - Task.py" fits the pattern too. Without the folder's name, the only evidence for a
    # form is that a student's files belong together, as a program and its helper do.
    reading.is_sure = is_marked or (
        len(students) > 1
        and reading.joins_files()
        and reading.covers_most_of(level)
        and not any(student.review for student in students)
        and all(len(level.survey.independent(student.entries)) == 1 for student in students)
    )
    return reading


def read_manaba(level: Level) -> FileOwners:
    reading = FileOwners()
    for entry in level.entries:
        match = _MANABA.fullmatch(entry.parts[0])
        if match and (match["file"] or not is_loose(entry)):
            parts = (*filter(None, [match["file"]]), *entry.parts[1:])
            reading.claim(entry, match["name"], match["id"], parts)
    names, users = ({key[n] for key in reading.students} for n in (0, 1))
    # Email addresses also contain @, but they repeat one domain. One folder proves nothing.
    reading.is_sure = len(names) == len(users) == len(reading.students) > 1
    reading.is_sure |= bool(level.file("reportlist.xlsx")) and not any(
        _MANABA.fullmatch(part) for entry in reading.claimed for part in entry.parts[1:2]
    )
    reading.is_sure &= 2 * sum(any(map(str.isdigit, name)) for name in names) >= len(names)
    return reading


def read_gradescope(level: Level) -> FileOwners:
    reading, metadata = FileOwners(), level.file("submission_metadata.yml")
    submitters = _gradescope_submitters(metadata) if metadata else {}
    for entry in level.entries:
        if not is_loose(entry) and (match := _GRADESCOPE.fullmatch(folder := entry.parts[0])):
            name = ", ".join(dict.fromkeys(submitters.get(folder, []))) or folder
            reading.claim(entry, name, match[1], entry.parts[1:])
    # One student's own folder may hold a submission_1 and a submission_2.
    is_export = all(len(number) > 2 for _, number in reading.students)
    reading.is_sure = bool(metadata) or (is_export and len(reading.students) > 1)
    return reading


def _gradescope_submitters(metadata: Entry) -> dict[str, list[str]]:
    """Map each submission's folder to its students' names. A damaged file gives no names."""
    submitters = {}
    with suppress(UserError, yaml.YAMLError, RecursionError):
        text = decode(metadata.read(), metadata.shown) if metadata.read else ""
        # BaseLoader builds only strings, lists and dicts. safe_load would refuse Ruby's tags,
        # such as !binary, and would read the name "No" as false.
        submissions = yaml.load(text, yaml.BaseLoader)
        for folder in submissions if isinstance(submissions, dict) else ():
            with suppress(KeyError, TypeError):
                names = [person[":name"] for person in submissions[folder][":submitters"]]
                submitters[folder] = [name for name in names if name and isinstance(name, str)]
    return submitters


def read_blackboard(level: Level) -> FileOwners:
    """Treat each attempt as a version, so that the latest one is graded."""
    reading = FileOwners()
    named = {
        entry: found
        for entry in level.entries
        if is_loose(entry) and (found := _BLACKBOARD.fullmatch(entry.parts[0]))
    }
    times: dict[str, set[str]] = {}
    for match in named.values():
        times.setdefault(match["name"], set()).add(match["time"])
    for entry, match in named.items():
        if match["file"]:
            attempt = sorted(times[match["name"]]).index(match["time"]) + 1
            reading.claim(entry, match["name"], "", (f"Version {attempt}", match["file"]))
        else:
            reading.set_aside(entry, match["name"], Text("提出の受付記録", "a receipt"))
    return reading


PLATFORMS: dict[str, Callable[[Level], FileOwners]] = {  # The most distinctive patterns come first.
    "moodle": read_moodle,
    "teams": read_teams,
    "blackboard": read_blackboard,
    "gradescope": read_gradescope,
    "manaba": read_manaba,
    "forms": read_forms,
    "canvas": read_canvas,
}
