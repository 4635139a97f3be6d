"""List, make, check and edit the task folders in the teacher's folder."""

import os
import re
from collections.abc import Mapping
from typing import Any

from ...exercises.course import course_folders
from ...grader.classroom.decisions_by_hand import Conflict, StaleEditError
from ...grader.classroom.record_json import digest
from ...grader.sandbox.workers import prepare
from ...grader.task_folders.loading import CaseReview, review_folder
from ...questions.case_file import has_a_case, read_groups, shown_lines
from ...questions.task_folder import CASES, parse_without_cases, read_task_files
from ...text.errors import UserError
from ...text.files import write_whole
from ...text.language import Text, same
from ..grade import TASKS
from ..report import Progress, Watch, ignore
from ..task import task
from .folder import Folder, NotFoundError, checked_name

_TAKEN = Text(
    "{} という名前は、もう使われています。別の名前にしてください。",
    "The name {} is already in use. Choose another.",
)
_SPARE_CASE = re.compile(r"(?m)^# [A-Za-z_]\w*\(.*")


class Tasks:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._reviews: dict[str, CaseReview] = {}  # By the digest of a task's files.

    def names(self) -> list[str]:
        return [cases.parent.name for cases in self._folder.entries(f"*/{CASES}")]

    def location(self, name: str) -> str:
        """Return what `grade` takes for this task: its folder, or the name of a built-in one."""
        if name in self.names():
            path = self._folder.path(name)
            for file in path.iterdir():
                self._folder.path(name, file.name)  # This refuses a link to the outside.
            return str(path)
        if name not in (*TASKS, *course_folders()):
            raise NotFoundError(name)
        return course_folders().get(name, name)

    def files(self, name: str) -> dict[str, str]:
        """Return the text of each file. A built-in task has none."""
        return {} if (location := self.location(name)) in TASKS else read_task_files(location)

    def version(self, name: str) -> str:
        return digest(self.files(name))

    def has_changed(self, name: str, version: str) -> bool:
        return name in self.names() and version not in ("", self.version(name))

    def copy_from_course(self, name: str) -> None:
        """Copy a question of the course, unless that has been done, so that it can be edited."""
        if name not in self.names():
            self._write_new(name, self.files(name))

    def create(self, name: str, program: str, watch: Watch, **options: Any) -> str:
        """Make a task folder, and return its name. `options` are arguments of `api.task`."""
        name = self._unused(name)
        report = task(self._folder.path(name), program, watch=watch, **options)
        self._write_new(name, report.files)
        self._reviews[self.version(name)] = report.checked
        return name

    def _unused(self, typed: str) -> str:
        name = checked_name(typed)
        if name.lower() in TASKS or os.path.lexists(self._folder.path(name)):
            raise UserError(_TAKEN.fill(name))
        return name

    def _write_new(self, name: str, files: Mapping[str, str]) -> None:
        self._folder.make(self._folder.path(self._unused(name)))
        for file in sorted(files, key=lambda file: file == CASES):  # That one makes it a task.
            write_whole(self._folder.path(name, file), files[file])

    def known_review(self, name: str) -> CaseReview | None:
        return self._reviews.get(self.version(name))

    def edit(
        self, name: str, seen: Mapping[str, str], typed: Mapping[str, str], watch: Watch
    ) -> None:
        """Check the task with these files, and save them if it is sound. `seen` has what they were."""
        changed = {file: text for file, text in typed.items() if text != seen.get(file, "")}
        files = self._unless_stale(name, seen, changed) | changed
        prepare(False, lambda activity: watch(Progress(activity)))
        checking = Progress(Text("課題を点検中", "checking the task"))
        watch(checking)
        record = parse_without_cases(self._folder.path(name), files, ignore).with_cases(
            files[CASES]
        )
        review = review_folder(record, False, lambda: watch(checking))
        if changed and review.why_not_graded and CASES in review.why_not_graded.en:
            raise UserError(review.why_not_graded)
        self._unless_stale(name, seen, changed)
        for file, text in changed.items():
            write_whole(self._folder.path(name, file), text)
        self._reviews[self.version(name)] = review

    def _unless_stale(
        self, name: str, seen: Mapping[str, str], changed: Mapping[str, str]
    ) -> dict[str, str]:
        files = self.files(name)
        if name not in self.names() or not changed.keys() <= {*files, "task.txt"}:
            raise NotFoundError(name)
        stale = [
            file
            for file in changed
            if files.get(file, "") not in (seen.get(file, ""), changed[file])
        ]
        if stale:
            raise StaleEditError(
                [
                    Conflict(name, same(file), same(files.get(file, "")), same(changed[file]))
                    for file in stale
                ]
            )
        return files


def shown_and_hidden(cases: str) -> tuple[str, str] | None:
    """Split cases.txt in two. Return None if it has headings or weights, which that would lose."""
    try:
        groups = read_groups(cases, CASES) if has_a_case(cases) else []
    except UserError:
        return None
    has_own_groups = any(
        group.title not in ("", "shown", "examples", "hidden") or group.weight != len(group.lines)
        for group in groups
    )
    if has_own_groups:
        return None
    shown = shown_lines(groups)
    hidden = [line.text for group in groups for line in group.lines if line not in shown]
    return "\n".join(line.text for line in shown), "\n".join([*hidden, *_SPARE_CASE.findall(cases)])


def joined_cases(shown: str, hidden: str) -> str:
    parts = {"shown": shown, "hidden": hidden}.items()
    return "".join(
        f"[{title}]\n{text.strip()}\n" if has_a_case(text) else f"{text}\n" for title, text in parts
    )
