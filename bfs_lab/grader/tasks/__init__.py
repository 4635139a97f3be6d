"""The four exercises: their cases, their checks and their default weights."""

from .exam import EXAM
from .hexagram import HEXAGRAM, HEXAGRAM_MAX
from .knight import KNIGHT

TASKS = {task.name: task for task in (EXAM, HEXAGRAM, HEXAGRAM_MAX, KNIGHT)}
