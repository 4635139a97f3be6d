"""Find the students in files, folders and zips. Nothing is unpacked: files are read when needed."""

import io
import os
import re
import sys
import unicodedata
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ..text.errors import LimitError, UserError
from ..text.files import read_bytes, too_many_bytes
from ..text.language import Text

MAX_FILES = 20_000
MAX_ZIP_BYTES = 1_000_000_000  # unpacked
MAX_FILE_BYTES = 20_000_000

_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)_?(?P<file>.*)")
_CANVAS = re.compile(r"(?P<name>.+?)(?:_LATE|_late)?_(?P<id>\d+)_\d+_(?P<file>.+)")
_CANVAS_ANONYMOUS = re.compile(
    r"(?:LATE_)?(?P<name>anon_(?P<id>[^_]+))(?:_LATE)?_(?:\d+_)?(?P<file>.+)"
)
_CLUTTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "venv", "node_modules"}


class Entry(NamedTuple):
    parts: tuple[str, ...]  # its path within the download or, later, within a student's work
    shown: str
    read: Callable[[], bytes] | None  # None for a folder


@dataclass
class Student:
    name: str
    id: str = ""
    entries: list[Entry] = field(default_factory=list)
    chosen: bool = False  # the teacher named the first entry, and the others are its helpers
    problem: Text | None = None


def find_students(paths: Sequence[str], open_files: ExitStack) -> list[Student]:
    students = []
    for name in dict.fromkeys(paths):
        path = Path(name).expanduser()
        title = _tidy(path.resolve().name if path.is_dir() else path.stem)
        if not path.exists():
            raise UserError(
                Text("{} が見つかりません。", "There is no file or folder {}.").fill(name)
            )
        try:
            if path.is_dir():
                students += _students_in(list(_folder_entries(path)), title, len(paths) > 1)
            elif path.suffix.lower() == ".zip":
                entries = zip_entries(open_files.enter_context(open_zip(path, name)), name)
                students += _students_in(entries, title, len(paths) > 1)
            else:
                students.append(_single_file(path))
        except UserError as error:
            if len(paths) == 1:
                raise
            students.append(Student(title, problem=error.text))
    if not students:
        raise UserError(
            Text("{} に提出物がありません。", "There is no submission in {}.").fill(
                ", ".join(paths)
            )
        )
    return students


def _tidy(name: str) -> str:
    with suppress(UnicodeError):  # a folder unpacked from a CP932 zip on Linux
        if re.search("[\udc80-\udcff]", name):
            name = os.fsencode(name).decode("cp932")
    return unicodedata.normalize("NFC", name)


def _is_clutter(name: str) -> bool:
    return name in _CLUTTER or name.startswith((".", "~$"))


def _file_entry(path: Path, *parts: str) -> Entry:
    return Entry(
        tuple(map(_tidy, parts)), _tidy(str(path)), partial(read_bytes, path, MAX_FILE_BYTES)
    )


def _single_file(path: Path) -> Student:
    entry = _file_entry(path, path.name)
    name, number, parts = _identify(entry)
    # Only a package's other modules come along: a plain folder may hold the rest of the class.
    beside = sorted(path.parent.glob("*.py")) if (path.parent / "__init__.py").exists() else []
    helpers = [_file_entry(other, other.name) for other in beside if other != path]
    return Student(name, number, [entry._replace(parts=parts), *helpers], chosen=True)


def _folder_entries(top: Path) -> Iterator[Entry]:
    count = 0
    for folder, folders, files in os.walk(top):
        folders[:] = sorted(name for name in folders if not _is_clutter(name))
        for path in (
            Path(folder, name) for name in [*folders, *sorted(files)] if not _is_clutter(name)
        ):
            if (count := count + 1) > MAX_FILES:
                raise _too_much(str(top))
            entry = _file_entry(path, *path.relative_to(top).parts)
            yield entry if path.is_file() else entry._replace(read=None)


def open_zip(source: Path | bytes, name: str) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError) as error:
        raise UserError(
            Text("{} を zip として開けません: {}", "{} does not open as a zip: {}").fill(
                name, error
            )
        ) from None


