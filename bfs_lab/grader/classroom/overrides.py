"""The teacher's own marks, comments and choices of file: a sheet with a row for each student."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from ...text.errors import UserError
from ...text.language import Text
from ...text.sheets import Sheet, cell, column_of, header_row, squeezed
from ..marks.model import Override, Result
from ..submissions.programs import is_file
from ..task_folders.case_file import Line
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
    "The work has changed since your override. Look again, and edit its row.",
)
_NOT_APPLIED = Text(
    "指定のファイル {} は、この学生を採点し直すと使われます。",
    "The file that you chose, {}, takes effect when this student is graded again.",
)


class Row(NamedTuple):
    line: Line
    name: str
    id: str
    override: Override

    @property
    def key(self) -> str:
        """It changes with any edit of the row."""
        text = json.dumps([squeezed(self.name), squeezed(self.id), *self.override[:3]])
        return hashlib.sha256(text.encode()).hexdigest()[:16]


def read_overrides(sheet: Sheet, most: float) -> list[Row]:
    filled = [
        (n, row) for n, row in enumerate(sheet.rows, 1) if any(row) and not row[0].startswith("#")
    ]
    header = header_row([row for _, row in filled], f"{NAME}|{_COLUMNS['id']}", 0)
    (first, headers), *body = filled[header:] or [(1, [])]
    columns = {name: column_of(headers, pattern) for name, pattern in _COLUMNS.items()}
    if (
        columns["name"] is columns["id"] is None
        or columns["score"] is columns["comment"] is columns["file"] is None
    ):
        cause = Text(
            "見出しの行が必要です。例: 学生,得点,コメント,ファイル",
            "The first row must name the columns, like: student,score,comment,file",
        )
        raise Line(sheet.name, first, "").fault(cause)
    rows = []
    for number, row in body:
        line, cells = Line(sheet.name, number, ""), {n: cell(row, c) for n, c in columns.items()}
        if any(map(str.strip, row[len(headers) :])):
            cause = Text(
                '見出しより列が多い行です。コンマを含むコメントは " で囲みます。',
                "This row has more cells than the first. Put a comment with a comma in quotes.",
            )
            raise line.fault(cause)
        score = squeezed(cells["score"].replace(",", ".")).removesuffix("点")
        if score and not (re.fullmatch(r"[0-9]{1,6}(\.[0-9]+)?", score) and float(score) <= most):
            cause = Text(
                "得点は 0 以上 {:g} 以下の数にします: {!r}",
                "A score is a number from 0 to {:g}, not {!r}.",
            )
            raise line.fault(cause.fill(most, cells["score"]))
        override = Override(float(score) if score else None, cells["comment"], cells["file"], "")
        if score or override.comment or override.file:
            rows.append(Row(line, cells["name"], cells["id"], override))
    return rows


def read_seen(text: str, name: str) -> dict[str, str]:
    """For each row's key, the work that it was first applied to."""
    try:
        data = json.loads(text)
        if (data["kind"], data["format"]) == (_SEEN_KIND, 1):
            return {str(key): str(work) for key, work in data["seen"].items()}
    except (ValueError, TypeError, KeyError, AttributeError):
        pass
    message = Text(
        "{} は bfs-lab の記録（形式 1）として読めません。別の場所へ移してください。",
        "{} is not bfs-lab's record of overrides (format 1). Move it away.",
    )
    raise UserError(message.fill(name))


def seen_text(seen: Mapping[str, str]) -> str:
    return json.dumps({"kind": _SEEN_KIND, "format": 1, "seen": seen}, indent=1) + "\n"


def with_flags(result: Result) -> Result:
    """With the reasons to look at its override again."""
    if not (override := result.override):
        return result
    flags = [_CHANGED] * (override.work != result.work)
    if override.file and result.file and not is_file(result.file, override.file):
        flags.append(_NOT_APPLIED.fill(override.file))
    return replace(result, review=[*flags, *result.review])
