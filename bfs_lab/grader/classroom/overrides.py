"""Read a sheet of overrides, in which the teacher writes decisions about marks and students."""

import hashlib
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from ...text.errors import UserError
from ...text.language import Text
from ...text.sheets import Sheet, cell, find_column, find_header_row, normalized
from .records import Subject
from .roster import NAME, NUMBER

_COLUMNS = {
    "name": NAME,
    "id": f"id|{NUMBER}",
    "score": "score|marks?|grade|得点|点数|評点",
    "comment": "comments?|note|コメント|講評|備考",
    "file": "file|ファイル名?",
    "attempt": "attempt|提出回",
    "work": "work|提出物",
}
_SUBJECTS: tuple[Subject, ...] = "score", "comment", "file", "attempt"
_REMOVE = re.compile(r"\((remove|取消|取り消し)\)")
_NUMBER = r"[0-9]{1,6}(?:\.[0-9]+)?"
_SCORE = re.compile(rf"(?P<points>{_NUMBER})点?(?:(?P<percent>%)|/(?P<out_of>{_NUMBER})点?)?")
_SEEN_KIND = "bfs-lab overrides seen"
_NEEDS_HEADER = Text(
    "見出しの行が必要です。例: 学生,得点,コメント,ファイル",
    "The first row must name the columns, like: student,score,comment,file",
)
_TOO_MANY_CELLS = Text(
    '見出しより列が多い行です。コンマを含むコメントは " で囲みます。',
    "This row has more cells than the header. If a comment contains a comma, put it in double quotes.",
)
_BAD_SCORE = Text(
    "得点は 0 以上 {:g} 以下の数か、80% や 8/10 の形にします（Excel では日付にならないよう '8/10 と入力します。取り消すには「(取消)」と書きます）: {!r}",
    "A score is a number from 0 to {:g}, or is written like 8/10 or 80% (in Excel, type '8/10, or it becomes a date), not {!r}. To remove a score, write (remove).",
)


class OverrideRow(NamedTuple):
    line: int
    name: str
    id: str
    work: str  # The key of an attempt. If it is given, the row says whose work that is.
    values: dict[Subject, str | None]  # The filled cells. None asks to remove a decision.
    is_bare: bool  # Whether the score is a bare number, rather than 8/10 or 80%.
    key: str  # A digest that changes whenever the teacher edits the row.


def read_overrides(sheet: Sheet, maximum: float) -> list[OverrideRow]:
    """Read the rows that decide something. A row that starts with # is a comment."""
    numbered = enumerate(sheet.rows, 1)
    filled = [(number, row) for number, row in numbered if any(row) and not row[0].startswith("#")]
    header = find_header_row([row for _, row in filled], f"{NAME}|{_COLUMNS['id']}", 0)
    (first, headers), *body = filled[header:] or [(1, [])]
    columns = {name: find_column(headers, pattern) for name, pattern in _COLUMNS.items()}
    decides = any(columns[name] is not None for name in [*_SUBJECTS, "work"])
    if columns["name"] is columns["id"] is None or not decides:
        raise sheet.error_at(first, _NEEDS_HEADER)
    rows = []
    for line, row in body:
        if any(map(str.strip, row[len(headers) :])):
            raise sheet.error_at(line, _TOO_MANY_CELLS)
        cells = {name: cell(row, column) for name, column in columns.items()}
        rows.append(_read_row(sheet, line, cells, maximum))
    return [row for row in rows if row.values or row.work]


def is_removal(text: str) -> bool:
    return bool(_REMOVE.fullmatch(normalized(text)))


def _read_row(sheet: Sheet, line: int, cells: Mapping[str, str], maximum: float) -> OverrideRow:
    filled = [subject for subject in _SUBJECTS if cells[subject]]
    values = {subject: None if is_removal(cells[subject]) else cells[subject] for subject in filled}
    score, is_bare = None, False
    if typed := values.get("score"):
        score, is_bare = read_score(typed, maximum)
        if score is None:
            raise sheet.error_at(line, _BAD_SCORE.fill(maximum, typed))
        values["score"] = str(score)
    # `.seen.json` stores this digest, so a row that format 1 could read keeps the one that it had.
    written = [normalized(cells["name"]), normalized(cells["id"])]
    decided = [score if is_bare else cells["score"] or None, cells["comment"], cells["file"]]
    text = json.dumps([*written, *decided, *filter(None, [cells["attempt"], cells["work"]])])
    key = hashlib.sha256(text.encode()).hexdigest()[:16]
    return OverrideRow(line, cells["name"], cells["id"], cells["work"], values, is_bare, key)


def read_score(text: str, maximum: float) -> tuple[float | None, bool]:
    """Return a score on the task's scale (None if it is not one), and whether it was bare."""
    if not (match := _SCORE.fullmatch(normalized(text.replace(",", ".")))):
        return None, False
    points, out_of = float(match["points"]), 100 if match["percent"] else match["out_of"]
    if out_of is None:
        return (points if points <= maximum else None), True
    is_possible = float(out_of) > 0 and points <= float(out_of)
    return (
        min(round(points * maximum / float(out_of), 4), maximum) if is_possible else None
    ), False


def read_seen(name: str, text: str) -> dict[str, str]:
    """Read the record that maps each override's key to the work that it was first applied to."""
    with suppress(ValueError, TypeError, KeyError, AttributeError):
        data = json.loads(text)
        if (data["kind"], data["format"]) == (_SEEN_KIND, 1):
            return {str(key): str(work) for key, work in data["seen"].items()}
    message = Text(
        "{} は bfs-lab の記録（形式 1）として読めません。別の場所へ移してください。",
        "{} is not bfs-lab's record of overrides (format 1). Move it to another folder.",
    )
    raise UserError(message.fill(name))


def seen_text(seen: Mapping[str, str]) -> str:
    return json.dumps({"kind": _SEEN_KIND, "format": 1, "seen": seen}, indent=1) + "\n"
