"""Detect how a download is organised, and so which student each file belongs to."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

from ...text.errors import UserError
from ...text.language import Text
from .archives import inner_entries, is_zip
from .claims import FileOwners, Level
from .entries import Entry, PassedOver, Student, by_top, inside, is_loose
from .evidence import evidence_from
from .names import class_named, is_for_late_work, names_a_collection, stem, student_number
from .paperwork import NOT_A_SUBMISSION, is_paperwork, without_reports
from .plain import holds_several_students, is_one_submission, is_part_of_a_project, plain_students
from .platforms import PLATFORMS
from .survey import Survey
from .uploads import separate_answers
from .versions import keep_latest_copy, keep_latest_version

PLAIN, SINGLE = "plain", "single"
LAYOUTS = [*sorted(PLATFORMS), PLAIN, "classroom", SINGLE]  # "classroom" is read as plain
# These rename a resubmitted main.py to main-1.py.
_PLATFORMS_THAT_NUMBER_COPIES = ("canvas", "teams", "forms")
_MAX_NESTING = 4  # how many levels of class folders a download may have


def students_in(
    title: str, entries: list[Entry], survey: Survey, one_of_many: bool
) -> list[Student]:
    """Find the students in a folder or zip. `title` is its name, which a platform may have set."""
    within = [entry._replace(parts=(title, *entry.parts)) for entry in entries]
    one_of_many = one_of_many and not names_a_collection(title)
    students = _find_students(Level(title, within, survey), one_of_many, _MAX_NESTING)
    _note_class(students, title)
    for student in students:
        keep_latest_version(student, survey)
    return students


def platform_students(level: Level) -> tuple[list[Student], list[Entry]]:
    """Return the students found by a platform's naming, and the entries that are left over."""
    survey = level.survey
    if not (found := _detect_platform(level)):
        return [], level.entries
    layout, reading = found
    for entry, why in reading.unused.items():
        survey.pass_over([entry], why)
    students = [*reading.students.values()]
    for student in students:
        if not student.evidence.platform:
            evidence = evidence_from(student.name, student.id, layout, student.first_file)
            student.evidence = replace(evidence, platform=layout)
    if layout == "forms":
        students = [answer for student in students for answer in separate_answers(student, survey)]
    for student in students if layout in _PLATFORMS_THAT_NUMBER_COPIES else []:
        keep_latest_copy(student, survey)
    survey.layouts[layout] += len(students)
    # A stray file inside the platform's own folder must not be named after that folder.
    shared = by_top(reading.claimed)
    rest = [entry for entry in level.entries if entry not in reading.claimed]
    beside = [entry for entry in rest if entry.parts[0] not in shared]
    return students, beside + inside(entry for entry in rest if entry.parts[0] in shared)


def note_lookalikes(level: Level) -> None:
    """Tell the teacher if a platform's naming was rejected although it would join some files."""
    message = Text(
        "ファイル名は {} の形式に似ていますが、その形式として読むと別々の学生を 1 人にまとめてしまうおそれがあります。そのため、別々の提出物として扱いました。",
        "The file names look like the {} layout, but using it could merge different students. The files were treated as separate submissions.",
    )
    for layout, read in PLATFORMS.items():
        reading = read(level)
        students = len(reading.students)
        if not level.survey.layout and students < len(by_top(reading.claimed)):
            level.survey.notes.append(message.fill(layout))


def _detect_platform(level: Level) -> tuple[str, FileOwners] | None:
    for layout, read in PLATFORMS.items():
        if level.survey.layout in (None, layout):
            reading = read(level)
            if reading.students and (reading.is_sure or level.survey.layout):
                return layout, reading
    return None


def _find_students(level: Level, one_of_many: bool, nesting: int) -> list[Student]:
    survey, name = level.survey, level.title
    everything = level.entries
    while True:
        level = level._replace(entries=without_reports(level.entries, survey))
        students, rest = platform_students(level)
        if students:
            survey.pass_over(level.around, NOT_A_SUBMISSION)
            students += _stray_students(level._replace(entries=rest, around=()), nesting)
            return _sorted_by_name(students)
        if not (inner := _enter_only_folder(level)):
            break
        level = inner
        name = name if is_part_of_a_project(level.title) else level.title
    files = [entry for entry in level.entries if not is_paperwork(entry, survey)]
    work = level._replace(entries=files)
    if survey.layout == SINGLE or (
        not survey.layout
        and any(entry.read for entry in work.entries)
        and is_one_submission(work, one_of_many)
        and not _holds_a_platform(level, nesting)
    ):
        survey.layouts[SINGLE] += 1
        left = {entry.read for entry in [*level.entries, *level.around]}
        return [Student(name, entries=[entry for entry in everything if entry.read in left])]
    survey.pass_over(level.around, NOT_A_SUBMISSION)
    note_lookalikes(level)
    students = _sorted_by_name(_students_by_top_name(level, nesting))
    _note_class(students, level.title)
    return students


