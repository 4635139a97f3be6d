"""Decide how a whole download is laid out, and so whose each file is."""

from collections import Counter
from contextlib import suppress

from ...text.errors import UserError
from ...text.language import Text
from .archives import inner_entries, is_zip
from .claims import Level, Reading
from .entries import Entry, PassedOver, Student, by_top, inside, is_loose
from .names import stem
from .paperwork import NOBODYS, is_paperwork, without_reports
from .plain import is_a_crowd, is_one_students, is_part_of_a_project, plain_students
from .platforms import PLATFORMS
from .survey import Survey
from .versions import keep_latest_copy, keep_latest_version

PLAIN, SINGLE = "plain", "single"
LAYOUTS = [*sorted(PLATFORMS), PLAIN, "classroom", SINGLE]  # Google Classroom's is plain
_NUMBER_COPIES = ("canvas", "teams", "forms")
_MAX_NESTING = 4  # of classes within a download


def students_in(
    title: str, entries: list[Entry], survey: Survey, one_of_many: bool
) -> list[Student]:
    """`title` is the name of the folder or zip, which may itself be a platform's."""
    within = [entry._replace(parts=(title, *entry.parts)) for entry in entries]
    students = _read(Level(title, within, survey), one_of_many, _MAX_NESTING)
    for student in students:
        keep_latest_version(student, survey)
    return students


def platform_students(level: Level) -> tuple[list[Student], list[Entry]]:
    """The students that a platform named in this folder, and the entries that it did not name."""
    survey = level.survey
    if not (found := _platform(level)):
        return [], level.entries
    layout, reading = found
    for entry, why in reading.unused.items():
        survey.pass_over([entry], why)
    students = [*reading.students.values()]
    for student in students if layout in _NUMBER_COPIES else []:
        keep_latest_copy(student, survey)
    survey.layouts[layout] += len(students)
    # A stray file inside the platform's own folder must not be named after that folder.
    shared = by_top(reading.claimed)
    rest = [entry for entry in level.entries if entry not in reading.claimed]
    return students, [
        *(entry for entry in rest if entry.parts[0] not in shared),
        *inside(entry for entry in rest if entry.parts[0] in shared),
    ]


def note_lookalikes(level: Level) -> None:
    message = Text(
        "名前が {} の形式に似ていますが、そう読むと別の学生を 1 人にまとめるおそれがあるため、別々に扱いました。",
        "The names look like the layout {}, but reading them so could merge students, so they are kept apart.",
    )
    for layout, read in PLATFORMS.items():
        reading = read(level)
        students = len(reading.students)
        if not level.survey.layout and students < len(by_top(reading.claimed)):
            level.survey.notes.append(message.fill(layout))


def _platform(level: Level) -> tuple[str, Reading] | None:
    for layout, read in PLATFORMS.items():
        if level.survey.layout in (None, layout):
            reading = read(level)
            if reading.students and (reading.is_sure or level.survey.layout):
                return layout, reading
    return None


def _read(level: Level, one_of_many: bool, nesting: int) -> list[Student]:
    survey, name = level.survey, level.title
    everything = level.entries
    while True:
        level = level._replace(entries=without_reports(level.entries, survey))
        students, rest = platform_students(level)
        if students:
            survey.pass_over(level.around, NOBODYS)
            students += _strays(level._replace(entries=rest, around=()), nesting)
            return _in_order(students)
        if not (inner := _unwrapped(level)):
            break
        level = inner
        name = name if is_part_of_a_project(level.title) else level.title
    work = level._replace(entries=[e for e in level.entries if not is_paperwork(e, survey)])
    if survey.layout == SINGLE or (
        not survey.layout
        and any(entry.read for entry in work.entries)
        and is_one_students(work, one_of_many)
        and not _holds_a_platform(level, nesting)
    ):
        survey.layouts[SINGLE] += 1
        left = {entry.read for entry in [*level.entries, *level.around]}
        return [Student(name, entries=[entry for entry in everything if entry.read in left])]
    survey.pass_over(level.around, NOBODYS)
    note_lookalikes(level)
    return _in_order(_plain(level, nesting))


