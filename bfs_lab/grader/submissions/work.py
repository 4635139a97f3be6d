"""All of one student's files, read: their zips opened, and what their notebooks write."""

import re
from dataclasses import dataclass, field
from functools import partial

from ...text.errors import UserError
from ...text.language import Text
from .archives import inner_entries, is_zip
from .cells import without_magics
from .code import Code, is_named_as_code, read_code
from .entries import Entry
from .names import module_name, original, stem
from .syntax import parse

MAX_SOURCES = 100  # files of one student
_MAX_ZIP_DEPTH = 2
_PUT_ASIDE = re.compile(r"(?<![a-z])(old|backup|draft)(?![a-z])|旧|下書き", re.IGNORECASE)


@dataclass
class Work:
    codes: list[Code] = field(default_factory=list)
    others: list[Entry] = field(default_factory=list)
    unreadable: dict[Entry, Text] = field(default_factory=dict)

    def programs(self) -> list[Code]:
        """The distinct ones, likeliest first."""
        pool = [code for code in self.codes if code.is_answer]
        pool = pool or [code for code in self.codes if code.text.strip()] or self.codes
        helpers = {helper for code in pool for helper in self._imported_by(code)}
        pool = sorted([code for code in pool if code not in helpers] or pool, key=_likelihood)
        if len(pool) == 1:
            return pool
        notebooks = {stem(code.entry.parts[-1]) for code in pool if code.cells}
        distinct: dict[object, Code] = {}
        for code in pool:
            is_export = not code.cells and stem(code.entry.parts[-1]) in notebooks
            if is_export and not parse(without_magics(code.text)):
                continue  # it has the broken cells that the notebook got past
            key = code.essence, frozenset(helper.essence for helper in self._imported_by(code))
            # A notebook stands for its export, which may not run.
            if key not in distinct or (code.cells and not distinct[key].cells):
                distinct[key] = code
        return [*distinct.values()]

    def _imported_by(self, code: Code) -> list[Code]:
        """Of modules with the same name, those beside it."""
        found = [
            other
            for other in self.codes
            if other is not code and not other.cells and not code.imports.isdisjoint(_names(other))
        ]
        beside = [other for other in found if other.entry.parts[:-1] == code.entry.parts[:-1]]
        hidden = {name for other in [code, *beside] for name in _names(other)}
        return beside + [other for other in found if hidden.isdisjoint(_names(other))]


def _names(code: Code) -> tuple[str, ...]:
    name = module_name(code.entry.parts[-1])
    return code.entry.parts[-2:-1] if name == "__init__" else (name,)


def _likelihood(code: Code) -> tuple[bool, bool, int, int]:
    *folders, name = code.entry.parts
    is_draft = any(map(_PUT_ASIDE.search, code.entry.parts))
    return not is_named_as_code(code.entry), is_draft, len(folders), -original(name)[1]


def read_work(entries: list[Entry], recognise: str) -> Work:
    work = Work()
    files = _unzipped([entry for entry in entries if entry.read], work, _MAX_ZIP_DEPTH)
    if sum(map(is_named_as_code, files)) > MAX_SOURCES:
        message = Text("ソースファイルが {} 個を超えています。", "There are over {} source files.")
        raise UserError(message.fill(MAX_SOURCES))
    _read_into(work, files, recognise)
    written = [entry for code in work.codes for entry in _written_by(code)][:MAX_SOURCES]
    # What a cell writes replaces a file of that name, as it did when the student ran it.
    replaced = {entry.parts for entry in written}
    work.codes = [code for code in work.codes if code.entry.parts not in replaced]
    work.others = [entry for entry in work.others if entry.parts not in replaced]
    _read_into(work, written, recognise)
    return work


def _read_into(work: Work, files: list[Entry], recognise: str) -> None:
    for entry in files:
        try:
            if code := read_code(entry, recognise):
                work.codes.append(code)
            else:
                work.others.append(entry)
        except UserError as error:
            work.unreadable[entry] = error.text


def _unzipped(files: list[Entry], work: Work, depth: int) -> list[Entry]:
    """A zip's files lie where it lay, or in a folder of its name if they would replace others."""
    found = [entry for entry in files if not (depth and is_zip(entry))]
    taken = {entry.parts for entry in found}
    for entry in filter(is_zip, files if depth else []):
        try:
            inner = _unzipped([e for e in inner_entries(entry) if e.read], work, depth - 1)
        except UserError as error:
            work.unreadable[entry] = error.text
            continue
        folder = entry.parts[:-1]
        if any((*folder, *each.parts) in taken for each in inner):
            folder += (stem(entry.parts[-1]),)
        inner = [each._replace(parts=(*folder, *each.parts)) for each in inner]
        taken.update(each.parts for each in inner)
        found += inner
    return found


def _written_by(notebook: Code) -> list[Entry]:
    entries = []
    for name, text in notebook.written.items():
        path = name.replace("\\", "/").removeprefix("/content/")  # where Colab works
        if parts := [part for part in path.split("/") if part not in ("", ".", "..")]:
            place, shown = notebook.entry.parts[:-1], f"{notebook.entry.shown}/{'/'.join(parts)}"
            entries.append(Entry((*place, *parts), shown, partial(text.encode, "utf-8", "replace")))
    return entries