def _note_class(students: list[Student], folder: str) -> None:
    """Record a folder such as 2組 as the class of those who have nothing better than a name."""
    for student in students:
        if not (student.id or student.evidence.section or student_number(student.name)):
            student.evidence = replace(student.evidence, section=class_named(folder))


def _sorted_by_name(students: list[Student]) -> list[Student]:
    return sorted(students, key=lambda student: (student.is_late, student.name, student.id))


def _enter_only_folder(level: Level) -> Level | None:
    """Step into the only folder, if there is just one. Lists and notices beside it are ignored."""
    paperwork = dict.fromkeys(file for file in level.entries if is_paperwork(file, level.survey))
    tops = by_top(entry for entry in level.entries if entry not in paperwork)
    if len(tops) != 1:
        return None
    ((top, entries),) = tops.items()
    if any(map(is_loose, entries)) or not (inner := inside(entries)):
        return None
    return Level(top, inner, level.survey, (*level.around, *paperwork))


def _stray_students(level: Level, nesting: int) -> list[Student]:
    """Find students in what a platform did not name, such as late work that the teacher added."""
    survey = level.survey
    students, rest = platform_students(level)
    work = []
    for group in by_top(rest).values():
        if survey.has_code_or_zip(group):
            work += group
        else:
            survey.pass_over(group, NOT_A_SUBMISSION)
    students += _students_by_top_name(level._replace(entries=work), nesting)
    stray = Text(
        "ほかの提出物と名前の形式が違います。学生の提出物かどうか確かめてください。",
        "This is not named like the other submissions. Check that it is a student's work.",
    )
    for student in students:
        if not student.id:
            student.review.append(stray)
    return students


def _students_by_top_name(level: Level, nesting: int) -> list[Student]:
    """Treat each top-level name as a student, but split a folder that holds a whole class."""
    survey = level.survey
    rest: list[Entry] = []
    classes: list[tuple[str, Student]] = []
    is_alone = len(by_top(entry for entry in level.entries if _may_be_work(entry, survey))) == 1
    for top, group in by_top(level.entries).items():
        clutter: PassedOver = []
        may_split = nesting and survey.layout in (None, *PLATFORMS)
        inner = _open_as_level(top, group, survey, clutter) if may_split else None
        if inner and _holds_a_class(inner, nesting, is_alone):
            survey.passed_over += clutter
            classes += [(inner.title, found) for found in _find_students(inner, False, nesting - 1)]
            message = Text(
                "{} には複数の学生の提出物があるとみて、学生ごとに分けました。",
                "{} seems to hold several students' work, so it was split by student.",
            )
            survey.notes.append(message.fill(top))
        else:
            rest += group
    students = plain_students(rest, survey)
    survey.layouts[PLAIN] += len(students)
    students += [student for _, student in classes]
    counts = Counter((student.name, student.id) for student in students)
    for folder, student in classes:
        _note_class([student], folder)
        if counts[student.name, student.id] > 1:
            student.is_late = is_for_late_work(folder)
            student.evidence = replace(student.evidence, name=student.evidence.name or student.name)
            student.name = f"{folder}/{student.name}"
    return students


def _may_be_work(entry: Entry, survey: Survey) -> bool:
    return not is_loose(entry) or is_zip(entry) or survey.has_code([entry])


def _open_as_level(
    top: str, group: list[Entry], survey: Survey, clutter: PassedOver
) -> Level | None:
    """Open a folder or a zip as if it were a separate download."""
    if not any(map(is_loose, group)):
        return Level(top, group, survey)
    if len(group) == 1 and is_zip(group[0]):
        with suppress(UserError):  # the error is reported later, in the student's result
            entries = inner_entries(group[0], clutter)
            within = [entry._replace(parts=(stem(top), *entry.parts)) for entry in entries]
            return Level(stem(top), within, survey)
    return None


def _holds_a_class(level: Level, nesting: int, is_alone: bool) -> bool:
    """Decide whether several students are in here. `is_alone`: only documents are beside it."""
    title = level.title
    while not _detect_platform(level) and (inner := _enter_only_folder(level)):
        level = inner
    if _holds_a_platform(level, nesting):
        return True
    if level.survey.layout:
        return False
    return holds_several_students(level, title) or (is_alone and not is_one_submission(level, True))


def _holds_a_platform(level: Level, nesting: int) -> bool:
    if (found := _detect_platform(level)) and len(found[1].students) > 1:
        return True
    return nesting > 0 and any(
        _holds_a_platform(Level(top, inner, level.survey), nesting - 1)
        for top, group in by_top(level.entries).items()
        if (inner := inside(group))
    )
