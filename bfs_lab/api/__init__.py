"""Every use case of bfs-lab, as a function from plain values to a report. See docs/library.md."""

from importlib import import_module
from typing import TYPE_CHECKING

from ..text.errors import LimitError, Remedy, UserError

if TYPE_CHECKING:
    from .checking import check
    from .choosing import choose
    from .classes import File, Records
    from .counting import census
    from .explaining import explain
    from .grading import GradingInterrupted, grade, starter
    from .quizzing import quiz
    from .responding import check_responses
    from .running import outline, run
    from .solving import solve, solve_batch
    from .table_store import tables
    from .task_making import task
    from .tracing import trace
    from .translating import translate
    from .trees import tree

__all__ = [
    "File",
    "GradingInterrupted",
    "LimitError",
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
    "run",
    "solve",
    "solve_batch",
    "starter",
    "tables",
    "task",
    "trace",
    "translate",
    "tree",
]

# Each is imported when first asked for, so that no command starts slower for the others.
_HOMES = {
    "checking": ["check"],
    "choosing": ["choose"],
    "classes": ["File", "Records"],
    "counting": ["census"],
    "explaining": ["explain"],
    "grading": ["GradingInterrupted", "grade", "starter"],
    "quizzing": ["quiz"],
    "running": ["outline", "run"],
    "solving": ["solve", "solve_batch"],
    "table_store": ["tables"],
    "responding": ["check_responses"],
    "task_making": ["task"],
    "tracing": ["trace"],
    "translating": ["translate"],
    "trees": ["tree"],
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f".{module}", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
