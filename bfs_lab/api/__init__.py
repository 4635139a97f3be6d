"""The library: one function for each command, which returns a report. See docs/library.md."""

from ..exercises.ap_r7_q3.labels import TYPED_LABELS
from ..exercises.ap_r7_q3.tracing.tree_drawing import tree_lines, tree_svg
from ..judge.choices.trials import Finding
from ..judge.judgement import ASSUMED, Fact, Judgement
from ..pseudocode import Limits, show
from ..pseudocode.readings import topic_of
from ..pseudocode.runtime.call_results import CHANGED, RETURNED, CallResult
from ..pseudocode.runtime.classes import CONTAINERS
from ..pseudocode.runtime.machine import DIVISIONS
from ..questions.answer_sheets.sheet import read_arguments
from ..study.quiz import ItemRecord, QuizQuestion
from ..text.errors import LimitError, Remedy, UserError
from ..trace.steps import Table
from .census import census
from .check import check
from .check_responses import check_responses
from .choose import choose
from .classes import File, Records
from .describe import course, describe
from .explain import explain
from .grade import GradingInterrupted, grade
from .quiz import quiz
from .run import outline, run
from .solve import solve, solve_batch
from .starter import starter
from .tables import tables
from .task import task
from .trace import trace
from .translate import translate
from .tree import tree

__all__ = [
    "ASSUMED",
    "CHANGED",
    "CONTAINERS",
    "DIVISIONS",
    "RETURNED",
    "TYPED_LABELS",
    "CallResult",
    "Fact",
    "File",
    "Finding",
    "GradingInterrupted",
    "ItemRecord",
    "Judgement",
    "LimitError",
    "Limits",
    "QuizQuestion",
    "Records",
    "Remedy",
    "Table",
    "UserError",
    "census",
    "check",
    "check_responses",
    "choose",
    "course",
    "describe",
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
    "topic_of",
    "trace",
    "translate",
    "tree",
    "tree_lines",
    "tree_svg",
]
