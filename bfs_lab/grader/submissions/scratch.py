"""Lay a student's files out for the scratch folder, under names that are safe on every system."""

import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ...text.errors import UserError
from .code import Code
from .entries import Entry, Parts
from .names import DOCUMENTS, module_name, original, suffix

GRADED = "__graded__.py"
MAX_DATA_BYTES = 5_000_000  # of one student, in all
MAX_DATA_FILES = 200
_MAX_DEPTH, _MAX_NAME = 8, 60
_UNSAFE = re.compile(
    r'[\x00-\x1f\ud800-\udfff<>:"/\\|?*]|[. ]\Z|\A(?:con|prn|aux|nul|com\d|lpt\d)(?=\.|\Z)',
    re.IGNORECASE,
)


class Scratch(NamedTuple):
    files: dict[str, str]
    names: dict[str, str]
    data: dict[str, bytes]


def lay_out(main: Code, codes: list[Code], others: list[Entry]) -> Scratch:
    """`codes` and `others` are all the student's files that are Python, and that are not."""
    quoted = {path.rpartition("/")[2] for code in codes for path in code.paths}

    def is_quoted(entry: Entry) -> bool:
        return not quoted.isdisjoint([entry.parts[-1], original(entry.parts[-1])[0]])

    def preference(entry: Entry) -> tuple[bool, int]:
        """Of moves.py and moves-1.py, the one numbered like the program, or else the later."""
        number = original(entry.parts[-1])[1]
        return number != original(main.entry.parts[-1])[1], -number

    wanted = [each for each in others if is_quoted(each) or suffix(each.parts[-1]) not in DOCUMENTS]
    wanted.sort(key=lambda entry: (not is_quoted(entry), preference(entry)))
    places = _Places(_root(main, codes, [*filter(is_quoted, wanted)]))
    scratch = Scratch({}, {}, {})
    modules = [
        (code, f"{module}.py")
        for code in sorted(codes, key=lambda code: preference(code.entry))
        if not code.cells and (module := module_name(code.entry.parts[-1])).isidentifier()
    ]
    if (own := module_name(main.entry.parts[-1])) in sys.stdlib_module_names:
        modules = [each for each in modules if each != (main, f"{own}.py")]  # or it imports itself
    for code, name in [(main, GRADED), *modules]:
        if place := places.take(code.entry, name):
            scratch.files[place] = code.text
            scratch.names[place] = "/".join(code.entry.parts[len(places.root) :])
    scratch.data.update(_data(wanted[:MAX_DATA_FILES], places))
    return scratch


def _root(main: Code, codes: list[Code], data: list[Entry]) -> Parts:
    """The folders that all of the work is in, short of a package that it imports by name."""
    folder = main.entry.parts[:-1]
    folders = [entry.parts[:-1] for entry in [*(code.entry for code in codes), *data]]
    common = next(
        n for n in range(len(folder), -1, -1) if all(f[:n] == folder[:n] for f in folders)
    )
    packages = {name for code in codes for name in code.imports}
    packages -= {module_name(code.entry.parts[-1]) for code in codes}
    depth = next((n for n in range(common) if folder[n] in packages), common)
    return folder[: max(depth, len(folder) - _MAX_DEPTH + 1)]


class _Places:
    """No two files, nor a file and a folder, get names that differ only in case."""

    def __init__(self, root: Parts) -> None:
        self.root = root
        self._files: set[str] = set()
        self._folders: set[str] = set()

    def take(self, entry: Entry, name: str) -> str | None:
        if entry.parts[:-1][: len(self.root)] != self.root or _safe(name) != name:
            return None
        parts = [*map(_safe, entry.parts[len(self.root) : -1]), name]
        if len(parts) > _MAX_DEPTH:
            return None
        *folders, file = ("/".join(parts[: n + 1]).casefold() for n in range(len(parts)))
        if file in self._folders or not self._files.isdisjoint([*folders, file]):
            return None
        self._files.add(file)
        self._folders.update(folders)
        return "/".join(parts)


def _safe(name: str) -> str:
    return _UNSAFE.sub("_", name[:_MAX_NAME]) or "_"


def _data(entries: list[Entry], places: _Places) -> Iterator[tuple[str, bytes]]:
    """Under its own name, and then under the one that it had before a platform numbered it."""
    room = MAX_DATA_BYTES
    contents = {}
    for entry in entries:
        with suppress(UserError):
            if entry.read and len(content := entry.read()) <= room:
                contents[entry], room = content, room - len(content)
    names = [(entry, entry.parts[-1]) for entry in contents]
    for entry, name in [*names, *((entry, original(name)[0]) for entry, name in names)]:
        if place := places.take(entry, name):
            yield place, contents[entry]
