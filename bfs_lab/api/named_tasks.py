"""Find the task that a name refers to. Importing this module loads the grader."""

from dataclasses import replace

from ..exercises import tasks
from ..exercises.starters import handouts
from ..grader.marks.model import Task
from ..grader.task_folders.loading import Folder, own_folder
from ..text.words import word
from .report import Warn


def load_task(name: str, warn: Warn) -> tuple[Task, Folder | None]:
    """Load a built-in task or a task folder. Write ./knight for a folder with a built-in name."""
    if task := tasks.TASKS.get(word(name)):
        return replace(task, handouts=handouts(task)), None
    folder = own_folder(name, [*tasks.TASKS], warn)
    return folder.task(), folder
