"""Find the students in files, folders and zips, without unpacking anything to disk."""

import os
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from ...text.errors import Remedy, UserError
from ...text.language import Text, listing, same
from ...text.paths import user_path
from .archives import open_zip, zip_entries
from .entries import PassedOver, Student
from .evidence import evidence_from
from .folders import folder_entries
from .layouts import PLAIN, SINGLE, students_in
from .named_files import students_named
from .names import normalise_name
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

    def summary(self) -> Text:
        """Describe the layout and the counts, then list the skipped files by reason."""
        students, files = len(self.students), self.files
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
            "students": len(self.students),
            "files": self.files,
            "passed_over": [
                {"file": file, "reason": why.say(lang)} for file, why in self.passed_over
            ],
            "notes": [note.say(lang) for note in self.notes],
        }


def read_download(
    paths: Sequence[str], open_files: ExitStack, recognise: str = "", layout: str | None = None
) -> Download:
    """Find the students in `paths`. Zips stay open in `open_files`, to be read later.

    `recognise` is a regular expression that matches the task's function definition. `layout` is one
    of LAYOUTS, or None to detect it from the names.
    """
    survey = Survey(recognise, layout)
    found: dict[Path, list[Student]] = {}
    files_in: dict[Path, list[Path]] = {}
    named = {user_path(name): name for name in paths}
    for path, name in named.items():
        if not os.path.exists(path):
            raise UserError(
                Text("{} が見つかりません。", "There is no file or folder {}.").fill(name)
            )
        found[path] = []
        if path.is_dir() or path.suffix.lower() == ".zip":
            found[path] = _students_at(path, name, survey, open_files, len(named) > 1)
        else:
            files_in.setdefault(path.parent, []).append(path)
    for files in files_in.values():
        found |= {path: [student] for path, student in students_named(files, survey).items()}
    survey.notes += _keep_last_download(found)
    _make_names_unique(found)
    students = [student for group in found.values() for student in group]
    for student in students:
        student.evidence = evidence_from(student.name, student.id, _main_layout(survey, students))
    if not students:
        message = Text("{} に提出物がありません。", "There is no submission in {}.")
        raise UserError(message.fill(", ".join(paths)))
    if layout in PLATFORMS and not survey.layouts[layout]:
        message = Text("{} に {} の形式の名前がありません。", "No name in {} fits the layout {}.")
        raise UserError(message.fill(", ".join(paths), layout), Remedy("layout"))
    notes = [*dict.fromkeys(survey.notes)]
    return Download(layout or _main_layout(survey, students), students, survey.passed_over, notes)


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


def _keep_last_download(found: dict[Path, list[Student]]) -> list[Text]:
    """Keep a student who is in several downloads only in the last one, and return notes on it."""
    last = {(student.name, student.id): path for path in found for student in found[path]}
    note = Text(
        "{} の提出物は {} にもありますが、後に指定した {} のほうを採点します。",
        "{} is also in {}. The work in {}, which was given later, is graded.",
    )
    notes = []
    for path, students in found.items():
        found[path] = []
        for student in students:
            if student.id and (later := last[student.name, student.id]) != path:
                notes.append(note.fill(student.name, path.name, later.name))
            else:
                found[path].append(student)
    return notes


def _make_names_unique(found: dict[Path, list[Student]]) -> None:
    """Rename students who have the same name, as when alice/ and bob/ both hold a main.py."""
    counts = Counter((student.name, student.id) for group in found.values() for student in group)
    for path, students in found.items():
        for student in students:
            if counts[student.name, student.id] > 1 and len(found) > 1:
                if student.chosen:
                    student.name = normalise_name(f"{path.resolve().parent.name}/{path.name}")
                elif len(students) == 1:
                    student.name = _title(path)
                else:
                    student.name = f"{_title(path)}/{student.name}"
