"""Find the students in files, folders and zips, without unpacking anything to disk."""

import os
import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path

from ...text.errors import Remedy, UserError
from ...text.language import Text, listing, same
from ...text.paths import user_path
from .archives import open_zip, zip_entries
from .entries import PassedOver, Student
from .evidence import tokens_of
from .folders import folder_entries, refuse_links, refuse_links_to_others
from .layouts import PLAIN, SINGLE, students_in
from .named_files import students_named
from .names import (
    class_named,
    is_a_tag,
    is_for_late_work,
    names_a_collection,
    normalise_name,
    personal_words,
    stem,
    student_numbers,
)
from .platforms import PLATFORMS
from .survey import Survey

_MOST_LISTED = 5  # file names printed for each reason; the JSON lists them all


@dataclass(frozen=True)
class Download:
    layout: str
    students: list[Student]
    passed_over: PassedOver
    notes: list[Text]  # about decisions that may be wrong

    @property
    def files(self) -> int:
        """Count the files that belong to students."""
        return len({file.read for student in self.students for file in student.entries} - {None})

    @property
    def student_count(self) -> int:
        """Count a student once, even if several of the downloads hold their work."""
        return len(
            {(student.name, student.id, student.evidence.section) for student in self.students}
        )

    def summary(self) -> Text:
        """Describe the layout and the counts, then list the skipped files by reason."""
        students, files = self.student_count, self.files
        counts = Text(
            "{0} の形式として読みました（学生 {1:,} 人、ファイル {2:,} 個）。",
            "Layout: {0}, with {1:,} student{3} and {2:,} file{4}.",
        )
        plurals = ("" if count == 1 else "s" for count in (students, files))
        summary = counts.fill(self.layout, students, files, *plurals)
        skipped = Text("{}\n対象外（{}）: {}", "{}\nSkipped ({}): {}")
        by_reason: dict[Text, list[Text]] = {}
        for name, why in self.passed_over:
            by_reason.setdefault(why, []).append(same(name))
        for why, names in by_reason.items():
            if (more := len(names) - _MOST_LISTED) > 0:
                names[_MOST_LISTED:] = [Text("ほか {:,} 件", "and {:,} more").fill(more)]
            summary = skipped.fill(summary, why, listing(names))
        return summary

    def data(self, lang: str) -> dict[str, object]:
        return {
            "layout": self.layout,
            "students": self.student_count,
            "files": self.files,
            "passed_over": [
                {"file": file, "reason": why.say(lang)} for file, why in self.passed_over
            ],
            "notes": [note.say(lang) for note in self.notes],
        }


def read_download(
    paths: Sequence[str],
    open_files: ExitStack,
    recognise: str = "",
    layout: str | None = None,
    is_on_roster: Callable[[str], bool] = lambda name: False,
    task_name: str = "",
) -> Download:
    """Find the students in `paths`. Zips stay open in `open_files`, to be read later.

    `recognise` is a regular expression that matches the task's function definition. `layout` is one
    of LAYOUTS, or None to detect it from the names. A student who is in several downloads is listed
    once for each, in the order of `paths`.
    """
    survey = Survey(recognise, layout, is_on_roster)
    found: dict[Path, list[Student]] = {}
    files_in: dict[Path, list[Path]] = {}
    named = {user_path(name): name for name in paths}
    for (path, name), own_names in zip(named.items(), _own_names([*named]), strict=True):
        if not os.path.exists(path):
            raise UserError(
                Text("{} が見つかりません。", "There is no file or folder {}.").fill(name)
            )
        found[path] = []
        try:
            refuse_links(path, len(own_names))
        except UserError as error:
            if len(named) == 1:
                raise
            found[path] = [Student(normalise_name(stem(own_names[0])), problem=error.text)]
            continue
        if path.is_dir() or path.suffix.lower() == ".zip":
            found[path] = _students_at(path, name, survey, open_files, len(named) > 1)
        else:
            files_in.setdefault(path.parent, []).append(path)
    for files in files_in.values():
        found |= students_named(files, survey)
    _name_after_folders(found)
    for path, group in found.items():
        for student in group:
            refuse_links_to_others(student)
            _complete_evidence(student, path, task_name, survey)
            if not student.id:
                student.evidence = replace(student.evidence, content=student.digest())
        _mark_twins(group)
    for files in files_in.values():
        _mark_twins([student for path in files for student in found[path]])
    survey.notes += _notes_on_repeats(found)
    students = [student for group in found.values() for student in group]
    if not students:
        message = Text("{} に提出物がありません。", "There is no submission in {}.")
        raise UserError(message.fill(", ".join(paths)))
    if layout in PLATFORMS and not survey.layouts[layout]:
        message = Text("{} に {} の形式の名前がありません。", "No name in {} fits the layout {}.")
        raise UserError(message.fill(", ".join(paths), layout), Remedy("layout"))
    notes = [*dict.fromkeys(survey.notes)]
    return Download(layout or _main_layout(survey, students), students, survey.passed_over, notes)