def _in_order(students: list[Student]) -> list[Student]:
    return sorted(students, key=lambda student: (student.name, student.id))


def _unwrapped(level: Level) -> Level | None:
    """A file manager puts everything inside one folder, and paperwork may lie beside that."""
    paperwork = dict.fromkeys(e for e in level.entries if is_paperwork(e, level.survey))
    tops = by_top(entry for entry in level.entries if entry not in paperwork)
    if len(tops) != 1:
        return None
    ((top, entries),) = tops.items()
    if any(map(is_loose, entries)) or not (inner := inside(entries)):
        return None
    return Level(top, inner, level.survey, (*level.around, *paperwork))


def _strays(level: Level, nesting: int) -> list[Student]:
    """What lies beside a platform's files: late work that the teacher added, or a handout."""
    survey = level.survey
    students, rest = platform_students(level)
    work = []
    for group in by_top(rest).values():
        if survey.has_code(group) or any(map(is_zip, group)):
            work += group
        else:
            survey.pass_over(group, NOBODYS)
    students += _plain(level._replace(entries=work), nesting)
    stray = Text(
        "ほかの提出物と名前の形式が違います。学生の提出物かどうか確かめてください。",
        "This is not named like the rest of the download. Check that it is a student's.",
    )
    for student in students:
        if not student.id:
            student.review.append(stray)
    return students


def _plain(level: Level, nesting: int) -> list[Student]:
    survey = level.survey
    rest: list[Entry] = []
    classes: list[tuple[str, Student]] = []
    works = (e for e in level.entries if not is_loose(e) or is_zip(e) or survey.has_code([e]))
    is_alone = len(by_top(works)) == 1
    for top, group in by_top(level.entries).items():
        clutter: PassedOver = []
        may_split = nesting and survey.layout in (None, *PLATFORMS)
        inner = _opened(top, group, survey, clutter) if may_split else None
        if inner and _holds_a_class(inner, nesting, is_alone):
            survey.passed_over += clutter
            classes += [(inner.title, each) for each in _read(inner, False, nesting - 1)]
            message = Text(
                "{} には複数の学生の提出物があるとみて、学生ごとに分けました。",
                "{} seems to hold several students' work, so it is not taken as one student.",
            )
            survey.notes.append(message.fill(top))
        else:
            rest += group
    students = plain_students(rest, survey)
    survey.layouts[PLAIN] += len(students)
    students += [student for _, student in classes]
    counts = Counter((student.name, student.id) for student in students)
    for folder, student in classes:
        if counts[student.name, student.id] > 1:
            student.name = f"{folder}/{student.name}"
    return students


def _opened(top: str, group: list[Entry], survey: Survey, clutter: PassedOver) -> Level | None:
    """A folder or a zip, as a download of its own."""
    if not any(map(is_loose, group)):
        return Level(top, group, survey)
    if len(group) == 1 and is_zip(group[0]):
        with suppress(UserError):  # the student's row will say why
            entries = inner_entries(group[0], clutter)
            within = [entry._replace(parts=(stem(top), *entry.parts)) for entry in entries]
            return Level(stem(top), within, survey)
    return None


def _holds_a_class(level: Level, nesting: int, is_alone: bool) -> bool:
    """`is_alone` says that only documents lie beside it, so it may be the download itself."""
    title = level.title
    while not _platform(level) and (inner := _unwrapped(level)):
        level = inner
    if _holds_a_platform(level, nesting):
        return True
    if level.survey.layout:
        return False
    return is_a_crowd(level, title) or (is_alone and not is_one_students(level, True))


def _holds_a_platform(level: Level, nesting: int) -> bool:
    if (found := _platform(level)) and len(found[1].students) > 1:
        return True
    return nesting > 0 and any(
        _holds_a_platform(Level(top, inner, level.survey), nesting - 1)
        for top, group in by_top(level.entries).items()
        if (inner := inside(group))
    )
