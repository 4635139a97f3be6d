"""What a task asks, and what a submission gets."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from ..text.language import Text

Category = Literal["correctness", "fidelity"]


class Case(NamedTuple):
    request: list[Any]  # a function of the child's harness, and its arguments
    shown: str
    expected: Any  # stays in the parent


class Failure(NamedTuple):
    input: str
    expected: Text
    actual: Text
    hint: Text | None = None
    place: Text | None = None  # the student's own line


@dataclass(frozen=True)
class Check:
    name: str
    category: Category
    weight: float
    title: Text
    group: str  # of the task's cases
    judge: Callable[[Case, Any], Failure | None]
    expectation: Callable[[Case], Text]
    partial: bool = False  # credit for each case passed, not all or nothing
    needs: str | None = None  # a check that must have earned something first


@dataclass(frozen=True)
class Task:
    name: str
    harness: str
    recognise: str  # a pattern that a file with this program matches
    checks: list[Check]
    make_cases: Callable[[], Mapping[str, list[Case]]]  # in each group, the smallest first
    call_seconds: float = 5


@dataclass(frozen=True)
class CheckResult:
    check: Check
    status: Literal["passed", "failed", "skipped"]
    passed: int
    cases: int
    score: float
    failure: Failure | None = None  # on the smallest input
    stop: Text | None = None  # why the cases after a later input were never run


@dataclass(frozen=True)
class Result:
    student: str
    student_id: str
    file: str
    status: str
    checks: list[CheckResult] = field(default_factory=list)
    message: Text | None = None

    def marks(self, category: Category | None = None) -> tuple[float, float]:
        """The score and the most that there is."""
        chosen = [each for each in self.checks if category in (None, each.check.category)]
        score, most = sum(each.score for each in chosen), sum(each.check.weight for each in chosen)
        return round(score, 2), round(most, 2)
