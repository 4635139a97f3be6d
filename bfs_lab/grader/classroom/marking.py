"""Apply the roster, saved results and overrides to the marks of one run."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...text.errors import UserError
from ...text.language import Text
from ...text.sheets import Sheet, read_table
from ..marks.model import Result, Task
from ..submissions.downloads import Download
from ..task_folders.loading import CaseReview
from .answer_marks import AnswerVerdict, Mistake
from .copies import Copy, find_copies
from .ledger import Ledger
from .matching import Identity, RosterMatch, match_roster
from .overrides import read_overrides, read_seen, seen_text, with_override_warnings
from .roster import Roster, read_roster
from .saved import SavedResults, read_saved, saved_text

_TASK_CHANGED = Text(
    "{} を保存した後に、課題か配点が変わっています。提出物を古い順に全部並べて採点し直すか、別のファイルに保存してください（今回いない学生: {}）。",
    "The task or its weights have changed since {} was saved. Grade all the downloads again, oldest first, or save to another file. Not in this run: {}",
)


class Callbacks(NamedTuple):
    """How a run reports to its caller. Each function may raise to stop the run."""

    found: Callable[[list[tuple[str, str]]], object]  # Gets the names and ids, before any work.
    progress: Callable[[Text, int, int | None], object]  # Gets a message, a count and its total.
    warn: Callable[[Text], object]


class ClassRecords(NamedTuple):
    """The contents of the teacher's files about a class."""

    roster: Roster | None
    saved: SavedResults | None
    saved_name: str
    overrides: Sheet | None
    seen: dict[str, str]


def read_records(
    task_name: str,
    roster: tuple[str, str | bytes] | None,
    results: tuple[str, str] | None,
    overrides: tuple[str, str | bytes] | None,
    seen: tuple[str, str] | None,
) -> ClassRecords:
    """Read the teacher's files. Each is given as its name and its content."""
    return ClassRecords(
        read_roster(*roster) if roster else None,
        read_saved(*results, task_name) if results else None,
        results[0] if results else "",
        read_table(*overrides) if overrides else None,
        read_seen(*seen) if seen else {},
    )


@dataclass(frozen=True)
class ClassMarks:
    """Everything that the reports show about a class."""

    task: Task
    results: list[Result]
    unreached: list[str]  # The students whom an interrupted run did not grade.
    register: RosterMatch | None
    copies: Sequence[Copy]
    seen: str | None  # The text to store beside the overrides.
    saved: Callable[[], str | None] = field(compare=False)  # Returns the results file's text.
    download: Download | None = None
    checked: CaseReview | None = None  # What the cases of a task folder miss.
    mistakes: Sequence[Mistake] = ()
    # Each blank's answer and verdict, by the `work` of a result.
    answers: Mapping[str, Mapping[str, tuple[str, AnswerVerdict]]] = field(default_factory=dict)

    @property
    def not_graded(self) -> list[str]:
        return [result.student for result in self.results if not result.is_graded] + self.unreached


class Marking:
    """One run over a class. Creating it checks the records, so that a bad one wastes no work."""

    def __init__(
        self,
        task: Task,
        version: str,
        incoming: Sequence[Identity],
        records: ClassRecords,
        callbacks: Callbacks,
    ) -> None:
        self._task, self._version, self._incoming, self._records = task, version, incoming, records
        earlier = records.saved.results if records.saved else []
        self.ledger = Ledger(earlier, incoming, records.roster)
        self._task_changed = records.saved is not None and records.saved.version != version
        if self._task_changed:
            absent = sorted(set(range(len(earlier))) - set(self.ledger.incoming_rows))
            if names := [earlier[row].student for row in absent if earlier[row].work]:
                shown = ", ".join(names[:10]) + (" …" if len(names) > 10 else "")
                raise UserError(_TASK_CHANGED.fill(records.saved_name, shown))
            self.ledger.update_checks(task)
        if records.overrides:
            maximum = round(sum(check.weight for check in task.checks), 2)
            self.ledger.set_overrides(read_overrides(records.overrides, maximum), callbacks.warn)
        callbacks.found([(student.name, student.id) for student in self.ledger.students])

    def marks(self, graded: Mapping[int, Result]) -> ClassMarks:
        """Combine the records with the results so far, whose keys are indexes of `incoming`."""
        task, records = self._task, self._records
        stored = self.ledger.results(task, graded, records.seen)
        results = [with_override_warnings(result) for result in stored]
        unreached = [student for index, student in enumerate(self._incoming) if index not in graded]

        def saved() -> str | None:
            if unreached and self._task_changed:  # The file would mix two versions of the task.
                return None
            return saved_text(task, self._version, stored)

        return ClassMarks(
            task,
            results,
            [student.name for student in unreached],
            records.roster and match_roster(records.roster, results, unreached),
            find_copies(results, task.handouts) if len(results) > 1 else [],
            seen_text(records.seen) if records.overrides else None,
            saved,
        )


def version_of(task: Task, *more: object) -> str:
    """Return a digest of the task's weights, and of anything else that its marks depend on."""
    weights = [(check.name, float(check.weight)) for check in task.checks]
    description = repr((weights, float(task.repair_penalty), more))
    return hashlib.sha256(description.encode()).hexdigest()[:16]
