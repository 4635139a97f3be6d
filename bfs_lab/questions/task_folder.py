"""Read the files of a task folder into a plain record, and write the settings of a new folder.

A folder holds program.txt or solution.py, and cases.txt. Its other files are optional.
"""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from ..pseudocode import Settings, Source, Supplied
from ..pseudocode.readings import parse_picks
from ..text.errors import UserError
from ..text.files import read_text
from ..text.language import Text, sentences
from ..text.paths import user_path
from ..text.words import half_width, normalise_keyword
from .answer_sheets.sheet import read_answer_file
from .case_file import CaseGroup, Line, has_a_case, read_groups
from .notes import read_notes, title_of
from .papers import read_paper
from .question import Heading, Question

PROGRAM, SOLUTION, CASES = "program.txt", "solution.py", "cases.txt"
SETTINGS, ANSWERS = "task.txt", "answers.txt"
DEFINITIONS, _NOTES = "definitions.txt", ("notes.md", "notes.ja.md", "notes.en.md")
SET_UP, STATEMENT, _ENGLISH = "setup.py", "statement.txt", "statement.en.txt"
_FILE_NAMES = (PROGRAM, SOLUTION, CASES, SETTINGS, ANSWERS, DEFINITIONS, SET_UP)
_BELOW_100 = r"[0-9]{1,2}(?:\.[0-9]{1,2})?"
_PART = "(?:result|arguments|output)"
_SETTING_FORMS = {  # For each setting, a pattern for its values and an example.
    "format": ("1", "1"),
    "lists": ("[01]", "0"),
    "structure": (_BELOW_100, "30"),
    "repair-penalty": (f"100|{_BELOW_100}", "25"),
    "base": ("[01]", "0"),
    "division": ("integer|real", "integer"),
    "reading": (".+=.+", "negative=toward-zero"),
    "set": (".+=.+", "N = 5"),
    "define": (".+=.+", "double(x) = 2 × x"),
    "class": (r"[a-z_][a-z0-9_]* *= *(?:(?:max-)?priority-queue|queue|stack|list)", "Q = queue"),
    "record": (".+", "Node(val, next)"),
    "allowed": (".+", "n ≧ 1"),
    "compare": (f"{_PART}(?:[\\s,、]+{_PART})*", "result, arguments, output"),
    "ban": (r"[\w.]+(?:[\s,、]+[\w.]+)*", "sorted, sort"),
    "require": (r"[\w.]+(?:[\s,、]+[\w.]+)*", "recursion"),
    "topic": (".{1,40}", "sorting"),
    "level": ("[123]", "2"),
}
_DEFAULT_SETTINGS = """\
# Where students' lists start: 0, or 1 with an unused [0]. 学生のリストの先頭（0 か 1）
lists = 0
# The percentage of the marks for following the source. 元のプログラムとの対応の配点（%）
structure = 30
"""


class Weights(NamedTuple):
    """Percentages of the marks."""

    structure: float = 30
    repair_penalty: float = 25


class Demands(NamedTuple):
    """What task.txt says about students' Python, besides its weights."""

    compare: Sequence[str] = ()  # Empty if the model answer decides.
    ban: Sequence[str] = ()
    require: Sequence[str] = ()


@dataclass(frozen=True)
class TaskFolder:
    path: Path
    question: Question  # For a solution in Python, its program is that solution.
    is_python: bool
    weights: Weights
    list_start: int = 0  # The index of the first element in the students' Python lists.
    groups: Sequence[CaseGroup] = ()
    examples: Sequence[str] = ()  # The calls that the statement writes out.
    demands: Demands = field(default_factory=Demands)
    set_up: str = ""  # Python that runs before each case.

    def with_cases(self, text: str) -> "TaskFolder":
        """Return a copy that has the cases in `text`, which is written as cases.txt is."""
        if not has_a_case(text):
            return self  # A program whose top level does all the work needs no call.
        groups = read_groups(text, str(self.path / CASES))
        cases = [line.text for group in groups for line in group.lines]
        return replace(self, groups=groups, question=replace(self.question, cases=cases))


def read_task_folder(folder: str, warn: Callable[[Text], object]) -> TaskFolder:
    files = read_task_files(folder)
    return parse_without_cases(user_path(folder), files, warn).with_cases(files[CASES])


def read_task_files(folder: str) -> dict[str, str]:
    """Return the text of each file of the task, by its name."""
    path, known = user_path(folder), (*_FILE_NAMES, *_NOTES, STATEMENT, _ENGLISH)
    files = {name: read_text(path / name) for name in known if os.path.exists(path / name)}
    if (PROGRAM in files) == (SOLUTION in files) or CASES not in files:
        message = Text(
            "課題フォルダー {} には、{} と、{} か {} のどちらか一方が必要です。",
            "The task folder {} needs {}, and one of {} and {}.",
        )
        raise UserError(message.fill(folder, CASES, PROGRAM, SOLUTION))
    return files


