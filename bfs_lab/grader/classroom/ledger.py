"""Merge the saved results, this run's results and the overrides into one row for each student."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from ...text.language import Text
from ...text.sheets import normalized
from ..marks.model import NOT_GRADED, CheckResult, Override, Result, Task
from .matching import Identity, RosterIndex, excel_forms
from .overrides import OverrideRow
from .roster import Person, Roster

_REPLACED = Text(
    "保存済みの別の提出物（{:g} 点）を置き換え、点が下がりました。こちらが新しいか確かめてください。",
    "This replaces different saved work, which had more marks: {:g}. Check that this work is the newer one.",
)
_AMBIGUOUS = Text(
    "保存済みのどの行の学生か決められないため、新しい行にしました。",
    "This work matches several saved students, so it was given a new row.",
)


class Ledger:
    """The numbered rows of a class. The saved rows come first, and keep their numbers."""

    def __init__(
        self, saved: Sequence[Result], incoming: Sequence[Identity], roster: Roster | None
    ) -> None:
        self._saved, self._roster = saved, roster
        self._people = RosterIndex(roster.people, roster.kind) if roster else None
        self.students = [*map(Identity.of, saved)]
        self._ambiguous_rows: set[int] = set()
        self._overrides: dict[int, OverrideRow] | None = None
        self.incoming_rows: list[int] = []  # The row of each incoming student.
        index = self._index()
        for student in incoming:
            found = [row for row in self._matches(student, index) if row not in self.incoming_rows]
            self.incoming_rows.append(found[0] if len(found) == 1 else len(self.students))
            if len(found) != 1:
                if found:
                    self._ambiguous_rows.add(len(self.students))
                self.students.append(student)
            # Keep the platform's name and id if the new work has no id, as when it came by email.
            elif student.id or not self.students[found[0]].id:
                self.students[found[0]] = student

    def update_checks(self, task: Task) -> None:
        """Give the changed task's checks to the saved rows that have an override but no work."""
        self._saved = [
            replace(result, checks=_skipped_checks(task)) if not result.work else result
            for result in self._saved
        ]

    def _keys(self, student: Identity) -> list[set[object]]:
        """Return the keys by which to recognise a student again, the most reliable first."""
        people = self._people.candidates(student) if self._people else []
        long_numbers = (number for number in student.numbers if len(number) > 5)
        return [
            {("id", normalized(student.id))} if student.id else set(),
            {*people} if len(people) == 1 else set(),
            {("name", normalized(student.name))},
            {("number", number) for number in long_numbers if any(map(str.isdigit, number))},
            {("number", number, "excel") for number in excel_forms(student.numbers)},
        ]

    def _index(self) -> dict[object, list[int]]:
        index: dict[object, list[int]] = {}
        for number, student in enumerate(self.students):
            for key in set().union(*self._keys(student)):
                index.setdefault(key, []).append(number)
        # A number that several students share is a task's number or a date, so ignore it.
        return {key: rows for key, rows in index.items() if len(rows) == 1 or key[0] != "number"}  # type: ignore[index]

    def _matches(self, student: Identity, index: Mapping[object, list[int]]) -> list[int]:
        for keys in self._keys(student):
            rows = sorted({row for key in keys for row in index.get(key, [])})
            if found := [row for row in rows if self._may_be_same(student, self.students[row])]:
                return found
        return []

    @staticmethod
    def _may_be_same(student: Identity, row: Identity) -> bool:
        """Return False if one platform gave two ids. (Gradescope's ids are for submissions.)"""
        has_two_ids = student.id and row.id and normalized(student.id) != normalized(row.id)
        is_same_platform = student.layout in (row.layout, "") and row.layout != "gradescope"
        return not (has_two_ids and is_same_platform)

    def set_overrides(self, rows: Sequence[OverrideRow], warn: Callable[[Text], object]) -> None:
        """Replace the saved overrides. An overridden student who has no work gets a new row."""
        self._overrides, index = {}, self._index()
        for row in rows:
            student = Identity(row.name or row.id, row.id if row.name else "")
            people = self._people.candidates(student) if self._people else []
            found = self._matches(student, index) or index.get(("id", normalized(student.name)), [])
            if len(people) == 1:
                found = found or index.get(people[0], [])
            if not found and len(people) == 1:
                found = [len(self.students)]
                self.students.append(self._absent_student(people[0]))
                index[people[0]] = found
            if len(found) > 1 or (found and found[0] in self._overrides):
                cause = Text(
                    "{} は一人に決まらないか、前の行と同じ学生です。id の列で区別してください。",
                    "{} matches several students, or the same student as an earlier row. Add an id column to distinguish them.",
                )
                raise row.sheet.error_at(row.line, cause.fill(student.shown()))
            if found:
                self._overrides[found[0]] = row
            else:
                cause = Text(
                    "{} という学生がいないため、この行は使いません。",
                    "There is no student {}, so this row is not used.",
                )
                warn(row.sheet.error_at(row.line, cause.fill(student.shown())).text)

    def _absent_student(self, person: Person) -> Identity:
        assert self._roster
        student_id = person.id or next(iter(person.numbers), "")
        return Identity(person.name or person.shown(), student_id, self._roster.kind)

    def override_at(self, row: int) -> Override | None:
        if self._overrides is None:
            return self._saved[row].override if row < len(self._saved) else None
        return self._overrides[row].override if row in self._overrides else None

    def results(
        self, task: Task, graded: Mapping[int, Result], seen: dict[str, str]
    ) -> list[Result]:
        """Return every row's result, and add the new overrides to `seen`.

        The keys of `graded` are indexes of the incoming students.
        """
        rows = dict(enumerate(self._saved))
        rows |= {self.incoming_rows[index]: result for index, result in graded.items()}
        for row in set(self._overrides or ()) - set(rows) - set(self.incoming_rows):
            message = Text("提出がありません。", "Nothing was handed in.")
            rows[row] = Result("", "", "", NOT_GRADED, _skipped_checks(task), message)
        return [self._row_result(row, result, seen) for row, result in sorted(rows.items())]

    def _row_result(self, row: int, result: Result, seen: dict[str, str]) -> Result:
        """Give a result its row's name, override and reasons for review."""
        earlier = self._saved[row] if row < len(self._saved) else None
        override = self.override_at(row)
        if override and self._overrides:
            # An override that was not edited still refers to the work that the teacher saw then.
            previous = earlier.override if earlier else None
            work = previous.work if previous and previous[:3] == override[:3] else result.work
            override = override._replace(work=seen.setdefault(self._overrides[row].key, work))
        review = [_AMBIGUOUS, *result.review] if row in self._ambiguous_rows else [*result.review]
        if earlier and earlier.work != result.work:
            earlier_score = replace(earlier, override=None).marks()[0]
            if earlier_score > result.marks()[0]:
                review.append(_REPLACED.fill(earlier_score))
        name, student_id, layout, _ = self.students[row]
        named = replace(result, student=name, student_id=student_id, layout=layout)
        return replace(named, override=override, review=review)


def _skipped_checks(task: Task) -> list[CheckResult]:
    return [CheckResult(check, "skipped", 0, 0, 0) for check in task.checks]
