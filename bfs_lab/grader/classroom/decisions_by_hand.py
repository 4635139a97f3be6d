"""Turn what a teacher does on the page into saved decisions, and take them back."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...text.errors import UserError
from ...text.language import Text, same
from ..marks.model import LineComment
from .history import History
from .ledger import Ledger
from .overrides import read_score
from .record_json import to_data, to_json
from .records import Decision, Subject

_ORIGIN, _UNDOING = "(page)", "undo "  # They stand where a sheet's name and its row do.
_BAD_SCORE = Text(
    "得点は 0 以上 {:g} 以下の数か、80% や 8/10 の形にしてください: {!r}",
    "A score is a number from 0 to {:g}, or is written like 8/10 or 80%, not {!r}.",
)
_STALE = Text(
    "この画面を開いた後に変更されているため、何も保存していません。",
    "Nothing was saved, because this has changed since you opened the page.",
)
_SUBJECTS = {
    "score": Text("得点", "the mark"),
    "comment": Text("コメント", "the comment"),
    "lines": Text("行へのコメント", "the comment on a line"),
    "attempt": Text("採点する提出", "the attempt that counts"),
    "student": Text("誰の提出物か", "whose work it is"),
}
_OTHER_WORK, _SEEN_WORK = (
    Text("別の提出", "another attempt"),
    Text("表示していた提出", "the attempt that you saw"),
)


class Edit(NamedTuple):
    attempt: str  # Any attempt of the student's row or, for "student", the one in question.
    subject: Subject
    seen: str  # The value that the teacher's page showed.
    value: str  # An empty one removes the decision.
    work: str = ""  # The work that the page showed.
    place: tuple[str, int] = "", 0  # The file and line of a comment.


class Conflict(NamedTuple):
    student: str
    subject: Text
    saved: Text
    typed: Text


class StaleEditError(UserError):
    def __init__(self, conflicts: Sequence[Conflict]) -> None:
        super().__init__(_STALE)
        self.conflicts = conflicts


def shown_value(ledger: Ledger, attempt: str, subject: Subject) -> str:
    """Return a decision as the page shows it, or "" if there is none."""
    history = ledger.history_of[attempt]
    if subject == "student":
        standing = _earlier(ledger, attempt, subject)[-1:]
        return "".join(decision.value or "" for decision in standing)
    if subject == "score" and history.decided(subject):
        return f"{history.result().teachers_score:g}"
    return history.decided(subject)


def _earlier(ledger: Ledger, attempt: str, subject: Subject) -> list[Decision]:
    if subject != "student":
        return [one for one in ledger.history_of[attempt].decisions if one.subject == subject]
    attempts = ledger.saved.attempts
    answers = (one for one in ledger.saved.decisions if one.subject == subject)
    return [one for one in answers if attempts[one.attempt].evidence == attempts[attempt].evidence]


def decisions_for(ledger: Ledger, edits: Iterable[Edit]) -> list[Decision]:
    """Return the decisions of one action. If any edit is stale, raise StaleEditError instead."""
    decisions, conflicts, action = [], [], secrets.token_hex(6)
    for edit in edits:
        history = ledger.history_of[edit.attempt]
        is_about_the_row = edit.subject in ("attempt", "student")
        work = history.work_of(history.latest() if is_about_the_row else history.counted())
        now = shown_value(ledger, edit.attempt, edit.subject)
        if edit.subject == "lines":
            now = "".join(
                one.text for one in history.line_comments() if one[:3] == (work, *edit.place)
            )
        if edit.work != work and not is_about_the_row:
            conflicts.append(
                Conflict(history.row.shown(), _SUBJECTS["attempt"], _OTHER_WORK, _SEEN_WORK)
            )
        elif edit.subject == "reviewed":
            decisions += (
                []
                if history.is_reviewed()
                else [Decision(edit.attempt, "reviewed", history.grading_digest(), work)]
            )
        elif edit.value != edit.seen and now not in (edit.seen, edit.value):
            conflicts.append(
                Conflict(history.row.shown(), _SUBJECTS[edit.subject], same(now), same(edit.value))
            )
        elif now == edit.seen and (
            edit.value != now or _needs_confirming(history, edit.subject, work)
        ):
            decisions.append(_decision(history, edit, work))
    if conflicts:
        raise StaleEditError([*dict.fromkeys(conflicts)])
    return [replace(one, sheet=_ORIGIN, sheet_row=action) for one in decisions]


def _needs_confirming(history: History, subject: Subject, work: str) -> bool:
    """Saving a value again says that it holds for this work, and on the task's scale."""
    given = history.in_force().get(subject)
    if given is None or subject == "lines" or any(history.about_namesakes()):
        return False
    assert history.saved.current
    return (
        given.work != work
        or given.is_bare
        or given.out_of not in (0, history.saved.current.maximum)
    )


def _decision(history: History, edit: Edit, work: str) -> Decision:
    assert history.saved.current
    if edit.subject == "lines":
        kept = [one for one in history.line_comments() if one[:3] != (work, *edit.place)]
        kept += [LineComment(work, *edit.place, edit.value)] if edit.value else []
        return Decision(edit.attempt, "lines", to_json(to_data(kept)) if kept else None, work)
    if edit.subject == "score" and edit.value:
        maximum = history.saved.current.maximum
        if (score := read_score(edit.value, maximum)[0]) is None:
            raise UserError(_BAD_SCORE.fill(maximum, edit.value))
        return Decision(edit.attempt, "score", str(score), work, maximum)
    return Decision(edit.attempt, edit.subject, edit.value or None, work)


def last_action(ledger: Ledger) -> list[Decision]:
    """Return the decisions of the page's latest action that has not been undone."""
    ours = [one for one in ledger.saved.decisions if one.sheet == _ORIGIN]
    actions = dict.fromkeys(one.sheet_row for one in ours)
    standing = [
        one for one in actions if not one.startswith(_UNDOING) and _UNDOING + one not in actions
    ]
    return [one for one in ours if [one.sheet_row] == standing[-1:]]


def undoing(ledger: Ledger, action: str) -> list[Decision]:
    """Return decisions that restore what stood before an action, unless something has followed it."""
    made = [
        one for one in ledger.saved.decisions if (one.sheet, one.sheet_row) == (_ORIGIN, action)
    ]
    restored, conflicts = [], []
    for decision in made:
        earlier = _earlier(ledger, decision.attempt, decision.subject)
        before = [replace(decision, value=None), *earlier][earlier.index(decision)]
        if (
            earlier[-1].value not in (decision.value, before.value)
            and decision.subject in _SUBJECTS
        ):
            values = (same(one.value or "") for one in (earlier[-1], before))
            student = ledger.history_of[decision.attempt].row.shown()
            conflicts.append(Conflict(student, _SUBJECTS[decision.subject], *values))
        restored.append(replace(before, sheet=_ORIGIN, sheet_row=_UNDOING + action))
    if conflicts:
        raise StaleEditError(conflicts)
    return restored
