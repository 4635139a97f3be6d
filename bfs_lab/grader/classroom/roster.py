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
_ANY_NUMBER = r"id|number|no\.?|(?:出席)?番号"
_NAME_PARTS = r"姓|氏|lastname|familyname|surname", r"名|firstname|givenname"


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
    known = "|".join([NAME, NUMBER, EMAIL, _ANY_NUMBER, *_NAME_PARTS, "identifier"])
    header = find_header_row(sheet.rows, known, -1)
    roster = _read_with_headers(sheet, header) if header >= 0 else _read_without_headers(sheet)
    if not roster.people:
        message = Text(
            "{} に学生がいません。「氏名」と「学籍番号」の列がある表を指定してください。",
            "{} lists no student. Give a sheet with the columns `name` and `student number`.",
        )
        raise UserError(message.fill(sheet.name))
    return roster


def _read_with_headers(sheet: Sheet, header: int) -> Roster:
    headers = sheet.rows[header]
    kind, identifier = "plain", None
    if find_column(headers, r"lastmodified\(grade\)|最終更新日時\(評定\)|identifier") is not None:
        kind, identifier = "moodle", find_column(headers, "identifier|id")
    elif "Section" in headers and "ID" in headers[1:3]:
        kind, identifier = "canvas", headers.index("ID")
    number_columns = find_columns(headers, NUMBER) + find_columns(headers, EMAIL)
    if kind == "plain" and find_column(headers, NUMBER) is None:
        number_columns = find_columns(headers, _ANY_NUMBER)[:1] + number_columns
    name_patterns = _NAME_PARTS if find_column(headers, NAME) is None else [NAME]
    name_columns = [find_column(headers, pattern) for pattern in name_patterns]
    group = find_column(headers, "group|グループ") if kind == "moodle" else None
    people = []
    for index, row in enumerate(sheet.rows[header + 1 :], header + 1):
        name = " ".join(cell(row, column) for column in name_columns).strip()
        platform_id = re.sub(r"\D", "", half_width(cell(row, identifier)))
        student_numbers = tuple(filter(None, (cell(row, column) for column in number_columns)))
        is_test_student = kind == "canvas" and normalized(name) in ("studenttest", "teststudent")
        if (platform_id if kind != "plain" else name or student_numbers) and not is_test_student:
            people.append(Person(name, platform_id, student_numbers, cell(row, group), index))
    return Roster(kind, sheet, header, people)


def _read_without_headers(sheet: Sheet) -> Roster:
    """Read each line as one person. A word with a digit or @ is a number, and the rest is the name."""
    people = []
    for index, row in enumerate(sheet.rows):
        words = " ".join(cell(row, column) for column in range(min(len(row), 3))).split()
        numbers = [word for word in words if re.search(r"\d|@", word)]
        numbers.sort(key=lambda word: ("@" in word, -len(word)))
        if words:
            name = " ".join(word for word in words if word not in numbers)
            people.append(Person(name, "", tuple(numbers), "", index))
    return Roster("plain", sheet, -1, people)
