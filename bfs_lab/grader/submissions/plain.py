"""A download that no platform named: each file, folder or zip at its top is a student."""

import re
from collections import Counter
from contextlib import suppress

from ...text.errors import UserError
from ...text.language import Text
from ...text.safe import shorten
from .archives import is_zip
from .claims import Level
from .entries import Entry, Student, by_top, inside, is_loose
from .names import DOCUMENTS, original, stem, student_number, suffix, work_name
from .paperwork import NOBODYS, is_paperwork
from .survey import Survey
from .versions import VERSION
from .work import read_work

_OF_A_PROJECT = re.compile(
    r"src|source|lib|utils?|data|docs?|images?|tests?|conftest|setup|__\w+__|report|レポート|考察",
    re.IGNORECASE,
)
_OF_A_REPORT = re.compile(r"[-_ ]*(report|results?|レポート|考察|(実行)?結果)\Z", re.IGNORECASE)
_TEST = re.compile(r"test_(\w+)\.py|(\w+)_test\.py")
_OF_A_CLASS = re.compile(
    r"(class|section|period)([-_ ]?(\d+|[a-z]))?|submissions|students|late|提出物|(遅[れ延刻]|期限後|再|追加)(提出)?分?"
    r"|[-\da-zａ-ｚ年月火水木金曜一二三四五六]*(組|クラス|時?限)",
    re.IGNORECASE,
)
_SEAT_AND_NAME = re.compile(r"(\d{2,4})[-_ ]*(\D+)")
_CROWD = 4  # this many answers under unrelated names are not one student's drafts


def is_part_of_a_project(name: str) -> bool:
    return bool(_OF_A_PROJECT.fullmatch(stem(name)) or VERSION.fullmatch(name))


def _own_tops(level: Level) -> dict[str, list[Entry]]:
    """Those whose names could be a student's. test_ann.py could, unless there is an ann.py."""
    modules = {stem(entry.parts[-1]) for entry in level.entries}
    return {
        top: group
        for top, group in by_top(level.entries).items()
        if not is_part_of_a_project(top)
        and not ((test := _TEST.fullmatch(top)) and (test[1] or test[2]) in modules)
    }


def is_one_students(level: Level, one_of_many: bool) -> bool:
    """A package, a project, or modules that one of them imports.

    Among several paths, such as alice.zip and bob.zip, drafts and documents may lie beside it.
    """
    survey, tops = level.survey, by_top(level.entries)
    own = _own_tops(level)
    used = survey.users(tops)
    name_of = work_name if one_of_many else str
    answers = [top for top in tops if not VERSION.fullmatch(top) and survey.has_answer(tops[top])]
    if len({name_of(top) for top in answers if top not in used}) > 1:
        return False
    if sum(top in used for top in answers) > 1:  # a teacher's script that imports everyone
        return False
    if "__init__.py" in tops:
        return True
    roots = [top for top in own if top not in used]
    if one_of_many:
        roots = [
            top
            for top in roots
            if survey.has_code(own[top]) or not is_loose(own[top][0]) or is_zip(own[top][0])
        ] or roots
    return len({*map(name_of, roots)}) <= 1 and (one_of_many or len(tops) > 1 or not own)


def is_a_crowd(level: Level, title: str) -> bool:
    """Whether a folder that stands where a student would holds several students."""
    survey = level.survey
    own = _own_tops(level)
    if len(own) < 2:
        return bool(own and _OF_A_CLASS.fullmatch(title))
    works = {
        top: group
        for group in survey.independent(level.entries)
        if (top := group[0].parts[0]) in own and (survey.has_code(group) or any(map(is_zip, group)))
    }
    if len({*map(student_number, works)} - {None}) > 1:
        return True
    # Seat numbers are short, so they count only before different names: 06_ann.py and 07_bo.py.
    seats = [
        match.groups()
        for top in works
        if (match := _SEAT_AND_NAME.fullmatch(work_name(top))) and survey.has_answer(works[top])
    ]
    if all(len({*column}) > 1 for column in [*zip(*seats, strict=True)] or [()]):
        return True
    if _OF_A_CLASS.fullmatch(title):
        return len({*map(work_name, works)}) > 1
    answers = [top for top, group in works.items() if survey.has_answer(group) or is_zip(group[0])]
    return len({*map(work_name, answers)}) >= _CROWD


