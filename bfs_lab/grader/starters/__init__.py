"""Skeletons to hand out. A line that begins with @word is only for that language or task."""

import re
from importlib.resources import files

from ..model import Task


def starter_text(task: Task, lang: str) -> str:
    return skeleton(task.name, lang)


def skeleton(task: str, lang: str) -> str:
    text = files(__name__).joinpath(f"{task.partition('-')[0]}.txt").read_text("utf-8")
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
