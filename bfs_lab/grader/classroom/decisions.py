"""Turn the rows of an overrides sheet into saved decisions. A sheet only adds to earlier ones."""

from collections.abc import Callable
from pathlib import PureWindowsPath

from ...text.language import Text, listing, same
from ...text.sheets import Sheet, normalized
from .history import History
from .ledger import Ledger
from .overrides import OverrideRow, is_removal, read_overrides
from .records import Attempt, Decision, Subject
from .roster import Roster
from .roster_index import RosterIndex, listing_of
from .saved import SavedResults

_UNUSED = Text("{} この行は使いません。", "{} This row is not used.")
_NO_SUCH_WORK = Text("{} という記号の提出物はありません。", "No work has the key {}.")
_REPEATED = Text(
    "{} は前の行と同じ学生です。id の列で区別するか、1 行にまとめてください。",
    "{} is the same student as in an earlier row. Add an id column, or join the rows.",
)
_NO_SUCH_ATTEMPT = Text(
    "{} の提出は {} 回です。attempt には何回目かを数で書きます: {!r}",
    "{} has {} attempt(s). In the column `attempt`, write the number of one, not {!r}.",
)
_SUPERSEDED = Text(
    "この行より後に別の指定があり、そちらを使います。この行に戻すには、行を書き換えてください。",
    "A later decision has replaced this row, and still stands. To go back to this row, edit it.",
)
_STILL_STANDS = Text(
    "{} から消えた指定も有効なままです。取り消すには、その欄に「(取消)」と書きます: {}",
    "These decisions are no longer in {}, but still stand. To remove one, write (remove) in its cell: {}",
)


class SheetOfDecisions:
    def __init__(self, sheet: Sheet, saved: SavedResults, warn: Callable[[Text], object]) -> None:
        assert saved.current
        self._sheet, self._saved, self._warn = sheet, saved, warn
        self._maximum = saved.current.maximum
        self._name = PureWindowsPath(sheet.name).name  # This splits at either kind of slash.
        self._rows = read_overrides(sheet, self._maximum)

    def apply(self, roster: Roster | None, seen: dict[str, str]) -> Ledger:
        """Save what is new, and note in `seen` which work each row was first applied to."""
        self._settle(RosterIndex(roster))
        ledger = Ledger(self._saved, roster)
        anchors = self._find_students(ledger)
        if any(anchor not in ledger.history_of for anchor, _ in anchors):
            ledger = Ledger(self._saved, roster)
        written: dict[int, set[Subject]] = {}
        for anchor, row in anchors:
            history = ledger.history_of[anchor]
            if id(history) in written:
                raise self._sheet.error_at(row.line, _REPEATED.fill(history.row.shown()))
            written[id(history)] = {*row.values}
            self._decide(ledger, anchor, row, seen)
        dropped = [
            same(f"{history.row.shown()}: {subject}")
            for history in ledger.histories
            for subject, decision in history.in_force().items()
            if decision.sheet == self._name and subject not in written.get(id(history), ())
        ]
        if dropped:
            self._warn(_STILL_STANDS.fill(self._sheet.name, listing(dropped)))
        return ledger

    def _settle(self, roster: RosterIndex) -> None:
        """Save the rows that say whose work something is."""
        saved = self._saved
        rows = {
            normalized(row.work): row for row in self._rows if row.work and (row.id or row.name)
        }
        attempts = {one.evidence.key: key for key, one in saved.attempts.items()} if rows else {}
        earlier: dict[str, list[Decision]] = {work: [] for work in rows}
        for decision in saved.decisions:
            if decision.subject == "student":
                earlier.get(saved.attempts[decision.attempt].evidence.key, []).append(decision)
        for work, row in rows.items():
            if work not in attempts:
                self._skip(row, _NO_SUCH_WORK.fill(row.work))
                continue
            student = None if is_removal(row.name or row.id) else row.id or row.name
            standing = earlier[work][-1].value if earlier[work] else None
            if self._is_new(row, earlier[work], student == standing):
                named = roster.called(student) if student else set()
                listed_as = listing_of(*named) if len(named) == 1 else ""
                origin = self._name, row.key, listed_as
                saved.add(Decision(attempts[work], "student", student, "", 0, False, *origin))

    def _find_students(self, ledger: Ledger) -> list[tuple[str, OverrideRow]]:
        """Pair each row with the attempt that names its student best, to which it will belong."""
        saved, anchors = self._saved, []
        first = {attempt.evidence: key for key, attempt in reversed(saved.attempts.items())}
        for row in self._rows:
            if not row.values:
                continue
            typed = (row.work, "") if row.work else (row.name, row.id)
            found = ledger.identities.find(*typed)
            if found.evidence:
                # A student on the roster who sent nothing gets an attempt that has no work.
                anchors.append(
                    (first.get(found.evidence) or saved.add(Attempt(found.evidence, "")), row)
                )
            elif found.problem and found.is_ambiguous:
                raise self._sheet.error_at(row.line, found.problem)
            elif found.problem:
                self._skip(row, found.problem)
        return anchors

    def _decide(self, ledger: Ledger, anchor: str, row: OverrideRow, seen: dict[str, str]) -> None:
        history, values = ledger.history_of[anchor], {**row.values}
        if number := values.get("attempt"):
            values["attempt"] = self._attempt_numbered(number, history, row)
        standing = history.in_force()
        is_same = all(history.decided(subject) == (values[subject] or "") for subject in values)
        if values.get("score") and (given := standing.get("score")):
            is_same &= (given.out_of, given.is_bare) == (self._maximum, row.is_bare)
        if not self._is_new(row, history.decisions, is_same):
            works = [
                standing[name].work for name in values if name in standing and name != "attempt"
            ]
            seen.setdefault(row.key, works[0] if works else history.work_of(history.counted()))
            return
        # The choice of attempt comes first, because the other decisions are about that work.
        for subject in sorted(values, key=lambda subject: subject != "attempt"):
            if subject == "attempt":
                work = history.work_of(history.latest())
            else:
                work = seen.setdefault(row.key, history.work_of(history.counted()))
            out_of, is_bare = (self._maximum, row.is_bare) if subject == "score" else (0, False)
            ledger.decide(
                Decision(
                    anchor, subject, values[subject], work, out_of, is_bare, self._name, row.key
                )
            )

    def _is_new(self, row: OverrideRow, earlier: list[Decision], is_in_force: bool) -> bool:
        """Say whether a row is a new decision. Giving an old sheet again undoes no later one."""
        ours = [decision for decision in earlier if decision.sheet == self._name]
        if not ours:
            return not is_in_force
        if ours[-1].sheet_row != row.key:
            return True
        is_superseded = not is_in_force and earlier[-1].sheet != self._name
        if is_superseded:
            self._warn(self._sheet.error_at(row.line, _SUPERSEDED).text)
        return not (is_in_force or is_superseded)

    def _attempt_numbered(self, typed: str, history: History, row: OverrideRow) -> str:
        by_number = {str(number): keys[0] for number, keys in enumerate(history.hand_ins, 1)}
        if normalized(typed) not in by_number:
            cause = _NO_SUCH_ATTEMPT.fill(history.row.shown(), len(by_number), typed)
            raise self._sheet.error_at(row.line, cause)
        return by_number[normalized(typed)]

    def _skip(self, row: OverrideRow, reason: Text) -> None:
        self._warn(self._sheet.error_at(row.line, _UNUSED.fill(reason)).text)
