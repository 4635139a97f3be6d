"""A file of a download, and a student with their files. Nothing is read until it is needed."""

import hashlib
import os
import re
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from ...text.errors import LimitError, UserError
from ...text.language import Text

MAX_FILES = 20_000
MAX_ZIP_BYTES = 1_000_000_000  # unpacked
MAX_FILE_BYTES = 20_000_000

Parts = tuple[str, ...]
PassedOver = list[tuple[str, Text]]  # a file, or a whole folder with a / at its end, and why


class Entry(NamedTuple):
    parts: Parts  # its path within the download or, later, within a student's work
    shown: str
    read: Callable[[], bytes] | None  # None for a folder


@dataclass
class Student:
    name: str
    id: str = ""
    entries: list[Entry] = field(default_factory=list)
    chosen: bool = False  # the teacher named the first entry, and the others are its helpers
    problem: Text | None = None
    review: list[Text] = field(default_factory=list)  # what the teacher should look at
    file: str = ""  # that the teacher chose among the entries

    def digest(self) -> str:
        """Of the contents alone, since a platform may rename them in each download."""
        parts = []
        for entry in self.entries:
            with suppress(UserError):
                parts += [hashlib.sha256(entry.read()).digest()] if entry.read else []
        return hashlib.sha256(b"".join(sorted(parts))).hexdigest()[:16]


def by_top(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    """Each file or folder at the top, with the entries that make it up."""
    tops: dict[str, list[Entry]] = {}
    for entry in entries:
        tops.setdefault(entry.parts[0], []).append(entry)
    return tops


def inside(entries: Iterable[Entry]) -> list[Entry]:
    """One folder down."""
    return [entry._replace(parts=entry.parts[1:]) for entry in entries if entry.parts[1:]]


def is_loose(entry: Entry) -> bool:
    """A file at the top."""
    return entry.read is not None and len(entry.parts) == 1


def tidy(name: str) -> str:
    with suppress(UnicodeError):  # a folder unpacked from a CP932 zip on Linux
        if re.search("[\udc80-\udcff]", name):
            name = os.fsencode(name).decode("cp932")
    return unicodedata.normalize("NFC", name)


def too_much(name: str) -> LimitError:
    message = Text(
        "{} は上限（{:,} ファイル、展開後 {:,} バイト）を超えています。",
        "{} is over the limit of {:,} files or {:,} bytes unpacked.",
    )
    return LimitError(message.fill(name, MAX_FILES, MAX_ZIP_BYTES))