def zip_entries(archive: zipfile.ZipFile, name: str) -> list[Entry]:
    members = archive.infolist()
    if len(members) > MAX_FILES or sum(member.file_size for member in members) > MAX_ZIP_BYTES:
        raise _too_much(name)
    entries = []
    for member in members:
        path = _member_name(member).replace("\\", "/")  # only now: 表 and ソ hold that byte
        parts = tuple(part for part in path.split("/") if part not in ("", ".", ".."))
        if parts and not any(map(_is_clutter, parts)):
            read = None if path.endswith("/") else partial(_read_member, archive, member, path)
            entries.append(Entry(parts, path, read))
    return sorted(entries, key=lambda entry: entry.parts)


def _member_name(member: zipfile.ZipInfo) -> str:
    if not member.flag_bits & 0x800:  # zipfile has read the name as CP437
        for encoding in ("utf-8", "cp932"):
            with suppress(UnicodeError):
                return _tidy(member.orig_filename.encode("cp437").decode(encoding))
    return _tidy(member.orig_filename)


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> bytes:
    if member.file_size > MAX_FILE_BYTES:
        raise too_many_bytes(name, MAX_FILE_BYTES)
    try:
        with archive.open(member) as file:
            return file.read(MAX_FILE_BYTES)
    except Exception as error:  # each kind of compression has an error class of its own
        cause = Text("パスワード付きです", "it has a password") if member.flag_bits & 1 else error
        raise UserError(
            Text("{} を読めません: {}", "Cannot read {}: {}").fill(name, cause)
        ) from None


def _too_much(name: str) -> LimitError:
    message = Text(
        "{} は上限（{:,} ファイル、展開後 {:,} バイト）を超えています。",
        "{} is over the limit of {:,} files or {:,} bytes unpacked.",
    )
    return LimitError(message.fill(name, MAX_FILES, MAX_ZIP_BYTES))


def _platform_match(name: str) -> re.Match[str] | None:
    return _MOODLE.fullmatch(name) or _CANVAS_ANONYMOUS.fullmatch(name) or _CANVAS.fullmatch(name)


def _identify(entry: Entry) -> tuple[str, str, tuple[str, ...]]:
    """The student's name and number, and the path within their work."""
    first, *rest = entry.parts
    if match := _platform_match(first):
        return match["name"], match["id"], (*filter(None, [match["file"]]), *rest)
    if rest or entry.read is None:
        return first, "", tuple(rest)
    return PurePosixPath(first).stem, "", (first,)


def _students_in(entries: list[Entry], title: str, one_of_many: bool) -> list[Student]:
    # A file manager puts everything inside one folder.
    wrapped = False
    while len(tops := {entry.parts[0] for entry in entries}) == 1:
        inside = [entry._replace(parts=entry.parts[1:]) for entry in entries if entry.parts[1:]]
        if not inside or _platform_match(top := tops.pop()):
            break
        entries, title, wrapped = inside, top, True
    if _is_one_program(entries):
        return [Student(title, entries=entries)]
    students: dict[tuple[str, str], Student] = {}
    for entry in entries:
        name, number, parts = _identify(entry)
        students.setdefault((name, number), Student(name, number)).entries.append(
            entry._replace(parts=parts)
        )
    found = sorted(students.values(), key=lambda student: (student.name, student.id))
    if (
        len(found) == 1
        and not found[0].id
        and one_of_many
        and (wrapped or len(entries[0].parts) == 1)
    ):
        found[0].name = title  # alice.zip and bob.zip, each with a solution.py
    return found


def _is_one_program(entries: list[Entry]) -> bool:
    """A package, or a few modules of which one imports all the others."""
    modules = {
        e.parts[0][:-3]: e.read for e in entries if len(e.parts) == 1 and e.parts[0].endswith(".py")
    }
    if "__init__" in modules:
        return True
    if not 1 < len(modules) == len(entries) <= 10 or modules.keys() & sys.stdlib_module_names:
        return False
    for name, read in modules.items():
        with suppress(UserError):
            imported = re.findall(
                rb"^(?:from|import) +(\w+)", read() if read else b"", re.MULTILINE
            )
            if modules.keys() - {name} <= {each.decode() for each in imported}:
                return True
    return False
