"""The teacher's own sheet, with the marks filled in and nothing else changed."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress

from ...text.errors import Remedy, UserError
from ...text.files import excel_csv
from ...text.language import Text, listing, same
from ...text.sheets import bare, cell, column_of, kept_by_excel, read_table, squeezed
from ..marks.model import Result
from .matching import Register
from .roster import Person, Roster

_SCORE = "score|marks?|grade|得点|点数|評点|評定"
_ASSIGNMENT = re.compile(r"(?s)(.*) \(([0-9]+)\)")
_STALE_DATES = Text(
    "Moodle は日本語の日時を読めないため、採点済みの学生を飛ばします。アップロードの画面で「スプレッドシートよりも最近に…」をチェックしてください。",
    "Moodle cannot read its own Japanese dates, and skips students who have a grade. When uploading, tick the box that allows updating newer records.",
)


class Gradebook:
    """Making one raises what would keep it from being written, before any work is done."""

    def __init__(self, roster: Roster, column: str | None = None) -> None:
        self._roster, headers = roster, roster.headers
        self._title = column or ""
        self._maxima: dict[Person, float] = {}
        if roster.kind == "moodle":
            self._column = self._moodle_column()
        elif roster.kind == "canvas":
            self._column = self._canvas_column(column)
        else:
            found = column_of(headers, re.escape(squeezed(column)) if column else _SCORE)
            self._column = max(map(len, roster.sheet.rows)) if found is None else found

    def _moodle_column(self) -> int:
        roster = self._roster
        grade = column_of(roster.headers, "grade|評点|評定")
        most = column_of(roster.headers, "maximumgrade|最大評[点定]")
        if grade is None or column_of(roster.headers, "scale|評価尺度") is not None:
            message = Text(
                "{} には点数の「評点」列がありません。評価尺度ではなく、点数で評定する課題にしてください。",
                "{} has no Grade column in points. An assignment with a scale cannot take marks.",
            )
            raise UserError(message.fill(roster.sheet.name))
        for person in roster.people if most is not None else ():
            self._maxima[person] = self._maximum(person.row, most)
        return grade

    def _canvas_column(self, wanted: str | None) -> int:
        roster, headers = self._roster, self._roster.headers
        rows = roster.sheet.rows
        points = next(
            (n for n, row in enumerate(rows[:5]) if "pointspossible" in map(squeezed, row[:2])),
            None,
        )
        titles = {
            n: _ASSIGNMENT.fullmatch(x)
            for n, x in enumerate(headers)
            if n > headers.index("Section")
        }
        assignments = {n: title for n, title in titles.items() if title}
        found = [
            n
            for n, title in (assignments or {}).items()
            if wanted is None or squeezed(wanted) in map(squeezed, (title[0], title[1], title[2]))
        ] or [
            n
            for n in titles
            if wanted and squeezed(wanted) == squeezed(headers[n]) and not assignments
        ]
        if len(found) != 1:
            message = Text(
                "{} のどの課題に書くか、一つに決まりません。課題: {}。",
                "Which assignment of {} gets the marks? It has: {}.",
            )
            listed = ", ".join(title[0] for title in assignments.values()) or "-"
            raise UserError(message.fill(roster.sheet.name, listed), Remedy("column"))
        if points is not None:
            self._maxima = dict.fromkeys(roster.people, self._maximum(points, found[0]))
        return found[0]

    def _maximum(self, row: int, column: int | None) -> float:
        text = squeezed(
            re.sub(r"[.,](?=\d{1,2}$)", "#", cell(self._roster.sheet.rows[row], column))
        )
        if not re.fullmatch(r"[0-9.]*[1-9][0-9.]*(#[0-9]+)?|0#[0-9]*[1-9][0-9]*", text):
            message = Text(
                "{} {} 行目: 満点を読めません。", "{} line {}: cannot read the maximum grade."
            )
            raise UserError(message.fill(self._roster.sheet.name, row + 1))
        return float(text.replace(".", "").replace("#", ".") if "#" in text else text)

    def _why_kept(self, person: Person, result: Result) -> Text | None:
        row = self._roster.sheet.rows[person.row]
        if squeezed(cell(row, column_of(self._roster.headers, "gradecanbechanged|評点変更可"))) in (
            "no",
            "いいえ",
        ):
            return Text("評点がロックされている", "the grade is locked")
        if cell(row, self._column).upper() in ("EX", "N/A"):
            return Text("免除されている", "excused")
        is_in_doubt = not result.marks()[0] and (result.review or not result.file)
        if not result.is_graded or (is_in_doubt and result.teachers_score is None):
            return Text("未採点か、確認が必要な 0 点", "not graded, or a 0 that needs your review")
        return None

    def notes(self, register: Register) -> Iterator[Text]:
        kept: dict[Text, list[Text]] = {}
        for person, result in register.results.items():
            if why := self._why_kept(person, result):
                kept.setdefault(why, []).append(same(person.shown()))
        for why, people in kept.items():
            yield Text("成績表の欄を変えていません（{}）: {}", "Left as it was ({}): {}").fill(
                why, listing(people)
            )
        modified = column_of(self._roster.headers, r"最終更新日時\(評定\)")
        if any("年" in cell(row, modified) for row in self._roster.sheet.rows):
            yield _STALE_DATES

    def text(self, register: Register, lang: str) -> str:
        roster = self._roster
        rows = [row and [*row, *[""] * (self._column + 1 - len(row))] for row in roster.sheet.rows]
        if roster.header >= 0 and not rows[roster.header][self._column]:
            rows[roster.header][self._column] = self._title or Text("得点", "score").say(lang)
        for person, result in register.results.items():
            if not self._why_kept(person, result):
                score, most = result.marks()
                scaled = f"{score * self._maxima.get(person, most) / most:.2f}"
                rows[person.row][self._column] = scaled.rstrip("0").rstrip(".")
        if roster.kind == "plain":
            return excel_csv([kept_by_excel(bare(each)) for each in row] for row in rows)
        text = io.StringIO()
        # PHP takes a backslash before a quote for an escape, and would swallow the rows below.
        safe = ([_without_escape(x, roster.sheet.delimiter) for x in row] for row in rows if row)
        csv.writer(text, delimiter=roster.sheet.delimiter).writerows(safe)
        return "\ufeff" + text.getvalue()

    def is_earlier(self, content: str | bytes) -> bool:
        """Whether a file is this sheet with other marks, as an earlier run wrote it."""

        def rest(rows: list[list[str]]) -> list[list[str]]:
            cut = (
                [squeezed(bare(x)) for n, x in enumerate(row) if n != self._column] for row in rows
            )
            return [kept for row in cut if (kept := [*filter(None, row)])]

        with suppress(UserError):
            is_ours = content[:3] == "\ufeff".encode() and content[-2:] == b"\r\n"
            return is_ours and rest(read_table(content, "").rows) == rest(self._roster.sheet.rows)
        return False


def _without_escape(text: str, delimiter: str) -> str:
    is_quoted = any(sign in text for sign in (delimiter, '"', "\n"))
    return re.sub(r'\\(?="|\Z)', r"\\ ", text) if is_quoted else text
