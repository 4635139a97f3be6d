"""A file or folder in a download (`Entry`), and a student with their files (`Student`)."""

import hashlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ...text.errors import LimitError, UserError
from ...text.language import Text
from .evidence import Evidence

MAX_FILES = 20_000
MAX_ZIP_BYTES = 1_000_000_000  # unpacked
MAX_FILE_BYTES = 20_000_000

Parts = tuple[str, ...]
PassedOver = list[tuple[str, Text]]  # each skipped file or folder/, with the reason


class Entry(NamedTuple):
    parts: Parts  # its path within the download or, later, within a student's work
    shown: str  # the path to show to the teacher
    read: Callable[[], bytes] | None  # None for a folder
    path: Path | None = None  # where it lies on the disk, unless it is inside another file


@dataclass
class Student:
    name: str
    id: str = ""
    entries: list[Entry] = field(default_factory=list)
    chosen: bool = False  # the teacher named the first entry, and the others are its helpers
    problem: Text | None = None
    review: list[Text] = field(default_factory=list)  # what the teacher should look at
    file: str = ""  # the file that the teacher chose to grade, if any
    evidence: Evidence = field(default_factory=Evidence)
    holds: list[Text] = field(default_factory=list)  # why the mark must wait for the teacher
    is_late: bool = False  # it is in a folder for late work, so it follows other work of its name

    @property
    def first_file(self) -> str:
        return next((entry.shown for entry in self.entries if entry.read), "")

    def digest(self) -> str:
        """Hash the files' contents. Names are left out, since each download may change them."""
        hashes = []
        for entry in self.entries:
            with suppress(UserError):
                hashes += [hashlib.sha256(entry.read()).digest()] if entry.read else []
        return hashlib.sha256(b"".join(sorted(hashes))).hexdigest()[:16]


def by_top(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    """Group entries by their "top", which is the first name in their path."""
    tops: dict[str, list[Entry]] = {}
    for entry in entries:
        tops.setdefault(entry.parts[0], []).append(entry)
    return tops


def inside(entries: Iterable[Entry]) -> list[Entry]:
    """Go one folder down, by removing the first name from each path."""
    return [entry._replace(parts=entry.parts[1:]) for entry in entries if entry.parts[1:]]


def is_loose(entry: Entry) -> bool:
    """Return whether this is a file at the top level, rather than in a folder."""
    return entry.read is not None and len(entry.parts) == 1


def size_limit_error(name: str) -> LimitError:
    message = Text(
        "{} は上限（{:,} ファイル、展開後 {:,} バイト）を超えています。",
        "{} is over the limit of {:,} files or {:,} bytes unpacked.",
    )
    return LimitError(message.fill(name, MAX_FILES, MAX_ZIP_BYTES))
