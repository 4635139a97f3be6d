"""Read the table that a spreadsheet shows, as rows of text: a CSV, a zipped CSV or an .xlsx."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import islice
from typing import Any, NamedTuple
from xml.etree.ElementTree import iterparse

from .errors import LimitError, UserError
from .files import decode, too_many_bytes
from .language import Text

HEADER_ROWS = 10
MAX_SHEET_BYTES, _MOST_ROWS = 20_000_000, 20_000
_OPENING_BYTES = 2_000_000
_EXCELS_LAST_ROW = 1_048_576  # Excel may save empty rows down to here.
# Every sheet that we read is about people. This tells it from a cover sheet.
_HEADING_ABOUT_PEOPLE = r"""(?x:
    (?:full|first|last|family|given|sur|user|student)?name | student(?:id|number|no\.?)?
  | id(?:entifier|number)? | e-?mail(?:address)? | timestamp
  | .{0,3}(?:氏名|名前|番号) | 姓 | 名 | 学生 | フルネーム | メール(?:アドレス)? | タイムスタンプ
)"""
FULL_MARKS = r"満点|配点|outof|fullmarks|max(?:imum|\.)?(?:points|score|marks?|grade)"
_SUMMARY = re.compile(
    rf"""(?: (?:grand|sub|class)?(?:totals?|average|avg\.?|mean|median|sum|count)    # Class average
             (?:students|score|marks?)?
           | (?:クラス|全体)?(?:[合総小]?計|平均[点値]?|中央値|最[高低]点|標準偏差|人数)  # 平均点
           | {FULL_MARKS} )
         [:(]*(?:[0-9.]+(?:名|人|students)?)?\)?                                     # 計 30 名""",
    re.VERBOSE,
)
_SUMMARY_OR_NAME = re.compile("max(?:imum)?|min(?:imum)?|highest|lowest")
_CHANGED_BY_EXCEL = re.compile(
    r"0[0-9]+|[0-9]{12,}|[0-9]+[Ee][0-9]+|[0-9]+[-/][0-9]+(?:[-/][0-9]+)?"
)


class Sheet(NamedTuple):
    name: str
    rows: list[list[str]]
    delimiter: str = ","
    # The rows of totals and averages, by index. They are empty in `rows`, as they are not people.
    summaries: tuple[tuple[int, list[str]], ...] = ()

    def all_rows(self) -> list[list[str]]:
        """Return a copy of the rows, with the totals and averages back in their places."""
        summaries = dict(self.summaries)
        return [[*summaries.get(index, row)] for index, row in enumerate(self.rows)]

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
    """Find the row near the top with the most matching headers. A title may come before it."""
    counts = [len(find_columns(row, pattern)) for row in rows[:HEADER_ROWS]]
    return counts.index(max(counts)) if any(counts) else default


def read_table(name: str, content: str | bytes) -> Sheet:
    data = content.encode() if isinstance(content, str) else content
    if len(data) > MAX_SHEET_BYTES:
        raise too_many_bytes(name, MAX_SHEET_BYTES)
    sheet = _read_zip(data, name) if data.startswith(b"PK\x03\x04") else _read_csv(data, name)
    if not sheet.rows:
        raise UserError(Text("{} は空です。", "{} is empty.").fill(name))
    summaries = dict(_summary_rows(sheet.rows))
    rows = [[] if index in summaries else row for index, row in enumerate(sheet.rows)]
    return sheet._replace(rows=rows, summaries=tuple(summaries.items()))


def _summary_rows(rows: list[list[str]]) -> Iterator[tuple[int, list[str]]]:
    """Yield each row that begins with a word such as "Total", and has no student's number."""
    start, previous = find_header_row(rows, _HEADING_ABOUT_PEOPLE, 0) + 1, None
    for index, row in enumerate(rows[start:], start):
        label = normalized(next(filter(str.strip, row), ""))
        # Max and Min are also people, unless they follow another summary.
        is_summary = _SUMMARY.fullmatch(label) or (
            previous == index - 1 and _SUMMARY_OR_NAME.fullmatch(label)
        )
        if is_summary and not any(re.search(r"@|(?<![\d.,])\d{6}", text) for text in row):
            previous = index
            yield index, row


