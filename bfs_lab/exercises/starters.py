"""Get the texts that a teacher hands out for a built-in task."""

from ..grader.marks.model import Task
from .tasks import TASKS


def starter_text(task: Task, lang: str) -> str:
    return task.starter.say(lang)


def skeleton(task_name: str, lang: str) -> str:
    return starter_text(TASKS[task_name], lang)


def handouts(task: Task) -> tuple[str, ...]:
    return task.handouts
