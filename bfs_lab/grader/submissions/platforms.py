"""Find the students in each platform's download. A reader looks at one folder's file names."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile

import yaml

from ...text.errors import UserError
from ...text.files import decode
from ...text.language import Text
from .canvas import read_canvas
from .claims import FileOwners, Level
from .entries import Entry, is_loose
from .evidence import Evidence, Member
from .uploads import read_forms

_MOODLE = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z0-9]+(?:_(?P<file>.*))?", re.DOTALL
)
_SUBMITTED = re.compile(r"Submitted files|提出済みの?ファイル", re.IGNORECASE)
_WORKING = re.compile(r"Working files|作業中?の?ファイル", re.IGNORECASE)
_MANABA = re.compile(r"(?P<name>[^@]+)@(?P<id>[^@]+)(?:@(?P<file>.+))?")
_BLACKBOARD = re.compile(
    r"(?P<account>.+?_.+?)_(?:attempt|試行|答案)_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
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
            student.holds.append(NOT_HANDED_IN)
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
            authors = submitters.get(folder, [])
            name = ", ".join(author.name for author in authors) or folder
            reading.claim(entry, name, match[1], entry.parts[1:])
            evidence = Evidence(name, "gradescope", match[1], group=tuple(authors))
            if len(authors) == 1:
                _, number, address = authors[0]
                evidence = Evidence(name, "gradescope", match[1], address=address, number=number)
            reading.students[name, match[1]].evidence = evidence
    # One student's own folder may hold a submission_1 and a submission_2.
    is_export = all(len(number) > 2 for _, number in reading.students)
    reading.is_sure = bool(metadata) or (is_export and len(reading.students) > 1)
    return reading


def _gradescope_submitters(metadata: Entry) -> dict[str, list[Member]]:
    """Map each submission's folder to its students. A damaged file gives no names."""
    submitters = {}
    with suppress(UserError, yaml.YAMLError, RecursionError):
        text = decode(metadata.read(), metadata.shown) if metadata.read else ""
        # BaseLoader builds only strings, lists and dicts. safe_load would refuse Ruby's tags,
        # such as !binary, and would read the name "No" as false.
        submissions = yaml.load(text, yaml.BaseLoader)
        for folder in submissions if isinstance(submissions, dict) else ():
            with suppress(KeyError, TypeError, AttributeError):
                authors = (
                    Member(*(person.get(key, "").strip() for key in (":name", ":sid", ":email")))
                    for person in submissions[folder][":submitters"]
                )
                submitters[folder] = [*dict.fromkeys(filter(any, authors))]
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
        times.setdefault(match["account"], set()).add(match["time"])
    logins = _blackboard_logins([*times])
    for entry, match in named.items():
        account = match["account"]
        name, readings = logins[account]
        if match["file"]:
            attempt = sorted(times[account]).index(match["time"]) + 1
            reading.claim(entry, name, "", (f"Version {attempt}", match["file"]))
        else:
            reading.set_aside(entry, name, Text("提出の受付記録", "a receipt"))
        evidence = Evidence(name, "blackboard", account=account, tokens=readings)
        reading.students[name, ""].evidence = evidence
    return reading


def _blackboard_logins(accounts: list[str]) -> dict[str, tuple[str, tuple[str, ...]]]:
    """Map `Week 3_ann_lee` to its likeliest login, and to every possible one, longest first.

    The assignment's title is at most what all the accounts start with.
    """
    columns = zip(*(account.split("_")[:-1] for account in accounts), strict=False)
    shared = len([*takewhile(lambda pieces: len(set(pieces)) == 1, columns)])
    logins = {}
    for account in accounts:
        pieces = account.split("_")
        start = shared
        if len(accounts) == 1:  # Guess that the title is one piece and any numbers after it.
            start = next((n for n in range(1, shared) if not pieces[n].isdigit()), shared)
        starts = range(1, shared + 1) if shared else range(1, len(pieces))
        logins[account] = "_".join(pieces[start:]), tuple("_".join(pieces[n:]) for n in starts)
    return logins


PLATFORMS: dict[str, Callable[[Level], FileOwners]] = {  # The most distinctive patterns come first.
    "moodle": read_moodle,
    "teams": read_teams,
    "blackboard": read_blackboard,
    "gradescope": read_gradescope,
    "manaba": read_manaba,
    "forms": read_forms,
    "canvas": read_canvas,
}
