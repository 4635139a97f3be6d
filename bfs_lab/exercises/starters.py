"""Skeletons to hand out. A line that begins with @word is only for that language or task."""

import re
from importlib.resources import files

from ..grader.marks.model import Task

_FILES = {
    "exam": "ap_r7_q3/grading/starter.txt",
    "hexagram": "hexagram/starter.txt",
    "knight": "knight/starter.txt",
}


def starter_text(task: Task, lang: str) -> str:
    return skeleton(task.name, lang)


def skeleton(task: str, lang: str) -> str:
    text = files("bfs_lab.exercises").joinpath(_FILES[task.partition("-")[0]]).read_text("utf-8")
    return re.sub(
        r"(?m)^@(\S+) ?(.*\n)", lambda line: line[2] if line[1] in (lang, task) else "", text
    )


def handouts(task: Task) -> tuple[str, ...]:
    """What any student of a built-in task may have: its starters, and the source as we hold it."""
    originals = [task.original, *task.original.guides] if task.original else []
    texts = ["\n".join(each.lines) for each in originals]
    knight = files("knight_checkio").joinpath("solution.py")
    return (
        skeleton(task.name, "ja"),
        skeleton(task.name, "en"),
        *(texts or [knight.read_text("utf-8")]),
    )