def _own_names(paths: Sequence[Path]) -> list[tuple[str, ...]]:
    """Drop the folders that all the paths share. A student may have made any name that is left."""
    names = [path.absolute().parts for path in paths]
    levels = zip(*(parts[:-1] for parts in names), strict=False)
    shared = len([*takewhile(lambda level: len({*level}) == 1, levels)])
    return [parts[shared:] for parts in names]


def _main_layout(survey: Survey, students: list[Student]) -> str:
    for layout, _ in survey.layouts.most_common():
        if layout in PLATFORMS:
            return layout
    return SINGLE if survey.layouts[SINGLE] == len(students) == 1 else PLAIN


def _title(path: Path) -> str:
    return normalise_name(path.resolve().name if path.is_dir() else path.stem)


def _students_at(
    path: Path, name: str, survey: Survey, open_files: ExitStack, one_of_many: bool
) -> list[Student]:
    try:
        if path.is_dir():
            entries = folder_entries(path, survey.passed_over)
        else:
            archive = open_files.enter_context(open_zip(path, name))
            entries = zip_entries(archive, name, survey.passed_over)
    except UserError as error:
        if not one_of_many:
            raise
        return [Student(_title(path), problem=error.text)]
    if one_of_many and not entries:
        return [Student(_title(path))]
    return students_in(_title(path), entries, survey, one_of_many)


def _name_after_folders(found: dict[Path, list[Student]]) -> None:
    """Rename lone submissions that have the same name, as alice/main.py and bob/main.py do."""
    counts = Counter(student.name for group in found.values() for student in group)
    for (path, students), names in zip(found.items(), _own_names([*found]), strict=True):
        if len(students) != 1 or students[0].evidence.platform or counts[students[0].name] == 1:
            continue
        student = students[0]
        folder = path.resolve().parent.name if student.chosen else _title(path)
        if not names_a_collection(folder):
            # In alice/week3 and bob/week3, the owner's name is further up.
            owners = (name for name in [folder, *reversed(names[:-1])] if _may_name_a_person(name))
            folder = next(owners, folder)
            student.name = normalise_name(f"{folder}/{path.name}" if student.chosen else folder)


def _may_name_a_person(folder: str) -> bool:
    is_plain = not (personal_words(folder) or student_numbers(folder) or folder.isdecimal())
    return not (is_plain or names_a_collection(folder))


def _complete_evidence(student: Student, path: Path, task_name: str, survey: Survey) -> None:
    """Report the name of a file or folder that no platform has named."""
    evidence = student.evidence
    if evidence.platform:
        return
    name, section = evidence.name or student.name, evidence.section
    if not student_numbers(name):
        is_lone_file = path.is_file() and student.chosen
        folder = normalise_name(path.resolve().parent.name if is_lone_file else _title(path))
        section = class_named(folder) if is_lone_file else section
        names_nobody = not survey.is_on_roster(name) and (
            re.search(survey.recognise, f"def {name}(")
            or {*personal_words(name)} <= {*personal_words(task_name)}
        )
        # Only its folder says whose main.py this is, or which class's 01.py.
        if names_nobody and not (section or is_for_late_work(folder) or names_a_collection(folder)):
            if survey.is_on_roster(folder) and not name.isdecimal():
                name = folder
            else:
                section = " ".join(personal_words(folder))
    tokens = tokens_of(student.first_file)
    student.evidence = replace(evidence, name=name, section=section, tokens=tokens)


def _mark_twins(students: list[Student]) -> None:
    """Mark files of one download that share a number or a name. Neither is known to be the newer."""
    files = [one for one in students if not (one.evidence.platform or one.is_late)]
    labels = [
        (" ".join(student_numbers(one.evidence.name)), " ".join(personal_words(one.evidence.name)))
        for one in files
    ]
    names_with = Counter(code for code, words in {*labels} if code and words)
    keys = [
        (code,)
        if code and not is_a_tag(code, names_with[code], len(names_with) == 1)
        else (one.evidence.section, words or one.evidence.name)
        for one, (code, words) in zip(files, labels, strict=True)
    ]
    counts = Counter(keys)
    for student, key in zip(files, keys, strict=True):
        if counts[key] > 1:
            student.evidence = replace(student.evidence, twin=student.name)


def _notes_on_repeats(found: dict[Path, list[Student]]) -> list[Text]:
    note = Text(
        "{} の提出物は {} にもありますが、後に指定した {} のほうを採点します。",
        "{} is also in {}. The work in {}, which was given later, is graded.",
    )
    places = [(student.evidence, path) for path in found for student in found[path]]
    last = {evidence.shown(): path for evidence, path in places}
    return [
        note.fill(evidence.name, path.name, last[evidence.shown()].name)
        for evidence, path in places
        if last[evidence.shown()] != path
    ]
