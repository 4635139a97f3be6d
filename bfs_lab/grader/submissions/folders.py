"""The entries of a folder."""

import os
from functools import partial
from pathlib import Path

from ...text.files import read_bytes
from ...text.paths import settled
from .clutter import is_environment, why_clutter
from .entries import MAX_FILE_BYTES, MAX_FILES, Entry, PassedOver, tidy, too_much


def file_entry(path: Path, *parts: str) -> Entry:
    return Entry(
        tuple(map(tidy, parts)), tidy(str(path)), partial(read_bytes, settled(path), MAX_FILE_BYTES)
    )


def folder_entries(top: Path, passed_over: PassedOver) -> list[Entry]:
    entries, count = [], 0

    def add(path: Path, is_file: bool) -> None:
        if path != top:
            entry = file_entry(path, *path.relative_to(top).parts)
            entries.append(entry if is_file else entry._replace(read=None))

    # A folder that is linked or cannot be listed stands as a file: reading it gives the reason.
    for folder, folders, files in os.walk(top, onerror=lambda e: add(Path(e.filename), True)):
        in_environment = is_environment(Path(folder).name, {*folders, *files})
        if not in_environment:
            add(Path(folder), False)
        for names, end in ((folders, "/"), (files, "")):
            reasons = {name: why_clutter(name, in_environment) for name in sorted(names)}
            names[:] = [name for name, why in reasons.items() if not why]
            passed_over += [
                (tidy(str(Path(folder, name))) + end, why) for name, why in reasons.items() if why
            ]
        if (count := count + len(files)) > MAX_FILES:
            raise too_much(str(top))
        for name in files:
            add(Path(folder, name), os.path.isfile(Path(folder, name)))  # never open a pipe
        for name in folders:
            if Path(folder, name).is_symlink():
                add(Path(folder, name), True)
    return entries
