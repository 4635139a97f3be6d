"""The records of grading: a task with its checks and cases, and a submission's result."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from ...text.language import Text
from ..alignment.original import Original
from ..repair.edits import WeightedEdit

Category = Literal["correctness", "fidelity"]
NOT_GRADED = "not-graded"
_NEEDS_REVIEW = Text("未採点か、確認が必要な 0 点", "not graded, or a 0 that needs your review")


class Case(NamedTuple):
    request: list[Any]  # the name of a function in the task's harness, then its arguments
    shown: str  # the input as reports show it
    expected: Any  # never sent to the sandbox


class Failure(NamedTuple):
    input: str
    expected: Text
    actual: Text
    hint: Text | None = None
    place: Text | None = None  # the line in the student's program


Judge = Callable[[Case, Any], Failure | None]  # returns None if the student's value is correct
Expectation = Callable[[Case], Text]  # describes the correct result of a case


class AlignedLine(NamedTuple):
    """A line of the source, or a part that it describes in words, and the student's version."""

    number: str
    code: str
    status: str  # kept, changed or missing
    file: str
    line: int  # the line number in the student's file, or 0 if there is none
    counts: bool  # whether it counts towards the marks for structure


@dataclass(frozen=True)
class Check:
    name: str
    category: Category
    weight: float
    title: Text
    group: str  # the group of cases that it judges; empty for the structure check
    judge: Judge
    expectation: Expectation
    partial: bool = False  # whether each passed case earns marks, instead of all or nothing
    needs: str | None = None  # another check that must pass at least one case first
    part: str | None = None  # the source's function or class, which must exist and be used
    is_optional: bool = False  # whether work can pass without that part, losing only its marks
    about: str | None = None  # the function to suspect if this check fails


@dataclass(frozen=True)
class KnownSlips:
    """What the search for a repair knows about the typical mistakes in one exercise."""

    wording: Mapping[str, Text] = field(default_factory=dict)  # replaces the wording in KINDS
    # Proposes more edits, given the Alignment and the names of the failed checks.
    extra_edits: Callable[[Any, set[str]], Iterable[WeightedEdit]] | None = None
    members: tuple[str, ...] = ()  # members that students forget, writing x for x.member
    grid_size: int | None = None  # the fixed size of a grid, used to add a missing bounds test
    first_checks: tuple[str, ...] = ()  # fidelity checks that test an edit as early as results do


class Appraisal(NamedTuple):
    """What a task finds in a program, apart from the results of its cases."""

    remarks: Sequence[Text] = ()  # for the student
    review: Sequence[Text] = ()  # for the teacher
    kept_share: float = 1  # of the marks, after a fault of form
    objection: Text | None = None  # why the work is no answer, even if it passes the cases


@dataclass(frozen=True)
class Task:
    """An exercise that can be graded: its cases, its checks, and what students are given."""

    name: str
    harness: str  # the module that runs in the sandbox and calls the student's functions
    recognise: str  # a regular expression that matches a file that answers this task
    checks: list[Check]
    make_cases: Callable[[], Mapping[str, list[Case]]]  # by group, with the smallest case first
    call_seconds: float = 5
    original: Original | None = None  # the source program that submissions are aligned with
    format_1: Mapping[str, float] | None = None  # the weights in rubric format 1, if they differ
    repair_penalty: float = 100  # the percentage of full marks that a repaired program loses
    trial_seconds: float = 0.25  # the time limit for one case while an edit is being tried
    known_slips: KnownSlips = field(default_factory=KnownSlips)
    entry: tuple[str, ...] = ()  # the functions to call, if the harness does not name them
    # The starter in Japanese and in English, then any other text that every student may have.
    handouts: tuple[str, ...] = ()
    appraise: Callable[[Any], Appraisal] = lambda attempt: Appraisal()  # is given the Attempt
    fresh_tests: Sequence[tuple[Judge, Case]] = ()  # inputs that earn no marks
    # All of those in one request, which follows the cases if they pass. It saves an interpreter.
    fresh_batch: tuple[list[Any], Callable[[Any], bool]] | None = None
    model: str = ""  # a right program, from which a repair may take statements
    repair_effort: float = 1  # the share of the usual budget that the search for a repair gets

    @property
    def starter(self) -> Text:
        return Text(*self.handouts[:2])


