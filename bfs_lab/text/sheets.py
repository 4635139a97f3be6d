"""A spreadsheet as rows of text: CSV, a zip that holds one, or the first sheet of an .xlsx."""

import csv
import io
import re
import unicodedata
import zipfile
from datetime import datetime
from typing import Any, NamedTuple

from .errors import LimitError, UserError
from .files import decode, too_many_bytes
from .language import Text

HEADER_ROWS = 10
MAX_SHEET_BYTES, _MOST_ROWS = 20_000_000, 20_000
_CHANGED_BY_EXCEL = re.compile(
    r"0[0-9]+|[0-9]{12,}|[0-9]+[Ee][0-9]+|[0-9]+[-/][0-9]+(?:[-/][0-9]+)?"
)


class Sheet(NamedTuple):
    name: str
    rows: list[list[str]]
    delimiter: str = ","


class _AsText:
    """Not a str, so that excel_csv does not take it for a user's formula."""

    def __init__(self, text: str) -> None:
        self._text = text

    def __str__(self) -> str:
        return f'="{self._text}"'


def kept_by_excel(text: str) -> object:
    """Excel would turn 0012345 into 12345, and 24E101 into 2.4E+102."""
    return _AsText(text) if _CHANGED_BY_EXCEL.fullmatch(text) else text


def excels_number(text: str) -> float | None:
    """What Excel makes of a student number. It is the same before and after such a change."""
    is_number = re.fullmatch(r"[0-9]{1,15}|[0-9]+(\.[0-9]+)?e\+?[0-9]{1,3}", text)
    return number if is_number and 99 < (number := float(text)) < 1e308 else None


def bare(cell: str) -> str:
    """Without what keeps it as text in Excel."""
    return re.sub(r"""^="(.*)"$|^'(?=[0-9=+@-])""", lambda found: found[1] or "", cell.strip())


def squeezed(text: str) -> str:
    """For comparing names and headers: one width, one case, and no spaces."""
    return re.sub(r"[\s_,、・\u200b\ufeff]", "", unicodedata.normalize("NFKC", text).casefold())


def cell(row: list[str], column: int | None) -> str:
    return bare(row[column]) if column is not None and column < len(row) else ""


def column_of(headers: list[str], pattern: str) -> int | None:
    return next(
        (n for n, each in enumerate(headers) if re.fullmatch(pattern, squeezed(each))), None
    )


def header_row(rows: list[list[str]], pattern: str, otherwise: int) -> int:
    """The first near the top that has such a column, since a title may stand above."""
    tops = enumerate(rows[:HEADER_ROWS])
    return next((n for n, row in tops if column_of(row, pattern) is not None), otherwise)


def read_table(content: str | bytes, name: str) -> Sheet:
    data = content.encode() if isinstance(content, str) else content
    if len(data) > MAX_SHEET_BYTES:
        raise too_many_bytes(name, MAX_SHEET_BYTES)
    sheet = _unzipped(data, name) if data.startswith(b"PK\x03\x04") else _csv(data, name)
    if len(sheet.rows) > _MOST_ROWS:
        raise LimitError(
            Text("{} は {:,} 行までです。", "{}: the limit is {:,} rows.").fill(name, _MOST_ROWS)
        )
    if not any(map(str.strip, (each for row in sheet.rows for each in row))):
        raise UserError(Text("{} は空です。", "{} is empty.").fill(name))
    return sheet


def _csv(data: bytes, name: str) -> Sheet:
    text = decode(data, name)
    opening = re.sub('"[^"]*"', "", text[:20_000]).strip().split("\n")[:3]
    delimiter = max(
        ",\t;", key=lambda sign: (sum(sign in x for x in opening), opening[0].count(sign))
    )
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, strict=delimiter != "\t")
    try:
        # A chat's fence round the sheet is no student. One inside a cell is the user's text.
        rows = [[] if len(row) == 1 and re.fullmatch(r"```\w*", row[0]) else row for row in reader]
        return Sheet(name, rows, delimiter)
    except csv.Error as error:
        message = Text(
            "{} {} 行目: CSV として読めません（{}）。", "{} line {}: this is not CSV ({})."
        )
        raise UserError(message.fill(name, reader.line_num, error)) from None


def _unzipped(data: bytes, name: str) -> Sheet:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(each.file_size for each in archive.infolist()) > 10 * MAX_SHEET_BYTES:
                raise too_many_bytes(name, 10 * MAX_SHEET_BYTES)
            if "xl/workbook.xml" in archive.namelist():
                return _workbook(data, name)
            [only] = (
                x for x in archive.namelist() if x.lower().endswith(".csv") and "__MACOSX" not in x
            )
            return _csv(archive.read(only), name)
    except UserError:
        raise
    except Exception as error:  # a damaged file fails in many ways, in zipfile and in openpyxl
        message = Text(
            "{} は、.xlsx としても、CSV が一つ入った zip としても読めません（{}）。",
            "{} is neither an .xlsx nor a zip with one CSV ({}).",
        )
        raise UserError(message.fill(name, type(error).__name__)) from None


def _workbook(data: bytes, name: str) -> Sheet:
    try:
        import openpyxl
    except ImportError:
        message = Text(
            "{} を読むには openpyxl が必要です。python -m pip install openpyxl を実行するか、Excel で CSV として保存してください。",
            "Reading {} needs openpyxl. Run `python -m pip install openpyxl`, or save it from Excel as CSV.",
        )
        raise UserError(message.fill(name)) from None
    from openpyxl.utils.escape import unescape

    first = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets[0]
    first.reset_dimensions()  # some exports state a wrong size
    rows = ([unescape(_shown(each)).replace("\r", "") for each in row] for row in first.iter_rows())
    return Sheet(name, [row for row in rows if any(row)])


def _shown(entry: Any) -> str:
    value = entry.value
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds")
    if type(value) is int and set(entry.number_format) == {"0"}:
        return str(value).zfill(len(entry.number_format))
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
