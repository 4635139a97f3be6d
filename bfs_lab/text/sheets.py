"""Read a spreadsheet as rows of text: a CSV, a zip with one CSV, or an .xlsx's first sheet."""

import csv
import io
import re
import unicodedata
import zipfile
from datetime import datetime
from typing import Any, NamedTuple

import openpyxl
from openpyxl.utils.escape import unescape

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

    def error_at(self, line: int, cause: Text) -> UserError:
        message = Text("{} {} 行目: {}", "{} line {}: {}").fill(self.name, line, cause)
        return UserError(message, file=self.name, line=line)


class _AsText:
    """A formula that shows a text. It is not a str, so that excel_csv does not escape it."""

    def __init__(self, text: str) -> None:
        self._text = text

    def __str__(self) -> str:
        return f'="{self._text}"'


def as_excel_text(text: str) -> object:
    """Protect a value that Excel would change, as 0012345 to 12345 or 24E101 to 2.4E+102."""
    return _AsText(text) if _CHANGED_BY_EXCEL.fullmatch(text) else text


def excel_number(text: str) -> float | None:
    """Return the number that Excel reads a student number as: 12345.0 for "0012345"."""
    is_number = re.fullmatch(r"[0-9]{1,15}|[0-9]+(\.[0-9]+)?e\+?[0-9]{1,3}", text)
    return number if is_number and 99 < (number := float(text)) < 1e308 else None


def unwrapped(cell: str) -> str:
    """Remove the ="..." or the apostrophe that makes Excel treat a cell as text."""
    return re.sub(r"""^="(.*)"$|^'(?=[0-9=+@-])""", lambda found: found[1] or "", cell.strip())


def normalized(text: str) -> str:
    """Prepare a name or header for comparison, ignoring width, case, spaces and commas."""
    return re.sub(r"[\s_,、・\u200b\ufeff]", "", unicodedata.normalize("NFKC", text).casefold())


def cell(row: list[str], column: int | None) -> str:
    return unwrapped(row[column]) if column is not None and column < len(row) else ""


def find_columns(headers: list[str], pattern: str) -> list[int]:
    """Return the indexes of the headers whose normalized form matches the pattern."""
    return [index for index, text in enumerate(headers) if re.fullmatch(pattern, normalized(text))]


def find_column(headers: list[str], pattern: str) -> int | None:
    return next(iter(find_columns(headers, pattern)), None)


def find_header_row(rows: list[list[str]], pattern: str, default: int) -> int:
    """Find the first row near the top with a matching header. A title may come before it."""
    top_rows = enumerate(rows[:HEADER_ROWS])
    return next((index for index, row in top_rows if find_columns(row, pattern)), default)


def read_table(name: str, content: str | bytes) -> Sheet:
    data = content.encode() if isinstance(content, str) else content
    if len(data) > MAX_SHEET_BYTES:
        raise too_many_bytes(name, MAX_SHEET_BYTES)
    sheet = _read_zip(data, name) if data.startswith(b"PK\x03\x04") else _read_csv(data, name)
    if len(sheet.rows) > _MOST_ROWS:
        message = Text("{} は {:,} 行までです。", "{}: the limit is {:,} rows.")
        raise LimitError(message.fill(name, _MOST_ROWS))
    if not any(map(str.strip, (text for row in sheet.rows for text in row))):
        raise UserError(Text("{} は空です。", "{} is empty.").fill(name))
    return sheet


def _read_csv(data: bytes, name: str) -> Sheet:
    text = decode(data, name)
    opening = re.sub('"[^"]*"', "", text[:20_000]).strip().split("\n")[:3]
    delimiter = max(
        ",\t;", key=lambda sign: (sum(sign in line for line in opening), opening[0].count(sign))
    )
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, strict=delimiter != "\t")
    try:
        # Drop a Markdown code fence around the sheet, but keep one that is inside a cell.
        rows = [[] if len(row) == 1 and re.fullmatch(r"```\w*", row[0]) else row for row in reader]
        return Sheet(name, rows, delimiter)
    except csv.Error as error:
        message = Text(
            "{} {} 行目: CSV として読めません（{}）。", "{} line {}: this is not CSV ({})."
        )
        raise UserError(message.fill(name, reader.line_num, error)) from None


def _read_zip(data: bytes, name: str) -> Sheet:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > 10 * MAX_SHEET_BYTES:
                raise too_many_bytes(name, 10 * MAX_SHEET_BYTES)
            if "xl/workbook.xml" in archive.namelist():
                return _read_workbook(data, name)
            paths = (path for path in archive.namelist() if "__MACOSX" not in path)
            [only] = (path for path in paths if path.lower().endswith(".csv"))
            return _read_csv(archive.read(only), name)
    except UserError:
        raise
    except Exception as error:  # zipfile and openpyxl raise many kinds of error for a bad file.
        message = Text(
            "{} は、.xlsx としても、CSV が一つ入った zip としても読めません（{}）。",
            "{} is neither an .xlsx nor a zip with one CSV ({}).",
        )
        raise UserError(message.fill(name, type(error).__name__)) from None


def _read_workbook(data: bytes, name: str) -> Sheet:
    first = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets[0]
    first.reset_dimensions()  # Some exported files state the wrong size.
    rows = (
        [unescape(_cell_text(entry)).replace("\r", "") for entry in row]
        for row in first.iter_rows()
    )
    return Sheet(name, [row for row in rows if any(row)])


def _cell_text(entry: Any) -> str:
    """Return a workbook cell's value as text, with the leading zeros that its format shows."""
    value = entry.value
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds")
    if type(value) is int and set(entry.number_format) == {"0"}:
        return str(value).zfill(len(entry.number_format))
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
