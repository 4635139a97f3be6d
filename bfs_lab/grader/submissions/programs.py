"""Choose a student's program among their files, and read it as Python source."""

import re
from dataclasses import dataclass, field

from ...text.errors import UserError
from ...text.language import Text
from ...text.safe import shorten
from .code import Code, is_named_as_code
from .entries import Entry, Student, tidy
from .names import OTHER_LANGUAGES, suffix
from .notebooks import OTHER_LANGUAGE
from .scratch import lay_out
from .work import Work, read_work

MAX_CANDIDATES = 5
# Links, text typed into a platform, archives that we do not open, and code pasted into a document.
_OUT_OF_REACH = {
    *("html", "htm", "url", "webloc", "lnk", "gdoc", "gcolab"),
    *("zip", "7z", "rar", "lzh", "tar", "gz", "tgz", "bz2", "xz"),
    *("pdf", "doc", "docx", "odt", "rtf", "pages", "ppt", "pptx", "png", "jpg", "jpeg", "heic"),
}


@dataclass
class Program:
    shown: str
    files: dict[str, str]  # the program itself first, then every module under its own name
    cells: list[tuple[int, int]] = field(default_factory=list)  # a notebook's (first line, number)
    data: dict[str, bytes] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)  # what the student calls each of `files`

    def cell_of(self, line: int) -> tuple[int, int] | None:
        """For a line of a notebook's text, the cell's number and the line within it."""
        first, number = max((cell for cell in self.cells if cell[0] <= line), default=(0, 0))
        return (number, line - first + 1) if number else None

    def place(self, file: str, line: int) -> Text | None:
        lines = self.files.get(file, "").split("\n")
        if not 1 <= line <= len(lines):
            return None
        code = shorten(lines[line - 1].strip(), 200)
        if file != next(iter(self.files)):
            name = self.names.get(file, file)
            return Text("{} の {} 行目: {}", "{} line {}: {}").fill(name, line, code)
        if cell := self.cell_of(line):
            return Text("セル {} の {} 行目: {}", "cell {} line {}: {}").fill(*cell, code)
        return Text("{} 行目: {}", "line {}: {}").fill(line, code)


class NoProgramError(UserError):
    """Nothing can be run. `review` is set when that may not be the student's fault."""

    def __init__(self, text: Text, review: Text | None = None) -> None:
        super().__init__(text)
        self.review = review


def candidate_programs(student: Student, recognise: str) -> list[Program]:
    """The student's distinct programs, likeliest first. Raises NoProgramError if there is none."""
    if student.problem:
        raise NoProgramError(student.problem, student.problem)
    try:
        work = read_work(student.entries, recognise)
    except UserError as error:
        raise NoProgramError(error.text, error.text) from None
    if student.file:
        mains = _picked(work, student.file)
    else:
        mains = _named(work, student.entries[0]) if student.chosen else _found(work)
    programs = []
    for main in mains[:MAX_CANDIDATES]:
        files, names, data = lay_out(main, work.codes, work.others)
        programs.append(Program(main.entry.shown, files, main.cells, data, names))
    return programs


def choose_program(student: Student, recognise: str) -> Program:
    """Raises UserError if there is nothing usable, or more than one candidate."""
    first, *others = programs = candidate_programs(student, recognise)
    if others:
        names = shorten(", ".join(each.names[next(iter(each.files))] for each in programs), 300)
        message = Text(
            "候補が複数あります: {}。採点するファイルを直接指定してください。",
            "Several candidates: {}. Name the file to grade.",
        )
        raise UserError(message.fill(names))
    return first


def _named(work: Work, entry: Entry) -> list[Code]:
    """The file that the teacher named or, if its cells write the answer to a file, that file."""
    if why := work.unreadable.get(entry):
        raise NoProgramError(why, why)
    own = [code for code in work.codes if f"{code.entry.shown}/".startswith(f"{entry.shown}/")]
    if not own:
        raise _no_python([entry])
    return [next((code for code in own if code.is_answer), own[0])]


def is_file(shown: str, name: str) -> bool:
    """A teacher may give any tail of the path, or the name without a platform's prefix."""
    wanted = re.escape(tidy(name).replace("\\", "/"))
    return re.search(rf"(?:^|/|[0-9]_|_file_|@){wanted}$", tidy(shown)) is not None


def _picked(work: Work, name: str) -> list[Code]:
    if picked := [code for code in work.codes if is_file(code.entry.shown, name)]:
        return picked
    message = Text(
        "教員が指定したファイル {} がありません（提出物: {}）。",
        "The file that the teacher chose, {}, is not there (found: {}).",
    ).fill(name, _listed([code.entry for code in work.codes]) or "-")
    raise NoProgramError(message, message)


def _found(work: Work) -> list[Code]:
    has_answer = any(code.is_answer for code in work.codes)
    has_python = has_answer or any("def " in code.text for code in work.codes)
    for entry, why in work.unreadable.items():
        if not has_python or (is_named_as_code(entry) and not has_answer):
            raise NoProgramError(why, why)  # the answer may be in that file
    if not work.codes:
        raise _no_python(work.others)
    if not has_python and (foreign := _of_kind(work.others, OTHER_LANGUAGES)):
        raise NoProgramError(OTHER_LANGUAGE.fill(foreign), OTHER_LANGUAGE.fill(foreign))
    return work.programs()


def _no_python(files: list[Entry]) -> NoProgramError:
    message = Text(
        ".py も .ipynb もありません（提出物: {}）。", "No .py or .ipynb file (found: {})."
    )
    review = None
    if foreign := _of_kind(files, OTHER_LANGUAGES):
        review = OTHER_LANGUAGE.fill(foreign)
    elif closed := _of_kind(files, _OUT_OF_REACH):
        review = Text(
            "自動では読めない形式です（{}）。開いて中身を確かめてください。",
            "The work may be in {}, which has to be opened by hand.",
        ).fill(closed)
    return NoProgramError(message.fill(_listed(files) or "-"), review)


def _of_kind(files: list[Entry], suffixes: set[str]) -> str:
    return _listed([entry for entry in files if suffix(entry.parts[-1]) in suffixes])


def _listed(files: list[Entry]) -> str:
    return shorten(", ".join(entry.parts[-1] for entry in files), 200)
