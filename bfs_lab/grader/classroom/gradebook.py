"""Write the file that takes this task's marks back to the platform, and changes nothing else."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, count

from ...text.errors import UserError
from ...text.files import excel_csv
from ...text.language import Text, listing, same
from ...text.sheets import as_excel_text, cell, find_column, find_columns, normalized, unwrapped
from ..marks.model import Result
from .mark_column import BLACKBOARD_HEADING, find_mark_column, is_filled
from .matching import RosterMatch
from .roster import Person, Roster, read_roster

_MODIFIED = r"lastmodified\(grade\)|最終更新日時\(評定\)"
_COMMENTS = "feedbackcomments?|フィードバックコメント"
# Moodle accepts these headers only as it spells them.
_MOODLE_SPELLINGS = {
    normalized(header): header
    for header in ("Identifier", "Grade", "Last modified (grade)", "最終更新日時 (評定)")
}
_JAPANESE_DATE = re.compile(r"(\d{4})年 *(\d+)月 *(\d+)日 *(?:\(\w+\))? *(\d+):(\d\d)")
_UNREADABLE_DATES = Text(
    "Moodle は日本語の日時を読めないため、採点済みの学生を飛ばします。アップロードの画面で「スプレッドシートよりも最近に…」をチェックしてください。",
    "Moodle cannot read its own Japanese dates, and skips students who have a grade. When uploading, tick the box that allows updating newer records.",
)
_ZEROS = Text(
    "新しい Moodle は、アップロードした 0 点を保存しないことがあります。次の学生の評点を Moodle で確かめてください: {}",
    "A recent Moodle may not save an uploaded 0. Check these students' grades in Moodle: {}",
)


class Gradebook:
    """Creating one checks that the marks can be written, so that a bad roster wastes no work."""

    def __init__(self, roster: Roster, column: str | None = None) -> None:
        self._roster, self._wanted = roster, column
        self._column, self._maxima = find_mark_column(roster, column)
        self._can_change = find_column(roster.headers, "gradecanbechanged|評点変更可")
        self._modified = find_column(roster.headers, _MODIFIED)

    def _reason_to_skip(self, person: Person, result: Result) -> Text | None:
        """Return the reason to leave this student's cell as it is, or None."""
        row = self._roster.sheet.rows[person.row]
        if normalized(cell(row, self._can_change)) in ("no", "いいえ"):
            return Text("評点がロックされている", "the grade is locked")
        if cell(row, self._column).upper() in ("EX", "N/A"):
            return Text("免除されている", "excused")
        if self._roster.kind == "plain" and is_filled(self._roster, person, self._column):
            return Text("すでに記入されている", "the cell is already filled")
        return result.withheld

    def _marks(self, register: RosterMatch) -> dict[Person, str]:
        """Return the marks to enter, in the roster's order and scaled to the column's maximum."""
        marks = {}
        for person, result in sorted(register.results.items(), key=lambda pair: pair[0].row):
            if not self._reason_to_skip(person, result):
                score, maximum = result.marks()
                scaled = f"{score * self._maxima.get(person, maximum) / maximum:.2f}"
                marks[person] = scaled.rstrip("0").rstrip(".")
        return marks

    def notes(self, register: RosterMatch, with_withheld: bool = True) -> Iterator[Text]:
        """Yield what the teacher should know before uploading the gradebook."""
        skipped: dict[Text, list[Text]] = {}
        for person, result in register.results.items():
            reason = self._reason_to_skip(person, result)
            if reason and (with_withheld or reason != result.withheld):
                skipped.setdefault(reason, []).append(same(person.shown()))
        for reason, people in skipped.items():
            yield Text(
                "成績表の欄を変えていません（{}）: {}",
                "The gradebook was not changed for these students ({}): {}",
            ).fill(reason, listing(people))
        if self._roster.kind == "moodle":
            marks = self._marks(register)
            if zeros := [same(person.shown()) for person, mark in marks.items() if mark == "0"]:
                yield _ZEROS.fill(listing(zeros))
            if any("年" in self._modified_time(person) for person in marks):
                yield _UNREADABLE_DATES

    def text(self, register: RosterMatch, lang: str) -> str:
        """Return the gradebook as CSV. A platform gets only the students who have a mark."""
        marks = self._marks(register)
        if self._roster.kind == "moodle":
            return _platform_csv(self._moodle_rows(marks))
        if self._roster.kind == "canvas":
            return _platform_csv(self._canvas_rows(marks))
        rows = self._filled_copy(marks, lang)
        assignments = [*map(BLACKBOARD_HEADING.search, self._roster.headers)]
        if any(assignments):
            others = {index for index, found in enumerate(assignments) if found} - {self._column}
            kept = (rows[index] for index in [self._roster.header, *(one.row for one in marks)])
            return _platform_csv(
                [text for index, text in enumerate(row) if index not in others] for row in kept
            )
        return excel_csv([as_excel_text(unwrapped(value)) for value in row] for row in rows)

    def _moodle_rows(self, marks: dict[Person, str]) -> Iterator[list[str]]:
        """Leave out the comments, because an empty or old one would replace the one in Moodle."""
        headers = self._roster.headers
        # A site can reword the comments' header, but they always follow the required columns.
        last = max(
            self._column,
            *find_columns(headers, f"{_MODIFIED}|identifier|id|最大評[点定]|maximumgrade"),
        )
        kept = sorted(set(range(last + 1)) - set(find_columns(headers, _COMMENTS)))
        yield [_MOODLE_SPELLINGS.get(normalized(headers[index]), headers[index]) for index in kept]
        for person, mark in marks.items():
            cells: dict[int | None, str] = dict(enumerate(self._roster.sheet.rows[person.row]))
            cells |= {self._column: mark, self._modified: self._modified_time(person)}
            yield [cells.get(index, "") for index in kept]

    def _modified_time(self, person: Person) -> str:
        """Return the time in a form that Moodle can read, so that it still protects newer grades."""
        written = cell(self._roster.sheet.rows[person.row], self._modified)
        date = _JAPANESE_DATE.fullmatch(written)
        return "{}-{:0>2}-{:0>2} {:0>2}:{}".format(*date.groups()) if date else written

    def _canvas_rows(self, marks: dict[Person, str]) -> Iterator[list[str]]:
        """Write no other assignment, because Canvas takes every cell that differs as a change."""
        roster = self._roster
        section = find_column(roster.headers, "section")
        yield ["Student", "ID", "Section", roster.headers[self._column].strip()]
        for person, mark in marks.items():
            yield [person.name, person.id, cell(roster.sheet.rows[person.row], section), mark]

    def _filled_copy(self, marks: dict[Person, str], lang: str) -> list[list[str]]:
        roster = self._roster
        rows = [
            row and row + [""] * (self._column + 1 - len(row)) for row in roster.sheet.all_rows()
        ]
        if roster.header >= 0 and not rows[roster.header][self._column]:
            title, taken = Text("得点", "score").say(lang), {*map(normalized, roster.headers)}
            titles = chain([title], (f"{title} {number}" for number in count(2)))
            unused = next(title for title in titles if normalized(title) not in taken)
            rows[roster.header][self._column] = self._wanted or unused
        for person, mark in marks.items():
            rows[person.row][self._column] = mark
        return rows

    def is_earlier_output(self, content: str | bytes) -> bool:
        """Say whether a file may be an earlier gradebook of this class, by its form and students."""
        if content[:3] != "\ufeff".encode() or content[-2:] != b"\r\n":
            return False
        with suppress(UserError):
            return not _listed(read_roster("", content)).isdisjoint(_listed(self._roster))
        return content.splitlines()[1:] == []  # No student had a mark, so it has only headers.


def _listed(roster: Roster) -> set[str]:
    return {person.id or person.name or person.shown() for person in roster.people}


def _platform_csv(rows: Iterable[list[str]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([*map(_without_php_escape, row)] for row in rows)
    return "\ufeff" + text.getvalue()


def _without_php_escape(text: str) -> str:
    """PHP reads a backslash before a quote as an escape, and would lose the following rows."""
    is_quoted = any(sign in text for sign in ',"\n')
    return re.sub(r'\\(?="|\Z)', r"\\ ", text) if is_quoted else text
