"""Choose a student's program among their files, and read it as Python source."""

import re
from dataclasses import dataclass, field

from ...text.errors import UserError
from ...text.language import Text
from ...text.safe import shorten
from .code import CodeFile, is_named_as_code
from .entries import Entry, Student
from .names import OTHER_LANGUAGES, normalise_name, suffix
from .notebooks import OTHER_LANGUAGE
from .scratch import lay_out
from .work import Work, read_work

MAX_CANDIDATES = 5
# Links, text typed into a platform, archives that we do not open, and code pasted into a document.
_NEEDS_OPENING_BY_HAND = {
    *("html", "htm", "url", "webloc", "lnk", "gdoc", "gcolab"),
    *("zip", "7z", "rar", "lzh", "tar", "gz", "tgz", "bz2", "xz"),
    *("pdf", "doc", "docx", "odt", "rtf", "pages", "ppt", "pptx", "png", "jpg", "jpeg", "heic"),
}
SCRIPT_CHECK_HEADING = 'if __import__("sys").argv[1:] == ["check"]:'
_SCRIPT_CHECK = re.compile(rf"(?m)^{re.escape(SCRIPT_CHECK_HEADING)}\n(?:(?:[ \t].*)?\n)*")


@dataclass
class StudentProgram:
    shown: str
    files: dict[str, str]  # the program itself first, then every module under its own name
    cells: list[tuple[int, int]] = field(default_factory=list)  # a notebook's (first line, number)
    data: dict[str, bytes] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)  # what the student calls each of `files`
    reading: int = 0  # which top-level code counts as the student's tests: see guest/own_tests.py

    def cell_of(self, line: int) -> tuple[int, int] | None:
        """Convert a line of a notebook's text to a cell number and a line in that cell."""
        first, number = max((cell for cell in self.cells if cell[0] <= line), default=(0, 0))
        return (number, line - first + 1) if number else None

    def place(self, file: str, line: int) -> Text | None:
        """Describe a line as the student knows it, such as "cell 2 line 3: x = 1"."""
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
    """Nothing can be run. `review` asks the teacher to look, if the student may not be at fault."""

    def __init__(self, text: Text, review: Text | None = None) -> None:
        super().__init__(text)
        self.review = review


def candidate_programs(student: Student, recognise: str) -> list[StudentProgram]:
    """List a student's distinct programs, most likely first, or raise NoProgramError."""
    if student.problem:
        raise NoProgramError(student.problem, student.problem)
    try:
        work = read_work(student.entries, recognise)
    except UserError as error:
        raise NoProgramError(error.text, error.text) from None
    if student.file:
        mains = _chosen_by_teacher(work, student.file)
    elif student.chosen:
        mains = _given_by_path(work, student.entries[0])
    else:
        mains = _likely_programs(work)
    programs = []
    for main in mains[:MAX_CANDIDATES]:
        files, names, data = lay_out(main, work.codes, work.others)
        files = {name: _without_self_check(text) for name, text in files.items()}
        programs.append(StudentProgram(main.entry.shown, files, main.cells, data, names))
    return programs


def _given_by_path(work: Work, entry: Entry) -> list[CodeFile]:
    """Return the file that the teacher named, or the answer that its cells write to a file."""
    if why := work.unreadable.get(entry):
        raise NoProgramError(why, why)
    own = [code for code in work.codes if f"{code.entry.shown}/".startswith(f"{entry.shown}/")]
    if not own:
        raise _no_python_error([entry])
    return [next((code for code in own if code.is_answer), own[0])]


def matches_file_name(shown: str, name: str) -> bool:
    """Check whether `name` is the end of this path, or its name without a platform's prefix."""
    wanted = re.escape(normalise_name(name).replace("\\", "/"))
    return re.search(rf"(?:^|/|[0-9]_|_file_|@){wanted}$", normalise_name(shown)) is not None


def _chosen_by_teacher(work: Work, name: str) -> list[CodeFile]:
    if picked := [code for code in work.codes if matches_file_name(code.entry.shown, name)]:
        return picked
    message = Text(
        "教員が指定したファイル {} がありません（提出物: {}）。",
        "The file that the teacher chose, {}, is not in the submission (found: {}).",
    ).fill(name, _file_names([code.entry for code in work.codes]) or "-")
    raise NoProgramError(message, message)


def _likely_programs(work: Work) -> list[CodeFile]:
    has_answer = any(code.is_answer for code in work.codes)
    has_python = has_answer or any("def " in code.text for code in work.codes)
    for entry, why in work.unreadable.items():
        if not has_python or (is_named_as_code(entry) and not has_answer):
            raise NoProgramError(why, why)  # the answer may be in that file
    if not work.codes:
        raise _no_python_error(work.others)
    if not has_python and (foreign := _names_with_suffix(work.others, OTHER_LANGUAGES)):
        raise NoProgramError(OTHER_LANGUAGE.fill(foreign), OTHER_LANGUAGE.fill(foreign))
    return work.programs()


def _without_self_check(text: str) -> str:
    """Blank a script's self-check, whose loop and answers are ours and not the student's."""
    return _SCRIPT_CHECK.sub(lambda block: "\n" * block[0].count("\n"), text)


def _no_python_error(files: list[Entry]) -> NoProgramError:
    message = Text(
        ".py も .ipynb もありません（提出物: {}）。", "No .py or .ipynb file (found: {})."
    )
    review = None
    if foreign := _names_with_suffix(files, OTHER_LANGUAGES):
        review = OTHER_LANGUAGE.fill(foreign)
    elif unopened := _names_with_suffix(files, _NEEDS_OPENING_BY_HAND):
        review = Text(
            "自動では読めない形式です（{}）。開いて中身を確かめてください。",
            "The work may be in {}, which has to be opened by hand.",
        ).fill(unopened)
    return NoProgramError(message.fill(_file_names(files) or "-"), review)


def _names_with_suffix(files: list[Entry], suffixes: set[str]) -> str:
    return _file_names([entry for entry in files if suffix(entry.parts[-1]) in suffixes])


def _file_names(files: list[Entry]) -> str:
    return shorten(", ".join(entry.parts[-1] for entry in files), 200)
