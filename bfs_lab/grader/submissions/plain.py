"""Read a download without a platform's naming: each top-level file, folder or zip is a student."""

import re
from contextlib import suppress

from ...text.errors import UserError
from ...text.language import Text
from ...text.safe import shorten
from .archives import is_zip
from .claims import Level
from .entries import Entry, Student, by_top, inside, is_loose
from .names import DOCUMENTS, names_a_collection, original, stem, student_number, suffix, work_name
from .paperwork import NOT_A_SUBMISSION, is_paperwork
from .survey import Survey
from .versions import VERSION
from .work import read_work

_PROJECT_PART = re.compile(
    r"src|source|lib|utils?|data|docs?|images?|tests?|conftest|setup|__\w+__|report|レポート|考察",
    re.IGNORECASE,
)
_REPORT_ENDING = re.compile(r"[-_ ]*(report|results?|レポート|考察|(実行)?結果)\Z", re.IGNORECASE)
_TEST = re.compile(r"test_(\w+)\.py|(\w+)_test\.py")
_SEAT_AND_NAME = re.compile(r"(\d{2,4})[-_ ]*(\D+)")
_FEWEST_IN_A_CLASS = 4  # this many answers under unrelated names are not one student's drafts


def is_part_of_a_project(name: str) -> bool:
    return bool(_PROJECT_PART.fullmatch(stem(name)) or VERSION.fullmatch(name))


def _student_like_tops(level: Level) -> dict[str, list[Entry]]:
    """Keep the top-level names that could be a student's, as test_ann.py is without an ann.py."""
    modules = {stem(entry.parts[-1]) for entry in level.entries}
    return {
        top: group
        for top, group in by_top(level.entries).items()
        if not is_part_of_a_project(top)
        and not ((test := _TEST.fullmatch(top)) and (test[1] or test[2]) in modules)
    }


def is_one_submission(level: Level, one_of_many: bool) -> bool:
    """Decide whether a folder is one student's work: a package, a project, or linked modules.

    `one_of_many` means that the teacher gave several paths, such as alice.zip and bob.zip. Each is
    then likely to be one student, so drafts and documents are allowed beside the program.
    """
    survey, tops = level.survey, by_top(level.entries)
    own = _student_like_tops(level)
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


def holds_several_students(level: Level, title: str) -> bool:
    """Decide whether a folder that would be read as one student really holds several."""
    survey = level.survey
    own = _student_like_tops(level)
    if len(own) == 1 and names_a_collection(title):
        return True
    works = {
        top: group
        for group in survey.independent(level.entries)
        if (top := group[0].parts[0]) in own and survey.has_code_or_zip(group)
    }
    if works and not survey.is_on_roster(title):
        listed = sum(survey.is_on_roster(stem(top)) for top in works)
        if listed >= min(2, len(works)):
            return True
    if len({*map(student_number, works)} - {None}) > 1:
        return True
    # Seat numbers are short, so they count only before different names: 06_ann.py and 07_bo.py.
    seats = [
        match.groups()
        for top in works
        if (match := _SEAT_AND_NAME.fullmatch(work_name(top))) and survey.has_answer(works[top])
    ]
    if len({seat for seat, _ in seats}) > 1 and len({name for _, name in seats}) > 1:
        return True
    if names_a_collection(title):
        return len({*map(work_name, works)}) > 1
    answers = [top for top, group in works.items() if survey.has_answer(group) or is_zip(group[0])]
    return len({*map(work_name, answers)}) >= _FEWEST_IN_A_CLASS


def plain_students(entries: list[Entry], survey: Survey) -> list[Student]:
    tops = by_top(entries)
    helpers = {
        top: users for top, users in survey.users(tops).items() if not survey.has_answer(tops[top])
    }
    helpers_of = _helpers_by_user(tops, helpers, survey)
    stems = {stem(top) for top in tops}
    is_numbered = len({*map(student_number, tops)} - {None}) > 1
    by_stem: dict[str, list[list[Entry]]] = {}
    for top, group in tops.items():
        if top in helpers:
            continue
        if is_paperwork(group[0], survey):
            survey.pass_over(group, NOT_A_SUBMISSION)
        elif is_loose(group[0]):  # a zip may hold one name twice
            owner = _owner(top, stems, is_numbered)
            by_stem.setdefault(owner, []).extend([entry] for entry in group)
        else:
            by_stem.setdefault(top, []).append(group)
    students = []
    for name, groups in by_stem.items():
        people = [(name, [entry for group in groups for entry in group])]
        may_be_several = len(groups) > 1 and not student_number(name)
        if may_be_several and _hold_different_programs(groups, survey):
            people = [(group[0].parts[0], group) for group in groups]
            message = Text(
                "{} は名前が同じでも中身が違うため、別々の学生として扱いました。",
                "{} have the same name but different contents, so they were treated as different students.",
            )
            survey.notes.append(message.fill(shorten(", ".join(top for top, _ in people), 200)))
        students += [_student_with_helpers(own_name, own, helpers_of) for own_name, own in people]
    given = {entry.read for student in students for entry in student.entries}
    for top in helpers:
        why = Text("誰のものか決められない補助ファイル", "a helper whose owner is unknown")
        survey.pass_over((entry for entry in tops[top] if entry.read not in given), why)
    return students


def _owner(file: str, stems: set[str], is_numbered: bool) -> str:
    """Name a file's student. ann_report.pdf belongs to ann, and `24001 (1).py` to 24001."""
    name = stem(file)
    if suffix(file) in DOCUMENTS:
        first = _REPORT_ENDING.sub("", name)
    elif is_numbered and student_number(name):
        first = work_name(re.sub(r" ?\(\d\)\Z", "", name))
    else:
        return name
    return first if first in stems else name


# For each top-level name, the helpers that it uses. Each helper is a list of its copies.
_HelpersByUser = dict[str, list[list[list[Entry]]]]


def _helpers_by_user(
    tops: dict[str, list[Entry]], helpers: dict[str, list[str]], survey: Survey
) -> _HelpersByUser:
    copies: dict[str, list[list[Entry]]] = {}
    helpers_of: _HelpersByUser = {}
    for top, users in helpers.items():
        if (name := survey.needed_as(tops[top])) not in copies:
            copies[name] = []
            for user in users:
                helpers_of.setdefault(user, []).append(copies[name])
        copies[name].append(tops[top])
    return helpers_of


def _student_with_helpers(name: str, entries: list[Entry], helpers_of: _HelpersByUser) -> Student:
    student = Student(name, entries=[*filter(is_loose, entries), *inside(entries)])
    tops = [*by_top(entries)]
    number = original(tops[0])[1]
    for top in tops:  # the list grows during the loop, because a helper may import others
        for copies in helpers_of.get(top, []):
            same_number = (copy for copy in copies if original(copy[0].parts[0])[1] == number)
            helper = next(same_number, copies[0])
            if (file := helper[0].parts[0]) in tops:
                continue
            tops.append(file)
            student.entries += helper
            if len(copies) > 1:
                message = Text(
                    "同じ名前の補助ファイルが複数あり、{} を使いました。本人のものか確かめてください。",
                    "Several helper files have the same name, and {} was used. Check that it is this student's.",
                )
                student.review.append(message.fill(file))
    return student


def _hold_different_programs(groups: list[list[Entry]], survey: Survey) -> bool:
    programs = set()
    for group in groups:
        with suppress(UserError):
            if found := read_work(group, survey.recognise).programs():
                programs.add(frozenset(code.normal_form for code in found))
    return len(programs) > 1
