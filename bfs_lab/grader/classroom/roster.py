"""Read the list of students from Moodle's grading worksheet, Canvas's gradebook or a plain list."""

import re
from typing import NamedTuple

from ...text.errors import UserError
from ...text.language import Text
from ...text.sheets import (
    Sheet,
    cell,
    find_column,
    find_columns,
    find_header_row,
    normalized,
    read_table,
)
from ...text.words import half_width

# These patterns match headers after `normalized` has removed their spaces and capitals.
NAME = r"""(?x:
    (?:full|student|display)?name | student                         # Full name, Student
  | (?:学生|生徒|受講者)?(?:氏名|名前)                              # 氏名, 学生氏名
  | お名前 | 学生名? | 生徒名 | フルネーム | 姓名
)"""
NUMBER = r"""(?x:
    (?:student|id)(?:number|no\.?|\#) | studentid                   # Student No., ID number
  | sis(?:user|login)id                                             # Canvas's SIS User ID
  | (?:学籍|学生|学生証|生徒|受講者?)(?:番号|no\.?|id)              # 学籍番号, 学生ID
  | idナンバー? | username | ユーザー?(?:名|id)                     # Moodle's IDナンバー
)"""
EMAIL = r"e-?mail(?:address)?|メール(?:アドレス)?"
SEAT = r"出席番号|座席番号|seat(?:number|no\.?)?"
SECTION = r"組|クラス名?|学級|class|section|homeroom|period"
YEAR = r"学?年"
FAMILY_NAME = r"姓|氏|名字|苗字|lastname|familyname|surname"
GIVEN_NAME = r"名|firstname|givenname|forename"
_ANY_NUMBER = r"id|number|no\.?|番号"


class Person(NamedTuple):
    name: str
    id: str = ""  # The id that Moodle or Canvas gave.
    numbers: tuple[str, ...] = ()  # Logins and student numbers, the likeliest student number first.
    group: str = ""
    row: int = -1  # The index of the person's row in the sheet.
    section: str = ""  # The class, such as 2組.
    seat: str = ""
    has_draft: bool = False  # Moodle's worksheet says that the work was not handed in.

    def shown(self) -> str:
        number = next(iter(self.numbers), self.id)
        return f"{self.name} ({number})" if self.name and number else self.name or number


class Roster(NamedTuple):
    kind: str  # moodle, canvas or plain
    sheet: Sheet
    header: int  # The index of the header row, or -1 if there is none.
    people: list[Person]

    @property
    def headers(self) -> list[str]:
        return self.sheet.rows[self.header] if self.header >= 0 else []


def read_roster(name: str, content: str | bytes) -> Roster:
    sheet = read_table(name, content)
    known = "|".join(
        [NAME, NUMBER, EMAIL, _ANY_NUMBER, SEAT, FAMILY_NAME, GIVEN_NAME, "identifier"]
    )
    header = find_header_row(sheet.rows, known, -1)
    roster = _read_with_headers(sheet, header) if header >= 0 else _read_without_headers(sheet)
    if not roster.people:
        message = Text(
            "{} に学生がいません。「氏名」と「学籍番号」の列がある表を指定してください。",
            "{} lists no student. Give a sheet with the columns `name` and `student number`.",
        )
        raise UserError(message.fill(sheet.name))
    return roster


def whole_number(text: str) -> str:
    """Undo a spreadsheet's `101.0`, and make full-width digits half-width."""
    return re.sub(r"(?<=[0-9])\.0+\Z", "", half_width(text))


def name_columns(headers: list[str], asked: str = "{}") -> list[list[int]]:
    """List the ways to read a name: from one column, or from two that hold its parts."""
    whole = find_columns(headers, asked.format(NAME))
    family, given = (
        find_columns(headers, asked.format(part))[:1] for part in (FAMILY_NAME, GIVEN_NAME)
    )
    if family and not given:  # Beside "Surname", the column "Name" holds the given name.
        given, whole = whole[-1:], whole[:-1]
    return [*([column] for column in whole), sorted(family + given)]


