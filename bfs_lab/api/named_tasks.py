"""Find the task that a name refers to. Importing this module loads the grader."""

from ..exercises import tasks
from ..exercises.course import folder_for
from ..grader.marks.model import Task
from ..grader.task_folders.loading import LoadedFolder, load_teachers_folder
from ..text.words import normalise_keyword
from .report import Warn


def load_task(name: str, warn: Warn, trusted: bool = False) -> tuple[Task, LoadedFolder | None]:
    """Load a built-in task or a task folder. Write ./knight for a folder with a built-in name."""
    if task := tasks.TASKS.get(normalise_keyword(name)):
        return task, None
    folder = load_teachers_folder(folder_for(name), [*tasks.TASKS], warn, trusted)
    return folder.task(), folder
