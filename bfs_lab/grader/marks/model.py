"""What a task asks, and what a submission gets."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from ...text.language import Text

if TYPE_CHECKING:
    from ..alignment.original import Original
    from ..repair.edits import Weighed

Category = Literal["correctness", "fidelity"]
NOT_GRADED = "not-graded"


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


class AlignedLine(NamedTuple):
    """A line of the source, or a part that it gives in prose, and its counterpart."""

    number: str
    code: str
    status: str  # kept, changed or missing
    file: str
    line: int  # the student's, or 0
    counts: bool  # towards the marks for structure


@dataclass(frozen=True)
class Check:
    name: str
    category: Category
    weight: float
    title: Text
    group: str  # of the task's cases; none for a check of the alignment
    judge: Callable[[Case, Any], Failure | None]
    expectation: Callable[[Case], Text]
    partial: bool = False  # credit for each case passed, not all or nothing
    needs: str | None = None  # a check that must have earned something first
    part: str | None = None  # the source's function or class, which must exist and be used
    is_optional: bool = False  # whether work may pass without that part, though not with full marks
    about: str | None = None  # a function that the check speaks for, without asking that of it


@dataclass(frozen=True)
class Task:
    name: str
    harness: str
    recognise: str  # a pattern that a file with this program matches
    checks: list[Check]
    make_cases: Callable[[], Mapping[str, list[Case]]]  # in each group, the smallest first
    call_seconds: float = 5
    original: Original | None = None  # to align submissions with
    format_1: Mapping[str, float] | None = (
        None  # the checks and weights of such a rubric, if others
    )
    repair_penalty: float = 100  # taken from a mended program's marks, in percent of the most
    trial_seconds: float = 0.25  # for one case of an edit that is being tried
    own_edits: Callable[[Any, set[str]], Iterable[Weighed]] | None = (
        None  # from an Alignment and the failed checks
    )
    entry: tuple[str, ...] = ()  # the functions that the cases call, if the harness does not know
    handouts: tuple[str, ...] = ()  # texts that any student may have, besides a built-in starter


@dataclass(frozen=True)
class CheckResult:
    check: Check
    status: Literal["passed", "failed", "skipped"]
    passed: int
    cases: int
    score: float
    failure: Failure | None = None  # on the smallest input
    stop: Text | None = None  # why the cases after a later input were never run
    failed_case: Case | None = None
    excused: bool = False  # it costs its marks, but not the pass


class Slip(NamedTuple):
    """One small edit with which the checks pass."""

    file: str  # as Listing.key
    line: int
    place: Text
    kind: str
    hint: Text  # for the student; `before` and `after` are for the teacher alone
    before: str
    after: str
    mended_score: float


class Listing(NamedTuple):
    key: str
    name: str
    text: str
    cells: list[tuple[int, int]]  # of a notebook: (first line, number)

    def cell_and_line(self, line: int) -> tuple[int | None, int]:
        """As the student counts: within the cell, in a notebook."""
        first, cell = max((cell for cell in self.cells if cell[0] <= line), default=(1, 0))
        return cell or None, line - first + 1


class Override(NamedTuple):
    """What the teacher decided about one student."""

    score: float | None
    comment: str
    file: str  # to grade, of several
    work: str  # the digest of the work that the teacher saw


@dataclass(frozen=True)
class Result:
    student: str
    student_id: str
    file: str
    status: str
    checks: list[CheckResult] = field(default_factory=list)
    message: Text | None = None
    review: list[Text] = field(default_factory=list)
    slip: Slip | None = None
    credit: float = 0  # for the slip, on top of the checks' marks
    alignment: list[AlignedLine] = field(default_factory=list)
    listings: list[Listing] = field(default_factory=list)  # the program first
    work: str = ""  # a digest of all the student's files
    layout: str = ""  # of the download, which says whose number `student_id` is
    override: Override | None = None

    @property
    def teachers_score(self) -> float | None:
        return self.override.score if self.override else None

    @property
    def is_graded(self) -> bool:
        return self.status != NOT_GRADED or self.teachers_score is not None

    def marks(self, category: Category | None = None) -> tuple[float, float]:
        """The score and the most that there is."""
        chosen = [each for each in self.checks if category in (None, each.check.category)]
        score, most = sum(each.score for each in chosen), sum(each.check.weight for each in chosen)
        if category is None:
            score = score + self.credit if self.teachers_score is None else self.teachers_score
        return round(score, 2), round(most, 2)
