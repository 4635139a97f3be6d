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
