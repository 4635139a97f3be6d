"""The built-in exercises that can be graded. To add one, import its Task and list it here."""

from .ap_r7_q3.grading.task import EXAM
from .hexagram.grading import HEXAGRAM, HEXAGRAM_MAX
from .knight.grading import KNIGHT

TASKS = {task.name: task for task in (EXAM, HEXAGRAM, HEXAGRAM_MAX, KNIGHT)}
