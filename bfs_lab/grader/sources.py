"""Choose a student's program among their files, and read it as Python source."""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from ..text.errors import UserError
from ..text.files import decode
from ..text.language import Text
from ..text.safe import shorten
from .downloads import Entry, Student, open_zip, zip_entries

MAX_SOURCE = 1_000_000  # characters in one file
MAX_SOURCES = 100  # files of one student
_PYTHON_CELL_MAGICS = ("%%time", "%%capture", "%%writefile", "%%prun", "%%file")


@dataclass
class Program:
    shown: str
    files: dict[str, str]  # the program itself first, then its helpers
    cells: list[tuple[int, int]] = field(
        default_factory=list
    )  # of a notebook: (first line, number)

    def place(self, file: str, line: int) -> Text | None:
        lines = self.files.get(file, "").split("\n")
        if not 1 <= line <= len(lines):
            return None
        code = shorten(lines[line - 1].strip(), 200)
        if file != next(iter(self.files)):
            return Text("{} の {} 行目: {}", "{} line {}: {}").fill(file, line, code)
        if self.cells:
            first, number = max(cell for cell in self.cells if cell[0] <= line)
            return Text("セル {} の {} 行目: {}", "cell {} line {}: {}").fill(
                number, line - first + 1, code
            )
        return Text("{} 行目: {}", "line {}: {}").fill(line, code)


def choose_program(student: Student, recognise: str) -> Program:
    """Raises UserError if there is nothing usable, or more than one candidate."""
    if student.problem:
        raise UserError(student.problem)
    entries = [entry for entry in _unzipped(student.entries) if entry.read]
    code = [entry for entry in entries if entry.parts[-1].lower().endswith((".py", ".ipynb"))]
    if not code or (student.chosen and code[0] != entries[0]):
        names = shorten(", ".join(entry.parts[-1] for entry in entries), 200) or "-"
        raise UserError(
            Text(
                ".py も .ipynb もありません（提出物: {}）。", "No .py or .ipynb file (found: {})."
            ).fill(names)
        )
    if len(code) > MAX_SOURCES:
        raise UserError(
            Text("ソースファイルが {} 個を超えています。", "There are over {} source files.").fill(
                MAX_SOURCES
            )
        )
    texts, cells, errors = {}, {}, []
    for entry in code:
        try:
            texts[entry], cells[entry] = _read(entry, recognise)
        except UserError as error:
            errors.append(error)
    found = [
        entry for entry in texts if re.search(recognise, texts[entry], re.IGNORECASE | re.MULTILINE)
    ]
    if errors and (not found or (student.chosen and code[0] not in texts)):
        raise errors[0]
    candidates = code[:1] if student.chosen else found or code
    if len({texts[entry] for entry in candidates}) > 1:
        names = shorten(", ".join("/".join(entry.parts) for entry in candidates), 300)
        message = Text(
            "候補が複数あります: {}。採点するファイルを直接指定してください。",
            "Several candidates: {}. Name the file to grade.",
        )
        raise UserError(message.fill(names))
    main = candidates[0]
    return Program(
        main.shown, {"__graded__.py": texts[main], **dict(_helpers(main, texts))}, cells[main]
    )


def _unzipped(entries: list[Entry]) -> Iterator[Entry]:
    """A student's own zip is opened, one level deep."""
    for entry in entries:
        if entry.read and entry.parts[-1].lower().endswith(".zip"):
            for inner in zip_entries(open_zip(entry.read(), entry.shown), entry.shown):
                yield inner._replace(shown=f"{entry.shown}/{inner.shown}")
        else:
            yield entry


def _helpers(main: Entry, texts: dict[Entry, str]) -> Iterator[tuple[str, str]]:
    """Only names that Python can import are written, so none can lead out of the scratch folder."""
    depth = len(main.parts) - 1
    for entry, text in texts.items():
        name = "/".join(entry.parts[depth:])
        is_beside = entry.parts[:depth] == main.parts[:depth]
        if (
            is_beside
            and name != "__graded__.py"
            and re.fullmatch(r"(\w{1,60}/){0,5}\w{1,60}\.py", name)
        ):
            yield name, text


def _read(entry: Entry, recognise: str) -> tuple[str, list[tuple[int, int]]]:
    assert entry.read is not None
    name = entry.parts[-1]
    text = decode(entry.read(), name)
    text, cells = (
        _notebook(text, name, recognise) if name.lower().endswith(".ipynb") else (text, [])
    )
    if len(text) > MAX_SOURCE:
        raise UserError(
            Text(
                "{} は上限の {:,} 文字を超えています。", "{} is over the limit of {:,} characters."
            ).fill(name, MAX_SOURCE)
        )
    # The text is saved again as UTF-8, so a declared encoding would now be wrong.
    return re.sub(r"\A((?:.*\n)?[ \t]*#).*coding[:=].*", r"\1", text), cells


def _notebook(text: str, name: str, recognise: str) -> tuple[str, list[tuple[int, int]]]:
    try:
        sources = [
            (number, "".join(cell["source"]))
            for number, cell in enumerate(json.loads(text)["cells"], 1)
            if cell["cell_type"] == "code"
        ]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise UserError(
            Text("{} はノートブックとして読めません。", "{} is not a readable notebook.").fill(name)
        ) from None
    lines: list[str] = []
    cells = []
    for number, source in sources:
        if source.lstrip().startswith("%%") and not source.lstrip().startswith(_PYTHON_CELL_MAGICS):
            continue
        if not _parses(source):  # only then, because a line of Python may begin with % too
            source = re.sub(
                r"(?m)^([ \t]*)(?:[%!?]|\w+ *= *[%!]|pip install|[\w.]+\?+$).*", r"\1pass", source
            )
        # A broken scratch cell never ran for the student either. A broken answer is reported.
        if _parses(source) or re.search(recognise, source, re.IGNORECASE | re.MULTILINE):
            cells.append((len(lines) + 1, number))
            lines += source.splitlines()
    return "\n".join(lines), cells


def _parses(source: str) -> bool:
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        return bool(ast.parse(source[:MAX_SOURCE]))
    return False