def plain_students(entries: list[Entry], survey: Survey) -> list[Student]:
    tops = by_top(entries)
    helpers = {
        top: users for top, users in survey.users(tops).items() if not survey.has_answer(tops[top])
    }
    lent = _lent(tops, helpers, survey)
    stems = {stem(top) for top in tops}
    is_numbered = len({*map(student_number, tops)} - {None}) > 1
    by_stem: dict[str, list[list[Entry]]] = {}
    for top, group in tops.items():
        if top in helpers:
            continue
        if is_paperwork(group[0], survey):
            survey.pass_over(group, NOBODYS)
        elif is_loose(group[0]):  # a zip may hold one name twice
            by_stem.setdefault(_owner(top, stems, is_numbered), []).extend(
                [entry] for entry in group
            )
        else:
            by_stem.setdefault(top, []).append(group)
    students = []
    for name, groups in by_stem.items():
        people = [(name, [entry for group in groups for entry in group])]
        if len(groups) > 1 and not student_number(name) and _differ(groups, survey):
            people = [(group[0].parts[0], group) for group in groups]
            message = Text(
                "{} は名前が同じでも中身が違うため、別々の学生として扱いました。",
                "{} share a name but differ, so each is taken as a student.",
            )
            survey.notes.append(message.fill(shorten(", ".join(top for top, _ in people), 200)))
        students += [_student(own_name, own, lent) for own_name, own in people]
    if is_numbered:
        _flag_shared_numbers(students)
    given = {entry.read for student in students for entry in student.entries}
    for top in helpers:
        why = Text("誰のものか決められない補助ファイル", "a helper whose owner is unknown")
        survey.pass_over((entry for entry in tops[top] if entry.read not in given), why)
    return students


def _flag_shared_numbers(students: list[Student]) -> None:
    """Two rows with one number are kept apart, as either may be a classmate's mistyped one."""
    counts = Counter(student_number(each.name) for each in students)
    message = Text(
        "学籍番号 {} の提出物がほかにもあります。同じ学生の再提出かどうか確かめてください。",
        "Another row has the student number {}. Check whether one is a resubmission.",
    )
    for student in students:
        if (number := student_number(student.name)) and counts[number] == 2:
            student.review.append(message.fill(number))


def _owner(file: str, stems: set[str], is_numbered: bool) -> str:
    """ann_report.pdf is Ann's. So is a second copy, but only if it bears her own number."""
    name = stem(file)
    if suffix(file) in DOCUMENTS:
        first = _OF_A_REPORT.sub("", name)
    elif is_numbered and student_number(name):
        first = work_name(re.sub(r" ?\(\d\)\Z", "", name))
    else:
        return name
    return first if first in stems else name


_Lent = dict[str, list[list[list[Entry]]]]  # for each top, the copies of each helper that it needs


def _lent(tops: dict[str, list[Entry]], helpers: dict[str, list[str]], survey: Survey) -> _Lent:
    copies: dict[str, list[list[Entry]]] = {}
    lent: _Lent = {}
    for top, users in helpers.items():
        if (name := survey.needed_as(tops[top])) not in copies:
            copies[name] = []
            for user in users:
                lent.setdefault(user, []).append(copies[name])
        copies[name].append(tops[top])
    return lent


def _student(name: str, entries: list[Entry], lent: _Lent) -> Student:
    student = Student(name, entries=[*filter(is_loose, entries), *inside(entries)])
    tops = [*by_top(entries)]
    number = original(tops[0])[1]
    for top in tops:  # which grows, as helpers have helpers
        for copies in lent.get(top, []):
            helper = next((c for c in copies if original(c[0].parts[0])[1] == number), copies[0])
            if (file := helper[0].parts[0]) in tops:
                continue
            tops.append(file)
            student.entries += helper
            if len(copies) > 1:
                message = Text(
                    "同じ名前の補助ファイルが複数あり、{} を使いました。本人のものか確かめてください。",
                    "Several helpers share a name. {} was used, and may be a classmate's.",
                )
                student.review.append(message.fill(file))
    return student


def _differ(groups: list[list[Entry]], survey: Survey) -> bool:
    programs = set()
    for group in groups:
        with suppress(UserError):
            if found := read_work(group, survey.recognise).programs():
                programs.add(frozenset(code.essence for code in found))
    return len(programs) > 1
