"""One run over a class: save its attempts, decisions and gradings, and derive the marks."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ...text.errors import Remedy, UserError
from ...text.language import Text, listing, same
from ...text.sheets import Sheet, read_table
from ..marks.model import NOT_GRADED, Result, Task
from ..submissions.downloads import Download
from ..task_folders.loading import CaseReview
from .answer_marks import AnswerVerdict, Mistake
from .copies import Copy, find_copies, is_too_short
from .decisions import SheetOfDecisions
from .history import History
from .ledger import Ledger, add_attempts
from .mark_column import column_maximum
from .matching import RosterMatch, match_rows
from .overrides import read_seen, seen_text
from .records import Attempt, Grading, TaskVersion
from .regrading import MarkChange, Regrading
from .roster import Roster, read_roster
from .saved import SavedResults
from .saved_formats import read_saved

_SECONDS_BETWEEN_SAVES = 3
_TASK_CHANGED = Text(
    "{} を保存した後に、課題か配点が変わっています。保存済みの提出物も採点し直すか、別のファイルに保存してください（今回いない学生: {}）。",
    "The task or its weights have changed since {} was saved. Regrade the saved work too, or save to another file. Not in this run: {}",
)
_OLD_MARKS = Text(
    "次の学生の点は、課題か配点を変える前のものなので保留しています: {}",
    "These students' marks are from before the task or its weights changed, so they are withheld: {}",
)
_OLD_WORK = Text(
    "次の提出物は保存済みの古いものと同じなので、後の提出を使います。こちらを使うには、教員の指定の attempt の列にその回数を書きます: {}",
    "This work was saved before, and a later attempt still counts. To count it instead, put its number in the column `attempt` of the overrides: {}",
)
_NOT_KEPT = Text(
    "保存された結果に提出物の全体がありません。元の提出物を採点してください。",
    "The saved results do not hold all of this work. Grade it from its download or form.",
)

# Takes the content that the results file has now, if any, and returns the text to replace it with.
Merge = Callable[[str | bytes | None], str]


class Callbacks(NamedTuple):
    """How a run reports to its caller. Each function may raise to stop the run."""

    found: Callable[[list[tuple[str, str]]], object]  # Gets the names and ids, before any work.
    progress: Callable[[Text, int, int | None], object]  # Gets a message, a count and its total.
    warn: Callable[[Text], object]
    keep: Callable[[Merge], object]  # Is asked to save, now and then and at the end.


class ClassRecords(NamedTuple):
    """The contents of the teacher's files about a class."""

    roster: Roster | None
    saved: SavedResults  # This is empty if there is no file yet.
    saved_text: str | bytes | None
    overrides: Sheet | None
    seen: dict[str, str]
    column: str | None  # The gradebook's column for this task.


def read_records(
    task_name: str,
    roster: tuple[str, str | bytes] | None,
    results: tuple[str, str | bytes] | None,
    overrides: tuple[str, str | bytes] | None,
    seen: tuple[str, str] | None,
    column: str | None,
) -> ClassRecords:
    """Read the teacher's files. Each is given as its name and its content."""
    return ClassRecords(
        read_roster(*roster) if roster else None,
        read_saved(*results, task_name) if results else SavedResults(task_name),
        results and results[1],
        read_table(*overrides) if overrides else None,
        read_seen(*seen) if seen else {},
        column,
    )


@dataclass(frozen=True)
class ClassMarks:
    """Everything that the reports show about a class."""

    task: Task
    results: list[Result]
    unreached: list[str]  # The students whom an interrupted run did not grade.
    register: RosterMatch | None
    seen: str | None  # The text to store beside the overrides.
    # Returns the results file's text. Given the file's present text, it keeps all that is there.
    saved: Callable[..., str] = field(compare=False)
    regrading: Regrading | None = None
    download: Download | None = None
    checked: CaseReview | None = None  # What the cases of a task folder miss.
    mistakes: Sequence[Mistake] = ()
    # Each blank's answer and verdict, by the `work` of a result.
    answers: Mapping[str, Mapping[str, tuple[str, AnswerVerdict]]] = field(default_factory=dict)

    @cached_property
    def is_too_short_for_copies(self) -> bool:
        return is_too_short(self.results)

    @cached_property
    def copies(self) -> Sequence[Copy]:
        return find_copies(self.results, self.task.handouts) if len(self.results) > 1 else []

    @property
    def not_graded(self) -> list[str]:
        return [result.student for result in self.results if not result.is_graded] + self.unreached


