"""Read the sheet of overrides: the teacher's own marks, comments and choices of file to grade."""

import hashlib
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ...text.errors import UserError
from ...text.language import Text
from ...text.sheets import Sheet, cell, find_column, find_header_row, normalized
from ..marks.model import Override, Result
from ..submissions.programs import matches_file_name
from .roster import NAME, NUMBER

_COLUMNS = {
    "name": NAME,
    "id": f"id|{NUMBER}",
    "score": "score|marks?|grade|得点|点数|評点",
    "comment": "comments?|note|コメント|講評|備考",
    "file": "file|ファイル名?",
}
_SEEN_KIND = "bfs-lab overrides seen"
_CHANGED = Text(
    "教員の指定より後に、提出物が変わっています。見直して、指定の行を書き換えてください。",
    "The work has changed since your override. Check the work again, and update its row in the overrides.",
)
_NOT_APPLIED = Text(
    "指定のファイル {} は、この学生を採点し直すと使われます。",
    "The file that you chose, {}, takes effect when this student is graded again.",
)


class OverrideRow(NamedTuple):
    sheet: Sheet
    line: int
    name: str
    id: str
    override: Override

    @property
    def key(self) -> str:
        """Return a digest that changes whenever the teacher edits the row."""
        text = json.dumps([normalized(self.name), normalized(self.id), *self.override[:3]])
        return hashlib.sha256(text.encode()).hexdigest()[:16]


def read_overrides(sheet: Sheet, maximum: float) -> list[OverrideRow]:
    """Read the rows that override something. A row that starts with # is a comment."""
    numbered = enumerate(sheet.rows, 1)
    filled = [(number, row) for number, row in numbered if any(row) and not row[0].startswith("#")]
    header = find_header_row([row for _, row in filled], f"{NAME}|{_COLUMNS['id']}", 0)
    (first, headers), *body = filled[header:] or [(1, [])]
    columns = {name: find_column(headers, pattern) for name, pattern in _COLUMNS.items()}
    if (
        columns["name"] is columns["id"] is None
        or columns["score"] is columns["comment"] is columns["file"] is None
    ):
        cause = Text(
            "見出しの行が必要です。例: 学生,得点,コメント,ファイル",
            "The first row must name the columns, like: student,score,comment,file",
        )
        raise sheet.error_at(first, cause)
    rows = []
    for number, row in body:
        cells = {name: cell(row, column) for name, column in columns.items()}
        if any(map(str.strip, row[len(headers) :])):
            cause = Text(
                '見出しより列が多い行です。コンマを含むコメントは " で囲みます。',
                "This row has more cells than the header. If a comment contains a comma, put it in double quotes.",
            )
            raise sheet.error_at(number, cause)
        score = normalized(cells["score"].replace(",", ".")).removesuffix("点")
        if score and not (
            re.fullmatch(r"[0-9]{1,6}(\.[0-9]+)?", score) and float(score) <= maximum
        ):
            cause = Text(
                "得点は 0 以上 {:g} 以下の数にします: {!r}",
                "A score is a number from 0 to {:g}, not {!r}.",
            )
            raise sheet.error_at(number, cause.fill(maximum, cells["score"]))
        override = Override(float(score) if score else None, cells["comment"], cells["file"], "")
        if score or override.comment or override.file:
            rows.append(OverrideRow(sheet, number, cells["name"], cells["id"], override))
    return rows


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


def with_override_warnings(result: Result) -> Result:
    """Add the reasons, if any, why the teacher should check this result's override again."""
    if not (override := result.override):
        return result
    warnings = [_CHANGED] if override.work != result.work else []
    if override.file and result.file and not matches_file_name(result.file, override.file):
        warnings.append(_NOT_APPLIED.fill(override.file))
    return replace(result, review=[*warnings, *result.review])
