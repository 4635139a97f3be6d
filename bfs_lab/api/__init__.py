"""Every use case of bfs-lab, as a function from plain values to a report. See docs/library.md."""

from ..pseudocode import Limits, show
from ..pseudocode.runtime.classes import CONTAINERS
from ..pseudocode.runtime.machine import DIVISIONS
from ..questions.answer_sheets.sheet import read_arguments
from ..questions.trials import Finding
from ..text.errors import LimitError, Remedy, UserError
from .census import census
from .check import check
from .check_responses import check_responses
from .choose import choose
from .classes import File, Records
from .explain import explain
from .grade import GradingInterrupted, grade, starter
from .quiz import quiz
from .run import outline, run
from .solve import solve, solve_batch
from .tables import tables
from .task import task
from .trace import trace
from .translate import translate
from .tree import tree

__all__ = [
    "CONTAINERS",
    "DIVISIONS",
    "File",
    "Finding",
    "GradingInterrupted",
    "LimitError",
    "Limits",
    "Records",
    "Remedy",
    "UserError",
    "census",
    "check",
    "check_responses",
    "choose",
    "explain",
    "grade",
    "outline",
    "quiz",
    "read_arguments",
    "run",
    "show",
    "solve",
    "solve_batch",
    "starter",
    "tables",
    "task",
    "trace",
    "translate",
    "tree",
]