class Marking:
    """One run over a class. Creating it checks the records, so that a bad one wastes no work.

    The caller grades each attempt in `waiting`, gives it to `add` or `skip`, and asks for `marks`.
    """

    def __init__(
        self,
        task: Task,
        version: str,
        attempts: Sequence[Attempt],
        records: ClassRecords,
        callbacks: Callbacks,
        regrade: bool = False,
    ) -> None:
        self._task, self._version, self._records = task, version, records
        self._saved, self._callbacks, self._regrade = records.saved, callbacks, regrade
        self._merged_text = records.saved_text
        self._next_save = time.monotonic() + _SECONDS_BETWEEN_SAVES
        self._has_unsaved_marks = self._has_merged = False
        self._skipped: dict[str, Text] = {}
        previous = self._saved.current
        self._saved.use_version(TaskVersion.of(task, version))
        known = {*self._saved.attempts}
        self.incoming = add_attempts(self._saved, attempts, records.roster)
        self.ledger = self._ledger_with_overrides()
        self.waiting = dict.fromkeys(self.incoming)  # The ids of the attempts still to be graded.
        self._before: dict[str, Grading | None] = {}  # By the id of the attempt that is regraded.
        for history in self.ledger.histories if regrade else ():
            if counted := history.counted():
                key = next(filter(self.waiting.__contains__, counted), counted[-1])
                self.waiting[key] = None
                if counted[0] in known:
                    self._before[key] = history.grading_of(counted)
        if previous and previous.version != version:
            self._refuse_to_leave_anyone_behind()
        callbacks.found([(history.row.name, history.row.id) for history in self.ledger.shown()])
        self._warn_of_old_work()

    def _ledger_with_overrides(self) -> Ledger:
        records = self._records
        if records.overrides is None:
            return Ledger(self._saved, records.roster)
        sheet = SheetOfDecisions(records.overrides, self._saved, self._callbacks.warn)
        return sheet.apply(records.roster, records.seen)

    def _is_waiting(self, history: History) -> bool:
        return any(key in self.waiting for key in history.counted())

    def _has_old_mark(self, history: History) -> bool:
        grading = history.grading_of(history.counted())
        return grading is not None and not self._saved.is_current(grading)

    def _refuse_to_leave_anyone_behind(self) -> None:
        absent = [history for history in self.ledger.histories if not self._is_waiting(history)]
        if names := [same(history.row.name) for history in absent if self._has_old_mark(history)]:
            raise UserError(_TASK_CHANGED.fill(self._saved.name, listing(names)), Remedy("regrade"))

    def _warn_of_old_work(self) -> None:
        old, history_of = [], self.ledger.history_of
        for key in {id(history_of[key]): key for key in self.incoming}.values():  # Each row's last.
            history = history_of[key]
            if key not in history.latest() and not history.decided("attempt"):
                hand_in = next(keys for keys in history.hand_ins if key in keys)
                attempt = Text("{}（{} 回目）", "{} (attempt {})")
                old.append(attempt.fill(history.row.shown(), history.number_of(hand_in)))
        if old:
            self._callbacks.warn(_OLD_WORK.fill(listing(old)))

    def leave_out_what_is_graded(self) -> None:
        """Stop waiting for the attempts that already have a mark under the task as it is now."""
        for key in [*self.waiting]:
            grading = self.ledger.history_of[key].grading_of([key])
            if grading and grading.status != NOT_GRADED and self._saved.is_current(grading):
                del self.waiting[key]

    def add(self, attempt: str, result: Result, chosen_file: str = "", limits: str = "") -> None:
        """Save what grading found for the attempt with this id."""
        self._saved.add_grading(attempt, self._version, result, chosen_file, limits)
        self._has_unsaved_marks = True
        self.waiting.pop(attempt, None)
        if result.status == NOT_GRADED and result.message:
            self._skipped[attempt] = result.message

    def skip(self, attempt: str) -> None:
        """Give up on a saved attempt, because too little of it was kept."""
        del self.waiting[attempt]
        self._skipped[attempt] = _NOT_KEPT

    def save_now_and_then(self) -> None:
        """Let the caller save, but so seldom that saving takes at most a tenth of the time."""
        if self._has_unsaved_marks and (began := time.monotonic()) >= self._next_save:
            self._callbacks.keep(self._merge)
            ended, self._has_unsaved_marks = time.monotonic(), False
            self._next_save = ended + max(_SECONDS_BETWEEN_SAVES, 10 * (ended - began))

    def _merge(self, present: str | bytes | None = None) -> str:
        known = self._merged_text
        if isinstance(known, str) and isinstance(present, bytes):
            known = known.encode()
        if present and present != known:
            self._saved.merge(read_saved(self._saved.name, present, self._saved.task))
            self._has_merged = True
        self._merged_text = self._saved.text()
        return self._merged_text

    def marks(self) -> ClassMarks:
        """Let the caller save, and derive the marks, with any that another grader has saved."""
        saved, records, task = self._saved, self._records, self._task
        self._callbacks.keep(self._merge)
        if saved.current and saved.current.version != self._version:
            task = saved.current.as_task(task.name)
        ledger = Ledger(saved, records.roster) if self._has_merged else self.ledger
        unreached = [history for history in ledger.shown() if self._is_waiting(history)]
        left_out = [one for one in unreached if not any(map(one.grading_of, one.hand_ins))]
        left_out_ids = {*map(id, left_out)}
        shown = [history for history in ledger.shown() if id(history) not in left_out_ids]
        maximum = column_maximum(records.roster, records.column)
        results = ledger.results(shown, maximum)
        rows: list[tuple[History, Result | None]] = [*zip(shown, results, strict=True)]
        rows += [(history, None) for history in left_out]
        self._warn_of_marks_kept(ledger)
        return ClassMarks(
            task,
            results,
            [history.row.name for history in unreached],
            records.roster and match_rows(records.roster, [(one.row, got) for one, got in rows]),
            seen_text(records.seen) if records.overrides else None,
            self._merge,
            self._regrading(ledger) if self._regrade else None,
        )

    def _warn_of_marks_kept(self, ledger: Ledger) -> None:
        """Say whose marks are not from this run, though the teacher might think so."""
        rows = [one for one in ledger.histories if not one.decided("score")]
        if names := [same(history.row.name) for history in rows if self._has_old_mark(history)]:
            self._callbacks.warn(_OLD_MARKS.fill(listing(names)))
        for key, reason in self._skipped.items():
            grading = ledger.history_of[key].grading_of([key])
            if key not in self._before and grading and grading.status != NOT_GRADED:
                kept = Text("{} は保存済みの点のままです。{}", "{} keeps the saved mark. {}")
                self._callbacks.warn(kept.fill(ledger.history_of[key].row.shown(), reason))

    def _regrading(self, ledger: Ledger) -> Regrading:
        def mark(grading: Grading | None) -> tuple[float, float] | None:
            if grading is None or grading.status == NOT_GRADED:
                return None
            return grading.score, self._saved.versions[grading.version].maximum

        regrading = Regrading([], [])
        for key, earlier in self._before.items():
            history = ledger.history_of[key]
            name, after = history.row.shown(), mark(history.grading_of(history.counted()))
            if key in self._skipped:
                regrading.not_regraded.append((name, self._skipped[key]))
            elif after and after != mark(earlier):
                is_overridden = bool(history.decided("score"))
                regrading.changed.append(MarkChange(name, mark(earlier), after, is_overridden))
        return regrading
