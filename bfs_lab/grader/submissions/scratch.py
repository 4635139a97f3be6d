"""Arrange a student's files for the folder where they run, under names safe on every system."""

import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ...text.errors import UserError
from .code import CodeFile
from .entries import Entry, Parts
from .names import DOCUMENTS, module_name, original, suffix

GRADED = "__graded__.py"
MAX_DATA_BYTES = 5_000_000  # the total for one student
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


def lay_out(main: CodeFile, codes: list[CodeFile], others: list[Entry]) -> Scratch:
    """Give each file its path. `codes` are the student's Python files, and `others` the rest."""
    quoted = {path.rpartition("/")[2] for code in codes for path in code.paths}

    def is_quoted(entry: Entry) -> bool:
        return not quoted.isdisjoint([entry.parts[-1], original(entry.parts[-1])[0]])

    def preference(entry: Entry) -> tuple[bool, int]:
        """Prefer the copy that is numbered like the program (moves-1.py), and then the latest."""
        number = original(entry.parts[-1])[1]
        return number != original(main.entry.parts[-1])[1], -number

    wanted = [file for file in others if is_quoted(file) or suffix(file.parts[-1]) not in DOCUMENTS]
    wanted.sort(key=lambda entry: (not is_quoted(entry), preference(entry)))
    paths = _PathAllocator(_common_folder(main, codes, [*filter(is_quoted, wanted)]))
    scratch = Scratch({}, {}, {})
    modules = [
        (code, f"{module}.py")
        for code in sorted(codes, key=lambda code: preference(code.entry))
        if not code.cells and (module := module_name(code.entry.parts[-1])).isidentifier()
    ]
    if (own := module_name(main.entry.parts[-1])) in sys.stdlib_module_names:
        # An answer called random.py must not hide the standard module that it imports.
        modules = [pair for pair in modules if pair != (main, f"{own}.py")]
    for code, name in [(main, GRADED), *modules]:
        if path := paths.take(code.entry, name):
            scratch.files[path] = code.text
            scratch.names[path] = "/".join(code.entry.parts[len(paths.root) :])
    scratch.data.update(_data_files(wanted[:MAX_DATA_FILES], paths))
    return scratch


def _common_folder(main: CodeFile, codes: list[CodeFile], data: list[Entry]) -> Parts:
    """Find the folder that holds all the work, staying above any package that the work imports."""
    folder = main.entry.parts[:-1]
    folders = [entry.parts[:-1] for entry in [*(code.entry for code in codes), *data]]
    common = len(folder)
    while any(other[:common] != folder[:common] for other in folders):
        common -= 1
    packages = {name for code in codes for name in code.imports}
    packages -= {module_name(code.entry.parts[-1]) for code in codes}
    depth = next((n for n in range(common) if folder[n] in packages), common)
    return folder[: max(depth, len(folder) - _MAX_DEPTH + 1)]


class _PathAllocator:
    """Hands out paths, so that no two files or folders have names that differ only in case."""

    def __init__(self, root: Parts) -> None:
        self.root = root
        self._files: set[str] = set()
        self._folders: set[str] = set()

    def take(self, entry: Entry, name: str) -> str | None:
        if entry.parts[:-1][: len(self.root)] != self.root or _safe_name(name) != name:
            return None
        parts = [*map(_safe_name, entry.parts[len(self.root) : -1]), name]
        if len(parts) > _MAX_DEPTH:
            return None
        *folders, file = ("/".join(parts[: n + 1]).casefold() for n in range(len(parts)))
        if file in self._folders or not self._files.isdisjoint([*folders, file]):
            return None
        self._files.add(file)
        self._folders.update(folders)
        return "/".join(parts)


def _safe_name(name: str) -> str:
    return _UNSAFE.sub("_", name[:_MAX_NAME]) or "_"


def _data_files(entries: list[Entry], paths: _PathAllocator) -> Iterator[tuple[str, bytes]]:
    """Yield each data file under its own name, and also under its name without a copy's number."""
    bytes_left = MAX_DATA_BYTES
    contents = {}
    for entry in entries:
        with suppress(UserError):
            if entry.read and len(content := entry.read()) <= bytes_left:
                contents[entry], bytes_left = content, bytes_left - len(content)
    names = [(entry, entry.parts[-1]) for entry in contents]
    for entry, name in [*names, *((entry, original(name)[0]) for entry, name in names)]:
        if path := paths.take(entry, name):
            yield path, contents[entry]
