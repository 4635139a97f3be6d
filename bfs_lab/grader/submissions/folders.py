"""List the files in a folder on disk."""

import os
from functools import partial
from pathlib import Path
from typing import NoReturn

from ...text.errors import UserError
from ...text.files import read_bytes
from ...text.language import Text
from ...text.paths import without_tilde
from .clutter import is_environment, why_clutter
from .entries import MAX_FILE_BYTES, MAX_FILES, Entry, PassedOver, Student, size_limit_error
from .names import normalise_name

_OUTSIDE = Text("フォルダの外へのリンク", "a link that leads out of its folder")
_NOT_THEIRS = Text(
    "この学生のものではないファイルへのリンク", "a link to a file that is not this student's"
)
_NOT_READ = Text(
    "{} は{}なので、読みません。提出物であれば、リンクではなく、実体を置くか指定してください。",
    "{} is {}, so it was not read. If it is the student's work, put the real one in its place, or name its real path.",
)


def links_outside(path: Path) -> bool:
    """A student's repository may link to a classmate's work, the model answer or a private file."""
    if not os.path.islink(path):  # noqa: PTH114 (is_symlink raises in a folder that we cannot read)
        return False
    return not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(path.parent))


def file_entry(path: Path, *parts: str) -> Entry:
    read = partial(_read_unless_linked_outside, without_tilde(path), len(parts))
    return Entry(tuple(map(normalise_name, parts)), normalise_name(str(path)), read, path)


def _read_unless_linked_outside(path: str | Path, depth: int) -> bytes:
    refuse_links(Path(path), depth)
    return read_bytes(path, MAX_FILE_BYTES)


def refuse_links(path: Path, depth: int) -> None:
    """Check the last `depth` names of the path. The teacher chose the folder above them."""
    for step in filter(links_outside, [path, *path.parents][:depth]):
        _refuse(step, _OUTSIDE)


def refuse_links_to_others(student: Student) -> None:
    """In a folder that the class shares, a link can reach a classmate's file without leaving it."""
    paths = {entry.path for entry in student.entries if entry.path and entry.read}
    links = {*filter(os.path.islink, paths)}
    own = {*map(os.path.realpath, paths - links)} if links else set()
    for place, entry in enumerate(student.entries):
        path = entry.path
        if path in links and not (links_outside(path) or os.path.realpath(path) in own):
            student.entries[place] = entry._replace(read=partial(_refuse, path, _NOT_THEIRS))


def _refuse(link: Path, why: Text) -> NoReturn:
    raise UserError(_NOT_READ.fill(normalise_name(link.name), why))


def folder_entries(top: Path, passed_over: PassedOver) -> list[Entry]:
    entries, count = [], 0

    def add(path: Path, is_file: bool) -> None:
        if path != top:
            entry = file_entry(path, *path.relative_to(top).parts)
            entries.append(entry if is_file else entry._replace(read=None))

    # A linked or unreadable folder is listed as a file, so that reading it reports the problem.
    for folder, folders, files in os.walk(top, onerror=lambda e: add(Path(e.filename), True)):
        in_environment = is_environment(Path(folder).name, {*folders, *files})
        if not in_environment:
            add(Path(folder), False)
        for names, end in ((folders, "/"), (files, "")):
            reasons = {name: why_clutter(name, in_environment) for name in sorted(names)}
            names[:] = [name for name, why in reasons.items() if not why]
            for name, why in reasons.items():
                if why:
                    passed_over.append((normalise_name(str(Path(folder, name))) + end, why))
        if (count := count + len(files)) > MAX_FILES:
            raise size_limit_error(str(top))
        for name in files:
            add(Path(folder, name), os.path.isfile(Path(folder, name)))  # never open a pipe
            if links_outside(Path(folder, name)):
                passed_over.append((normalise_name(str(Path(folder, name))), _OUTSIDE))
        for name in folders:
            if Path(folder, name).is_symlink():
                add(Path(folder, name), True)
    return entries
