"""Read all of one student's files, including those in zips and those that notebooks write."""

import re
from dataclasses import dataclass, field
from functools import partial

from ...text.errors import UserError
from ...text.language import Text
from .archives import inner_entries, is_zip
from .cells import without_magics
from .code import CodeFile, is_named_as_code, read_code
from .entries import Entry
from .names import module_name, original, safe_parts, stem
from .syntax import parse

MAX_SOURCES = 100  # files of one student
_MAX_ZIP_DEPTH = 2
_DRAFT_NAME = re.compile(r"(?<![a-z])(old|backup|draft)(?![a-z])|旧|下書き", re.IGNORECASE)


@dataclass
class Work:
    codes: list[CodeFile] = field(default_factory=list)
    others: list[Entry] = field(default_factory=list)
    unreadable: dict[Entry, Text] = field(default_factory=dict)

    def programs(self) -> list[CodeFile]:
        """List the distinct programs, most likely first."""
        candidates = [code for code in self.codes if code.is_answer]
        candidates = candidates or [code for code in self.codes if code.text.strip()] or self.codes
        helpers = {helper for code in candidates for helper in self._imported_by(code)}
        candidates = [code for code in candidates if code not in helpers] or candidates
        candidates = sorted(candidates, key=_most_likely_first)
        if len(candidates) == 1:
            return candidates
        notebooks = {stem(code.entry.parts[-1]) for code in candidates if code.cells}
        distinct: dict[object, CodeFile] = {}
        for code in candidates:
            is_export = not code.cells and stem(code.entry.parts[-1]) in notebooks
            if is_export and not parse(without_magics(code.text)):
                continue  # the export includes broken cells that the notebook skips
            key = (
                code.normal_form,
                frozenset(helper.normal_form for helper in self._imported_by(code)),
            )
            # Prefer a notebook to its exported script, which may not run.
            if key not in distinct or (code.cells and not distinct[key].cells):
                distinct[key] = code
        return [*distinct.values()]

    def _imported_by(self, code: CodeFile) -> list[CodeFile]:
        """List the modules that `code` imports. If two share a name, the one beside it wins."""
        found = [
            other
            for other in self.codes
            if other is not code
            and not other.cells
            and not code.imports.isdisjoint(_import_names(other))
        ]
        beside = [other for other in found if other.entry.parts[:-1] == code.entry.parts[:-1]]
        hidden = {name for other in [code, *beside] for name in _import_names(other)}
        return beside + [other for other in found if hidden.isdisjoint(_import_names(other))]


def _import_names(code: CodeFile) -> tuple[str, ...]:
    name = module_name(code.entry.parts[-1])
    return code.entry.parts[-2:-1] if name == "__init__" else (name,)


def _most_likely_first(code: CodeFile) -> tuple[bool, bool, int, int]:
    *folders, name = code.entry.parts
    is_draft = any(map(_DRAFT_NAME.search, code.entry.parts))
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
    """Replace each zip with its files, in a folder named after it if their names would clash."""
    found = [entry for entry in files if not (depth and is_zip(entry))]
    taken = {entry.parts for entry in found}
    for entry in filter(is_zip, files if depth else []):
        try:
            inner = _unzipped([file for file in inner_entries(entry) if file.read], work, depth - 1)
        except UserError as error:
            work.unreadable[entry] = error.text
            continue
        folder = entry.parts[:-1]
        if any((*folder, *file.parts) in taken for file in inner):
            folder += (stem(entry.parts[-1]),)
        inner = [file._replace(parts=(*folder, *file.parts)) for file in inner]
        taken.update(file.parts for file in inner)
        found += inner
    return found


def _written_by(notebook: CodeFile) -> list[Entry]:
    entries = []
    for name, text in notebook.written.items():
        path = name.replace("\\", "/").removeprefix("/content/")  # Colab's working folder
        if parts := safe_parts(path):
            place, shown = notebook.entry.parts[:-1], f"{notebook.entry.shown}/{'/'.join(parts)}"
            entries.append(Entry((*place, *parts), shown, partial(text.encode, "utf-8", "replace")))
    return entries
