"""Write the marks into a copy of the teacher's roster, and change nothing else in it."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress

from ...text.errors import Remedy, UserError
from ...text.files import excel_csv
from ...text.language import Text, listing, same
from ...text.sheets import as_excel_text, cell, find_column, normalized, read_table, unwrapped
from ..marks.model import Result
from .matching import RosterMatch
from .roster import Person, Roster

_SCORE = "score|marks?|grade|得点|点数|評点|評定"
_ASSIGNMENT = re.compile(r"(?s)(.*) \(([0-9]+)\)")
_JAPANESE_DATES = Text(
    "Moodle は日本語の日時を読めないため、採点済みの学生を飛ばします。アップロードの画面で「スプレッドシートよりも最近に…」をチェックしてください。",
    "Moodle cannot read its own Japanese dates, and skips students who have a grade. When uploading, tick the box that allows updating newer records.",
)


class Gradebook:
    """Creating one checks that the marks can be written, so that a bad roster wastes no work."""

    def __init__(self, roster: Roster, column: str | None = None) -> None:
        self._roster, headers = roster, roster.headers
        self._title = column or ""
        self._maxima: dict[Person, float] = {}
        if roster.kind == "moodle":
            self._column = self._moodle_column()
        elif roster.kind == "canvas":
            self._column = self._canvas_column(column)
        else:
            found = find_column(headers, re.escape(normalized(column)) if column else _SCORE)
            self._column = max(map(len, roster.sheet.rows)) if found is None else found

    def _moodle_column(self) -> int:
        roster = self._roster
        grade = find_column(roster.headers, "grade|評点|評定")
        maximum = find_column(roster.headers, "maximumgrade|最大評[点定]")
        if grade is None or find_column(roster.headers, "scale|評価尺度") is not None:
            message = Text(
                "{} には点数の「評点」列がありません。評価尺度ではなく、点数で評定する課題にしてください。",
                "{} has no Grade column in points. An assignment with a scale cannot take marks.",
            )
            raise UserError(message.fill(roster.sheet.name))
        for person in roster.people if maximum is not None else ():
            self._maxima[person] = self._read_maximum(person.row, maximum)
        return grade

    def _canvas_column(self, wanted: str | None) -> int:
        """Find the assignment's column by its title or number, and read its maximum grade."""
        roster, headers = self._roster, self._roster.headers
        columns = range(headers.index("Section") + 1, len(headers))
        titles = {index: _ASSIGNMENT.fullmatch(headers[index]) for index in columns}
        assignments = {index: title for index, title in titles.items() if title}
        found = [
            index
            for index, title in assignments.items()
            if wanted is None or normalized(wanted) in map(normalized, title.group(0, 1, 2))
        ]
        if wanted and not assignments:
            found = [index for index in columns if normalized(wanted) == normalized(headers[index])]
        if len(found) != 1:
            message = Text(
                "{} のどの課題に書くか、一つに決まりません。課題: {}。",
                "Which assignment of {} gets the marks? It has: {}.",
            )
            listed = ", ".join(title[0] for title in assignments.values()) or "-"
            raise UserError(message.fill(roster.sheet.name, listed), Remedy("column"))
        for index, row in enumerate(roster.sheet.rows[:5]):
            if "pointspossible" in map(normalized, row[:2]):
                self._maxima = dict.fromkeys(roster.people, self._read_maximum(index, found[0]))
                break
        return found[0]

    def _read_maximum(self, row: int, column: int | None) -> float:
        """Read a maximum grade such as 20, 20.00, 20,00 or 1,000.00. A # marks its decimal point."""
        written = cell(self._roster.sheet.rows[row], column)
        text = normalized(re.sub(r"[.,](?=\d{1,2}$)", "#", written))
        if not re.fullmatch(r"[0-9.]*[1-9][0-9.]*(#[0-9]+)?|0#[0-9]*[1-9][0-9]*", text):
            message = Text(
                "{} {} 行目: 満点を読めません。", "{} line {}: cannot read the maximum grade."
            )
            raise UserError(message.fill(self._roster.sheet.name, row + 1))
        return float(text.replace(".", "").replace("#", ".") if "#" in text else text)

    def _reason_to_skip(self, person: Person, result: Result) -> Text | None:
        """Return the reason to leave this student's cell as it is, or None."""
        row = self._roster.sheet.rows[person.row]
        can_change = cell(row, find_column(self._roster.headers, "gradecanbechanged|評点変更可"))
        if normalized(can_change) in ("no", "いいえ"):
            return Text("評点がロックされている", "the grade is locked")
        if cell(row, self._column).upper() in ("EX", "N/A"):
            return Text("免除されている", "excused")
        is_in_doubt = not result.marks()[0] and (result.review or not result.file)
        if not result.is_graded or (is_in_doubt and result.teachers_score is None):
            return Text("未採点か、確認が必要な 0 点", "not graded, or a 0 that needs your review")
        return None

    def notes(self, register: RosterMatch) -> Iterator[Text]:
        """Yield what the teacher should know before uploading the gradebook."""
        skipped: dict[Text, list[Text]] = {}
        for person, result in register.results.items():
            if reason := self._reason_to_skip(person, result):
                skipped.setdefault(reason, []).append(same(person.shown()))
        for reason, people in skipped.items():
            yield Text(
                "成績表の欄を変えていません（{}）: {}",
                "The gradebook was not changed for these students ({}): {}",
            ).fill(reason, listing(people))
        modified = find_column(self._roster.headers, r"最終更新日時\(評定\)")
        if any("年" in cell(row, modified) for row in self._roster.sheet.rows):
            yield _JAPANESE_DATES

    def text(self, register: RosterMatch, lang: str) -> str:
        """Return the gradebook as CSV, with each score scaled to the platform's maximum grade."""
        roster = self._roster
        rows = [row and [*row, *[""] * (self._column + 1 - len(row))] for row in roster.sheet.rows]
        if roster.header >= 0 and not rows[roster.header][self._column]:
            rows[roster.header][self._column] = self._title or Text("得点", "score").say(lang)
        for person, result in register.results.items():
            if not self._reason_to_skip(person, result):
                score, maximum = result.marks()
                scaled = f"{score * self._maxima.get(person, maximum) / maximum:.2f}"
                rows[person.row][self._column] = scaled.rstrip("0").rstrip(".")
        if roster.kind == "plain":
            return excel_csv([as_excel_text(unwrapped(value)) for value in row] for row in rows)
        text = io.StringIO()
        # PHP reads a backslash before a quote as an escape, and would lose the following rows.
        writer = csv.writer(text, delimiter=roster.sheet.delimiter)
        for row in filter(None, rows):
            writer.writerow([_without_php_escape(value, roster.sheet.delimiter) for value in row])
        return "\ufeff" + text.getvalue()

    def is_earlier_output(self, content: str | bytes) -> bool:
        """Say whether an earlier run wrote this file: it differs from the roster only in marks."""

        def without_marks(rows: list[list[str]]) -> list[list[str]]:
            other_rows = (row[: self._column] + row[self._column + 1 :] for row in rows)
            other_cells = (map(normalized, map(unwrapped, row)) for row in other_rows)
            return [kept for row in other_cells if (kept := [*filter(None, row)])]

        with suppress(UserError):
            is_ours = content[:3] == "\ufeff".encode() and content[-2:] == b"\r\n"
            unmarked = without_marks(self._roster.sheet.rows)
            return is_ours and without_marks(read_table("", content).rows) == unmarked
        return False


def _without_php_escape(text: str, delimiter: str) -> str:
    is_quoted = any(sign in text for sign in (delimiter, '"', "\n"))
    return re.sub(r'\\(?="|\Z)', r"\\ ", text) if is_quoted else text
