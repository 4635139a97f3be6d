"""Find the column of a roster that takes this task's marks, and what it is out of."""

import re
import unicodedata
from contextlib import suppress
from typing import NamedTuple

from ...text.errors import Remedy, UserError
from ...text.language import Text
from ...text.sheets import FULL_MARKS, cell, find_column, normalized
from .roster import Person, Roster

SCORE_HEADING = "score|marks?|grade|points|得点|点数|評点|評定"
BLACKBOARD_HEADING = re.compile(r"\[.*\] *\|[0-9]+$")  # Week 3 [Total Pts: 10 Score] |1234
_CANVAS_HEADING = re.compile(r"(?s)(.*) \(([0-9]+)\)")  # Week 3 (4321)
_AMOUNT = r"([0-9]+(?:[.,][0-9]+)*)"
_MAXIMUM_IN_HEADING = re.compile(
    rf"""\[[^\]:]*:[^\]0-9]*{_AMOUNT}[^\]]*\]\ *\|[0-9]+$                      # [Total Pts: 10] |12
      | [(\[]?\ *(?:\b(?:out\ of|max(?:imum)?\.?|total\ pts)|満点|配点):?\ *{_AMOUNT}.*  # (out of 10)
      | [(\[]?\ *{_AMOUNT}\ *(?:点満点|点|points?|pts?\.?|marks)\ *[)\]]?$     # (10 points)
      | [(\[]?(?<![0-9])/\ *{_AMOUNT}\ *[)\]]?$                                # /10, but not 4/10""",
    re.VERBOSE | re.IGNORECASE,
)
_NO_MARK_YET = "", "-", "needsgrading", "inprogress"


class MarkColumn(NamedTuple):
    position: int  # It is past the end of every row if the column is new.
    maxima: dict[Person, float]  # A person is absent if the sheet states no maximum.


def find_mark_column(roster: Roster, wanted: str | None = None) -> MarkColumn:
    """Find the column that the teacher named, or else the only one that can be meant."""
    if roster.kind == "moodle":
        position = _moodle_column(roster)
    elif roster.kind == "canvas":
        position = _canvas_column(roster, wanted)
    else:
        position = _plain_column(roster, wanted)
    return MarkColumn(position, _maxima(roster, position, wanted))


def column_maximum(roster: Roster | None, wanted: str | None = None) -> float | None:
    """Return what the gradebook's column is out of, or None if the roster does not say."""
    with suppress(UserError):
        return (
            max(find_mark_column(roster, wanted).maxima.values(), default=None) if roster else None
        )
    return None


def is_filled(roster: Roster, person: Person, position: int) -> bool:
    return normalized(cell(roster.sheet.rows[person.row], position)) not in _NO_MARK_YET


def _moodle_column(roster: Roster) -> int:
    grade = find_column(roster.headers, "grade|評点|評定")
    if grade is None or find_column(roster.headers, "scale|評価尺度") is not None:
        message = Text(
            "{} には点数の「評点」列がありません。評価尺度ではなく、点数で評定する課題にしてください。",
            "{} has no Grade column in points. An assignment with a scale cannot take marks.",
        )
        raise UserError(message.fill(roster.sheet.name))
    return grade


def _canvas_column(roster: Roster, wanted: str | None) -> int:
    """Find the assignment's column by its title or its number."""
    titles = enumerate(_CANVAS_HEADING.fullmatch(heading.strip()) for heading in roster.headers)
    assignments = {index: title for index, title in titles if title}
    found = [
        index
        for index, title in assignments.items()
        if wanted is None or normalized(wanted) in map(normalized, title.group(0, 1, 2))
    ]
    if wanted and not assignments:
        found = _columns_named(roster, re.escape(normalized(wanted)))
    if len(found) != 1:
        raise _which_column(roster, [title[0] for title in assignments.values()])
    return found[0]


def _plain_column(roster: Roster, wanted: str | None) -> int:
    """Take the named column, or else an empty column of scores, or else a new one."""
    if wanted:
        found = _columns_named(roster, re.escape(normalized(wanted)))
        if len(found) > 1:
            raise _which_column(roster, [roster.headers[index] for index in found])
    else:
        found = [
            index
            for index in _columns_named(roster, SCORE_HEADING)
            if not any(is_filled(roster, person, index) for person in roster.people)
        ]
    return found[0] if found else max(map(len, roster.sheet.all_rows()))


def _columns_named(roster: Roster, pattern: str) -> list[int]:
    """List the columns whose heading matches, with or without the maximum that it states."""
    headings = [unicodedata.normalize("NFKC", heading).strip() for heading in roster.headers]
    return [
        index
        for index, heading in enumerate(headings)
        if find_column([heading, _MAXIMUM_IN_HEADING.sub("", heading)], pattern) is not None
    ]


def _which_column(roster: Roster, headings: list[str]) -> UserError:
    message = Text(
        "{} のどの課題に書くか、一つに決まりません。課題: {}。",
        "Which assignment of {} gets the marks? It has: {}.",
    )
    return UserError(
        message.fill(roster.sheet.name, ", ".join(headings) or "-"),
        Remedy("column"),
        columns=headings,
    )


def _maxima(roster: Roster, position: int, wanted: str | None) -> dict[Person, float]:
    """Read the maximum from a row of maxima, from the heading, or from a column of maxima."""
    rows, is_new = roster.sheet.all_rows(), position >= len(roster.headers)
    for index, row in enumerate(rows):
        label = [next(filter(str.strip, row), "")]
        has_maxima = find_column(label, f"pointspossible|{FULL_MARKS}") is not None
        if (
            has_maxima
            and index != roster.header
            and (cell(row, position) or roster.kind == "canvas")
        ):
            return dict.fromkeys(roster.people, _number(cell(row, position), roster, index))
    heading = unicodedata.normalize("NFKC", cell(roster.headers, position) or wanted or "")
    if roster.kind == "plain" and (stated := _MAXIMUM_IN_HEADING.search(heading)):
        maximum = _number(next(filter(None, stated.groups())), roster, roster.header)
        return dict.fromkeys(roster.people, maximum)
    column = find_column(roster.headers, f"{FULL_MARKS}|最大評[点定]")
    # In a teacher's own list, a column of maxima describes only the column just before it.
    if column is None or (roster.kind != "moodle" and (is_new or column != position + 1)):
        return {}
    return {
        person: _number(cell(rows[person.row], column), roster, person.row)
        for person in roster.people
    }


def _number(written: str, roster: Roster, row: int) -> float:
    """Read a maximum grade such as 20, 20.00, 20,00 or 1,000.00. A # marks its decimal point."""
    text = normalized(re.sub(r"[.,](?=\d{1,2}$)", "#", written)).removesuffix("点")
    if not re.fullmatch(r"[0-9]*[1-9][0-9]*(\.[0-9]+)*(#[0-9]+)?|0#[0-9]*[1-9][0-9]*", text):
        cause = Text("満点を読めません。", "cannot read the maximum grade.")
        raise roster.sheet.error_at(row + 1, cause)
    is_grouped = "#" in text or text.count(".") > 1
    return float(text.replace(".", "").replace("#", ".") if is_grouped else text)
