"""A class's rows over time: the saved ones, this run's, and the teacher's overrides."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from ...text.language import Text
from ...text.sheets import squeezed
from ..marks.model import NOT_GRADED, CheckResult, Override, Result, Task
from .matching import Directory, Who, as_excel_has
from .overrides import Row
from .roster import Person, Roster

_REPLACED = Text(
    "保存済みの別の提出物（{:g} 点）を置き換え、点が下がりました。こちらが新しいか確かめてください。",
    "It replaces other saved work, which had more marks: {:g}. Check that this is the newer.",
)
_NAMESAKE = Text(
    "保存済みのどの行の学生か決められないため、新しい行にしました。",
    "It could belong to several saved rows, so it has a new one.",
)


class Ledger:
    """Each row has a number. The saved rows come first, and keep theirs."""

    def __init__(
        self, saved: Sequence[Result], arriving: Sequence[Who], roster: Roster | None
    ) -> None:
        self._saved, self._roster = saved, roster
        self._class = Directory(roster.people, roster.kind) if roster else None
        self.rows = [*map(Who.of, saved)]
        self._in_doubt: set[int] = set()
        self._overrides: dict[int, Row] | None = None
        self.places: list[int] = []  # of each that arrives
        index = self._index()
        for who in arriving:
            found = [n for n in self._matches(who, index) if n not in self.places]
            self.places.append(found[0] if len(found) == 1 else len(self.rows))
            if len(found) != 1:
                self._in_doubt.update([len(self.rows)] * bool(found))
                self.rows.append(who)
            # A row keeps the platform's name and id, which a file sent by mail lacks.
            elif who.id or not self.rows[found[0]].id:
                self.rows[found[0]] = who

    def forget_checks(self, task: Task) -> None:
        """The task has changed. Rows that only hold an override take its new checks."""
        self._saved = [
            replace(each, checks=_skipped(task)) if not each.work else each for each in self._saved
        ]

    def _keys(self, who: Who) -> list[set[object]]:
        """The ways to know it again, the surest first."""
        people = self._class.candidates(who) if self._class else []
        return [
            {("id", squeezed(who.id))} if who.id else set(),
            {*people} if len(people) == 1 else set(),
            {("name", squeezed(who.name))},
            {
                ("number", each)
                for each in who.numbers
                if len(each) > 5 and any(map(str.isdigit, each))
            },
            {("number", each, "excel") for each in as_excel_has(who.numbers)},
        ]

    def _index(self) -> dict[object, list[int]]:
        index: dict[object, list[int]] = {}
        for number, who in enumerate(self.rows):
            for key in set().union(*self._keys(who)):
                index.setdefault(key, []).append(number)
        # A number that many share is the task's or the date, and tells nobody apart.
        return {k: rows for k, rows in index.items() if len(rows) == 1 or k[0] != "number"}  # type: ignore[index]

    def _matches(self, who: Who, index: Mapping[object, list[int]]) -> list[int]:
        for keys in self._keys(who):
            found = sorted(
                {n for key in keys for n in index.get(key, []) if self._may_be(who, self.rows[n])}
            )
            if found:
                return found
        return []

    @staticmethod
    def _may_be(who: Who, row: Who) -> bool:
        """Two ids of one platform are two students. Gradescope's are of submissions."""
        has_two_ids = who.id and row.id and squeezed(who.id) != squeezed(row.id)
        return not (has_two_ids and who.layout in (row.layout, "") and row.layout != "gradescope")

    def override(self, rows: Sequence[Row], warn: Callable[[Text], object]) -> None:
        """These replace the saved ones. One for a student on the roster who sent nothing makes a row."""
        self._overrides, index = {}, self._index()
        for row in rows:
            who = Who(row.name or row.id, row.id if row.name else "")
            people = self._class.candidates(who) if self._class else []
            found = self._matches(who, index) or index.get(("id", squeezed(who.name)), [])
            if len(people) == 1:
                found = found or index.get(people[0], [])
            if not found and len(people) == 1:
                found = [len(self.rows)]
                self.rows.append(self._absent(people[0]))
                index[people[0]] = found
            if len(found) > 1 or (found and found[0] in self._overrides):
                cause = Text(
                    "{} は一人に決まらないか、前の行と同じ学生です。id の列で区別してください。",
                    "{} is several students, or the one of an earlier row. Tell them apart with an id column.",
                )
                raise row.line.fault(cause.fill(who.shown()))
            if found:
                self._overrides[found[0]] = row
            else:
                cause = Text(
                    "{} という学生がいないため、この行は使いません。",
                    "There is no student {}, so this row is not used.",
                )
                warn(row.line.fault(cause.fill(who.shown())).text)

    def _absent(self, person: Person) -> Who:
        assert self._roster
        return Who(
            person.name or person.shown(),
            person.id or next(iter(person.numbers), ""),
            self._roster.kind,
        )

    def override_at(self, place: int) -> Override | None:
        if self._overrides is None:
            return self._saved[place].override if place < len(self._saved) else None
        return self._overrides[place].override if place in self._overrides else None

    def results(
        self, task: Task, graded: Mapping[int, Result], seen: dict[str, str]
    ) -> list[Result]:
        """`graded` is by order of arrival. `seen` gains the overrides that are new."""
        rows = dict(enumerate(self._saved)) | {self.places[n]: each for n, each in graded.items()}
        for place in set(self._overrides or ()) - set(rows) - set(self.places):
            rows[place] = Result(
                "",
                "",
                "",
                NOT_GRADED,
                _skipped(task),
                Text("提出がありません。", "Nothing was handed in."),
            )
        results = []
        for place, result in sorted(rows.items()):
            override, (name, number, layout, _) = self.override_at(place), self.rows[place]
            if override and self._overrides:
                earlier = self._saved[place].override if place < len(self._saved) else None
                work = earlier.work if earlier and earlier[:3] == override[:3] else result.work
                override = override._replace(work=seen.setdefault(self._overrides[place].key, work))
            review = [*[_NAMESAKE] * (place in self._in_doubt), *result.review]
            if place < len(self._saved) and (earlier_row := self._saved[place]).work != result.work:
                had = replace(earlier_row, override=None).marks()[0]
                review += [_REPLACED.fill(had)] * (had > result.marks()[0])
            results.append(
                replace(
                    result,
                    student=name,
                    student_id=number,
                    layout=layout,
                    override=override,
                    review=review,
                )
            )
        return results


def _skipped(task: Task) -> list[CheckResult]:
    return [CheckResult(check, "skipped", 0, 0, 0) for check in task.checks]