@dataclass(frozen=True)
class CheckResult:
    check: Check
    status: Literal["passed", "failed", "skipped"]
    passed: int
    cases: int
    score: float
    failure: Failure | None = None  # the failure on the smallest input
    stop: Text | None = None  # why a later case stopped the run, if one did
    failed_case: Case | None = None
    excused: bool = False  # if true, the check loses its marks but the work can still pass


class Slip(NamedTuple):
    """A small mistake, and the one edit that makes the submission pass."""

    file: str  # the same as Listing.key
    line: int
    place: Text
    kind: str
    hint: Text  # shown to the student; only the teacher sees `before` and `after`
    before: str
    after: str
    mended_score: float


class ListedFile(NamedTuple):
    """One of the student's files, as reports show it."""

    key: str
    name: str
    text: str
    cells: list[tuple[int, int]]  # for a notebook, each cell's first line and its number

    def cell_and_line(self, line: int) -> tuple[int | None, int]:
        """Return the cell's number (None outside a notebook) and the line number within it."""
        first, cell = max((cell for cell in self.cells if cell[0] <= line), default=(1, 0))
        return cell or None, line - first + 1


class Override(NamedTuple):
    """What the teacher decided about one student."""

    score: float | None
    comment: str
    file: str  # which file to grade, if the student sent several
    work: str  # the digest of the work that the teacher saw


class LineComment(NamedTuple):
    """What the teacher wrote about one line of one attempt."""

    work: str
    file: str  # the same as ListedFile.key
    line: int
    text: str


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
    credit: float = 0  # extra marks for a slip, added to the checks' marks
    alignment: list[AlignedLine] = field(default_factory=list)
    listings: list[ListedFile] = field(default_factory=list)  # the main file comes first
    work: str = ""  # a digest of all the student's files
    layout: str = ""  # the download's layout, which says what kind of number `student_id` is
    override: Override | None = None
    # Reasons to keep the mark back, which the teacher's own score lifts.
    holds: list[Text] = field(default_factory=list)
    # Questions about whose work this is, or what an override means. No score lifts these.
    doubts: list[Text] = field(default_factory=list)
    remarks: list[Text] = field(default_factory=list)
    slips: list[Slip] = field(default_factory=list)  # the edits of a repair that needs several
    line_comments: list[LineComment] = field(default_factory=list)

    @property
    def repair(self) -> list[Slip]:
        return [self.slip] if self.slip else self.slips

    @property
    def withheld(self) -> Text | None:
        """Return the reason, if any, to keep the mark out of the gradebook and the feedback."""
        if self.doubts:
            return self.doubts[0]
        if self.teachers_score is not None:
            return None
        if self.holds:
            return self.holds[0]
        is_doubtful_zero = not self.marks()[0] and (self.review or not self.file)
        return _NEEDS_REVIEW if not self.is_graded or is_doubtful_zero else None

    @property
    def questions(self) -> list[Text]:
        """List everything that the teacher should look at, with what holds the mark back first."""
        holds = self.holds if self.teachers_score is None else []
        return [*dict.fromkeys([*self.doubts, *holds, *self.review])]

    @property
    def teachers_score(self) -> float | None:
        return self.override.score if self.override else None

    @property
    def as_graded(self) -> "Result":
        """Return the result without the teacher's own mark."""
        return replace(self, override=None) if self.override else self

    @property
    def is_graded(self) -> bool:
        return self.status != NOT_GRADED or self.teachers_score is not None

    def marks(self, category: Category | None = None) -> tuple[float, float]:
        """Return the score and the maximum score, in total or for one category."""
        chosen = [result for result in self.checks if category in (None, result.check.category)]
        score, maximum = (
            sum(result.score for result in chosen),
            sum(result.check.weight for result in chosen),
        )
        if category is None:
            score = score + self.credit if self.teachers_score is None else self.teachers_score
        return round(score, 2), round(maximum, 2)
