"""What grade and check_responses share: the roster, saved results and overrides round a class's marks."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from ..text.errors import Remedy, UserError
from ..text.language import Text
from .arguments import text_of
from .report import Report, Warn

if TYPE_CHECKING:
    from ..grader.classroom.answer_marks import Mistake
    from ..grader.classroom.copies import Copy
    from ..grader.classroom.gradebook import Gradebook
    from ..grader.classroom.matching import Register, Who
    from ..grader.classroom.roster import Roster
    from ..grader.classroom.saved import Saved
    from ..grader.marks.model import Result, Task
    from ..grader.submissions.downloads import Download

MAX_RESULTS_BYTES = 300_000_000


class File(NamedTuple):
    name: str  # for messages
    content: str | bytes


class Records(NamedTuple):
    """The teacher's files on a class."""

    roster: File | None = None
    results: File | None = None  # an earlier report's `saved()`
    overrides: File | None = None
    seen: File | None = None  # an earlier report's `seen`

    def read_roster(self) -> Roster | None:
        if self.roster is None:
            return None
        from ..grader.classroom.roster import read_roster
        from ..text.sheets import read_table

        return read_roster(read_table(self.roster.content, self.roster.name))

    def gradebook(self, column: str | None = None) -> Gradebook:
        from ..grader.classroom.gradebook import Gradebook

        if (roster := self.read_roster()) is None:
            raise UserError(
                Text("成績表を書くには名簿が必要です。", "A gradebook needs the roster."),
                Remedy("roster"),
            )
        return Gradebook(roster, column)

    def read_saved(self, task: str) -> Saved | None:
        if self.results is None:
            return None
        from ..grader.classroom.saved import read_saved

        name = self.results.name
        saved = read_saved(text_of(self.results.content, name, MAX_RESULTS_BYTES), name)
        if saved.task != task:
            message = Text(
                "{} は課題 {} の結果で、{} のものではありません。",
                "{} holds the results of {}, not of {}.",
            )
            raise UserError(message.fill(name, saved.task, task))
        return saved


@dataclass(frozen=True)
class ClassReport(Report):
    task: Task
    results: list[Result]
    unreached: list[str]  # the students whom an interrupted run did not reach
    download: Download | None = None
    register: Register | None = None
    copies: Sequence[Copy] = ()
    mistakes: Sequence[Mistake] = ()
    seen: str | None = None  # to keep beside the overrides
    saved: Callable[[], str | None] = field(default=lambda: None, compare=False)

    @property
    def not_graded(self) -> list[str]:
        return [*(each.student for each in self.results if not each.is_graded), *self.unreached]

    @property
    def status(self) -> int:
        if self.unreached:
            return 130
        return 0 if all(result.status == "passed" for result in self.results) else 1


class Marking:
    """One run over a class. Making it raises what is wrong with the records, before any work."""

    def __init__(
        self,
        task: Task,
        version: str,
        arriving: Sequence[Who],
        records: Records,
        saved: Saved | None,
        warn: Warn,
    ) -> None:
        from ..grader.classroom.ledger import Ledger
        from ..grader.classroom.overrides import read_overrides, read_seen
        from ..text.sheets import read_table

        self._task, self._version, self._arriving = task, version, arriving
        self._roster, self._has_overrides = records.read_roster(), records.overrides is not None
        self.ledger = Ledger(saved.results if saved else [], arriving, self._roster)
        self._is_changed = saved is not None and saved.version != version
        if (
            saved
            and records.results
            and self._is_changed
            and (left := set(range(len(saved.results))) - set(self.ledger.places))
        ):
            if names := [saved.results[n].student for n in sorted(left) if saved.results[n].work]:
                message = Text(
                    "{} を保存した後に、課題か配点が変わっています。提出物を古い順に全部並べて採点し直すか、別のファイルに保存してください（今回いない学生: {}）。",
                    "The task or its weights have changed since {} was saved. Grade all the downloads again, oldest first, or save to another file. Not in this run: {}",
                )
                raise UserError(
                    message.fill(
                        records.results.name, ", ".join(names[:10]) + " …" * (len(names) > 10)
                    )
                )
            self.ledger.forget_checks(task)
        self._seen = (
            read_seen(text_of(records.seen.content, records.seen.name), records.seen.name)
            if records.seen
            else {}
        )
        if records.overrides:
            most = round(sum(check.weight for check in task.checks), 2)
            self.ledger.override(
                read_overrides(read_table(records.overrides.content, records.overrides.name), most),
                warn,
            )

    @property
    def students(self) -> list[tuple[str, str]]:
        return [(who.name, who.id) for who in self.ledger.rows]

    def report(self, graded: Mapping[int, Result], download: Download | None = None) -> ClassReport:
        from ..grader.classroom.copies import find_copies
        from ..grader.classroom.matching import join
        from ..grader.classroom.overrides import seen_text, with_flags

        task, kept = self._task, self.ledger.results(self._task, graded, self._seen)
        results = [*map(with_flags, kept)]
        left = [who for n, who in enumerate(self._arriving) if n not in graded]

        def saved() -> str | None:
            from ..grader.classroom.saved import Saved, saved_text

            if left and self._is_changed:  # it would mix two versions of the task
                return None
            return saved_text(
                Saved(
                    task.name,
                    self._version,
                    task.checks,
                    [*(task.format_1 or ())],
                    [*task.handouts],
                    kept,
                )
            )

        return ClassReport(
            task,
            results,
            [who.name for who in left],
            download,
            self._roster and join(self._roster, results, left),
            find_copies(results, task.handouts) if len(results) > 1 else [],
            seen=seen_text(self._seen) if self._has_overrides else None,
            saved=saved,
        )


def version_of(task: Task, *more: object) -> str:
    weights = [(check.name, float(check.weight)) for check in task.checks]
    return hashlib.sha256(repr((weights, float(task.repair_penalty), more)).encode()).hexdigest()[
        :16
    ]
