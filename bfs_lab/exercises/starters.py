"""Get the texts that a teacher hands out for a built-in task."""

from ..grader.marks.model import Task


def starter_text(task: Task, lang: str) -> str:
    return task.starter.say(lang)


def handouts(task: Task) -> tuple[str, ...]:
    return task.handouts