def _within_limit(rows: Iterable[list[str]], name: str) -> list[list[str]]:
    """Collect the rows up to the last that is filled, and stop at the first row too many."""
    kept, end = [], 0
    for number, row in enumerate(rows, 1):
        is_filled = any(map(str.strip, row))
        if number <= _MOST_ROWS:
            kept.append(row)
            end = number if is_filled else end
        elif is_filled or number > _EXCELS_LAST_ROW:
            message = Text("{} は {:,} 行までです。", "{}: the limit is {:,} rows.")
            raise LimitError(message.fill(name, _MOST_ROWS))
    return kept[:end]


def _read_csv(data: bytes, name: str) -> Sheet:
    if len(data) > _OPENING_BYTES:  # Decoding millions of lines is costly, so try the first ones.
        try:
            _parse_csv(data[:_OPENING_BYTES].rpartition(b"\n")[0], name)
        except LimitError:
            raise
        except UserError:
            pass  # The cut may be inside a cell. A real fault is found again below.
    return _parse_csv(data, name)


def _parse_csv(data: bytes, name: str) -> Sheet:
    text = decode(data, name)
    opening = re.sub('"[^"]*"', "", text[:20_000]).strip().split("\n")[:HEADER_ROWS]

    def likelihood(sign: str) -> tuple[int, int, int]:
        """Prefer the sign that separates the headers, because names and titles hold commas too."""
        split = [line.split(sign) for line in opening if sign in line]
        headings = max((len(find_columns(row, _HEADING_ABOUT_PEOPLE)) for row in split), default=0)
        return headings, len(split), opening[0].count(sign)

    delimiter = max(",\t;", key=likelihood)
    lines = (line[0] for line in re.finditer(".*\n|.+", text))
    reader = csv.reader(lines, delimiter=delimiter, strict=delimiter != "\t")
    try:
        # Drop a Markdown code fence around the sheet, but keep one that is inside a cell.
        rows = ([] if len(row) == 1 and re.fullmatch(r"```\w*", row[0]) else row for row in reader)
        return Sheet(name, _within_limit(rows, name), delimiter)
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
            if archive.getinfo(only).file_size > MAX_SHEET_BYTES:
                raise too_many_bytes(name, MAX_SHEET_BYTES)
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
    """Read the visible sheet that looks most like a list of people, or the open one of several."""
    import openpyxl  # It takes longer to import than a small class takes to grade.

    _check_row_counts(data, name)
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)

    def likelihood(sheet: Any) -> tuple[int, bool, int]:
        top = [*islice(_filled_rows(sheet), HEADER_ROWS + 1)]
        counts = (len(find_columns(row, _HEADING_ABOUT_PEOPLE)) for row in top[:-1])
        headings = min(max(counts, default=0), 2)
        return (headings, sheet is book.active, 0) if headings else (0, False, len(top))

    visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
    return Sheet(name, _within_limit(_filled_rows(max(visible, key=likelihood)), name))


def _check_row_counts(data: bytes, name: str) -> None:
    """Refuse a long sheet before openpyxl loads it, which reads all of its strings first."""
    from openpyxl.reader.excel import ExcelReader

    reader = ExcelReader(io.BytesIO(data), read_only=True)
    reader.read_manifest()
    reader.read_workbook()
    for sheet, link in reader.parser.find_sheets():
        if sheet.state == "visible":
            with reader.archive.open(link.target) as xml:
                _within_limit(_stored_rows(xml), name)


def _stored_rows(xml: Any) -> Iterator[list[str]]:
    for _, element in iterparse(xml):
        if element.tag.endswith("}row"):
            yield ["".join(element.itertext())]
            element.clear()


def _filled_rows(sheet: Any) -> Iterator[list[str]]:
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # Some exported files state the wrong size.
    for row in sheet.iter_rows():
        if any(texts := [unescape(_cell_text(entry)).replace("\r", "") for entry in row]):
            yield texts


def _cell_text(entry: Any) -> str:
    """Return a workbook cell's value as text, with the zeros or the % that its format shows."""
    value = entry.value
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds")
    if type(value) in (int, float) and entry.number_format.endswith("%"):
        return f"{100 * value:.10g}%"
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        value = int(value)  # Some programs store the id 101 as 101.0.
    if type(value) is int and set(entry.number_format) == {"0"}:
        return str(value).zfill(len(entry.number_format))
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
