"""A class's saved results, kept open while a teacher marks them one student at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from ...text.errors import UserError
from ...text.language import Text
from ..marks.model import NOT_GRADED, Result
from .advice import without_advice
from .copies import Copy, find_copies
from .decisions_by_hand import Edit, decisions_for, last_action, shown_value, undoing
from .history import History
from .ledger import Ledger
from .mark_column import column_maximum
from .marking import ClassMarks
from .matching import match_rows
from .records import Attempt, Decision, Subject
from .roster import Person, Roster
from .roster_index import RosterIndex, listing_of
from .saved import SavedResults


class HandIn(NamedTuple):
    attempt: str
    number: int
    score: float | None  # None if it has no mark.
    counts: bool


class Student(NamedTuple):
    key: str  # The id of the row's first attempt.
    result: Result
    history: History
    is_reviewed: bool

    @property
    def questions(self) -> list[Text]:
        return [*map(without_advice, self.result.questions)]

    @property
    def needs_review(self) -> bool:
        result = self.result
        has_own_mark = (
            result.override
            and result.override.work == result.work
            and result.teachers_score is not None
        )
        is_settled = self.is_reviewed or has_own_mark
        return bool(result.withheld or (result.questions and not is_settled))

    @property
    def attempt(self) -> Attempt:
        return self.history.saved.attempts[(self.history.counted() or [self.key])[0]]

    def hand_ins(self) -> list[HandIn]:
        history, found = self.history, []
        for number, keys in enumerate(history.hand_ins, 1):
            grading = history.grading_of(keys)
            score = grading.score if grading and grading.status != NOT_GRADED else None
            found.append(HandIn(keys[0], number, score, keys == history.counted()))
        return found


class Doubt(NamedTuple):
    """A question about whose work something is, with the likely answers and their names."""

    student: Student
    attempt: str
    questions: list[Text]
    answers: dict[str, str]
    settled: str  # An earlier answer, which did not decide it.


class Desk:
    def __init__(self, saved: SavedResults, roster: Roster | None, column: str | None) -> None:
        assert saved.current
        self.saved, self.roster, self.task = saved, roster, saved.current.as_task(saved.task)
        self._maximum, self._index = column_maximum(roster, column), RosterIndex(roster)
        self._shown_first: set[str] = set()
        self._sort_into_rows()

    def _sort_into_rows(self) -> None:
        self._ledger = Ledger(self.saved, self.roster)
        self._students: dict[str, Student] = {}
        self._derive(self._ledger.shown())

    def _derive(self, histories: Sequence[History]) -> None:
        results = self._ledger.results(histories, self._maximum)
        for history, result in zip(histories, results, strict=True):
            key = history.attempts[0]
            self._students[key] = Student(key, result, history, history.is_reviewed())
            if result.as_graded.questions or result.as_graded.withheld:
                self._shown_first.add(key)
            if not (history.hand_ins or history.in_force()):
                del self._students[key]
        vars(self).pop("marks", None)

    @property
    def students(self) -> list[Student]:
        """List those with something to review first. Reviewing one does not change the order."""
        return sorted(self._students.values(), key=lambda one: one.key not in self._shown_first)

    def student(self, attempt: str) -> Student | None:
        history = self._ledger.history_of.get(attempt)
        return self._students.get(history.attempts[0]) if history else None

    def shown(self, attempt: str, subject: Subject) -> str:
        return shown_value(self._ledger, attempt, subject)

    @cached_property
    def marks(self) -> ClassMarks:
        rows = [(one.history.row, one.result) for one in self._students.values()]
        register = self.roster and match_rows(self.roster, rows)
        return ClassMarks(
            self.task, [result for _, result in rows], [], register, None, self.saved.text
        )

    @cached_property
    def copies(self) -> Sequence[Copy]:
        return find_copies(self.marks.results, self.task.handouts) if self._students else []

    def typed_name(self, person: Person) -> str:
        """Return what a teacher would type to mean this person and nobody else."""
        ways = [person.id, *person.numbers, f"{person.section}-{person.seat}", person.name]
        return next(
            (way for way in ways if way and self._index.called(way) == {person}), person.name
        )

    def doubts(self) -> list[Doubt]:
        """List the work whose author is unclear, or is not on the roster."""
        return [*filter(None, map(self.doubt_about, self._students.values()))]

    def doubt_about(self, student: Student) -> Doubt | None:
        history, row = student.history, student.history.row
        attempt = next(
            key for key in history.attempts if self.saved.attempts[key].evidence == row.evidence
        )
        answers = {self.typed_name(person): person.shown() for person in row.suspects}
        questions = [*row.doubts]
        if questions:
            quoted = " ".join(doubt.en for doubt in row.doubts)
            others = (one.history.row for one in self._students.values() if one is not student)
            answers |= {
                one.key: f"{one.shown()} [{one.key}]" for one in others if one.key in quoted
            }
        elif questions := [one for asked in history.about_namesakes() for one in asked]:
            attempt, answers = history.counted()[0], {row.name: row.shown()}
        elif self.roster and not row.people and self.shown(attempt, "student") != "apart":
            questions = [
                Text("名簿にない学生の提出物です。", "This work is by nobody on the roster.")
            ]
        if not questions:
            return None
        return Doubt(
            student,
            attempt,
            [*map(without_advice, questions)],
            answers,
            self.shown(attempt, "student"),
        )

    def edit(self, edits: Iterable[Edit]) -> None:
        self._add(decisions_for(self._ledger, edits))

    def mark_absent(self, typed_name: str, score: str) -> None:
        """Give a mark to someone on the roster who handed nothing in."""
        found = self._ledger.identities.find(typed_name)
        if not found.evidence:
            raise UserError(found.problem or Text("", ""))
        key = self.saved.add(Attempt(found.evidence, ""))
        self._sort_into_rows()
        self.edit([Edit(key, "score", "", score)])

    def last_action(self) -> list[Decision]:
        return last_action(self._ledger)

    def undo(self, action: str) -> None:
        self._add(undoing(self._ledger, action))

    def _add(self, decisions: Sequence[Decision]) -> None:
        changed = {}
        for decision in decisions:
            if decision.subject == "student":
                named = self._index.called(decision.value) if decision.value else set()
                self.saved.add(
                    replace(decision, listed_as=listing_of(*named) if len(named) == 1 else "")
                )
            else:
                self._ledger.decide(decision)
                history = self._ledger.history_of[decision.attempt]
                changed[id(history)] = history
        self._derive([*changed.values()])
        if any(decision.subject == "student" for decision in decisions):
            self._sort_into_rows()
        if any(decision.subject in ("student", "attempt") for decision in decisions):
            vars(self).pop("copies", None)
