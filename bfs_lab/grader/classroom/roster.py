"""The class, from Moodle's grading worksheet, Canvas's gradebook or a plain list."""

import re
from typing import NamedTuple

from ...text.errors import UserError
from ...text.language import Text
from ...text.sheets import Sheet, cell, column_of, header_row, squeezed
from ...text.words import half_width

NAME = r"(?:full|student|display)?name|student|(?:学生|生徒|受講者)?(?:氏名|名前)|お名前|学生名?|生徒名|フルネーム|姓名"
NUMBER = (
    r"(?:student|id)(?:number|no\.?|#)|studentid|sis(?:user|login)id|(?:学籍|学生|学生証|生徒|受講者?)(?:番号|no\.?|id)"
    r"|idナンバ[ー]?|username|ユーザー?(?:名|id)"
)
EMAIL = r"e-?mail(?:address)?|メール(?:アドレス)?"
_ANY_NUMBER = r"id|number|no\.?|(?:出席)?番号"
_HALVES = r"姓|氏|lastname|familyname|surname", r"名|firstname|givenname"


class Person(NamedTuple):
    name: str
    id: str = ""  # the platform's
    numbers: tuple[str, ...] = ()  # student numbers and logins, the likeliest first
    group: str = ""
    row: int = -1  # in the sheet

    def shown(self) -> str:
        number = next(iter(self.numbers), self.id)
        return f"{self.name} ({number})" if self.name and number else self.name or number


class Roster(NamedTuple):
    kind: str  # moodle, canvas or plain
    sheet: Sheet
    header: int  # its row, or -1
    people: list[Person]

    @property
    def headers(self) -> list[str]:
        return self.sheet.rows[self.header] if self.header >= 0 else []


def read_roster(sheet: Sheet) -> Roster:
    known = "|".join([NAME, NUMBER, EMAIL, _ANY_NUMBER, *_HALVES, "identifier"])
    header = header_row(sheet.rows, known, -1)
    roster = _by_headers(sheet, header) if header >= 0 else _without_headers(sheet)
    if not roster.people:
        message = Text(
            "{} に学生がいません。「氏名」と「学籍番号」の列がある表を指定してください。",
            "{} lists no student. Give a sheet with the columns `name` and `student number`.",
        )
        raise UserError(message.fill(sheet.name))
    return roster


def _by_headers(sheet: Sheet, header: int) -> Roster:
    headers = sheet.rows[header]
    kind, identifier = "plain", None
    if column_of(headers, r"lastmodified\(grade\)|最終更新日時\(評定\)|identifier") is not None:
        kind, identifier = "moodle", column_of(headers, "identifier|id")
    elif "Section" in headers and "ID" in headers[1:3]:
        kind, identifier = "canvas", headers.index("ID")
    numbers = [
        n
        for pattern in (NUMBER, EMAIL)
        for n, x in enumerate(headers)
        if re.fullmatch(pattern, squeezed(x))
    ]
    if kind == "plain" and column_of(headers, NUMBER) is None:
        numbers = [n for n in [column_of(headers, _ANY_NUMBER), *numbers] if n is not None]
    whole = column_of(headers, NAME)
    names = [column_of(headers, half) for half in _HALVES] if whole is None else [whole]
    group = column_of(headers, "group|グループ") if kind == "moodle" else None
    people = []
    for number, row in enumerate(sheet.rows[header + 1 :], header + 1):
        name = " ".join(cell(row, each) for each in names).strip()
        own = re.sub(r"\D", "", half_width(cell(row, identifier)))
        found = tuple(filter(None, (cell(row, each) for each in numbers)))
        is_test_student = kind == "canvas" and squeezed(name) in ("studenttest", "teststudent")
        if (own if kind != "plain" else name or found) and not is_test_student:
            people.append(Person(name, own, found, cell(row, group), number))
    return Roster(kind, sheet, header, people)


def _without_headers(sheet: Sheet) -> Roster:
    """In each line, a word with a digit is the number, and the rest is the name."""
    people = []
    for number, row in enumerate(sheet.rows):
        words = " ".join(cell(row, n) for n in range(min(len(row), 3))).split()
        numbers = sorted(
            (x for x in words if re.search(r"\d|@", x)), key=lambda x: ("@" in x, -len(x))
        )
        if words:
            name = " ".join(x for x in words if x not in numbers)
            people.append(Person(name, "", tuple(numbers), "", number))
    return Roster("plain", sheet, -1, people)
