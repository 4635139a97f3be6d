"""The entries of a folder."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ...text.files import read_bytes
from .entries import MAX_FILE_BYTES, MAX_FILES, Entry, is_clutter, tidy, too_much


def file_entry(path: Path, *parts: str) -> Entry:
    return Entry(
        tuple(map(tidy, parts)), tidy(str(path)), partial(read_bytes, path, MAX_FILE_BYTES)
    )


def folder_entries(top: Path) -> Iterator[Entry]:
    count = 0
    for folder, folders, files in os.walk(top):
        folders[:] = sorted(name for name in folders if not is_clutter(name))
        for path in (
            Path(folder, name) for name in [*folders, *sorted(files)] if not is_clutter(name)
        ):
            if (count := count + path.is_file()) > MAX_FILES:
                raise too_much(str(top))
            entry = file_entry(path, *path.relative_to(top).parts)
            yield entry if path.is_file() else entry._replace(read=None)