def name_in(row: list[str], ways: list[list[int]]) -> str:
    names = (" ".join(cell(row, column) for column in columns).strip() for columns in ways)
    return next((name for name in names if name not in ("", "anonymous", "匿名")), "")


def section_in(row: list[str], year: int | None, section: int | None) -> str:
    parts = cell(row, year), cell(row, section)
    return "-".join(map(whole_number, filter(None, parts))) if parts[1] else ""


def _is_from_canvas(rows: list[list[str]]) -> bool:
    """Tell Canvas's export, whose header is the first row, from a list with the same columns."""
    headers = rows[0]
    if not (find_columns(headers, "id") and find_columns(headers, "student|lastname")):
        return False
    return bool(
        headers[:3] == ["Student", "ID", "Section"]
        or find_columns(
            headers,
            r"sis(?:user|login)id|.+\([0-9]+\)"
            if find_columns(headers, "section")
            else "sis(?:user|login)id",
        )
        or any(find_columns(row, "pointspossible") for row in rows[1:])
    )


def _read_with_headers(sheet: Sheet, header: int) -> Roster:
    headers = sheet.rows[header]
    kind, identifier = "plain", None
    if find_column(headers, r"lastmodified\(grade\)|最終更新日時\(評定\)|identifier") is not None:
        kind, identifier = "moodle", find_column(headers, "identifier|id")
    elif _is_from_canvas(sheet.rows[header : header + 3]):
        kind, identifier = "canvas", find_column(headers, "id")
    number_columns = find_columns(headers, NUMBER) + find_columns(headers, EMAIL)
    year, section, seat = (find_column(headers, pattern) for pattern in (YEAR, SECTION, SEAT))
    if kind == "plain" and find_column(headers, NUMBER) is None:
        number_columns = (find_columns(headers, _ANY_NUMBER) + find_columns(headers, SEAT))[
            :1
        ] + number_columns
    if seat is None and section is not None:
        seat = find_column(headers, r"number|no\.?|番号")
    names = name_columns(headers)
    group = find_column(headers, "group|グループ") if kind == "moodle" else None
    status = find_column(headers, "status|ステータス|状態") if kind == "moodle" else None
    people = []
    for index, row in enumerate(sheet.rows[header + 1 :], header + 1):
        name = name_in(row, names)
        platform_id = re.sub(r"\D", "", whole_number(cell(row, identifier)))
        numbers = tuple(
            filter(None, (whole_number(cell(row, column)) for column in number_columns))
        )
        is_test_student = kind == "canvas" and normalized(name) in ("studenttest", "teststudent")
        if (platform_id if kind != "plain" else name or numbers) and not is_test_student:
            own_seat = whole_number(cell(row, seat))
            place = section_in(row, year, section), own_seat if is_seat(own_seat) else ""
            has_draft = bool(re.match("draft|下書き", normalized(cell(row, status))))
            people.append(
                Person(name, platform_id, numbers, cell(row, group), index, *place, has_draft)
            )
    return Roster(kind, sheet, header, people)


def is_seat(number: str) -> bool:
    """Return whether a number is too short to be unique outside one class."""
    return bool(re.fullmatch("0?[0-9]{1,2}番?", number))


def _read_without_headers(sheet: Sheet) -> Roster:
    """Read each line as one person. A word with a digit or @ is a number, and the rest is the name."""
    people = []
    for index, row in enumerate(sheet.rows):
        words = " ".join(cell(row, column) for column in range(min(len(row), 3))).split()
        words = [whole_number(word) if word[0].isdigit() else word for word in words]
        numbers = [word for word in words if re.search(r"\d|@", word)]
        numbers.sort(key=lambda word: ("@" in word, -len(word)))
        if words:
            name = " ".join(word for word in words if word not in numbers)
            people.append(Person(name, "", tuple(numbers), "", index))
    return Roster("plain", sheet, -1, people)
