"""A file of a download, and a student with their files. Nothing is read until it is needed."""

import os
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from ...text.errors import LimitError
from ...text.language import Text

MAX_FILES = 20_000
MAX_ZIP_BYTES = 1_000_000_000  # unpacked
MAX_FILE_BYTES = 20_000_000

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


def tidy(name: str) -> str:
    with suppress(UnicodeError):  # a folder unpacked from a CP932 zip on Linux
        if re.search("[\udc80-\udcff]", name):
            name = os.fsencode(name).decode("cp932")
    return unicodedata.normalize("NFC", name)


def is_clutter(name: str) -> bool:
    return name in _CLUTTER or name.startswith((".", "~$"))


def too_much(name: str) -> LimitError:
    message = Text(
        "{} は上限（{:,} ファイル、展開後 {:,} バイト）を超えています。",
        "{} is over the limit of {:,} files or {:,} bytes unpacked.",
    )
    return LimitError(message.fill(name, MAX_FILES, MAX_ZIP_BYTES))