def parse_without_cases(
    path: Path, files: Mapping[str, str], warn: Callable[[Text], object]
) -> TaskFolder:
    """Parse every file but cases.txt. `files` holds the text of each file by its name."""
    values = _setting_values(files.get(SETTINGS, ""), str(path / SETTINGS))
    last = {
        name.replace("-", "_"): normalise_keyword(given[-1])
        for name, given in values.items()
        if given
    }
    weights = Weights(**{name: float(last[name]) for name in Weights._fields if name in last})
    words = (re.findall(r"[\w.]+", half_width(" ".join(values[name]))) for name in Demands._fields)
    demands = Demands(*words)
    if SOLUTION in files:
        solution = Source(files[SOLUTION], str(path / SOLUTION))
        question, set_up = Question("", solution, allowed=values["allowed"]), files.get(SET_UP, "")
        return TaskFolder(path, question, True, weights, demands=demands, set_up=set_up)
    classes = (half_width(binding).split("=") for binding in values["class"])
    texts = [Source(files[name], str(path / name)) for name in [DEFINITIONS] if name in files]
    settings = Settings(
        base=int(last["base"]) if "base" in last else None,
        division=last.get("division"),
        supplied=Supplied(values["set"], values["define"], texts),
        classes={name.strip(): normalise_keyword(kind) for name, kind in classes},
        records=values["record"],
        readings=parse_picks(values["reading"]),
    )
    program = Source(files[PROGRAM], str(path / PROGRAM))
    paper = read_paper(program, settings, warn, files.get(STATEMENT, ""))
    key = read_answer_file(files[ANSWERS], str(path / ANSWERS), warn) if ANSWERS in files else {}
    plain, japanese, english = (files.get(name, "") for name in _NOTES)
    notes = japanese or plain, english or plain
    heading = Heading(title_of(*notes), " ".join(values["topic"]), int(last.get("level", 0)))
    question = Question(
        *paper[:3],
        key,
        (),
        values["allowed"],
        read_notes(*notes),
        heading=heading,
        english_statement=files.get(_ENGLISH, "").strip(),
    )
    return TaskFolder(
        path,
        with_labelled_key(question),
        False,
        weights,
        int(last.get("lists", 0)),
        (),
        paper.examples,
        demands,
    )


def with_labelled_key(question: Question) -> Question:
    """Give an answer that is known by its position the label of its blank."""
    if not any(label.isdecimal() for label in question.key):
        return question
    labels = {
        str(n): label for n, label in enumerate(question.blanks, 1) if str(n) not in question.blanks
    }
    return replace(
        question, key={labels.get(label, label): text for label, text in question.key.items()}
    )


def _setting_values(text: str, file: str) -> dict[str, list[str]]:
    """Read task.txt into the list of values that it gives for each setting."""
    values: dict[str, list[str]] = {name: [] for name in _SETTING_FORMS}
    for number, typed in enumerate(text.split("\n"), 1):
        line = re.sub(r'(^|\s)[#＃][^"]*$', "", typed).strip()
        name, *value = re.split(r"\s*[=＝:：]\s*", line, maxsplit=1)
        name = normalise_keyword(name).replace("_", "-")
        pattern, example = _SETTING_FORMS.get(name, ("", ""))
        if value and pattern and re.fullmatch(pattern, normalise_keyword(value[0])):
            try:
                parse_picks(value if name == "reading" else ())
            except UserError as error:
                raise Line(file, number, line).fault(error.text) from None
            values[name].append(value[0])
        elif line:
            advice = Text("使える設定は {} です。", "The settings are {}.").fill(", ".join(values))
            if example:
                advice = Text("例: {} = {}", "For example: {} = {}").fill(name, example)
            cause = Text("{!r} は使えません。", "Cannot use {!r}.").fill(line)
            raise Line(file, number, line).fault(sentences(cause, advice))
    return values


def new_files(
    program: str,
    is_python: bool,
    settings: Settings,
    key: Mapping[str, str],
    allowed: Sequence[str] = (),
) -> dict[str, str]:
    """Return the text of each file of a new folder, except cases.txt."""
    values: dict[str, Sequence[object]] = {
        "base": [] if settings.base is None else [settings.base],
        "division": [settings.division] if settings.division else [],
        "reading": [f"{key}={reading}" for key, reading in settings.readings.items()],
        "set": settings.supplied.values,
        "define": settings.supplied.definitions,
        "class": [f"{name} = {kind}" for name, kind in settings.classes.items()],
        "record": settings.records,
        "allowed": allowed,
    }
    lines = "".join(f"{name} = {value}\n" for name in values for value in values[name])
    files = {
        SOLUTION if is_python else PROGRAM: program,
        SETTINGS: "format = 1\n" + ("" if is_python else _DEFAULT_SETTINGS) + lines,
    }
    if settings.supplied.texts:
        files[DEFINITIONS] = "\n".join(source.text for source in settings.supplied.texts)
    if key:
        files[ANSWERS] = "".join(f"{label}={answer}\n" for label, answer in key.items())
    return files


def refuse_existing_files(folder: str, program_file: str) -> str | None:
    """Refuse a folder that has a task's files, except `program_file`, whose name is returned."""
    program_name, program_path = None, os.path.realpath(user_path(program_file))
    for name in _FILE_NAMES:
        path = user_path(folder) / name
        if name in (PROGRAM, SOLUTION) and os.path.realpath(path) == program_path:
            program_name = name
        elif os.path.lexists(path):
            message = Text(
                "{} はすでにあります。置き換えないので、別のフォルダーを指定してください。",
                "{} exists, and is never replaced. Name another folder.",
            )
            raise UserError(message.fill(path))
    return program_name
