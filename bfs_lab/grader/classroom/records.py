"""The records in a file of saved results. A record is never changed or removed once it is saved.

Format 2 uses the names of these classes and of their fields, so renaming one needs a new format.
"""

from dataclasses import dataclass, field
from typing import Literal

from ...text.language import Text
from ..marks.model import AlignedLine, Check, Failure, Slip, Task
from ..submissions.evidence import Evidence

# What a decision is about. "student" settles whose work an attempt is, "lines" holds every
# comment on a line as JSON, and "reviewed" names a grading that the teacher has looked at.
Subject = Literal["score", "comment", "file", "attempt", "student", "lines", "reviewed"]


@dataclass(frozen=True)
class TaskVersion:
    """The task as it was when some work was graded. The last one saved is the current one."""

    version: str  # A digest of the task's cases and weights.
    checks: list[Check]
    first_columns: list[str]
    handouts: list[str]

    @staticmethod
    def of(task: Task, version: str) -> "TaskVersion":
        return TaskVersion(version, task.checks, [*(task.format_1 or ())], [*task.handouts])

    def as_task(self, name: str) -> Task:
        """Rebuild as much of the task as the reports need."""
        first = dict.fromkeys(self.first_columns, 0.0) or None
        return Task(name, "", "", self.checks, dict, format_1=first, handouts=tuple(self.handouts))

    @property
    def maximum(self) -> float:
        return round(sum(check.weight for check in self.checks), 2)


@dataclass(frozen=True)
class SavedFile:
    parts: list[str]  # Its path within the student's work.
    shown: str
    content: str  # The digest under which its content is stored, or "" if that was not kept.


@dataclass(frozen=True)
class Attempt:
    """What a student handed in on one occasion."""

    evidence: Evidence
    work: str  # A digest of the files or answers. It is "" if nothing was handed in.
    files: list[SavedFile] = field(default_factory=list)
    answers: dict[str, str] = field(default_factory=dict)  # A form's answer to each blank.
    occasion: str = ""  # Tells two hand-ins of the same work apart, if the platform can.
    run: str = ""  # The same for all the attempts that were first read together.
    is_older: bool = False  # Whether it is known to be older than an attempt saved before it.
    place: str = ""  # A form's sheet and row.
    is_complete: bool = True  # Whether all its files were kept.
    # What the reader of the download said about it, as in `Student`.
    chosen: bool = False
    problem: Text | None = None
    review: list[Text] = field(default_factory=list)
    holds: list[Text] = field(default_factory=list)


@dataclass(frozen=True)
class SavedCheck:
    """A `CheckResult` without its check, which the task's version has in the same position."""

    status: Literal["passed", "failed", "skipped"]
    passed: int
    cases: int
    score: float
    failure: Failure | None
    stop: Text | None
    excused: bool


@dataclass(frozen=True)
class SavedListing:
    key: str
    name: str
    content: str  # The digest under which its text is stored.
    cells: list[tuple[int, int]]


@dataclass(frozen=True)
class Outcome:
    """What grading found: the fields of `Result` that depend on neither student nor teacher."""

    file: str
    status: str
    checks: list[SavedCheck]
    message: Text | None
    review: list[Text]
    holds: list[Text]
    slip: Slip | None
    credit: float
    alignment: list[AlignedLine]
    listings: list[SavedListing]
    remarks: list[Text]
    slips: list[Slip]


@dataclass(frozen=True)
class Grading:
    """One run of the grader on one attempt."""

    attempt: str  # The id of the attempt's record.
    version: str
    chosen_file: str  # The file that the teacher had chosen, if any.
    limits: str  # The limits on time and memory that it ran under.
    status: str
    score: float
    credit: float  # The part of the score that is for a slip.
    outcome: str  # The digest under which its `Outcome` is stored.


@dataclass(frozen=True)
class Decision:
    """One thing that the teacher decided. It stands until a later one on the same subject."""

    attempt: str  # The decision belongs to whichever row has this attempt.
    subject: Subject
    value: str | None  # None removes the earlier decision.
    work: str = ""  # The digest of the work that the teacher saw.
    out_of: float = 0  # For a score, the task's maximum at the time.
    is_bare: bool = False  # Whether a score was a bare number, rather than 8/10 or 80%.
    sheet: str = ""  # The name of the overrides sheet that it came from, if any.
    sheet_row: str = ""  # A digest of its row in that sheet.
    listed_as: str = ""  # For "student", the number that the roster had for the one who was named.


Record = TaskVersion | Attempt | Grading | Decision
